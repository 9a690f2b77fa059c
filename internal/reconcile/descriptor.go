package reconcile

import (
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
)

// descriptor filters the kind's deltas.
type descriptor struct {
	acktypes.AWSResourceDescriptor
	kind *Kind
	// forget drops what is remembered of a resource.
	forget func(acktypes.AWSResource)
}

func newDescriptor(kind *Kind, forget func(acktypes.AWSResource)) acktypes.AWSResourceDescriptor {
	d := &descriptor{kind.Descriptor, kind, forget}
	if preDelete, ok := kind.Descriptor.(acktypes.AWSResourceDescriptorWithPreDeleteDelta); ok {
		return &preDeleteDescriptor{d, preDelete}
	}
	return d
}

func (d *descriptor) Delta(a, b acktypes.AWSResource) *ackcompare.Delta {
	var rules Rules
	if ackcompare.IsNotNil(a) {
		rules, _ = d.kind.RulesFor(a) // Invalid rules are empty and hide nothing. The manager writes nothing under them.
	}
	if rules.Empty() || ackcompare.IsNil(b) {
		return d.AWSResourceDescriptor.Delta(a, b)
	}
	known, _ := rules.open(a, b) // Nor does it under a newer record.
	return rules.compare(rules.prepareToCompare(a, b, known), d.AWSResourceDescriptor.Delta)
}

// MarkUnmanaged is the one call that every deletion makes, also one that retains the resource in AWS.
func (d *descriptor) MarkUnmanaged(res acktypes.AWSResource) {
	if res.IsBeingDeleted() {
		d.forget(res)
	}
	d.AWSResourceDescriptor.MarkUnmanaged(res)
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
	p := rules.prepare(a, b, nil)
	if p.Err != nil {
		return ackcompare.NewDelta(), b
	}
	delta = rules.compare(p, func(a, b acktypes.AWSResource) (delta *ackcompare.Delta) {
		delta, merged = d.inner.DeltaForPreDelete(a, b)
		return delta
	})
	return delta, merged
}
