package record

import (
	"slices"
	"time"

	"github.com/ack-ignore/ackignore/internal/value"
)

// briefWait takes the place of SettleTime once reads show that an Update has achieved something.
const briefWait = 5 * time.Second

// read reports whether an edit has landed, a field has come to rest or the creation has ended.
func (r *Record) read(read Reading, now time.Time) (progressed bool) {
	others := r.others(read)
	achieved := !isSubset(r.Others, others)
	r.Others = slices.DeleteFunc(slices.Clone(r.Others), func(hash uint64) bool { return !slices.Contains(others, hash) })
	for name, f := range r.Fields {
		found, before := read.Fields[name], f.Trial
		landed, rests := f.read(found, now)
		achieved = achieved || before.isAwaited() && (len(found.Open) == 0 || slices.ContainsFunc(landed, before.moved))
		progressed = progressed || landed != nil || rests
		r.set(name, f)
	}
	for name, f := range r.Fields {
		if achieved && isBefore(now, f.Trial.Until, SettleTime) {
			f.Trial.Brief = true
			r.Fields[name] = f
		}
	}
	if !r.isOnTrial(read) {
		r.Others = nil
	}
	if r.Creating() && !r.awaitsCreation(read) {
		r.Began, progressed = time.Time{}, true
	}
	return progressed
}

// isAwaited reports whether the last Update for the field has yet to be judged.
func (t Trial) isAwaited() bool { return !t.Until.IsZero() && t.Differences != nil }

func (f *Field) read(found Finding, now time.Time) (landed []Edit, rests bool) {
	t := &f.Trial
	unchanged := len(found.Open) > 0 && slices.Equal(t.Differences, found.Open)
	awaited := t.isAwaited()
	tried := unchanged && awaited && !isBefore(now, t.Until, SettleTime)
	if tried {
		t.count(found, now)
	}

	var due []Edit
	for _, e := range found.Edits {
		if f.hasLanded(e, found, tried && t.Stage == Alone, now) {
			landed = append(landed, e)
		} else {
			due = append(due, e)
		}
	}
	// A part of an element that has not landed cannot land by itself. Noting it again and again would never end.
	if !f.advance(found, due) {
		landed = nil
	}
	f.remember(landed, now)
	f.dropCovered(due, now)

	switch {
	case f.Pending == nil && len(found.Open) == 0:
		*t = Trial{}
	case found.Touched && !found.Minded && len(found.Open) == 0:
		// The edit is held back, and no later move of its place can be the controller's doing.
		*t = Trial{Nameless: t.Nameless, Carried: t.Carried}
	case !unchanged && t.Differences != nil:
		t.restart(awaited, len(landed) > 0 || slices.ContainsFunc(due, func(e Edit) bool { return e.Steps }))
	}
	if found.Outdated {
		f.Forms = found.Forms()
	}
	if f.Pending == nil {
		t.Created = t.Created && len(found.Nameless) > 0
		t.Sent, t.Carried, t.Before, t.Bodies, t.Shifted = false, false, nil, nil, nil
		f.pruneForms(found)
	}
	return landed, tried && t.IsOver()
}

// isBefore costs a clock that was set back no more than the longest wait.
func isBefore(now, until time.Time, longest time.Duration) bool {
	return now.Before(until) && until.Sub(now) <= longest
}

// count judges an Update after which nothing in the field has moved.
func (t *Trial) count(found Finding, now time.Time) {
	t.Until = time.Time{}
	// For mere drift an Update of several fields is a first try, since the field gets one of its own after it.
	// Where the answer gave AWS's value back, ACK alone would have stored that and stopped.
	isDrift := len(found.Edits) == 0
	if t.Stage != Alone && (!isDrift || t.Tries > 0 && !t.Echoed) {
		return
	}
	if found.Strangers > t.Strangers {
		t.Grown++
	}
	if t.Tries++; t.IsOver() {
		t.Retry = now.Add(RestTime)
	}
}

// restart is for a field that has moved and still differs.
func (t *Trial) restart(awaited, progressed bool) {
	switch {
	case progressed:
		t.Moves = 0
	case awaited:
		t.Moves++
	}
	// The Update is spent: a place that moves later was moved by someone else.
	if t.Stage = Untried; awaited {
		t.Stage = Shared
	}
	t.Differences, t.Retry, t.Tries, t.Grown, t.Echoed = nil, time.Time{}, 0, 0, false
}

// hasLanded takes tried to say that an Update for this field alone has just been found to change nothing.
func (f *Field) hasLanded(e Edit, found Finding, tried bool, now time.Time) bool {
	t := f.Trial
	doubted := isBefore(now, e.DoubtedUntil, RecentTime)
	taken := t.Stage == Shared || t.Stage == Alone || t.Created
	switch {
	case e.Blind && found.Touched:
		return false
	case e.Shown && taken && t.Sent && t.moved(e):
		return true
	case doubted:
		return false
	case e.Shown:
		// Many fields are never read back, and only a hook knows that AWS has something else.
		return !found.Minded || t.Stage == Alone && found.Visible
	case !found.Minded && !found.Touched:
		return t.Created || e.Declared == Absent || e.Live != e.Earlier[0]
	case !found.Minded:
		// The controller takes what AWS has for the declared value, unless it passes over the place.
		return e.Slight || taken && (t.moved(e) && !e.isEarlier() || e.Nameless && e.Declared != Absent)
	case t.Created && len(f.Pending) == 1 && !e.Ceding && t.IsOver():
		// What a resource was created with is no edit, so its form can be learnt.
		return true
	case e.Steps || e.Live == Absent || e.isEarlier():
		return false
	}
	return t.Stage == Alone && t.moved(e) || tried && t.Shifted.Has(e.Place)
}

func (e Edit) isEarlier() bool { return slices.Contains(e.Earlier, e.Live) }

// remember keeps what the places held before, so that a stale read brings none of it back.
func (f *Field) remember(landed []Edit, now time.Time) {
	if landed != nil {
		f.forgetExpired(now)
	}
	var marks []Mark
	for _, e := range landed {
		if !f.Trial.Sent || e.Minor {
			continue
		}
		for _, digest := range f.Trial.heldBefore(e) {
			if digest != e.Live && digest != e.Declared {
				marks = append(marks, Mark{e.Place, digest})
			}
		}
		for _, alias := range e.Aliases {
			marks = append(marks, Mark{alias, Present})
		}
	}
	if marks != nil {
		f.Recent = append(slices.Clip(f.Recent), Recent{Sorted(marks), now.Add(RecentTime)})
	}
}

func (f *Field) forgetExpired(now time.Time) {
	var running []Recent
	for _, r := range f.Recent {
		if r.Holds(now) {
			running = append(running, r)
		}
	}
	f.Recent = running
}

func (t Trial) heldBefore(e Edit) []Digest {
	if e.Bodies == nil {
		return append([]Digest{t.before(e)}, e.Earlier...)
	}
	live, _ := t.Bodies.Find(e.Place)
	return append([]Digest{live}, e.Bodies...)
}

// Holds reports whether the two minutes are still running.
func (r Recent) Holds(now time.Time) bool { return isBefore(now, r.Until, RecentTime) }

// advance applies to the field's earlier values all edits but those that are due, and reports whether any changed.
func (f *Field) advance(found Finding, due []Edit) (changed bool) {
	if f.Pending == nil {
		return false
	}
	declared := f.Declared()
	if len(due) == 0 {
		f.Applied, f.Pending = declared, nil
		return true
	}
	places, last := placesOf(due), len(f.Pending)-1
	advance := func(earlier value.Value) value.Value {
		advanced := found.Advance(earlier, places)
		changed = changed || !value.Alike(advanced, earlier)
		return advanced
	}
	f.Applied = advance(f.Applied)
	var pending []Version
	for _, v := range f.Pending[:last] {
		if v.Value = advance(v.Value); !value.Alike(v.Value, declared) {
			pending = append(pending, v)
		}
	}
	pending = append(pending, f.Pending[last])
	f.Pending = pending
	return changed
}

// dropCovered bounds the record of a spec that is edited again and again while AWS refuses it.
func (f *Field) dropCovered(due []Edit, now time.Time) {
	if len(f.Pending) < 2 || slices.ContainsFunc(due, func(e Edit) bool { return e.Earlier[0] == e.Declared }) {
		return
	}
	last := len(f.Pending) - 1
	overtaken := slices.DeleteFunc(slices.Clone(f.Pending[:last]), func(v Version) bool { return !isBefore(now, v.Until, RecentTime) })
	overtaken = append(overtaken, f.Pending[last])
	f.Pending = overtaken
}

// pruneForms leaves those of an untouched field. The spec may go back to what ACK wrote over, and get a rule with that.
func (f *Field) pruneForms(found Finding) {
	switch {
	case f.Forms == nil || len(f.Forms) == 1 && value.Alike(f.Forms[0].Of, f.Applied):
	case !found.Touched:
		f.Forms = f.Forms[len(f.Forms)-1:]
	default:
		f.Forms = found.Forms()
	}
}
