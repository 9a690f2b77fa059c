package selective

import (
	"github.com/spf13/pflag"

	"github.com/ack-ignore/ackignore/pkg/featuregate"
)

// BindFlags adds SelectiveReconciliation to ACK's --feature-gates flag, and defines
// --ignore-fields-config and the flags of the plan. Call it after ACK's BindFlags and before the flags
// are parsed. Unless the main also calls NewPlan, asking for a plan ends the process with status 2.
func BindFlags(flags *pflag.FlagSet) {
	featuregate.BindFlag(flags)
	bindRuleFileFlag(flags)
	bindPlanFlags(flags)
}
