package drift

import (
	"reflect"

	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/pkg/ignore"
)

// Prepared holds the two resources to hand to the controller: what to send, and what to compare it
// with. They are the originals if no covered place differs, or if those cannot be merged.
type Prepared struct {
	Sent, Observed acktypes.AWSResource
	// Drifted lists the rules that leave something as another writer set it.
	Drifted []string
	Err     error
}

// Prepare merges the two resources.
func (r Rules) Prepare(desired, latest acktypes.AWSResource) Prepared {
	merge := r.Merge
	if IsBeingCreated(desired) {
		merge = r.MergeNew
	}
	merged, err := merge(desired.RuntimeObject(), latest.RuntimeObject())
	if merged.Changed {
		desired, latest = r.kind.resource(desired, merged.Desired), r.kind.resource(latest, merged.Live)
	}
	return Prepared{Sent: desired, Observed: latest, Drifted: merged.Drifted, Err: err}
}

// PrepareToCompare is Prepare after the kind's normaliser, if it has one. What that has seen must not be sent.
func (r Rules) PrepareToCompare(desired, latest acktypes.AWSResource) Prepared {
	if r.kind.Normalize == nil {
		return r.Prepare(desired, latest)
	}
	return r.Prepare(r.normalized(desired), r.normalized(latest))
}

func (r Rules) normalized(res acktypes.AWSResource) acktypes.AWSResource {
	res = res.DeepCopy()
	r.kind.Normalize(res.RuntimeObject())
	return res
}

// AsDeclared returns answer with the declared value wherever a rule applies, fit to be stored.
func (r Rules) AsDeclared(declared, answer acktypes.AWSResource) acktypes.AWSResource {
	result := answer
	if restored, changed := r.Restore(declared.RuntimeObject(), answer.RuntimeObject()); changed {
		result = r.kind.resource(answer, restored)
	}
	if r.kind.Normalize == nil {
		return result
	}

	// A normaliser names no places, so each field of the spec that it finds equal is restored whole.
	normalDeclared := r.normalized(declared).RuntimeObject()
	normalAnswer, _ := r.Restore(normalDeclared, r.normalized(answer).RuntimeObject())
	result = result.DeepCopy()
	for field, value := range specOf(result.RuntimeObject()).Fields() {
		in := func(object any) reflect.Value { return specOf(object).FieldByIndex(field.Index) }
		if field.IsExported() && equality.Semantic.DeepEqual(in(normalDeclared).Interface(), in(normalAnswer).Interface()) {
			value.Set(in(declared.RuntimeObject()))
		}
	}
	return result
}

// RestoreInPlace is AsDeclared for a resource that the runtime holds on to.
func (r Rules) RestoreInPlace(declared, answer acktypes.AWSResource) {
	overwrite(answer, r.AsDeclared(declared, answer).RuntimeObject())
}

func specOf(object any) reflect.Value { return reflect.ValueOf(object).Elem().FieldByName("Spec") }

// SameSpec reports whether two resources' specs are exactly equal.
func SameSpec(a, b acktypes.AWSResource) bool {
	same, _ := ignore.Rules[client.Object]{}.Equal(a.RuntimeObject(), b.RuntimeObject())
	return same
}
