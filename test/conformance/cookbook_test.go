package conformance

import (
	"encoding/json"
	"fmt"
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
	Schema  object
	InOrder bool
	Refused string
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

// playThroughDiff takes what diff would send for what AWS then has. After each step a second diff finds nothing to do.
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
	diff := func(previous object) string {
		_, output := run(t, "", "diff", "--crds", crdPath, "-o", "json", "--previous", write("previous.json", manifest(previous, nil)),
			write("declared.json", manifest(declared, object{ignore.Annotation: r.Rules})), write("live.json", manifest(live, nil)))
		return output
	}
	resultOf := func(output string) report.Resource {
		var result report.Report
		require.NoError(t, json.Unmarshal([]byte(output), &result), output)
		require.Len(t, result.Resources, 1, output)
		return result.Resources[0]
	}

	applied := maps.Clone(declared)
	for i, step := range r.Steps[1:] {
		where := fmt.Sprintf("step %d", i+2)
		maps.Copy(declared, step.Declare)
		maps.Copy(live, step.Outsider)
		output := diff(applied)
		if step.Unsynced {
			require.NotEmpty(t, r.Refused, where)
			assert.Contains(t, output, "nothing would be written", where)
			assert.Contains(t, output, r.Refused, where)
			continue
		}
		result := resultOf(output)
		if step.Updates != nil && *step.Updates == 0 {
			assert.Equal(t, report.None, result.Action, "%s: %s", where, encode(result.Updated))
		}
		if sent, updated := result.Sent.(object); updated {
			live = sent["spec"].(object)
		}
		for name, want := range step.AWS {
			assert.Equal(t, r.comparable(want), r.comparable(live[name]), "%s after %s", name, where)
		}
		applied = maps.Clone(declared)
		again := resultOf(diff(applied))
		assert.Equal(t, report.None, again.Action, "no rest after %s: %s", where, encode(again.Updated))
	}
}

// comparable is a field as text, with the spacing and key order of a document taken out.
func (r recipe) comparable(field any) string {
	var document object
	if text, ok := field.(string); ok && json.Unmarshal([]byte(text), &document) == nil {
		field = document
	}
	if r.InOrder {
		return encode(field)
	}
	return meaning(field)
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
