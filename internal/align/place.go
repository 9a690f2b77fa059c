// Package align says which declared value is which live one, and which of them the record knows.
package align

import (
	"net/url"

	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Aligner serves one walk over one resource.
type Aligner struct {
	Resource convention.Resource
	Past     Past

	*Scratch

	unions ruleset.Unions
}

// Place is where a walk stands, and what the rules further up mean there.
type Place struct {
	Node  *ruleset.Node
	Facts *convention.Facts
	// Hash is that of the path, in which an element stands for its identity.
	Hash uint64
	// Mode is the one ceding form that decides here, or 0. By is the node of its rule.
	By   *ruleset.Node
	Mode syntax.Form
	// Zero, Learn and Enforced are set at and beneath such a rule.
	Zero, Learn, Enforced bool

	Context
}

// Context is what a merge has met on its way to a place. It is copied on descent, so nothing is set and restored.
type Context struct {
	// Field is the touched field that the place is in, or nil.
	Field *ruleset.Field
	// InElement is set beneath an element of a list, and InGuess beneath two that are a pair by no key or name.
	InElement, InGuess bool
	// InEdited is set if the nearest element above has an edit that has not landed, or replaces the live one.
	InEdited bool
	// FilledIn is set in a member that only AWS has, of an element that both sides have.
	FilledIn bool
	// Framed is set in a document that only one side has.
	Framed bool
	// CedingOnly is set while the spelling rules are suspended.
	CedingOnly bool
}

// Root returns the place of the spec.
func (a *Aligner) Root(rules *ruleset.Set) Place {
	return Place{}.enter(rules.Root, rules.Facts, a.Past.Salt)
}

func (p Place) enter(n *ruleset.Node, facts *convention.Facts, hash uint64) Place {
	if p.Node, p.Facts, p.Hash = n, facts, hash; n.Forms == 0 {
		return p
	}
	return p.underRules()
}

// underRules applies the rules that end at the place.
func (p Place) underRules() Place {
	n := p.Node
	switch {
	case n.Has(syntax.Enforce):
		return Place{Node: ruleset.None, Facts: p.Facts, Hash: p.Hash, Enforced: true, Context: p.Context}
	case p.Mode == syntax.Bare:
	case n.Has(syntax.Bare):
		p.Mode, p.By = syntax.Bare, n
	case n.Has(syntax.OnChange):
		p.Mode, p.By = syntax.OnChange, n
	case n.Has(syntax.Undeclared):
		p.Mode, p.By = syntax.Undeclared, n
	}
	p.Zero, p.Learn = p.Zero || n.Has(syntax.Zero), p.Learn || n.Has(syntax.Learn)
	return p
}

// Recorded is the place as the record knows it.
func (p Place) Recorded() record.Place { return record.PlaceOf(p.Hash) }

// Unruled is the place with only its conventions.
func (p Place) Unruled() Place { return Place{Node: ruleset.None, Facts: p.Facts, Hash: p.Hash} }

// Lacks reports whether a value counts as absent here.
func (p Place) Lacks(v value.Value) bool {
	switch {
	case p.Facts.Choice:
		return !v.Exists()
	case p.Facts.EmptyIsAbsent:
		return v.IsEmpty() || v.Kind() == value.Text && v.IsZero() && !p.Facts.Lone // That is a list of one.
	}
	return v.Absent()
}

// IsList reports whether a value is a list here, as a lone one in a document may be.
func (p Place) IsList(v value.Value) bool {
	return v.Kind() == value.List || v.InDocument() && (p.Facts.Lone || p.Node.TakesAsList(v))
}

// Member returns the place of an object's member.
func (a *Aligner) Member(object Place, k value.Key) Place {
	return object.enter(a.unions.Member(object.Node, k), object.Facts.Member(k), value.Mix(object.Hash, k.Hash()))
}

// Element returns the place of an element and of its partner, which is nil if there is none.
func (a *Aligner) Element(list Place, e, partner *Element) Place {
	n := e.node
	if partner != nil {
		n = a.unions.Join(n, partner.node)
	}
	return list.enter(n, list.Facts.Element(), e.hash)
}

// AnyElement is Element where the path's hash does not matter.
func (a *Aligner) AnyElement(list Place, element value.Value) Place {
	return list.enter(a.unions.Element(list.Node, element), list.Facts.Element(), list.Hash)
}

// MayOpen is a cheap test for a string that the rules may reach into.
func (p Place) MayOpen(v value.Value) bool {
	return v.Kind() == value.Text && (p.Node.Document != nil || p.Mode != 0 && convention.MayHoldPolicy(v.Text()))
}

// ParseDeclared reads a declared string as AWS would get it.
func (p Place) ParseDeclared(v value.Value) (value.Value, error) {
	if p.Facts.URLDecoded {
		if decoded, err := url.PathUnescape(v.Text()); err == nil {
			return value.ParseJSON(decoded)
		}
	}
	return value.ParseJSON(v.Text())
}

// Open returns the place inside a string that holds one of these documents, unless the rules stay outside.
func (p Place) Open(a, b value.Value) (inside Place, ok bool) {
	n, facts := p.Node.Document, convention.None
	if convention.IsPolicy(a) || convention.IsPolicy(b) {
		facts = convention.Policy
	}
	if ok = n != nil || facts == convention.Policy; n == nil {
		n = ruleset.None
	}
	p.Zero = false
	return p.enter(n, facts, p.Hash), ok
}
