package selective

import (
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"

	"github.com/ack-ignore/ackignore/internal/drift"
)

// descriptor filters the kind's deltas, and marks the start of a creation.
type descriptor struct {
	acktypes.AWSResourceDescriptor
	kind        *drift.Kind
	comparisons *memory[*comparison]
}

func newDescriptor(kind *drift.Kind, comparisons *memory[*comparison]) acktypes.AWSResourceDescriptor {
	d := &descriptor{kind.Descriptor, kind, comparisons}
	if preDelete, ok := kind.Descriptor.(acktypes.AWSResourceDescriptorWithPreDeleteDelta); ok {
		return &preDeleteDescriptor{d, preDelete}
	}
	return d
}

func (d *descriptor) Delta(a, b acktypes.AWSResource) *ackcompare.Delta {
	var rules drift.Rules
	if ackcompare.IsNotNil(a) {
		rules, _ = d.kind.RulesFor(a) // Invalid rules are empty and hide nothing. The manager writes nothing under them.
	}
	switch {
	case rules.Empty() || ackcompare.IsNil(b):
		return d.AWSResourceDescriptor.Delta(a, b)
	case a == b: // See emptyPatch.
		return ackcompare.NewDelta()
	}
	prepared := rules.PrepareToCompare(a, b)
	if awaited := d.comparisons.get(b); awaited != nil && awaited.latest == b {
		awaited.desired, awaited.Prepared = a, prepared
	}
	return rules.Compare(prepared, d.AWSResourceDescriptor.Delta)
}

// MarkManaged also sets the creation marker, which the runtime stores with the finalizer before Create.
//
// MarkUnmanaged leaves it, though it follows every failed Create: each change of an annotation starts
// a reconcile, so setting and removing it would retry that Create without a pause.
func (d *descriptor) MarkManaged(res acktypes.AWSResource) {
	d.AWSResourceDescriptor.MarkManaged(res)
	rules, _ := d.kind.RulesFor(res)
	setCreationMarker(res, rules.Cedes())
}

func (d *descriptor) MarkAdopted(res acktypes.AWSResource) {
	d.AWSResourceDescriptor.MarkAdopted(res)
	setCreationMarker(res, false)
}

// preDeleteDescriptor is for kinds that are updated once more before they are deleted.
type preDeleteDescriptor struct {
	*descriptor
	inner acktypes.AWSResourceDescriptorWithPreDeleteDelta
}

// DeltaForPreDelete skips that Update where it cannot be made safely, so that the deletion goes ahead.
func (d *preDeleteDescriptor) DeltaForPreDelete(a, b acktypes.AWSResource) (delta *ackcompare.Delta, merged acktypes.AWSResource) {
	rules, err := d.kind.RulesFor(a)
	if err != nil {
		return ackcompare.NewDelta(), b
	}
	if rules.Empty() {
		return d.inner.DeltaForPreDelete(a, b)
	}
	prepared := rules.Prepare(a, b)
	if prepared.Err != nil {
		return ackcompare.NewDelta(), b
	}
	delta = rules.Compare(prepared, func(a, b acktypes.AWSResource) (delta *ackcompare.Delta) {
		delta, merged = d.inner.DeltaForPreDelete(a, b)
		return delta
	})
	return delta, merged
}
