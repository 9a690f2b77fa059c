package ignore_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/pkg/ignore"
)

func FuzzRules(f *testing.F) {
	for _, seed := range []string{
		"spec.size, order(spec.names)\n# note", `spec.labels["a\*b*"]`, "spec.items[id=a*,port=1].items[*].weight",
		`default(spec.scaling, {"max": 1})`, "key(spec.items, id, scaling.max)", "tag(org:*)", "undeclared(spec), zero(spec)",
		"spec.policy.@json.Statement[Sid=A*]", "/spec/tags/0", "writeonly(spec.pools.*.password), case(spec.names[*])",
		"onchange(spec), learn(spec.items)", "onchange(spec.items[port>=1,port<9].items), undeclared(spec.policy)", "spec.items[id!=a*].weight",
		`spec.items[items.weight=1], spec.labels."a.b"`, `default(spec.items[*].id, "a"), key(spec.items, id)`, "onchange(tag(org:*))",
		"omit(spec.items[*].items[weight=1]), omit(spec.policy.@json.Statement[*].Sid), undeclared(spec)",
	} {
		f.Add(seed)
	}
	declared := newThing(f, `{size: 1, names: [a, B], policy: '{"Statement":{"Sid":"A"}}', pools: {a: {password: p}}, items: [{id: a, port: 1}, {zone: z}]}`)
	live := newThing(f, `{names: [b], labels: {a: b}, policy: '{"Statement":[]}', tags: [{key: "org:a"}], items: [{id: a, items: [{weight: 1}]}, {}, null]}`)
	f.Fuzz(func(t *testing.T, text string) {
		rules, err := ignore.Compile(&thing{}, text)
		if err != nil {
			var errs ignore.Errors
			require.ErrorAs(t, err, &errs)
			assert.True(t, utf8.ValidString(err.Error()) && !strings.ContainsAny(err.Error(), "\n\r\x1b"), "%q", err)
			return
		}
		// An element of which omit leaves nothing is not sent, so it is missing from what is sent.
		if strings.Contains(strings.ToLower(text), "omit") {
			assert.NotPanics(t, func() { _, _ = rules.Merge(declared, live) })
			return
		}
		checkMerge(t, rules, declared, live)
	})
}

func FuzzDocument(f *testing.F) {
	ruleSets := []string{
		"spec.policy.@json.Statement[Sid=A*]", "undeclared(spec.policy.@json)", "spec.policy.@json.a[*].b, order(spec.policy.@json.a)",
		"zero(spec.policy.@json), default(spec.policy.@json.a, [1])", `spec.policy.@json.*["a*"], writeonly(spec.policy.@json.b)`,
		"spec.policy.@json.a.@json.b, case(spec.policy.@json.b)", "format(spec.policy)",
		"undeclared(spec.policy)", "onchange(spec.policy)", "format(spec.policy), zero(spec.policy)", "spec.policy.@json.a[b>1,id!=y]",
		`spec.policy.@json.Statement[*].Principal.AWS["*b"]`, "key(spec.policy.@json.a, b), undeclared(spec.policy.@json.a)",
	}
	for i := range ruleSets {
		f.Add(uint8(i), `{"Version":"1","Statement":{"Sid":"B"},"a":[{"b":1e3,"id":"x"}]}`, `{"Statement":[{"Sid":"A"}],"a":"{\"b\":null}","b":0}`)
		f.Add(uint8(i), `{"Statement":{"Sid":"A","Effect":"Deny","Principal":"*","Action":"a"}}`,
			`{"Statement":[{"Sid":"A","Effect":"Allow","Principal":{"AWS":["a","b"]},"NotAction":["a"]},{"Principal":{"AWS":"b"}}]}`)
	}
	f.Fuzz(func(t *testing.T, choice uint8, declared, live string) {
		rules := compile(t, ruleSets[int(choice)%len(ruleSets)])
		merged := checkMerge(t, rules, withPolicy(declared), withPolicy(live))
		if sent := merged.Spec.Policy; sent != nil && *sent != declared && *sent != live {
			assert.True(t, json.Valid([]byte(*sent)), *sent)
		}
	})
}

// checkMerge asserts what holds for any rules and values, and returns what would be sent.
func checkMerge(t *testing.T, rules ignore.Rules[*thing], declared, live *thing) *thing {
	before := asJSON(t, []*thing{declared, live})
	_, _ = rules.Explain(declared, live)
	rules.Restore(declared, live)
	merged, err := rules.Merge(declared, live)
	require.Equal(t, before, asJSON(t, []*thing{declared, live}), "inputs are not mutated")
	if err == nil {
		equal, err := rules.Equal(declared, merged.Desired)
		if err == nil {
			assert.True(t, equal, "what is sent differs from the spec only where rules apply: %s", asJSON(t, merged.Desired.Spec))
		}
	}
	return merged.Desired
}
