package record

import (
	"maps"
	"slices"
	"time"
)

// decide says what to do about a read.
func (r *Record) decide(read Reading, now time.Time) (a Action) {
	var fresh, waiting, lagging bool
	for _, name := range slices.Sorted(maps.Keys(read.Fields)) {
		f, found := r.Fields[name], read.Fields[name]
		if !found.Touched {
			continue
		}
		t := f.Trial
		switch {
		case !f.isUnapplied(found, now):
		case !found.Minded || t.Stage == Held:
			a.HeldBack = append(a.HeldBack, name)
		default:
			a.NotFollowed = append(a.NotFollowed, name)
		}
		if t.isRefuted(found) && !found.Learnable {
			a.Returning = append(a.Returning, name)
		}
		a.Unsynced = a.Unsynced || f.awaitsAWS(found)
		a.readIn(f.doubtLeft(found, now))

		if !t.isWatched(found) {
			continue
		}
		lagging = lagging || isBefore(now, t.Until, SettleTime)
		switch wait := t.wait(now); {
		case wait > 0:
			waiting = true
			a.readIn(t.nextRead(found, wait))
		case t.Stage == Untried:
			fresh = true
		case t.Stage != Held:
			a.More = true
			if a.Turn == "" && !t.Echoed {
				a.Turn = name
			}
		}
	}
	// What no Update was for yet goes out at once and together, as with ACK alone.
	if fresh || !isSubset(r.others(read), r.Others) {
		a.Turn = ""
		a.More = a.More || fresh
	} else if waiting {
		a.Hold, a.More = true, false
	}
	// A turn sends the other fields as they were read, which would undo the last Update if the read is behind it.
	if lagging {
		a.Turn = ""
	}
	a.Unsynced = a.Unsynced || r.Creating() && r.awaitsCreation(read)
	return a
}

func (a *Action) readIn(wait time.Duration) {
	if wait > 0 && (a.ReadIn == 0 || wait < a.ReadIn) {
		a.ReadIn = wait
	}
}

// wait is how long the next Update for the field has to.
func (t Trial) wait(now time.Time) time.Duration {
	switch {
	case !isBefore(now, t.Until, SettleTime):
		return 0
	case t.Brief:
		return max(0, t.Until.Sub(now)-SettleTime+briefWait)
	}
	return t.Until.Sub(now)
}

// nextRead looks for an edit at growing intervals, since the resource is unsynced until it shows.
func (t Trial) nextRead(found Finding, left time.Duration) time.Duration {
	if len(found.Edits) == 0 {
		return left
	}
	return min(left, max(briefWait, SettleTime-left))
}

// doubtLeft is how long a value that was sent and never seen may yet show.
func (f Field) doubtLeft(found Finding, now time.Time) (left time.Duration) {
	for _, e := range found.Edits {
		if f.Pending != nil && isBefore(now, e.DoubtedUntil, RecentTime) {
			left = max(left, e.DoubtedUntil.Sub(now))
		}
	}
	return left
}

func (t Trial) isRefuted(found Finding) bool {
	return t.IsOver() && slices.Equal(t.Differences, found.Open)
}

// isWatched reports whether Updates of the field are judged. Where they are not, ACK goes on as it does alone.
func (t Trial) isWatched(found Finding) bool {
	switch {
	case len(found.Open) == 0 || found.Rests || t.Moves >= maxMoves:
		return false
	case t.isRefuted(found):
		return found.Learnable
	}
	return true
}

// hasEdit is false for what a resource was created with where no rule cedes, since that may be learnt.
func (f Field) hasEdit(found Finding) bool {
	if f.Trial.Created && len(f.Pending) == 1 {
		return slices.ContainsFunc(found.Edits, func(e Edit) bool { return e.Ceding })
	}
	return f.Pending != nil && len(found.Edits) > 0
}

// awaitsAWS is false for an edit that rests or is held back, and during the daily try.
func (f Field) awaitsAWS(found Finding) bool {
	t := f.Trial
	if !t.isWatched(found) || t.Stage == Held || !t.Retry.IsZero() {
		return false
	}
	return f.hasEdit(found) || t.Created && t.leftOut(found)
}

// leftOut reports whether Create may have left a part of the field to an Update. What AWS has merely respelt is not missing.
func (t Trial) leftOut(found Finding) bool {
	if t.Stage == Untried || !found.Visible {
		return len(found.Edits) > 0
	}
	return slices.ContainsFunc(found.Edits, func(e Edit) bool { return !e.Shown && e.Live == Absent })
}

func (f Field) isUnapplied(found Finding, now time.Time) bool {
	if !f.hasEdit(found) || f.awaitsAWS(found) {
		return false
	}
	isMissing := func(e Edit) bool { return e.Blind || !e.Shown }
	onlyHookKnows := len(found.Open) > 0 && !found.Visible
	if onlyHookKnows && (f.Trial.Stage == Held || f.doubtLeft(found, now) == 0) {
		return true
	}
	return slices.ContainsFunc(found.Edits, isMissing)
}

func (r *Record) awaitsCreation(read Reading) bool {
	for name, found := range read.Fields {
		if r.Fields[name].awaitsAWS(found) {
			return true
		}
	}
	return false
}

func (r *Record) isOnTrial(read Reading) bool {
	for name, found := range read.Fields {
		if t := r.Fields[name].Trial; t.Stage != Untried && t.isWatched(found) {
			return true
		}
	}
	return false
}

// others lists the differences that are not on trial and do not rest. Once they have been in an Update, they can
// wait for the fields that need one to themselves.
func (r *Record) others(read Reading) []uint64 {
	all := slices.Clone(read.Others)
	for name, found := range read.Fields {
		if !found.Rests && !r.Fields[name].Trial.isWatched(found) {
			all = append(all, found.Open...)
		}
	}
	slices.Sort(all)
	return all
}

func isSubset(part, whole []uint64) bool {
	return !slices.ContainsFunc(part, func(hash uint64) bool { return !slices.Contains(whole, hash) })
}
