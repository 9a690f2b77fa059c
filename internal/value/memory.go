package value

import (
	"encoding/json"
	"reflect"
	"unsafe"
)

// A Value is an address with its shape, because a merge spends most of its time reading members, and reflection
// makes that several times dearer. This file holds the address arithmetic. Each step checks the shape and the
// bounds, so a mistake is a panic and never a stray access.

type sliceHeader struct {
	data             unsafe.Pointer
	length, capacity int
}

// held is a document that a Go interface holds, with that interface, so that it can be put back as it was.
type held struct {
	node
	original reflect.Value
}

var heldShape = &Shape{Kind: Any, typ: AnyShape.typ}

func document(n *node) Value { return Value{AnyShape, unsafe.Pointer(n)} }

func (v Value) node() *node { return (*node)(v.at) }

func (v Value) slice() *sliceHeader { return (*sliceHeader)(v.at) }

func (v Value) reflected() reflect.Value { return reflect.NewAt(v.shape.typ, v.at).Elem() }

// field returns the address of a struct's member.
func (v Value) field(f *Field) unsafe.Pointer {
	if v.shape != f.owner && v.shape.typ != f.owner.typ {
		panic("value: a field of another type")
	}
	return unsafe.Add(v.at, f.offset)
}

// element returns the address of a list's element.
func (v Value) element(i int) unsafe.Pointer {
	if v.shape.Kind != List || uint(i) >= uint(v.slice().length) {
		panic("value: no such element")
	}
	return unsafe.Add(v.slice().data, uintptr(i)*v.shape.Element.size)
}

// view returns what stands in a place of this shape.
func view(s *Shape, place unsafe.Pointer) Value {
	switch {
	case s.pointer:
		return pointee(s, place)
	case s.Kind >= Map && *(*unsafe.Pointer)(place) == nil: // The first word of each of these is nil just if it is.
		return Value{}
	case s.Kind == Any:
		return viewInterface(Value{s, place}.reflected())
	}
	return Value{s, place}
}

func pointee(s *Shape, place unsafe.Pointer) Value {
	if at := *(*unsafe.Pointer)(place); at != nil {
		return Value{s, at}
	}
	return Value{}
}

// viewCopy is view for a map's entry, which has no address.
func viewCopy(s *Shape, entry reflect.Value) Value {
	if s.pointer {
		return pointee(s, unsafe.Pointer(new(entry.UnsafePointer())))
	}
	copied := s.Zero()
	copied.reflected().Set(entry)
	return view(s, copied.at)
}

// viewInterface reads what an interface holds as a document.
func viewInterface(original reflect.Value) Value {
	encoded, _ := json.Marshal(original.Interface()) // What JSON cannot hold is no part of a spec.
	h := &held{node{kind: Opaque, text: string(encoded)}, original}
	if parsed, _ := ParseJSON(h.text); parsed.Exists() {
		h.node = *parsed.node()
	}
	return Value{heldShape, unsafe.Pointer(h)}
}

// Zero returns a new zero value of a Go type.
func (s *Shape) Zero() Value { return Value{s, reflect.New(s.typ).UnsafePointer()} }

// slot returns what a field, entry or element has to be set to, to hold v.
func (v Value) slot() reflect.Value {
	switch {
	case v.shape == nil:
		return reflect.Value{}
	case v.shape == heldShape:
		return (*held)(v.at).original
	case v.shape == AnyShape:
		return reflect.ValueOf(new(v.Interface())).Elem()
	case v.shape.pointer:
		return reflect.NewAt(v.shape.typ, v.at)
	}
	return v.reflected()
}

// assign sets a place of shape s in a value that no one else has seen yet.
func assign(s *Shape, place unsafe.Pointer, v Value) {
	switch isOwn := v.shape == nil || v.shape == s; {
	case s.pointer && isOwn:
		*(*unsafe.Pointer)(place) = v.at
	case s.pointer:
		reflect.NewAt(reflect.PointerTo(s.typ), place).Elem().Set(v.reflected().Addr())
	case s.Kind == List && v.shape == nil:
		*(*sliceHeader)(place) = sliceHeader{}
	case s.Kind == List && isOwn:
		*(*sliceHeader)(place) = *v.slice()
	case v.shape == nil:
		Value{s, place}.reflected().SetZero()
	default:
		Value{s, place}.reflected().Set(v.slot())
	}
}

// newList returns a list of the shape with count zero elements. An empty one is not nil.
func (s *Shape) newList(count int) Value {
	if s.Element.pointer {
		return Value{s, unsafe.Pointer(new(make([]unsafe.Pointer, count)))}
	}
	list := s.Zero()
	list.reflected().Set(reflect.MakeSlice(s.typ, count, count))
	return list
}

// One returns a Go list that holds just one of v's elements.
func (v Value) One(i int) Value {
	return Value{v.shape, unsafe.Pointer(&sliceHeader{v.element(i), 1, 1})}
}
