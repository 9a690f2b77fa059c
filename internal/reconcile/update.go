package reconcile

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	ackerr "github.com/aws-controllers-k8s/runtime/pkg/errors"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	corev1 "k8s.io/api/core/v1"

	"github.com/ack-ignore/ackignore/internal/merge"
)

func (m *manager) Update(ctx context.Context, desired, latest acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
	if desired.IsBeingDeleted() {
		return m.updateBeforeDeletion(ctx, desired, latest, delta)
	}
	p := &m.pass
	if latest != p.latest { // It is not the ReadOne before that led here.
		if err := m.begin(desired.DeepCopy()); err != nil {
			return m.reject(ctx, latest, err)
		} else if p.record, err = RecordOf(desired.MetaObject()); err != nil && !p.rules.Empty() {
			return refuse(latest, err)
		}
	}
	if p.rules.Empty() {
		result, err := m.AWSResourceManager.Update(ctx, desired, latest, delta)
		return m.finish(result), err
	}
	if p.declared == desired {
		p.declared = desired.DeepCopy()
	}

	prepared := p.rules.prepare(desired, latest, p.record)
	if prepared.Err != nil {
		return refuse(latest, prepared.Err)
	}
	if p.record == nil || !p.record.InFlight() && !slices.ContainsFunc(prepared.Fields, func(f merge.Field) bool { return f.Differs }) {
		result, err := m.send(ctx, prepared, delta)
		return m.finish(result), err
	}
	return m.updateOnRecord(ctx, prepared, desired, latest, delta)
}

// updateOnRecord makes an Update whose effect the record has to know.
func (m *manager) updateOnRecord(
	ctx context.Context, prepared prepared, desired, latest acktypes.AWSResource, delta *ackcompare.Delta,
) (acktypes.AWSResource, error) {
	p := &m.pass
	if wait := p.record.Unsettled(time.Now()); wait > 0 && p.record.Judging() {
		p.unfinished = true
		return m.await(ctx, latest, wait)
	}
	read, wasSynced := m.reading(p.rules.merge(p.declared, latest, p.record, merge.Silent), latest), m.isSynced(ctx, latest)
	if turn := p.record.Turn(read); turn != 0 && len(read.Open) > 1 {
		in := p.rules.input(desired, latest, p.record, merge.Silent)
		in.Turn = turn
		prepared = p.rules.resources(merge.Merge(in), desired, latest)
	}
	p.record = p.record.Sending(read)
	if err := m.save(ctx, p.declared, prepared.sent, prepared.observed); err != nil {
		return refuse(latest, err)
	}

	result, err := m.send(ctx, prepared, delta)
	watched := p.record.Watching(read, time.Now())
	switch {
	case isNotImplemented(result, err) && p.record.Creating():
		p.record, err = p.record.AtRest(), requeue.Needed(errors.New("the kind has no Update to finish its creation with"))
	case !wasSynced || !isAccepted(err):
		return m.finishWrite(result, err)
	default:
		partial := err != nil || ackcompare.IsNil(result) || saysUnsynced(result)
		p.record, p.unfinished = p.record.Accept(read, partial, time.Now()), watched
		if watched && !partial {
			m.verify(ctx, result)
		}
	}
	if saveErr := m.save(ctx, p.declared, result); saveErr != nil {
		// The Update stands. Without its record it is only made once more than it had to be.
		p.unfinished = true
	} else if err != nil {
		wait := p.record.Unsettled(time.Now())
		m.expectEcho(ctx, wait, wait)
	}
	return m.finishWrite(result, err)
}

// send compares once more, because comparison hooks change their arguments and Update relies on that.
func (m *manager) send(ctx context.Context, p prepared, given *ackcompare.Delta) (acktypes.AWSResource, error) {
	rules := m.pass.rules
	delta := rules.narrow(given, rules.compare(p, m.factory.Kind.Descriptor.Delta))
	if given != nil && given.DifferentAt("Spec") && !delta.DifferentAt("Spec") {
		return rules.asDeclared(m.pass.declared, p.sent), nil // The rule file changed after this reconcile took its version.
	}
	result, err := m.AWSResourceManager.Update(ctx, p.sent, p.observed, delta)
	return rules.asDeclared(m.pass.declared, result), err
}

// narrow gives the entries of a delta the values of a fresh one, which belong to the very objects that it was
// computed from. Where a rule applies, it keeps only what both have.
func (r Rules) narrow(given, fresh *ackcompare.Delta) *ackcompare.Delta {
	if given == nil || fresh == nil {
		return given
	}
	narrowed, unused := ackcompare.NewDelta(), fresh.Differences
	for _, d := range given.Differences {
		if at := slices.IndexFunc(unused, func(f *ackcompare.Difference) bool { return reflect.DeepEqual(f.Path, d.Path) }); at >= 0 {
			narrowed.Differences, unused = append(narrowed.Differences, unused[at]), slices.Concat(unused[:at], unused[at+1:])
		} else if !r.touches(d) {
			narrowed.Differences = append(narrowed.Differences, d)
		}
	}
	return narrowed
}

func saysUnsynced(res acktypes.AWSResource) bool {
	synced := ackcondition.Synced(res)
	return synced != nil && synced.Status != corev1.ConditionTrue
}

// verify reads at once. AWS mostly shows the change already, and then nothing is left to wait for.
func (m *manager) verify(ctx context.Context, updated acktypes.AWSResource) {
	query := m.pass.declared.DeepCopy()
	query.SetStatus(updated.DeepCopy())
	if live, err := m.AWSResourceManager.ReadOne(ctx, query); err == nil && ackcompare.IsNotNil(live) {
		m.observe(ctx, live, true)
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

// isAccepted takes a requeue for success, since many controllers ask for one after every call.
func isAccepted(err error) bool {
	_, now := errors.AsType[*requeue.RequeueNeeded](err)
	_, later := errors.AsType[*requeue.RequeueNeededAfter](err)
	return err == nil || now || later
}

// isNotImplemented also reads the condition, which is all that generated code leaves of a terminal error.
func isNotImplemented(result acktypes.AWSResource, err error) bool {
	if err == nil || errors.Is(err, ackerr.NotImplemented) || ackcompare.IsNil(result) {
		return errors.Is(err, ackerr.NotImplemented)
	}
	terminal := ackcondition.Terminal(result)
	return terminal != nil && terminal.Message != nil && strings.HasSuffix(*terminal.Message, ackerr.NotImplemented.Error())
}
