// Package align says which declared value is which live one, and which of them the record knows.
package align

import (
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
	// Zero, Learn, Omitted and Enforced are set at and beneath such a rule.
	Zero, Learn, Omitted, Enforced bool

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
	// Rekeyed is set in an element that a key rule identifies, in place of the catalogue.
	Rekeyed bool
	// Hidden is set at and beneath a value that is sensitive or write-only.
	Hidden bool
}

// Root returns the place of the spec.
func (a *Aligner) Root(rules *ruleset.Set) Place {
	return Place{}.enter(rules.Root, rules.Facts, a.Past.Salt)
}

func (p Place) enter(n *ruleset.Node, facts *convention.Facts, hash uint64) Place {
	p.Hidden = p.Hidden || facts.Sensitive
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
	p.Omitted, p.Hidden = p.Omitted || n.Has(syntax.Omit), p.Hidden || n.Has(syntax.WriteOnly)
	return p
}

// Recorded is the place as the record knows it.
func (p Place) Recorded() record.Place { return record.PlaceOf(p.Hash) }

// Unruled is the place with only its conventions.
func (p Place) Unruled() Place { return Place{Node: ruleset.None, Facts: p.Facts, Hash: p.Hash} }

// AsDeclared is the place with its rules set aside, for a value that has to be sent as the spec has it.
func (p Place) AsDeclared() Place {
	p.Hidden = p.Hidden || p.Node.Below&syntax.WriteOnly != 0 // Without its rule, a write-only part would be printed.
	return Place{Node: ruleset.None, Facts: p.Facts, Hash: p.Hash, By: p.By, Enforced: p.Enforced, Context: p.Context}
}

// HasKey reports whether a key rule says what identifies the elements of this list. It has no say over grants.
func (p Place) HasKey() bool { return p.Node.Has(syntax.Key) && p.Facts.Grants == nil }

// IsWhole reports whether one writer has all of the value here. A rule that names a part takes it apart after all.
func (p Place) IsWhole() bool { return p.Facts.Whole && p.Mode != 0 && p.Node.Below == 0 }

// Lacks reports whether a value counts as absent here.
func (p Place) Lacks(v value.Value) bool {
	switch {
	case p.Facts.HoldsAbsent && p.Facts.MeansAbsent(v):
		return true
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
