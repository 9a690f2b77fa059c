package ignore_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/pkg/ignore"
)

const (
	same  = true
	drift = false
)

// mergeCase leaves sent empty to mean the live spec if the two are the same, and the declared one if not.
type mergeCase struct {
	why, rules, declared, live string
	equal                      bool
	sent                       string
}

func (c mergeCase) check(t *testing.T) {
	lines := strings.Split(c.rules, "\n")
	for range 2 {
		rules := compile(t, strings.Join(lines, "\n"))
		slices.Reverse(lines)
		declared, live := newThing(t, c.declared), newThing(t, c.live)

		equal, err := rules.Equal(declared, live)
		require.NoError(t, err)
		assert.Equal(t, c.equal, equal)

		merged, err := rules.Merge(declared, live)
		require.NoError(t, err)
		want := cmp.Or(c.sent, map[bool]string{same: c.live, drift: c.declared}[c.equal])
		assert.JSONEq(t, asJSON(t, newThing(t, want).Spec), asJSON(t, merged.Desired.Spec))

		differences, err := rules.Explain(declared, live)
		require.NoError(t, err)
		assert.Equal(t, !c.equal, slices.ContainsFunc(differences, func(d ignore.Difference) bool { return d.Rules == nil }), "%+v", differences)

		restored, _ := rules.Restore(declared, merged.Desired)
		assert.JSONEq(t, asJSON(t, declared.Spec), asJSON(t, restored.Spec), "what was sent is stored as declared")
		assert.Equal(t, newThing(t, c.declared), declared, "declared is not mutated")
		assert.Equal(t, newThing(t, c.live), live, "live is not mutated")
	}
}

func runMergeCases(t *testing.T, cases []mergeCase) {
	for _, c := range cases {
		t.Run(c.why, c.check)
	}
}

func TestBarePaths(t *testing.T) {
	runMergeCases(t, []mergeCase{
		{"a sibling stays managed", "spec.scaling.desired", "scaling: {desired: 1, max: 5}", "scaling: {desired: 3, max: 4}", drift, "scaling: {desired: 3, max: 5}"},
		{"a parent is made for a live value", "spec.scaling.desired", "", "scaling: {desired: 3}", same, ""},
		{"an emptied parent goes", "spec.scaling.desired", "scaling: {desired: 3}", "{}", same, ""},
		{"reserved words lose their underscore", "spec.type", "type_: a", "type_: b", same, ""},
		{"bytes and times are leaves", "spec.blob\nspec.since", "{blob: YQ==, since: '2020-01-01T00:00:00Z'}", "blob: Yg==", same, ""},
		{"other bytes are drift", "spec.size", "blob: YQ==", "blob: Yg==", drift, ""},
		{"embedded members are inline", "spec.secret.name", "secret: {name: a, key: k}", "secret: {name: b, key: k}", same, ""},
		{"a key by name", "spec.labels.team", "labels: {team: a}", "labels: {team: b}", same, ""},
		{"keys are case-sensitive", "spec.labels.Team", "labels: {team: a}", "labels: {team: b}", drift, ""},
		{"a star crosses slashes and dots", `spec.labels["org*id"]`, "", "labels: {org/a.id: x}", same, ""},
		{"an escaped star is a star", `spec.labels["a\*"]`, "", "labels: {'a*': x, ab: z}", drift, "labels: {'a*': x}"},
		{"a question mark is no wildcard", `spec.labels["a?"]`, "", "labels: {ab: z}", drift, "{}"},
		{"quotes admit any character", `spec.labels["a,\"b\"] #("]`, "", `labels: {'a,"b"] #(': x}`, same, ""},
		{"numbers by value", `spec.ports["80*"]`, "ports: [22]", "ports: [8080, 22]", same, ""},
		{"every term must hold", "spec.items[port=1,egress=true]", "", "items: [{port: 1, egress: true}, {port: 1, egress: false}]", drift, "items: [{port: 1, egress: true}]"},
		{"a selected element is not paired with a new one", "spec.items[port=1]", "items: [{port: 2}]", "items: [{port: 1}]", drift, "items: [{port: 2}, {port: 1}]"},
		{"nor with one of its type", "spec.items[port=1]", "items: [{type: a, port: 2}]", "items: [{type: a, port: 1}]", drift, "items: [{type: a, port: 2}, {type: a, port: 1}]"},
		{"one ID is never sent twice", "spec.items[port=1]", "items: [{id: a, port: 2}]", "items: [{id: a, port: 1}]", same, ""},
		{"by what they are not", "spec.items[zone!=a*]", "", "items: [{zone: a1}, {zone: b}, {port: 1}]", drift, "items: [{zone: b}, {port: 1}]"},
		{"by a range", "spec.items[port>1,port<=3]", "", "items: [{port: 1}, {port: 2}, {port: 3}, {port: 10}, {zone: a}]", drift, "items: [{port: 2}, {port: 3}]"},
		{"by one bound", "spec.items[port<10]", "", "items: [{port: 9}, {port: 10}]", drift, "items: [{port: 9}]"},
		{"a plain value may look like a bound", "spec.names[a<1], spec.labels[b>2]", "", "{names: [a<1], labels: {b>2: x}}", same, ""},
		{"by a member of a nested list", "spec.items[items.zone=b*]", "", "items: [{items: [{zone: a}, {zone: b}]}, {items: [{zone: a}]}]", drift, "items: [{items: [{zone: a}, {zone: b}]}]"},
		{"a quoted key after a dot", `spec.labels."a.b"`, "", "labels: {a.b: x}", same, ""},
		{"a nested member selects", "spec.items[scaling.max=1]", "", "items: [{scaling: {max: 1}}]", same, ""},
		{"one key is never sent twice", "spec.tags[value=theirs]", "tags: [{key: k, value: ours}]", "tags: [{key: k, value: theirs}]", same, ""},
		{"foreign elements keep their place", `spec.names["x*"]`, "names: [a, b, c]", "names: [x1, a, x2, b]", drift, "names: [x1, a, x2, b, c]"},
		{"order is still drift", `spec.names["x*"]`, "names: [a, b]", "names: [b, a]", drift, ""},
		{"a new entry starts as declared", "spec.pools[*].weight", "pools: {a: {weight: 1, port: 2}}", "pools: {b: {weight: 9, port: 2}}", drift, ""},
		{"overlapping selectors add up", "spec.items[*].weight\nspec.items[id=a].port", "items: [{id: a, port: 1}]", "items: [{id: a, port: 2, weight: 3}]", same, ""},
	})
}

func TestPairing(t *testing.T) {
	const weights = "spec.items[*].weight"
	runMergeCases(t, []mergeCase{
		{"by equality", weights, "items: [{zone: a}, {zone: b}]", "items: [{zone: b, weight: 2}, {zone: a, weight: 1}]", drift, "items: [{zone: a, weight: 1}, {zone: b, weight: 2}]"},
		{"by ID ahead of type", weights, "items: [{id: a, type: t, weight: 1}]", "items: [{id: b, type: t, weight: 2}]", drift, ""},
		{"by a unique member ahead of a shared one", weights, "items: [{name: new, id: a}, {name: new, id: b}]", "items: [{name: old, id: b, weight: 2}, {name: old, id: a, weight: 1}]", drift, "items: [{name: new, id: a, weight: 1}, {name: new, id: b, weight: 2}]"},
		{"by name when the service fills the ID", weights, "items: [{name: s}, {name: t}]", "items: [{id: '1', name: t, weight: 2}, {id: '2', name: s, weight: 1}]", drift, "items: [{name: s, weight: 1}, {name: t, weight: 2}]"},
		{"the last two are a pair", weights, "items: [{zone: a}, {zone: c}]", "items: [{zone: b, weight: 2}, {zone: a, weight: 1}]", drift, "items: [{zone: a, weight: 1}, {zone: c, weight: 2}]"},
		{"by key", weights + "\nkey(spec.items, zone)", "items: [{zone: a, port: 1}, {zone: b, port: 1}]", "items: [{zone: b, weight: 2}, {zone: a, weight: 1}]", drift, "items: [{zone: a, port: 1, weight: 1}, {zone: b, port: 1, weight: 2}]"},
		{"another key is new", weights + "\nkey(spec.items, zone)", "items: [{zone: a, weight: 1}]", "items: [{zone: b, weight: 2}]", drift, ""},
		{"a key alone ignores nothing", "key(spec.items, id)", "items: [{id: a}, {id: b}]", "items: [{id: b}, {id: a}]", drift, ""},
		{"twins stand for each other", weights, "items: [{zone: a, weight: 1}, {zone: a, weight: 2}]", "items: [{zone: a, weight: 2}, {zone: a, weight: 5}]", same, ""},
		{"an ignored ID identifies nothing", "spec.items[*].id", "items: [{id: a, port: 1}]", "items: [{id: b, port: 2}]", drift, "items: [{id: b, port: 1}]"},
		{"references are no drift", weights, "items: [{id: a, groupRef: {from: {name: r}}, items: [{id: z, groupRef: {from: {name: q}}}]}]", "items: [{id: a, items: [{id: z}]}]", same, "items: [{id: a, groupRef: {from: {name: r}}, items: [{id: z, groupRef: {from: {name: q}}}]}]"},
		{"Kubernetes' own Ref members are state", weights, "items: [{id: a, keyRef: {name: r}}]", "items: [{id: a, keyRef: {name: q}}]", drift, ""},
	})
}

func TestAmbiguousPairingFails(t *testing.T) {
	for why, c := range map[string][2]string{
		"two edited elements": {"items: [{zone: a, port: 1}, {zone: b, port: 1}]", "items: [{zone: a, weight: 1}, {zone: b, weight: 2}]"},
		"one twin removed":    {"items: [{zone: hidden}]", "items: [{zone: hidden, weight: 1}, {zone: hidden, weight: 2}]"},
	} {
		t.Run(why, func(t *testing.T) {
			_, err := compile(t, "spec.items[*].weight").Merge(newThing(t, c[0]), newThing(t, c[1]))
			require.ErrorIs(t, err, ignore.ErrAmbiguous)
			assert.Contains(t, err.Error(), "spec.items[*].weight")
			assert.NotContains(t, err.Error(), "hidden")
		})
	}
}

func TestANewElementDoesNotOverwriteAForeignOne(t *testing.T) {
	declared, live := newThing(t, "items: [{zone: ours, port: 1}]"), newThing(t, "items: [{zone: theirs, port: 2}]")
	merged, err := compile(t, "undeclared(spec.items)").Merge(declared, live)
	require.NoError(t, err)
	assert.Equal(t, newThing(t, "items: [{zone: ours, port: 1}, {zone: theirs, port: 2}]"), merged.Desired)
}

func TestUndeclared(t *testing.T) {
	runMergeCases(t, []mergeCase{
		{"at any depth", "undeclared(spec)", "{scaling: {max: 1}, labels: {a: x}}", "{size: 1, scaling: {max: 1, desired: 2}, labels: {a: x, b: z}}", same, ""},
		{"a declared zero is enforced", "undeclared(spec)\nzero(spec)", "enabled: false", "enabled: true", drift, ""},
		{"plain values are added, never swapped", "undeclared(spec.names)", "names: [a]", "names: [b]", drift, "names: [a, b]"},
		{"filled-in members pair an element", "undeclared(spec.items)", "items: [{zone: a}, {zone: b}]", "items: [{zone: a, port: 1}, {zone: c}, {zone: b, port: 2}]", same, ""},
		{"the most specific element picks first", "undeclared(spec.items)\norder(spec.items)", "items: [{zone: a}, {zone: a, port: 1}]", "items: [{zone: a, port: 1, weight: 1}, {zone: a, port: 2}]", same, "items: [{zone: a, port: 2}, {zone: a, port: 1, weight: 1}]"},
		{"a like element is someone else's", "undeclared(spec.items)", "items: [{zone: b, port: 1}]", "items: [{zone: b, port: 2, weight: 3}]", drift, "items: [{zone: b, port: 1}, {zone: b, port: 2, weight: 3}]"},
		{"so is one of its type with an ID", "undeclared(spec.items)", "items: [{type: t, port: 1}]", "items: [{id: x, type: t, port: 2}]", drift, "items: [{type: t, port: 1}, {id: x, type: t, port: 2}]"},
		{"a default names an element", "undeclared(spec.items)\ndefault(spec.items[*].name, \"main\")", "items: [{port: 1}]", "items: [{name: other, port: 1}, {name: main, port: 2}]", drift, "items: [{name: other, port: 1}, {name: main, port: 1}]"},
		{"a key tells ports apart", "undeclared(spec.items)\nkey(spec.items, id, port)", "items: [{id: a, port: 1}]", "items: [{id: a, port: 2}]", drift, "items: [{id: a, port: 1}, {id: a, port: 2}]"},
		{"a selector narrows it", "undeclared(spec.tags[key=o*])", "tags: [{key: o1, value: a}]", "tags: [{key: o1, value: b}, {key: o2}, {key: p}]", drift, "tags: [{key: o1, value: a}, {key: o2}]"},
		{"a bare path beneath wins", "undeclared(spec.scaling)\nspec.scaling.max", "scaling: {max: 1}", "scaling: {max: 2, desired: 1}", same, ""},
	})
}

func TestEquivalences(t *testing.T) {
	const sticky = `default(spec.scaling, {"sticky": false})`
	runMergeCases(t, []mergeCase{
		{"order keeps the declared one", "order(spec.names)", "names: [b, a]", "names: [a, b]", same, "names: [b, a]"},
		{"order counts repeats", "order(spec.names)", "names: [a, a, b]", "names: [a, b, b]", drift, ""},
		{"order is not for nested lists", "order(spec.items)", "items: [{items: [{id: a}, {id: b}]}]", "items: [{items: [{id: b}, {id: a}]}]", drift, ""},
		{"order needs no pairing of changed elements", "order(spec.items)", "items: [{zone: a}, {zone: b}]", "items: [{zone: c}, {zone: d}]", drift, ""},
		{"default filled in", "default(spec.size, 1)", "", "size: 1", same, ""},
		{"default left out", "default(spec.size, 1)", "size: 1", "{}", same, ""},
		{"another live value", "default(spec.size, 1)", "{}", "size: 2", drift, ""},
		{"another declared value", "default(spec.size, 1)", "size: 2", "{}", drift, ""},
		{"default object", sticky, "", "scaling: {sticky: false}", same, ""},
		{"default object and more", sticky, "{}", "scaling: {sticky: false, max: 1}", drift, ""},
		{"default object and something ignored", sticky + "\nspec.scaling.max", "", "scaling: {sticky: false, max: 1}", same, ""},
		{"a removal is sent whole", "default(spec.scaling.max, 1)", "{}", "scaling: {max: 1, desired: 2}", drift, ""},
		{"something new is sent whole", "default(spec.scaling.max, 1)", "scaling: {max: 1, desired: 2}", "{}", drift, ""},
		{"default element", `default(spec.tags[key=a], {"key": "a", "value": "1"})`, "", "tags: [{key: a, value: '1'}]", same, ""},
		{"the narrower default wins", "default(spec.items[*].port, 1)\ndefault(spec.items[id=a].port, 2)", "items: [{id: a}, {id: b}]", "items: [{id: a, port: 2}, {id: b, port: 1}]", same, ""},
		{"zero at any depth", "zero(spec)", "{description: '', scaling: {max: 0}, items: [{id: a, egress: false}]}", "{size: 0, items: [{id: a, scaling: {}}]}", same, ""},
		{"zero against a value", "zero(spec)", "size: 0", "size: 1", drift, ""},
		{"a zero element is an element", "zero(spec)", "ports: [0, 1]", "ports: [1]", drift, ""},
		{"zero before default", "default(spec.size, 1)\nzero(spec)", "size: 0", "size: 1", same, ""},
		{"write-only is sent", "writeonly(spec.items[*].password)", "items: [{id: a, password: p}]", "items: [{id: a}]", same, "items: [{id: a, password: p}]"},
		{"write-only that comes back is compared", "writeonly(spec.description)", "description: a", "description: b", drift, ""},
		{"write-only beside a bare path", "writeonly(spec.description)\nspec.description", "description: a", "{}", same, "description: a"},
		{"write-only that comes back empty", "writeonly(spec.description)\nzero(spec)", "description: a", "description: ''", same, "description: a"},
		{"write-only element beside a foreign one", "writeonly(spec.tags[key=w])\nspec.tags[key=f]", "tags: [{key: a}, {key: w}]", "tags: [{key: a}, {key: f}]", same, "tags: [{key: a}, {key: f}, {key: w}]"},
		{"case", "case(spec.description)", "description: Ünï", "description: üNÏ", same, ""},
		{"case is not absence", "case(spec.description)", "description: ''", "{}", drift, ""},
		{"case pairs elements", "case(spec.names[*])\norder(spec.names)", "names: [A, B]", "names: [b, a]", same, "names: [a, b]"},
		{"case applies to a default", "case(spec.description)\ndefault(spec.description, \"a\")", "", "description: A", same, ""},
	})
}

func TestRestore(t *testing.T) {
	for _, c := range []struct{ why, rules, declared, answer, stored string }{
		{"the rest keeps the service's form", "spec.size", "{size: 1, description: A}", "{size: 2, description: a}", "{size: 1, description: a}"},
		{"a list stays whole", "spec.items[*].weight", "items: [{id: a, weight: 1, groupRef: {from: {name: r}}}]", "items: [{id: a, weight: 2, port: 3}, {id: b, weight: 4}]", "items: [{id: a, weight: 1, groupRef: {from: {name: r}}}]"},
		{"a stale answer loses no reference", "order(spec.items)", "items: [{id: a, groupRef: {from: {name: r}}}]", "items: [{id: old}]", "items: [{id: a, groupRef: {from: {name: r}}}]"},
		{"an ambiguous list stays as declared", "spec.items[*].weight", "items: [{zone: a, weight: 1}, {zone: b, weight: 2}]", "items: [{zone: A, weight: 3}, {zone: B, weight: 4}]", "items: [{zone: a, weight: 1}, {zone: b, weight: 2}]"},
		{"the declared order", "order(spec.items)", "items: [{id: b}, {id: a}]", "items: [{id: a, port: 1}, {id: b}]", "items: [{id: b}, {id: a}]"},
		{"what is not yet applied", "undeclared(spec.names)", "names: [a]", "names: [x]", "names: [a]"},
		{"a removal that the service has yet to show", "default(spec.size, 1)", "{}", "size: 2", "{}"},
	} {
		t.Run(c.why, func(t *testing.T) {
			stored, _ := compile(t, c.rules).Restore(newThing(t, c.declared), newThing(t, c.answer))
			assert.JSONEq(t, asJSON(t, newThing(t, c.stored)), asJSON(t, stored))
		})
	}
}

func TestMergeSharesUnchangedBranches(t *testing.T) {
	declared, live := newThing(t, "{size: 1, scaling: {max: 1}}"), newThing(t, "{size: 2, scaling: {max: 2}}")
	merged, err := compile(t, "spec.size").Merge(declared, live)
	require.NoError(t, err)
	assert.Same(t, declared.Spec.Scaling, merged.Desired.Spec.Scaling)

	merged, err = compile(t, "spec.description").Merge(declared, live)
	require.NoError(t, err)
	assert.Equal(t, ignore.Merged[*thing]{Desired: declared, Live: live}, merged)
}

func TestCoveredEmptyListsAreDeeplyEqual(t *testing.T) {
	declared, live := newThing(t, "{names: [a], labels: {}, items: [{id: a}]}"), newThing(t, "{names: [], items: [{id: a, items: []}]}")
	merged, err := compile(t, "spec.names, spec.labels, zero(spec.items)").Merge(declared, live)
	require.NoError(t, err)
	assert.Equal(t, merged.Live, merged.Desired)
}

func TestDrifted(t *testing.T) {
	rules := compile(t, "spec.size, spec.names, spec.policy, tag(o*), undeclared(spec.labels), case(spec.description), spec.enabled")
	declared := newThing(t, `{size: 1, names: [a, b], policy: '{"a": 1}', description: A}`)
	live := newThing(t, `{size: 2, names: [b, a], policy: '{"a":1}', description: a, tags: [{key: o1}], labels: {x: z}}`)
	merged, err := rules.Merge(declared, live)
	require.NoError(t, err)
	assert.Equal(t, []string{"spec.size", "tag(o*)", "undeclared(spec.labels)"}, merged.Drifted)
}

func TestWrongArgumentsAreErrors(t *testing.T) {
	_, err := ignore.Compile(thing{}, "spec.size")
	require.ErrorContains(t, err, "pointer to a struct")
	rules, err := ignore.Compile[any](&thing{}, "spec.size")
	require.NoError(t, err)
	for _, other := range []any{nil, (*thing)(nil), &tag{}, 1} {
		_, err = rules.Merge(&thing{}, other)
		require.Error(t, err)
		_, err = ignore.Rules[any]{}.Equal(other, &thing{})
		require.Error(t, err)
	}
}
