package ignore

import "reflect"

// settle applies the rules that decide a place as a whole.
func (w *walker) settle(p place, declared, live reflect.Value) (outcome, bool) {
	n := p.node
	if p.undeclared == nil && p.zero == nil && n.forms&^(formOrder|formKey) == 0 && n.document == nil {
		return outcome{}, false
	}
	if (n.forms != 0 || p.shape.kind == leafKind) && identical(p.shape, declared, live) {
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
