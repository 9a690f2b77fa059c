package selective

import (
	"context"
	"crypto/sha256"
	"errors"
	"sync"

	ackrtlog "github.com/aws-controllers-k8s/runtime/pkg/runtime/log"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/ack-ignore/ackignore/pkg/featuregate"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

var (
	ignoredDrift  = newCounter("ack_ignored_drift_total", "Reconciles that found drift under an ignore rule and left it.")
	rejectedRules = newCounter("ack_rejected_ignore_rules_total", "Invalid ignore rules, counted in each reconcile that they stopped.")
)

// newCounter registers with the registry that ACK controllers serve. Labels are bounded by the kinds.
func newCounter(name, help string) *prometheus.CounterVec {
	return promauto.With(ctrlmetrics.Registry).NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{"group", "kind"})
}

// reporter counts what one kind's rules did, and logs it when it changes.
type reporter struct {
	ignoredDrift, rejectedRules func() prometheus.Counter
	logged                      *memory[logged]
}

func newReporter(kind schema.GroupVersionKind) *reporter {
	series := func(counter *prometheus.CounterVec) func() prometheus.Counter {
		get := sync.OnceValue(func() prometheus.Counter { return counter.WithLabelValues(kind.Group, kind.Kind) })
		// A series that starts at 0 lets an alert see its first increase. With the gate off there is none.
		if featuregate.Enabled() {
			get()
		}
		return get
	}
	return &reporter{series(ignoredDrift), series(rejectedRules), newMemory[logged]()}
}

// drifted takes the rules under which the resource differs now, if any.
func (r *reporter) drifted(ctx context.Context, res acktypes.AWSResource, rules string) {
	if rules != "" {
		r.ignoredDrift().Inc()
	}
	switch before, changed := r.changeTo(res, logged{drifted: rules}); {
	case changed && rules != "":
		ackrtlog.FromContext(ctx).Info("ignoring drift", "rules", rules)
	case changed && before.drifted != "":
		ackrtlog.FromContext(ctx).Info("ignored drift is gone")
	}
}

// logged is what the log last said of a resource. A rejection can be long, so only its digest is kept.
type logged struct {
	drifted   string
	rejection [sha256.Size]byte
}

func (r *reporter) changeTo(res acktypes.AWSResource, now logged) (before logged, changed bool) {
	if before = r.logged.get(res); before != now {
		r.logged.set(res, now)
	}
	return before, before != now
}

func (r *reporter) rejected(ctx context.Context, res acktypes.AWSResource, err error) {
	errs, _ := errors.AsType[ignore.Errors](err)
	r.rejectedRules().Add(float64(len(errs)))
	if _, changed := r.changeTo(res, logged{rejection: sha256.Sum256([]byte(err.Error()))}); changed {
		ackrtlog.FromContext(ctx).Info("ignore rules are invalid; nothing is written to AWS", "error", err.Error())
	}
}
