package convention

import (
	"maps"
	"slices"
	"strings"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/value"
)

// spot is a place in a tree of facts that is being built. Its facts are its own, and may be changed.
type spot struct {
	*Facts
	shape *value.Shape
	// parent is nil at the spec. key leads from it to a member.
	parent *spot
	key    value.Key
	// anyCase is set in a document whose keys are folded.
	anyCase bool
	// owned holds the facts that belong to one place. All others are shared by the places of one shape.
	owned map[*Facts]bool
}

func newTree(spec *value.Shape) *spot {
	root := &spot{shape: spec, owned: map[*Facts]bool{}}
	root.Facts = root.own(plain(spec, map[*value.Shape]*Facts{}))
	return root
}

// plain returns the facts that a shape has without any row. A type may contain itself.
func plain(s *value.Shape, built map[*value.Shape]*Facts) *Facts {
	if s.Kind.IsLeaf() || s.Kind == value.Any {
		return None
	}
	if f := built[s]; f != nil {
		return f
	}
	f := &Facts{Names: namesInDocuments, fields: make([]*Facts, len(s.Keys))}
	built[s] = f
	for i, k := range s.Keys {
		f.fields[i] = plain(k.Field.Shape, built)
	}
	if s.Element != nil {
		f.elements = plain(s.Element, built)
	}
	if s.Kind == value.List && s.Element.Kind == value.Struct {
		f.Names = leafKeys(s.Element, plainNames)
	}
	return f
}

func (s *spot) own(f *Facts) *Facts {
	if s.owned[f] {
		return f
	}
	own := *f
	own.fields, own.members = slices.Clone(f.fields), maps.Clone(f.members)
	s.owned[&own] = true
	return &own
}

func (s *spot) child(f *Facts, shape *value.Shape, k value.Key) *spot {
	return &spot{Facts: s.own(f), shape: shape, parent: s, key: k, anyCase: s.anyCase, owned: s.owned}
}

func (s *spot) root() *spot {
	if s.parent == nil {
		return s
	}
	return s.parent.root()
}

// follow returns nil where the type has no such place, and for a nil spot.
func (s *spot) follow(steps ...string) *spot {
	for _, step := range steps {
		switch {
		case s == nil:
		case step == catalogue.Each:
			s = s.each()
		case step == catalogue.Document:
			s = s.document()
		default:
			s = s.member(step)
		}
	}
	return s
}

func (s *spot) each() *spot {
	shape := s.shape.Element
	if s.shape.Kind == value.Any {
		shape = s.shape
	}
	if shape == nil {
		return nil
	}
	each := s.child(s.Element(), shape, value.Key{})
	s.elements = each.Facts
	return each
}

func (s *spot) document() *spot {
	if s.shape.Kind != value.Text {
		return nil
	}
	if s.Document == nil {
		s.Document = None
	}
	inside := s.child(s.Document, value.AnyShape, value.Key{})
	s.Document, inside.anyCase = inside.Facts, s.AnyCase
	return inside
}

func (s *spot) member(name string) *spot {
	if s.shape.Kind == value.Struct {
		k, found := s.shape.Find(name)
		if !found {
			return nil
		}
		member := s.child(s.fields[k.Field.Number], k.Field.Shape, k)
		s.fields[k.Field.Number] = member.Facts
		return member
	}

	shape := s.shape
	switch s.shape.Kind {
	case value.Map:
		shape = s.shape.Element
	case value.Any:
	default:
		return nil
	}
	if s.anyCase {
		name = strings.ToLower(name)
	}
	if s.members == nil {
		s.members = map[string]*Facts{}
	}
	if s.members[name] == nil {
		s.members[name] = plain(shape, map[*value.Shape]*Facts{})
	}
	member := s.child(s.members[name], shape, value.Key{Name: name})
	s.members[name] = member.Facts
	return member
}

// isInStructs reports whether only structs lie above, so that one path from the spec leads here.
func (s *spot) isInStructs() bool {
	return s.parent == nil || s.parent.shape.Kind == value.Struct && s.parent.isInStructs()
}

// pathFrom returns the keys that lead here from a spot further up.
func (s *spot) pathFrom(above *spot) value.Path {
	if s.Facts == above.Facts {
		return nil
	}
	path := s.parent.pathFrom(above)
	if s.key.Name == "" {
		return path
	}
	return append(path, s.key)
}

// markAbove changes the facts of each place that holds this one.
func (s *spot) markAbove(mark func(*Facts)) {
	for above := s.parent; above != nil; above = above.parent {
		mark(above.Facts)
	}
}
