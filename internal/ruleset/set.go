// Package ruleset checks rules against a type, and joins them into one tree.
package ruleset

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

const cachedSets = 512

// Set is rules checked against one type. It never changes once built. A nil Set has no rules.
type Set struct {
	Root  *Node
	Facts *convention.Facts
	// Overruled lists, sorted, the rules that reach a place which is enforced.
	Overruled []string
	// Costly and NeedsAll are as the catalogue has them for the kind.
	Costly, NeedsAll bool
	// Shape is that of the spec.
	Shape *value.Shape

	// Top leads to Fields, the parts of the spec that the rules touch.
	Top    *Field
	Fields []*Field

	typ   reflect.Type
	spec  value.Key
	rules []*Rule
}

// Rule is a rule whose arguments are resolved against a type.
type Rule struct {
	syntax.Rule
	// Shown is the result of String.
	Shown    string
	Fallback value.Value  // of default
	Identity []value.Path // of key

	// edges is the path. A nil edge is the step .@json.
	edges []*edge
	// facts are those of the place that it ends at.
	facts *convention.Facts
	// anyCase is set if the path enters a document whose keys are folded.
	anyCase bool
	// selectors counts the steps that narrow the path, so that the narrower of two defaults or keys wins.
	selectors int
}

type cacheKey struct {
	typ  reflect.Type
	kind *catalogue.Kind
	text string
}

type cacheEntry struct {
	set *Set
	err error
}

var cache, _ = lru.New[cacheKey, cacheEntry](cachedSets) // It fails only for a size below 1.

// Compile parses text and checks it against the type of example, a pointer to a struct. The error
// is of type syntax.Errors and names every bad rule. Recent results are cached.
func Compile(example any, text string) (*Set, error) {
	t := reflect.TypeOf(example)
	key := cacheKey{t, catalogue.For(t), text}
	entry, cached := cache.Get(key)
	if !cached {
		rules, errs := syntax.Parse(text)
		entry.set, entry.err = build(example, rules, errs)
		if len(text) <= syntax.MaxTextBytes {
			cache.Add(key, entry)
		}
	}
	return entry.set, entry.err
}

// New is Compile for rules that are already parsed, perhaps from several texts. It caches nothing.
func New(example any, rules ...syntax.Rule) (*Set, error) { return build(example, rules, nil) }

// Blank returns a Set that is not nil and has no rules, or nil if example is no pointer to a struct.
func Blank(example any) *Set {
	t := reflect.TypeOf(example)
	if t == nil || t.Kind() != reflect.Pointer || value.ShapeOf(t).Kind != value.Struct {
		return nil
	}
	s := &Set{Root: None, typ: t, Shape: value.ShapeOf(t)}
	if spec, found := s.Shape.Find("spec"); found {
		s.spec, s.Shape = spec, spec.Field.Shape
	}
	kind := catalogue.For(t)
	s.Facts, s.Costly, s.NeedsAll = convention.Of(s.Shape, kind), kind.Costly, kind.NeedsAll
	s.Top = s.findFields(&Field{Path: "spec", GoPath: "Spec"}, s.Shape, s.Facts, None)
	return s
}

// build adds its errors to the syntax errors that it is given.
func build(example any, rules []syntax.Rule, errs syntax.Errors) (*Set, error) {
	s := Blank(example)
	if s == nil {
		return nil, syntax.Errors{{Line: 1, Column: 1, Reason: fmt.Sprintf("rules apply to a pointer to a struct, not to %T", example)}}
	}
	claims := map[string]*Rule{}
	for _, parsed := range rules {
		bound, err := s.bind(parsed)
		if err != nil {
			errs = append(errs, err)
		}
		for _, rule := range bound {
			claim := rule.claim()
			if earlier := claims[claim]; earlier != nil && rule.contradicts(earlier) {
				errs = append(errs, rule.Fault(0, "it contradicts `%s`; keep one of them", earlier.Text))
				continue
			}
			claims[claim], s.rules, s.Root = rule, append(s.rules, rule), union(s.Root, rule.chain())
		}
	}
	if len(errs) > 0 || len(rules) == 0 {
		slices.SortStableFunc(errs, func(x, y *syntax.RuleError) int { return cmp.Or(x.Line-y.Line, x.Column-y.Column) })
		return nil, errs.OrNil()
	}
	s.Top = s.findFields(s.Top, s.Shape, s.Facts, s.Root)
	if s.Root.Reaches(syntax.Enforce) {
		s.Overruled = s.texts(func(r *Rule) bool { return r.Form != syntax.Key && s.enforces(r) })
	}
	return s, nil
}

func (s *Set) enforces(r *Rule) bool {
	return slices.ContainsFunc(s.rules, func(guard *Rule) bool { return guard.Form == syntax.Enforce && guard.mayMeet(r) })
}

// mayMeet reports whether one of two rules can reach a value at or beneath one that the other does.
func (r *Rule) mayMeet(other *Rule) bool {
	shared := min(len(r.edges), len(other.edges))
	return slices.EqualFunc(r.edges[:shared], other.edges[:shared], (*edge).mayMeet)
}

// Enforces reports whether a path that is given as text meets one that is enforced.
func (s *Set) Enforces(path string) bool {
	parsed, _ := syntax.Parse(path)
	return slices.ContainsFunc(parsed, func(rule syntax.Rule) bool {
		bound, _ := s.bind(rule)
		return slices.ContainsFunc(bound, s.enforces)
	})
}

// Empty reports whether nothing is ignored, shared or learnt.
func (s *Set) Empty() bool { return s == nil || !s.Root.Reaches(^syntax.Enforce) }

// Texts lists the rules, sorted.
func (s *Set) Texts() []string { return s.texts(func(*Rule) bool { return true }) }

// Touching lists, sorted, the rules of these forms that touch a field.
func (s *Set) Touching(f *Field, forms syntax.Form) []string {
	return s.texts(func(r *Rule) bool {
		if f == nil || r.Form&forms == 0 {
			return false
		}
		shared := min(len(r.edges), len(f.Keys))
		return slices.EqualFunc(r.edges[:shared], f.Keys[:shared], func(e *edge, k value.Key) bool { return e != nil && e.key == k })
	})
}

// Matched lists, sorted, the rules whose path reaches a value in one of the objects.
func (s *Set) Matched(objects ...any) []string {
	return s.texts(func(r *Rule) bool {
		return slices.ContainsFunc(objects, func(object any) bool { return r.reach(r.edges, s.Spec(value.Of(object)), exists) })
	})
}

func (s *Set) texts(wanted func(*Rule) bool) (texts []string) {
	if s == nil {
		return nil
	}
	for _, r := range s.rules {
		if r.Form != syntax.Enforce && wanted(r) {
			texts = append(texts, r.Shown)
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// Fits reports whether the object is a pointer, not nil, to the type that the rules were checked against.
func (s *Set) Fits(object any) bool {
	return s != nil && reflect.TypeOf(object) == s.typ && !reflect.ValueOf(object).IsNil()
}

// Spec returns the object's member of that name or, if it has none, the object itself.
func (s *Set) Spec(object value.Value) value.Value {
	if s.spec.Field == nil {
		return object
	}
	if spec := object.Get(s.spec); spec.Exists() || !object.Exists() {
		return spec
	}
	return s.Shape.Zero() // A spec from which all is removed still has its members.
}

// WithSpec returns a copy of the object with another spec.
func (s *Set) WithSpec(object, spec value.Value) any {
	if s.spec.Field == nil {
		return spec.Or(object.Emptied()).With().Interface()
	}
	return object.With(value.Change{Key: s.spec, Value: spec}).Interface()
}

// chain returns the tree that holds this rule alone.
func (r *Rule) chain() *Node {
	n := &Node{Rules: []*Rule{r}, Forms: r.Form}
	for _, e := range slices.Backward(r.edges) {
		if e == nil {
			n = &Node{Below: r.Form, Document: n}
		} else {
			e.to = n
			n = &Node{Below: r.Form, edges: []*edge{e}}
		}
	}
	return n
}

// claim is the same for all spellings of one form on one path.
func (r *Rule) claim() string {
	claim := fmt.Sprint(r.Form)
	for _, e := range r.edges {
		if claim += "\x00"; e != nil {
			claim += e.id
		}
	}
	return claim
}

// contradicts reports whether two rules of one form give one place different defaults or keys.
func (r *Rule) contradicts(other *Rule) bool {
	return !value.Equal(r.Fallback, other.Fallback) || !slices.EqualFunc(r.Identity, other.Identity, slices.Equal)
}
