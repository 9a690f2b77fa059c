package merge

import (
	"errors"
	"slices"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// outcome is the two values of a place as the walk leaves them.
type outcome struct {
	sent, observed value.Value
	traits
}

// traits say what is known of an outcome without comparing, so that a parent is copied only if it has to be.
type traits uint8

const (
	sentDeclared traits = 1 << iota
	sentLive
	observedLive
	// agreed is set if sent is observed.
	agreed

	allTraits = sentDeclared | sentLive | observedLive | agreed
)

func (t traits) is(all traits) bool { return t&all == all }

func takeLive(live value.Value) outcome { return outcome{live, live, sentLive | observedLive | agreed} }

func keepDeclared(declared value.Value) outcome {
	return outcome{declared, declared, sentDeclared | agreed}
}

func leave(declared, live value.Value) outcome {
	return outcome{declared, live, sentDeclared | observedLive}
}

// mode is the ceding form that decides at a place. During a creation, a bare path lets declared values land once.
func (w *walker) mode(at align.Place) syntax.Form {
	if at.Mode == syntax.Bare && w.Past.Creating {
		return syntax.OnChange
	}
	return at.Mode
}

func (w *walker) walk(at align.Place, declared, live value.Value) outcome {
	if at.Facts.HoldsAbsent && at.Facts.MeansAbsent(live) {
		live = value.Value{}
	}
	like := declared.Or(live)
	if !like.Exists() {
		return outcome{traits: allTraits}
	}
	if form, isNeeded := w.neededForm(at, declared); isNeeded {
		out := w.walk(at, form, live)
		out.traits &^= sentDeclared
		return out
	}
	if out, settled := w.withhold(at, declared, live); settled {
		return out
	}
	// The members of an object that a rule enters are about to be compared anyway.
	if (like.Kind() != value.Struct || at.Node.Below == 0) && !w.minds(at) && value.Equal(declared, live) {
		return outcome{declared, live, allTraits}
	}
	if w.isForm(at, declared, live) {
		return w.inForm(at, declared, live)
	}
	return w.unequal(at, declared, live)
}

func (w *walker) unequal(at align.Place, declared, live value.Value) outcome {
	if out, settled := w.settle(at, declared, live); settled {
		return out
	}
	start := len(w.notes)
	out := w.allOrNothing(at, declared, live, func(at align.Place) outcome { return w.descend(at, declared, live) })
	if at.Facts.Whole {
		w.suggestHere(at, start)
	}
	return out
}

// minds reports whether something beneath may need care even where the two sides are equal.
func (w *walker) minds(at align.Place) bool {
	if at.Node.Below&syntax.WriteOnly != 0 && w.Past.Edited(at) {
		return true
	}
	return at.Facts.HoldsWithheld && (at.Mode != 0 || at.Node.Below&syntax.Ceding != 0)
}

// allOrNothing keeps half of a removal from being sent, or half of something new: if one side is absent and the
// two still differ, defaults and zeros have nothing to say about the members.
func (w *walker) allOrNothing(at align.Place, declared, live value.Value, descend func(align.Place) outcome) outcome {
	start := w.mark()
	out := descend(at)
	respells := at.Zero || at.Node.Below&syntax.Spelling != 0
	if out.is(agreed) || at.CedingOnly || at.Lacks(declared) == at.Lacks(live) || !respells {
		return out
	}
	w.rewind(start)
	at.CedingOnly = true
	return descend(at)
}

// withhold settles the values that AWS never gives back.
func (w *walker) withhold(at align.Place, declared, live value.Value) (outcome, bool) {
	if at.Node.Has(syntax.WriteOnly) && !at.Lacks(declared) {
		hidden := at.Lacks(live) || at.Zero && w.Vanishes(at, live)
		switch {
		case w.Past.Edited(at) && (hidden || value.Equal(declared, live)):
			return w.force(at, declared), true
		case hidden && !at.CedingOnly && !w.isEnforced(at, declared):
			w.noteCovered(at, syntax.WriteOnly, declared, live)
			return keepDeclared(declared), true
		}
		return outcome{}, false
	}
	// A reference to a Secret only looks equal. Sent again, it would reset a secret that was rotated since.
	if !at.Facts.Withheld || at.Mode&(syntax.Bare|syntax.OnChange) == 0 {
		return outcome{}, false
	}
	switch {
	case at.Mode == syntax.OnChange && declared.Exists() && w.Past.Edited(at):
		return w.force(at, declared), true
	case w.Past.Creating:
		return keepDeclared(declared), true
	}
	return outcome{traits: agreed}, true
}

// settle applies what decides a place as a whole.
func (w *walker) settle(at align.Place, declared, live value.Value) (outcome, bool) {
	noDeclared, noLive := at.Lacks(declared), at.Lacks(live)
	switch {
	case noDeclared && noLive, at.Facts.Filled && (noDeclared || noLive):
		return takeLive(live), true
	case at.Facts.MadeUp && noDeclared && at.Mode == 0 && at.Field != nil && !at.InEdited && !at.Enforced:
		return takeLive(live), true
	case at.Facts.Envelope && at.Framed:
		if noDeclared {
			return takeLive(live), true
		}
		return keepDeclared(declared), true
	case w.mode(at) == syntax.Bare && !w.holdsException(at):
		return w.cede(at, declared, live), true
	case at.Facts.Unmanaged && declared.IsZero() && at.Field != nil:
		w.noteCovered(at, syntax.AnyForm, declared, live)
		return keepDeclared(declared), true
	case at.CedingOnly || w.isStillDue(at, declared):
	case at.Node.Has(syntax.Default) && (w.isEnforced(at, declared) || w.isEnforced(at, live)):
		// A default says nothing of the enforced values beneath it.
	case w.Respelt(at, declared, live):
		w.noteCovered(at, syntax.Spelling, declared, live)
		return takeLive(live), true
	}
	return outcome{}, false
}

// holdsException reports whether something beneath a bare path may not be AWS's to decide.
func (w *walker) holdsException(at align.Place) bool {
	if at.Node.Below&(syntax.WriteOnly|syntax.Enforce) != 0 || at.Facts.HoldsWithheld {
		return true
	}
	return slices.ContainsFunc(at.Facts.HoldsDependentsOn, w.changesInSpec)
}

// isStillDue keeps a default from hiding a new resource's ignored members, which it leaves out.
func (w *walker) isStillDue(at align.Place, declared value.Value) bool {
	return w.Past.Creating && at.Node.Below&syntax.Bare != 0 && declared.Exists()
}

var errListForObject = errors.New("the document has a list where the path expects an object; enter it with [*]")

func (w *walker) descend(at align.Place, declared, live value.Value) outcome {
	if at.Lacks(declared) && declared.InDocument() && declared.Kind() != live.Kind() {
		declared = value.Value{}
	}
	like, alike := declared.Or(live), !declared.Exists() || !live.Exists() || declared.Kind() == live.Kind()
	hasList := declared.Kind() == value.List || live.Kind() == value.List
	switch {
	case at.IsWhole() && w.Same(at, declared, live, align.Unspaced):
		return keepDeclared(declared)
	case at.IsWhole(), isPlaceholder(at, declared, live):
		return w.decide(at, declared, live)
	case hasList && like.InDocument() && !at.Facts.Lone && at.Node.ExpectsObject():
		w.fail(at, "%w", errListForObject)
		return w.differ(at, declared, live)
	case at.IsList(declared) && at.IsList(live.Or(declared)), at.IsList(live) && !declared.Exists(),
		(hasList || at.IsList(declared) || at.IsList(live)) && w.mode(at) != syntax.OnChange && (at.Node != ruleset.None || at.Mode != 0):
		return w.list(at, declared, live)
	case like.Kind().IsObject() && alike && (declared.Exists() == live.Exists() || !at.Facts.Choice && !like.IsEmpty()):
		return w.object(at, nil, declared, live)
	case alike && (at.MayOpen(declared) || at.MayOpen(live)):
		return w.document(at, declared, live)
	}
	return w.decide(at, declared, live)
}

// isPlaceholder reports whether AWS's list is only what it has where none is given. Beside declared elements that
// would undo them, as 0.0.0.0/0 does a list of allowed addresses.
func isPlaceholder(at align.Place, declared, live value.Value) bool {
	if at.Facts.Default == nil || at.Mode == 0 || at.Node.Below != 0 || declared.Absent() {
		return false
	}
	return live.Kind() == value.List && live.Len() == 1 && live.Index(0).Text() == string(*at.Facts.Default)
}

// decide says who wins at a place that is not taken apart.
func (w *walker) decide(at align.Place, declared, live value.Value) outcome {
	switch mode := w.mode(at); {
	case mode == 0:
	case mode == syntax.Bare:
		return w.cede(at, declared, live)
	case at.Lacks(declared):
		if !w.Past.Removes(at.Recorded()) {
			return w.cede(at, declared, live)
		}
	case mode == syntax.OnChange && (!w.Past.Edited(at) || w.hasOutgrown(at, declared, live)):
		return w.cede(at, declared, live)
	}
	if !live.Kind().IsLeaf() && w.Holdings(at, live).Ignored {
		w.fail(at, "%w", errParentGoes)
	}
	return w.differ(at, declared, live)
}

// hasOutgrown reports whether a size has grown past its edit. An edit that asks it to shrink stays due.
func (w *walker) hasOutgrown(at align.Place, declared, live value.Value) bool {
	edit := w.Past.Edit(at.Recorded())
	if !at.Facts.Grows || edit == nil {
		return false
	}
	wanted, _ := declared.Float()
	size, _ := live.Float()
	return size > wanted && !slices.Contains(edit.Earlier, w.digest(at, live))
}

// cede hands a place to the live side, unless the read is stale there.
func (w *walker) cede(at align.Place, declared, live value.Value) outcome {
	if w.Past.Stale[at.Recorded()] != nil && w.Past.IsStale(at.Recorded(), w.digest(at, live)) {
		return keepDeclared(declared)
	}
	w.noteCeded(at, declared, live)
	return takeLive(live)
}

// differ leaves a difference for the controller to find.
func (w *walker) differ(at align.Place, declared, live value.Value) outcome {
	w.noteEdits(at, declared, live)
	w.noteDifference(at, declared, live, changed)
	return leave(declared, live)
}

// force makes a difference where only the record knows of one.
func (w *walker) force(at align.Place, declared value.Value) outcome {
	w.noteUnmet(at.Recorded(), record.Absent, false)
	w.noteDifference(at, declared, value.Value{}, forced)
	return outcome{sent: declared, traits: sentDeclared}
}
