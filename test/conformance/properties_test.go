package conformance

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/test/internal/released"
)

// TestMain fixes rapid's seed. The command line, parsed later, can still give another.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "150", "rapid.nofailfile": "true", "rapid.shrinktime": "2s"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// rule is a rule with a way to make the drift that it covers.
type rule struct {
	place
	text string
	// drift returns the live value for a declared one. Nil is absent.
	drift func(declared any) any
	// declaredWins is for the rules under which the declared value is still sent.
	declaredWins bool
	// ofList is for the rules that leave the list's own elements to other rules.
	ofList bool
}

func fillAbsent(value any) func(any) any {
	return func(declared any) any {
		if declared == nil {
			return value
		}
		return declared
	}
}

func onPresent[T any](change func(T) any) func(any) any {
	return func(declared any) any {
		if declared == nil {
			return nil
		}
		return change(declared.(T))
	}
}

func rulesFor(m *maker, p place) []rule {
	fresh := m.make(p.typ)
	rules := []rule{
		{text: "%s", drift: func(any) any { return m.make(p.typ) }},
		{text: "%s", drift: func(any) any { return nil }},
		{text: "undeclared(%s)", drift: fillAbsent(fresh)},
		{text: "default(%s, " + encode(fresh) + ")", drift: fillAbsent(fresh)},
		{text: "writeonly(%s)", drift: func(any) any { return nil }, declaredWins: true},
	}
	switch p.typ.Kind() {
	case reflect.String:
		rules = append(rules,
			rule{text: "zero(%s)", drift: fillAbsent("")},
			rule{text: "case(%s)", drift: onPresent(func(text string) any { return strings.ToUpper(text) })},
			rule{text: "format(%s)", drift: onPresent(func(text string) any { return strings.ReplaceAll(text, ":", " : ") })},
			rule{text: "%s.@json.Id", drift: onPresent(func(string) any { return fresh })})
	case reflect.Slice:
		rules = append(rules, listRules(m, p)...)
	default:
	}
	for i := range rules {
		rules[i].place, rules[i].text = p, fmt.Sprintf(rules[i].text, p)
	}
	return rules
}

func listRules(m *maker, p place) []rule {
	rules := []rule{{text: "order(%s)", declaredWins: true, ofList: true, drift: onPresent(func(list []any) any {
		slices.Reverse(list)
		return list
	})}}
	if !m.canGrow(p.typ) {
		return rules
	}
	element, selector := direct(p.typ.Elem()), `%s["org*"]`
	if isObject(element) {
		selector = "%s[" + anchor(element) + "=org*]"
	}
	addForeign := onPresent(func(list []any) any {
		foreign := m.element(p.typ)
		if isObject(element) {
			foreign.(object)[anchor(element)] = fmt.Sprint("org", m.count)
		} else {
			foreign = fmt.Sprint("org", m.count)
		}
		return slices.Insert(list, m.choose(len(list)+1), foreign)
	})
	return append(rules, rule{text: selector, drift: addForeign, ofList: true}, rule{text: "undeclared(%s)", drift: addForeign})
}

// story is a declared spec, rules, and specs that differ from it in known ways.
type story struct {
	rules []string
	// drifted differs only where rules apply, and both also in one other place.
	declared, drifted, both object
	// sent is what an Update has to carry when AWS has both. edited differs from it in that one place.
	sent, edited object
}

var (
	// S3's hooks rewrite the first two on both sides before comparing. An action cannot have the next beside forwardConfig.
	rewritten = regexp.MustCompile(`^(acl|grant.*|redirectConfig|fixedResponseConfig|targetGroupARN)$|Refs?$`)
	// S3's hooks declare values for these before Filter runs, which only Wrap can get ahead of.
	filledByHook = regexp.MustCompile(`publicAccessBlock|requestPayment`)
	identifying  = regexp.MustCompile(`(?i)(key|name|id|arn|type)$`)
)

func drawStory(t *rapid.T, kind string) story {
	m := &maker{choose: func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "choice") }, skip: rewritten.MatchString}
	var s story
	s.declared = m.make(specType(kind)).(object)
	all := placesOf(specType(kind))
	places := slices.DeleteFunc(slices.Clone(all), func(p place) bool {
		isAnchor := slices.ContainsFunc(all, func(list place) bool {
			return len(list.steps)+2 == len(p.steps) && list.contains(p) && list.typ.Kind() == reflect.Slice && anchor(direct(list.typ.Elem())) == p.name()
		})
		return isAnchor || slices.ContainsFunc(p.steps, rewritten.MatchString) || len(p.parents(s.declared)) == 0
	})

	var rules []rule
	for range 1 + m.choose(4) {
		r := rapid.SampledFrom(rulesFor(m, rapid.SampledFrom(places).Draw(t, "place"))).Draw(t, "rule")
		if !slices.ContainsFunc(rules, func(other rule) bool { return r.hides(other.place) || other.hides(r.place) }) {
			rules, s.rules = append(rules, r), append(s.rules, r.text)
		}
	}
	s.edited = decode(encode(s.declared))
	places = slices.DeleteFunc(places, func(p place) bool {
		isLeaf := !isObject(p.typ) && p.typ.Kind() != reflect.Slice
		return !isLeaf || p.parents(s.declared)[0][p.name()] == nil || slices.Contains(p.steps, "*") && identifying.MatchString(p.name()) ||
			slices.ContainsFunc(rules, func(r rule) bool { return r.hides(p) })
	})
	if len(places) == 0 {
		t.Skip("the rules cover everything")
	}
	edit := rapid.SampledFrom(places).Draw(t, "edit")
	parent := edit.parents(s.edited)[0]
	parent[edit.name()] = m.other(edit, parent[edit.name()])

	s.drifted, s.sent, s.both = decode(encode(s.declared)), decode(encode(s.declared)), decode(encode(s.edited))
	s.applyDrift(rules, m)
	return s
}

func (r rule) hides(p place) bool { return r.contains(p) && (!r.ofList || p.contains(r.place)) }

// applyDrift makes the same covered changes to each spec, deepest first.
func (s story) applyDrift(rules []rule, m *maker) {
	slices.SortStableFunc(rules, func(a, b rule) int { return len(b.steps) - len(a.steps) })
	choose := m.choose
	for _, r := range rules {
		seed, count := uint64(choose(1000)), m.count
		for i, spec := range []object{s.drifted, s.both, s.sent, s.edited} {
			m.choose, m.count = rand.New(rand.NewPCG(seed, 0)).IntN, count
			for _, parent := range r.parents(spec) {
				if i < 2 || !r.declaredWins {
					parent[r.name()] = r.drift(parent[r.name()])
				}
			}
		}
	}
}

func shuffle(random *rand.Rand, value any) any {
	switch value := value.(type) {
	case []any:
		random.Shuffle(len(value), func(i, j int) { value[i], value[j] = value[j], value[i] })
		for _, element := range value {
			shuffle(random, element)
		}
	case object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			shuffle(random, value[key])
		}
	}
	return value
}

func forStories(t *testing.T, property func(t *rapid.T, kind string, s story)) {
	acktest.SetGate(t, true)
	for _, kind := range []string{"Role", "Listener", "Rule", "Bucket"} {
		t.Run(kind, rapid.MakeCheck(func(t *rapid.T) { property(t, kind, drawStory(t, kind)) }))
	}
}

func TestPropertyPromises(t *testing.T) {
	forStories(t, func(t *rapid.T, kind string, s story) {
		declared := build(t, kind, strings.Join(s.rules, "\n"), s.declared)
		aws := &acktest.Memory{AWSResourceManagerFactory: released.Factories[kind], Live: build(t, kind, "", s.drifted)}
		scenario := acktest.NewScenario(t, aws, declared, acktest.Options{})
		scenario.Step()
		require.Empty(t, aws.Writes, "promise 1, no false update: %s", s.rules)
		require.True(t, scenario.Synced())

		aws.Live = build(t, kind, "", s.both)
		want := paths(released.Factories[kind].ResourceDescriptor(), build(t, kind, "", s.sent), build(t, kind, "", s.edited))
		require.Equal(t, want, paths(wrappedDescriptor(t, kind), declared, aws.Live), "promise 2, no hidden drift: %s", s.rules)
		if !filledByHook.MatchString(strings.Join(s.rules, "\n")) {
			require.Equal(t, want, paths(wired{released.Factories[kind].ResourceDescriptor()}, declared, aws.Live), "and under Filter: %s", s.rules)
		}

		// An answer with new metadata makes the runtime patch, and a patch carries every difference.
		aws.OnUpdate = func(desired, _ acktypes.AWSResource, _ *ackcompare.Delta) (acktypes.AWSResource, error) {
			answer := desired.DeepCopy()
			answer.MetaObject().SetLabels(map[string]string{"updated": "true"})
			return answer, nil
		}
		scenario.Step()
		require.Len(t, aws.Writes, min(len(want), 1))
		for _, write := range aws.Writes {
			requireSameSpec(t, build(t, kind, "", s.sent), write.Sent, "promise 3, no clobber", s.rules)
		}
		require.Equal(t, acktest.SpecJSON(t, declared), acktest.SpecJSON(t, scenario.Stored), "promise 4, no write-back: %s", s.rules)
	})
}

// requireSameSpec leaves the order of lists free, and an empty object or list the same as none.
func requireSameSpec(t *rapid.T, want, got client.Object, property string, rules []string) {
	t.Helper()
	canonical := func(o client.Object) string { return encode(normalForm(prune(decode(acktest.SpecJSON(t, o))))) }
	require.Equal(t, canonical(want), canonical(got), "%s: %s", property, rules)
}

func prune(value any) any {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			prune(element)
		}
		if len(value) == 0 {
			return nil
		}
	case object:
		maps.DeleteFunc(value, func(_ string, member any) bool { return prune(member) == nil })
		if len(value) == 0 {
			return nil
		}
	}
	return value
}

func TestPropertyMerge(t *testing.T) {
	forStories(t, func(t *rapid.T, kind string, s story) {
		declared, live := build(t, kind, "", s.declared), build(t, kind, "", s.both)
		merge := func(texts []string, declared, live client.Object) client.Object {
			rules, err := ignore.Compile(declared, strings.Join(texts, "\n"))
			require.NoError(t, err)
			merged, err := rules.Merge(declared, live)
			require.NoError(t, err)
			return merged.Desired
		}
		sent := merge(s.rules, declared, live)
		require.Equal(t, build(t, kind, "", s.declared), declared, "declared is not mutated")
		require.Equal(t, build(t, kind, "", s.both), live, "live is not mutated")
		require.Equal(t, sent, merge(s.rules, sent, live), "merging twice changes nothing: %s", s.rules)
		require.Equal(t, sent, merge(rapid.Permutation(s.rules).Draw(t, "order"), declared, live), "the order of rules does not matter")

		// A default that holds lists is no longer the default once they are shuffled.
		if !slices.ContainsFunc(s.rules, regexp.MustCompile(`^default\(.*, .*\[`).MatchString) {
			shuffled := shuffle(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "shuffle"), 0)), s.both).(object)
			requireSameSpec(t, sent, merge(s.rules, declared, build(t, kind, "", shuffled)), "shuffling moves no value", s.rules)
		}
	})
}
