package merge

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// verdict overrides what the rules say of one member, so that the object stays a valid request.
type verdict struct {
	name string
	winner
}

type winner uint8

const (
	declaredWins winner = iota
	liveWins
	// neither leaves out a member that AWS only reports beside the declared one.
	neither
)

// exclude decides among members that exclude each other. It returns the place without the rule further up if
// the object's pivot changes, since what others added was meant for the old one.
func (w *walker) exclude(at align.Place, declared, live value.Value) (_ align.Place, verdicts []verdict) {
	var isLiveChosen bool
	var displaced []string
	for _, group := range at.Facts.Groups(declared, live) {
		var ours, theirs []string
		for _, name := range group {
			switch {
			case w.chooses(at, declared, name):
				ours = append(ours, name)
			case w.chooses(at, live, name):
				theirs = append(theirs, name)
			}
		}
		if ours == nil || theirs == nil {
			continue
		}
		overruled, won := w.judge(at, declared, live, ours, theirs)
		for _, name := range overruled {
			verdicts = append(verdicts, verdict{name, won})
			isLiveChosen = isLiveChosen || won == liveWins
			if won == declaredWins && slices.Contains(theirs, name) {
				displaced = append(displaced, name)
			}
		}
	}
	verdicts = append(verdicts, w.takingOver(at, declared, live, displaced)...)
	switch pivot := at.Facts.Pivot; {
	case pivot == "":
	case isLiveChosen && at.Facts.PivotChooses:
		verdicts = append(verdicts, verdict{pivot, liveWins})
	case at.Mode&syntax.Sharing != 0 && declared.Member(pivot).Exists() && live.Member(pivot).Exists() && !w.try(at, declared, live, pivot).is(agreed):
		at.Mode = 0
	}
	return at, verdicts
}

// takingOver sends as declared all that comes in the place of the displaced members, edited or not. A record that
// replaces an alias needs its values and its TTL.
func (w *walker) takingOver(at align.Place, declared, live value.Value, displaced []string) (verdicts []verdict) {
	for _, name := range displaced {
		for _, rival := range at.Facts.Rivals(name) {
			k := declared.KeyOf(rival)
			if inner := w.Member(at, k); inner.Mode == syntax.OnChange && inner.Lacks(live.Get(k)) && !inner.Lacks(declared.Get(k)) {
				verdicts = append(verdicts, verdict{rival, declaredWins})
			}
		}
	}
	return verdicts
}

// judge takes the declared members of a group, and those that only AWS has. When a declared one changes it wins,
// unless a bare path covers the live one.
func (w *walker) judge(at align.Place, declared, live value.Value, ours, theirs []string) (overruled []string, _ winner) {
	var changes, keepsOurs, choosesOurs bool
	for _, name := range ours {
		out := w.try(at, declared, live, name)
		changes, keepsOurs = changes || !out.is(agreed), keepsOurs || out.sent.Exists()
		choosesOurs = choosesOurs || isChosen(w.Member(at, declared.KeyOf(name)), out.sent)
	}
	isIgnored := func(name string) bool { return w.mode(w.Member(at, declared.KeyOf(name))) == syntax.Bare }
	isEnforced := func(name string) bool { return w.Member(at, declared.KeyOf(name)).Enforced }
	isGone := func(name string) bool { return !w.try(at, declared, live, name).sent.Exists() }
	switch {
	case changes && slices.ContainsFunc(theirs, isIgnored) && !slices.ContainsFunc(ours, isEnforced):
		// What AWS has side by side is independent, except in an action, where both name the target.
		return slices.DeleteFunc(ours, func(name string) bool { return w.chooses(at, live, name) && !at.Facts.PivotChooses }), liveWins
	case changes:
		return theirs, declaredWins
	case at.Facts.Echoes && value.Equal(declared.Member(ours[0]), live.Member(ours[0])):
		return theirs, liveWins
	}
	switch kept := slices.DeleteFunc(theirs, isGone); {
	case !keepsOurs && len(kept) == 0:
		return ours, declaredWins // The live one goes, and the declared one is ignored: the request would have neither.
	case choosesOurs && !at.Facts.Together:
		// A rule that names the member says that it is to be carried.
		isNamed := func(name string) bool {
			return isIgnored(name) || w.Member(at, declared.KeyOf(name)).Node.Has(syntax.AnyForm)
		}
		return slices.DeleteFunc(kept, isNamed), neither
	}
	return nil, declaredWins
}

// chooses reports whether an object has a member, other than to switch it off.
func (w *walker) chooses(at align.Place, object value.Value, name string) bool {
	k := object.KeyOf(name)
	return isChosen(w.Member(at, k), object.Get(k))
}

func isChosen(at align.Place, v value.Value) bool { return !at.Lacks(v) && v.Text() != "false" }

// try walks a member and forgets what it met.
func (w *walker) try(at align.Place, declared, live value.Value, name string) outcome {
	defer w.rewind(w.mark())
	k := declared.KeyOf(name)
	return w.walk(w.Member(at, k), declared.Get(k), live.Get(k))
}

func (w *walker) carryOut(v verdict, at align.Place, declared, live value.Value) outcome {
	switch {
	case v.winner == neither:
		return keepDeclared(declared)
	case v.winner == liveWins || value.Equal(declared, live):
		return takeLive(live)
	}
	if w.Holdings(at, live).Ignored {
		w.fail(at, "%w", errParentGoes)
	}
	return w.differ(at, declared, live)
}
