package selective_test

import (
	"os"
	"testing"
	"time"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/internal/acktest"
)

// reload changes the rule file, and waits until the controller has it.
func reload(t *testing.T, path, text string) {
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	time.Sleep(10 * time.Second)
}

// withRuleFile is inQueue with a rule file, which starts each run with this text.
func withRuleFile(t *testing.T, text, rules, declared, live string, test func(t *testing.T, q queued, path string)) {
	path := ruleFileInVariable(t, text)
	inQueue(t, rules, declared, live, func(t *testing.T, q queued) {
		defer reload(t, path, text)
		test(t, q, path)
	})
}

func TestEnforceWinsOverEveryRule(t *testing.T) {
	const file = "entries: [{enforce: spec.description}]"
	for _, rules := range []string{"spec", "onchange(spec)", "spec.description, spec.policies"} {
		t.Run(rules, func(t *testing.T) {
			withRuleFile(t, file, rules, "description: ours", "{description: theirs, policies: [theirs]}", func(t *testing.T, q queued, _ string) {
				assert.Equal(t, 1, q.rest())
				q.assertLive("{description: ours, policies: [theirs]}")
				assert.Contains(t, q.advisory(), "RuleOverruled: ")
			})
		})
	}
	for paths, want := range map[string]string{
		"spec.description":                "description: ours",
		"spec.description, spec.policies": "{description: ours, policies: [theirs]}",
	} {
		t.Run("ACK's own "+paths, func(t *testing.T) {
			withRuleFile(t, file, "", "description: ours", "{description: theirs, policies: [theirs]}", func(t *testing.T, q queued, _ string) {
				q.Annotate(ackv1alpha1.AnnotationIgnoreFieldDrift, paths)
				assert.Equal(t, 1, q.rest())
				q.assertLive(want)
				assert.Equal(t, map[string]string{ackv1alpha1.AnnotationIgnoreFieldDrift: paths}, q.Stored.GetAnnotations())
			})
		})
	}
}

func TestEnforceWinsOverTheRecord(t *testing.T) {
	withRuleFile(t, "entries: []", "learn(spec.description), onchange(spec.policies)", "{description: ours, policies: [ours]}", "",
		func(t *testing.T, q queued, path string) {
			q.keep(respell)
			q.rest()
			q.live().Policies = []string{"theirs"}
			require.Zero(t, q.rest())

			reload(t, path, "entries: [{enforce: [spec.description, spec.policies]}]")
			q.queue.RunFor(acktest.Resync)
			assert.Equal(t, []string{"ours"}, q.live().Policies)
			assert.Equal(t, 5, q.queue.RunFor(5*acktest.Resync).Updates, "the form is not learnt again")
			q.AWS.OnUpdate = nil
			q.rest()
			q.assertLive("{description: ours, policies: [ours]}")
		})
}

func TestAReconcileSeesOneVersionOfTheRuleFile(t *testing.T) {
	const ignoring, none = "entries: [{rules: spec.policies}]", "entries: []"
	for name, c := range map[string]struct{ before, after, live, first, last string }{
		"a rule goes":                    {ignoring, none, "{policies: [theirs]}", "{description: ours, policies: [theirs]}", "description: ours"},
		"a rule goes, and all else fits": {ignoring, none, "{description: ours, policies: [theirs]}", "{description: ours, policies: [theirs]}", "description: ours"},
		"a rule comes":                   {none, ignoring, "{policies: [theirs]}", "description: ours", "description: ours"},
	} {
		t.Run(name, func(t *testing.T) {
			withRuleFile(t, c.before, "", "description: ours", c.live, func(t *testing.T, q queued, path string) {
				q.AWS.OnRead = func(latest acktypes.AWSResource) (acktypes.AWSResource, error) {
					q.AWS.OnRead = nil
					reload(t, path, c.after)
					return latest, nil
				}
				q.Step()
				q.assertLive(c.first)
				q.assertStored("description: ours")
				for _, write := range q.AWS.Writes {
					assert.False(t, write.Delta.DifferentAt("Spec.Policies"), "the delta holds only what both versions leave")
				}
				q.rest()
				q.assertLive(c.last)
			})
		})
	}
}
