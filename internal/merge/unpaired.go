package merge

import (
	"errors"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

var errParentGoes = errors.New("an element would be removed that holds someone else's elements; " +
	"keep it in the spec, have those removed first or, if you only edited it, name what identifies it with a key(PATH, member, …) rule")

// declaredElement walks an element that AWS lacks.
func (w *walker) declaredElement(list align.Place, e *align.Element) slot {
	if w.claims = w.claims[:0]; w.Record != nil && w.field != nil {
		w.claims = w.appendElementClaims(w.claims, list, e)
	}
	at := w.Element(list, e, nil)
	s := w.declaredOnly(at, e.Written(), w.noteClaims(at, value.Value{}))
	if e.Nameless() && at.Mode != 0 && !s.is(agreed) {
		w.notes = append(w.notes, note{kind: missing, place: at.Recorded()})
	}
	return s
}

// declaredOnly takes due to say that the element, or a part of it, is an edit. A rule covers it whole or not at
// all: a new element starts from its declared value.
func (w *walker) declaredOnly(at align.Place, declared value.Value, due bool) slot {
	var none value.Value
	if at.Zero = false; at.Node.Has(syntax.WriteOnly) { // A zero in a list is an element, not an absence.
		if out, settled := w.withhold(at, declared, none); settled {
			return slot{out, true, out.is(agreed)}
		}
	}
	if at.Node.Has(syntax.Default) && !w.cedingOnly && w.Vanishes(at, declared) {
		w.noteCovered(at, syntax.Default, declared, none)
		return slot{outcome: takeLive(none)}
	}
	mode := w.mode(at)
	if (mode == syntax.Bare || mode == syntax.OnChange && !due) && !w.isEnforced(at, declared) {
		return slot{outcome: w.cede(at, declared, none)}
	}
	return slot{w.differ(at, declared, none), true, false}
}

func (w *walker) isEnforced(at align.Place, v value.Value) bool {
	return at.Node.Below&syntax.Enforce != 0 && w.Holdings(at, v).Enforced
}

// liveElement walks an element that the spec lacks.
func (w *walker) liveElement(list align.Place, e *align.Element) slot {
	if list.Facts.Implicit != nil && list.Facts.Implicit(e.Value) {
		return slot{takeLive(e.Written()), true, true}
	}
	at := w.Element(list, e, nil)
	if w.Record == nil || w.mode(at)&syntax.Sharing == 0 {
		return w.liveOnly(at, e.Written(), false)
	}
	if name, shared := e.SharedName(list); shared && w.Record.Owns(name) {
		w.notes = append(w.notes, note{kind: disowned, place: name})
	}
	start := w.mark()
	own, content := w.Places(list, e)
	ownsName, ownsContent := w.Record.Owns(own), content != 0 && w.Record.Owns(content)
	if !ownsName && !ownsContent {
		return w.liveOnly(at, e.Written(), false)
	}
	w.noteUnmet(own, 0)
	w.noteUnmet(content, 0)
	// An element that is known by its content is the user's in all its parts.
	if e.Nameless() || ownsContent || w.Record.IsAlias(own) {
		at.Mode = 0
	}
	s := w.liveOnly(at, e.Written(), true)
	if s.is(agreed) {
		w.rewind(start)
		w.noteCeded(w.Element(list, e, nil), value.Value{}, e.Value)
	}
	return s
}

// entry walks an object that only one side has under its key.
func (w *walker) entry(at align.Place, declared, live value.Value) outcome {
	if declared.Exists() {
		return w.declaredOnly(at, declared, w.noteDue(at, declared, live)).outcome
	}
	owned := w.mode(at)&syntax.Sharing != 0 && w.Record.Owns(at.Recorded())
	if owned {
		w.noteUnmet(at.Recorded(), 0)
	}
	return w.liveOnly(at, live, owned).outcome
}

// liveOnly takes owned to say that the spec once declared the element.
func (w *walker) liveOnly(at align.Place, live value.Value, owned bool) slot {
	var none value.Value
	switch at.Zero = false; {
	case at.Mode != 0 && !owned && !w.isEnforced(at, live):
		return slot{w.cede(at, none, live), true, true}
	case at.Node.Has(syntax.Default) && !w.cedingOnly && w.Vanishes(at, live):
		w.noteCovered(at, syntax.Default, none, live)
		return slot{takeLive(live), true, true}
	}
	held := w.Holdings(at, live)
	if held.HasElements() && !held.Enforced {
		if rest, ok := w.cutDown(at, live); ok {
			return slot{rest, true, true}
		}
		w.fail(at, "%w", errParentGoes)
	}
	for _, place := range held.Owned {
		w.noteUnmet(place, 0)
	}
	start := len(w.notes)
	out := w.differ(at, none, live)
	if !owned {
		w.markStrangers(start)
	}
	return slot{out, false, true}
}

// cutDown keeps a statement for its ignored principals alone. Cutting down anything else could widen it.
func (w *walker) cutDown(at align.Place, live value.Value) (outcome, bool) {
	if at.Facts.Audience == "" {
		return outcome{}, false
	}
	start, k := w.mark(), live.KeyOf(at.Facts.Audience)
	w.enterMember(k)
	rest := w.walk(w.Member(at, k), value.Value{}, live.Get(k))
	w.leavePath()
	switch {
	case !rest.sent.Exists():
		w.rewind(start)
		return outcome{}, false
	case rest.is(agreed):
		return takeLive(live), true
	}
	return outcome{live.With(value.Change{Key: k, Value: rest.sent}), live, observedLive}, true
}
