package ruleset

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

func (b *binder) followWhere(s syntax.Step, here string) fault {
	switch {
	case b.shape.Kind == value.Map:
		return b.Fault(s.From, `%s is a map; select keys with %s["%s"]`, here, here, strings.Trim(b.Slice(s.Terms[0].ValueAt), `"`))
	case s.Kind != syntax.StepWhere && b.shape.Kind == value.Any && !b.isList():
		// In a document [a<1] may as well be a key or a plain value.
		b.enterMatches(s.Kind, s.Pattern)
		e := b.edges[len(b.edges)-1]
		e.where, _ = b.bindTerms(s.Terms, here)
		return nil
	}
	where, err := b.bindTerms(s.Terms, here)
	if err == nil {
		b.enterWhere(where)
	}
	return err
}

func (b *binder) bindTerms(terms []syntax.Term, list string) (where []condition, err fault) {
	for _, t := range terms {
		member, err := b.bindMember(t.Member, list)
		if err != nil {
			return nil, err
		}
		c := condition{member: member.path, operator: t.Operator, pattern: t.Pattern, facts: member.facts}
		if t.Operator.Orders() {
			c.number, err = b.bindNumber(t, member.shape)
		} else {
			err = b.checkPattern(member.shape, t.Pattern, t.ValueAt)
		}
		if err != nil {
			return nil, err
		}
		isExact := func(other condition) bool {
			return other.operator == syntax.Equal && other.pattern.IsLiteral() && slices.Equal(other.member, c.member)
		}
		if !member.several && member.shape.Kind.IsLeaf() && isExact(c) && slices.ContainsFunc(where, isExact) {
			return nil, b.Fault(t.Member[0].From, "all terms of a selector must hold at once; write one rule for each %s", c.member.String())
		}
		where = append(where, c)
	}
	return where, nil
}

func (b *binder) bindNumber(t syntax.Term, member *value.Shape) (float64, fault) {
	if member.Kind != value.Number && member.Kind != value.Any {
		return 0, b.Fault(t.Member[0].From, "%s compares numbers only, and this member is %s", string(t.Operator), member.Noun())
	}
	operand, _ := value.ParseJSON(t.Pattern.String()) // What does not parse is no number.
	number, ok := operand.Float()
	if !ok {
		return 0, b.Fault(t.ValueAt.From, "%s compares numbers only, and `%s` is none", string(t.Operator), t.Pattern.String())
	}
	return number, nil
}

func (b *binder) enterWhere(where []condition) {
	ids := make([]string, len(where))
	for i, c := range where {
		ids[i] = c.member.String() + string(c.operator) + strconv.Quote(c.pattern.Expression())
	}
	slices.Sort(ids)
	b.enterElements(&edge{id: "[" + strings.Join(ids, ","), kind: syntax.StepWhere, where: where, facts: b.facts.Element()})
}

// member is a member of an element.
type member struct {
	shape *value.Shape
	facts *convention.Facts
	path  value.Path
	// several is set if it lies in a nested list, or is one.
	several bool
}

// bindMember resolves a member of the elements of the list reached.
func (b *binder) bindMember(steps []syntax.Step, list string) (m member, err fault) {
	m.shape, m.facts = b.elementShape(), b.facts.Element()
	owner := "an element of " + list
	for _, s := range steps {
		k := value.Key{Name: s.Pattern.String()}
		switch m.shape.Kind {
		case value.Struct:
			if k, err = b.findField(m.shape, s, owner); err == nil {
				m.shape = k.Field.Shape
			}
		case value.Map:
			m.shape = m.shape.Element
		case value.Any:
			if b.anyCase {
				k.Name = strings.ToLower(k.Name)
			}
			err = b.checkPolicyKey(m.facts, s)
		default:
			err = b.Fault(s.From, `%s is %s and has no members; plain values are selected with ["…"]`, owner, m.shape.Noun())
		}
		if err != nil {
			return m, err
		}
		m.path, m.facts, owner = append(m.path, k), m.facts.Member(k), k.Name
		if m.shape.Kind == value.List || m.facts.Lone {
			m.shape, m.facts, m.several = cmp.Or(m.shape.Element, value.AnyShape), m.facts.Element(), true
		}
	}
	return m, nil
}

// checkPattern refuses a pattern that no value of the shape can match.
func (b *binder) checkPattern(s *value.Shape, pattern *syntax.Glob, at span) fault {
	switch {
	case s.Kind == value.Any || s.Kind == value.Text:
	case !s.Kind.IsLeaf():
		return b.Fault(at.From, "a selector compares single values, and this member is %s", s.Noun())
	case pattern.IsLiteral():
		if v, err := s.Decode(pattern.String()); err != nil || v.Text() != pattern.String() {
			return b.Fault(at.From, "`%s` never matches: the value there is %s", pattern.String(), s.Noun())
		}
	}
	return nil
}
