// Package delta removes ignored differences from an ACK delta. Generated code imports it.
package delta

import (
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"

	"github.com/ack-ignore/ackignore/internal/reconcile"
)

// Filter removes from d the differences that the rules of a cover. Call it in newResourceDelta, just
// before the last return:
//
//	ignoredelta.Filter(delta, a, b, newResourceDelta)
//
// Where a field is ignored in part, compare runs once more on merged copies, so that the controller's
// own comparators judge what is left. Filter does nothing if the gate is off, or if the resource has
// no rules or invalid ones.
//
// Filter alone protects nothing, because many controllers build an Update from the whole spec.
// A controller also needs selective.Wrap.
func Filter[R acktypes.AWSResource](d *ackcompare.Delta, a, b R, compare func(a, b R) *ackcompare.Delta) {
	if rules, ok := reconcile.Applicable(d, a, b); ok {
		rules.Filter(d, a, b, func(a, b acktypes.AWSResource) *ackcompare.Delta { return compare(a.(R), b.(R)) })
	}
}
