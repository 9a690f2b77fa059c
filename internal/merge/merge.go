// Package merge takes the differences that the rules cover out of a declared and a live value. It never
// writes to either: a changed branch is copied, and all else is shared.
//
// Merge is one walk, in walk.go and a file for each sort of value. Claims, Restore and Reading are the other passes.
package merge

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Detail is how much a merge reports.
type Detail uint8

const (
	// Silent reports nothing that the merge does not need.
	Silent Detail = iota
	// Comparing is Silent, and leaves out of both objects each list that they agree on and that controllers
	// compare by itself. What it returns must not be sent.
	Comparing
	// Surveying fills Result.Drifted, and stops as soon as every rule is in it. The rest of its result is of no use.
	Surveying
	// Advising fills Result.Drifted.
	Advising
	// Explaining also fills Result.Differences, and looks at the fields that no rule touches.
	Explaining
)

// Input is two pointers to the type that the rules were checked against.
type Input struct {
	Rules          *ruleset.Set
	Declared, Live any
	// Record may be nil. Now is needed only if it has learnt forms.
	Record *record.Record
	Now    time.Time
	Detail Detail
	// Turn, if set, is the one touched field whose differences Observed shows.
	Turn record.Place
}

// Result is the two objects to hand to a controller.
type Result struct {
	// Changed is false if the specs of Sent and Observed are those of the input.
	Changed bool
	// Fields holds the touched fields that differ, or that the record has a say in.
	Fields []Field
	// Drifted lists, sorted, the ceding rules that cover something which differs.
	Drifted     []string
	Differences []Difference
	// Err says why nothing may be sent. It names a field and a rule, never a value.
	Err error

	walker *walker
	specs  outcome
}

// Sent returns a copy of the declared object, with the live value wherever drift is ignored.
func (r Result) Sent() any {
	return r.walker.in.Rules.WithSpec(r.walker.declared, r.specs.sent)
}

// Observed returns a copy of the live object, with what only the declared one knows: references, write-only
// values, the order of lists, and the values whose form is learnt.
func (r Result) Observed() any {
	return r.walker.in.Rules.WithSpec(r.walker.Resource.Live, r.specs.observed)
}

// Merge walks the two specs.
func Merge(in Input) Result {
	if !in.Rules.Fits(in.Declared) || !in.Rules.Fits(in.Live) {
		return Result{Err: fmt.Errorf(
			"want two non-nil pointers to the type that the rules were checked against, got %T and %T", in.Declared, in.Live)}
	}
	declared, live := value.Of(in.Declared), value.Of(in.Live)
	w := newWalker(in, declared, live)
	defer w.borrow()()
	out := w.object(w.Root(in.Rules), in.Rules.Top, w.Resource.Spec, in.Rules.Spec(live))
	return Result{
		Changed: !out.is(sentDeclared | observedLive), Fields: w.fields, Drifted: ruleTexts(w.drifted), Differences: w.differences(),
		Err: w.err, walker: w, specs: out,
	}
}

// hasSurveyed reports whether the rest of the walk can tell nothing that was asked for.
func (w *walker) hasSurveyed() bool { return w.in.Detail == Surveying && w.surveyed }

// Forms returns the learnt forms that still apply.
func (r Result) Forms() (forms []record.Form) {
	for _, f := range r.Fields {
		if f.Learnt {
			forms = append(forms, f.form)
		}
	}
	return forms
}

// Agrees reports whether sent and live are known to be the same at a field.
func (r Result) Agrees(f *ruleset.Field) bool {
	i := slices.IndexFunc(r.Fields, func(each Field) bool { return each.Field == f })
	if i < 0 {
		return f.Decisive
	}
	return r.Fields[i].Learnt
}

// walker makes one walk.
type walker struct {
	align.Aligner
	in       Input
	declared value.Value
	// field is the touched field that the walk is in, or nil.
	field *ruleset.Field
	// inElement is set beneath an element of a list, and cedingOnly while the spelling rules are suspended.
	inElement, cedingOnly bool
	// inGuess is set beneath two elements that are a pair by no key or name.
	inGuess bool
	// filledIn is set in a member that only AWS has, of an element that both sides have.
	filledIn bool
	// framed is set in a document that only one side has.
	framed bool
	// waiting is set if the record waits for something, which may then be so where the two sides are equal.
	waiting bool

	*scratch
	notes []note
	// tracked remembers the last answer of isTracked.
	tracked struct {
		field *ruleset.Field
		is    bool
	}
	fields  []Field
	drifted []*ruleset.Node
	// surveyed is set once every ceding rule of the present field is known to cover drift.
	surveyed bool
	// path is kept only while explaining.
	path []string
	err  error
}

func newWalker(in Input, declared, live value.Value) *walker {
	w := &walker{in: in, declared: declared, waiting: in.Record.InFlight()}
	w.Record, w.Resource = in.Record, convention.Resource{Spec: in.Rules.Spec(declared), Live: live}
	return w
}

// scratch is the memory that a walk works in, of which its result holds nothing.
type scratch struct {
	aligner align.Scratch
	slots   align.Arena[slot]
	// members is a stack of the outcomes of objects that are being walked.
	members []member
	claims  []record.Claim
	// spareNotes serves a walk whose notes no one reads afterwards.
	spareNotes []note
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// borrow gives the walker its scratch, and returns the function that takes it back.
func (w *walker) borrow() (release func()) {
	w.scratch = scratches.Get().(*scratch)
	w.Scratch = &w.aligner
	lendsNotes := w.in.Detail == Comparing || w.in.Detail == Surveying
	if lendsNotes {
		w.notes = w.spareNotes
	}
	return func() {
		if lendsNotes {
			w.spareNotes, w.notes = w.notes[:0], nil
		}
		w.aligner.Reset()
		w.slots.Reset()
		clear(w.members[:cap(w.members)])
		scratches.Put(w.scratch)
		w.scratch, w.Scratch = nil, nil
	}
}

// fail records why the values cannot be merged.
func (w *walker) fail(at align.Place, format string, args ...any) {
	if w.err != nil || w.field == nil {
		return
	}
	var rule *ruleset.Rule
	switch {
	case at.Node.Reaches(syntax.Ceding):
		rule = at.Node.Nearest(syntax.Ceding)
	case at.By != nil:
		rule = at.By.Nearest(syntax.Ceding)
	default:
		rule = at.Node.Nearest(syntax.AnyForm)
	}
	w.err = fmt.Errorf("%s, under rule `%s`: %w", w.field.Path, rule, fmt.Errorf(format, args...))
}
