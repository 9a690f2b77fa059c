package ignore

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"
)

type kind uint8

const (
	leafKind kind = iota
	structKind
	mapKind
	listKind
	// dynamicKind is an interface, as in a JSON document: only a value tells its shape.
	dynamicKind
)

// shape is what the walk needs to know of a Go type, worked out once.
type shape struct {
	kind    kind
	typ     reflect.Type // without the pointer
	pointer bool
	fields  []*field // of a struct
	// identifying are those of a struct's fields that may identify it in a list, plainest first.
	identifying []accessor
	elem        *shape // of a map or list
	// holdsReferences is set if an ACK reference lies anywhere beneath.
	holdsReferences bool
}

// field is a member of a struct as JSON sees it, so those of embedded structs count too.
type field struct {
	name, goName string
	index        []int
	shape        *shape
	reference    bool
	salt         uint64
}

var (
	shapes        sync.Map // reflect.Type to *shape
	marshalerType = reflect.TypeFor[json.Marshaler]()
	dynamicShape  = &shape{kind: dynamicKind, typ: reflect.TypeFor[any]()}
)

func shapeOf(t reflect.Type) *shape {
	if known, ok := shapes.Load(t); ok {
		return known.(*shape)
	}
	built := map[reflect.Type]*shape{}
	s := buildShape(t, built)
	// A type may contain itself, so references are spread upwards until nothing changes.
	for changed := true; changed; {
		changed = false
		for _, each := range built {
			if !each.holdsReferences && each.reachesReference() {
				each.holdsReferences, changed = true, true
			}
		}
	}
	for _, each := range built {
		each.identifying = rankMembers(each, each.fieldNames())
	}
	known, _ := shapes.LoadOrStore(t, s)
	return known.(*shape)
}

func buildShape(t reflect.Type, built map[reflect.Type]*shape) *shape {
	if s, ok := built[t]; ok {
		return s
	}
	s := &shape{typ: t, pointer: t.Kind() == reflect.Pointer}
	built[t] = s
	if s.pointer {
		s.typ = t.Elem()
	}
	switch t := s.typ; {
	case t.Kind() == reflect.Interface && !s.pointer:
		s.kind = dynamicKind
	case reflect.PointerTo(t).Implements(marshalerType):
		// Times, quantities and the like are leaves: JSON does not show their members.
	case t.Kind() == reflect.Struct:
		s.kind, s.fields = structKind, buildFields(t, nil, built)
	case t.Kind() == reflect.Map && t.Key().Kind() == reflect.String:
		s.kind, s.elem = mapKind, buildShape(t.Elem(), built)
	case t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		s.kind, s.elem = listKind, buildShape(t.Elem(), built)
	}
	return s
}

func buildFields(t reflect.Type, outer []int, built map[reflect.Type]*shape) (fields []*field) {
	for member := range t.Fields() {
		index := slices.Concat(outer, member.Index)
		name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
		switch {
		case member.Anonymous && name == "" && member.Type.Kind() == reflect.Struct:
			fields = append(fields, buildFields(member.Type, index, built)...)
		case member.IsExported() && name != "-":
			f := &field{name: cmp.Or(name, member.Name), goName: member.Name, index: index, shape: buildShape(member.Type, built)}
			f.reference, f.salt = f.isReference(), hashText(f.name)
			fields = append(fields, f)
		}
	}
	return fields
}

// isReference looks at the shape too, because Kubernetes' own secretKeyRef and the like are real state.
func (f *field) isReference() bool {
	s := f.shape
	if s.kind == listKind && s.elem != nil {
		s = s.elem
	}
	return strings.HasSuffix(strings.TrimSuffix(f.name, "s"), "Ref") && len(s.fields) == 1 && s.fields[0].name == "from"
}

func (s *shape) reachesReference() bool {
	return s.elem != nil && s.elem.holdsReferences ||
		slices.ContainsFunc(s.fields, func(f *field) bool { return f.reference || f.shape.holdsReferences })
}

// of returns the shape of a value that stands in a place of shape s.
func (s *shape) of(v reflect.Value) *shape {
	if s.kind == dynamicKind && v.IsValid() {
		return shapeOf(v.Type())
	}
	return s
}

// field finds a member in any letter case. ACK writes reserved words with an underscore: type_.
func (s *shape) field(name string) *field {
	var folded *field
	for _, f := range s.fields {
		if f.name == name {
			return f
		}
		if strings.EqualFold(f.name, name) || strings.EqualFold(strings.TrimSuffix(f.name, "_"), name) {
			folded = f
		}
	}
	return folded
}

func (s *shape) fieldNames() []string {
	names := make([]string, len(s.fields))
	for i, f := range s.fields {
		names[i] = f.name
	}
	return names
}

func (s *shape) isText() bool { return s.kind == leafKind && s.typ.Kind() == reflect.String }

// noun names the shape in an error.
func (s *shape) noun() string {
	switch zero := reflect.Zero(s.typ); {
	case s.kind == structKind:
		return "an object"
	case s.kind == mapKind:
		return "a map"
	case s.kind == listKind:
		return "a list"
	case s.isText():
		return "a string"
	case zero.Kind() == reflect.Bool:
		return "true or false"
	case zero.CanInt() || zero.CanUint():
		return "a whole number"
	case zero.CanFloat():
		return "a number"
	}
	return "a single value"
}
