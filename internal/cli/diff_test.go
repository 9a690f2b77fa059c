package cli_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/fatih/color"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/internal/report"
)

func TestDiff(t *testing.T) {
	assert.Equal(t, result{status: 1, stdout: `Queue jobs

Ignored:
  spec.delay
    declared: (absent)
    live:     0
    rule:     default(spec.delay, 0)
  spec.tags[key=org:owner]
    declared: (absent)
    live:     {"key":"org:owner","value":"<x>\u001b"}
    rule:     spec.tags[key=org:*]

Would be updated:
  spec.tags[key=team].value
    declared: "b"
    live:     "a"
    suggest:  onchange(spec.tags[key=team].value)

Would be sent:
spec:
  delay: 0
  description: "2027-01-01"
  tags:
  - key: team
    value: b
  - key: org:owner
    value: "<x>\e"

Total: 0 to create, 1 to update, 0 to delete, 0 unchanged, 0 failed; 1 with ignored differences
`}, run(t, "", "diff", crds, "testdata/declared.yaml", "testdata/live.yaml"))
}

func TestDiffWithARuleFileInColour(t *testing.T) {
	before := color.NoColor
	t.Cleanup(func() { color.NoColor = before })
	color.NoColor = false
	t.Setenv("NO_COLOR", "")

	rules := write(t, t.TempDir(), "rules.yaml", "entries: [{namespaces: default, rules: tag(team)}]")
	got := run(t, read(t, "testdata/live.yaml"), "diff", crds, "--config", rules, "testdata/declared.yaml", "-")
	assert.Zero(t, got.status)
	assert.Contains(t, got.stdout, "\x1b[36mtag(team)")
	assert.Contains(t, got.stdout, "Nothing would be updated.")
}

func TestDiffRefusesWhatItCannotCompare(t *testing.T) {
	live := read(t, "testdata/live.yaml")
	for want, text := range map[string]string{
		`in LIVE: json: unknown field "dealy"`: strings.Replace(live, "delay", "dealy", 1),
		"LIVE is a Topic":                      strings.Replace(live, "Queue", "Topic", 1),
		"in LIVE: there is no spec":            "Description: as the AWS CLI prints it",
		"DECLARED must hold Queue other once":  live + "---\n" + strings.Replace(live, "jobs", "other", 1),
	} {
		got := run(t, text, "diff", crds, "testdata/declared.yaml", "-")
		assert.Equal(t, 2, got.status)
		assert.Contains(t, got.stderr, want)
	}
}

const queueHeader = "apiVersion: test.services.k8s.aws/v1alpha1, kind: Queue"

func diffAsJSON(t *testing.T, declared, live string) (status int, result report.Report) {
	got := run(t, live, "diff", crds, "-o", "JSON", write(t, t.TempDir(), "declared.yaml", declared), "-")
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &result), got.stderr)
	return got.status, result
}

func TestDiffPairsResources(t *testing.T) {
	status, result := diffAsJSON(t, `
{apiVersion: v1, kind: ConfigMap, metadata: {name: passed-over}}
---
{`+queueHeader+`, metadata: {name: a}, spec: {delay: 1}}
---
{`+queueHeader+`, metadata: {name: b, namespace: default}, spec: {delay: 1}}
---
{`+queueHeader+`, metadata: {name: b, namespace: other}, spec: {delay: 1}}`, `
{`+queueHeader+`, metadata: {name: a, namespace: default}, spec: {delay: 1}}
---
{kind: Queue, metadata: {name: b, namespace: null}, spec: {delay: 1}}`)
	assert.Equal(t, 1, status)
	assert.Equal(t, report.Totals{Resources: 3, Unchanged: 2, Create: 1}, result.Totals)
	assert.Equal(t, report.Resource{Group: "test.services.k8s.aws", Kind: "Queue", Namespace: "other", Name: "b", Action: report.Create}, result.Resources[2])

	got := run(t, "{kind: List, items: []}", "diff", crds, "testdata/declared.yaml", "-")
	assert.Equal(t, 1, got.status)
	assert.Contains(t, got.stdout, "Queue jobs\nWould be created.")
}

func TestDiffFollowsAnchorsOfOtherResources(t *testing.T) {
	const list = `
kind: List
items:
- {` + queueHeader + `, metadata: {name: a, annotations: &rules {services.k8s.aws/ignore-fields: "spec.delay, tag(none)"}}, spec: &spec {delay: 1, description: x}}
- {` + queueHeader + `, metadata: {name: b, annotations: *rules}, spec: *spec}
- {` + queueHeader + `, metadata: {name: c}, spec: {<<: *spec, description: own}}`
	status, result := diffAsJSON(t, list, strings.Replace(list, "delay: 1", "delay: 2", 1))
	assert.Equal(t, 1, status)
	assert.Equal(t, []report.Difference{{Path: "spec.delay", Declared: 1.0, Live: 2.0, Rules: []string{"spec.delay"}}}, result.Resources[1].Ignored)
	assert.Equal(t, []report.Difference{{Path: "spec.delay", Declared: 1.0, Live: 2.0, Suggested: "onchange(spec.delay)"}}, result.Resources[2].Updated)
	assert.Equal(t, map[string]any{"spec": map[string]any{"delay": 1.0, "description": "own"}}, result.Resources[2].Sent)
	assert.Equal(t, []string{"tag(none)"}, result.Unmatched)
}

func TestDiffRefusesAliasesWithoutEnd(t *testing.T) {
	got := run(t, "spec: &spec {tags: [*spec, *spec]}", "diff", crds, "testdata/declared.yaml", "-")
	assert.Equal(t, 2, got.status)
	assert.Contains(t, got.stderr, "aliases repeat more values than the limit")
}

func TestDiffTellsEditsByThePreviousManifests(t *testing.T) {
	queue := func(name, spec string) string {
		return "{" + queueHeader + ", metadata: {name: " + name +
			`, annotations: {services.k8s.aws/ignore-fields: "onchange(spec.delay), undeclared(spec.tags)"}}, spec: ` + spec + "}\n---\n"
	}
	const edited, found = "{delay: 2, tags: [{key: kept}]}", "{delay: 9, tags: [{key: kept}, {key: dropped}, {key: theirs}]}"
	dir := t.TempDir()
	declared := write(t, dir, "declared.yaml", queue("edited", edited)+queue("same", edited)+queue("unknown", edited))
	live := write(t, dir, "live.yaml", queue("edited", found)+queue("same", found)+queue("unknown", found))
	previous := queue("same", edited) + queue("edited", "{delay: 1, tags: [{key: kept}, {key: dropped}]}")

	got := run(t, previous, "diff", crds, "-o", "json", "--previous", "-", declared, live)
	var result report.Report
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &result), got.stderr)
	assert.Equal(t, 1, got.status)
	assert.Equal(t, report.Totals{Resources: 3, Update: 1, Unchanged: 2, Ignoring: 3}, result.Totals)
	sent, err := json.Marshal(result.Resources[0].Sent)
	require.NoError(t, err)
	assert.JSONEq(t, `{"spec": {"delay": 2, "tags": [{"key": "kept"}, {"key": "theirs"}]}}`, string(sent))

	for want, text := range map[string]string{
		`in --previous: json: unknown field "dealy"`: queue("same", "{dealy: 1}"),
		"--previous holds no resource":               "",
		"--previous holds Queue same 2 times":        queue("same", "{}") + queue("same", "{}"),
	} {
		got := run(t, text, "diff", crds, "--previous", "-", declared, live)
		assert.Equal(t, 2, got.status)
		assert.Contains(t, got.stderr, want)
	}
	assert.Contains(t, run(t, "", "diff", crds, "--previous", "-", "-", live).stderr, "only one of")
}
