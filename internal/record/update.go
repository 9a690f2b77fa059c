package record

import (
	"slices"
	"time"
)

// sending notes what AWS had before an Update. It notes no time, so that a retry gives the same record: each
// write of it starts a reconcile, which would defeat the backoff.
func (f *Field) sending(found Finding, synced bool) {
	t := &f.Trial
	nameless := slices.Clone(t.Nameless)
	for _, at := range found.Nameless {
		nameless = append(nameless, Mark{Place: at})
	}
	t.Nameless = Sorted(nameless)
	// While AWS is at work on the last Update, the read before that one is the one to go by.
	if len(found.Edits) == 0 || t.Sent && !synced {
		return
	}

	var before, bodies []Mark
	shifted := slices.Clone(t.Shifted)
	for _, e := range found.Edits {
		if e.Live != e.Earlier[0] {
			before = append(before, Mark{e.Place, e.Live})
		}
		if e.LiveBody != Absent && !slices.Contains(e.Bodies, e.LiveBody) {
			bodies = append(bodies, Mark{e.Place, e.LiveBody})
		}
		if !e.Shown && t.moved(e) && !e.isEarlier() {
			shifted = append(shifted, Mark{Place: e.Place})
		}
	}
	t.Before, t.Bodies, t.Shifted, t.Sent = Sorted(before), Sorted(bodies), Sorted(shifted), true
}

// before returns what a place held in the read before the last call.
func (t Trial) before(e Edit) Digest {
	if digest, found := t.Before.Find(e.Place); found {
		return digest
	}
	return e.Earlier[0]
}

// moved reports whether a place has changed since a call that carried its edit.
func (t Trial) moved(e Edit) bool { return (t.Sent || t.Created) && e.Live != t.before(e) }

func (r *Record) updated(e Updated, now time.Time) {
	if e.Outcome == Refused {
		// The next is for all. A part of this one may have been applied, and one field that AWS refuses in its
		// turn must not keep the others from theirs.
		if e.InTurn || !e.Alone {
			r.change(e.For, func(f *Field, _ string) { f.Trial.Stage = Untried })
		}
		return
	}
	r.change(e.For, func(f *Field, name string) {
		found := e.Fields[name]
		switch {
		case len(found.Open) == 0 && len(found.Edits) == 0:
		case e.Outcome == Taken:
			f.taken(found, e, slices.Contains(e.Echoed, name), now)
		case e.Alone:
			f.Trial.Stage, f.Trial.Until = Held, time.Time{}
		case f.Trial.Stage == Untried:
			f.Trial.Stage = Shared
		}
	})
	if r.isOnTrial(e.Reading) {
		r.Others = r.others(e.Reading)
	}
}

func (f *Field) taken(found Finding, update Updated, echoed bool, now time.Time) {
	t := &f.Trial
	if update.Alone && update.Synced {
		t.Stage = Alone
	} else if len(found.Edits) > 0 || t.isWatched(found) {
		t.Stage = Shared
	}
	if t.isWatched(found) {
		if !slices.Equal(t.Differences, found.Open) {
			t.Differences, t.Tries, t.Grown, t.Retry = found.Open, 0, 0, time.Time{}
		}
		t.Tries = min(t.Tries, triesToRest-1) // The daily test is one Update.
		t.Until, t.Brief, t.Strangers, t.Echoed = now.Add(SettleTime), false, found.Strangers, echoed
	}
	t.Carried = t.Carried || update.Alone && f.Pending != nil
}

// isWorthARead takes the record from before the Update. One that seems idle may have written where the witness
// does not see it, which is worth one look.
func (r *Record) isWorthARead(e Updated) bool {
	return slices.ContainsFunc(e.For, func(name string) bool {
		t, found := r.Fields[name].Trial, e.Fields[name]
		switch e.Outcome {
		case Taken:
			return len(found.Edits) > 0 || t.isWatched(found)
		case Idle:
			return len(found.Edits) > 0 && t.Stage != Held
		default:
			return false
		}
	})
}
