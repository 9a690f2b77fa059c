package ignore_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func withPolicy(document string) *thing {
	if document == "" {
		return &thing{}
	}
	return &thing{Spec: spec{Policy: &document}}
}

func TestDocuments(t *testing.T) {
	const (
		foreign = "spec.policy.@json.Statement[Sid=AWS*]"
		ours    = `{"Sid":"App","Effect":"Allow"}`
		theirs  = `{"Sid":"AWSLogs","Effect":"Allow"}`
	)
	policy := func(statements string) string { return `{"Version":"1","Statement":` + statements + `}` }
	for _, c := range []mergeCase{
		{"a foreign statement", foreign, policy("[" + ours + "]"), policy("[" + theirs + ", " + ours + "]"), same, policy("[" + theirs + ", " + ours + "]")},
		{"lone on one side", foreign, policy(ours), policy("[" + ours + "]"), same, policy("[" + ours + "]")},
		{"absent in the spec", foreign, "", policy(theirs), same, policy(theirs)},
		{"absent in the spec, with nothing foreign", foreign, "", policy(ours), drift, ""},
		{"absent in AWS", foreign, policy(" " + ours), "", drift, policy(" " + ours)},
		{"absent in AWS, and all ignored", foreign, policy(theirs), "", same, ""},
		{"no empty policy is sent", foreign, policy(theirs), policy(ours), drift, ""},
		{"numbers and key order stay as declared", "spec.policy.@json.b", `{"z":9007199254740993,"y":1.50e3,"x":"<&>","n":null,"b":1}`, `{"b":2}`, drift, `{"z":9007199254740993,"y":1.50e3,"x":"<&>","n":null,"b":2}`},
		{"large numbers differ", "spec.policy.@json.b", `{"a":9007199254740993}`, `{"a":9007199254740992}`, drift, `{"a":9007199254740993}`},
		{"a member of a lone statement", "spec.policy.@json.Statement[*].Effect", policy(ours), policy(`{"Sid":"App","Effect":"Deny"}`), same, policy(`{"Sid":"App","Effect":"Deny"}`)},
		{"a lone string is a list of one", `spec.policy.@json.Action["s3:List*"]`, `{"Action":"s3:Get"}`, `{"Action":["s3:Get","s3:ListAll"]}`, same, `{"Action":["s3:Get","s3:ListAll"]}`},
		{"each of an object's objects", "spec.policy.@json.Condition[*].ip", `{"Condition":{"Like":{"ip":1,"a":1}}}`, `{"Condition":{"Like":{"ip":2,"a":1}}}`, same, `{"Condition":{"Like":{"ip":2,"a":1}}}`},
		{"lone statements are not merged into one", "undeclared(spec.policy.@json)", policy(ours), policy(theirs), drift, policy("[" + ours + "," + theirs + "]")},
		{"gjson's syntax means nothing", `spec.policy.@json["a.#|@this"]`, `{"a":[1]}`, `{"a":[2],"a.#|@this":1}`, drift, `{"a":[1],"a.#|@this":1}`},
		{"order, default and case inside", "order(spec.policy.@json.l), default(spec.policy.@json.d, 1), case(spec.policy.@json.c)", `{"l":[1,2],"c":"A"}`, `{"l":[2,1],"d":1,"c":"a"}`, same, `{"l":[1,2],"c":"a","d":1}`},
		{"a document in a document", "spec.policy.@json.in.@json.a", `{"in":"{\"a\":1}"}`, `{"in":"{\"a\":2}"}`, same, `{"in":"{\"a\":2}"}`},
		{"format of JSON", "format(spec.policy)", "\ufeff{ \"b\": [1, 2],\r\n\t\"a\": 1 }", `{"a":1,"b":[1,2]}`, same, `{"a":1,"b":[1,2]}`},
		{"format of YAML", "format(spec.policy)", "b:\n  - x\na: 1\n", `{"a":1,"b":["x"]}`, same, `{"a":1,"b":["x"]}`},
		{"format keeps list order", "format(spec.policy)", "[1,2]", "[2,1]", drift, "[1,2]"},
		{"format keeps types", "format(spec.policy)", `{"a":1}`, `{"a":"1"}`, drift, `{"a":1}`},
		{"format keeps empty members", "format(spec.policy)", `{"a":{}}`, `{"a":[]}`, drift, `{"a":{}}`},
		{"format keeps tags", "format(spec.policy)", "a: !Ref x", "a: !Sub x", drift, "a: !Ref x"},
		{"format reads every document", "format(spec.policy)", "a: 1\n---\nb: 1", "a: 1\n---\nb: 2", drift, "a: 1\n---\nb: 1"},
		{"format leaves plain text alone", "format(spec.policy)", "run # this", "run # that", drift, "run # this"},
	} {
		t.Run(c.why, func(t *testing.T) {
			rules, declared, live := compile(t, c.rules), withPolicy(c.declared), withPolicy(c.live)
			equal, err := rules.Equal(declared, live)
			require.NoError(t, err)
			assert.Equal(t, c.equal, equal)

			merged, err := rules.Merge(declared, live)
			require.NoError(t, err)
			assert.Equal(t, asJSON(t, withPolicy(c.sent).Spec), asJSON(t, merged.Desired.Spec))
			stored, _ := rules.Restore(declared, merged.Desired)
			assert.Equal(t, declared, stored)
		})
	}
}

func TestDocumentsAreNeverMergedOnAGuess(t *testing.T) {
	const valid = `{"Statement":[{"Effect":"Allow","Action":"a"}]}`
	for _, c := range []struct{ rules, declared, live, want string }{
		{"spec.policy.@json.a", valid, `{"secret":`, "the live document is not valid JSON"},
		{"spec.policy.@json.a", "secret: yaml", valid, "the declared document is not valid JSON"},
		{"spec.policy.@json.a", valid, `{"secret":1,"secret":2}`, "one key twice"},
		{"spec.policy.@json.a", valid, strings.Repeat("[", 65) + strings.Repeat("]", 65), "limit of 64 levels"},
		{"spec.policy.@json.a", valid, `"` + strings.Repeat("secret", 1<<18) + `"`, "larger than the limit"},
		{"spec.policy.@json.list.member", `{"list":[]}`, `{"list":[1]}`, "enter it with [*]"},
		{"undeclared(spec.policy)", valid, `{"Statement":[],"secret":1,"secret":2}`, "one key twice"},
		{`spec.policy.@json.Statement[*].NotAction["s*"]`, valid, `{"Statement":[{"Effect":"Deny","NotAction":["secret","b"]}]}`, "holds someone else's elements"},
	} {
		t.Run(c.want, func(t *testing.T) {
			_, err := compile(t, c.rules).Merge(withPolicy(c.declared), withPolicy(c.live))
			require.ErrorContains(t, err, c.want)
			assert.Contains(t, err.Error(), c.rules)
			assert.NotContains(t, err.Error(), "secret")
		})
	}
}
