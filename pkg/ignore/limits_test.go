package ignore_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/pkg/ignore"
)

func memory() (stats runtime.MemStats) {
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats
}

func TestInputPastALimitIsRefusedCheaply(t *testing.T) {
	const memoryCap = 4 << 20
	compileOnly := func(text string) func() error {
		return func() error {
			_, err := ignore.Compile(&thing{}, text)
			return err
		}
	}
	mergeWith := func(document string) func() error {
		rules := compile(t, "spec.policy.@json.a")
		return func() error {
			_, err := rules.Merge(withPolicy("{}"), withPolicy(document))
			return err
		}
	}
	for want, refuse := range map[string]func() error{
		"the limit is 32768":        compileOnly(strings.Repeat("spec.size,", 10<<20)),
		"more rules than the limit": compileOnly(strings.Repeat("spec,", 257)),
		"more steps than the limit": compileOnly("spec" + strings.Repeat(".items[*]", 3000)),
		"limit of 2048 bytes":       compileOnly("tag(" + strings.Repeat("*a", 1025) + ")"),
		"the default is nested":     compileOnly("default(spec.policy.@json, " + strings.Repeat("[", 9000) + strings.Repeat("]", 9000) + ")"),
		"larger than the limit":     mergeWith(strings.Repeat("[", 100<<20)),
		"nested deeper":             mergeWith(strings.Repeat("[", 400_000) + strings.Repeat("]", 400_000)),
	} {
		t.Run(want, func(t *testing.T) {
			before := memory().TotalAlloc
			require.ErrorContains(t, refuse(), want)
			assert.Less(t, memory().TotalAlloc-before, uint64(memoryCap))
		})
	}
}

// A matcher that backtracks would never finish this, and one that gives up would answer wrongly.
func TestGlobsDoNotBacktrack(t *testing.T) {
	rules := compile(t, "tag("+strings.Repeat("*a", 100)+"*b*)")
	for key, want := range map[string]bool{strings.Repeat("a", 5000): false, strings.Repeat("a", 5000) + "b": true} {
		equal, err := rules.Equal(&thing{}, &thing{Spec: spec{Tags: []*tag{{Key: &key}}}})
		require.NoError(t, err)
		assert.Equal(t, want, equal)
	}
}

// Pairing each level by trial, and then walking it again, would take 2^30 steps.
func TestNestedListsAreNotWalkedExponentially(t *testing.T) {
	nested := func(innermost string) *thing {
		return withPolicy(strings.Repeat(`[{"a":`, 30) + innermost + strings.Repeat(`},1]`, 30))
	}
	equal, err := compile(t, "undeclared(spec.policy.@json)").Equal(nested(`{"x":1}`), nested(`{"x":1,"y":2}`))
	require.NoError(t, err)
	assert.False(t, equal, "an element whose lists differ is another one")
}

func TestYAMLAliasesAreNotExpanded(t *testing.T) {
	var bomb strings.Builder
	bomb.WriteString("a0: &a0 [x, x]\n")
	for i := 1; i < 60; i++ {
		fmt.Fprintf(&bomb, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	equal, err := compile(t, "format(spec.policy)").Equal(withPolicy(bomb.String()), withPolicy(bomb.String()+"\n"))
	require.NoError(t, err)
	assert.True(t, equal)
}

func TestDistinctAnnotationsLeaveMemoryFlat(t *testing.T) {
	heapAfter := func(from, to int) int64 {
		for i := from; i < to; i++ {
			compile(t, fmt.Sprintf("spec.tags[key=org:%d:*]", i))
		}
		return int64(memory().HeapAlloc)
	}
	early := heapAfter(0, 2000)
	assert.Less(t, heapAfter(2000, 100_000)-early, int64(1<<20))
}

// Allocated bytes stand for steps: every comparison of two elements builds a key or a canonical form.
func TestLargeListsArePairedInNearLinearSpace(t *testing.T) {
	const statement = `{"Effect":"Allow","Action":"a%d","Principal":{"AWS":["org-%d","me"]}}`
	for _, c := range []struct{ rules, list, declared, live string }{
		{"format(spec.policy)", "Statement", statement, statement},
		{"undeclared(spec.policy)", "Statement", statement, `{"Effect":"Deny","Action":"a%d-%d"}`},
		{`spec.policy.@json.Statement[*].Principal.AWS["org-*"]`, "Statement", `{"Effect":"Deny","Action":"a%d-%d"}`, statement},
		{"undeclared(spec.policy)", "Statement", `{"Sid":"same","Action":"a%d-%d"}`, `{"Sid":"same","Action":"b%d-%d"}`},
		{"undeclared(spec.policy.@json)", "a", `{"x":%d,"y":%d}`, `{"x":%d,"y":%d,"z":1}`},
		{"undeclared(spec.policy.@json)", "a", `{"x%d":%d}`, `{"x%d":%d,"z":1}`},
		{"undeclared(spec.policy.@json)", "a", `{"x":1}`, `{"x":1,"y":%d,"z":%d}`},
		{"spec.policy.@json.a[*].w", "a", `{"x":1,"w":"%d-%d"}`, `{"x":1,"w":"%d+%d"}`},
	} {
		cost := func(size int) float64 {
			document := func(element string, step int) *thing {
				elements := make([]string, size)
				for i := range elements {
					elements[i] = strings.ReplaceAll(element, "%d", fmt.Sprint(i*step%size))
				}
				return withPolicy(`{"` + c.list + `":[` + strings.Join(elements, ",") + `]}`)
			}
			rules, declared, live := compile(t, c.rules), document(c.declared, 1), document(c.live, 7)
			before := memory().TotalAlloc
			_, err := rules.Merge(declared, live)
			require.NoError(t, err)
			return float64(memory().TotalAlloc - before)
		}
		assert.Less(t, cost(4000)/cost(500), 8*2.0, "%+v", c)
	}
}
