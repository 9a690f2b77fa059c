package ignore

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
)

// Annotation is the key of the annotation that holds a resource's rules.
const Annotation = syntax.Annotation

// ErrAmbiguous is wrapped by the error of a merge that cannot tell which elements belong together.
var ErrAmbiguous = align.ErrAmbiguous

type (
	// Rule is one parsed rule that is not yet checked against a type.
	Rule = syntax.Rule
	// RuleError says why one rule was refused.
	RuleError = syntax.RuleError
	// Errors holds every refused rule, in the order written. It is the error of Parse, New and Compile.
	Errors = syntax.Errors
	// Difference is one place where a declared and a live value differ.
	Difference = merge.Difference
)

// Rules are rules checked against one type. T is a pointer to that struct, or an interface that
// holds one. The zero value has no rules. Rules are safe for concurrent use.
//
// No method changes its arguments. Results share every unchanged branch with them, so replace the
// pointers in a result and do not write through them.
//
// Only a controller keeps a record. Here undeclared removes nothing, onchange applies nothing, and nothing is learnt.
type Rules[T any] struct{ set *ruleset.Set }

// Merged is a declared and a live object with the covered differences taken out of their specs.
type Merged[T any] struct {
	// Desired is what to send: the declared object, with the live value wherever drift is ignored.
	Desired T
	// Live is what to compare Desired with: the live object, with the references, write-only values
	// and list order that only the declared one knows.
	Live T
	// Changed is false if Desired and Live are the arguments themselves. Otherwise both are copies.
	Changed bool
	// Drifted lists, sorted, the bare, tag, undeclared and onchange rules that cover something which differs.
	Drifted []string
}

// Parse reads rules without checking them against a type. Beside an error of type Errors it
// returns the rules that did parse.
func Parse(text string) ([]Rule, error) {
	rules, errs := syntax.Parse(text)
	return rules, errs.OrNil()
}

// Compile parses text and checks it against the type of example, a pointer to a struct. The error
// is of type Errors and names every bad rule. Recent results are cached.
func Compile[T any](example T, text string) (Rules[T], error) {
	set, err := ruleset.Compile(example, text)
	return Rules[T]{set}, err
}

// New is Compile for rules that are already parsed, perhaps from several texts. It caches nothing.
func New[T any](example T, rules ...Rule) (Rules[T], error) {
	set, err := ruleset.New(example, rules...)
	return Rules[T]{set}, err
}

// Empty reports whether there are no rules.
func (r Rules[T]) Empty() bool { return r.set.Empty() }

// Merge removes the differences that the rules cover. It fails where it would have to guess or to
// remove someone else's element, and on a document that does not parse. The error holds no field values.
func (r Rules[T]) Merge(declared, live T) (Merged[T], error) {
	merged := r.merge(declared, live, merge.Advising)
	if merged.Err != nil || !merged.Changed {
		return Merged[T]{Desired: declared, Live: live}, merged.Err
	}
	return Merged[T]{merged.Sent().(T), merged.Observed().(T), true, merged.Drifted}, nil
}

// Restore returns answer, a service's view of the object, with every field that a rule touches as
// declared. The bool is false if that is answer itself.
func (r Rules[T]) Restore(declared, answer T) (T, bool) {
	if restored, changed := merge.Restore(r.set, declared, answer); changed {
		return restored.(T), true
	}
	return answer, false
}

// Equal reports whether the two specs differ only in what the rules cover.
func (r Rules[T]) Equal(declared, live T) (bool, error) {
	differences, err := r.Explain(declared, live)
	return err == nil && !slices.ContainsFunc(differences, func(d Difference) bool { return d.Rules == nil }), err
}

// Explain lists every difference between the two specs, with the rules that cover it.
func (r Rules[T]) Explain(declared, live T) ([]Difference, error) {
	merged := r.merge(declared, live, merge.Explaining)
	if merged.Err != nil {
		return nil, merged.Err
	}
	return merged.Differences, nil
}

func (r Rules[T]) merge(declared, live T, detail merge.Detail) merge.Result {
	if r.set == nil {
		r.set = ruleset.Blank(declared)
	}
	return merge.Merge(merge.Input{Rules: r.set, Declared: declared, Live: live, Detail: detail})
}
