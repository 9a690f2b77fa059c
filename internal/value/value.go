// Package value gives one view of Go values and parsed documents. Values never change: an edit makes a
// copy that shares all else with the original.
package value

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unsafe"
)

// Kind is what a value is.
type Kind uint8

// The kinds. An object in a document is a Map.
const (
	None Kind = iota
	Text
	Number
	Bool
	Null
	// Opaque is a single value that is only ever compared whole.
	Opaque
	Struct
	Map
	List
	// Any is the kind of no value, only of a shape.
	Any
)

// IsLeaf reports whether nothing lies beneath.
func (k Kind) IsLeaf() bool { return k != None && k < Struct }

// IsObject reports whether there are members.
func (k Kind) IsObject() bool { return k == Struct || k == Map }

// Value is a Go value or a part of a document. The zero Value is absent.
type Value struct {
	shape *Shape
	// at is the address of a value of the shape's type, or of a node if the shape's kind is Any.
	at unsafe.Pointer
}

// node is a part of a document.
type node struct {
	kind Kind
	// position is a member's place in the text, since items holds an object's members sorted by key.
	position  int32
	key, text string
	items     []node
}

// Key names a member: a struct's field or, if that is nil, a key of a map.
type Key struct {
	Name  string
	Field *Field
}

// Of views a pointer to a Go value.
func Of(object any) Value {
	pointer := reflect.ValueOf(object)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return Value{}
	}
	return Value{ShapeOf(pointer.Type()), pointer.UnsafePointer()}
}

// Kind is None for an absent value.
func (v Value) Kind() Kind {
	switch {
	case v.shape == nil:
		return None
	case v.shape.Kind == Any:
		return v.node().kind
	}
	return v.shape.Kind
}

// Shape is nil for an absent value, and of kind Any in a document.
func (v Value) Shape() *Shape { return v.shape }

// InDocument reports whether no Go type says what may stand in the value's place.
func (v Value) InDocument() bool { return v.shape != nil && v.shape.Kind == Any }

// Exists is also true of an empty Go list or map.
func (v Value) Exists() bool { return v.shape != nil }

// Absent also holds for an empty Go list or map, which a stored object cannot tell from none.
func (v Value) Absent() bool {
	return v.shape == nil || (v.shape.Kind == Map || v.shape.Kind == List) && v.Len() == 0
}

// Or returns v, or else other if v does not exist.
func (v Value) Or(other Value) Value {
	if v.Exists() {
		return v
	}
	return other
}

// Len counts the elements of a list or the entries of a map.
func (v Value) Len() int {
	switch {
	case v.shape == nil:
	case v.shape.Kind == List:
		return v.slice().length
	case v.shape.Kind == Any:
		return len(v.node().items)
	case v.shape.Kind == Map:
		return v.reflected().Len()
	}
	return 0
}

// Index returns an element of a list.
func (v Value) Index(i int) Value {
	if v.shape.Kind == Any {
		return document(&v.node().items[i])
	}
	return view(v.shape.Element, v.element(i))
}

// Elements returns those of a list, in a slice of the caller's own.
func (v Value) Elements() []Value {
	elements := make([]Value, v.Len())
	for i := range elements {
		elements[i] = v.Index(i)
	}
	return elements
}

// Get returns a member, or nothing if v is no object.
func (v Value) Get(k Key) Value {
	if f := k.Field; f != nil && v.shape == f.owner && f.Shape.pointer {
		return pointee(f.Shape, unsafe.Add(v.at, f.offset))
	}
	return v.lookUp(k)
}

func (v Value) lookUp(k Key) Value {
	switch kind := v.Kind(); {
	case kind == Struct && k.Field != nil:
		member := view(k.Field.Shape, v.field(k.Field))
		// What omitempty would drop is absent.
		if s := k.Field.Shape; !s.pointer && s.Kind < Map && member.reflected().IsZero() {
			return Value{}
		}
		return member
	case kind != Map:
	case v.shape.Kind == Any:
		items := v.node().items
		if i := sort.Search(len(items), func(i int) bool { return items[i].key >= k.Name }); i < len(items) && items[i].key == k.Name {
			return document(&items[i])
		}
	default:
		if entry := v.reflected().MapIndex(v.mapKey(k)); entry.IsValid() {
			return viewCopy(v.shape.Element, entry)
		}
	}
	return Value{}
}

func (v Value) mapKey(k Key) reflect.Value { return reflect.ValueOf(k.Name).Convert(v.shape.typ.Key()) }

// KeyOf returns the key that a name has in this object.
func (v Value) KeyOf(name string) Key {
	if v.Kind() == Struct {
		if k, found := v.shape.Find(name); found {
			return k
		}
	}
	return Key{Name: name}
}

// Member is Get for code that has only a name.
func (v Value) Member(name string) Value { return v.Get(v.KeyOf(name)) }

// Keys lists the members of either object by name. Callers must not change the result.
func Keys(a, b Value) []Key {
	if like := a.Or(b); like.Kind() == Struct {
		return like.shape.sorted
	}
	keys := a.appendKeys(make([]Key, 0, max(a.Len(), b.Len())))
	if b.Exists() && (!a.InDocument() || !b.InDocument() || !slices.EqualFunc(keys, b.node().items, func(k Key, n node) bool { return k.Name == n.key })) {
		keys = b.appendKeys(keys)
	} else if a.InDocument() {
		return keys // A document has them sorted.
	}
	slices.SortFunc(keys, func(x, y Key) int { return cmp.Compare(x.Name, y.Name) })
	return slices.Compact(keys)
}

// Keys lists an object's members by name.
func (v Value) Keys() []Key { return Keys(v, Value{}) }

func (v Value) appendKeys(keys []Key) []Key {
	switch {
	case v.Kind() != Map:
	case v.InDocument():
		for i := range v.node().items {
			keys = append(keys, Key{Name: v.node().items[i].key})
		}
	default:
		for key := range v.reflected().Seq() {
			keys = append(keys, Key{Name: key.String()})
		}
	}
	return keys
}

// Text returns a single value as selectors and comparisons see it.
func (v Value) Text() string {
	switch {
	case v.shape == nil:
		return ""
	case v.shape.Kind == Text:
		return *(*string)(v.at)
	case v.shape.Kind == Any:
		return v.node().text
	}
	return v.format()
}

func (v Value) format() string {
	switch {
	case !v.shape.Kind.IsLeaf():
		return ""
	case v.shape.Kind == Bool:
		return strconv.FormatBool(*(*bool)(v.at))
	case v.shape.isInt64:
		return strconv.FormatInt(*(*int64)(v.at), 10)
	case v.shape.Kind == Number && v.reflected().CanFloat():
		return strconv.FormatFloat(v.reflected().Float(), 'f', -1, 64)
	}
	// A pointer reaches MarshalJSON on either kind of receiver.
	encoded, _ := json.Marshal(v.reflected().Addr().Interface()) // What JSON cannot hold is no part of a spec.
	return string(encoded)
}

// Float returns a number's value.
func (v Value) Float() (float64, bool) {
	if v.Kind() != Number {
		return 0, false
	}
	number, err := strconv.ParseFloat(v.Text(), 64)
	return number, err == nil
}

// IsZero reports whether a single value is 0, "", false or the like. Null is not.
func (v Value) IsZero() bool {
	switch {
	case !v.InDocument():
		return !v.Exists() || v.reflected().IsZero() || v.shape.typ.Kind() == reflect.Slice && v.slice().length == 0
	case v.node().kind == Number:
		mantissa, _, _ := strings.Cut(strings.ToLower(v.node().text), "e")
		return strings.Trim(mantissa, "-0.") == ""
	}
	return v.node().kind == Text && v.node().text == "" || v.node().kind == Bool && v.node().text == "false"
}

// IsEmpty reports whether an object or list has nothing in it.
func (v Value) IsEmpty() bool {
	if v.Kind() == Struct {
		return !slices.ContainsFunc(v.shape.Keys, func(k Key) bool { return !v.Get(k).Absent() })
	}
	return !v.Kind().IsLeaf() && v.Len() == 0
}

// Interface returns the value as it would stand in its place, or nil.
func (v Value) Interface() any {
	switch {
	case !v.Exists():
		return nil
	case v.shape != AnyShape:
		return v.slot().Interface()
	}
	var plain any
	decoder := json.NewDecoder(strings.NewReader(v.JSON()))
	decoder.UseNumber()
	_ = decoder.Decode(&plain) // It was read from JSON.
	return plain
}

// Plain is Interface without the pointer.
func (v Value) Plain() any {
	if v.Exists() && !v.InDocument() {
		return v.reflected().Interface()
	}
	return v.Interface()
}

// Path leads from an element to a member, through objects and lists.
type Path []Key

// In returns what a path through objects alone leads to.
func (p Path) In(v Value) Value {
	for _, k := range p {
		v = v.Get(k)
	}
	return v
}

// Any reports whether the test holds for some value that the path reaches.
func (p Path) Any(v Value, test func(Value) bool) bool {
	switch {
	case v.Kind() == List:
		for i := range v.Len() {
			if p.Any(v.Index(i), test) {
				return true
			}
		}
		return false
	case len(p) == 0:
		return v.Exists() && test(v)
	}
	return v.Kind().IsObject() && p[1:].Any(v.Get(p[0]), test)
}

func (p Path) String() string {
	names := make([]string, len(p))
	for i, k := range p {
		names[i] = k.Name
	}
	return strings.Join(names, ".")
}
