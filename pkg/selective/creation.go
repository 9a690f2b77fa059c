package selective

import (
	"context"
	"maps"
	"time"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	ackrt "github.com/aws-controllers-k8s/runtime/pkg/runtime"
	ackrtlog "github.com/aws-controllers-k8s/runtime/pkg/runtime/log"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/drift"
)

const (
	creationRetry = time.Second
	// AWS may keep a declared value in a form of its own, and then never appears to have it. After this
	// many Updates that it accepts without a change, the creation counts as done.
	maxFruitlessUpdates = 3
)

// hasCreationMarker also finds one that no longer counts, and is due to be removed.
func hasCreationMarker(res acktypes.AWSResource) bool {
	_, marked := res.MetaObject().GetAnnotations()[drift.CreationMarker]
	return marked
}

func setCreationMarker(res acktypes.AWSResource, creating bool) {
	if creating {
		editAnnotations(res, func(all map[string]string) { all[drift.CreationMarker] = string(res.MetaObject().GetUID()) })
	} else if hasCreationMarker(res) {
		editAnnotations(res, func(all map[string]string) { delete(all, drift.CreationMarker) })
	}
}

// editAnnotations works on a copy of the map, which other resources may share.
func editAnnotations(res acktypes.AWSResource, edit func(map[string]string)) {
	annotations := map[string]string{}
	maps.Copy(annotations, res.MetaObject().GetAnnotations())
	edit(annotations)
	res.MetaObject().SetAnnotations(annotations)
}

// prepareRecreation is for a resource that was deleted from outside and is about to be created again.
// The runtime stores metadata before Create only when it adds the finalizer, so the finalizer is taken
// off in memory. MarkManaged puts it back, with the marker.
func (m *manager) prepareRecreation(rules drift.Rules, res acktypes.AWSResource) {
	if rules.Cedes() && !drift.IsBeingCreated(res) && !ackrt.IsAdopted(res) && !ackrt.IsReadOnly(res) {
		m.factory.kind.Descriptor.MarkUnmanaged(res)
	}
}

// continueCreation removes the marker from result once the declared values have reached AWS, and
// asks for another reconcile while some have not.
func (m *manager) continueCreation(
	ctx context.Context, rules drift.Rules, latest, result acktypes.AWSResource, err error,
) (acktypes.AWSResource, error) {
	result = result.DeepCopy()
	if rules.Cedes() && drift.IsBeingCreated(latest) {
		switch {
		case !m.isSettled(ctx, latest):
			return result, err // The runtime comes back to a resource that is not synced.
		case m.awaitsDeclaredValues(ctx, rules, latest):
			message := "Declared values of ignored fields are still being applied"
			ackcondition.SetSynced(result, corev1.ConditionFalse, &message, nil)
			if err == nil {
				err = requeue.NeededAfter(nil, creationRetry)
			}
			return result, err
		case m.pass.created:
			// A read so soon may only echo the spec. Storing the marker has queued another reconcile.
			return result, err
		}
	}

	m.factory.fruitless.forget(latest)
	setCreationMarker(result, false)
	// Removing the last annotation would patch the whole map away, with any that was added meanwhile.
	// A key on both sides of the patch prevents that, and is never stored.
	if len(result.MetaObject().GetAnnotations()) == 0 {
		for _, res := range []acktypes.AWSResource{latest, result} {
			editAnnotations(res, func(all map[string]string) { all[drift.CreationMarker+"-done"] = "" })
		}
	}
	return result, err
}

// isSettled reports whether AWS has finished with the resource. Until then controllers skip reads and writes.
func (m *manager) isSettled(ctx context.Context, latest acktypes.AWSResource) bool {
	if condition := ackcondition.Synced(latest); condition != nil {
		return condition.Status == corev1.ConditionTrue
	}
	synced, err := m.IsSynced(ctx, latest)
	return err == nil && synced
}

// awaitsDeclaredValues reports whether some ignored place still lacks its declared value.
func (m *manager) awaitsDeclaredValues(ctx context.Context, rules drift.Rules, latest acktypes.AWSResource) bool {
	switch {
	case m.pass.observed == nil:
		return false
	case m.pass.created:
		return m.lacksDeclaredValues(rules, m.pass.observed)
	case !m.pass.updated:
		return false
	}

	// Some controllers apply one change a reconcile, so a successful Update proves nothing.
	query := m.pass.declared.DeepCopy()
	query.SetStatus(latest.DeepCopy())
	live, err := m.AWSResourceManager.ReadOne(ctx, query)
	if err != nil || ackcompare.IsNil(live) || !m.isSettled(ctx, live) {
		return true
	}
	if !m.lacksDeclaredValues(rules, live) {
		return false
	}
	if !drift.SameSpec(m.pass.observed, live) {
		return true
	}
	if fruitless := m.factory.fruitless.get(latest) + 1; fruitless < maxFruitlessUpdates {
		m.factory.fruitless.set(latest, fruitless)
		return true
	}
	ackrtlog.FromContext(ctx).Info("AWS accepts the declared values of ignored fields but reports others; ignoring them from now on")
	return false
}

// lacksDeclaredValues looks at ignored places alone, so that other drift cannot prolong the creation.
func (m *manager) lacksDeclaredValues(rules drift.Rules, live acktypes.AWSResource) bool {
	merged, err := rules.Merge(m.pass.declared.RuntimeObject(), live.RuntimeObject())
	if err != nil {
		return true
	}
	liveWhereIgnored := m.factory.descriptor.ResourceFromRuntimeObject(merged.Desired.(client.Object)).DeepCopy()
	liveWhereIgnored.SetStatus(live.DeepCopy())
	return m.factory.descriptor.Delta(m.pass.declared.DeepCopy(), liveWhereIgnored).DifferentAt("Spec")
}
