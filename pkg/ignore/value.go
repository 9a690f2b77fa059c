package ignore

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
)

// Throughout the package the zero reflect.Value stands for an absent value.
var absent reflect.Value

// present unwraps an element or map entry, and turns nil into absent.
func present(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if v.Kind() == reflect.Pointer && v.IsNil() {
		return absent
	}
	return v
}

// of reads the member from a struct. What omitempty would drop is absent: a stored object cannot
// tell the two apart.
func (f *field) of(parent reflect.Value) reflect.Value {
	if !parent.IsValid() {
		return absent
	}
	v := reflect.Indirect(parent).FieldByIndex(f.index)
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return present(v)
	case reflect.Slice, reflect.Map:
		if v.Len() == 0 {
			return absent
		}
	default:
		if v.IsZero() {
			return absent
		}
	}
	return v
}

// emptyIn returns the member if it is a list or map that is empty but not nil.
func (f *field) emptyIn(parent reflect.Value) reflect.Value {
	if parent.IsValid() && f.shape.elem != nil && !f.shape.pointer {
		if v := reflect.Indirect(parent).FieldByIndex(f.index); !v.IsNil() && v.Len() == 0 {
			return v
		}
	}
	return absent
}

// entry reads one key of a map.
func (s *shape) entry(parent reflect.Value, key string) reflect.Value {
	if !parent.IsValid() {
		return absent
	}
	return present(reflect.Indirect(parent).MapIndex(reflect.ValueOf(key).Convert(s.typ.Key())))
}

// size counts the elements of a list or the entries of a map.
func size(v reflect.Value) int {
	if !v.IsValid() {
		return 0
	}
	return reflect.Indirect(v).Len()
}

// clone returns a settable copy of v that shares v's members, or an empty value if v is absent.
func (s *shape) clone(v reflect.Value) reflect.Value {
	out := reflect.New(s.typ).Elem()
	if s.kind == mapKind {
		out.Set(reflect.MakeMapWithSize(s.typ, size(v)))
		if v.IsValid() {
			for entry := reflect.Indirect(v).MapRange(); entry.Next(); {
				out.SetMapIndex(entry.Key(), entry.Value())
			}
		}
	} else if v.IsValid() {
		out.Set(reflect.Indirect(v))
	}
	return out
}

// wrap turns a value made by clone into what a place of this shape holds.
func (s *shape) wrap(v reflect.Value) reflect.Value {
	if s.pointer {
		return v.Addr()
	}
	return v
}

func assign(place, v reflect.Value) {
	if v.IsValid() {
		place.Set(v)
	} else {
		place.SetZero()
	}
}

// isEmpty reports whether a struct, map or list has nothing in it.
func (s *shape) isEmpty(v reflect.Value) bool {
	if s.kind != structKind {
		return size(v) == 0
	}
	for _, f := range s.fields {
		if f.of(v).IsValid() {
			return false
		}
	}
	return true
}

// text returns a leaf as selectors and comparisons see it.
func text(v reflect.Value) string {
	switch v = reflect.Indirect(v); {
	case v.Kind() == reflect.String:
		return v.String()
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'f', -1, 64)
	}
	// A copy behind a pointer reaches MarshalJSON on either kind of receiver.
	addressable := reflect.New(v.Type())
	addressable.Elem().Set(v)
	encoded, _ := json.Marshal(addressable.Interface()) // What JSON cannot hold is no part of a spec.
	return string(encoded)
}

// accessor is the way from an element to one of its members.
type accessor []hop

// hop names a struct's field or, if that is nil, a map's key.
type hop struct {
	field *field
	key   string
}

func (h hop) from(s *shape, v reflect.Value) (*shape, reflect.Value) {
	if h.field != nil {
		return h.field.shape, h.field.of(v)
	}
	if s = s.of(v); s.kind != mapKind {
		return s, absent
	}
	return s.elem, s.entry(v, h.key)
}

func (a accessor) from(s *shape, v reflect.Value) (*shape, reflect.Value) {
	for _, h := range a {
		s, v = h.from(s, v)
	}
	return s, v
}

func (a accessor) String() string {
	names := make([]string, len(a))
	for i, h := range a {
		if names[i] = h.key; h.field != nil {
			names[i] = h.field.name
		}
	}
	return strings.Join(names, ".")
}
