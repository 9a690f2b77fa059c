package ignore

import (
	"errors"
	"reflect"
	"slices"
)

var documentList = shapeOf(reflect.TypeFor[[]any]())

// walkDynamic walks a place in a document, where only the values tell what stands there.
func (w *walker) walkDynamic(p place, declared, live reflect.Value) outcome {
	declaredShape, liveShape := p.shape.of(declared), p.shape.of(live)
	hasList := declaredShape.kind == listKind || liveShape.kind == listKind
	namesMember := slices.ContainsFunc(p.node.edges, func(e *edge) bool { return e.kind == stepName })
	switch ruled := p.node != noRules || p.undeclared != nil; {
	case hasList && namesMember && !p.statements:
		w.fail(p, "%w", errors.New("the document has a list where the path expects an object; enter it with [*]"))
		return unchanged(declared, live)
	case ruled && (hasList || p.statements) || p.node.takesAsList(declaredShape, declared) || p.node.takesAsList(liveShape, live):
		return w.walkAsLists(p, declared, live)
	case !declared.IsValid():
		p.shape = liveShape
	case !live.IsValid() || declaredShape == liveShape:
		p.shape = declaredShape
	default:
		return unchanged(declared, live)
	}
	return w.descend(p, declared, live)
}

// takesAsList reports whether the rules here read a lone value as a list of one.
func (n *node) takesAsList(s *shape, v reflect.Value) bool {
	if !v.IsValid() || s.kind == listKind {
		return false
	}
	return n.has(formOrder|formKey) || slices.ContainsFunc(n.edges, func(e *edge) bool {
		switch e.kind {
		case stepWhere:
			return true
		case stepEach:
			// On an object of objects, such as a policy's Condition, [*] means each of them.
			return s.kind != mapKind || slices.ContainsFunc(keysOf(v), func(key string) bool {
				return s.elem.of(s.entry(v, key)).kind != mapKind
			})
		default:
			return e.kind == stepPattern && s.kind == leafKind
		}
	})
}

// walkAsLists puts lone values in lists, and afterwards writes both as the side that prevails does.
func (w *walker) walkAsLists(p place, declared, live reflect.Value) outcome {
	isLone := func(v reflect.Value) bool { return v.IsValid() && p.shape.of(v).kind != listKind }
	asList := func(v reflect.Value) reflect.Value {
		if isLone(v) {
			return listOfOne(v)
		}
		return v
	}
	lists := p
	lists.shape = documentList
	// A Go interface may hold a list of some other type, which is then compared as it is.
	for _, list := range []reflect.Value{declared, live} {
		if list.IsValid() && !isLone(list) && list.Type() != documentList.typ {
			return unchanged(declared, live)
		}
	}
	out := w.descend(lists, asList(declared), asList(live))

	preferLone := isLone(declared)
	if w.mode != restoring && out.agrees(documentList) || !declared.IsValid() {
		preferLone = isLone(live)
	}
	reshape := func(s *side, original reflect.Value) {
		if preferLone && size(s.value) == 1 {
			s.value = present(s.value.Index(0))
		}
		s.changed = s.changed || isLone(s.value) != isLone(original)
	}
	reshape(&out.declared, declared)
	reshape(&out.live, live)
	return out
}

func listOfOne(v reflect.Value) reflect.Value { return reflect.ValueOf([]any{v.Interface()}) }

// namesKey reports whether a path spells the key out, as it does the member of an object.
func (n *node) namesKey(key string) bool {
	return slices.ContainsFunc(n.edges, func(e *edge) bool {
		return e.pattern != nil && e.pattern.isLiteral() && e.pattern.matches(key)
	})
}
