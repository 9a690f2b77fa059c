package reconcile

import (
	"context"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackerr "github.com/aws-controllers-k8s/runtime/pkg/errors"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"

	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/witness"
	"github.com/ack-ignore/ackignore/pkg/featuregate"
)

// Create is an edit from nothing. Its record stays after a failure: each change of an annotation starts a
// reconcile, so writing and removing it would retry that Create without a pause.
func (m *manager) Create(ctx context.Context, desired acktypes.AWSResource) (acktypes.AWSResource, error) {
	p := &m.pass
	p.created = true
	if !featuregate.Enabled() {
		result, err := m.AWSResourceManager.Create(ctx, desired)
		return m.finish(result), err
	}
	p.declared = desired.DeepCopy()
	if _, err := m.recall(ctx, nil); err != nil {
		return refuse(desired, err)
	}
	m.report(record.Creating{Spec: m.spec(p.declared)})
	if err := m.save(ctx, desired); err != nil {
		return refuse(desired, err)
	}

	watched, calls := witness.Watch(ctx)
	created, err := m.AWSResourceManager.Create(watched, desired)
	// A call after the creation may have failed before it carried a write-only value.
	if m.isTaken(calls, err) && !ackerr.IsPostCreateError(err) {
		p.wrote = true
		m.report(record.Created{})
	}
	if err == nil && ackcompare.IsNotNil(created) {
		// Most resources that take long to create say so in this answer, and ACK alone stores their defaults from it.
		m.takeForms(answer{sent: p.declared, result: created, emptiesOnly: saysUnsynced(created)})
	}
	result, storeErr := m.keepIdentifiers(ctx, created, p.rules.asDeclared(p.base, created))
	if result != created {
		m.report(record.Declared{Spec: m.spec(p.declared)})
	}
	if err != nil {
		_ = m.save(ctx, result) // No read may follow to store it. It is remembered, and its loss costs one Update.
	}
	if storeErr != nil && (err == nil || isRequeue(err)) {
		err = storeErr
	}
	return m.finishWrite(result, err)
}

// readCreated is the read that follows Create.
func (m *manager) readCreated(ctx context.Context, created acktypes.AWSResource) (acktypes.AWSResource, error) {
	latest, err := m.AWSResourceManager.ReadOne(ctx, created)
	if m.pass.record == nil {
		return m.finish(latest), err
	}
	if err == nil && ackcompare.IsNotNil(latest) {
		m.observe(ctx, latest)
	}
	// Failing here would lose what Create has added to the spec. LateInitialize tries again.
	_ = m.save(ctx, created, latest)
	return m.finish(latest), err
}
