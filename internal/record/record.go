// Package record is what a resource's spec declared and what AWS made of it, as digests: the annotation's
// format and its life. A place is the digest of a path, whose first link is the resource's UID.
package record

import (
	"slices"
	"sort"
	"time"

	"github.com/ack-ignore/ackignore/internal/value"
)

// Record never changes once built. A nil Record knows nothing, so that nothing is removed or applied once.
type Record struct {
	uid string
	// text is what it was parsed from.
	text string
	// began is when the creation did, until every declared value has landed.
	began time.Time
	// touched is when an edit was last noticed or an Update last accepted, while something waits on that.
	touched time.Time
	// overtaken is set from an edit of a place whose last edit has not landed, until a settled read. Meanwhile the
	// place may move for either edit, so no Update counts as accepted.
	overtaken bool
	entries   []entry // sorted by place
	forms     []Form
	trial     trial
}

// Place is a digest of a path.
type Place uint64

// PlaceBits is how much of a hash a Place keeps, from the top.
const PlaceBits = 48

// PlaceOf cuts the hash of a path to what is stored.
func PlaceOf(hash uint64) Place { return Place(hash >> (64 - PlaceBits)) }

// Digest is a digest of a value. It is never 0, which stands for none.
type Digest uint32

// DigestOf cuts the hash of a value to what is stored. The place salts it.
func DigestOf(at Place, hash uint64) Digest { return Digest(value.Mix(uint64(at), hash)) | 1 }

// Role says why a place is recorded.
type Role uint8

// The roles. Their numbers are stored.
const (
	// Owned is a place that is removed from AWS when it leaves the spec.
	Owned Role = iota
	// Once is also applied when its value changes, and only then.
	Once
	// Initial is Once, for the time of the creation.
	Initial
	// Blind is never read back, so it lands when AWS accepts it.
	Blind
	// Scope holds a digest of rules. Places that other rules brought into view are no edits.
	Scope
	// alias is a live element that AWS made of a declared one, its owner, by adding members.
	alias
	// adopted is a place that adoption put into the spec. It may be anyone's, so it is never removed.
	adopted
)

// state says how far an edit has come. The numbers are stored.
type state uint8

const (
	landed state = iota
	pending
	accepted
	// gone has left the spec, and leaving is gone once AWS has accepted that.
	gone
	leaving
)

type entry struct {
	place Place
	// owner is set for an alias.
	owner Place
	value Digest
	// before is the live value when AWS accepted the edit, or 0.
	before Digest
	role   Role
	state  state
	// sent is set for an element without a name that was sent while AWS lacked it, until it is seen there.
	sent bool
}

func (e entry) isGone() bool { return e.state >= gone }

func (e entry) isDue() bool { return e.state == pending || e.state == accepted }

// Claim is one place that the spec declares.
type Claim struct {
	Place Place
	// Value is 0 where only the presence counts.
	Value Digest
	Role  Role
	// Nameless marks an element that is known by its content alone.
	Nameless bool
	// Tracked is set if the last record would hold the place, had the spec declared it then.
	Tracked bool
}

// Form is what AWS makes of the declared value of a field.
type Form struct {
	Place Place
	// Differences is a hash of the declared value and of how the live one differs.
	Differences uint64
	// Sides is a hash of the declared and the live value, order aside. It is 0 unless learn is the field's only rule.
	Sides  uint64
	Learnt time.Time
	// Absorbed is set if each Update added an element to AWS's list, and none was the declared one.
	Absorbed bool
}

// Blank returns a record that knows only its resource.
func Blank(uid string) *Record { return &Record{uid: uid} }

// ForCreation returns the record of a resource for which every declared value is an edit.
// Another try at a creation is the same creation.
func (r *Record) ForCreation(now time.Time) *Record {
	if r.Creating() {
		now = r.began
	}
	return &Record{uid: r.uid, began: now}
}

// Marked returns the record of a resource that carries the Marker.
func Marked(uid string) *Record { return &Record{uid: uid, began: time.UnixMilli(0)} }

// BeganBy reports whether the creation had begun by a time, which is given in whole seconds.
func (r *Record) BeganBy(then time.Time) bool { return r.began.Unix() <= then.Unix() }

// ParsedFrom reports whether the record is just what the text holds.
func (r *Record) ParsedFrom(text string) bool { return text != "" && r.text == text }

// Salt is the hash of the path "spec".
func (r *Record) Salt() uint64 {
	if r == nil {
		return 0
	}
	return value.Hash(r.uid)
}

// Creating reports whether ignored places are still to get their declared values.
func (r *Record) Creating() bool { return r != nil && !r.began.IsZero() }

func (r *Record) find(at Place) (entry, bool) {
	if r == nil {
		return entry{}, false
	}
	if i, found := r.search(at); found {
		return r.entries[i], true
	}
	return entry{}, false
}

func (r *Record) search(at Place) (int, bool) {
	i := sort.Search(len(r.entries), func(i int) bool { return r.entries[i].place >= at })
	return i, i < len(r.entries) && r.entries[i].place == at
}

// Places counts the entries.
func (r *Record) Places() int { return len(r.entries) }

// Owns reports whether the spec declared the place, or an element that AWS made this one of.
func (r *Record) Owns(at Place) bool {
	e, found := r.find(at)
	return found && e.role != adopted
}

func (r *Record) has(at Place) bool {
	_, found := r.search(at)
	return found
}

// IsAlias reports whether the place is that of an element which AWS made of a declared one.
func (r *Record) IsAlias(at Place) bool {
	e, _ := r.find(at)
	return e.role == alias
}

// Spoken reports whether the live element at a place is known to stem from another than the declared one.
// After AWS has accepted its removal, one that is still there may be the declared one with AWS's defaults.
func (r *Record) Spoken(live, declared Place) bool {
	e, found := r.find(live)
	return found && e.role != adopted && e.owner != declared && e.state != leaving
}

// Holds reports whether the place is recorded with this value. 0 asks whether it is not recorded.
func (r *Record) Holds(at Place, value Digest) bool {
	e, _ := r.find(at)
	return e.value == value
}

// Due reports whether the claim is an edit that has not landed.
func (r *Record) Due(c Claim) bool {
	e, found := r.find(c.Place)
	return r.due(c, e, found)
}

func (r *Record) due(c Claim, e entry, found bool) bool {
	switch {
	case c.Role == Owned || c.Role == Scope:
		return false
	case !found || e.isGone() || e.role == alias:
		return c.Tracked || r.Creating()
	case e.role == Owned || e.role == adopted && e.value == 0:
		return false
	}
	return e.isDue() || e.value != c.Value
}

// Waits reports whether the record itself says that an edit of the place has not landed.
func (r *Record) Waits(at Place) bool {
	e, _ := r.find(at)
	return e.isDue()
}

// Form returns what was learnt of a field.
func (r *Record) Form(at Place) (Form, bool) {
	if r != nil {
		if i := slices.IndexFunc(r.forms, func(f Form) bool { return f.Place == at }); i >= 0 {
			return r.forms[i], true
		}
	}
	return Form{}, false
}

// Forms counts what was learnt.
func (r *Record) Forms() int { return len(r.forms) }

// InFlight reports whether something waits for a read.
func (r *Record) InFlight() bool {
	return r != nil && (r.Creating() || r.trial != trial{} || slices.ContainsFunc(r.entries, entry.inFlight))
}

func (e entry) inFlight() bool { return e.state != landed || e.sent }

// AtRest returns the record without anything that is still to be applied or removed.
func (r *Record) AtRest() *Record {
	next := r.clone()
	next.entries = slices.DeleteFunc(next.entries, entry.isGone)
	for i, e := range next.entries {
		next.entries[i] = entry{place: e.place, owner: e.owner, value: e.value, role: e.role}
	}
	next.trial = trial{}
	next.endCreation()
	return next.tidy()
}

func (r *Record) endCreation() {
	r.began, r.entries = time.Time{}, slices.DeleteFunc(r.entries, func(e entry) bool { return e.role == Initial })
}

func (r *Record) clone() *Record {
	next := *r
	next.text, next.entries, next.forms = "", slices.Clone(r.entries), slices.Clone(r.forms)
	return &next
}

// tidy drops the time once nothing waits on it, so that equal states have equal texts.
func (r *Record) tidy() *Record {
	if r.trial == (trial{}) && !slices.ContainsFunc(r.entries, entry.inFlight) {
		r.touched, r.overtaken = time.Time{}, false
	}
	return r
}
