package reconcile

import (
	"context"
	"errors"
	"sync"

	ackrtlog "github.com/aws-controllers-k8s/runtime/pkg/runtime/log"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
	"github.com/ack-ignore/ackignore/pkg/featuregate"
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
	unapplied                   *gauge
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
	return &reporter{series(ignoredDrift), series(rejectedRules), newMemory[logged](), newGauge(kind)}
}

// advised logs an advisory when it changes, and counts a reconcile that found ignored drift.
func (r *reporter) advised(ctx context.Context, res acktypes.AWSResource, a advisory, drifted bool) {
	if drifted {
		r.ignoredDrift().Inc()
	}
	var now logged
	if a.message != "" {
		now.advisory = value.Hash(a.message)
	}
	switch before, changed := r.changeTo(res, now); {
	case changed && a.reason != "":
		ackrtlog.FromContext(ctx).Info("ignoring drift", "reason", a.reason, "advisory", a.message)
	case changed && before.advisory != 0:
		ackrtlog.FromContext(ctx).Info("ignored drift is gone")
	}
}

func (r *reporter) forget(res acktypes.AWSResource) {
	r.logged.forget(res)
	r.unapplied.set(res, 0)
}

// logged holds hashes of what the log last said of a resource.
type logged struct{ advisory, rejection uint64 }

func (r *reporter) changeTo(res acktypes.AWSResource, now logged) (before logged, changed bool) {
	if before = r.logged.get(res); before != now {
		r.logged.set(res, now)
	}
	return before, before != now
}

func (r *reporter) rejected(ctx context.Context, res acktypes.AWSResource, err error) {
	errs, _ := errors.AsType[syntax.Errors](err)
	r.rejectedRules().Add(float64(len(errs)))
	if _, changed := r.changeTo(res, logged{rejection: value.Hash(err.Error())}); changed {
		ackrtlog.FromContext(ctx).Info("ignore rules are invalid; nothing is written to AWS", "error", err.Error())
	}
}
