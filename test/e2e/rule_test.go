//go:build e2e

package e2e

import (
	"slices"
	"testing"

	"github.com/aws-controllers-k8s/elbv2-controller/apis/v1alpha1"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	elbtypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/examples/manifests"
)

func exampleRule(t *testing.T, manifest string) *v1alpha1.Rule {
	rule := &v1alpha1.Rule{}
	require.NoError(t, manifests.Decode(manifest, rule))
	return rule
}

// ruleCosts is what each stage of the story costs in ModifyRule calls, and the generation after each.
type ruleCosts struct{ calls, generations []int }

// playRuleStory has three stages: restarts, stickiness removed from the manifest, and an outside change.
func playRuleStory(t *testing.T, binary string, rule *v1alpha1.Rule, flags ...string) (w balancerWorld, git *gitOps[*v1alpha1.Rule], costs ruleCosts) {
	w = newBalancerWorld(t, binary, nil, append(flags, everySecond)...)
	git = startGitOps(w.world, rule, serverSide(client.ForceOwnership))
	key := rule.DeepCopy()

	settle := func() {
		if w.resync(key, 3); slices.Contains(flags, gateOn) {
			w.awaitRest(key)
		}
	}
	endStage := func() {
		settle()
		calls := slices.DeleteFunc(w.proxy.takeWrites(), func(action string) bool { return action != "ModifyRule" })
		costs.calls, costs.generations = append(costs.calls, len(calls)), append(costs.generations, int(w.stored(key).GetGeneration()))
	}
	liveForward := func() *elbtypes.ForwardActionConfig {
		actions := must(w.elb.DescribeRules(t.Context(), &elb.DescribeRulesInput{RuleArns: []string{*w.arn(key)}}))(w.world).Rules[0].Actions
		return actions[slices.IndexFunc(actions, func(a elbtypes.Action) bool { return a.Type == "forward" })].ForwardConfig
	}

	for range 2 {
		settle()
		w.controller.Kill()
		w.controller.Start()
	}
	endStage()
	assert.True(t, *liveForward().TargetGroupStickinessConfig.Enabled)

	git.apply(func(r *v1alpha1.Rule) {
		r.Spec.Actions[len(r.Spec.Actions)-1].ForwardConfig.TargetGroupStickinessConfig = nil
	})
	w.eventually("the removal has reached AWS", func() bool { return !*liveForward().TargetGroupStickinessConfig.Enabled })
	endStage()

	must(w.elb.ModifyRule(t.Context(), &elb.ModifyRuleInput{
		RuleArn: w.arn(key), Actions: []elbtypes.Action{{Type: "forward", TargetGroupArn: w.arn(w.green)}},
	}))(w.world)
	w.eventually("the change is reverted", func() bool { return len(liveForward().TargetGroups) == 2 })
	endStage()
	t.Logf("ModifyRule calls %v, generations %v", costs.calls, costs.generations)
	return w, git, costs
}

func TestRuleActionsDoNotDriftFalsely(t *testing.T) {
	w, git, costs := playRuleStory(t, example("elbv2"), exampleRule(t, "rule.yaml"), gateOn)
	assert.Equal(t, ruleCosts{calls: []int{0, 1, 1}, generations: []int{1, 2, 2}}, costs)
	w.assertAsDeclared(git.manifest, 1)
}

func TestRuleActionsFightGitOpsWithTheGateOff(t *testing.T) {
	_, _, costs := playRuleStory(t, example("elbv2"), exampleRule(t, "rule.yaml"))
	assert.Greater(t, costs.calls[0], 1)
	assert.Greater(t, costs.generations[0], 1)
}
