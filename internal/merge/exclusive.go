package merge

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// verdict overrides what the rules say of one member, so that the object stays a valid request.
type verdict struct {
	name     string
	liveWins bool
}

// exclude decides among members that exclude each other. It returns the place without the rule further up if
// the object's pivot changes, since what others added was meant for the old one.
func (w *walker) exclude(at align.Place, declared, live value.Value) (_ align.Place, verdicts []verdict) {
	var liveWins bool
	for _, group := range at.Facts.Exclusive {
		var ours, theirs []string
		for _, name := range group {
			k := declared.KeyOf(name)
			switch inner := w.Member(at, k); {
			case !inner.Lacks(declared.Get(k)):
				ours = append(ours, name)
			case w.chooses(at, live, name):
				theirs = append(theirs, name)
			}
		}
		if ours != nil && theirs != nil {
			var won bool
			verdicts, won = w.judge(at, declared, live, ours, theirs, verdicts)
			liveWins = liveWins || won
		}
	}
	switch pivot := at.Facts.Pivot; {
	case pivot == "":
	case liveWins && at.Facts.PivotChooses:
		verdicts = append(verdicts, verdict{pivot, true})
	case at.Mode&syntax.Sharing != 0 && declared.Member(pivot).Exists() && live.Member(pivot).Exists() && !w.try(at, declared, live, pivot).is(agreed):
		at.Mode = 0
	}
	return at, verdicts
}

// judge takes the declared members of a group, and those that only AWS has. Members that AWS has side by
// side stay so until a declared one changes. Then the declared one wins, unless a bare path covers the live one.
func (w *walker) judge(at align.Place, declared, live value.Value, ours, theirs []string, verdicts []verdict) (_ []verdict, liveWins bool) {
	var changes, keepsOurs bool
	for _, name := range ours {
		out := w.try(at, declared, live, name)
		changes, keepsOurs = changes || !out.is(agreed), keepsOurs || out.sent.Exists()
	}
	isIgnored := func(name string) bool { return w.mode(w.Member(at, declared.KeyOf(name))) == syntax.Bare }
	isEnforced := func(name string) bool { return w.Member(at, declared.KeyOf(name)).Enforced }
	isKept := func(name string) bool { return w.try(at, declared, live, name).sent.Exists() }
	overruled := theirs
	switch {
	case changes && slices.ContainsFunc(theirs, isIgnored) && !slices.ContainsFunc(ours, isEnforced):
		// What AWS has side by side is independent, except in an action, where both name the target.
		overruled, liveWins = slices.DeleteFunc(ours, func(name string) bool { return w.chooses(at, live, name) && !at.Facts.PivotChooses }), true
	case changes:
	case at.Facts.Echoes && value.Equal(declared.Member(ours[0]), live.Member(ours[0])):
		liveWins = true
	case !keepsOurs && !slices.ContainsFunc(theirs, isKept):
		overruled = ours // The live one goes, and the declared one is ignored: the request would have neither.
	default:
		return verdicts, false
	}
	for _, name := range overruled {
		verdicts = append(verdicts, verdict{name, liveWins})
	}
	return verdicts, liveWins && len(overruled) > 0
}

// chooses reports whether an object has a member, other than to switch it off.
func (w *walker) chooses(at align.Place, object value.Value, name string) bool {
	k := object.KeyOf(name)
	return !w.Member(at, k).Lacks(object.Get(k)) && object.Get(k).Text() != "false"
}

// try walks a member and forgets what it met.
func (w *walker) try(at align.Place, declared, live value.Value, name string) outcome {
	defer w.rewind(w.mark())
	k := declared.KeyOf(name)
	return w.walk(w.Member(at, k), declared.Get(k), live.Get(k))
}

func (w *walker) carryOut(v verdict, at align.Place, declared, live value.Value) outcome {
	if v.liveWins || value.Equal(declared, live) {
		return takeLive(live)
	}
	if w.Holdings(at, live).Ignored {
		w.fail(at, "%w", errParentGoes)
	}
	return w.differ(at, declared, live)
}
