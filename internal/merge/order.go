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

// arrange appends the slots to send. Someone else's element keeps its live place, since position matters in some
// lists. The paired ones share their live places, in the declared order or in AWS's. A new one follows the declared one
// before it, or else goes ahead of the one after it, or else last.
func (l *lists) arrange(sent []int32, inDeclaredOrder bool) []int32 {
	// addNew adds the new elements from i up to the next paired one, and returns that one.
	addNew := func(i int32) int32 {
		for ; int(i) < len(l.slotOf) && l.isNew(l.slotOf[i]); i++ {
			if l.slots[l.slotOf[i]].inSent {
				sent = append(sent, l.slotOf[i])
			}
		}
		return i
	}
	first := int32(slices.IndexFunc(l.slotOf, func(slot int32) bool { return !l.isNew(slot) }))
	next := first
	for j := range l.live {
		i := l.live[j].Partner
		if i == align.Unpaired {
			if l.slots[j].inSent {
				sent = append(sent, int32(j))
			}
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
