package reconcile

import (
	"reflect"
	"slices"
	"time"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
)

// Comparison is a controller's own comparison of two resources.
type Comparison func(a, b acktypes.AWSResource) *ackcompare.Delta

// prepared holds the two resources to hand to the controller: what to send, and what to compare it with.
// They are copies that share their branches with the originals.
type prepared struct {
	merge.Result
	sent, observed acktypes.AWSResource
}

func (r Rules) merge(declared, live acktypes.AWSResource, known *record.Record, detail merge.Detail) merge.Result {
	in := r.input(declared, live, known)
	in.Detail = detail
	return merge.Merge(in)
}

// input takes a nil live resource for one that has not been read.
func (r Rules) input(declared, live acktypes.AWSResource, known *record.Record) merge.Input {
	in := merge.Input{Rules: r.Set, Declared: declared.RuntimeObject(), Record: known}
	if live != nil {
		in.Live = live.RuntimeObject()
	}
	if known != nil {
		in.Now = time.Now()
	}
	return in
}

func (r Rules) prepare(declared, live acktypes.AWSResource, known *record.Record) prepared {
	merged := r.merge(declared, live, known, merge.Silent)
	p := prepared{merged, r.kind.resource(declared, merged.Sent()), r.kind.resource(live, merged.Observed())}
	// Hooks change their arguments, and must not reach the record's own values.
	if merged.ShowsForms {
		p.sent, p.observed = p.sent.DeepCopy(), p.observed.DeepCopy()
	}
	return p
}

// prepareToCompare is prepare after the kind's normaliser, if it has one. Its result must not be sent.
func (r Rules) prepareToCompare(declared, live acktypes.AWSResource, known *record.Record) prepared {
	raw := r.prepare(declared, live, known)
	if r.kind.Normalize == nil || r.Empty() {
		return raw
	}
	// The record knows the spec as it is written, so where it has a say the normaliser has none.
	normal := r.prepare(r.normalized(declared), r.normalized(live), nil)
	for _, field := range r.Fields {
		asWritten := raw.Field(field)
		if asWritten.Due || asWritten.Rests || !asWritten.Differs && normal.Field(field).Differs {
			name := field.Keys[0].Field.GoName
			copyField(name, raw.sent, normal.sent)
			copyField(name, raw.observed, normal.observed)
			normal.Fields = slices.Insert(normal.Fields, 0, asWritten)
		}
	}
	return normal
}

// copyField takes the Go name of a member of the spec.
func copyField(name string, from, to acktypes.AWSResource) {
	specOf(to).FieldByName(name).Set(specOf(from).FieldByName(name))
}

func (r Rules) normalized(res acktypes.AWSResource) acktypes.AWSResource {
	res = res.DeepCopy()
	r.kind.Normalize(res.RuntimeObject())
	return res
}

// compare returns the differences that the rules do not cover. The controller's comparison judges what is
// left of each field.
func (r Rules) compare(p prepared, compare Comparison) *ackcompare.Delta {
	delta := p.compare(compare)
	if delta != nil {
		r.drop(delta, p.Agrees)
	}
	return delta
}

// compare returns what the controller finds, and what only the record knows of.
func (p prepared) compare(compare Comparison) *ackcompare.Delta {
	comparing.add(p.sent.RuntimeObject(), 1)
	defer comparing.add(p.sent.RuntimeObject(), -1)
	delta := compare(p.sent, p.observed)
	for _, f := range p.Fields {
		if delta != nil && f.Forced && !minds(delta, f.GoPath) {
			delta.Add(f.GoPath, nil, nil)
		}
	}
	return delta
}

func (r Rules) drop(delta *ackcompare.Delta, agrees func(*ruleset.Field) bool) {
	delta.Differences = slices.DeleteFunc(delta.Differences, func(d *ackcompare.Difference) bool {
		return slices.ContainsFunc(r.Fields, func(f *ruleset.Field) bool { return d.Path.ContainsFold(f.GoPath) && agrees(f) })
	})
}

// minds reports whether the delta has a difference at, beneath or above a field.
func minds(delta *ackcompare.Delta, goPath string) bool {
	return delta != nil && slices.ContainsFunc(delta.Differences, func(d *ackcompare.Difference) bool { return meets(d, goPath) })
}

// meets also looks above the field, because a nil parent is reported at the parent.
func meets(d *ackcompare.Difference, goPath string) bool {
	return d.Path.ContainsFold(goPath) || ackcompare.NewPath(goPath).ContainsFold(dotted(d.Path))
}

// asDeclared returns answer with every field that a rule touches as declared, fit to be stored.
func (r Rules) asDeclared(declared, answer acktypes.AWSResource) acktypes.AWSResource {
	if r.Empty() || ackcompare.IsNil(answer) || answer == declared {
		return answer
	}
	result := answer
	if restored, changed := merge.Restore(r.Set, declared.RuntimeObject(), answer.RuntimeObject()); changed {
		result = r.kind.resource(answer, restored)
	}
	if r.kind.Normalize == nil {
		return result
	}

	// A normaliser names no places, so each field of the spec that it finds equal is restored whole.
	normalDeclared, normalAnswer := specOf(r.normalized(declared)), specOf(r.normalized(result))
	result = result.DeepCopy()
	for field, value := range specOf(result).Fields() {
		if field.IsExported() && equality.Semantic.DeepEqual(normalDeclared.FieldByIndex(field.Index).Interface(), normalAnswer.FieldByIndex(field.Index).Interface()) {
			value.Set(specOf(declared).FieldByIndex(field.Index))
		}
	}
	return result
}

func specOf(res acktypes.AWSResource) reflect.Value {
	return reflect.ValueOf(res.RuntimeObject()).Elem().FieldByName("Spec")
}
