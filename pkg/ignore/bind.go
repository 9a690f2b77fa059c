package ignore

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/ack-ignore/ackignore/internal/suggest"
)

// binder checks one rule against a type and turns it into a chain of nodes.
type binder struct {
	*boundRule
	// edges is the path so far. A nil edge is the step .@json.
	edges []*edge
	// shape is that of the place reached.
	shape *shape
}

func bind(spec *shape, rule Rule) (*binder, *RuleError) {
	b := &binder{boundRule: &boundRule{Rule: rule, shown: rule.String()}, shape: spec}
	if rule.form == formTag {
		return b, b.bindTag()
	}
	if err := b.checkStart(); err != nil {
		return nil, err
	}
	for i := 1; i < len(rule.path); i++ {
		if err := b.follow(i); err != nil {
			return nil, err
		}
	}
	return b, b.bindForm()
}

func (b *binder) checkStart() *RuleError {
	first := b.path[0]
	name := b.slice(first.span)
	if strings.EqualFold(name, "spec") {
		return nil
	}
	if _, near := suggest.Nearest(name, []string{"spec"}); near && b.shape.field(name) == nil {
		return b.fault(first.from, "a path starts with spec; did you mean %s?", b.with(first.span, "spec"))
	}
	if near, ok := suggest.Nearest(name, b.shape.fieldNames()); ok && name != "metadata" && name != "status" {
		return b.fault(first.from, "a path starts with spec; did you mean %s?", b.with(first.span, "spec."+near))
	}
	return b.fault(first.from, "a path starts with spec: nothing outside the spec can be ignored")
}

// pathBefore returns the path as written, up to step i.
func (b *binder) pathBefore(i int) string { return b.slice(span{b.path[0].from, b.path[i-1].to}) }

func (b *binder) follow(i int) *RuleError {
	s, here := b.path[i], b.pathBefore(i)
	switch {
	case s.kind == stepDocument && (b.shape.isText() || b.shape.kind == dynamicKind):
		b.edges, b.shape = append(b.edges, nil), dynamicShape
		return nil
	case s.kind == stepDocument:
		return b.fault(s.from, ".@json reads a string, and %s is %s%s", here, b.shape.noun(), b.eachHint(b.path[i-1].to))
	case b.shape.kind == leafKind:
		return b.refuseBeneathLeaf(i)
	case b.shape.kind == structKind && (s.kind == stepName || s.kind == stepPattern):
		f, err := b.findField(b.shape, s, here)
		if err == nil {
			b.enterField(f)
		}
		return err
	case b.shape.kind == structKind:
		return b.fault(s.from, "%s is an object, not a list or map; did you mean %s?", here, b.with(s.span, ""))
	case s.kind == stepWhere:
		return b.followWhere(s, here)
	}
	if err := b.checkSelection(i); err != nil {
		return err
	}
	b.enterMatches(s.kind, s.pattern)
	return nil
}

func (b *binder) enterField(f *field) {
	b.edges, b.shape = append(b.edges, &edge{id: "." + f.name, field: f}), f.shape
}

func (b *binder) enterMatches(kind stepKind, pattern *glob) {
	if kind == stepName && b.shape.kind != dynamicKind {
		kind = stepPattern
	}
	b.enterElements(&edge{id: strconv.Itoa(int(kind)) + pattern.expression(), kind: kind, pattern: pattern})
}

func (b *binder) enterWhere(where []condition) {
	ids := make([]string, len(where))
	for i, c := range where {
		ids[i] = c.member.String() + "=" + strconv.Quote(c.pattern.expression())
	}
	slices.Sort(ids)
	b.enterElements(&edge{id: "[" + strings.Join(ids, ","), kind: stepWhere, where: where})
}

func (b *binder) enterElements(e *edge) {
	if e.kind != stepEach {
		b.selectors++
	}
	b.edges, b.shape = append(b.edges, e), b.elementShape()
}

func (b *binder) elementShape() *shape {
	if b.shape.kind == dynamicKind {
		return dynamicShape
	}
	return b.shape.elem
}

func (b *binder) findField(parent *shape, s step, parentName string) (*field, *RuleError) {
	name := strings.Join(s.pattern.parts, "*")
	if f := parent.field(name); f != nil {
		return f, nil
	}
	if near, ok := suggest.Nearest(name, parent.fieldNames()); ok && s.pattern.isLiteral() {
		if s.kind != stepName {
			near = "." + near
		}
		return nil, b.fault(s.from, "%s has no field `%s`; did you mean %s?", parentName, name, b.with(s.span, near))
	}
	return nil, b.fault(s.from, "%s has no field `%s`; it has %s", parentName, name, strings.Join(parent.fieldNames(), ", "))
}

func (b *binder) refuseBeneathLeaf(i int) *RuleError {
	s, last, here := b.path[i], b.path[i-1], b.pathBefore(i)
	if last.kind == stepName && s.kind == stepName && b.edges[len(b.edges)-1].field == nil {
		key := span{last.from, s.to}
		for _, next := range b.path[i+1:] {
			if next.kind != stepName {
				break
			}
			key.to = next.to
		}
		fix := b.with(span{key.from - 1, key.to}, `["`+b.slice(key)+`"]`)
		return b.fault(last.from, "a key with dots needs quotes; did you mean %s?", fix)
	}
	if b.shape.isText() {
		return b.fault(s.from, "%s is a string; if it holds JSON, write %s", here, b.with(span{last.to, last.to}, ".@json"))
	}
	return b.fault(s.from, "%s is %s and has nothing beneath it", here, b.shape.noun())
}

// checkSelection checks a name, pattern, index or [*] on a map, a list or a place in a document.
func (b *binder) checkSelection(i int) *RuleError {
	s, here, element := b.path[i], b.pathBefore(i), b.elementShape()
	value := strings.Trim(b.slice(s.span), "[] ")
	whole := span{b.path[i-1].to, s.to}
	isList := b.shape.kind == listKind || b.shape.kind == dynamicKind && b.slice(b.path[i-1].span) == policyStatements
	switch {
	case s.kind == stepIndex && b.shape.kind == mapKind:
		return b.fault(s.from, "%s is a map and has no index; for that key write %s", here, b.with(whole, `["`+value+`"]`))
	case s.kind == stepIndex || isList && s.kind == stepName && indexPattern.MatchString(value):
		return b.fault(s.from, "an index is refused, because AWS reorders lists; write %s, or %s for every element",
			b.with(whole, exampleSelector(element, "…")), b.with(whole, "[*]"))
	case !isList || s.kind == stepEach:
		return nil
	case s.kind == stepName && (value == "*" || value == "#"):
		return b.fault(s.from, "%s is a list; did you mean %s?", here, b.with(whole, "[*]"))
	case s.kind == stepName && (element.kind == dynamicKind || element.field(value) != nil):
		return b.fault(s.from, "%s is a list; did you mean %s?", here, b.with(whole, "[*]."+value))
	case s.kind == stepName || element.kind == structKind || element.kind == mapKind:
		return b.fault(s.from, "%s is a list; select elements with %s, or all of them with %s[*]",
			here, here+exampleSelector(element, value), here)
	}
	return b.checkPattern(element, s.pattern, s.span)
}

// exampleSelector shows how elements of this shape are selected.
func exampleSelector(element *shape, value string) string {
	if element.kind == leafKind {
		return `["` + strings.Trim(value, `"`) + `"]`
	}
	member := "member"
	if len(element.identifying) > 0 {
		member = element.identifying[0].String()
	}
	return "[" + member + "=" + value + "]"
}

func (b *binder) followWhere(s step, here string) *RuleError {
	if b.shape.kind == mapKind {
		return b.fault(s.from, `%s is a map; select keys with %s["%s"]`, here, here, strings.Trim(b.slice(s.terms[0].valueAt), `"`))
	}
	where := make([]condition, len(s.terms))
	for i, t := range s.terms {
		member, memberShape, err := b.bindMember(t.member, here)
		if err == nil {
			err = b.checkPattern(memberShape, t.pattern, t.valueAt)
		}
		if err != nil {
			return err
		}
		for _, earlier := range where[:i] {
			if slices.Equal(earlier.member, member) && earlier.pattern.isLiteral() && t.pattern.isLiteral() && memberShape.kind == leafKind {
				return b.fault(t.member[0].from, "all terms of a selector must hold at once; write one rule for each %s", member.String())
			}
		}
		where[i] = condition{member, t.pattern}
	}
	b.enterWhere(where)
	return nil
}

// bindMember resolves a member of the elements of the list reached.
func (b *binder) bindMember(steps []step, list string) (accessor, *shape, *RuleError) {
	var member accessor
	s, owner := b.elementShape(), "an element of "+list
	for _, each := range steps {
		h := hop{key: b.slice(each.span)}
		switch s.kind {
		case structKind:
			f, err := b.findField(s, each, owner)
			if err != nil {
				return nil, nil, err
			}
			h, s = hop{field: f}, f.shape
		case mapKind:
			s = s.elem
		case dynamicKind:
		default:
			return nil, nil, b.fault(each.from, `%s is %s and has no members; plain values are selected with ["…"]`, owner, s.noun())
		}
		member, owner = append(member, h), b.slice(each.span)
	}
	return member, s, nil
}

// checkPattern refuses a pattern that no value of the shape can match.
func (b *binder) checkPattern(s *shape, pattern *glob, at span) *RuleError {
	switch {
	case s.kind == dynamicKind || s.isText():
		return nil
	case s.kind != leafKind:
		return b.fault(at.from, "a selector compares single values, and this member is %s", s.noun())
	case pattern.isLiteral():
		value := reflect.New(s.typ)
		if json.Unmarshal([]byte(pattern.parts[0]), value.Interface()) != nil || text(value) != pattern.parts[0] {
			return b.fault(at.from, "`%s` never matches: the value there is %s", pattern.parts[0], s.noun())
		}
	}
	return nil
}

// chain returns the tree that holds this rule alone.
func (b *binder) chain() *node {
	n := &node{rules: []*boundRule{b.boundRule}, forms: b.form}
	for _, e := range slices.Backward(b.edges) {
		if e == nil {
			n = &node{below: b.form, document: n}
		} else {
			e.to = n
			n = &node{below: b.form, edges: []*edge{e}}
		}
	}
	return n
}

// place is the same for all spellings of one path.
func (b *binder) place() string {
	var place strings.Builder
	for _, e := range b.edges {
		place.WriteByte(0)
		if e != nil {
			place.WriteString(e.id)
		}
	}
	return place.String()
}
