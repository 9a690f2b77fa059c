package merge

import (
	"errors"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

var errParentGoes = errors.New("an element would be removed that holds someone else's elements; " +
	"keep it in the spec, have those removed first or, if you only edited it, name what identifies it with a key(PATH, member, …) rule")

// declaredElement walks an element that AWS lacks.
func (w *walker) declaredElement(list align.Place, e *align.Element) slot {
	at := w.Element(list, e, nil)
	s := w.declaredOnly(at, e.Written())
	if e.Nameless() && !s.is(agreed) {
		w.notes = append(w.notes, note{kind: missing, place: at.Recorded()})
	}
	return s
}

// declaredOnly lets a rule cover an element whole or not at all: a new one starts from its declared value.
func (w *walker) declaredOnly(at align.Place, declared value.Value) slot {
	var none value.Value
	if at.Zero = false; at.Node.Has(syntax.WriteOnly) { // A zero in a list is an element, not an absence.
		if out, settled := w.withhold(at, declared, none); settled {
			return slot{out, true, out.is(agreed)}
		}
	}
	if at.Node.Has(syntax.Default) && !at.CedingOnly && w.Vanishes(at, declared) && !w.isEnforced(at, declared) {
		w.noteCovered(at, syntax.Default, declared, none)
		return slot{outcome: takeLive(none)}
	}
	mode := w.mode(at)
	if (mode == syntax.Bare || mode == syntax.OnChange && !w.Past.Edited(at)) && !w.isEnforced(at, declared) {
		out := w.cede(at, declared, none)
		return slot{out, out.is(sentDeclared), out.is(sentDeclared)}
	}
	// No edit of the element has landed, not even a removal: the controller may have taken it out to put it back.
	for _, e := range w.Past.Edits[at.Recorded()] {
		w.noteUnmet(e.Place, record.Absent, false)
	}
	w.noteDifference(at, declared, none, changed)
	return slot{leave(declared, none), true, false}
}

func (w *walker) isEnforced(at align.Place, v value.Value) bool {
	return at.Node.Below&syntax.Enforce != 0 && w.Holdings(at, v).Enforced
}

// liveElement walks an element that the spec lacks.
func (w *walker) liveElement(list align.Place, e *align.Element) slot {
	if list.Facts.Implicit != nil && list.Facts.Implicit(e.Value) || list.Facts.NamedBy != nil && w.isNamedElsewhere(list, e.Value) {
		return slot{takeLive(e.Written()), true, true}
	}
	at := w.Element(list, e, nil)
	owner, owned := w.OwnerOf(list, e)
	if !owned || w.mode(at) == syntax.Bare || owner.Gone && at.Mode == 0 {
		return w.liveOnly(at, e.Written(), false)
	}
	own := at
	own.Hash = owner.Hash
	if e.Nameless() {
		own.Mode = 0 // An element that is known by its content is the user's in all its parts.
	}
	start, err := w.mark(), w.err
	s := w.liveOnly(own, e.Written(), true)
	switch {
	case s.is(agreed), owner.Gone && err == nil && w.err != nil:
		w.rewind(start)
		w.err = err
		w.noteCeded(at, value.Value{}, e.Value)
		return slot{takeLive(e.Written()), true, true}
	case owner.Gone:
		w.rewind(start)
		return slot{outcome{s.sent, s.sent, agreed}, s.inSent, s.inSent}
	}
	w.notes = append(w.notes, note{kind: unmet, place: own.Recorded(), digest: record.Present, body: w.Body(list, e)})
	return s
}

// entry walks an object that only one side has under its key.
func (w *walker) entry(at align.Place, declared, live value.Value) outcome {
	if declared.Exists() {
		return w.declaredOnly(at, declared).outcome
	}
	if at.Mode != 0 && w.Past.IsStale(at.Recorded(), record.Present) && !w.Past.Edited(at) {
		return keepDeclared(declared)
	}
	return w.liveOnly(at, live, w.Past.Removes(at.Recorded())).outcome
}

// liveOnly takes owned to say that the spec once declared the element.
func (w *walker) liveOnly(at align.Place, live value.Value, owned bool) slot {
	var none value.Value
	switch at.Zero = false; {
	case at.Mode != 0 && !owned && !w.isEnforced(at, live):
		out := w.cede(at, none, live)
		return slot{out, out.is(sentLive), out.is(sentLive)}
	case at.Node.Has(syntax.Default) && !at.CedingOnly && w.Vanishes(at, live) && !w.isEnforced(at, live):
		w.noteCovered(at, syntax.Default, none, live)
		return slot{takeLive(live), true, true}
	}
	held := w.Holdings(at, live)
	if held.HasElements() && !held.Enforced {
		if rest, ok := w.cutDown(at, live); ok {
			return slot{rest, true, true}
		}
		// A bare element goes only during a creation, and what it was created with is not someone else's.
		if at.Mode != syntax.Bare {
			w.fail(at, "%w", errParentGoes)
		}
	}
	start := len(w.notes)
	out := w.differ(at, none, live)
	if !owned {
		w.markStrangers(at, start)
	}
	return slot{out, false, true}
}

// cutDown keeps a statement for its ignored principals alone. Cutting down anything else could widen it.
func (w *walker) cutDown(at align.Place, live value.Value) (outcome, bool) {
	if at.Facts.Audience == "" {
		return outcome{}, false
	}
	start, k := w.mark(), live.KeyOf(at.Facts.Audience)
	w.enterMember(at, live, k)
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
