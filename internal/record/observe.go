package record

import (
	"math"
	"slices"
	"time"
)

const (
	// SettleTime is how long a read may lag behind an Update.
	SettleTime = 5 * time.Second
	// FormLife is how long a form counts that no learn rule asked for.
	FormLife = 24 * time.Hour

	// fruitlessToLearn is how many accepted Updates have to change nothing.
	fruitlessToLearn = 2
	// refuted is their count once there were enough.
	refuted = math.MaxUint8
	// A field that changes with every Update and never agrees is no longer watched after this many, for that long.
	maxMoves, movesLife = 4, time.Minute
)

// Reading is what one read of AWS shows, measured against the record.
type Reading struct {
	// Unmet holds the places where AWS has not followed the spec, with their live values.
	Unmet map[Place]Digest
	// Overlooked holds the unmet places whose difference the controller does not mind.
	Overlooked map[Place]bool
	// Filled holds, for a declared element without a name, the one live element that only adds members to it.
	Filled map[Place]Place
	// Disowned holds names that someone else's elements have too, and so can prove nothing.
	Disowned map[Place]bool
	// Nameless holds the declared elements without a name that AWS lacks.
	Nameless map[Place]bool
	// Forms holds the learnt forms that still apply.
	Forms []Form

	// Open holds the fields that a rule touches and that the controller wants to update, in their order.
	Open []Open
	// Differences is a hash of all that the controller wants to update.
	Differences uint64
	// Strangers counts others' elements in lists that lack a declared one.
	Strangers int
}

// Open is a field that differs.
type Open struct {
	Form
	Learnable bool
	// Due is set if the difference is an edit that has not landed.
	Due bool
}

// trial counts the Updates that AWS accepted for one set of differences.
type trial struct {
	differences uint64
	strangers   uint16
	// fruitless counts those that changed nothing, grown those of them that added an element, and moves the others.
	fruitless, grown, moves uint8
	// unjudged is set until the settled read after the last one.
	unjudged bool
	// partial is set if one of them asked for another reconcile.
	partial bool
}

// Unsettled returns how long reads may still lag. A clock that was set back costs no more than that.
func (r *Record) Unsettled(now time.Time) time.Duration {
	if r == nil || now.Sub(r.touched).Abs() >= SettleTime {
		return 0
	}
	return min(SettleTime, SettleTime-now.Sub(r.touched))
}

// Judging reports whether another Update for the same differences has to wait for a settled read.
func (r *Record) Judging() bool { return r != nil && r.trial.unjudged }

// Refuted reports whether Updates change nothing, and yet what differs may not be learnt.
func (r *Record) Refuted() bool { return r != nil && r.trial.fruitless == refuted }

// Watching reports whether the next Update is worth a look at its effect.
func (r *Record) Watching(read Reading, now time.Time) bool {
	if slices.ContainsFunc(read.Open, func(o Open) bool { return o.Due && o.Learnable }) {
		return true
	}
	restless := r.trial.moves >= maxMoves && now.Sub(r.touched) < movesLife
	return len(read.Open) > 0 && !r.Refuted() && !restless
}

// Observe returns the record after a synced read.
func (r *Record) Observe(read Reading, now time.Time) *Record {
	next, settled := *r, r.Unsettled(now) == 0
	next.text, next.entries, next.forms = "", make([]entry, 0, len(r.entries)), slices.Clone(read.Forms)
	next.overtaken = r.overtaken && !settled
	var aliases []entry
	for _, e := range r.entries {
		live, unmet := read.Unmet[e.place]
		if e.sent && !unmet {
			if filled, ok := read.Filled[e.place]; ok {
				aliases = append(aliases, entry{place: filled, owner: e.place, role: alias})
			}
			e.sent = false
		}
		wasAccepted := e.state == accepted || e.state == leaving
		shown := !unmet && (settled || wasAccepted) || settled && read.Overlooked[e.place]
		moved := unmet && wasAccepted && live != e.before
		switch {
		case e.isGone() && (shown || moved || read.Disowned[e.place]):
			continue
		case e.isDue() && (shown || moved):
			e.state, e.before = landed, 0
		}
		next.entries = append(next.entries, e)
	}
	if aliases != nil {
		next.entries = append(aliases, next.entries...)
		slices.SortStableFunc(next.entries, byPlace)
		next.entries = slices.CompactFunc(next.entries, func(a, b entry) bool { return a.place == b.place })
	}
	next.judge(read, settled, now)
	if next.Creating() && !slices.ContainsFunc(next.entries, func(e entry) bool { return e.role == Initial && e.isDue() && !next.isRefused(read, e) }) {
		next.endCreation()
	}
	return next.tidy()
}

// Outruns reports whether a merge may come out otherwise than under the record that this one was made from.
func (r *Record) Outruns(before *Record) bool {
	return r.Creating() != before.Creating() || !slices.Equal(r.forms, before.forms) || !slices.Equal(r.entries, before.entries)
}

// isRefused reports whether AWS is known not to follow an edit.
func (r *Record) isRefused(read Reading, e entry) bool {
	return e.state == accepted && (len(read.Open) == 0 || r.Refuted())
}

func (r *Record) judge(read Reading, settled bool, now time.Time) {
	t := &r.trial
	switch {
	case len(read.Open) == 0:
		*t = trial{}
	case t.differences != read.Differences:
		*t = trial{moves: t.moves}
	case t.unjudged && settled && !r.Refuted():
		t.unjudged, t.fruitless = false, t.fruitless+1
		if t.isTried(read) {
			t.fruitless = refuted
		}
		if strangers(read) > t.strangers {
			t.grown++
		}
	}
	if r.Refuted() {
		r.learn(read, now)
	}
}

func (r *Record) learn(read Reading, now time.Time) {
	absorbed := r.trial.grown >= fruitlessToLearn
	for _, o := range read.Open {
		if o.Learnable {
			r.forms = append(r.forms, Form{o.Place, o.Differences, o.Sides, now, o.Absorbed && absorbed})
			r.trial.differences -= o.Differences
		}
	}
}

// Turn returns the one field that the next Update is to be for, or 0 for all. A controller that applies one change
// at a time would spend every Update on the same field, and the others would be learnt without having been tried.
func (r *Record) Turn(read Reading) Place {
	if turn := int(r.trial.fruitless); turn > 0 && turn <= len(read.Open) && !r.Refuted() && r.trial.differences == read.Differences {
		return read.Open[len(read.Open)-turn].Place
	}
	return 0
}

// isTried gives each field its turn, where an edit is at stake or the controller has said that it was not done.
func (t trial) isTried(read Reading) bool {
	if len(read.Open) > 1 && (t.partial || slices.ContainsFunc(read.Open, func(o Open) bool { return o.Due })) {
		return int(t.fruitless) > len(read.Open)
	}
	return t.fruitless >= fruitlessToLearn
}

func strangers(read Reading) uint16 { return uint16(min(read.Strangers, 1<<16-1)) }

// Sending returns the record that has to be stored before an Update is made on this reading.
func (r *Record) Sending(read Reading) *Record {
	next := r.clone()
	for i, e := range next.entries {
		next.entries[i].sent = e.sent || read.Nameless[e.place]
	}
	next.entries = slices.DeleteFunc(next.entries, func(e entry) bool { return e.isGone() && read.Disowned[e.place] })
	return next
}

// Accept returns the record after AWS has accepted an Update that was made on this reading. Partial
// says that the controller asked for another reconcile.
func (r *Record) Accept(read Reading, partial bool, now time.Time) *Record {
	next := r.AcceptBlind()
	for i := range next.entries {
		e := &next.entries[i]
		if live, unmet := read.Unmet[e.place]; unmet && !r.overtaken && (e.state == pending || e.state == gone) {
			e.state, e.before = e.state+1, live
		}
	}
	if r.Watching(read, now) {
		t := &next.trial
		if t.differences != read.Differences {
			*t = trial{differences: read.Differences, moves: t.moves%maxMoves + 1}
		}
		t.strangers, t.unjudged, t.partial, next.touched = strangers(read), true, t.partial || partial, now
	}
	return next.tidy()
}

// AcceptBlind returns the record after AWS has accepted a call that carried every write-only value.
func (r *Record) AcceptBlind() *Record {
	next := r.clone()
	for i, e := range next.entries {
		if e.role == Blind && e.isDue() {
			next.entries[i].state = landed
		}
	}
	return next.tidy()
}
