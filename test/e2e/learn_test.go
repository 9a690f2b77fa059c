//go:build e2e

package e2e

import (
	"testing"

	"github.com/aws-controllers-k8s/sqs-controller/apis/v1alpha1"
	"github.com/stretchr/testify/assert"
)

func TestLearnAloneBringsARuleToRestOnAWiredController(t *testing.T) {
	t.Parallel()
	binary := wireAndBuild(t, "elbv2")
	for manifest, mostCalls := range map[string][]int{
		"learnt-rule.yaml": {0, 1, 1},
		// Its secret does not come back, which no answer can prove, so each form takes two more tries.
		"rule.yaml": {2, 3, 3},
	} {
		t.Run(manifest, func(t *testing.T) {
			rule := exampleRule(t, manifest)
			rule.Annotations = exampleRule(t, "learnt-rule.yaml").Annotations
			w, _, costs := playRuleStory(t, binary, rule, gateOn)
			assert.Equal(t, []int{1, 2, 2}, costs.generations)
			for stage, calls := range costs.calls {
				assert.LessOrEqual(t, calls, mostCalls[stage], "stage %d", stage)
			}
			assert.Contains(t, w.awaitCondition(rule, advisory, true), "spec.actions")
			w.assertAsDeclared(rule, 1)
		})
	}
}

// SQS fills in the attributes that are not declared, and the controller cannot send the removal of one.
func TestAQueueUnderLearnComesToRest(t *testing.T) {
	w := newQueueWorld(t, "learn(spec)", "visibilityTimeout: '45'")
	w.awaitRest(w.queue)
	assert.LessOrEqual(t, len(w.proxy.takeWrites()), 3, "the Create, and two Updates")
	w.assertAsDeclared(w.queue, 0)

	w.controller.Kill()
	w.controller.Start()
	w.awaitRest(w.queue)
	w.assertWrites()

	w.outsiderSets("VisibilityTimeout", "90")
	w.awaitRest(w.queue)
	assert.Equal(t, "45", w.live("VisibilityTimeout"))

	edit(w.world, w.queue, func(q *v1alpha1.Queue) { q.Spec.DelaySeconds = new("7") })
	w.awaitRest(w.queue)
	assert.Equal(t, "7", w.live("DelaySeconds"))
	assert.LessOrEqual(t, len(w.proxy.takeWrites()), 6, "three Updates for each change at most")

	edit(w.world, w.queue, func(q *v1alpha1.Queue) { q.Spec.VisibilityTimeout = nil })
	w.awaitRest(w.queue)
	assert.Equal(t, "45", w.live("VisibilityTimeout"))
	assert.Contains(t, w.awaitCondition(w.queue, advisory, true), "spec.visibilityTimeout")
	w.assertAsDeclared(w.queue, 2)
}
