package ignore

import (
	"fmt"
	"reflect"
	"slices"
)

// mode says which side gives way where a rule covers a difference.
type mode uint8

const (
	// updating gives the declared side the live value.
	updating mode = iota
	// creating is updating, except that a bare path keeps what is declared and only adds the rest.
	creating
	// restoring gives the live side the declared value.
	restoring
)

// walker makes one walk over a declared and a live value. It never writes to either: a changed
// branch is copied, and all else is shared.
type walker struct {
	mode   mode
	unions unions
	// findings is nil unless the caller asked what differs.
	findings *findings
	err      error
}

// place is where the walk stands, and what rules further up mean there.
type place struct {
	shape *shape
	node  *node
	// undeclared and zero are the nodes further up that have such a rule, or nil.
	undeclared, zero *node
	// inList is set within a list that a rule touches, where references are carried over.
	inList bool
	// cedingOnly suspends the rules that only say what counts as the same.
	cedingOnly bool
	// statements is set at the Statement member of a document.
	statements bool
}

func (p place) child(s *shape, n *node) place {
	p.shape, p.node, p.statements = s, n, false
	return p
}

// side is one of the two values as the walk leaves it.
type side struct {
	value   reflect.Value
	changed bool
}

type outcome struct{ declared, live side }

func unchanged(declared, live reflect.Value) outcome {
	return outcome{side{value: declared}, side{value: live}}
}

func (o outcome) changed() bool { return o.declared.changed || o.live.changed }

func (o outcome) agrees(s *shape) bool { return equal(s, o.declared.value, o.live.value) }

// giveWay resolves a covered difference in favour of the side that the mode prefers.
func (w *walker) giveWay(declared, live reflect.Value) outcome {
	if w.mode == restoring {
		return keepDeclared(declared)
	}
	return outcome{side{live, true}, side{value: live}}
}

func keepDeclared(declared reflect.Value) outcome {
	return outcome{side{value: declared}, side{declared, true}}
}

// visitsAll reports whether members matter here that no path names.
func (w *walker) visitsAll(p place) bool {
	return p.undeclared != nil || p.zero != nil || p.inList && p.shape.holdsReferences || w.findings.wantsAll()
}

func (w *walker) walk(p place, declared, live reflect.Value) outcome {
	if p.node == noRules && !w.visitsAll(p) || !declared.IsValid() && !live.IsValid() {
		return unchanged(declared, live)
	}
	if p.node.has(formUndeclared) || w.mode == creating && p.node.has(formBare) {
		p.undeclared = p.node
	}
	if p.node.has(formZero) {
		p.zero = p.node
	}
	start := w.findings.mark()
	out, settled := w.settle(p, declared, live)
	if !settled {
		out = w.descend(p, declared, live)
	}
	// Half of a removal must not be sent, nor half of something new: if one side is absent and the
	// two still differ, defaults and zeros have nothing to say about the members.
	if declared.IsValid() != live.IsValid() && w.mode != restoring && !p.cedingOnly && out.changed() && !out.agrees(p.shape) {
		w.findings.rewind(start)
		p.cedingOnly = true
		out = w.descend(p, declared, live)
	}
	w.findings.addUncovered(start, p.shape, out)
	return out
}

// settle applies the rules that decide a place as a whole.
func (w *walker) settle(p place, declared, live reflect.Value) (outcome, bool) {
	n := p.node
	if p.undeclared == nil && p.zero == nil && n.forms&^(formOrder|formKey) == 0 && n.document == nil {
		return outcome{}, false
	}
	if (n.forms != 0 || p.shape.kind == leafKind) && equal(p.shape, declared, live) {
		return unchanged(declared, live), true
	}
	if w.mode == restoring {
		covered := n.has(formBare|formDefault|formCase|formFormat|formWriteOnly) || n.document != nil ||
			p.undeclared != nil && declared.IsValid() != live.IsValid() || w.sameValue(p, declared, live)
		return keepDeclared(declared), covered
	}

	switch {
	case n.has(formBare) && w.mode == updating:
		w.findings.addCeded(w, p, n, declared, live)
		return w.cede(p, declared, live), true
	case p.undeclared != nil && !declared.IsValid():
		w.findings.addCeded(w, p, p.undeclared, declared, live)
		return w.giveWay(declared, live), true
	case p.cedingOnly:
	case n.has(formWriteOnly) && declared.IsValid() && (!live.IsValid() || p.zero != nil && w.exactly().hash(p.shape, noRules, true, live) == 0):
		w.findings.addSame(formWriteOnly, declared, live, n)
		return keepDeclared(declared), true
	case w.mode == creating && n.has(formBare) && !n.has(spelling):
	case w.sameValue(p, declared, live):
		w.findings.addSame(spelling, declared, live, n, p.zero)
		return w.giveWay(declared, live), true
	}
	return outcome{}, false
}

// cede hands a place to the live side, but for write-only values beneath it, which only the spec has.
func (w *walker) cede(p place, declared, live reflect.Value) outcome {
	switch {
	case p.node.has(formWriteOnly) && !live.IsValid():
		return keepDeclared(declared)
	case p.node.below&formWriteOnly != 0 && live.IsValid():
		findings := w.findings
		w.findings = nil
		completed := w.descend(p, declared, live).live
		w.findings = findings
		return outcome{side{completed.value, true}, completed}
	}
	return w.giveWay(declared, live)
}

// sameValue reports whether the two are different spellings of one value.
func (w *walker) sameValue(p place, declared, live reflect.Value) bool {
	if !p.node.has(spelling) && p.zero == nil {
		return false
	}
	h, zero := w.exactly(), p.zero != nil
	if p.shape.of(declared).kind == leafKind || p.shape.of(live).kind == leafKind {
		return p.node.document == nil && h.inside(p.shape, p.node, zero, declared) == h.inside(p.shape, p.node, zero, live)
	}
	// Objects and lists are walked member by member, unless both amount to nothing.
	if !p.node.has(formDefault) && (declared.IsValid() == live.IsValid() || p.node.below&formBare != 0) ||
		w.mode == creating && p.node.below&formBare != 0 && declared.IsValid() {
		return false
	}
	return h.inside(p.shape, p.node, zero, declared) == 0 && h.inside(p.shape, p.node, zero, live) == 0
}

func (w *walker) exactly() hasher { return hasher{unions: &w.unions} }

func (w *walker) loosely() hasher { return hasher{unions: &w.unions, loose: true} }

func (w *walker) descend(p place, declared, live reflect.Value) outcome {
	var out outcome
	switch p.shape.kind {
	case dynamicKind:
		return w.walkDynamic(p, declared, live)
	case structKind:
		out = w.walkStruct(p, declared, live)
	case mapKind:
		out = w.walkMap(p, declared, live)
	case listKind:
		out = w.walkList(p, declared, live)
	default:
		if p.node.document != nil && p.shape.isText() {
			return w.walkDocument(p, declared, live)
		}
		return unchanged(declared, live)
	}
	// A parent that the rules emptied goes too, if the other side has none.
	if out.declared.changed && !live.IsValid() && p.shape.isEmpty(out.declared.value) {
		out.declared.value = absent
	}
	if out.live.changed && !declared.IsValid() && p.shape.isEmpty(out.live.value) {
		out.live.value = absent
	}
	return out
}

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
			out.live = side{a, !equal(f.shape, a, b)}
		} else {
			w.findings.enter(hop{field: f})
			out = w.walk(p.child(f.shape, n), a, b)
			w.findings.leave()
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

// walkUnpaired walks an element that only one side has. A rule covers it whole or not at all: a new
// element starts from its declared value, and a removed one is not kept alive by an ignored member.
func (w *walker) walkUnpaired(p place, declared, live reflect.Value) outcome {
	if w.mode == restoring && live.IsValid() {
		return w.walk(p, declared, live)
	}
	start := w.findings.mark()
	if p.undeclared != nil || p.node.has(ceding|formDefault|formWriteOnly) {
		p.zero = nil // A zero in a list is an element, not an absence.
		if out := w.walk(p, declared, live); out.agrees(p.shape) {
			return out
		}
		w.findings.rewind(start)
	}
	out := unchanged(declared, live)
	if w.mode == restoring && w.walk(p, declared, live).live.changed {
		return keepDeclared(declared)
	}
	w.findings.addUncovered(start, p.shape, out)
	return out
}

// fail records why the values cannot be merged. It names a rule, never a value or a live key.
func (w *walker) fail(p place, format string, args ...any) {
	if w.err != nil || w.mode == restoring {
		return
	}
	n := p.node
	if n == noRules {
		n = p.undeclared
	}
	for len(n.rules) == 0 {
		if n.document != nil {
			n = n.document
		} else {
			n = n.edges[0].to
		}
	}
	w.err = fmt.Errorf("rule `%s`: %w", n.rules[0], fmt.Errorf(format, args...))
}
