package selective_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/ack-ignore/ackignore/internal/acktest"
)

func respell(w *acktest.Widget) { w.Spec.Description = new("secret-form") }

func keepStranger(w *acktest.Widget) {
	if !slices.Contains(w.Spec.Policies, "secret-theirs") {
		w.Spec.Policies = append(w.Spec.Policies, "secret-theirs")
	}
}

func TestAFormThatWasLearntByTrialIsTestedDaily(t *testing.T) {
	for _, rules := range []string{"undeclared(spec.description)", "learn(spec.description)"} {
		t.Run(rules, func(t *testing.T) {
			inQueue(t, rules, "description: ours", "", func(t *testing.T, q queued) {
				q.keep(respell)
				assert.Equal(t, 2, q.rest())
				assert.Contains(t, q.advisory(), "FormLearnt")
				time.Sleep(23 * time.Hour)
				cost := q.queue.RunUntilRest()
				assert.Zero(t, cost.Updates+cost.KubernetesWrites)
				time.Sleep(time.Hour)
				assert.Equal(t, 1, q.rest())
				assert.True(t, q.Synced())
			})
		})
	}
}

func TestAWriterThatWasQuickLosesADayLater(t *testing.T) {
	inQueue(t, "undeclared(spec.description)", "description: ours", "", func(t *testing.T, q queued) {
		q.keep(respell)
		q.rest()
		q.AWS.OnUpdate = nil
		time.Sleep(24 * time.Hour)
		assert.Equal(t, 1, q.rest())
		q.assertLive("description: ours")
		assert.Empty(t, q.advisory())
	})
}

func TestAStrangersElementIsLearntOnlyUnderLearn(t *testing.T) {
	inQueue(t, "order(spec.policies)", "policies: [ours]", "", func(t *testing.T, q queued) {
		q.keep(keepStranger)
		q.queue.RunFor(3 * time.Minute)
		cost := q.queue.RunFor(10 * acktest.Resync)
		assert.Equal(t, acktest.Cost{Reconciles: 10, Reads: 10, Updates: 10}, cost, "it costs what it does without a rule")
		assert.Equal(t, "DriftReturns: AWS keeps elements that the spec does not declare; to leave them, add: "+
			"undeclared(spec.policies) or learn(spec.policies)", q.advisory())

		q.Annotate("services.k8s.aws/ignore-fields", "learn(spec.policies)")
		assert.LessOrEqual(t, q.rest(), 2)
		assert.Contains(t, q.advisory(), "FormLearnt")
	})
}

func TestTheAdvisoryTellsItsTopicsApart(t *testing.T) {
	const rules = "onchange(spec.description), learn(spec.parts), undeclared(spec.policies)"
	inQueue(t, rules, "{description: secret-form, parts: [{zone: secret-zone}]}", "", func(t *testing.T, q queued) {
		q.keep(func(w *acktest.Widget) { w.Spec.Description, w.Spec.Parts[0].Size = new("secret-form"), 1 })
		q.rest()
		const learnt = "AWS keeps these fields in a form of its own, which is learnt: spec.parts"
		assert.Equal(t, "FormLearnt: "+learnt, q.advisory())

		keepStranger(q.AWS.Live.(*acktest.Widget))
		q.rest()
		const ignored = "AWS differs from the spec where these rules apply, and is left as it is: undeclared(spec.policies). "
		assert.Equal(t, "DriftIgnored: "+ignored+learnt, q.advisory())

		q.declare("{description: secret-edit, parts: [{zone: secret-zone}]}")
		assert.Equal(t, 2, q.rest())
		assert.Equal(t, "EditNotFollowed: AWS accepts an edit of these fields but does not follow it: spec.description. "+ignored+learnt, q.advisory())
		assert.True(t, q.Synced())

		q.declare("{description: secret-edit, parts: [{zone: secret-zone}], policies: [ours]}")
		assert.Equal(t, 1, q.rest())
		assert.Equal(t, "secret-edit", *q.AWS.Writes[len(q.AWS.Writes)-1].Sent.(*acktest.Widget).Spec.Description, "it goes with later Updates")
	})
}

func TestAFormHidesNothingThatARemovedRuleIgnored(t *testing.T) {
	const declared = "parts: [{zone: a, weight: 1}]"
	inQueue(t, "learn(spec.parts), spec.parts[*].weight", declared, "parts: [{zone: a, size: 1, weight: 9}]", func(t *testing.T, q queued) {
		q.keep(func(w *acktest.Widget) { w.Spec.Parts[0].Size = 1 })
		assert.Equal(t, 2, q.rest())
		q.assertLive("parts: [{zone: a, size: 1, weight: 9}]")

		q.Annotate("services.k8s.aws/ignore-fields", "learn(spec.parts)")
		q.rest()
		q.assertLive("parts: [{zone: a, size: 1, weight: 1}]")
	})
}

func TestAFormHoldsInAnyOrderButNotForValuesThatChangedPlaces(t *testing.T) {
	const declared, live = "parts: [{zone: a, weight: 1}, {zone: b, weight: 2}]", "parts: [{zone: a, size: 1, weight: 1}, {zone: b, weight: 2}]"
	inQueue(t, "learn(spec.parts)", declared, live, func(t *testing.T, q queued) {
		q.keep(func(w *acktest.Widget) { w.Spec.Parts[0].Size = 1 })
		q.rest()
		slices.Reverse(q.live().Parts)
		assert.Zero(t, q.rest())

		q.live().Parts[0].Weight, q.live().Parts[1].Weight = 1, 2
		assert.NotZero(t, q.rest())
		q.assertLive("parts: [{zone: a, size: 1, weight: 1}, {zone: b, weight: 2}]")
	})
}
