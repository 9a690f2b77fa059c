package ignore

import (
	"cmp"
	"reflect"
	"slices"
)

// boundRule is a rule whose arguments are resolved against a type.
type boundRule struct {
	Rule
	shown    string        // the result of String
	fallback reflect.Value // of default
	identity []accessor    // of key
	// selectors counts the steps that narrow the path, so that the narrower of two defaults or keys wins.
	selectors int
}

// node is one place in the tree that all rules' paths form. Nodes never change once built.
type node struct {
	rules    []*boundRule // those that end here, narrowest first
	forms    form         // of rules
	below    form         // of all rules that end beneath
	edges    []*edge
	document *node // the place after .@json
}

// noRules stands wherever no path leads, which spares the walk nil checks.
var noRules = &node{}

// edge leads to a struct's field, or to the entries and elements that it selects.
type edge struct {
	// id is the same for all spellings of one step.
	id      string
	kind    stepKind
	field   *field
	pattern *glob
	where   []condition
	to      *node
}

type condition struct {
	member  accessor
	pattern *glob
}

func (n *node) has(forms form) bool { return n.forms&forms != 0 }

// reaches reports whether such a rule ends here or beneath.
func (n *node) reaches(forms form) bool { return (n.forms|n.below)&forms != 0 }

// first returns the narrowest rule of a form that ends here.
func (n *node) first(f form) *boundRule {
	return n.rules[slices.IndexFunc(n.rules, func(r *boundRule) bool { return r.form == f })]
}

// union returns the tree of the rules of both. It does not depend on their order.
func union(a, b *node) *node {
	switch {
	case a == nil || a == noRules || a == b:
		return b
	case b == nil || b == noRules:
		return a
	}
	n := &node{
		rules: slices.Concat(a.rules, b.rules), forms: a.forms | b.forms, below: a.below | b.below,
		edges: slices.Clone(a.edges), document: union(a.document, b.document),
	}
	slices.SortFunc(n.rules, func(x, y *boundRule) int {
		return cmp.Or(y.selectors-x.selectors, cmp.Compare(x.text, y.text))
	})
	n.rules = slices.Compact(n.rules)
	for _, e := range b.edges {
		i, found := slices.BinarySearchFunc(n.edges, e.id, func(e *edge, id string) int { return cmp.Compare(e.id, id) })
		if found {
			joined := *e
			joined.to = union(n.edges[i].to, e.to)
			n.edges[i] = &joined
		} else {
			n.edges = slices.Insert(n.edges, i, e)
		}
	}
	return n
}

// unions remembers, for one walk, the nodes of places that several selectors match. So elements that
// match the same selectors have the same node.
type unions map[[2]*node]*node

func (u *unions) join(a, b *node) *node {
	if a == noRules || b == noRules || a == b {
		return union(a, b)
	}
	if *u == nil {
		*u = unions{}
	}
	key := [2]*node{a, b}
	if (*u)[key] == nil {
		(*u)[key] = union(a, b)
	}
	return (*u)[key]
}

func (n *node) fieldNode(f *field) *node {
	for _, e := range n.edges {
		if e.field == f {
			return e.to
		}
	}
	return noRules
}

func (u *unions) entryNode(n *node, key string) *node {
	found := noRules
	for _, e := range n.edges {
		if e.pattern != nil && e.pattern.matches(key) {
			found = u.join(found, e.to)
		}
	}
	return found
}

func (u *unions) memberNode(n *node, h hop) *node {
	if h.field != nil {
		return n.fieldNode(h.field)
	}
	return u.entryNode(n, h.key)
}

func (u *unions) elementNode(n *node, s *shape, element reflect.Value) *node {
	found := noRules
	for _, e := range n.edges {
		if e.selects(s, element) {
			found = u.join(found, e.to)
		}
	}
	return found
}

func (e *edge) selects(s *shape, element reflect.Value) bool {
	switch e.kind {
	case stepEach:
		return true
	case stepWhere:
		for _, c := range e.where {
			if s, member := c.member.from(s, element); !holdsMatch(c.pattern, s, member) {
				return false
			}
		}
		return true
	default:
		return holdsMatch(e.pattern, s, element)
	}
}

// holdsMatch also looks into a list, because a document may give one value or several: Action, Resource.
func holdsMatch(pattern *glob, s *shape, v reflect.Value) bool {
	if !v.IsValid() {
		return false
	}
	if s = s.of(v); s.kind != listKind {
		return s.kind == leafKind && pattern.matches(text(v))
	}
	for i := range size(v) {
		if holdsMatch(pattern, s.elem, present(reflect.Indirect(v).Index(i))) {
			return true
		}
	}
	return false
}
