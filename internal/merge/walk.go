package merge

import (
	"errors"

	"github.com/ack-ignore/ackignore/internal/align"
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
	if at.Mode == syntax.Bare && w.Record.Creating() {
		return syntax.OnChange
	}
	return at.Mode
}

func (w *walker) walk(at align.Place, declared, live value.Value) outcome {
	like := declared.Or(live)
	if !like.Exists() {
		return outcome{traits: allTraits}
	}
	if out, settled := w.withhold(at, declared, live); settled {
		return out
	}
	// The members of an object that a rule enters are about to be compared anyway.
	if (like.Kind() != value.Struct || at.Node.Below == 0) && !w.minds(at, like) && value.Equal(declared, live) {
		if w.waiting && !w.inElement && w.Record.Waits(at.Recorded()) {
			w.noteUnseen(at, live)
		}
		return outcome{declared, live, allTraits}
	}
	if out, settled := w.settle(at, declared, live); settled {
		return out
	}
	return w.whole(at, declared, live, func() outcome { return w.descend(at, declared, live) })
}

// minds reports whether something beneath may need care even where the two sides are equal.
func (w *walker) minds(at align.Place, v value.Value) bool {
	return w.waiting && at.Node.Below&syntax.WriteOnly != 0 || (at.Mode != 0 || at.Node.Below&syntax.Ceding != 0) && holdsSecret(v)
}

func isSecret(v value.Value) bool { return v.Shape() != nil && v.Shape().IsSecret }

func holdsSecret(v value.Value) bool {
	return v.Shape() != nil && v.Shape().HoldsSecret && !v.Shape().IsSecret
}

// whole keeps half of a removal from being sent, or half of something new: if one side is absent and the
// two still differ, defaults and zeros have nothing to say about the members.
func (w *walker) whole(at align.Place, declared, live value.Value, descend func() outcome) outcome {
	start := w.mark()
	out := descend()
	if !out.is(agreed) && !w.cedingOnly && at.Lacks(declared) != at.Lacks(live) && (at.Zero || at.Node.Below&syntax.Spelling != 0) {
		w.rewind(start)
		w.cedingOnly = true
		out, w.cedingOnly = descend(), false
	}
	return out
}

// withhold settles the values that AWS never gives back.
func (w *walker) withhold(at align.Place, declared, live value.Value) (outcome, bool) {
	if at.Node.Has(syntax.WriteOnly) && !at.Lacks(declared) {
		hidden := at.Lacks(live) || at.Zero && w.Vanishes(at, live)
		switch {
		case hidden && w.due(w.claim(at, declared)) || w.Record.Waits(at.Recorded()) && (hidden || value.Equal(declared, live)):
			return w.force(at, declared), true
		case hidden && !w.cedingOnly:
			w.noteCovered(at, syntax.WriteOnly, declared, live)
			return keepDeclared(declared), true
		}
		return outcome{}, false
	}
	// A reference to a Secret only looks equal. Sent again, it would reset a secret that was rotated since.
	if !isSecret(declared.Or(live)) || at.Mode&(syntax.Bare|syntax.OnChange) == 0 {
		return outcome{}, false
	}
	switch {
	case at.Mode == syntax.OnChange && w.Record.Waits(at.Recorded()):
		return w.force(at, declared), true
	case w.Record.Creating():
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
	case at.Facts.Envelope && w.framed:
		if noDeclared {
			return takeLive(live), true
		}
		return keepDeclared(declared), true
	case w.mode(at) == syntax.Bare && at.Node.Below&(syntax.WriteOnly|syntax.Enforce) == 0 && !holdsSecret(declared.Or(live)):
		return w.cede(at, declared, live), true
	case at.Facts.Unmanaged && declared.IsZero() && w.field != nil:
		w.noteCovered(at, syntax.AnyForm, declared, live)
		return keepDeclared(declared), true
	case w.cedingOnly || w.isStillDue(at, declared):
	case w.Respelt(at, declared, live):
		w.noteCovered(at, syntax.Spelling, declared, live)
		return takeLive(live), true
	}
	return outcome{}, false
}

// isStillDue keeps a default from hiding a new resource's ignored members, which it leaves out.
func (w *walker) isStillDue(at align.Place, declared value.Value) bool {
	return w.Record.Creating() && at.Node.Below&syntax.Bare != 0 && declared.Exists()
}

var errListForObject = errors.New("the document has a list where the path expects an object; enter it with [*]")

func (w *walker) descend(at align.Place, declared, live value.Value) outcome {
	if at.Lacks(declared) && declared.InDocument() && declared.Kind() != live.Kind() {
		declared = value.Value{}
	}
	like, alike := declared.Or(live), !declared.Exists() || !live.Exists() || declared.Kind() == live.Kind()
	hasList := declared.Kind() == value.List || live.Kind() == value.List
	switch {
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

// decide says who wins at a place that is not taken apart.
func (w *walker) decide(at align.Place, declared, live value.Value) outcome {
	switch mode := w.mode(at); {
	case mode == 0:
	case mode == syntax.Bare:
		return w.cede(at, declared, live)
	case at.Lacks(declared):
		if !w.Record.Owns(at.Recorded()) {
			return w.cede(at, declared, live)
		}
		w.noteUnmet(at.Recorded(), w.digest(at, live))
	case mode == syntax.OnChange && !w.noteDue(at, declared, live):
		return w.cede(at, declared, live)
	}
	if !live.Kind().IsLeaf() && w.Holdings(at, live).Ignored {
		w.fail(at, "%w", errParentGoes)
	}
	return w.differ(at, declared, live)
}

// cede hands a place to the live side.
func (w *walker) cede(at align.Place, declared, live value.Value) outcome {
	w.noteCeded(at, declared, live)
	return takeLive(live)
}

// differ leaves a difference for the controller to find.
func (w *walker) differ(at align.Place, declared, live value.Value) outcome {
	w.noteDifference(at, declared, live, changed)
	return leave(declared, live)
}

// force makes a difference where only the record knows of one.
func (w *walker) force(at align.Place, declared value.Value) outcome {
	w.noteUnmet(at.Recorded(), 0)
	w.noteDifference(at, declared, value.Value{}, forced)
	return outcome{sent: declared, traits: sentDeclared}
}
