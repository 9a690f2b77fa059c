package ignore_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/pkg/ignore"
)

func TestRulesAsPeopleTypeThem(t *testing.T) {
	declared := newThing(t, "{size: 1, names: [a, b]}")
	live := newThing(t, "{names: [b, a], scaling: {max: 1}, tags: [{key: 'cost centre'}]}")
	for _, text := range []string{
		`spec.size,order(spec.names),default(spec.scaling,{"max":1}),spec.tags[key=cost centre]`,
		"\ufeff# why, and more\r\n\r\n  SPEC.Size ,\r\n\tOrder ( spec.NAMES )\r\nDEFAULT(spec.scaling, {\"max\": 1})\rspec.Tags[ Key = \"cost centre\" ]\r\n",
		",,spec.size\u00a0\norder(\n  spec.names\n)\ndefault(spec.scaling, {\n  \"max\": 1\n})\n  # indented\nTAG( cost* ),spec.size",
	} {
		equal, err := compile(t, text).Equal(declared, live)
		require.NoError(t, err)
		assert.True(t, equal, text)
	}
	assert.True(t, compile(t, " \n# only a comment\n,").Empty())
}

func TestBadRulesNameTheFix(t *testing.T) {
	for _, c := range []struct {
		rule   string
		column int
		want   string
	}{
		{"spec.descripton", 6, "did you mean spec.description?"},
		{"spec.items[*].wieght", 15, "did you mean spec.items[*].weight?"},
		{"spec.tags[kye=a]", 11, "did you mean spec.tags[key=a]?"},
		{"spec.zzzzzz", 6, "it has description, size"},
		{"description", 1, "did you mean spec.description?"},
		{"sepc.size", 1, "did you mean spec.size?"},
		{"metadata.name", 1, "nothing outside the spec"},
		{".spec.size", 1, "did you mean spec.size?"},
		{"{.spec.size}", 1, "did you mean spec.size?"},
		{"/spec/items/0/weight", 1, "did you mean spec.items[*].weight?"},
		{"spec.tags[0]", 10, "spec.tags[key=…]"},
		{"spec.tags.0.value", 11, "spec.tags[*].value"},
		{"spec.names[-1]", 11, `spec.names["…"]`},
		{"spec.tags.value", 11, "did you mean spec.tags[*].value?"},
		{"spec.tags.#.value", 11, "did you mean spec.tags[*].value?"},
		{"spec.tags.team", 11, "spec.tags[key=team]"},
		{`spec.tags["org:*"]`, 10, `spec.tags[key="org:*"]`},
		{"spec.tags[]", 10, "write [*]"},
		{`spec.tags[?(@.key=="a")]`, 10, "JSONPath"},
		{"spec.labels.org.audit.v1", 13, `did you mean spec.labels["org.audit.v1"]?`},
		{"spec.labels[key=org:*]", 12, `spec.labels["org:*"]`},
		{"spec.labels['a']", 13, "double quotes"},
		{"spec.tags[key=“a”]", 15, "double quotes"},
		{`spec.labels["a]`, 13, "never closed"},
		{"spec.tags[key==a]", 15, "single ="},
		{"spec.tags[key~=a]", 14, "or has !="},
		{"spec.tags[key>=1]", 11, "numbers only, and this member is a string"},
		{"spec.items[port<http]", 17, "`http` is none"},
		{"spec.items[port<1*]", 17, "`1*` is none"},
		{"spec.items[items.prot=1]", 18, "did you mean spec.items[items.port=1]?"},
		{"spec.policy.@json.Statement[sid=A*]", 29, "did you mean spec.policy.@json.Statement[Sid=A*]?"},
		{"spec.policy.@json.statement[Sid=A*]", 19, "did you mean spec.policy.@json.Statement[Sid=A*]?"},
		{"spec.policy.@json.Statement[*].Principal.aws", 42, "did you mean spec.policy.@json.Statement[*].Principal.AWS?"},
		{"spec.policy.@json.Statement[*].Owner", 32, "it has Action"},
		{"spec.tags[key=]", 15, "a value is missing"},
		{"spec.tags[key=a,key=b]", 17, "one rule for each key"},
		{"spec.tags[key=a", 16, "expected `]`"},
		{"spec.items[port=http]", 17, "a whole number"},
		{"spec.items[egress=True]", 19, "true or false"},
		{"spec.items[scaling=a]", 20, "an object"},
		{"spec.names[key=a]", 12, "has no members"},
		{"spec.scaling[*].max", 13, "did you mean spec.scaling.max?"},
		{"spec.policy.Statement", 13, "spec.policy.@json.Statement"},
		{"spec.policy.@json.Statement.Sid", 29, "Statement[*].Sid"},
		{"spec.policy.@json.Statement[0]", 28, "an index is refused"},
		{"spec.policy.@this", 13, "the only @ step"},
		{"spec.size.@json", 11, "reads a string"},
		{"spec.blob[*]", 10, "nothing beneath"},
		{"spec..size", 6, "a name is missing"},
		{"spec.size spec.names", 11, "separated by commas"},
		{"spec.labels.a;", 13, "separated by commas"},
		{"spec.size # why", 11, "a line of its own"},
		{"- spec.size", 1, "without list marks"},
		{"ordre(spec.names)", 1, "did you mean order(…)?"},
		{"order(spec.names", 17, "expected `)`"},
		{"order(spec.description)", 12, "needs a list"},
		{"key(spec.items)", 15, "at least one member"},
		{"key(spec.items, zome)", 17, "did you mean key(spec.items, zone)?"},
		{"case(spec.size)", 11, "needs a string"},
		{"format(spec.labels)", 13, "did you mean format(spec.labels[*])?"},
		{"default(spec.size)", 18, "a path and a JSON value"},
		{"default(spec.description, plain)", 27, "double quotes"},
		{"default(spec.size, 1.5)", 20, "a whole number"},
		{"default(spec.size, null)", 20, "the same as absent"},
		{`default(spec.scaling, {"mux": 1})`, 23, `unknown field "mux"`},
		{"tag()", 5, "a value is missing"},
	} {
		t.Run(c.rule, func(t *testing.T) {
			rules, err := ignore.Compile(&thing{}, "spec.enabled\n"+c.rule+"\nspec.enabled")
			var errs ignore.Errors
			require.ErrorAs(t, err, &errs)
			require.Len(t, errs, 1, err.Error())
			assert.Equal(t, ignore.RuleError{Rule: c.rule, Line: 2, Column: c.column, Reason: errs[0].Reason}, *errs[0])
			assert.Contains(t, errs[0].Reason, c.want)
			assert.True(t, rules.Empty(), "no rule applies beside a bad one")
		})
	}
}

func TestEveryBadRuleIsNamed(t *testing.T) {
	_, err := ignore.Compile(&thing{}, "spec.sise, spec.tags[a b], spec.size\norder(spec.names\ndefault(spec.size, 1), default(Spec.Size, 2)\n\x1b[31m")
	var errs ignore.Errors
	require.ErrorAs(t, err, &errs)
	var got []string
	for _, e := range errs {
		got = append(got, fmt.Sprint(e.Line, " ", e.Rule))
	}
	assert.Equal(t, []string{"1 spec.sise", "1 spec.tags[a b]", "2 order(spec.names", "3 default(Spec.Size, 2)", "4 \ufffd[31m"}, got)
}

func TestTagFitsEveryShape(t *testing.T) {
	type kmsTag struct {
		TagKey string `json:"tagKey"`
	}
	type tagging struct {
		TagSet []tag `json:"tagSet"`
	}
	checkTagShape(t, spec{Tags: []*tag{{Key: new("org:a")}}})
	checkTagShape(t, struct{ Tags map[string]string }{map[string]string{"org:a": ""}})
	checkTagShape(t, struct{ Tags []kmsTag }{[]kmsTag{{"org:a"}}})
	checkTagShape(t, struct{ Tagging *tagging }{&tagging{[]tag{{Key: new("org:a")}}}})
	_, err := ignore.Compile(&scaling{}, "tag(org:*)")
	require.ErrorContains(t, err, "has no tags")
}

func checkTagShape[T any](t *testing.T, tagged T) {
	for rule, want := range map[string]bool{"tag(org:*)": true, "tag(Org:*)": false} {
		rules, err := ignore.Compile(new(T), rule)
		require.NoError(t, err)
		equal, err := rules.Equal(new(T), &tagged)
		require.NoError(t, err)
		assert.Equal(t, want, equal, "%s on %T", rule, tagged)
	}
}

func TestAFoldedCommentIsRefused(t *testing.T) {
	for text, folded := range map[string]bool{
		"# set by the audit tool spec.description\n":         true,
		"\ufeff# Why: tags tag(org:*) order(spec.names)\r\n": true,
		"# the size, spec.size, spec.enabled # and more":     true,
		"# one spec.size\n# two spec.enabled\n":              true,
		"# spec.size # instead spec.enabled":                 true,
		"# spec.description\n":                               false,
		"#spec.size, order(spec.names)":                      false,
		"# spec.size spec.enabled":                           false,
		"# nothing to ignore in this spec":                   false,
		"# we once ignored spec.size here":                   false,
		"# the autoscaler owns spec.size\nspec.size":         false,
	} {
		_, err := ignore.Compile(&thing{}, text)
		if folded {
			assert.ErrorContains(t, err, "looks folded", text)
		} else {
			assert.NoError(t, err, text)
		}
	}
}
