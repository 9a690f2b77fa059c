package reconcile

import (
	"context"
	"errors"
	"slices"
	"strings"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	ackerr "github.com/aws-controllers-k8s/runtime/pkg/errors"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"

	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/value"
	"github.com/ack-ignore/ackignore/internal/witness"
)

func (m *manager) Update(ctx context.Context, desired, latest acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
	p := &m.pass
	switch {
	case desired.IsBeingDeleted():
		return m.updateBeforeDeletion(ctx, desired, latest, delta)
	case p.record == nil:
		return m.updateUnrecorded(ctx, desired, latest, delta)
	}

	before := latest.DeepCopy()
	isFilled := !p.rules.Empty() && m.offerLateInitialize(ctx, before, false)
	if isFilled || p.read == nil && slices.ContainsFunc(p.merged.Fields, func(f merge.Field) bool { return f.Differs }) {
		m.judge(ctx, p.base, before)
		m.survey(ctx, before)
	}
	req, err := m.request(desired, latest, delta)
	switch {
	case err != nil:
		return refuse(latest, err)
	case !req.delta.DifferentAt("Spec"):
		// A form explains it after all, or the rule file changed after this reconcile took its version.
		return m.finish(m.asStored(req, req.sent)), nil
	case p.action.Hold:
		result := m.finish(latest)
		if err := m.save(ctx, result); err != nil {
			return refuse(result, err)
		}
		return m.await(ctx, result, p.action.ReadIn)
	}
	return m.send(ctx, req, before)
}

// updateUnrecorded is for a resource without rules, one that Kubernetes does not hold, and one that is marked
// read-only where the runtime's gate for that is off.
func (m *manager) updateUnrecorded(ctx context.Context, desired, latest acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
	if m.pass.rules.Empty() {
		result, err := m.AWSResourceManager.Update(ctx, desired, latest, delta)
		return m.finish(result), err
	}
	req, err := m.request(desired, latest, delta)
	if err != nil {
		return refuse(latest, err)
	}
	answered, err := m.AWSResourceManager.Update(ctx, req.sent, req.observed, req.delta)
	return m.finish(m.asStored(req, answered)), err
}

// send writes the record ahead, makes the Update, and reports what the witness saw of it.
func (m *manager) send(ctx context.Context, req request, before acktypes.AWSResource) (acktypes.AWSResource, error) {
	p := &m.pass
	update := record.Update{For: req.fields, Alone: req.alone, InTurn: req.leftOut != nil}
	if p.read != nil {
		update.Read = *p.read
		m.report(record.Sending{Update: update})
	}
	p.store.putOff = p.store.putOff && p.rules.Empty()
	if err := m.save(ctx, req.sent, req.observed); err != nil {
		return refuse(before, err)
	}

	sent := req.sent.DeepCopy()
	watched, calls := witness.Watch(ctx)
	answered, err := m.AWSResourceManager.Update(watched, req.sent, req.observed, req.delta)
	result := m.asStored(req, answered)
	if isNotImplemented(answered, err) && p.record.Creating() && !p.rules.Empty() {
		m.report(record.CreationOver{})
		_ = m.save(ctx, result) // It is remembered.
		return m.finish(result), requeue.Needed(errors.New("the kind has no Update to finish its creation with"))
	}

	updated := record.Updated{Update: update, Outcome: m.outcome(ctx, calls, answered, err)}
	isClean := err == nil && ackcompare.IsNotNil(answered) && !saysUnsynced(answered)
	if isClean && updated.Outcome == record.Taken {
		updated.Echoed = m.echoed(req.fields, before, answered)
		m.takeForms(answer{sent: sent, before: before, result: answered})
	}
	p.wrote = updated.Outcome != record.Refused
	if p.read != nil {
		p.action = m.report(updated)
	}
	switch {
	case p.rules.Empty():
	case p.action.Verify && isClean:
		m.verify(ctx, result)
	default:
		m.advise(ctx)
	}

	// The Update stands whether or not this is stored. The record is remembered, and LateInitialize tries again.
	if m.save(ctx, result) == nil && err != nil {
		m.expectEcho(ctx, p.action.ReadIn, p.action.ReadIn)
	}
	return m.finishWrite(result, err)
}

func (m *manager) outcome(ctx context.Context, calls *witness.Calls, answered acktypes.AWSResource, err error) record.Outcome {
	switch {
	case m.isTaken(calls, err):
		return record.Taken
	case err == nil && !calls.Failed() && ackcompare.IsNotNil(answered) && m.isSynced(ctx, answered):
		return record.Idle
	}
	return record.Refused
}

// isTaken goes by the error alone for a manager with a client of its own.
func (m *manager) isTaken(calls *witness.Calls, err error) bool {
	if !m.pass.witnessed && !calls.Any() {
		return err == nil
	}
	return calls.Wrote() && (err == nil || isRequeue(err) && !calls.Failed())
}

// echoed lists the fields that the spec lacks, and that the answer has as AWS had them.
func (m *manager) echoed(fields []string, before, answered acktypes.AWSResource) []string {
	return slices.DeleteFunc(slices.Clone(fields), func(name string) bool {
		return !m.spec(m.pass.declared).Member(name).Absent() || !value.Alike(m.spec(before).Member(name), m.spec(answered).Member(name))
	})
}

// verify reads at once. AWS mostly shows the change already, and then nothing is left to wait for.
func (m *manager) verify(ctx context.Context, updated acktypes.AWSResource) {
	query := m.pass.declared.DeepCopy()
	query.SetStatus(updated.DeepCopy())
	// Hooks keep state in annotations, which the comparison reads.
	query.MetaObject().SetAnnotations(updated.DeepCopy().MetaObject().GetAnnotations())
	if live, err := m.AWSResourceManager.ReadOne(ctx, query); err == nil && ackcompare.IsNotNil(live) {
		m.judge(ctx, query, live)
		m.survey(ctx, live)
	}
}

// updateBeforeDeletion skips an Update that cannot be made safely, so that the deletion goes ahead.
func (m *manager) updateBeforeDeletion(ctx context.Context, desired, latest acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
	rules, err := m.factory.Kind.RulesFor(desired)
	p := prepared{merge.Result{Err: err}, desired, latest}
	if !rules.Empty() {
		p = rules.prepare(desired, latest, nil)
	}
	if p.Err != nil {
		return latest, nil //nolint:nilerr // No rule stops a deletion.
	}
	return m.AWSResourceManager.Update(ctx, p.sent, p.observed, delta)
}

func isRequeue(err error) bool {
	_, now := errors.AsType[*requeue.RequeueNeeded](err)
	_, later := errors.AsType[*requeue.RequeueNeededAfter](err)
	return now || later
}

// isNotImplemented also reads the condition, which is all that generated code leaves of a terminal error.
func isNotImplemented(result acktypes.AWSResource, err error) bool {
	if err == nil || errors.Is(err, ackerr.NotImplemented) || ackcompare.IsNil(result) {
		return errors.Is(err, ackerr.NotImplemented)
	}
	terminal := ackcondition.Terminal(result)
	return terminal != nil && terminal.Message != nil && strings.HasSuffix(*terminal.Message, ackerr.NotImplemented.Error())
}
