package selective

import (
	"cmp"
	"context"
	"fmt"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	ackerr "github.com/aws-controllers-k8s/runtime/pkg/errors"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/drift"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

// manager keeps ignored values from being overwritten in AWS and from being written to the spec.
type manager struct {
	acktypes.AWSResourceManager
	factory *factory
	pass    pass
}

// pass is what one reconcile has done so far.
type pass struct {
	// declared is the resource as stored, references resolved. The runtime hands Create and Update
	// copies of it, so it stays as it is.
	declared acktypes.AWSResource
	// observed is the last result of ReadOne.
	observed         acktypes.AWSResource
	created, updated bool
	advisory         *advisory
	comparison       *comparison
	emptyPatch       *emptyPatch
}

// ResolveReferences is the first call of every reconcile.
func (m *manager) ResolveReferences(ctx context.Context, reader client.Reader, res acktypes.AWSResource) (acktypes.AWSResource, bool, error) {
	m.pass = pass{}
	return m.AWSResourceManager.ResolveReferences(ctx, reader, res)
}

// ReadOne precedes every write, so this is where bad rules stop a reconcile.
func (m *manager) ReadOne(ctx context.Context, res acktypes.AWSResource) (acktypes.AWSResource, error) {
	if res.IsBeingDeleted() {
		return m.AWSResourceManager.ReadOne(ctx, res)
	}
	rules, err := m.factory.kind.RulesFor(res)
	if err != nil {
		return m.reject(ctx, res, err)
	}
	latest, err := m.AWSResourceManager.ReadOne(ctx, res)
	if !m.pass.created {
		m.pass = pass{declared: res, advisory: closedGateAdvisory(res)}
		switch {
		case rules.Empty():
		case err == nil && ackcompare.IsNotNil(latest):
			m.awaitComparison(ctx, rules, latest)
		case err == ackerr.NotFound: //nolint:errorlint // The runtime creates on exactly this value.
			m.prepareRecreation(rules, res)
		}
	}
	if latest = m.advise(latest); err == nil {
		m.pass.observed = latest
	}
	return latest, err
}

func (m *manager) Create(ctx context.Context, desired acktypes.AWSResource) (acktypes.AWSResource, error) {
	rules, err := m.factory.kind.RulesFor(desired)
	if err != nil {
		return m.reject(ctx, desired, err)
	}
	if m.pass.created || m.pass.observed != nil {
		m.pass = pass{} // It is not the ReadOne before that led here.
	}
	m.pass.created = true
	return m.write(rules, desired, func() (acktypes.AWSResource, error) { return m.AWSResourceManager.Create(ctx, desired) })
}

func (m *manager) Update(ctx context.Context, desired, latest acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
	rules, invalid := m.factory.kind.RulesFor(desired)
	compared := m.collectComparison(ctx, rules)
	if latest != m.pass.observed {
		m.pass = pass{} // It is not the ReadOne before that led here.
	}
	// Comparison hooks change their arguments and Update relies on that, so it gets what they last saw.
	prepared, seen := drift.Prepared{Sent: desired, Observed: latest, Err: invalid}, true
	switch {
	case rules.Empty():
	case compared.desired == desired && compared.latest == latest && m.factory.kind.Normalize == nil:
		prepared = compared.Prepared
	default:
		prepared, seen = rules.Prepare(desired, latest), false
	}

	switch deleting := desired.IsBeingDeleted(); {
	case deleting && prepared.Err != nil:
		return latest, nil //nolint:nilerr // The last Update is skipped, so that the deletion goes ahead.
	case deleting:
		return m.AWSResourceManager.Update(ctx, prepared.Sent, prepared.Observed, delta)
	case invalid != nil:
		return m.reject(ctx, latest, invalid)
	case prepared.Err != nil:
		err := fmt.Errorf("nothing was written to AWS: %w", prepared.Err)
		return ackcondition.WithRecoverableCondition(latest, err), requeue.NeededAfter(err, requeue.DefaultRequeueAfterDuration)
	}

	m.pass.updated = true
	result, err := m.write(rules, desired, func() (acktypes.AWSResource, error) {
		if !seen {
			delta = drift.Rebase(delta, rules.Compare(prepared, m.factory.kind.Descriptor.Delta))
		}
		return m.AWSResourceManager.Update(ctx, prepared.Sent, prepared.Observed, delta)
	})
	if err == nil && !rules.Empty() && ackcompare.IsNotNil(result) && drift.SameSpec(m.pass.declared, result) {
		m.expectEmptyPatch(m.pass.declared, result)
	}
	return result, err
}

// write makes a call whose result the runtime stores.
func (m *manager) write(rules drift.Rules, desired acktypes.AWSResource, call func() (acktypes.AWSResource, error)) (acktypes.AWSResource, error) {
	if !rules.Empty() && (m.pass.declared == nil || m.pass.declared == desired) {
		m.pass.declared = desired.DeepCopy()
	}
	result, err := call()
	if !rules.Empty() && ackcompare.IsNotNil(result) {
		result = rules.AsDeclared(m.pass.declared, result)
	}
	return m.advise(result), err
}

// LateInitialize is followed by a patch from its argument to its result.
func (m *manager) LateInitialize(ctx context.Context, latest acktypes.AWSResource) (acktypes.AWSResource, error) {
	// After a patch, latest may carry an edit of the annotation that this reconcile has not checked.
	rules, _ := m.factory.kind.RulesFor(cmp.Or(m.pass.declared, latest))
	m.collectComparison(ctx, rules)
	result, err := m.AWSResourceManager.LateInitialize(ctx, latest)
	if ackcompare.IsNil(result) {
		return result, err
	}
	sameSpec := !rules.Empty() && (result == latest || drift.SameSpec(latest, result))
	if !rules.Empty() && !sameSpec {
		// A patch carries lists whole, so live values have to leave both of its sides.
		if m.pass.declared != nil {
			rules.RestoreInPlace(m.pass.declared, latest)
		}
		result = rules.AsDeclared(latest, result)
	}
	if hasCreationMarker(latest) {
		result, err = m.continueCreation(ctx, rules, latest, result, err)
	}
	if result = m.advise(result); sameSpec {
		m.expectEmptyPatch(latest, result)
	}
	return result, err
}

// reject stops the reconcile until the annotation changes. The runtime looks for this exact error.
func (m *manager) reject(ctx context.Context, res acktypes.AWSResource, err error) (acktypes.AWSResource, error) {
	m.factory.reporter.rejected(ctx, res, err)
	return ackcondition.WithTerminalCondition(res, fmt.Errorf("invalid %s: %w", ignore.Annotation, err)), ackerr.Terminal
}
