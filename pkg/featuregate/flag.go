package featuregate

import (
	"fmt"
	"strconv"
	"strings"

	ackgates "github.com/aws-controllers-k8s/runtime/pkg/featuregate"
	"github.com/spf13/pflag"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
)

const flagName = "feature-gates"

// BindFlag lets ACK's --feature-gates flag set the gate, and resets the gate to off. Call it after
// ACK has defined the flag; on a set without it, it defines one. selective.BindFlags calls it.
func BindFlag(flags *pflag.FlagSet) {
	utilruntime.Must(set(false))
	if flags.Lookup(flagName) == nil {
		flags.String(flagName, "", "Feature gates, as comma-separated name=true|false pairs. Available features: "+ackgates.IgnoreFieldDrift)
	}
	flag := flags.Lookup(flagName)
	if _, bound := flag.Value.(*sharedValue); !bound {
		flag.Value = &sharedValue{Value: flag.Value}
		flag.Usage += fmt.Sprintf(", %s (alpha, off by default; turns %s on too)", SelectiveReconciliation, ackgates.IgnoreFieldDrift)
	}
}

func set(on bool) error {
	return Gate.SetFromMap(map[string]bool{string(SelectiveReconciliation): on})
}

// sharedValue takes this gate out of the flag's text, because ACK rejects names that it does not know.
type sharedValue struct {
	pflag.Value
	// These outlast a repeat of the flag, of which ACK keeps only the last.
	on, ackGateOff, logged bool
}

func (v *sharedValue) Set(text string) error {
	var forACK []string
	for setting := range strings.SplitSeq(text, ",") {
		name, value, _ := strings.Cut(setting, "=")
		enabled, err := strconv.ParseBool(strings.TrimSpace(value))
		switch name = strings.TrimSpace(name); {
		case strings.EqualFold(name, string(SelectiveReconciliation)):
			if err != nil {
				return fmt.Errorf("%s must be set to true or false", SelectiveReconciliation)
			}
			v.on = enabled
			if err := set(enabled); err != nil {
				return err
			}
			continue
		case name == ackgates.IgnoreFieldDrift:
			if v.ackGateOff = err == nil && !enabled; v.ackGateOff {
				continue // It is passed on below, unless this gate wins.
			}
		case strings.TrimSpace(setting) == "":
			continue
		}
		forACK = append(forACK, setting)
	}
	// Only under its own gate does ACK reconcile when an annotation changes.
	switch {
	case v.on:
		forACK = append(forACK, ackgates.IgnoreFieldDrift+"=true")
		v.logOverride()
	case v.ackGateOff:
		forACK = append(forACK, ackgates.IgnoreFieldDrift+"=false")
	}
	return v.Value.Set(strings.Join(forACK, ","))
}

// logOverride has a logger of its own, because the controller's drops all that comes before it is
// set up, and flags are parsed before that.
func (v *sharedValue) logOverride() {
	if v.ackGateOff && !v.logged {
		v.logged = true
		zap.New().WithName("ackignore").Info(fmt.Sprintf(
			"%s=false is overridden: %s needs that gate to see edits of an annotation", ackgates.IgnoreFieldDrift, SelectiveReconciliation))
	}
}
