package ruleset

import (
	"slices"
	"strings"

	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Field is a part of the spec that a rule touches: the struct's member at which it ends, or the list, map
// or string that it enters. A rule on the spec itself touches each of its members. A field is stored as
// declared, and learnt, as a whole. The structs on the way to one are Fields too, with Members.
type Field struct {
	// Keys lead to it from the spec.
	Keys value.Path
	// Path is written as in a rule, and GoPath as in a delta.
	Path, GoPath string
	// Members is nil for a field, and otherwise holds by number what a rule touches of the struct.
	Members []*Field
	// Touched holds the keys of the Members, by name.
	Touched []value.Key
	// Ignored is set if a bare path or onchange covers all of it, and Miscompared if the catalogue says that the
	// controller finds differences there that are none.
	Ignored, Miscompared bool
}

// findFields fills in the members of a struct on the way to fields.
func (s *Set) findFields(way *Field, shape *value.Shape, facts *convention.Facts, parent *Node) *Field {
	way.Members = make([]*Field, len(shape.Keys))
	if parent.Has(syntax.Enforce) {
		return way
	}
	var unions Unions
	isIgnored := func(name string) bool {
		k, _ := shape.Find(name)
		return unions.Member(parent, k).Has(syntax.Bare)
	}
	for i, k := range shape.Keys {
		n, rivals := unions.Member(parent, k), facts.Rivals(k.Name)
		forms := parent.Forms | n.Forms
		// A member gives way, as a whole, to an ignored one that excludes it, or to the list that it is short for.
		isShort := facts.Shorthand != nil && facts.Shorthand.One == k && unions.Member(parent, facts.Shorthand.List).Reaches(syntax.Ceding)
		givesWay := isShort || slices.ContainsFunc(rivals, isIgnored)
		if n.Has(syntax.Enforce) || (forms|n.Below)&^syntax.Enforce == 0 && !givesWay {
			continue
		}
		f := &Field{Keys: append(slices.Clip(way.Keys), k), Path: way.Path + "." + k.Name, GoPath: way.GoPath + "." + k.Field.GoName}
		way.Touched = append(way.Touched, k)
		if way.Members[i] = f; forms == 0 && k.Field.Shape.Kind == value.Struct && rivals == nil && !isShort {
			s.findFields(f, k.Field.Shape, facts.Member(k), n)
			continue
		}
		f.Ignored, f.Miscompared = ignoresAll(forms, n), facts.Member(k).WrongComparison
		s.Fields = append(s.Fields, f)
	}
	slices.SortFunc(way.Touched, func(a, b value.Key) int { return strings.Compare(a.Name, b.Name) })
	return way
}

// ignoresAll takes the forms that end at a field or above it, and the field's node.
func ignoresAll(forms syntax.Form, n *Node) bool {
	switch {
	case n.Reaches(syntax.Enforce):
		return false
	case forms&syntax.Bare != 0:
		return true
	}
	return forms&syntax.OnChange != 0 && !n.Reaches(syntax.Undeclared)
}

// Touches reports whether a rule touches the place that these members of the spec lead to, or a part of it.
func (s *Set) Touches(path ...value.Key) bool {
	way := s.Top
	for _, k := range path {
		if way.Members == nil {
			return true
		}
		if way = way.Members[k.Field.Number]; way == nil {
			return false
		}
	}
	return true
}
