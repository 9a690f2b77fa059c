package merge

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// slot is what becomes of an element, or of a pair of them. An element may be null, so flags say who has it.
type slot struct {
	outcome
	inSent, inObserved bool
}

// lists is the state of the walk over two lists. Slots holds one for each live element, and then one for
// each declared element that has no partner.
type lists struct {
	declared, live []align.Element
	slots          []slot
	// slotOf holds the slot of each declared element.
	slotOf []int32
}

func (w *walker) list(at align.Place, declaredList, liveList value.Value) outcome {
	declared, live := w.Read(at, declaredList), w.Read(at, liveList)
	if err := w.Pair(at, declared, live); err != nil {
		w.fail(at, "%w", err)
		return w.differ(at, declaredList, liveList)
	}
	l := lists{declared: declared.Elements, live: live.Elements}
	all := w.walkElements(at, &l)
	if at.Facts.Namesakes != "" && !all.is(agreed) && l.spellOutNamesakes(at.Facts.Namesakes) {
		all &^= sentDeclared
	}

	if at.Facts.Disjoint != nil && !all.is(agreed) && l.separate(*at.Facts.Disjoint) {
		all &^= sentDeclared
	}
	if at.Facts.Unique != nil && !all.is(agreed) {
		w.refuseClashes(at, &l)
	}

	ordered := at.Node.Has(syntax.Order)
	if at.Facts.Set && !ordered && all.is(sentLive|observedLive|agreed) {
		return takeLive(liveList)
	}
	sent := l.arrange(at, w.Indexes.Take(len(l.slots)), true)
	inOrder := l.isInLiveOrder(sent)
	switch {
	case inOrder:
	case ordered:
		w.noteCovered(at, syntax.Order, declaredList, liveList)
	case at.Facts.Set:
		inOrder = true
	case w.keepsLiveOrder(at, &l):
		sent, inOrder = l.arrange(at, sent[:0], false), true
	case w.isFormOfOrder(at, &l):
		ordered = true
	case all.is(agreed) || w.in.Detail != Explaining:
		w.noteDifference(at, declaredList, liveList, reordered)
		all &^= agreed
	}
	if inOrder && all.is(sentLive|observedLive|agreed) {
		return takeLive(liveList)
	}

	like := declaredList.Or(liveList)
	out := outcome{declaredList, liveList, all & (agreed | sentDeclared | observedLive)}
	if !all.is(sentDeclared) || declared.Split || !slices.Equal(sent, l.slotOf) {
		out.sent, out.traits = build(like, sent, func(i int32) value.Value { return l.slots[i].sent }), out.traits&^sentDeclared
		if len(sent) == 0 && (!declaredList.Exists() || !liveList.Exists() || at.Facts.EmptyIsAbsent) {
			out.sent = value.Value{}
		}
	}
	switch rearranged := ordered || at.Facts.Set && !like.InDocument(); {
	case out.is(agreed):
		out.observed, out.traits = out.sent, out.traits&^observedLive
	case !all.is(observedLive) || live.Split || rearranged && liveList.Exists():
		out.observed = build(liveList.Or(like), l.observed(sent, rearranged), func(i int32) value.Value { return l.slots[i].observed })
		out.traits &^= observedLive
	}
	return out
}

// build writes a document's one element alone, if the list it is like does so.
func build(like value.Value, slots []int32, pick func(int32) value.Value) value.Value {
	if len(slots) == 1 && like.Kind() != value.List {
		return pick(slots[0]).At(like)
	}
	return like.WithElements(len(slots), func(i int) value.Value { return pick(slots[i]) })
}

// walkElements fills the slots, and returns the traits that they all have.
func (w *walker) walkElements(at align.Place, l *lists) traits {
	start, all := len(w.notes), allTraits
	l.slots, l.slotOf = w.slots.Take(len(l.live))[:len(l.live)], w.Indexes.Take(len(l.declared))[:len(l.declared)]
	for i := range l.declared {
		d := &l.declared[i]
		if l.slotOf[i] = d.Partner; d.Partner == align.Unpaired {
			w.enterElement(at, d, nil)
			l.slotOf[i], l.slots = int32(len(l.slots)), append(l.slots, w.declaredElement(at, d))
		} else {
			partner := &l.live[d.Partner]
			w.enterElement(at, d, partner)
			l.slots[d.Partner] = w.paired(at, d, partner)
		}
		w.leavePath()
		all &= l.slots[l.slotOf[i]].traits
	}
	missing, strangers := len(l.slots) > len(l.live) && !all.is(agreed), 0
	for j := range l.live {
		if e := &l.live[j]; e.Partner == align.Unpaired {
			w.enterElement(at, e, nil)
			l.slots[j] = w.liveElement(at, e)
			w.leavePath()
			all, strangers = all&l.slots[j].traits, strangers+1
		}
	}
	// Ignored elements would keep their parents apart, and a selector would name one version of an element.
	if at.InGuess || at.Facts.IdentityPart != nil {
		w.suggestHere(at, start)
	}
	if missing {
		w.notes = append(w.notes, note{kind: beside, count: strangers})
	}
	return all
}

func (w *walker) paired(list align.Place, d, l *align.Element) slot {
	at := w.Element(list, d, l)
	at.InElement, at.InGuess, at.InEdited = true, at.InGuess || isGuess(d, l), d.Leftover || w.Past.Edited(at)
	rest, _ := align.Rest(list, at, d.Value)
	out := w.walk(rest, d.Value, l.Value)
	if !out.is(agreed) {
		// A controller that removes an element before it adds the new one must be shown all of it.
		if w.Past.Forms[at.Recorded()] != nil {
			out.observed, out.traits = l.Value, out.traits|observedLive
		}
		if replaced := record.PlaceOf(l.Hash()); w.Past.Removes(replaced) {
			w.noteUnmet(replaced, record.Present, false)
		}
	}
	// Each side gets its own spelling back, or the live one where the two agree.
	if d.Respelt() || l.Respelt() {
		switch {
		case out.is(agreed | sentLive):
			out = takeLive(l.Written())
		case out.is(agreed):
			out.traits = agreed
		case out.is(sentDeclared):
			out.sent = d.Written()
		}
		if out.is(observedLive) {
			out.observed = l.Written()
		}
	}
	return slot{out, true, true}
}

// spellOutNamesakes respells each new element that shares a member with one that stays, and reports whether there is any.
func (l *lists) spellOutNamesakes(member string) (found bool) {
	staying := map[string]bool{}
	for j := range l.live {
		if l.slots[j].inSent {
			staying[l.live[j].Value.Member(member).Text()] = true
		}
	}
	for i, slot := range l.slotOf {
		if d := &l.declared[i]; l.isNew(slot) && d.Respelt() && staying[d.Value.Member(member).Text()] {
			l.slots[slot].sent, found = d.Value, true
		}
	}
	return found
}

func (l *lists) isNew(slot int32) bool { return int(slot) >= len(l.live) }
