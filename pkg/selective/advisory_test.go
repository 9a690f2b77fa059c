package selective_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	"github.com/go-logr/logr/funcr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

// metric returns the value of a counter or a gauge for Widget.
func metric(t *testing.T, name string) float64 {
	families, err := ctrlmetrics.Registry.Gather()
	require.NoError(t, err)
	for _, family := range families {
		for _, series := range family.GetMetric() {
			if labels := series.GetLabel(); family.GetName() == name && labels[len(labels)-1].GetValue() == "Widget" {
				require.Len(t, labels, 2, "one series a kind")
				return series.GetCounter().GetValue() + series.GetGauge().GetValue()
			}
		}
	}
	require.Fail(t, "no such metric", name)
	return 0
}

func TestIgnoredDriftIsVisible(t *testing.T) {
	acktest.SetGate(t, true)
	var log strings.Builder
	options := acktest.Options{Log: funcr.New(func(_, line string) { log.WriteString(line + "\n") }, funcr.Options{})}
	s := startWith(t, options, "spec.version, undeclared(spec.policies), spec.protected", "{description: d, version: secret-1}", "{version: secret-2, policies: [secret-3]}")
	drifts, rejections := metric(t, "ack_ignored_drift_total"), metric(t, "ack_rejected_ignore_rules_total")

	// The first reconcile makes an Update, and the others do not.
	for range 3 {
		s.Step()
		advisories := ackcondition.AllOfType(s.Resource(), ackv1alpha1.ConditionTypeAdvisory)
		require.Len(t, advisories, 1)
		assert.Equal(t, "DriftIgnored", *advisories[0].Reason)
		assert.True(t, strings.HasSuffix(*advisories[0].Message, ": spec.version, undeclared(spec.policies)"), *advisories[0].Message)
		assert.True(t, s.Synced())
	}
	*s.live() = s.spec("{description: d, version: secret-1}")
	for range 2 {
		s.Step()
		assert.Empty(t, ackcondition.AllOfType(s.Resource(), ackv1alpha1.ConditionTypeAdvisory))
	}
	s.Annotate(ignore.Annotation, "typo, slip")
	s.Step()
	s.Step()

	for _, line := range []string{"ignoring drift", "ignored drift is gone", "ignore rules are invalid"} {
		assert.Equal(t, 1, strings.Count(log.String(), line), line)
	}
	assert.NotContains(t, log.String(), "secret")
	assert.InDelta(t, 3, metric(t, "ack_ignored_drift_total")-drifts, 0)
	assert.InDelta(t, 4, metric(t, "ack_rejected_ignore_rules_total")-rejections, 0)
}

func TestAdvisoryIsBounded(t *testing.T) {
	var rules, policies []string
	for i := range 200 {
		policies = append(policies, fmt.Sprint("policy-", i))
		rules = append(rules, fmt.Sprintf("spec.policies[%q]", policies[i]))
	}
	s := start(t, strings.Join(rules, "\n"), "{}", "policies: ["+strings.Join(policies, ",")+"]")
	s.Step()
	message, _ := s.Condition(ackv1alpha1.ConditionTypeAdvisory)
	assert.Less(t, len(message), 1024)
	assert.Regexp(t, `and \d+ more$`, message)
}

func TestTheGaugeCountsAnEditUntilItLandsOrItsResourceGoes(t *testing.T) {
	for name, end := range map[string]func(queued){
		"it is taken back": func(q queued) { q.declare("description: secret-form") },
		"the rule goes":    func(q queued) { q.Annotate(ignore.Annotation, "") },
		"the resource goes, and is retained in AWS": func(q queued) {
			q.Annotate(ackv1alpha1.AnnotationDeletionPolicy, "retain")
			require.NoError(q.t, q.Client.Delete(q.t.Context(), q.Stored))
		},
	} {
		t.Run(name, func(t *testing.T) {
			inQueue(t, "onchange(spec.description)", "description: secret-form", "", func(t *testing.T, q queued) {
				q.keep(respell)
				q.rest()
				q.declare("description: edited")
				q.queue.RunFor(time.Minute)
				assert.Zero(t, metric(t, "ack_unapplied_edits"), "AWS may still follow")
				q.rest()
				assert.InDelta(t, 1, metric(t, "ack_unapplied_edits"), 0)
				end(q)
				q.queue.RunFor(time.Second)
				assert.Zero(t, metric(t, "ack_unapplied_edits"))
			})
		})
	}
}
