// Package convention holds what is true of AWS's lists and documents. A new convention is a row in the
// table of its service's file. Rows are found by the fields that a type has, so they hold alike for a
// controller's Go type, for a type built from its CRD, and for the same shape in another service.
package convention

import (
	"slices"
	"strings"
	"sync"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Facts is what is known of one place. It never changes once built.
type Facts struct {
	catalogue.Row
	// HoldsWithheld is true above a withheld reference, and HoldsSensitive at and above a sensitive value.
	HoldsWithheld, HoldsSensitive bool
	// MadeUpMembers are those of this element that AWS makes up.
	MadeUpMembers []value.Key

	// Identity says what makes an element of this list the one that it is.
	Identity *Identity
	// Names are the members that may name an element of this list, plainest first.
	Names []value.Key
	// Set is true of a list whose order means nothing.
	Set bool
	// Lone is true of a list that a document may write as its one element.
	Lone bool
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

	// Exclusive holds groups of members of this object that a request may have only one of.
	Exclusive [][]string
	// Echoes is true if AWS adds the others of such a group as mere names for the one that was given.
	Echoes bool
	// Pivot is the member on which the meaning of all others in this object depends.
	Pivot string
	// PivotChooses is true if the pivot also says which of the exclusive members the object has.
	PivotChooses bool
	// Audience is the member for whose ignored elements alone this object can stay, without granting more.
	Audience string
	// Bounded names a size in this object that has to lie between minSize and maxSize.
	Bounded string

	// Canonical gives a single value the text that all equivalent ones share.
	Canonical func(value.Value) string
	// Identifies is true of a member that is part of its element's Identity.
	Identifies bool
	// Filled is true of a member that AWS fills in where it is not given.
	Filled bool
	// Choice is true of an object that means something even when it is empty.
	Choice bool
	// EmptyIsAbsent is true of a list or object in a document that means nothing when it is empty.
	EmptyIsAbsent bool
	// Envelope is true of a member that only frames the others.
	Envelope bool
	// Unmanaged is true of a document that the controller leaves alone when the spec has none.
	Unmanaged bool
	// URLDecoded is true of a document that the controller URL-decodes before it sends it.
	URLDecoded bool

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

// Resource is what conventions need to know beyond a list.
type Resource struct{ Spec, Live value.Value }

// None stands wherever nothing is known, which spares callers nil checks.
var None = &Facts{Names: documentNames}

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

// row is one convention.
type row struct {
	// object lists members by which a struct is known. list does so for the elements of a list.
	object, list string
	// named, if set, is the name of the field that holds the list.
	named string
	// apply gets the struct, or the list and the shape of its elements.
	apply func(f *Facts, s *value.Shape)
}

var (
	rows  = slices.Concat(ec2Rows, elbv2Rows, s3Rows, tagRows, serviceRows)
	known sync.Map // *value.Shape to *Facts
)

// Of returns the facts that follow from the members of a spec, whatever its kind.
func Of(spec *value.Shape) *Facts {
	f, ok := known.Load(spec)
	if !ok {
		f, _ = known.LoadOrStore(spec, builder{}.build("spec", spec))
	}
	return f.(*Facts)
}

// builder holds the places that are built, since a type may contain itself.
type builder map[place]*Facts

type place struct {
	name  string
	shape *value.Shape
}

func (b builder) build(name string, s *value.Shape) *Facts {
	if f := b[place{name, s}]; f != nil {
		return f
	}
	f := &Facts{Names: documentNames, fields: slices.Repeat([]*Facts{None}, len(s.Keys))}
	b[place{name, s}] = f
	for i, k := range s.Keys {
		f.fields[i] = b.build(k.Name, k.Field.Shape)
	}
	if s.Element != nil {
		f.elements = b.build(name, s.Element)
	}
	isList := s.Kind == value.List && s.Element.Kind == value.Struct
	if isList {
		f.Names = namesOf(name, s.Element)
	}
	for _, r := range rows {
		switch {
		case r.object != "" && s.Has(strings.Fields(r.object)...):
			r.apply(f, s)
		case r.list != "" && isList && (r.named == "" || r.named == name) && s.Element.Has(strings.Fields(r.list)...):
			r.apply(f, s.Element)
		}
	}
	return f
}

// edit changes the facts of those named members that the struct has. Other structs may share the old ones.
func (f *Facts) edit(s *value.Shape, names string, change func(*Facts, *value.Shape)) {
	for _, k := range keys(s, names) {
		own := *f.fields[k.Field.Number]
		change(&own, k.Field.Shape)
		f.fields[k.Field.Number] = &own
	}
}

// identify makes a list a set whose elements are known by these members.
func (f *Facts) identify(element *value.Shape, names string) {
	f.Set, f.Identity = true, &Identity{}
	for _, k := range keys(element, names) {
		f.Identity.Members = append(f.Identity.Members, value.Path{k})
	}
	f.elements.edit(element, names, func(member *Facts, _ *value.Shape) { member.Identifies = true })
}

// identifyBy returns a row's function that only calls identify.
func identifyBy(names string) func(*Facts, *value.Shape) {
	return func(f *Facts, element *value.Shape) { f.identify(element, names) }
}

// exclude returns a row's function for a group of members that exclude each other.
func exclude(names string) func(*Facts, *value.Shape) {
	return func(f *Facts, s *value.Shape) {
		var group []string
		for _, k := range keys(s, names) {
			group = append(group, k.Name)
		}
		f.Exclusive = append(f.Exclusive, group)
	}
}

// keys returns those of the named members that the struct has.
func keys(s *value.Shape, names string) (found []value.Key) {
	for name := range strings.FieldsSeq(names) {
		if k, ok := s.Find(name); ok {
			found = append(found, k)
		}
	}
	return found
}
