package ignore

import (
	"fmt"
	"reflect"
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
	// trialDepth counts the trial pairings that this walk is made for.
	trialDepth int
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

// touched reports whether a path leads here, or a rule further up reaches down.
func (p place) touched() bool { return p.node != noRules || p.undeclared != nil || p.zero != nil }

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
