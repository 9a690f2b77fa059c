package align

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Past is what a record means under today's rules, by place. The zero value knows nothing.
type Past struct {
	// Salt starts the hash of every path.
	Salt     uint64
	Creating bool
	// Edits holds, for each place, the edits at it and beneath it.
	Edits map[record.Place][]*record.Edit
	// Former holds the hash of an element that has left the spec, under each other place that AWS may know it by.
	Former map[record.Place]uint64
	// Stale holds the values that only a lagging read would show.
	Stale map[record.Place][]record.Digest
	Forms map[record.Place][]Form
	// Orders holds the Orders of the record's forms.
	Orders map[record.Place]record.Digest
}

// Form is what AWS makes of the value at one place.
type Form struct {
	Of, Is value.Value
	// Live is the place that Is has as an element of AWS's list.
	Live record.Place
}

// Edited reports whether an edit at or beneath the place has not landed.
func (p *Past) Edited(at Place) bool { return len(p.Edits[at.Recorded()]) > 0 }

// Edit returns the edit of just this place, or nil.
func (p *Past) Edit(at record.Place) *record.Edit {
	if edits := p.Edits[at]; len(edits) > 0 && edits[0].Place == at {
		return edits[0]
	}
	return nil
}

// Removes reports whether the place has left the spec, and its removal has not landed.
func (p *Past) Removes(at record.Place) bool {
	e := p.Edit(at)
	return e != nil && e.Declared == record.Absent
}

// IsStale reports whether the place had this value before an edit that has just landed.
func (p *Past) IsStale(at record.Place, live record.Digest) bool {
	return slices.Contains(p.Stale[at], live)
}

// owned reports whether the spec declared a place that it lacks now.
func (p *Past) owned(at record.Place) bool { return p.Removes(at) || p.Stale[at] != nil }

// fillsIn reports whether AWS is known to put just this value where the spec has none.
func (a *Aligner) fillsIn(at Place, v value.Value) bool {
	return slices.ContainsFunc(a.Past.Forms[at.Recorded()], func(f Form) bool {
		return at.Lacks(f.Of) && a.Same(at.Unruled(), f.Is, v, Unordered|Unspaced)
	})
}

// Owner is the element of an earlier spec that a live one stands for.
type Owner struct {
	Hash uint64
	// Gone is set if its removal has landed, so that the read is stale.
	Gone bool
}

// OwnerOf takes a live element that no declared one is paired with.
func (a *Aligner) OwnerOf(list Place, e *Element) (Owner, bool) {
	if len(a.Past.Edits) == 0 && len(a.Past.Stale) == 0 {
		return Owner{}, false
	}
	var gone []uint64
	for _, hash := range [...]uint64{e.hash, a.ContentHash(list, e), a.hashAsSent(list, e)} {
		at := record.PlaceOf(hash)
		if hash == 0 {
			continue
		}
		if a.Past.Removes(at) {
			return Owner{Hash: hash}, true
		}
		if former, found := a.Past.Former[at]; found {
			return Owner{Hash: former}, true
		}
		if a.Past.Stale[at] == nil {
			continue
		}
		if body := a.Body(list, e); a.Past.IsStale(at, record.Present) || body != record.Absent && a.Past.IsStale(at, body) {
			gone = append(gone, hash)
		}
	}
	if gone == nil {
		return Owner{}, false
	}
	return Owner{gone[0], true}, true
}

// Body is a digest of all that an element holds, or Absent if its identity says that already.
func (a *Aligner) Body(list Place, e *Element) record.Digest {
	if e.Nameless() || !e.Value.Kind().IsObject() {
		return record.Absent
	}
	at := a.Element(list, e, nil).Unruled()
	return record.DigestOf(at.Recorded(), a.Hash(at, e.Value, identifying))
}

// hashAsSent is the hash that an element has without the members that AWS makes up, or 0 if it has none.
func (a *Aligner) hashAsSent(list Place, e *Element) uint64 {
	var changes []value.Change
	for _, k := range list.Facts.Element().MadeUpMembers {
		if e.Value.Get(k).Exists() {
			changes = append(changes, value.Change{Key: k})
		}
	}
	if changes == nil {
		return 0
	}
	sent := a.element(list, e.Value.With(changes...))
	if sent.Nameless() {
		return a.contentHash(list, &sent)
	}
	return sent.hash
}

// pairFormed pairs declared elements with what AWS is known to make of them.
func (p *pairing) pairFormed(g group) {
	if len(p.Past.Forms) == 0 && p.list.Facts.Element().MadeUpMembers == nil {
		return
	}
	byPlace := map[record.Place]int32{}
	for _, j := range slices.Backward(g.live) {
		l := &p.live[j]
		if _, owned := p.OwnerOf(p.list, l); owned {
			continue
		}
		byPlace[record.PlaceOf(l.hash)] = j
		if sent := p.hashAsSent(p.list, l); sent != 0 && !l.node.Has(syntax.Bare) {
			byPlace[record.PlaceOf(sent)] = j
		}
	}
	for _, i := range g.declared {
		own := record.PlaceOf(p.declared[i].hash)
		var known []record.Place
		for _, form := range p.Past.Forms[own] {
			known = append(known, form.Live)
		}
		if p.declared[i].by == byContent {
			known = append(known, own)
		}
		for _, at := range known {
			if j, found := byPlace[at]; found && p.live[j].Partner == Unpaired {
				p.link(i, j)
				break
			}
		}
	}
}
