// Package merge takes the differences that the rules cover out of a declared and a live value. It never
// writes to either: a changed branch is copied, and all else is shared.
//
// Merge is one walk, in walk.go and a file for each sort of value. It first works out what the record means
// under the rules, in past.go.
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
	// Advising fills Result.Drifted.
	Advising
	// Judging also makes Result.Reading possible, and looks at the edits of fields that no rule touches.
	Judging
	// Explaining also fills Result.Differences, and looks at the fields that no rule touches.
	Explaining
)

// Input is two pointers to the type that the rules were checked against.
type Input struct {
	Rules          *ruleset.Set
	Declared, Live any
	// Record may be nil, and need not have seen the declared spec.
	Record *record.Record
	Now    time.Time
	Detail Detail
	// ForPrint gives the values of Differences as Result.SentForPrint does.
	ForPrint bool
}

// Result is the two objects to hand to a controller.
type Result struct {
	// Changed is false if the specs of Sent and Observed are those of the input.
	Changed bool
	// ShowsForms is set if they share a value with the record.
	ShowsForms bool
	// Fields holds the touched fields that differ, have an edit, or agree by a form.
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
	w := newWalker(in)
	defer w.borrow()()
	w.recall()
	out := w.spec(w.showForms(), w.liveSpec())
	return Result{
		Changed: w.showsForms || !out.is(sentDeclared|observedLive), ShowsForms: w.showsForms, Fields: w.fields, Drifted: ruleTexts(w.drifted),
		Differences: w.differences(), Err: w.err, walker: w, specs: out,
	}
}

// Field returns what the walk found at a touched field.
func (r Result) Field(f *ruleset.Field) Field {
	if i := slices.IndexFunc(r.Fields, func(each Field) bool { return each.Field == f }); i >= 0 {
		return r.Fields[i]
	}
	return Field{Field: f}
}

// Agrees reports whether a difference that the controller finds in a field does not count.
func (r Result) Agrees(f *ruleset.Field) bool {
	found := r.Field(f)
	if found.Differs {
		return false
	}
	return found.Rests || f.Miscompared || f.Ignored && !found.Edited
}

// walker makes one walk.
type walker struct {
	align.Aligner
	in       Input
	declared value.Value
	*scratch

	// edits holds those of each member of the spec, and empties the forms of places where the spec has nothing.
	edits   map[string][]*record.Edit
	empties []Empty
	// outdated holds the members of the spec with a form that no longer holds.
	outdated map[string]bool
	// showsForms is set once a value of the record's is among those to send.
	showsForms bool

	notes   []note
	fields  []Field
	drifted []*ruleset.Node
	// path is kept only while explaining.
	path path
	err  error
}

// newWalker takes a nil Live for a resource that AWS lacks.
func newWalker(in Input) *walker {
	w := &walker{in: in, declared: value.Of(in.Declared)}
	w.Past = align.Past{Salt: in.Record.Salt(), Creating: in.Record.Creating()}
	w.Resource = convention.Resource{Spec: in.Rules.Spec(w.declared), Live: value.Of(in.Live)}
	return w
}

func (w *walker) liveSpec() value.Value { return w.in.Rules.Spec(w.Resource.Live) }

// fieldPlace returns the place of a member of the spec.
func (w *walker) fieldPlace(k value.Key) align.Place { return w.Member(w.Root(w.in.Rules), k) }

// scratch is the memory that a walk works in, of which its result holds nothing.
type scratch struct {
	aligner align.Scratch
	slots   align.Arena[slot]
	// members is a stack of the outcomes of objects that are being walked.
	members []member
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// borrow gives the walker its scratch, and returns the function that takes it back.
func (w *walker) borrow() (release func()) {
	w.scratch = scratches.Get().(*scratch)
	w.Scratch = &w.aligner
	return func() {
		w.aligner.Reset()
		w.slots.Reset()
		clear(w.members[:cap(w.members)])
		scratches.Put(w.scratch)
		w.scratch, w.Scratch = nil, nil
	}
}

// fail records why the values cannot be merged.
func (w *walker) fail(at align.Place, format string, args ...any) {
	if w.err != nil || at.Field == nil {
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
	w.err = fmt.Errorf("%s, under rule `%s`: %w", at.Field.Path, rule, fmt.Errorf(format, args...))
}
