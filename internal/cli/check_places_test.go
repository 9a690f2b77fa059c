package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// shorthand keeps the tables readable.
var shorthand = strings.NewReplacer(
	"KEY", "services.k8s.aws/ignore-fields",
	"POINTER", "services.k8s.aws~1ignore-fields",
	"DRIFT", "services.k8s.aws/ignore-field-drift",
	"QUEUE", "apiVersion: test.services.k8s.aws/v1alpha1, kind: Queue",
)

type files map[string]string

// checkFolder checks a new folder of files, and cuts the folder's path out of the result.
func checkFolder(t *testing.T, folder files, rule string, args ...string) result {
	dir := t.TempDir()
	for name, text := range folder {
		write(t, dir, name, strings.ReplaceAll(shorthand.Replace(text), "RULE", rule))
	}
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "DIR", dir)
	}
	got := run(t, "", append([]string{"check", crds, dir}, args...)...)
	got.stdout = strings.ReplaceAll(got.stdout, dir+string(filepath.Separator), "")
	return got
}

func TestCheckFindsATypoWhereverTheKindIsKnown(t *testing.T) {
	const (
		operation = "{op: add, path: /metadata/annotations/POINTER, value: RULE}"
		queue     = "{QUEUE, metadata: {name: a, annotations: {KEY: RULE}}}"
	)
	inline := func(patch string) files {
		return files{"kustomization.yaml": "patches:\n- target: {kind: Queue}\n  patch: |\n    " + patch}
	}
	for name, c := range map[string]struct {
		files
		at string
	}{
		"JSON patch":                 {inline("- " + operation), "kustomization.yaml:4"},
		"JSON patch in JSON":         {inline(`[{"op": "replace", "path": "/metadata/annotations/POINTER", "value": "RULE"}]`), "kustomization.yaml:4"},
		"JSON patch of annotations":  {inline("- {op: add, path: /metadata/annotations, value: {KEY: RULE}}"), "kustomization.yaml:4"},
		"JSON patch of metadata":     {inline("- {op: add, path: /metadata, value: {annotations: {KEY: RULE}}}"), "kustomization.yaml:4"},
		"the target's kind wins":     {inline("{kind: any, metadata: {annotations: {KEY: RULE}}}"), "kustomization.yaml:4"},
		"merge patch without target": {files{"Kustomization": "patches:\n- patch: |\n    " + queue}, "Kustomization:3"},
		"patchesStrategicMerge":      {files{"kustomization.yml": "patchesStrategicMerge:\n- |\n  " + queue}, "kustomization.yml:3"},
		"patch in a file": {files{
			"a/kustomization.yaml": "patchesJson6902:\n- {path: add.json, target: {group: test.services.k8s.aws, version: v1alpha1, kind: Queue}}",
			"a/add.json":           "[" + operation + "]",
		}, "a/add.json:1"},
		"patch with an odd name":       {files{"kustomization.yaml": "patches: [{path: add.txt, target: {kind: Queue}}]", "add.txt": "- " + operation}, "add.txt:1"},
		"merge patch with an odd name": {files{"kustomization.yaml": "patches: [{path: a.txt}]\npatchesStrategicMerge: [a.txt]", "a.txt": queue}, "a.txt:1"},
		"Flux": {files{"a.yaml": "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nspec:\n  patches:\n" +
			"  - target: {kind: Queue}\n    patch: |\n      - " + operation}, "a.yaml:7"},
		"kro":                         {files{"a.yaml": "apiVersion: kro.run/v1alpha1\nkind: ResourceGraphDefinition\nspec:\n  resources:\n  - template: " + queue}, "a.yaml:5"},
		"a Helm value":                {files{"values.yaml": "extraObjects:\n- " + queue}, "values.yaml:2"},
		"an anchor":                   {files{"a.yaml": "shared: &a {KEY: RULE}\nobject: {QUEUE, metadata: {annotations: {<<: *a}}}"}, "a.yaml:1"},
		"ACK's own":                   {files{"a.yaml": "{QUEUE, metadata: {annotations: {DRIFT: 'spec.tags, RULE,'}}}"}, "a.yaml:1"},
		"a rule file in a Helm value": {files{"values.yaml": "config: |\n  entries:\n  - rules: RULE"}, "values.yaml:3"},
		"a rule file in a literal": {
			files{"kustomization.yaml": "configMapGenerator:\n- literals:\n  - |\n    ignore-fields.yaml=entries:\n    - rules: RULE"}, "kustomization.yaml:5",
		},
		"a rule file under any key": {
			files{"a.yaml": "kind: ConfigMap\ndata:\n  rules.yml: |\n    entries:\n    - enforce: RULE"}, "a.yaml:5",
		},
	} {
		t.Run(name, func(t *testing.T) {
			good := checkFolder(t, c.files, "spec.delay")
			assert.Zero(t, good.status, good.stdout)

			bad := checkFolder(t, c.files, "spec.dealy")
			assert.Equal(t, 1, bad.status)
			assert.Regexp(t, "^"+c.at+`: .*did you mean spec.delay\?\n$`, bad.stdout)
		})
	}
}

func TestCheckReportsWhatItCannotCheck(t *testing.T) {
	patch := func(target, operation string) string {
		return "patches:\n- target: " + target + "\n  patch: |\n    - " + operation
	}
	annotated := func(annotations string) string { return "{QUEUE, metadata: {annotations: {" + annotations + "}}}" }
	for _, c := range []struct{ name, text, want string }{
		{"kustomization.yaml", "commonAnnotations:\n  KEY: RULE", ":2: not checked: only Kustomize knows"},
		{"kustomization.yaml", "commonLabels: {KEY: RULE}", "no effect as a label"},
		{"kustomization.yaml", "labels: [{pairs: {DRIFT: RULE}}]", "no effect as a label"},
		{"kustomization.yaml", "replacements: [{targets: [{fieldPaths: ['metadata.annotations.[KEY]']}]}]", "not checked: this text names"},
		{"kustomization.yaml", "patches: [{path: gone.yaml, target: {kind: Queue}}]", "no such file"},
		{"kustomization.yaml", patch("{labelSelector: a=b}", "{op: add, path: /metadata/annotations/POINTER, value: RULE}"), "which kind"},
		{"kustomization.yaml", patch("{kind: Topic}", "{op: add, path: /metadata/annotations/POINTER, value: RULE}"), "no CRD for the target's kind"},
		{"kustomization.yaml", patch("{kind: Queue}", "{op: add, path: /metadata/annotations/KEY, value: RULE}"), "the / of a key is ~1"},
		{"kustomization.yaml", patch("{kind: Queue}", "{op: add, path: /metadata/labels/POINTER, value: RULE}"), "no effect as a label"},
		{"kustomization.yaml", patch("{kind: Queue}", "{op: copy, from: /a, path: /metadata/annotations/POINTER}"), "no value of its own"},
		{"kustomization.yaml", patch("{kind: Queue}", "{op: add, path: /metadata/annotations/POINTERs, value: RULE}"), "has no effect; did you mean"},
		{"alone.yaml", "- {op: add, path: /metadata/annotations/POINTER, value: RULE}", "which kind"},
		{"a.yaml", "{QUEUE, metadata: {labels: {KEY: RULE}}}", "no effect as a label"},
		{"a.yaml", "{QUEUE, metadata: {KEY: RULE}}", "works only in a resource's metadata.annotations"},
		{"a.yaml", "{QUEUE, annotations: {KEY: RULE}}", "works only in"},
		{"a.yaml", "{QUEUE, metadata: {annotations: ['KEY: RULE']}}", "expected a mapping"},
		{"a.yaml", "{QUEUE, metadata: {annotations: KEY=RULE}}", "expected a mapping"},
		{"a.yaml", annotated("services.k8s.aws/ignoreFields: RULE"), "did you mean KEY?"},
		{"a.yaml", annotated("service.k8s.io/ignore-fields: RULE"), "did you mean KEY?"},
		{"a.yaml", annotated("services.k8s.aws/ingore-fields: RULE"), "did you mean KEY?"},
		{"a.yaml", annotated("ignore-fields: RULE"), "did you mean KEY?"},
		{"a.yaml", annotated("services.k8s.aws/ignore-fields-drift: RULE"), "did you mean DRIFT?"},
		{"a.yaml", annotated("iam.services.k8s.aws/ignore-drift: RULE"), "did you mean DRIFT?"},
		{"a.yaml", annotated("DRIFT: spec.Delay"), "did you mean spec.delay?"},
		{"a.yaml", annotated("DRIFT: delay"), "a path starts with spec"},
		{"a.yaml", annotated("DRIFT: spec.tags.value"), "spec.tags is a list"},
		{"a.yaml", annotated("DRIFT: spec.delay.seconds"), "spec.delay has no fields"},
		{"a.yaml", annotated(`DRIFT: "spec.delay\nspec.tags"`), "separated by commas"},
		{"a.yaml", annotated("DRIFT: [spec.delay]"), "must be a string"},
		{"a.yaml", annotated("KEY: '{{ .Values.rules }}'"), "the annotation is a template"},
		{"a.yaml", annotated("KEY: {{ .Values.rules }}"), "the annotation is a template"},
		{"a.yaml", "{apiVersion: kro.run/v1alpha1, kind: ResourceGraphDefinition, spec: [" + annotated("KEY: 'tag(${schema.spec.team})'") + "]}", "kro expression"},
		{"values.yaml", "queue:\n  annotations:\n    KEY: RULE", ":3: not checked"},
		{"templates/a.yaml", "kind: Queue\n{{- if .Values.on }}\nmetadata:\n  annotations:\n    KEY: RULE\n{{- end }}", ":5: not checked: KEY is in a text that is not YAML"},
		{"templates/_helpers.tpl", "{{- define \"rules\" }}\nKEY: RULE\n{{- end }}", ":2: not checked"},
		{"main.jsonnet", "{annotations: {'KEY': 'RULE'}}", ":1: not checked"},
		{"job.yaml", "kind: Job\nargs: [kubectl annotate queue a KEY=RULE]", ":2: Job: not checked"},
	} {
		got := checkFolder(t, files{c.name: c.text}, "spec.delay")
		assert.Contains(t, got.stdout, shorthand.Replace(c.want), c.text)
		assert.Equal(t, 1, got.status, c.text)
	}
}

func TestCheckPassesWhatSetsNoRules(t *testing.T) {
	got := checkFolder(t, files{
		"stored.yaml": `{QUEUE, metadata: {managedFields: [{fieldsV1: {"f:KEY": {}}}], annotations: {KEY: RULE, KEY-applied: x, KEY-creating: x,
			services.k8s.aws/region: eu-west-1, example.com/ignore-fields: x,
			kubectl.kubernetes.io/last-applied-configuration: '{"metadata": {"annotations": {"KEY": "spec.old"}}}'}}}`,
		"removal.yaml":   "{QUEUE, metadata: {annotations: {KEY: null}}}\n---\n- {op: remove, path: /metadata/annotations/POINTER}",
		"argo.yaml":      "kind: Application\nspec: {ignoreDifferences: [{jsonPointers: [/metadata/annotations/POINTER]}]}",
		"values.yaml":    "# KEY: RULE\nvolumes: [{name: ignore-fields, ignore-fields: x}]",
		"policy.yaml":    read(t, "../../deploy/admission-policy.yaml"),
		"README.md":      "KEY",
		"chart/a.yaml":   "{{ KEY",
		"deep/_help.tpl": "KEY",
	}, "spec.delay", "--exclude", "chart", "--exclude", "*.tpl")
	assert.Equal(t, result{0, "", "resources: 6, annotated: 1, rule files: 0, problems: 0\n"}, got)
}

func TestCheckFollowsLinks(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	write(t, outside, "bad.yaml", strings.Replace(read(t, "testdata/declared.yaml"), "spec.tags[", "spec.tgas[", 1))
	for link, target := range map[string]string{
		filepath.Join(dir, "a"):         outside,
		filepath.Join(dir, "again"):     outside,
		filepath.Join(outside, "back"):  dir,
		filepath.Join(dir, "gone.yaml"): "nowhere",
		filepath.Join(dir, "self"):      "self",
		filepath.Join(dir, ".#a.yaml"):  "an editor's lock",
	} {
		require.NoError(t, os.Symlink(target, link))
	}
	const dangling = ":1: not checked: this link leads nowhere; mend or remove it\n"
	got := run(t, "", "check", crds, "--crds", dir, dir)
	assert.Equal(t, dir+"/a/bad.yaml:8: "+typo+dir+"/gone.yaml"+dangling+dir+"/self"+dangling, got.stdout)
	assert.Equal(t, 1, got.status)
}

func TestCheckWithARuleFile(t *testing.T) {
	const entries = `entries:
- {namespaces: [default, prod], rules: 'default(spec.delay, 1)'}
- {selector: {matchLabels: {slow: "yes"}}, rules: 'default(spec.delay, 9)'}`
	folder := files{"queues.yaml": `[
{QUEUE, metadata: {name: agrees, annotations: {KEY: 'default(spec.delay, 1)'}}},
{QUEUE, metadata: {name: unmatched, namespace: dev, annotations: {KEY: 'default(spec.delay, 2)'}}},
{QUEUE, metadata: {name: own, annotations: {KEY: 'default(spec.delay, 2)'}}},
{QUEUE, metadata: {name: both, namespace: prod, labels: {slow: "yes"}}}]`}
	for _, config := range []string{entries, fmt.Sprintf("kind: ConfigMap\ndata: {ignore-fields.yaml: %q}", entries)} {
		folder["rules.yaml"] = config
		assert.Zero(t, checkFolder(t, folder, "").status)

		got := checkFolder(t, folder, "", "--config", "DIR/rules.yaml")
		assert.Regexp(t, "^queues.yaml:4: Queue own: rule `default.spec.delay, 2.`: it contradicts .*\n"+
			"queues.yaml:5: Queue prod/both: among the entries of rules.yaml that match it: .*contradicts.*\n$", got.stdout)
		assert.Contains(t, got.stderr, "rule files: 1,")
	}

	for text, want := range map[string]result{
		entries:                            {0, "", ""},
		"":                                 {1, "the file is empty", ""},
		"rules: spec.delay":                {1, `unknown key "rules"`, ""},
		"entries: [{enforce: spec.dealy}]": {1, "did you mean spec.delay?", ""},
		"kind: Queue":                      {2, "", "--config takes one rule file"},
	} {
		got := run(t, text, "check", crds, "--config", "-")
		assert.Equal(t, want.status, got.status, text)
		assert.Contains(t, got.stdout, want.stdout)
		assert.Contains(t, got.stderr, want.stderr)
	}
}

func TestCheckFollowsEachAliasOnce(t *testing.T) {
	text := "a0: &a0 {KEY: RULE}\n"
	for i := range 60 {
		text += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	assert.Equal(t, 1, strings.Count(checkFolder(t, files{"a.yaml": text}, "spec.delay").stdout, "not checked"))
}

func FuzzCheck(f *testing.F) {
	for _, seed := range []string{
		"{QUEUE, metadata: &m {labels: {a: b}, annotations: {KEY: spec.delay, DRIFT: spec.tags.a}}, spec: [*m]}",
		"patches:\n- target: {kind: Queue}\n  patch: |\n    - {op: add, path: /metadata/annotations/POINTER, value: spec}",
		"kind: List\nitems: [{kind: ConfigMap, data: {ignore-fields.yaml: 'entries: [{enforce: spec}]'}}]",
	} {
		f.Add(shorthand.Replace(seed))
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := run(t, text, "check", crds, "-")
		assert.Equal(t, min(1, len(got.stdout)), got.status, got.stderr)
	})
}
