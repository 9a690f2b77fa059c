package ruleset

import (
	"cmp"
	"slices"

	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Node is one place in the tree that all rules' paths form. Nodes never change once built.
type Node struct {
	// Rules are those that end here, narrowest first.
	Rules []*Rule
	// Forms are those of Rules, and Below those of all rules that end beneath.
	Forms, Below syntax.Form
	// Document is the place after .@json, or nil.
	Document *Node

	edges []*edge
}

// None stands wherever no path leads, which spares callers nil checks.
var None = &Node{}

// Has reports whether a rule of one of the forms ends here.
func (n *Node) Has(forms syntax.Form) bool { return n.Forms&forms != 0 }

// Reaches reports whether such a rule ends here or beneath.
func (n *Node) Reaches(forms syntax.Form) bool { return (n.Forms|n.Below)&forms != 0 }

// First returns the narrowest rule of a form that ends here.
func (n *Node) First(form syntax.Form) *Rule {
	return n.Rules[slices.IndexFunc(n.Rules, func(r *Rule) bool { return r.Form == form })]
}

// Texts lists the rules of these forms that end here.
func (n *Node) Texts(forms syntax.Form) (texts []string) {
	for _, r := range n.Rules {
		if r.Form&forms != 0 {
			texts = append(texts, r.Shown)
		}
	}
	return texts
}

// Nearest returns a rule of one of the forms that ends here or beneath. The node must reach one.
func (n *Node) Nearest(forms syntax.Form) *Rule {
	switch {
	case n.Has(forms):
		return n.Rules[slices.IndexFunc(n.Rules, func(r *Rule) bool { return r.Form&forms != 0 })]
	case n.Document != nil && n.Document.Reaches(forms):
		return n.Document.Nearest(forms)
	}
	return n.edges[slices.IndexFunc(n.edges, func(e *edge) bool { return e.to.Reaches(forms) })].to.Nearest(forms)
}

// union returns the tree of the rules of both. It does not depend on their order.
func union(a, b *Node) *Node {
	switch {
	case a == nil || a == None || a == b:
		return b
	case b == nil || b == None:
		return a
	}
	n := &Node{
		Rules: slices.Concat(a.Rules, b.Rules), Forms: a.Forms | b.Forms, Below: a.Below | b.Below,
		edges: slices.Clone(a.edges), Document: union(a.Document, b.Document),
	}
	slices.SortFunc(n.Rules, func(x, y *Rule) int { return cmp.Or(y.selectors-x.selectors, cmp.Compare(x.Text, y.Text)) })
	n.Rules = slices.Compact(n.Rules)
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

// Unions remembers, for one walk, the nodes of places that several selectors match. So elements that
// match the same selectors have the same node. The zero value is ready.
type Unions struct{ joined map[[2]*Node]*Node }

// Join returns the node with the rules of both.
func (u *Unions) Join(a, b *Node) *Node {
	if a == None || b == None || a == b {
		return union(a, b)
	}
	return u.remember([2]*Node{a, b}, func() *Node { return union(a, b) })
}

// Lift gives a node those rules of one beneath it that decide whose a value is.
func (u *Unions) Lift(to, from *Node) *Node {
	const lifted = syntax.Ceding | syntax.Learn | syntax.Enforce
	if !from.Has(lifted) {
		return to
	}
	return u.Join(to, u.remember([2]*Node{nil, from}, func() *Node {
		rules := slices.DeleteFunc(slices.Clone(from.Rules), func(r *Rule) bool { return r.Form&lifted == 0 })
		return &Node{Rules: rules, Forms: from.Forms & lifted}
	}))
}

func (u *Unions) remember(key [2]*Node, build func() *Node) *Node {
	n := u.joined[key]
	if n == nil {
		if n = build(); u.joined == nil {
			u.joined = map[[2]*Node]*Node{}
		}
		u.joined[key] = n
	}
	return n
}

// Member returns the node of a member of the object at n.
func (u *Unions) Member(n *Node, k value.Key) *Node {
	found := None
	for _, e := range n.edges {
		switch {
		case k.Field != nil && e.key.Field == k.Field:
			return e.to
		case k.Field == nil && e.pattern != nil && e.pattern.Matches(k.Name):
			found = u.Join(found, e.to)
		}
	}
	return found
}

// Element returns the node of an element of the list at n, given in one or more spellings.
func (u *Unions) Element(n *Node, spellings ...value.Value) *Node {
	found := None
	for _, e := range n.edges {
		if e.selects(spellings...) {
			found = u.Join(found, e.to)
		}
	}
	return found
}

// NamesKey reports whether a path spells the key out, as it does the member of an object.
func (n *Node) NamesKey(key string) bool {
	return slices.ContainsFunc(n.edges, func(e *edge) bool { return e.pattern != nil && e.pattern.IsLiteral() && e.pattern.Matches(key) })
}

// ExpectsObject reports whether a path in a document goes on with a name.
func (n *Node) ExpectsObject() bool {
	return slices.ContainsFunc(n.edges, func(e *edge) bool { return e.kind == syntax.StepName })
}

// TakesAsList reports whether the rules here read a lone value of a document as a list of one.
func (n *Node) TakesAsList(v value.Value) bool {
	if n == None || !v.InDocument() {
		return false
	}
	return n.Has(syntax.Order|syntax.Key) || slices.ContainsFunc(n.edges, func(e *edge) bool { return e.takesAsList(v) })
}
