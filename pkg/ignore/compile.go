package ignore

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"
)

// plan is a set of rules checked against one type.
type plan struct {
	object *shape
	// spec is nil if the object is its own spec.
	spec *field
	root *node
	// whole and touched back Rules.WholeFields and Rules.TouchedFields.
	whole, touched []string
}

type cacheKey struct {
	typ  reflect.Type
	text string
}

type cacheEntry struct {
	plan *plan
	err  error
}

var cache, _ = lru.New[cacheKey, cacheEntry](cachedRuleSets) // It fails only for a size below 1.

// Compile parses text and checks it against the type of example, a pointer to a struct. The error
// is of type Errors and names every bad rule. Recent results are cached.
func Compile[T any](example T, text string) (Rules[T], error) {
	key := cacheKey{reflect.TypeOf(example), text}
	entry, cached := cache.Get(key)
	if !cached {
		rules, errs := parse(text)
		entry.plan, entry.err = newPlan(key.typ, rules, errs)
		if len(text) <= maxTextBytes {
			cache.Add(key, entry)
		}
	}
	return Rules[T]{entry.plan}, entry.err
}

// New is Compile for rules that are already parsed, perhaps from several texts. It caches nothing.
func New[T any](example T, rules ...Rule) (Rules[T], error) {
	p, err := newPlan(reflect.TypeOf(example), rules, nil)
	return Rules[T]{p}, err
}

// newPlan returns nil for no rules. Its error adds to the syntax errors that it is given.
func newPlan(t reflect.Type, rules []Rule, errs Errors) (*plan, error) {
	if t == nil || t.Kind() != reflect.Pointer || shapeOf(t).kind != structKind {
		return nil, Errors{{Line: 1, Column: 1, Reason: fmt.Sprintf("rules apply to a pointer to a struct, not to %v", t)}}
	}
	p := emptyPlan(t)
	type claim struct {
		form  form
		place string
	}
	claims := map[claim]*binder{}
	for _, rule := range rules {
		b, err := bind(p.specShape(), rule)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		c := claim{b.form, b.place()}
		if earlier := claims[c]; earlier != nil && b.contradicts(earlier) {
			errs = append(errs, b.fault(0, "it contradicts `%s`; keep one of them", earlier.text))
			continue
		}
		claims[c] = b
		p.root = union(p.root, b.chain())
	}
	if len(errs) > 0 || len(rules) == 0 {
		slices.SortStableFunc(errs, func(x, y *RuleError) int { return cmp.Or(x.Line-y.Line, x.Column-y.Column) })
		return nil, errs.orNil()
	}
	p.listFields("Spec", p.specShape(), p.root, false)
	return p, nil
}

func emptyPlan(t reflect.Type) *plan {
	object := shapeOf(t)
	return &plan{object: object, spec: object.field("spec"), root: noRules}
}

func (p *plan) specShape() *shape {
	if p.spec == nil {
		return p.object
	}
	return p.spec.shape
}

// listFields fills whole and touched. A rule on spec itself counts for each real field, so that
// nothing is claimed about a path that a controller invents.
func (p *plan) listFields(path string, s *shape, n *node, bare bool) {
	isSpec := path == "Spec"
	if bare = bare || n.has(formBare); !isSpec && (bare || n.forms != 0 || s.kind != structKind || n == noRules) {
		p.touched = append(p.touched, path)
		if bare {
			p.whole = append(p.whole, path)
			return
		}
	}
	for _, f := range s.fields {
		if inner := n.fieldNode(f); inner != noRules || isSpec && n.forms != 0 {
			p.listFields(path+"."+f.goName, f.shape, inner, bare)
		}
	}
}
