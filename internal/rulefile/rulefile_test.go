package rulefile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/ack-ignore/ackignore/internal/rulefile"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

type role struct {
	Description *string           `json:"description"`
	Tags        map[string]string `json:"tags"`
}

type group struct {
	Path *string `json:"path"`
}

var kinds = []rulefile.Kind{
	{GroupKind: schema.GroupKind{Group: "iam.services.k8s.aws", Kind: "Role"}, Example: &role{}},
	{GroupKind: schema.GroupKind{Group: "iam.services.k8s.aws", Kind: "Group"}, Example: &group{}},
}

const clean = `# For the whole fleet.
entries:
  - rules:
      - tag(org:*)
  - name: production
    kinds: [iam/*]
    namespaces: [prod]
    selector:
      matchExpressions: [{key: tier, operator: In, values: [web]}]
    rules: |
      spec.description
      spec.path
  - kinds: [s3/Bucket]
    rules: spec.policy
`

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"clean":             clean,
		"Windows":           "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"several documents": "---\n# empty\n---\n" + strings.Replace(clean, "  - name:", "---\nentries:\n  - name:", 1) + "---\n",
		"letter case":       strings.Replace(clean, "iam/*", "IAM/role, iam/GROUP", 1),
		"JSON": "{\n\t\"entries\": [{\"rules\": [\"tag(org:*)\"]},\n\t\t" +
			`{"namespaces": "prod", "selector": {"matchLabels": {"tier": "web"}}, "rules": ["spec.description", "spec.path"]}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			sets, problems := rulefile.Parse([]byte(text)).Bind(kinds)
			require.Empty(t, problems)
			touched := func(kind int, namespace, tier string) []string {
				rules, err := sets[kind].RulesFor(kinds[kind].Example, &metav1.ObjectMeta{Namespace: namespace, Labels: map[string]string{"tier": tier}})
				require.NoError(t, err)
				return rules.Texts()
			}
			assert.Equal(t, []string{"spec.description", "tag(org:*)"}, touched(0, "prod", "web"))
			assert.Equal(t, []string{"tag(org:*)"}, touched(0, "dev", "web"))
			assert.Equal(t, []string{"tag(org:*)"}, touched(0, "prod", "db"))
			assert.Equal(t, []string{"spec.path"}, touched(1, "prod", "web"))
			assert.Empty(t, touched(1, "dev", "web"))
		})
	}
}

func TestBadFilesNameTheEntryAndTheCause(t *testing.T) {
	entry := func(text string) string { return "entries:\n- rules: spec.path\n- " + text }
	for _, c := range []struct{ text, want string }{
		{"# nothing", "1: the file is empty"},
		{"entires: []", `1: the file: unknown key "entires"; did you mean entries?`},
		{"- rules: spec.path", "1: the file: expected a mapping"},
		{"```yaml\nentries: []\n```", "on line 1, remove the Markdown fence"},
		{"entries:\n\t- rules: spec", "on line 2, indent with spaces"},
		{"entries:\n- name:\u00a0a\n  rules: spec", "on line 2, replace the no-break space"},
		{"entries: [", "did not find expected"},
		{entry("{rules: spec.path, namespace: a}"), `3: entry 2: unknown key "namespace"; did you mean namespaces?`},
		{entry("{rules: spec.path, rules: spec}"), `3: entry 2: mapping key "rules" already defined`},
		{entry("name: empty"), `3: entry 2 ("empty"): it has no rules`},
		{entry("enforce: []"), "3: entry 2: enforce is empty"},
		{entry("enforce: '# later'"), "3: entry 2: it has no rules, and enforces nothing"},
		{entry("enforced: spec.path"), "did you mean enforce?"},
		{entry("enforce: spec.pth"), "3: entry 2: fits no kind of iam"},
		{entry("{enforce: tag(a), kinds: iam/Group}"), "has no tags"},
		{entry("enforce: undeclared(spec.tags)"), "3: entry 2: enforce takes bare paths and tag(GLOB), not `undeclared(spec.tags)`"},
		{entry("enforce: [spec.path, Zero (spec.path)]"), "not `Zero (spec.path)`"},
		{entry("{rules: spec.path, namespaces: []}"), "3: entry 2: namespaces is empty"},
		{entry("{rules: spec.path, namespaces: ['team-*']}"), "not the name of a namespace"},
		{entry("{rules: spec.path, kinds: [Role]}"), "as service/Kind"},
		{entry("{rules: spec.path, kinds: [iam/Rol]}"), "3: entry 2: iam has no kind Rol; did you mean Role?"},
		{entry("{rules: spec.path, kinds: [iam/Role]}"), "fits no kind of iam that it is given for (Role)"},
		{entry("{rules: tag(a), kinds: [iam/Group]}"), "has no tags"},
		{entry("rules: |\n    spec.path\n    spec.descripton"), "5: entry 2: fits no kind of iam that it is given for (Group, Role): rule `spec.descripton`: spec has no field `descripton`; did you mean spec.description?"},
		{entry("{rules: 'order(spec', kinds: [s3/Bucket]}"), "3: entry 2: rule `order(spec`"},
		{entry("rules:\n  - default(spec.x, {a: 1})"), "4: entry 2: rules takes text"},
		{entry("{rules: spec.path, selector: tier=web}"), "expected matchLabels or matchExpressions"},
		{entry("{rules: spec.path, selector: {tier: web}}"), `selector: unknown key "tier"`},
		{entry("{rules: spec.path, selector: {matchExpressions: [{key: a, operator: Is}]}}"), "not a valid label selector operator"},
		{entry("rules: default(spec.path, \"a\")\n- rules: default(spec.path, \"b\")"), "4: entry 3: rule `default(spec.path, \"b\")`: it contradicts"},
		{"entries:\n" + strings.Repeat("- rules: spec\n", 1025), "past the limit of 1024 entries"},
		{strings.Repeat("#", 1<<20+1), "larger than the limit"},
	} {
		t.Run(c.want, func(t *testing.T) {
			_, problems := rulefile.Parse([]byte(c.text)).Bind(kinds)
			require.Len(t, problems, 1)
			assert.Contains(t, fmt.Sprintf("%d: %s", problems[0].Line, problems[0].Message), c.want)
		})
	}
}

func TestEnforcedPathsAreGatheredFromMatchingEntries(t *testing.T) {
	sets, problems := rulefile.Parse([]byte(`
entries:
  - enforce: [spec.path, 'spec.tags["cost (eu)"]']
  - namespaces: prod
    rules: tag(org:*)
    enforce: |
      spec.description
      tag(org:owner)
`)).Bind(kinds)
	require.Empty(t, problems)
	overruled := func(kind int, namespace, own string) []string {
		rules, err := sets[kind].RulesFor(kinds[kind].Example, &metav1.ObjectMeta{Namespace: namespace, Annotations: map[string]string{ignore.Annotation: own}})
		require.NoError(t, err)
		return rules.Overruled
	}
	assert.Equal(t, []string{"spec.description", "tag(cost*)", "tag(org:*)"}, overruled(0, "prod", "spec.description, tag(cost*), tag(team)"))
	assert.Equal(t, []string{"tag(cost*)"}, overruled(0, "dev", "spec.description, tag(cost*), tag(team)"))
	assert.Equal(t, []string{"learn(spec)"}, overruled(1, "prod", "learn(spec)"))

	rules, err := sets[1].RulesFor(&group{}, &metav1.ObjectMeta{})
	require.NoError(t, err)
	assert.True(t, rules.Empty(), "an enforced path is no rule")
}

func TestATagPolicyDoesNotStopAServiceWithoutTags(t *testing.T) {
	_, problems := rulefile.Parse([]byte("entries: [{rules: tag(org:*)}]")).Bind(kinds[1:])
	assert.Empty(t, problems)
}

func TestAnAnnotationMayNotContradictTheFile(t *testing.T) {
	sets, _ := rulefile.Parse([]byte(`entries: [{rules: 'default(spec.path, "a")'}]`)).Bind(kinds)
	_, err := sets[1].RulesFor(&group{}, &metav1.ObjectMeta{Annotations: map[string]string{ignore.Annotation: `default(spec.path, "b")`}})
	require.ErrorContains(t, err, "contradicts")
}

func TestNoMatchingEntryAllocatesNothing(t *testing.T) {
	sets, _ := rulefile.Parse([]byte(clean)).Bind(kinds)
	example, meta := &group{}, &metav1.ObjectMeta{Namespace: "prod"}
	assert.Zero(t, testing.AllocsPerRun(100, func() { _, _ = sets[1].RulesFor(example, meta) }))
}

func FuzzRuleFile(f *testing.F) {
	f.Add(clean)
	f.Add("entries:\n- &e {rules: [spec.path], selector: {matchLabels: {a: b}}}\n- <<: *e\n  kinds: iam/Group\n- *e")
	f.Fuzz(func(t *testing.T, text string) {
		file := rulefile.Parse([]byte(text))
		sets, problems := file.Bind(kinds)
		for _, p := range append(problems, file.Unchecked(kinds)...) {
			assert.NotEmpty(t, p.Message)
			assert.Positive(t, p.Line)
		}
		for i := 0; len(problems) == 0 && i < len(sets); i++ {
			if _, err := sets[i].RulesFor(kinds[i].Example, &metav1.ObjectMeta{Namespace: "prod"}); err != nil {
				assert.ErrorContains(t, err, "contradicts", "all else is refused at start-up")
			}
		}
	})
}
