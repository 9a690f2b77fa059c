package ignore

import "reflect"

// equal compares under no rule.
func equal(s *shape, a, b reflect.Value) bool { return deepEqual(s, a, b, false) }

// identical also tells a member that is an empty list or map from a nil one, as some controllers do.
func identical(s *shape, a, b reflect.Value) bool { return deepEqual(s, a, b, true) }

func deepEqual(s *shape, a, b reflect.Value, strict bool) bool {
	if !a.IsValid() || !b.IsValid() {
		return a.IsValid() == b.IsValid()
	}
	if s.kind == dynamicKind {
		if a.Type() != b.Type() {
			return false
		}
		s = s.of(a)
	}
	if s.pointer && a.UnsafePointer() == b.UnsafePointer() {
		return true
	}
	a, b = reflect.Indirect(a), reflect.Indirect(b)
	switch s.kind {
	case structKind:
		for _, f := range s.fields {
			if !deepEqual(f.shape, f.of(a), f.of(b), strict) || strict && f.emptyIn(a).IsValid() != f.emptyIn(b).IsValid() {
				return false
			}
		}
	case mapKind:
		if a.Len() != b.Len() {
			return false
		}
		for entry := a.MapRange(); entry.Next(); {
			if other := b.MapIndex(entry.Key()); !other.IsValid() || !deepEqual(s.elem, present(entry.Value()), present(other), strict) {
				return false
			}
		}
	case listKind:
		if a.Len() != b.Len() {
			return false
		}
		for i := range a.Len() {
			if !deepEqual(s.elem, present(a.Index(i)), present(b.Index(i)), strict) {
				return false
			}
		}
	default:
		return text(a) == text(b)
	}
	return true
}
