// Package convention says what is true of each place of a spec. It binds the catalogue's rows to a type, and holds
// the few facts that take code: IAM's grammar, and the ways of some lists of EC2 and ELBv2.
package convention

import (
	"regexp"
	"slices"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Facts is what is known of one place. It never changes once built.
type Facts struct {
	catalogue.Traits
	// Withheld is true of a reference to a Secret that each Update would send again.
	Withheld bool
	// HoldsWithheld is true above such a reference. The other two are true at their places too.
	HoldsWithheld, HoldsSensitive, HoldsAbsent bool
	// Described is true of a list, or of a reference to a Secret, that has a row.
	Described bool

	// Identity says what makes an element of this list the one that it is.
	Identity *Identity
	// Names are the members that may name an element of this list, plainest first.
	Names []value.Key
	// IdentityPart finds, as its first group, the identity of a string in this list.
	IdentityPart *regexp.Regexp
	// TakesOne reports whether this list takes one element. It is nil for a list that never does.
	TakesOne func(of Resource) bool
	// Set is true of a list whose order means nothing.
	Set bool
	// Lone is true of a list that a document may write as its one element.
	Lone bool
	// Unique holds the members in which no two elements of this list may agree.
	Unique []value.Path
	// Disjoint is the member, a list, of which no two elements may share a value. It may be nil.
	Disjoint *value.Key
	// NamedBy holds the paths from the spec to values that name elements of this list, by its first identifying member.
	NamedBy []value.Path
	// Grants are the lists of which each element of this list bundles several. AWS treats each grant by itself.
	Grants []value.Key
	// Part is true of such a list of grants, and of each of them: taken apart, a grant is no place of its own.
	Part bool
	// Respell gives an element of this list the one spelling that all equivalent ones share.
	Respell func(element value.Value, of Resource) (respelt value.Value, changed bool)
	// Implicit is true of an element that AWS always has and the controller passes over. It may be nil.
	Implicit func(element value.Value) bool
	// Namesakes is the member by which alone the controller knows an element. Those that share it are sent respelt.
	Namesakes string

	// MadeUpMembers are those of this element that AWS makes up.
	MadeUpMembers []value.Key
	// Exclusive holds groups of members of this object that a request may have only one of.
	Exclusive [][]string
	// Pivot is the member on which the meaning of all others in this object depends.
	Pivot string
	// PivotChooses is true if the pivot also says which of the exclusive members the object has.
	PivotChooses bool
	// Audience is the member for whose ignored elements alone this object can stay, without granting more.
	Audience string
	// Bounds is set if this object has a size that has to lie between two other members.
	Bounds *Bounds
	// Shorthand is set if this object has two ways to write one list.
	Shorthand *Shorthand

	// DependsOn holds the places with which this value has to fit.
	DependsOn []Dependency
	// HoldsDependentsOn holds, as paths from the spec, the places on which something beneath this one depends.
	HoldsDependentsOn []value.Path
	// Canonical gives a single value the text that all equivalent ones share.
	Canonical func(value.Value) string
	// Identifies is true of a member that is part of its element's Identity.
	Identifies bool
	// EmptyIsAbsent is true of a list or object in a document that means nothing when it is empty.
	EmptyIsAbsent bool
	// Envelope is true of a member that only frames the others.
	Envelope bool
	// Document holds the facts inside this string, if the catalogue has any.
	Document *Facts

	// isGrammar is set if members holds all that this object may have.
	isGrammar  bool
	absentWhen func(object value.Value) bool
	// linked holds, at the spec, groups of members that have to fit each other.
	linked [][]string

	fields   []*Facts
	members  map[string]*Facts
	elements *Facts
}

// Identity tells the elements of a list apart.
type Identity struct {
	Members []value.Path
	// Variant adds to the members, and is false for an element that has no identity. It may be nil.
	Variant func(element value.Value) (string, bool)
}

// Bounds names three members of one object.
type Bounds struct{ Size, Least, Most value.Key }

// Shorthand names a list, and the member that stands for it when it has one element.
type Shorthand struct{ One, List value.Key }

// Dependency leads to a place from the spec, or else from the object that has the dependent member.
type Dependency struct {
	Path     value.Path
	FromSpec bool
}

// Resource is what conventions need to know beyond a list.
type Resource struct{ Spec, Live value.Value }

// None stands wherever nothing is known, which spares callers nil checks.
var None = &Facts{Names: namesInDocuments}

// Member returns the facts of a member of this object.
func (f *Facts) Member(k value.Key) *Facts {
	if k.Field != nil && len(f.fields) > 0 {
		return f.fields[k.Field.Number]
	}
	if member := f.members[k.Name]; member != nil {
		return member
	}
	return f.Element()
}

// Element returns the facts of each element of this list, or each entry of this map.
func (f *Facts) Element() *Facts {
	if f.elements == nil {
		return None
	}
	return f.elements
}

// Rivals lists the members of this object that exclude the named one.
func (f *Facts) Rivals(name string) (rivals []string) {
	for _, group := range f.Exclusive {
		if i := slices.Index(group, name); i >= 0 {
			rivals = slices.Concat(rivals, group[:i], group[i+1:])
		}
	}
	return rivals
}

// Groups returns Exclusive for two values of this object. In a document, only the values tell what all its members are.
func (f *Facts) Groups(a, b value.Value) [][]string {
	if !f.OneOf || !a.InDocument() {
		return f.Exclusive
	}
	var all []string
	for _, k := range value.Keys(a, b) {
		all = append(all, k.Name)
	}
	return [][]string{all}
}

// GoTogether reports whether a request that changes one of two members of the spec has to take the other into account.
func (f *Facts) GoTogether(a, b string) bool {
	return a == b || slices.ContainsFunc(slices.Concat(f.Exclusive, f.linked), func(group []string) bool {
		return slices.Contains(group, a) && slices.Contains(group, b)
	})
}

// MeansAbsent reports whether a value is only AWS's way to say that there is none.
func (f *Facts) MeansAbsent(v value.Value) bool {
	switch {
	case f.absentWhen != nil:
		return f.absentWhen(v)
	case f.Absent == nil:
		return false
	case v.Kind() != value.Struct:
		return v.Kind().IsLeaf() && v.Text() == string(*f.Absent)
	}
	return !v.IsEmpty() && !slices.ContainsFunc(v.Keys(), func(k value.Key) bool {
		return v.Get(k).Exists() && v.Get(k).Text() != string(*f.Absent)
	})
}
