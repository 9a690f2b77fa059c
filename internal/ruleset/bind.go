package ruleset

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/suggest"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

type (
	span  = syntax.Span
	fault = *syntax.RuleError
)

// binder follows one rule's path through a type.
type binder struct {
	*Rule
	// shape is that of the place reached, as the rule's facts are.
	shape *value.Shape
	// inPolicy is set in a document whose field is called a policy.
	inPolicy bool
}

// bind returns one rule, or for tag one for each place where the kind keeps tags.
func (s *Set) bind(rule syntax.Rule) ([]*Rule, fault) {
	b := binder{Rule: &Rule{Rule: rule, Shown: rule.String(), facts: s.Facts}, shape: s.Shape}
	if rule.IsTag() {
		return b.bindTag()
	}
	err := b.checkStart()
	for i := 1; i < len(rule.Path) && err == nil; i++ {
		err = b.follow(i)
	}
	if err == nil {
		err = b.bindForm()
	}
	if err != nil {
		return nil, err
	}
	return []*Rule{b.Rule}, nil
}

func (b *binder) checkStart() fault {
	first := b.Path[0]
	name := b.Slice(first.Span)
	if strings.EqualFold(name, "spec") {
		return nil
	}
	if _, near := suggest.Nearest(name, []string{"spec"}); near && !b.shape.Has(name) {
		return b.Fault(first.From, "a path starts with spec; did you mean %s?", b.With(first.Span, "spec"))
	}
	if near, ok := suggest.Nearest(name, b.shape.Names()); ok && name != "metadata" && name != "status" {
		return b.Fault(first.From, "a path starts with spec; did you mean %s?", b.With(first.Span, "spec."+near))
	}
	return b.Fault(first.From, "a path starts with spec: nothing outside the spec can be ignored")
}

// pathBefore returns the path as written, up to step i.
func (b *binder) pathBefore(i int) string {
	return b.Slice(span{From: b.Path[0].From, To: b.Path[i-1].To})
}

// isList also knows the list of a policy's statements.
func (b *binder) isList() bool {
	return b.shape.Kind == value.List || b.facts.Lone && b.facts.Names != nil
}

func (b *binder) follow(i int) fault {
	s, here, kind := b.Path[i], b.pathBefore(i), b.shape.Kind
	switch {
	case s.Kind == syntax.StepDocument && (kind == value.Text || kind == value.Any):
		b.anyCase = b.anyCase || b.facts.AnyCase
		b.edges, b.shape, b.facts = append(b.edges, nil), value.AnyShape, cmp.Or(b.facts.Document, convention.Policy)
		b.inPolicy = strings.Contains(strings.ToLower(here), "polic")
		return nil
	case s.Kind == syntax.StepDocument:
		return b.Fault(s.From, ".@json reads a string, and %s is %s%s", here, b.shape.Noun(), b.eachHint(b.Path[i-1].To))
	case kind.IsLeaf():
		return b.refuseBeneathLeaf(i)
	case kind == value.Struct && (s.Kind == syntax.StepName || s.Kind == syntax.StepPattern):
		k, err := b.findField(b.shape, s, here)
		if err == nil {
			b.enterField(k)
		}
		return err
	case kind == value.Struct:
		return b.Fault(s.From, "%s is an object, not a list or map; did you mean %s?", here, b.With(s.Span, ""))
	case s.Kind == syntax.StepWhere || s.Terms != nil && kind != value.Map && !b.elementShape().Kind.IsLeaf():
		return b.followWhere(s, here)
	}
	if err := b.checkSelection(i); err != nil {
		return err
	}
	if s.Kind != syntax.StepEach && s.Pattern.IsLiteral() {
		if err := b.checkPolicyKey(b.facts, s); err != nil {
			return err
		}
	}
	b.enterMatches(s.Kind, s.Pattern)
	return nil
}

func (b *binder) enterField(k value.Key) {
	b.edges, b.shape, b.facts = append(b.edges, &edge{id: "." + k.Name, key: k}), k.Field.Shape, b.facts.Member(k)
}

func (b *binder) enterMatches(kind syntax.StepKind, pattern *syntax.Glob) {
	if kind == syntax.StepName && b.shape.Kind != value.Any {
		kind = syntax.StepPattern
	}
	if b.anyCase && kind == syntax.StepName {
		pattern = pattern.Lower()
	}
	b.enterElements(&edge{
		id: strconv.Itoa(int(kind)) + pattern.Expression(), kind: kind, pattern: pattern, facts: b.facts.Member(value.Key{Name: pattern.String()}),
	})
}

func (b *binder) enterElements(e *edge) {
	if e.kind != syntax.StepEach {
		b.selectors++
	}
	b.edges, b.shape, b.facts = append(b.edges, e), b.elementShape(), e.facts
}

func (b *binder) elementShape() *value.Shape {
	if b.shape.Kind == value.Any {
		return value.AnyShape
	}
	return b.shape.Element
}

func (b *binder) findField(parent *value.Shape, s syntax.Step, parentName string) (value.Key, fault) {
	name := s.Pattern.String()
	k, found := parent.Find(name)
	if found {
		return k, nil
	}
	if near, ok := suggest.Nearest(name, parent.Names()); ok && s.Pattern.IsLiteral() {
		return k, b.Fault(s.From, "%s has no field `%s`; did you mean %s?", parentName, name, b.withName(s, near))
	}
	return k, b.Fault(s.From, "%s has no field `%s`; it has %s", parentName, name, strings.Join(parent.Names(), ", "))
}

func (b *binder) withName(s syntax.Step, name string) string {
	if s.Kind != syntax.StepName {
		name = "." + name
	}
	return b.With(s.Span, name)
}

// checkPolicyKey refuses a key that IAM's grammar does not have, since the rule would protect nothing.
// Other documents are called policies too, and have keys of their own at the top.
func (b *binder) checkPolicyKey(at *convention.Facts, s syntax.Step) fault {
	key, known, isTop := s.Pattern.String(), at.KnownKeys(), at == convention.Policy
	// A Principal may also be a single value, which a pattern selects.
	if len(known) == 0 || slices.Contains(known, key) || s.Kind == syntax.StepPattern && at.Canonical != nil {
		return nil
	}
	near, ok := suggest.Nearest(key, known)
	switch {
	case isTop && (!b.inPolicy || near != convention.Statements):
		return nil
	case ok:
		return b.Fault(s.From, "a policy has no key `%s` there; did you mean %s?", key, b.withName(s, near))
	case b.inPolicy:
		return b.Fault(s.From, "a policy has no key `%s` there; it has %s", key, strings.Join(known, ", "))
	}
	return nil
}

func (b *binder) refuseBeneathLeaf(i int) fault {
	s, last, here := b.Path[i], b.Path[i-1], b.pathBefore(i)
	if last.Kind == syntax.StepName && s.Kind == syntax.StepName && len(b.edges) > 0 && b.edges[len(b.edges)-1].key.Field == nil {
		key := span{From: last.From, To: s.To}
		for _, next := range b.Path[i+1:] {
			if next.Kind != syntax.StepName {
				break
			}
			key.To = next.To
		}
		fix := b.With(span{From: key.From - 1, To: key.To}, `["`+b.Slice(key)+`"]`)
		return b.Fault(last.From, "a key with dots needs quotes; did you mean %s?", fix)
	}
	if b.shape.Kind == value.Text {
		return b.Fault(s.From, "%s is a string; if it holds JSON, write %s", here, b.With(span{From: last.To, To: last.To}, ".@json"))
	}
	return b.Fault(s.From, "%s is %s and has nothing beneath it", here, b.shape.Noun())
}

// checkSelection checks a name, pattern, index or [*] on a map, a list or a place in a document.
func (b *binder) checkSelection(i int) fault {
	s, here, element := b.Path[i], b.pathBefore(i), b.elementShape()
	written := strings.Trim(b.Slice(s.Span), "[] ")
	whole, isName := span{From: b.Path[i-1].To, To: s.To}, s.Kind == syntax.StepName
	switch {
	case s.Kind == syntax.StepIndex && b.shape.Kind == value.Map:
		return b.Fault(s.From, "%s is a map and has no index; for that key write %s", here, b.With(whole, `["`+written+`"]`))
	case s.Kind == syntax.StepIndex || b.isList() && isName && syntax.IsIndex(written):
		return b.Fault(s.From, "an index is refused, because AWS reorders lists; write %s, or %s for every element",
			b.With(whole, b.exampleSelector("…")), b.With(whole, "[*]"))
	case !b.isList() || s.Kind == syntax.StepEach:
		return nil
	case isName && (written == "*" || written == "#"):
		return b.Fault(s.From, "%s is a list; did you mean %s?", here, b.With(whole, "[*]"))
	case isName && (element.Kind == value.Any || element.Has(written)):
		return b.Fault(s.From, "%s is a list; did you mean %s?", here, b.With(whole, "[*]."+written))
	case isName || element.Kind.IsObject() || b.facts.Lone:
		return b.Fault(s.From, "%s is a list; select elements with %s, or all of them with %s[*]", here, here+b.exampleSelector(written), here)
	}
	return b.checkPattern(element, s.Pattern, s.Span)
}

// exampleSelector shows how elements of the list reached are selected.
func (b *binder) exampleSelector(written string) string {
	if b.elementShape().Kind.IsLeaf() {
		return `["` + strings.Trim(written, `"`) + `"]`
	}
	member := "member"
	if identity := b.facts.Identity; identity != nil && identity.Members != nil {
		member = identity.Members[0].String()
	} else if len(b.facts.Names) > 0 {
		member = b.facts.Names[0].Name
	}
	return "[" + member + "=" + written + "]"
}
