package value

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Shape is what is known of a Go type, worked out once.
type Shape struct {
	Kind Kind
	// Keys are a struct's members as JSON sees them, in the order of their declaration.
	Keys []Key
	// Element is the shape of a map's or list's elements.
	Element *Shape

	typ              reflect.Type // without the pointer
	pointer, isInt64 bool
	// size is that of a place that holds it.
	size uintptr
	// sorted holds Keys by name, which is the same for a Go type and for its CRD.
	sorted []Key
}

// Field is a member of a struct. Those of embedded structs count too.
type Field struct {
	GoName string
	Shape  *Shape
	// Number is its index in the Keys of its struct.
	Number int
	// IsReference is set for ACK's *Ref members, which exist only in Kubernetes.
	IsReference bool

	owner  *Shape
	offset uintptr
	hash   uint64
}

// AnyShape stands for a place in a document, where only a value tells what is there.
var AnyShape = &Shape{Kind: Any, typ: reflect.TypeFor[any]()}

var (
	shapes        sync.Map // reflect.Type to *Shape
	marshalerType = reflect.TypeFor[json.Marshaler]()
)

// ShapeOf returns the same shape for the same type.
func ShapeOf(t reflect.Type) *Shape {
	if known, ok := shapes.Load(t); ok {
		return known.(*Shape)
	}
	known, _ := shapes.LoadOrStore(t, buildShape(t, map[reflect.Type]*Shape{}))
	return known.(*Shape)
}

func buildShape(t reflect.Type, built map[reflect.Type]*Shape) *Shape {
	if s, ok := built[t]; ok {
		return s
	}
	s := &Shape{Kind: Opaque, typ: t, pointer: t.Kind() == reflect.Pointer, size: t.Size()}
	built[t] = s
	if s.pointer {
		s.typ = t.Elem()
	}
	switch t, zero := s.typ, reflect.Zero(s.typ); {
	case t.Kind() == reflect.Interface && !s.pointer:
		s.Kind = Any
	case t.Kind() == reflect.String:
		s.Kind = Text
	case t.Kind() == reflect.Bool:
		s.Kind = Bool
	case reflect.PointerTo(t).Implements(marshalerType):
		// Times, quantities and the like: JSON does not show their members.
	case zero.CanInt() || zero.CanUint() || zero.CanFloat():
		s.Kind, s.isInt64 = Number, t.Kind() == reflect.Int64
	case t.Kind() == reflect.Struct:
		s.Kind = Struct
		s.addFields(t, 0, built)
		s.sorted = slices.SortedFunc(slices.Values(s.Keys), func(a, b Key) int { return cmp.Compare(a.Name, b.Name) })
	case t.Kind() == reflect.Map && t.Key().Kind() == reflect.String:
		s.Kind, s.Element = Map, buildShape(t.Elem(), built)
	case t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		s.Kind, s.Element = List, buildShape(t.Elem(), built)
	}
	return s
}

func (s *Shape) addFields(t reflect.Type, outer uintptr, built map[reflect.Type]*Shape) {
	for member := range t.Fields() {
		offset := outer + member.Offset
		name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
		switch {
		case member.Anonymous && name == "" && member.Type.Kind() == reflect.Struct:
			s.addFields(member.Type, offset, built)
		case member.IsExported() && name != "-":
			name = cmp.Or(name, member.Name)
			shape := buildShape(member.Type, built)
			s.Keys = append(s.Keys, Key{name, &Field{member.Name, shape, len(s.Keys), isReference(name, shape), s, offset, Hash(name)}})
		}
	}
}

// isReference looks at the shape too, because Kubernetes' own secretKeyRef and the like are real state.
func isReference(name string, s *Shape) bool {
	if s.Kind == List && s.Element != nil {
		s = s.Element
	}
	return strings.HasSuffix(strings.TrimSuffix(name, "s"), "Ref") && len(s.Keys) == 1 && s.Keys[0].Name == "from"
}

// Find finds a struct's member in any letter case. ACK writes reserved words with an underscore: type_.
func (s *Shape) Find(name string) (folded Key, found bool) {
	for _, k := range s.Keys {
		if k.Name == name {
			return k, true
		}
	}
	for _, k := range s.Keys {
		if strings.EqualFold(k.Name, name) || strings.EqualFold(strings.TrimSuffix(k.Name, "_"), name) {
			folded, found = k, true
		}
	}
	return folded, found
}

// Has reports whether a struct has all these members.
func (s *Shape) Has(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		_, found := s.Find(name)
		return !found
	})
}

// Names lists a struct's members.
func (s *Shape) Names() []string {
	names := make([]string, len(s.Keys))
	for i, k := range s.Keys {
		names[i] = k.Name
	}
	return names
}

// Noun names the shape in an error.
func (s *Shape) Noun() string {
	if s.Kind == Number && !reflect.Zero(s.typ).CanFloat() {
		return "a whole number"
	}
	return cmp.Or(map[Kind]string{
		Struct: "an object", Map: "a map", List: "a list", Text: "a string", Bool: "true or false", Number: "a number",
	}[s.Kind], "a single value")
}

// Decode reads JSON as a value of this shape, strictly.
func (s *Shape) Decode(text string) (Value, error) {
	if s.Kind == Any {
		return ParseJSON(text)
	}
	decoded := s.Zero()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoded, decoder.Decode(decoded.reflected().Addr().Interface())
}

// Unmarshal reads JSON that an earlier version of the type may have written, and passes over unknown members.
func (s *Shape) Unmarshal(encoded []byte) (Value, error) {
	if s.Kind == Any {
		return ParseJSON(string(encoded))
	}
	decoded := s.Zero()
	return decoded, json.Unmarshal(encoded, decoded.reflected().Addr().Interface())
}
