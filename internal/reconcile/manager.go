package reconcile

import (
	"context"
	"fmt"
	"time"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	ackerr "github.com/aws-controllers-k8s/runtime/pkg/errors"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

var waitingMessage = "Waiting for AWS to show the declared values"

// manager keeps others' values from being overwritten in AWS and from being written to the spec.
// Its hooks only report events to the record, and do what that says.
type manager struct {
	acktypes.AWSResourceManager
	factory *Factory
	reader  client.Reader
	pass    pass
}

// pass is what one reconcile has done so far.
type pass struct {
	// base is ReadOne's argument, which the runtime goes on with. The runtime hands Create and Update copies of it.
	base acktypes.AWSResource
	// declared is a copy from before the read, which no hook has touched.
	declared acktypes.AWSResource
	rules    Rules
	// record is nil where it is neither advanced nor applied. Only report changes it.
	record *record.Record
	store  store
	// action is what the last read or Update called for.
	action record.Action
	// read is the last read as the record measures it, or nil if nobody has asked. merged is for the advisory.
	read   *record.Read
	merged merge.Result
	// fingerprint is that of the spec, for a resource without rules.
	fingerprint uint64

	// witnessed is set if the manager's calls can be seen.
	witnessed bool
	// created is set once Create was called, and wrote once it or an Update has ended well.
	created, wrote bool
	// reclaimed is set if someone else had written the record.
	reclaimed bool
	advisory  advisory
	// counted is set once the metrics know of its ignored drift.
	counted bool
}

// ResolveReferences is the first call of every reconcile.
func (m *manager) ResolveReferences(ctx context.Context, reader client.Reader, res acktypes.AWSResource) (acktypes.AWSResource, bool, error) {
	m.reader = reader
	return m.AWSResourceManager.ResolveReferences(ctx, reader, res)
}

// report tells the record of an event.
func (m *manager) report(event record.Event) (action record.Action) {
	m.pass.record, action = record.Step(m.pass.record, event, time.Now())
	return action
}

// spec returns that of a resource of the kind.
func (m *manager) spec(res acktypes.AWSResource) value.Value {
	return m.pass.rules.Spec(value.Of(res.RuntimeObject()))
}

// await ends a reconcile whose effect a later read has to show.
func (m *manager) await(ctx context.Context, res acktypes.AWSResource, wait time.Duration) (acktypes.AWSResource, error) {
	m.expectEcho(ctx, wait, wait)
	res = res.DeepCopy()
	// The runtime takes any error, a requeue too, to mean that nobody knows whether the resource is synced.
	if m.pass.action.Unsynced || !m.isSynced(ctx, res) {
		sayUnsynced(res)
	} else {
		ackcondition.SetSynced(res, corev1.ConditionTrue, &ackcondition.SyncedMessage, nil)
	}
	return res, requeue.NeededAfter(nil, wait)
}

// sayUnsynced leaves a reason that the controller has given.
func sayUnsynced(res acktypes.AWSResource) {
	if !saysUnsynced(res) {
		ackcondition.SetSynced(res, corev1.ConditionFalse, &waitingMessage, nil)
	}
}

func saysUnsynced(res acktypes.AWSResource) bool {
	synced := ackcondition.Synced(res)
	return synced != nil && synced.Status != corev1.ConditionTrue
}

// finishWrite keeps a reconcile that ends with an error from saying Synced over an edit or a creation.
func (m *manager) finishWrite(result acktypes.AWSResource, err error) (acktypes.AWSResource, error) {
	result = m.finish(result)
	isWaiting := m.pass.action.Unsynced || !m.pass.rules.Empty() && m.pass.record.Creating()
	if err != nil && isWaiting && ackcompare.IsNotNil(result) && ackcondition.Synced(result) != nil {
		sayUnsynced(result)
	}
	return result, err
}

// finish sets the conditions on a result, of which any may be the last of the reconcile.
func (m *manager) finish(res acktypes.AWSResource) acktypes.AWSResource {
	if m.pass.advisory.reason == "" && m.pass.rules.Empty() || ackcompare.IsNil(res) {
		return res
	}
	// The status patch is computed against the declared resource, so a condition set on it is not stored.
	if res == m.pass.base {
		res = res.DeepCopy()
	}
	m.pass.advisory.setOn(res)
	return res
}

// isSynced reports whether AWS has finished with the resource. Until then controllers skip reads and writes.
func (m *manager) isSynced(ctx context.Context, res acktypes.AWSResource) bool {
	if condition := ackcondition.Synced(res); condition != nil {
		return condition.Status == corev1.ConditionTrue
	}
	synced, err := m.IsSynced(ctx, res)
	return err == nil && synced
}

// reject stops the reconcile until the annotation changes. The runtime looks for this exact error.
func (m *manager) reject(ctx context.Context, res acktypes.AWSResource, err error) (acktypes.AWSResource, error) {
	m.factory.reporter.rejected(ctx, res, err)
	return ackcondition.WithTerminalCondition(res, fmt.Errorf("invalid %s: %w", syntax.Annotation, err)), ackerr.Terminal
}

// refuse stops a reconcile that cannot write safely, and says why.
func refuse(res acktypes.AWSResource, cause error) (acktypes.AWSResource, error) {
	err := fmt.Errorf("nothing was written to AWS: %w", cause)
	if isTransient(cause) {
		return ackcondition.WithRecoverableCondition(res, err), err
	}
	return ackcondition.WithRecoverableCondition(res, err), requeue.NeededAfter(err, requeue.DefaultRequeueAfterDuration)
}
