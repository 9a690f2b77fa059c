package ignore

import (
	"reflect"
	"slices"
)

// edit collects the changed members of a struct or map in a copy, made at the first change.
type edit struct{ original, copied reflect.Value }

func (e *edit) set(s *shape, h hop, member side) {
	if !member.changed {
		return
	}
	if !e.copied.IsValid() {
		e.copied = s.clone(e.original)
	}
	if h.field != nil {
		assign(e.copied.FieldByIndex(h.field.index), member.value)
	} else {
		e.copied.SetMapIndex(reflect.ValueOf(h.key).Convert(s.typ.Key()), member.value)
	}
}

func (e *edit) result(s *shape) side {
	if !e.copied.IsValid() {
		return side{value: e.original}
	}
	return side{s.wrap(e.copied), true}
}

func (w *walker) walkStruct(p place, declared, live reflect.Value) outcome {
	declaredEdit, liveEdit := edit{original: declared}, edit{original: live}
	visit := func(f *field, n *node) {
		var out outcome
		if a, b := f.of(declared), f.of(live); f.reference && p.inList && declared.IsValid() && (live.IsValid() || w.mode == restoring) {
			out = outcome{side{value: a}, side{a, !equal(f.shape, a, b)}}
		} else {
			w.findings.enter(hop{field: f})
			out = w.walk(p.child(f.shape, n), a, b)
			w.findings.leave()
		}
		if f.shape.elem != nil && p.child(f.shape, n).touched() && !out.declared.value.IsValid() && !out.live.value.IsValid() {
			out = w.agreeOnEmptiness(out, f.emptyIn(declared), f.emptyIn(live), declared.IsValid() && live.IsValid())
		}
		declaredEdit.set(p.shape, hop{field: f}, out.declared)
		liveEdit.set(p.shape, hop{field: f}, out.live)
	}
	if w.visitsAll(p) {
		for _, f := range p.shape.fields {
			visit(f, p.node.fieldNode(f))
		}
	} else {
		for _, e := range p.node.edges {
			visit(e.field, e.to)
		}
	}
	return outcome{declaredEdit.result(p.shape), liveEdit.result(p.shape)}
}

// agreeOnEmptiness makes a covered list or map that has nothing on either side nil on both, or empty on both.
func (w *walker) agreeOnEmptiness(out outcome, declared, live reflect.Value, bothHaveParents bool) outcome {
	switch {
	case !bothHaveParents || declared.IsValid() == live.IsValid():
	case w.mode == restoring:
		out.live = side{declared, true}
	default:
		out.declared = side{live, true}
	}
	return out
}

func (w *walker) walkMap(p place, declared, live reflect.Value) outcome {
	declaredEdit, liveEdit := edit{original: declared}, edit{original: live}
	for _, key := range keysOf(declared, live) {
		at := p.child(p.shape.elem, w.unions.entryNode(p.node, key))
		at.statements = key == policyStatements
		a, b := p.shape.entry(declared, key), p.shape.entry(live, key)
		// An object under a key that users choose is added and removed like an element of a list.
		isObject := at.shape.kind == structKind ||
			(at.shape.of(a).kind == mapKind || at.shape.of(b).kind == mapKind) && !p.node.namesKey(key)

		var out outcome
		w.findings.enter(hop{key: key})
		if isObject && a.IsValid() != b.IsValid() {
			out = w.walkUnpaired(at, a, b)
		} else {
			out = w.walk(at, a, b)
		}
		w.findings.leave()
		declaredEdit.set(p.shape, hop{key: key}, out.declared)
		liveEdit.set(p.shape, hop{key: key}, out.live)
	}
	return outcome{declaredEdit.result(p.shape), liveEdit.result(p.shape)}
}

// keysOf returns the keys of all the maps, sorted so that errors and findings are stable.
func keysOf(values ...reflect.Value) []string {
	var keys []string
	for _, v := range values {
		if v = reflect.Indirect(v); v.Kind() == reflect.Map {
			for key := range v.Seq() {
				keys = append(keys, key.String())
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
