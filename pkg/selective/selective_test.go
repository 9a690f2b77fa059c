package selective_test

import (
	"os"
	"path/filepath"
	"testing"

	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/internal/reconcile"
	"github.com/ack-ignore/ackignore/pkg/selective"
)

var widgets = []acktypes.AWSResourceManagerFactory{acktest.Widgets{}}

func parseFlags(t *testing.T, gate, ruleFile string) {
	path := filepath.Join(t.TempDir(), "rules.yaml")
	require.NoError(t, os.WriteFile(path, []byte(ruleFile), 0o600))
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	selective.BindFlags(flags)
	require.NoError(t, flags.Parse([]string{"--feature-gates=SelectiveReconciliation=" + gate, "--ignore-fields-config", path}))
	t.Cleanup(func() { selective.BindFlags(pflag.NewFlagSet("", pflag.ContinueOnError)) })
}

func TestRuleFileAddsToAResourcesOwnRules(t *testing.T) {
	parseFlags(t, "true", `
entries:
  - rules: spec.policies["org-*"]
  - kinds: [test/Widget, iam/Role]
    selector: {matchLabels: {shifted: "yes"}}
    rules: spec.parts[*].weight
`)
	s := startWith(t, acktest.Options{}, "spec.description", "{policies: [new], parts: [{weight: 1}]}", "{description: theirs, policies: [org-a], parts: [{weight: 2}]}")
	s.Edit(func(o client.Object) { o.SetLabels(map[string]string{"shifted": "yes"}) })
	s.Step()
	s.assertLive("{description: theirs, policies: [new, org-a], parts: [{weight: 2}]}")

	generated := acktest.Widgets{Wired: true}
	assert.Empty(t, generated.Delta(s.Resource(), generated.ResourceFromRuntimeObject(s.AWS.Live)).Differences, "Filter follows the file too")

	s.Edit(func(o client.Object) { o.SetLabels(nil) })
	s.Step()
	s.assertLive("{description: theirs, policies: [new, org-a], parts: [{weight: 1}]}")
}

func TestRuleFileCoversCreation(t *testing.T) {
	parseFlags(t, "true", "entries: [{rules: spec.policies}]")
	s := startWith(t, acktest.Options{}, "", "policies: [ours]", "")
	s.createBare(nil)
	s.Step()
	s.Step()
	s.assertLive("policies: [ours]")
	s.assertDriftIsLeftAlone()
}

func TestWrapRefusals(t *testing.T) {
	for want, c := range map[string][2]string{
		"add --feature-gates SelectiveReconciliation=true": {"false", "entries: []"},
		"rules.yaml:2: entry 1: fits no kind":              {"true", "entries:\n- rules: spec.descripton"},
	} {
		t.Run(want, func(t *testing.T) {
			parseFlags(t, c[0], c[1])
			_, err := selective.Wrap(widgets)
			require.ErrorContains(t, err, want)
		})
	}
	_, err := selective.Wrap(widgets, selective.WithNormalizer(func(*corev1.Pod) {}))
	require.ErrorContains(t, err, "no factory manages")
}

func TestWrappingTwiceWrapsOnce(t *testing.T) {
	once, err := selective.Wrap(widgets)
	require.NoError(t, err)
	twice, err := selective.Wrap(once)
	require.NoError(t, err)
	assert.Equal(t, widgets[0], twice[0].(*reconcile.Factory).AWSResourceManagerFactory)
}
