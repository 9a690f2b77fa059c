package kinds

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/internal/crd"
	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/reconcile"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/value"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of the generated values")
	rounds = flag.Int("rounds", 8, "how many histories to generate for each row of each kind")
)

// history is a spec that was applied, and what the user and someone else have made of it since.
type history struct {
	kind
	rules                    string
	previous, declared, live object
}

func (h history) String() string {
	return fmt.Sprintf("rules: %s\nprevious: %s\ndeclared: %s\nlive: %s", h.rules, encode(h.previous), encode(h.declared), encode(h.live))
}

func TestProperties(t *testing.T) {
	paths := append(releasedCRDs(t), standIns(t))
	if *crdFolder != "" {
		paths = []string{*crdFolder}
	}
	definitions, err := crd.Open(paths, nil)
	require.NoError(t, err)
	kinds, err := definitions.ACKKinds(t.Context())
	require.NoError(t, err)

	var played, refused int
	for _, each := range kinds {
		t.Run(each.String(), func(t *testing.T) {
			for h := range kindOf(each.Example).histories {
				if played++; !h.check(t) {
					refused++
				}
			}
		})
	}
	t.Logf("%d histories on %d kinds, of which %d were refused", played, len(kinds), refused)
	assert.Less(t, refused, played/10, "a merge that refuses has every property")
}

func (k kind) histories(yield func(history) bool) {
	focuses := slices.DeleteFunc(slices.Sorted(maps.Keys(k.rows)), func(path string) bool { return strings.Contains(path, "@json") })
	for _, focus := range append(focuses, "spec") {
		g := generator{k, rand.New(rand.NewPCG(*seed, value.Hash(focus))), focus}
		for range *rounds {
			h := history{kind: k}
			h.previous = g.valid("spec", k.spec, g.make("spec", k.spec)).(object)
			h.declared = g.valid("spec", k.spec, g.change("spec", k.spec, h.previous, g.oneIn(4))).(object)
			h.live = g.valid("spec", k.spec, g.change("spec", k.spec, h.previous, g.oneIn(4))).(object)
			for _, h.rules = range []string{"undeclared(spec)", "onchange(spec)", "undeclared(" + focus + ")", "onchange(" + focus + ")", focus} {
				// A stand-in lacks the fields of many rows.
				if _, err := ruleset.Compile(k.example, h.rules); err == nil && !yield(h) {
					return
				}
			}
		}
	}
}

func (h history) typed(t *testing.T, spec object) any {
	typed := reflect.New(reflect.TypeOf(h.example).Elem()).Interface()
	require.NoError(t, json.Unmarshal([]byte(encode(object{"spec": spec})), typed))
	return typed
}

// merged takes the record through what a controller does to store and open it.
func (h history) merged(t *testing.T, live object) (sent object, err error) {
	rules, _ := ruleset.Compile(h.example, h.rules) // It has compiled.
	in := merge.Input{Rules: rules, Declared: h.typed(t, h.declared), Live: h.typed(t, live)}
	stored := merge.Conceal(rules, record.Of("uid", rules.Spec(value.Of(h.typed(t, h.previous)))), false)
	for _, field := range stored.Fields {
		h.assertHidden(t, string(field.Applied.Marshal()), "recorded")
	}
	in.Record = merge.Reveal(rules, stored, in.Declared, in.Live)

	explained, err := reconcile.Explain(rules, in.Record, in.Declared, in.Live)
	h.assertHidden(t, fmt.Sprint(encode(explained), err), "printed")
	if err != nil {
		return nil, err
	}
	require.NoError(t, json.Unmarshal(rules.Spec(value.Of(merge.Merge(in).Sent())).Marshal(), &sent))
	return sent, nil
}

func (h history) assertHidden(t *testing.T, text, how string) {
	text = strings.ReplaceAll(text, h.rules, "")
	isShown := strings.Contains(text, strconv.Itoa(secretNumber/10))
	for _, spelling := range []string{`"` + secret, secret + "-key"} {
		isShown = isShown || strings.Contains(text, spelling)
	}
	require.False(t, isShown, "a sensitive value is %s: %s\n%s", how, text, h)
}

// check returns false if the merge refuses.
func (h history) check(t *testing.T) bool {
	isShared := strings.HasSuffix(h.rules, "(spec)")
	if isShared {
		alone, err := h.merged(t, h.previous)
		require.NoError(t, err, "%s", h)
		require.Equal(t, h.meaning(h.declared), h.meaning(alone), "with no other writer, what is declared is sent\n%s", h)
	}

	sent, err := h.merged(t, h.live)
	if err != nil {
		require.Regexp(t, "someone else|cannot tell which", err.Error(), "%s", h)
		return false
	}
	c := checker{history: h, t: t, story: fmt.Sprintf("%s\nsent: %s", h, encode(sent))}
	c.visit("spec", h.spec, sides{h.previous, h.declared, h.live, sent})
	return true
}

// meaning keeps the order of the lists in which it matters.
func (h history) meaning(spec object) string {
	var sorted func(path string, shape *value.Shape, v any) any
	sorted = func(path string, shape *value.Shape, v any) any {
		switch v := v.(type) {
		case object:
			members := object{}
			for name := range v {
				// The controller has no use for a withheld reference, and AWS none for a member that it works out.
				if inner, of := member(path, shape, name); !h.isExcused(inner) {
					members[name] = sorted(inner, of, v[name])
				}
			}
			maps.DeleteFunc(members, func(_ string, m any) bool { return encode(m) == "{}" })
			return members
		case []any:
			var elements []string
			for _, element := range v {
				elements = append(elements, encode(sorted(path+"[*]", shape.Element, element)))
			}
			if row := h.rows[path]; !row.Ordered && !row.Whole {
				slices.Sort(elements)
			}
			return json.RawMessage("[" + strings.Join(elements, ",") + "]")
		}
		return v
	}
	return encode(sorted("spec", h.spec, spec))
}

func (h history) isExcused(path string) bool {
	row := h.rows[path]
	return row.Withheld != nil && *row.Withheld || row.Filled || row.Unmanaged || row.Between != nil
}

// sides is one place in each of the four specs.
type sides struct{ previous, declared, live, sent any }

func (s sides) each(pick func(any) any) sides {
	return sides{pick(s.previous), pick(s.declared), pick(s.live), pick(s.sent)}
}

type checker struct {
	history
	t     *testing.T
	story string
	// isRuled is set at and beneath the rule's place, and isExempt where a row may take from others what it covers.
	isRuled, isExempt bool
}

func (c checker) visit(path string, shape *value.Shape, s sides) {
	c.isRuled = c.isRuled || c.rules == path || strings.HasSuffix(c.rules, "("+path+")")
	// An entry that the spec drops goes whole, and an ignored member keeps none that the spec lacks.
	isDropped := strings.HasSuffix(path, "[*]") && s.declared == nil
	if c.isRuled {
		isDropped = isDropped && s.previous != nil
	} else {
		isDropped = isDropped && !strings.HasSuffix(c.rules, ")")
	}
	c.isExempt = c.isExempt || c.rows[path].Whole || isDropped
	if shape.Kind == value.List {
		c.visitList(path, shape, s)
		return
	}
	sent, _ := s.sent.(object)
	live, _ := s.live.(object)
	for _, group := range c.groups(path, sent) {
		// A switch that is off excludes nothing.
		chosen := slices.DeleteFunc(slices.Clone(group), func(name string) bool { return sent[name] == nil || sent[name] == false })
		require.Less(c.t, len(chosen), 2, "%s: %v exclude each other\n%s", path, chosen, c.story)
	}
	both := object{}
	maps.Copy(both, sent)
	maps.Copy(both, live)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		if inner, of := member(path, shape, name); of != nil {
			beneath := c
			beneath.isExempt = c.isExempt || c.givesWay(path, inner, s)
			beneath.visit(inner, of, s.each(func(v any) any { return memberOf(v, name) }))
		}
	}
}

// givesWay reports whether a row may take a member from others for the sake of a valid request.
func (c checker) givesWay(parent, path string, s sides) bool {
	row, name := c.rows[parent], path[strings.LastIndexAny(path, ".[")+1:]
	isRival := row.OneOf || slices.ContainsFunc(row.Exclusive, func(group []string) bool { return slices.Contains(group, name) })
	isPivoted := row.Pivot != "" && encode(memberOf(s.sent, row.Pivot)) != encode(memberOf(s.live, row.Pivot))
	dependencyChanged := slices.ContainsFunc(c.rows[path].DependsOn, func(on string) bool {
		return strings.HasPrefix(on, "spec.") || encode(memberOf(s.sent, on)) != encode(memberOf(s.live, on))
	})
	return isRival && memberOf(s.sent, name) == nil || isPivoted || dependencyChanged
}

func (c checker) visitList(path string, shape *value.Shape, s sides) {
	identities := func(list any) (found []string) {
		elements, _ := list.([]any)
		for _, element := range elements {
			found = append(found, c.identity(path, element))
		}
		return found
	}
	previous, declared, live, sent := identities(s.previous), identities(s.declared), identities(s.live), identities(s.sent)
	sentElements, _ := s.sent.([]any)
	row := c.rows[path]
	// An element that is known by its content changes that with each member that is merged into it.
	isNamed := shape.Element.Kind.IsLeaf() || row.Single || row.Identity != nil && row.Identity.Members != nil
	// So does one whose identity a rule gives up.
	isNamed = isNamed && !c.touchesIdentity(path) && row.Disjoint == ""

	taken := map[string]bool{}
	for i, element := range sentElements {
		for _, mark := range c.marks(path, element) {
			require.False(c.t, taken[mark] && (isNamed || !strings.HasPrefix(mark, "identity")), "%s: %s is sent twice\n%s", path, mark, c.story)
			taken[mark] = true
		}
		if isNamed && !strings.HasPrefix(sent[i], "{") {
			require.Contains(c.t, slices.Concat(declared, live), sent[i], "%s: an element has come from elsewhere\n%s", path, c.story)
		}
	}
	if !isNamed {
		return
	}

	others := slices.DeleteFunc(slices.Clone(live), func(id string) bool {
		return slices.Contains(previous, id) || slices.Contains(declared, id) || strings.HasPrefix(id, "{")
	})
	protected := c.isRuled && !c.isExempt
	if protected {
		require.Subset(c.t, sent, others, "%s: someone else's element is lost\n%s", path, c.story)
	}
	// A declared element that lacks its identity may be any live one that adds to it.
	if protected && row.Ordered && !slices.ContainsFunc(declared, func(id string) bool { return strings.HasPrefix(id, "{") }) {
		staying := others
		if isInOrder(declared, live) {
			staying = within(live, sent)
		}
		require.Equal(c.t, within(live, staying), within(sent, staying), "%s: elements have changed places\n%s", path, c.story)
	}
	if row.Ordered && c.rules == "undeclared(spec)" {
		require.True(c.t, isInOrder(declared, sent), "%s: the declared order is lost\n%s", path, c.story)
	}

	for _, id := range within(sent, live) {
		element := s.each(func(list any) any {
			if i := slices.Index(identities(list), id); i >= 0 {
				return list.([]any)[i]
			}
			return nil
		})
		c.visit(path+"[*]", shape.Element, element)
	}
}

func (c checker) touchesIdentity(list string) bool {
	identity := c.rows[list].Identity
	return identity != nil && slices.ContainsFunc(identity.Members, func(member string) bool {
		first, _, _ := strings.Cut(member, ".")
		return strings.Contains(c.rules, list+"[*]."+first)
	})
}

// within returns those of a list's identities that the other has too.
func within(list, other []string) []string {
	return slices.DeleteFunc(append([]string{}, list...), func(id string) bool { return !slices.Contains(other, id) })
}

func isInOrder(a, b []string) bool { return slices.Equal(within(a, b), within(b, a)) }
