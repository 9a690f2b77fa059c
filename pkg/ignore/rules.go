package ignore

import (
	"fmt"
	"reflect"
)

// Annotation is the key of the annotation that holds a resource's rules.
const Annotation = "services.k8s.aws/ignore-fields"

// Rules are rules checked against one type. T is a pointer to that struct, or an interface that
// holds one. The zero value has no rules. Rules are safe for concurrent use.
//
// No method changes its arguments. Results share every unchanged branch with them, so replace the
// pointers in a result and do not write through them.
type Rules[T any] struct{ plan *plan }

// Merged is a declared and a live object with the covered differences taken out of their specs.
type Merged[T any] struct {
	// Desired is what to send: the declared object, with the live value wherever drift is ignored.
	Desired T
	// Live is what to compare Desired with: the live object, with the references, write-only values
	// and list order that only the declared one knows.
	Live T
	// Changed is false if Desired and Live are the arguments themselves. Otherwise both are copies.
	Changed bool
	// Drifted lists, sorted, the bare, tag and undeclared rules that cover something which differs.
	Drifted []string
}

// Empty reports whether there are no rules.
func (r Rules[T]) Empty() bool { return r.plan == nil }

// Cedes reports whether some rule is a bare path or a tag, which also hides declared values.
// Only then does MergeNew differ from Merge.
func (r Rules[T]) Cedes() bool { return !r.Empty() && r.plan.root.reaches(formBare) }

// Merge removes the differences that the rules cover. It fails where it would have to guess:
// elements that cannot be paired (ErrAmbiguous), or a document that does not parse.
// The error holds no field values.
func (r Rules[T]) Merge(declared, live T) (Merged[T], error) {
	return r.merge(&walker{mode: updating, findings: &findings{}}, declared, live)
}

// MergeNew is Merge for an object that is still being created: every declared value is kept, and
// ignored places only gain what the live object has besides.
func (r Rules[T]) MergeNew(declared, live T) (Merged[T], error) {
	return r.merge(&walker{mode: creating}, declared, live)
}

// Restore returns answer, a service's view of the object, with the declared value in every place that
// a rule covers. The bool is false if that is answer itself.
func (r Rules[T]) Restore(declared, answer T) (T, bool) {
	merged, _ := r.merge(&walker{mode: restoring}, declared, answer) // Restoring never has to guess.
	return merged.Live, merged.Changed
}

// Equal reports whether the two specs differ only in what the rules cover.
func (r Rules[T]) Equal(declared, live T) (bool, error) {
	p, out, err := r.walk(&walker{mode: updating}, declared, live)
	return err == nil && out.agrees(p.specShape()), err
}

// Explain lists every difference between the two specs, with the rules that cover it.
func (r Rules[T]) Explain(declared, live T) ([]Difference, error) {
	w := walker{mode: updating, findings: &findings{all: true}}
	if _, _, err := r.walk(&w, declared, live); err != nil {
		return nil, err
	}
	return w.findings.differences, nil
}

// WholeFields lists the fields that are ignored with all beneath them, by their dotted Go names,
// as in "Spec.ScalingConfig.DesiredSize". Callers must not change the result.
func (r Rules[T]) WholeFields() []string {
	if r.Empty() {
		return nil
	}
	return r.plan.whole
}

// TouchedFields is WholeFields for the fields that any rule covers, whole or in part.
func (r Rules[T]) TouchedFields() []string {
	if r.Empty() {
		return nil
	}
	return r.plan.touched
}

func (r Rules[T]) merge(w *walker, declared, live T) (Merged[T], error) {
	p, out, err := r.walk(w, declared, live)
	if err != nil || !out.changed() {
		return Merged[T]{Desired: declared, Live: live}, err
	}
	withSpec := func(object T, spec side) T {
		copied := p.object.clone(reflect.ValueOf(object))
		switch {
		case !spec.changed:
		case p.spec == nil:
			assign(copied, reflect.Indirect(spec.value))
		default:
			assign(copied.FieldByIndex(p.spec.index), spec.value)
		}
		return copied.Addr().Interface().(T)
	}
	return Merged[T]{withSpec(declared, out.declared), withSpec(live, out.live), true, w.findings.drifted()}, nil
}

func (r Rules[T]) walk(w *walker, declared, live T) (*plan, outcome, error) {
	a, b := present(reflect.ValueOf(declared)), present(reflect.ValueOf(live))
	p := r.plan
	if p == nil && a.Kind() == reflect.Pointer {
		p = emptyPlan(a.Type())
	}
	if p == nil || !a.IsValid() || !b.IsValid() || a.Type() != b.Type() || a.Type() != reflect.PointerTo(p.object.typ) {
		return nil, outcome{}, fmt.Errorf("want two non-nil pointers to the type that the rules were checked against, got %T and %T", declared, live)
	}
	if p.spec != nil {
		a, b = p.spec.of(a), p.spec.of(b)
	}
	out := w.walk(place{shape: p.specShape(), node: p.root}, a, b)
	return p, out, w.err
}
