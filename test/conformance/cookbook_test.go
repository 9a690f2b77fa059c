package conformance

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/internal/report"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

// recipe is a story that bears out a block of rules in the cookbook.
type recipe struct {
	life
	Schema object
}

func (r recipe) uses(kind, rules string) bool {
	same := func(text string) bool { return strings.TrimSpace(text) == strings.TrimSpace(rules) }
	return r.Kind == kind && (same(r.Rules) || slices.ContainsFunc(r.Steps, func(s storyStep) bool { return s.Rules != nil && same(*s.Rules) }))
}

func TestCookbook(t *testing.T) {
	acktest.SetGate(t, true)
	page, err := os.ReadFile("../../docs/cookbook.md")
	require.NoError(t, err)
	blocks, recipes := ruleBlock.FindAllStringSubmatch(string(page), -1), load[recipe](t, "recipes.yaml")
	require.Len(t, blocks, len(recipes), "the blocks of rules and their stories go in one order")
	for i, r := range recipes {
		t.Run(r.Name, func(t *testing.T) {
			heading, rules, _ := strings.Cut(blocks[i][1], "\n")
			service, kind, _ := strings.Cut(strings.TrimPrefix(heading, "# "), "/")
			require.True(t, r.uses(kind, rules), blocks[i][1])
			if r.Schema != nil {
				r.playThroughDiff(t, schema.GroupVersionKind{Group: service + ".services.k8s.aws", Version: "v1alpha1", Kind: kind})
			} else {
				synctest.Test(t, func(t *testing.T) { r.play(t, false, acktest.Options{Account: account}) })
			}
		})
	}
}

// playThroughDiff takes what diff would send for what AWS then has. Each step is an edit of the spec before it.
func (r recipe) playThroughDiff(t *testing.T, kind schema.GroupVersionKind) {
	dir := t.TempDir()
	write := func(name string, content object) string {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(encode(content)), 0o600))
		return filepath.Join(dir, name)
	}
	crdPath := write("crd.json", standInCRD(kind, r.Schema))
	manifest := func(spec, annotations object) object {
		metadata := object{"name": "subject", "annotations": annotations}
		return object{"apiVersion": kind.GroupVersion().String(), "kind": kind.Kind, "metadata": metadata, "spec": spec}
	}

	declared, live := maps.Clone(r.Steps[0].Declare), maps.Clone(r.Steps[0].Declare)
	for i, step := range r.Steps[1:] {
		previous := write("previous.json", manifest(declared, nil))
		maps.Copy(declared, step.Declare)
		maps.Copy(live, step.Outsider)
		status, output := run(t, "", "diff", "--crds", crdPath, "-o", "json", "--previous", previous,
			write("declared.json", manifest(declared, object{ignore.Annotation: r.Rules})), write("live.json", manifest(live, nil)))
		var result report.Report
		require.NoError(t, json.Unmarshal([]byte(output), &result), output)
		if step.Updates != nil {
			assert.LessOrEqual(t, status, *step.Updates, output)
		}
		if sent, updated := result.Resources[0].Sent.(object); updated {
			live = sent["spec"].(object)
		}
		for name, want := range step.AWS {
			assert.Equal(t, meaning(want), meaning(live[name]), "%s after step %d", name, i+2)
		}
	}
}

func standInCRD(kind schema.GroupVersionKind, fields object) object {
	plural := strings.ToLower(kind.Kind) + "s"
	root := object{"type": "object", "properties": object{"spec": object{"type": "object", "properties": fields}}}
	return object{
		"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": object{"name": plural + "." + kind.Group},
		"spec": object{
			"group": kind.Group, "names": object{"kind": kind.Kind, "plural": plural}, "scope": "Namespaced",
			"versions": []object{{"name": kind.Version, "served": true, "storage": true, "schema": object{"openAPIV3Schema": root}}},
		},
	}
}
