package record

import (
	"cmp"
	"slices"
	"time"
)

// Declare returns the record for a spec that makes these claims, which it reorders. A claim that is new or
// has another value is an edit, and a place that is no longer claimed is a removal. If nothing changes,
// the result is r itself.
func (r *Record) Declare(claims []Claim, now time.Time) *Record {
	if r.isCurrent(claims) {
		return r
	}
	slices.SortFunc(claims, func(a, b Claim) int {
		if a.Place != b.Place {
			return cmp.Compare(a.Place, b.Place)
		}
		return cmp.Or(cmp.Compare(b.Role, a.Role), cmp.Compare(a.Value, b.Value))
	})
	claims = slices.CompactFunc(claims, func(a, b Claim) bool { return a.Place == b.Place })

	next, edited, rulesChanged := *r, false, false
	next.text, next.entries = "", make([]entry, 0, len(claims))
	for _, c := range claims {
		old, found := r.find(c.Place)
		e := entry{place: c.Place, value: c.Value, role: c.Role, sent: old.sent || !found && c.Nameless && r.Creating()}
		switch {
		case !r.due(c, old, found):
			if old.role == adopted {
				e.role = adopted
			}
			rulesChanged = rulesChanged || c.Role == Scope && old.value != c.Value
		case old.isDue() && old.value == c.Value:
			e.state, e.before = old.state, old.before
		default:
			e.state, edited, next.overtaken = pending, true, next.overtaken || old.state != landed
		}
		next.entries = append(next.entries, e)
	}
	claimed := next
	for _, e := range r.entries {
		switch {
		case claimed.has(e.place) || len(claims) == 0 || e.role == adopted:
			continue
		case e.role == Scope:
			rulesChanged = true
			continue
		case !e.isGone() && (e.role != alias || !claimed.has(e.owner)):
			next.overtaken = next.overtaken || e.isDue()
			e, edited = entry{place: e.place, owner: e.owner, role: e.role, state: gone}, true
		}
		next.entries = append(next.entries, e)
	}
	slices.SortFunc(next.entries, byPlace)

	// A read may lag behind an Update that carried the last spec. Nothing was sent before the first, and a
	// place that another rule has taken over must be let go at once.
	if edited && len(r.entries) > 0 && !rulesChanged {
		next.touched = now
	}
	if next.touched.Equal(r.touched) && slices.Equal(next.entries, r.entries) {
		return r
	}
	return next.tidy()
}

// Adopt returns the first record of a resource whose spec is about to be filled from AWS, and will then make the
// claims in filled. Whoever applies the manifest again takes all out that it does not declare, and means no removal.
func (r *Record) Adopt(declared, filled []Claim, now time.Time) *Record {
	own, next := Blank(r.uid).Declare(declared, now), Blank(r.uid).Declare(filled, now).clone()
	for i, e := range next.entries {
		if !own.has(e.place) {
			next.entries[i].role = adopted
		}
	}
	return next
}

// isCurrent spares a settled resource the sorting.
func (r *Record) isCurrent(claims []Claim) bool {
	claimed := make([]bool, len(r.entries))
	for _, c := range claims {
		i, found := r.search(c.Place)
		if !found || r.entries[i].value != c.Value || r.entries[i].role != c.Role && r.entries[i].role != adopted || r.entries[i].isGone() {
			return false
		}
		claimed[i] = true
	}
	return !slices.Contains(claimed, false)
}

func byPlace(a, b entry) int { return cmp.Compare(a.place, b.place) }
