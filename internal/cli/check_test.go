package cli_test

import (
	"encoding/binary"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

const typo = "Queue jobs: rule `spec.tgas[key=org:*]`: spec has no field `tgas`; did you mean spec.tags[key=org:*]?\n"

func asUTF16(text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		out = binary.LittleEndian.AppendUint16(out, unit)
	}
	return string(out)
}

func TestCheckReadsManifestsAsPeopleSaveThem(t *testing.T) {
	clean := read(t, "testdata/declared.yaml")
	bad := strings.Replace(clean, "spec.tags[", "spec.tgas[", 1)
	asJSON, err := yaml.YAMLToJSON([]byte(bad))
	require.NoError(t, err)
	for name, c := range map[string]struct{ text, line string }{
		"clean":            {bad, "8"},
		"Windows":          {"\ufeff" + strings.ReplaceAll(bad, "\n", "\r\n"), "8"},
		"UTF-16":           {asUTF16(bad), "8"},
		"Helm's output":    {"---\n# Source: a.yaml\n\n---\n# Source: b.yaml\n" + bad + "---\n", "13"},
		"after a good one": {clean + "---\n" + bad, "21"},
		"joined files":     {"\ufeff" + clean + "---\n\ufeff" + bad, "21"},
		"JSON":             {"\ufeff" + string(asJSON), "1"},
		"escaped JSON":     {strings.Replace(string(asJSON), "team", `\ud83d\ude00 \\ud83d`, 1), "1"},
		"a List":           {"kind: List\nitems:\n- " + strings.ReplaceAll(bad, "\n", "\n  "), "10"},
		"a JSON array":     {"[\n\t" + string(asJSON) + "\n]", "2"},
	} {
		t.Run(name, func(t *testing.T) {
			got := run(t, c.text, "check", crds, "-")
			assert.Equal(t, "<stdin>:"+c.line+": "+typo, got.stdout)
			assert.Equal(t, 1, got.status)
		})
	}
}

func TestCheckPassesNothingSilently(t *testing.T) {
	clean := read(t, "testdata/declared.yaml")
	for want, text := range map[string]string{
		`6: Topic jobs: not checked: there is no CRD for kind "Topic"`:  strings.Replace(clean, "Queue", "Topic", 1),
		`of apiVersion "test.services.k8s.aws/v1" under --crds`:         strings.Replace(clean, "v1alpha1", "v1", 1),
		`6: Queue jobs: the annotation "services.k8s.aws/ignore-field"`: strings.Replace(clean, "-fields", "-field", 1),
		"the annotation must be a string":                               strings.SplitN(clean, "|", 2)[0] + "[spec.delay]",
		"1: found neither a manifest nor a rule file":                   "# the renderer failed\n",
		`mapping key "kind" already defined`:                            clean + "kind: Queue\n",
		"2: entry 1: fits no kind of test":                              "entries:\n- rules: spec.dealy",
		"did you mean entries?":                                         "entires:\n- rules: spec.delay",
		"2: entry 1: not checked: there is no CRD for iam/Role":         "entries:\n- {kinds: iam/Role, rules: spec.path}",
		"6: ConfigMap rules: entry 1: fits no kind":                     "kind: ConfigMap\nmetadata: {name: rules}\ndata:\n  ignore-fields.yaml: |\n    entries:\n    - rules: spec.dealy",
	} {
		got := run(t, text, "check", crds, "-")
		assert.Contains(t, got.stdout, want)
		assert.Equal(t, 1, got.status, want)
	}
}

func TestCheckWalksFolders(t *testing.T) {
	dir, clean := t.TempDir(), read(t, "testdata/declared.yaml")
	write(t, dir, "a/good.YML", strings.Replace(clean, "annotations:", "annotations:\n    services.k8s.aws/ignore-field-drift: spec.delay", 1))
	write(t, dir, "values.yaml", "replicas: 1\nmetadata: plain")
	write(t, dir, "rules.yaml", "entries: [{rules: tag(org:*)}]")
	write(t, dir, ".git/broken.yaml", "{")
	write(t, dir, "notes.txt", "{")
	assert.Equal(t, result{0, "", "resources: 1, annotated: 1, rule files: 1, problems: 0\n"}, run(t, "", "check", crds, dir))

	broken := write(t, dir, filepath.Join("a", "broken.yaml"), "a: 1\n b: 2")
	got := run(t, "", "check", crds, "-o", "json", dir)
	assert.Equal(t, 1, got.status)
	assert.JSONEq(t, `{"resources": 1, "annotated": 1, "ruleFiles": 1,
		"problems": [{"file": "`+broken+`", "line": 2, "message": "mapping values are not allowed in this context"}]}`, got.stdout)
}

func TestCheckSurvivesAliasesThatLoop(t *testing.T) {
	got := run(t, "&list {kind: List, items: [*list, *list]}", "check", crds, "-")
	assert.Contains(t, got.stdout, "found neither")
}
