package selective

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	ackcfg "github.com/aws-controllers-k8s/runtime/pkg/config"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/go-logr/logr"
	"github.com/spf13/pflag"
	"golang.org/x/term"
	"k8s.io/apimachinery/pkg/runtime"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/ack-ignore/ackignore/internal/plan"
	"github.com/ack-ignore/ackignore/internal/reconcile"
	"github.com/ack-ignore/ackignore/internal/report"
	"github.com/ack-ignore/ackignore/pkg/featuregate"
)

const (
	planFlag = "ignore-fields-plan"

	exitChanges = 1
	exitFailure = 2
)

// Plan is a main's answer to --ignore-fields-plan:
//
//	selective.BindFlags(flag.CommandLine)
//	plan := selective.NewPlan(flag.CommandLine)
//	flag.Parse()
//	factories, err := selective.Wrap(svcresource.GetManagerFactories())
//	plan.RunIfAsked(ackCfg, scheme, ackrt.NewServiceController(alias, group, version), factories, err)
type Plan struct {
	// offered is set by NewPlan, and given by any of the plan's flags but --ignore-fields-plan=false.
	offered, given bool
	asked          bool
	format         report.Format
	filter         plan.Filter
}

// NewPlan returns the plan that the flags will set. Call it before they are parsed.
func NewPlan(flags *pflag.FlagSet) *Plan {
	p := bindPlanFlags(flags)
	p.offered = true
	return p
}

func bindPlanFlags(flags *pflag.FlagSet) *Plan {
	if bound := flags.Lookup(planFlag); bound != nil {
		return bound.Value.(planValue).plan
	}
	p, own := &Plan{}, pflag.NewFlagSet(planFlag, pflag.ContinueOnError)
	own.BoolVar(&p.asked, planFlag, false,
		"Print what the controller would ignore and change, write nothing, and exit: 0 if nothing would change, 1 if something would, 2 on an error.")
	own.Var(&p.format, planFlag+"-output", "Format of the plan: text or json.")
	own.StringSliceVar(&p.filter.Namespaces, planFlag+"-namespace", nil, "Plan only these namespaces.")
	own.StringSliceVar(&p.filter.Kinds, planFlag+"-kind", nil, "Plan only these kinds.")
	own.StringSliceVar(&p.filter.Names, planFlag+"-name", nil, "Plan only resources with these names.")
	own.VisitAll(func(flag *pflag.Flag) {
		flag.Value = planValue{flag.Value, p}
		flag.DefValue = strings.Trim(strings.TrimPrefix(flag.DefValue, "false"), "[]") // So that the help gives no empty default.
		flags.AddFlag(flag)
	})
	return p
}

// planValue keeps a process that was asked for a plan from running as a controller, whatever its
// main does with an error in the flags.
type planValue struct {
	pflag.Value
	plan *Plan
}

func (v planValue) Set(text string) error {
	if on, err := strconv.ParseBool(text); v.Type() != "bool" || on || err != nil {
		v.plan.given = true
	}
	if v.plan.given && !v.plan.offered {
		os.Exit(failPlan(errors.New("this controller's main cannot make a plan; run `ackignore wire` on it again, and rebuild it")))
	}
	return v.Value.Set(text)
}

// RunIfAsked returns at once unless the flags ask for a plan. Then it prints one and ends the process.
// It takes the configuration as parsed, a service controller that is not yet bound, and both results of
// Wrap. Call it before anything that can fail or write.
func (p *Plan) RunIfAsked(
	config ackcfg.Config, scheme *runtime.Scheme, service acktypes.ServiceController,
	factories []acktypes.AWSResourceManagerFactory, wrapErr error,
) {
	switch {
	case !p.given:
	case !p.asked:
		os.Exit(failPlan(fmt.Errorf("the plan's other flags need --%s", planFlag)))
	case wrapErr != nil:
		os.Exit(failPlan(wrapErr))
	default:
		os.Exit(p.run(plan.Planner{Config: config, Scheme: scheme, Service: service, Filter: p.filter, Progress: io.Discard}, factories))
	}
}

func (p *Plan) run(planner plan.Planner, factories []acktypes.AWSResourceManagerFactory) (status int) {
	ctrllog.SetLogger(logr.Discard()) // It has no effect if the main has set one.
	if term.IsTerminal(int(os.Stderr.Fd())) {
		planner.Progress = os.Stderr
	}
	var fleetRules []string
	for _, wrapped := range factories {
		f, ok := wrapped.(*reconcile.Factory)
		if !ok {
			return failPlan(errors.New("RunIfAsked must be given the factories that Wrap returns"))
		}
		planner.Kinds = append(planner.Kinds, plan.Kind{
			Factory: f.AWSResourceManagerFactory, Descriptor: f.ResourceDescriptor(), Explain: f.Kind.Explain, BeforeRead: f.Kind.Preview,
		})
		fleetRules = append(fleetRules, f.Kind.Entries().Texts()...)
	}
	if !featuregate.Enabled() {
		fmt.Fprintf(os.Stderr, "plan: no rule is in force without --feature-gates %s=true\n", featuregate.SelectiveReconciliation)
	}
	resources, err := planner.Run(context.Background())
	if err != nil {
		return failPlan(err)
	}
	result := report.New(resources, fleetRules...)
	switch err := p.format.Write(os.Stdout, result); {
	case err != nil:
		return failPlan(err)
	case result.Totals.Errors > 0:
		return exitFailure
	case result.Totals.Changes():
		return exitChanges
	}
	return 0
}

func failPlan(err error) (status int) {
	for line := range strings.SplitSeq(err.Error(), "\n") {
		fmt.Fprintln(os.Stderr, "plan:", report.Plain(line))
	}
	return exitFailure
}
