package record

import (
	"time"

	"github.com/ack-ignore/ackignore/internal/value"
)

// Event is something that happened in a reconcile.
type Event interface{ isEvent() }

type (
	// Declared is the spec that a reconcile begins with.
	Declared struct{ Spec value.Value }
	// Adopted is an adoption. Filled is the spec that it stores in place of the declared one.
	Adopted struct{ Declared, Filled value.Value }
	// Kept is the user's first edit of these adopted fields. What they left in them is theirs from now on.
	Kept struct {
		Reading
		Names []string
	}
	// Read is a read of AWS. Only one of a synced resource proves anything.
	Read struct {
		Reading
		Synced bool
	}
	// Answered brings the forms that a call has shown, by field.
	Answered struct{ Forms map[string]Form }
	// Released says that these fields have no more use for their forms.
	Released struct{ Names []string }
	// Creating precedes Create.
	Creating struct{ Spec value.Value }
	// Created follows a Create that AWS has taken whole.
	Created struct{}
	// CreationOver says that nothing more of a creation is to be applied.
	CreationOver struct{}
	// Sending precedes an Update.
	Sending struct{ Update }
	// Updated follows it.
	Updated struct {
		Update
		Outcome Outcome
		// Echoed holds the fields that the spec lacks, and that a clean answer gave back as AWS had them.
		Echoed []string
	}
)

func (Declared) isEvent()     {}
func (Adopted) isEvent()      {}
func (Kept) isEvent()         {}
func (Read) isEvent()         {}
func (Answered) isEvent()     {}
func (Released) isEvent()     {}
func (Creating) isEvent()     {}
func (Created) isEvent()      {}
func (CreationOver) isEvent() {}
func (Sending) isEvent()      {}
func (Updated) isEvent()      {}

// Update is a call that is made on a read.
type Update struct {
	Read
	// For holds the fields that it is to change. Alone is set if that is one, and it is for nothing else.
	// InTurn is set if other fields were left out for that.
	For           []string
	Alone, InTurn bool
}

// Outcome is what the witness saw of an Update.
type Outcome uint8

const (
	// Refused is an Update that failed, or made no write and left the resource unsynced.
	Refused Outcome = iota
	// Taken is one of which a write succeeded.
	Taken
	// Idle is one that made no write, and left the resource synced.
	Idle
)

// Reading is what one read of AWS shows, measured against the record.
type Reading struct {
	// Fields holds those that have an edit, a difference or a trial.
	Fields map[string]Finding
	// Others holds a hash for each field that the controller would update and no rule touches.
	Others []uint64
}

// Finding is what a read shows of one field.
type Finding struct {
	Edits []Edit
	// Touched is set if a rule touches the field, and Minded if the controller would update it.
	Touched, Minded bool
	// Open holds a hash for each touched part that differs and that the controller would update, if it did not rest.
	Open []uint64
	// Visible is set if the specs themselves differ, so that it is not only a hook which finds a difference.
	Visible bool
	// Rests is set if the open parts are left alone for now, and Learnable if they may be.
	Rests, Learnable bool
	// Outdated is set if one of its forms depends on a value that has been edited.
	Outdated bool
	// Nameless holds the declared elements without a name that AWS lacks, and Strangers counts the others beside them.
	Nameless  []Place
	Strangers int

	// Advance returns an earlier value of the field with every edit applied to it, but those at the due places.
	Advance func(earlier value.Value, due map[Place]bool) value.Value
	// Forms returns what is left of the field's forms for its present value.
	Forms func() []Form
}

// Edit is a place where the declared value differs from an earlier one.
type Edit struct {
	Place Place
	// Declared is Absent for a removal. Earlier holds the applied digest first, and then those of overtaken values.
	Declared Digest
	Earlier  []Digest
	// Aliases are other places by which a removed element is known in AWS.
	Aliases []Place
	// Bodies holds the contents that a removed element with a key or name was declared with, and LiveBody the one
	// that the read found. With any other it is someone else's, once the removal has landed.
	Bodies   []Digest
	LiveBody Digest
	// DoubtedUntil is how long a read that shows the declared value may be stale.
	DoubtedUntil time.Time

	// Ceding is set where only the record makes an Update carry the edit.
	Ceding bool
	// Blind is set for a value that no read shows, and Steps for one that AWS moves in steps.
	Blind, Steps bool
	// Nameless is set in an element that is known by its content, and Minor in one that comes or goes whole.
	Nameless, Minor bool

	// Live is what the read found, which is Declared if it shows the edit or its form.
	Live  Digest
	Shown bool
	// Slight is set for a difference that many controllers take for none, such as one of order.
	Slight bool
}

// Action is what a reconcile is to do.
type Action struct {
	// Again is set if the same read may now measure otherwise, because an edit has landed or a field rests.
	Again bool
	// Hold is set while reads cannot show the last Update yet, so that another would only repeat it.
	Hold bool
	// Turn names the one field that the next Update is for. If it is empty, that is for all.
	Turn string
	// More is set if another Update is called for.
	More bool
	// Verify is set if the effect of the Update that was just made is worth a read.
	Verify bool
	// ReadIn is when to read again, or 0 to leave that to the resync.
	ReadIn time.Duration
	// Unsynced is set while an edit or a creation waits for AWS.
	Unsynced bool
	// NotFollowed lists the fields with an edit that AWS takes and does not follow, and HeldBack those with one
	// that the controller does not send.
	NotFollowed, HeldBack []string
	// Returning lists those in which Updates fail to remove someone else's element.
	Returning []string
}
