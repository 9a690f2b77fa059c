package reconcile

import (
	"context"
	"time"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	ackerr "github.com/aws-controllers-k8s/runtime/pkg/errors"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	corev1 "k8s.io/api/core/v1"

	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/syntax"
)

// Create is an edit from nothing. Its record stays after a failure: each change of an annotation starts a
// reconcile, so writing and removing it would retry that Create without a pause.
func (m *manager) Create(ctx context.Context, desired acktypes.AWSResource) (acktypes.AWSResource, error) {
	if m.pass.declared == nil || m.pass.latest != nil || m.pass.created {
		if err := m.begin(desired.DeepCopy()); err != nil { // It is not the ReadOne before that led here.
			return m.reject(ctx, desired, err)
		}
	}
	p := &m.pass
	if p.created = true; p.rules.Empty() {
		result, err := m.AWSResourceManager.Create(ctx, desired)
		return m.finish(result), err
	}

	if p.record != nil {
		fresh := record.Blank(string(desired.MetaObject().GetUID()))
		if p.rules.Root.Reaches(syntax.Bare | merge.Remembered) {
			fresh = p.record.ForCreation(time.Now())
		}
		p.record = fresh.Declare(merge.Claims(p.rules.Set, fresh, desired.RuntimeObject()), time.Now())
	}
	if err := m.save(ctx, p.declared, desired); err != nil {
		return refuse(desired, err)
	}

	answer, err := m.AWSResourceManager.Create(ctx, desired)
	result, storeErr := m.keepIdentifiers(ctx, answer, p.rules.asDeclared(p.declared, answer))
	// A call after the creation may have failed before it carried a write-only value.
	if p.record != nil && isAccepted(err) && !ackerr.IsPostCreateError(err) {
		if p.record = p.record.AcceptBlind(); err != nil {
			_ = m.save(ctx, p.declared, result) // No read follows to store it. A failure costs one Update.
		}
	}
	if storeErr != nil && isAccepted(err) {
		err = storeErr
	}
	return m.finishWrite(result, err)
}

// finishWrite keeps a reconcile that ends here from calling an unfinished creation synced.
func (m *manager) finishWrite(result acktypes.AWSResource, err error) (acktypes.AWSResource, error) {
	if result = m.finish(result); err != nil && m.pass.record.Creating() && ackcompare.IsNotNil(result) {
		if synced := ackcondition.Synced(result); synced != nil && synced.Status == corev1.ConditionTrue {
			ackcondition.SetSynced(result, corev1.ConditionFalse, &waitingMessage, nil)
		}
	}
	return result, err
}

// readCreated is the read that follows Create.
func (m *manager) readCreated(ctx context.Context, created acktypes.AWSResource) (acktypes.AWSResource, error) {
	latest, err := m.AWSResourceManager.ReadOne(ctx, created)
	if m.pass.record == nil || err != nil || ackcompare.IsNil(latest) {
		return m.finish(latest), err
	}
	m.observe(ctx, latest, true)
	// Failing here would lose what Create has added to the spec. The next reconcile finds the same again.
	if m.save(ctx, m.pass.declared, created, latest) != nil {
		m.pass.unfinished = true
	}
	return m.finish(latest), nil
}
