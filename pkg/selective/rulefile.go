package selective

import (
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/spf13/pflag"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/ack-ignore/ackignore/internal/reconcile"
	"github.com/ack-ignore/ackignore/internal/rulefile"
	"github.com/ack-ignore/ackignore/pkg/featuregate"
)

const (
	ruleFileFlag = "ignore-fields-config"
	// ruleFileVariable is for Helm charts, which can set variables but no flags.
	ruleFileVariable = "ACK_IGNORE_FIELDS_CONFIG"
)

var (
	boundRuleFileFlag *pflag.Flag

	ruleFileStale = promauto.With(ctrlmetrics.Registry).NewGaugeVec(prometheus.GaugeOpts{
		Name: "ack_ignore_rule_file_stale",
		Help: "1 while the rule file is broken or missing and its last good rules are in force, else 0.",
	}, []string{"file"})

	// loggedRuleFiles maps a path to what was last logged of it, since each call of Wrap follows the file.
	loggedRuleFiles sync.Map
)

func bindRuleFileFlag(flags *pflag.FlagSet) {
	if flags.Lookup(ruleFileFlag) == nil {
		flags.String(ruleFileFlag, "", "Path of a YAML file that gives ignore rules to whole kinds, and is read again when it changes. "+
			"Defaults to $"+ruleFileVariable+". Needs the SelectiveReconciliation feature gate.")
	}
	boundRuleFileFlag = flags.Lookup(ruleFileFlag)
}

// namedRuleFile returns the rule file's path, if any, and the setting that gave it.
func namedRuleFile() (path, setting string) {
	if flag := boundRuleFileFlag; flag != nil && flag.Changed {
		return flag.Value.String(), "--" + ruleFileFlag
	}
	return strings.TrimSpace(os.Getenv(ruleFileVariable)), ruleFileVariable
}

func applyRuleFile(kinds []*reconcile.Kind) error {
	path, setting := namedRuleFile()
	if path == "" {
		return nil
	}
	if !featuregate.Enabled() {
		return fmt.Errorf("%s is given, but its rules would protect nothing; add --feature-gates %s=true",
			setting, featuregate.SelectiveReconciliation)
	}
	known := make([]rulefile.Kind, len(kinds))
	for i, k := range kinds {
		known[i] = rulefile.Kind{GroupKind: k.Descriptor.GroupVersionKind().GroupKind(), Example: k.Descriptor.EmptyRuntimeObject()}
	}
	// A label must be UTF-8, which a path need not be.
	stale := func() prometheus.Gauge { return ruleFileStale.WithLabelValues(strings.ToValidUTF8(path, "?")) }
	follower, err := rulefile.Follow(path, known, func(version string, err error) { reportRuleFile(stale(), path, version, err) })
	if err != nil {
		return fmt.Errorf("%s: %w", setting, err)
	}
	stale().Set(0)
	for i, k := range kinds {
		k.File = func() *rulefile.Set { return follower.Set(i) }
	}
	return nil
}

func reportRuleFile(stale prometheus.Gauge, path, version string, err error) {
	outcome := fmt.Sprint(version, err)
	before, _ := loggedRuleFiles.Swap(path, outcome)
	log := ctrllog.Log.WithName("ackignore")
	switch {
	case before == outcome:
	case err != nil:
		log.Error(err, "the rule file is broken or missing; its last good rules stay in force", "file", path)
	default:
		log.Info("the rule file is reloaded", "file", path, "sha256", version)
	}
	if err != nil {
		stale.Set(1)
	} else {
		stale.Set(0)
	}
}
