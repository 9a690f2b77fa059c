//go:build e2e

package e2e

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/aws-controllers-k8s/elbv2-controller/apis/v1alpha1"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	elbtypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/examples/manifests"
)

// gitOps keeps server-side-applying a manifest, as such tools do.
type gitOps struct {
	t     *testing.T
	mutex sync.Mutex
	rule  *v1alpha1.Rule
}

func (g *gitOps) apply(change func(*v1alpha1.Rule)) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	change(g.rule)
	manifest, err := runtime.DefaultUnstructuredConverter.ToUnstructured(g.rule)
	if err == nil {
		delete(manifest, "status")
		err = shared.Client.Apply(context.WithoutCancel(g.t.Context()),
			client.ApplyConfigurationFromUnstructured(&unstructured.Unstructured{Object: manifest}), client.FieldOwner("gitops"), client.ForceOwnership)
	}
	assert.NoError(g.t, err)
}

// ruleCosts is what each stage of the story costs in ModifyRule calls, and the generation after each.
type ruleCosts struct{ calls, generations []int }

// playRuleStory has three stages: restarts, stickiness removed from the manifest, and an outside change.
func playRuleStory(t *testing.T, flags ...string) (w balancerWorld, git *gitOps, costs ruleCosts) {
	w = newBalancerWorld(t, example("elbv2"), nil, append(flags, everySecond)...)
	git = &gitOps{t: t, rule: &v1alpha1.Rule{}}
	require.NoError(t, manifests.Decode("rule.yaml", git.rule))
	git.apply(func(r *v1alpha1.Rule) { r.Namespace = w.name })
	key := git.rule.DeepCopy()
	var applying sync.WaitGroup
	applying.Go(func() {
		wait.UntilWithContext(t.Context(), func(context.Context) { git.apply(func(*v1alpha1.Rule) {}) }, 500*time.Millisecond)
	})
	t.Cleanup(applying.Wait)

	endStage := func() {
		w.resync(key, 3)
		calls := slices.DeleteFunc(w.proxy.takeWrites(), func(action string) bool { return action != "ModifyRule" })
		costs.calls, costs.generations = append(costs.calls, len(calls)), append(costs.generations, int(w.stored(key).GetGeneration()))
	}
	liveForward := func() *elbtypes.ForwardActionConfig {
		actions := must(w.elb.DescribeRules(t.Context(), &elb.DescribeRulesInput{RuleArns: []string{*w.arn(key)}}))(w.world).Rules[0].Actions
		return actions[slices.IndexFunc(actions, func(a elbtypes.Action) bool { return a.Type == "forward" })].ForwardConfig
	}

	for range 2 {
		w.resync(key, 3)
		w.controller.Kill()
		w.controller.Start()
	}
	endStage()
	assert.True(t, *liveForward().TargetGroupStickinessConfig.Enabled)

	git.apply(func(r *v1alpha1.Rule) { r.Spec.Actions[1].ForwardConfig.TargetGroupStickinessConfig = nil })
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
	w, git, costs := playRuleStory(t, gateOn)
	assert.Equal(t, ruleCosts{calls: []int{0, 1, 1}, generations: []int{1, 2, 2}}, costs)
	w.assertAsDeclared(git.rule, 1)
}

func TestRuleActionsFightGitOpsWithTheGateOff(t *testing.T) {
	_, _, costs := playRuleStory(t)
	assert.Greater(t, costs.calls[0], 1)
	assert.Greater(t, costs.generations[0], 1)
}
