// Package record is what a resource's spec declared and what AWS made of it: the annotation's format, and the one
// function by which it changes. It holds values, so that no change of the rules can change what it means.
package record

import (
	"maps"
	"slices"
	"time"

	"github.com/ack-ignore/ackignore/internal/value"
)

const (
	// SettleTime is how long reads may lag behind a write.
	SettleTime = 65 * time.Second
	// RecentTime is how long a read that shows an earlier value counts as stale.
	RecentTime = 2 * time.Minute
	// RestTime is how long a field is left alone after Updates have changed nothing.
	RestTime = 24 * time.Hour

	// triesToRest is how many Updates have to change nothing.
	triesToRest = 2
	// maxMoves is how often a field may change with an Update, and come no nearer, before it is left to the resync.
	maxMoves = 4
)

// Record never changes once built. A nil Record knows nothing, so that nothing is removed or applied once.
type Record struct {
	UID string
	// Began is when the creation did, until its values have landed.
	Began time.Time
	// Fields holds the members of the spec by name. One that was never declared has no entry.
	Fields map[string]Field
	// Others holds a hash for each difference that the last Update was for, besides the fields on trial.
	Others []uint64
	// Masked is set while some values are digests.
	Masked bool
}

// Field is the history of one member of the spec.
type Field struct {
	// Applied is the declared value, as far as it has landed.
	Applied value.Value
	// Digest stands for the last declared value in a record that would not fit otherwise.
	Digest string
	// Pending holds what was declared since, oldest first. The last is the present value.
	Pending []Version
	// Adopted is set while Applied is what adoption filled in. Own is what the manifest had before.
	Adopted bool
	Own     value.Value
	Recent  []Recent
	// Forms holds the one for the present value last, after those of values that are still to go.
	Forms []Form
	Trial Trial
}

// Version is a declared value that is not known to have landed.
type Version struct {
	Value value.Value
	// Sent is set once a call may have carried it.
	Sent bool
	// Until is set when a later value overtakes one that was sent. It may show in AWS up to that time.
	Until time.Time
}

// Recent is what some places held before their edits landed.
type Recent struct {
	Marks Marks     `json:"marks"`
	Until time.Time `json:"until"`
}

// Form is what AWS makes of a declared value. The lists of Of and Is have their elements in one order.
type Form struct {
	Of, Is value.Value
	// Orders holds the order that AWS gives a list, under a digest of the list's place and declared order.
	Orders Marks
}

// Stage says what the last Update proved about a field.
type Stage uint8

// The stages. Their numbers are stored.
const (
	// Untried is a field that no taken Update was for.
	Untried Stage = iota
	// Shared is one that a taken Update was for among others, which proves nothing.
	Shared
	// Alone is one that a taken Update was for alone.
	Alone
	// Held is one whose own Update made no write, and left the resource synced.
	Held
)

// Trial is how far the Updates for a field have come.
type Trial struct {
	Stage Stage `json:"stage,omitempty"`
	// Created is set if Create carried the field, and Sent if an Update may have.
	Created bool `json:"created,omitempty"`
	Sent    bool `json:"sent,omitempty"`
	// Carried is set once a call is known to have carried the present value, and so its write-only parts.
	Carried bool `json:"carried,omitempty"`
	// Before holds the live value of each edited place before the last call, where that was not the applied one.
	Before Marks `json:"before,omitempty"`
	// Bodies holds the contents of removed elements before that call, where they were never declared so.
	Bodies Marks `json:"bodies,omitempty"`
	// Shifted holds the places that moved after a call that proved nothing.
	Shifted Marks `json:"shifted,omitempty"`
	// Nameless holds the elements without a name that were sent while AWS lacked them.
	Nameless Marks `json:"nameless,omitempty"`

	// Differences holds a hash for each touched part that the last taken Update was for.
	Differences []uint64 `json:"differences,omitempty"`
	// Until is when reads must show that Update. Brief is set once they show that it has achieved something.
	Until time.Time `json:"until,omitzero"`
	Brief bool      `json:"brief,omitempty"`
	// Echoed is set if the spec has nothing there, and the Update's answer had what AWS has.
	Echoed bool `json:"echoed,omitempty"`
	// Tries counts the Updates that changed nothing, and Moves those that changed something and landed nothing.
	Tries uint8 `json:"tries,omitempty"`
	Moves uint8 `json:"moves,omitempty"`
	// Strangers counts others' elements before the last Update, and Grown the tries that added one.
	Strangers int   `json:"strangers,omitempty"`
	Grown     uint8 `json:"grown,omitempty"`
	// Retry is when a field that rests gets its next Update.
	Retry time.Time `json:"retry,omitzero"`
}

// Learnt returns the trial of a field whose differences are known to be AWS's form.
func Learnt(differences []uint64, absorbed bool, now time.Time) Trial {
	t := Trial{Stage: Alone, Differences: slices.Sorted(slices.Values(differences)), Tries: triesToRest, Retry: now.Add(RestTime)}
	if absorbed {
		t.Grown = triesToRest
	}
	return t
}

// Refuted reports whether Updates have changed nothing about these differences.
func (t Trial) Refuted(differences uint64) bool {
	return t.IsOver() && slices.Contains(t.Differences, differences)
}

// Absorbed reports whether each try only added an element to AWS's list, and none was the declared one.
func (t Trial) Absorbed() bool { return t.Grown >= triesToRest }

// Of returns the record of a resource whose spec has landed.
func Of(uid string, spec value.Value) *Record {
	r := &Record{UID: uid, Fields: map[string]Field{}}
	for _, k := range spec.Keys() {
		r.set(k.Name, Field{Applied: present(spec.Get(k))})
	}
	return r
}

// Creating reports whether ignored places are still to get their declared values.
func (r *Record) Creating() bool { return r != nil && !r.Began.IsZero() }

// Salt starts the hash of every place and digest.
func (r *Record) Salt() uint64 {
	if r == nil {
		return 0
	}
	return value.Hash(r.UID)
}

// Settled reports whether nothing waits for a read. A field that rests does not.
func (r *Record) Settled() bool {
	for _, f := range r.Fields {
		if f.Pending != nil || f.Trial.isUnderWay() {
			return false
		}
	}
	return !r.Creating()
}

func (t Trial) isUnderWay() bool { return !t.isZero() && !t.IsOver() }

// IsOver reports whether the tries have changed nothing.
func (t Trial) IsOver() bool { return t.Tries >= triesToRest }

func (t Trial) isZero() bool {
	return t.Stage == Untried && !t.Created && !t.Sent && !t.Carried && t.Nameless == nil && t.Moves == 0
}

// Declared returns the last value that the record knows to have been declared.
func (f Field) Declared() value.Value {
	if f.Pending == nil {
		return f.Applied
	}
	return f.Pending[len(f.Pending)-1].Value
}

// Map returns a copy of the record in which each value is replaced.
func (r *Record) Map(replace func(name string, v value.Value) value.Value) *Record {
	next := r.Clone()
	for name, f := range r.Fields {
		f.Applied, f.Own = replace(name, f.Applied), replace(name, f.Own)
		f.Pending, f.Forms = slices.Clone(f.Pending), slices.Clone(f.Forms)
		for i, version := range f.Pending {
			f.Pending[i].Value = replace(name, version.Value)
		}
		for i, form := range f.Forms {
			f.Forms[i].Of, f.Forms[i].Is = replace(name, form.Of), replace(name, form.Is)
		}
		next.Fields[name] = f
	}
	return next
}

// Clone returns a copy whose fields may be replaced.
func (r *Record) Clone() *Record {
	next := *r
	next.Fields = make(map[string]Field, len(r.Fields))
	maps.Copy(next.Fields, r.Fields)
	return &next
}

func (r *Record) set(name string, f Field) {
	if f.isZero() {
		delete(r.Fields, name)
	} else {
		r.Fields[name] = f
	}
}

func (f Field) isZero() bool {
	hasValues := f.Applied.Exists() || f.Digest != "" || f.Pending != nil || f.Forms != nil
	return !hasValues && f.Recent == nil && f.Trial.isZero()
}

// present makes an empty list or map absent, as storing it would.
func present(v value.Value) value.Value {
	if v.Absent() {
		return value.Value{}
	}
	return v
}
