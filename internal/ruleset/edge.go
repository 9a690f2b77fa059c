package ruleset

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// edge leads to a struct's field, or to the entries and elements that it selects.
type edge struct {
	// id is the same for all spellings of one step.
	id      string
	kind    syntax.StepKind
	key     value.Key
	pattern *syntax.Glob
	where   []condition
	// facts are those of the elements.
	facts *convention.Facts
	to    *Node
}

// condition is one term of a selector.
type condition struct {
	member   value.Path
	operator syntax.Operator
	pattern  *syntax.Glob
	number   float64
	facts    *convention.Facts
}

// selects takes one element, in each way that it is spelt.
func (e *edge) selects(spellings ...value.Value) bool {
	element := spellings[0]
	switch {
	case e.kind == syntax.StepEach:
		return true
	case e.kind == syntax.StepWhere || e.where != nil && element.Kind().IsObject():
		for i := range e.where {
			if !e.where[i].holds(spellings) {
				return false
			}
		}
		return true
	}
	return e.pattern != nil && value.Path(nil).Any(element, func(v value.Value) bool { return matches(e.pattern, e.facts, v) })
}

// holds looks into lists: a member may lie in one, and a document may give one value or several.
func (c *condition) holds(spellings []value.Value) bool {
	found := slices.ContainsFunc(spellings, func(element value.Value) bool { return c.member.Any(element, c.finds) })
	return found != (c.operator == syntax.NotEqual)
}

func (c *condition) finds(v value.Value) bool {
	if !c.operator.Orders() {
		return matches(c.pattern, c.facts, v)
	}
	number, ok := v.Float()
	return ok && (number < c.number && c.operator[0] == '<' || number > c.number && c.operator[0] == '>' ||
		number == c.number && (c.operator == syntax.AtMost || c.operator == syntax.AtLeast))
}

// matches takes a value in whichever way it is spelt.
func matches(pattern *syntax.Glob, facts *convention.Facts, v value.Value) bool {
	if !v.Kind().IsLeaf() {
		return false
	}
	return pattern.Matches(v.Text()) || facts.Canonical != nil && v.Kind() == value.Text &&
		(pattern.Matches(facts.Canonical(v)) || pattern.IsLiteral() && facts.Canonical(v.WithText(pattern.String())) == facts.Canonical(v))
}

func (e *edge) takesAsList(v value.Value) bool {
	switch e.kind {
	case syntax.StepWhere:
		return true
	case syntax.StepEach:
		// On an object of objects, such as a policy's Condition, [*] means each of them.
		return v.Kind() != value.Map || slices.ContainsFunc(v.Keys(), func(k value.Key) bool { return v.Get(k).Kind() != value.Map })
	default:
		return e.kind == syntax.StepPattern && v.Kind().IsLeaf()
	}
}

// mayMeet reports whether two steps from one place can lead to the same value. A nil edge is .@json.
func (e *edge) mayMeet(other *edge) bool {
	switch {
	case e == nil || other == nil:
		return e == other
	case e.key.Field != nil:
		return e.key == other.key
	case e.pattern != nil && other.pattern != nil:
		return e.pattern.Overlaps(other.pattern)
	}
	return !slices.ContainsFunc(e.where, func(a condition) bool {
		return slices.ContainsFunc(other.where, func(b condition) bool {
			return a.operator == syntax.Equal && b.operator == syntax.Equal && slices.Equal(a.member, b.member) && !a.pattern.Overlaps(b.pattern)
		})
	})
}

func exists(v value.Value) bool { return !v.Absent() }

// reach reports whether these steps of the rule lead from v to some value that passes the test.
func (r *Rule) reach(edges []*edge, v value.Value, test func(value.Value) bool) bool {
	if v.Absent() || len(edges) == 0 {
		return !v.Absent() && test(v)
	}
	e, rest := edges[0], edges[1:]
	switch {
	case e == nil:
		document, _ := value.ParseDocument(v.Text(), r.anyCase) // What does not parse holds nothing.
		return r.reach(rest, document, test)
	case e.key.Field != nil:
		return r.reach(rest, v.Get(e.key), test)
	case e.pattern != nil && v.Kind() == value.Map &&
		slices.ContainsFunc(v.Keys(), func(k value.Key) bool { return e.pattern.Matches(k.Name) && r.reach(rest, v.Get(k), test) }):
		return true
	case v.Kind() != value.List && (!v.InDocument() || !e.takesAsList(v)):
		return false
	}
	list := v.AsList()
	for i := range list.Len() {
		if e.selects(list.Index(i)) && r.reach(rest, list.Index(i), test) {
			return true
		}
	}
	return false
}
