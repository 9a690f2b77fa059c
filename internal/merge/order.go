package merge

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// keepsLiveOrder reports whether the order of a list is someone else's to change.
func (w *walker) keepsLiveOrder(at align.Place, l *lists) bool {
	if at.Mode&(syntax.Bare|syntax.OnChange) == 0 {
		return false
	}
	place := orderPlace(at)
	if edit := w.Past.Edit(place); at.Mode == syntax.Bare || edit == nil || edit.Declared == record.Absent {
		return true
	}
	w.noteUnmet(place, orderDigest(place, l.live), true)
	return false
}

func orderPlace(list align.Place) record.Place {
	return record.PlaceOf(value.Mix(list.Hash, value.Hash("order")))
}

func orderDigest(at record.Place, elements []align.Element) record.Digest {
	var hash uint64
	for i := range elements {
		hash = value.Mix(hash, elements[i].Hash())
	}
	return record.DigestOf(at, hash)
}

// arrange lists the slots to send, with the paired ones in the declared order or in AWS's.
func (l *lists) arrange(at align.Place, sent []int32, inDeclaredOrder bool) []int32 {
	switch {
	case at.Facts.Ordered:
		return l.keepPlaces(sent, inDeclaredOrder)
	case inDeclaredOrder:
		return l.weave(sent)
	}
	return l.where(sent, func(s *slot) bool { return s.inSent })
}

// keepPlaces is for a list in which position has a meaning. Someone else's element stays where it is, and the user's
// share the places that they have. A new one follows the declared one before it, or else goes ahead of the one after
// it, or else last.
func (l *lists) keepPlaces(sent []int32, inDeclaredOrder bool) []int32 {
	holders, isPlaced := l.placeHolders()
	// addNew adds the declared elements from i up to the next that has a place, and returns that one.
	addNew := func(i int) int {
		for ; i < len(isPlaced) && !isPlaced[i]; i++ {
			sent = append(sent, l.slotOf[i])
		}
		return i
	}
	first := slices.Index(isPlaced, true)
	next := first
	for j, i := range holders {
		if i == align.Unpaired {
			sent = append(sent, int32(j))
			continue
		}
		if inDeclaredOrder {
			i = next
		}
		if i == first {
			addNew(0)
		}
		sent = append(sent, l.slotOf[i])
		next = addNew(i + 1)
	}
	if first < 0 {
		addNew(0)
	}
	return slices.DeleteFunc(sent, func(slot int32) bool { return !l.slots[slot].inSent })
}

// placeHolders returns the declared element that has the place of each live one, and which of them have any.
func (l *lists) placeHolders() (holders []int, isPlaced []bool) {
	holders, isPlaced = make([]int, len(l.live)), make([]bool, len(l.declared))
	var going, coming []int
	for j := range l.live {
		if holders[j] = int(l.live[j].Partner); l.live[j].Nameless() && !l.slots[j].inSent {
			going = append(going, j)
		}
	}
	for i, slot := range l.slotOf {
		if isPlaced[i] = !l.isNew(slot); l.isNew(slot) && l.declared[i].Nameless() && l.slots[slot].inSent {
			coming = append(coming, i)
		}
	}
	// An element without a name is edited by taking it out and putting another in, which must not move it.
	for k := 0; k < len(going) && len(going) == len(coming); k++ {
		holders[going[k]], isPlaced[coming[k]] = coming[k], true
	}
	return holders, isPlaced
}

// weave lists the slots to send in the declared order. Someone else's element follows the one that it follows in AWS.
func (l *lists) weave(sent []int32) []int32 {
	// borrow adds the live elements from j up to the next paired one.
	borrow := func(j int32) int32 {
		for ; int(j) < len(l.live) && l.live[j].Partner == align.Unpaired; j++ {
			if l.slots[j].inSent {
				sent = append(sent, j)
			}
		}
		return j
	}
	// Those ahead of every paired element lead the list, unless nothing is paired.
	nothingPaired := l.isNew(borrow(0))
	if nothingPaired {
		sent = sent[:0]
	}
	for _, slot := range l.slotOf {
		if l.slots[slot].inSent {
			sent = append(sent, slot)
		}
		if !l.isNew(slot) {
			borrow(slot + 1)
		}
	}
	if nothingPaired {
		borrow(0)
	}
	return sent
}

func (l *lists) isInLiveOrder(sent []int32) bool {
	last := int32(align.Unpaired)
	for _, slot := range sent {
		if !l.isNew(slot) {
			if slot < last {
				return false
			}
			last = slot
		}
	}
	return true
}

// observed lists the slots to compare with: as AWS has them, or rearranged to follow those sent.
func (l *lists) observed(sent []int32, rearranged bool) []int32 {
	if !rearranged {
		return l.where(nil, func(s *slot) bool { return s.inObserved })
	}
	kept := slices.DeleteFunc(slices.Clone(sent), func(i int32) bool { return !l.slots[i].inObserved })
	return l.where(kept, func(s *slot) bool { return s.inObserved && !s.inSent })
}

func (l *lists) where(found []int32, wanted func(*slot) bool) []int32 {
	for i := range l.slots {
		if wanted(&l.slots[i]) {
			found = append(found, int32(i))
		}
	}
	return found
}
