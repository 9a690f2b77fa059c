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

	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/syntax"
)

var waitingMessage = "Waiting for AWS to show the declared values"

// manager keeps others' values from being overwritten in AWS and from being written to the spec.
type manager struct {
	acktypes.AWSResourceManager
	factory *Factory
	reader  client.Reader
	pass    pass
}

// pass is what one reconcile has done so far.
type pass struct {
	// declared is the resource as stored, references resolved. The runtime hands Create and Update
	// copies of it, so it stays as it is.
	declared acktypes.AWSResource
	rules    Rules
	// record is nil where it is neither advanced nor applied.
	record *record.Record
	store  store
	// latest is the last result of ReadOne.
	latest  acktypes.AWSResource
	created bool
	// reclaimed is set if someone else had written the record.
	reclaimed bool
	// unfinished is set if AWS is known to lack something that further Updates should bring.
	unfinished bool
	advisory   advisory
	// counted is set once the metrics know of its ignored drift.
	counted bool
}

// ResolveReferences is the first call of every reconcile.
func (m *manager) ResolveReferences(ctx context.Context, reader client.Reader, res acktypes.AWSResource) (acktypes.AWSResource, bool, error) {
	m.reader, m.pass = reader, pass{}
	return m.AWSResourceManager.ResolveReferences(ctx, reader, res)
}

// begin takes the one version of the rules that the reconcile goes by.
func (m *manager) begin(res acktypes.AWSResource) error {
	rules, err := m.factory.Kind.RulesFor(res)
	m.pass = pass{declared: res, rules: rules, store: newStore(res.MetaObject())}
	if rules.Set == nil {
		m.pass.advisory = closedGateAdvisory(res)
	}
	return err
}

// LateInitialize is followed by a patch from its argument to its result.
func (m *manager) LateInitialize(ctx context.Context, latest acktypes.AWSResource) (acktypes.AWSResource, error) {
	result, err := m.AWSResourceManager.LateInitialize(ctx, latest)
	if m.pass.declared == nil && m.begin(latest) != nil || ackcompare.IsNil(result) {
		return result, err
	}
	result = m.finish(m.pass.rules.asDeclared(latest, result))
	if err != nil || m.pass.record == nil {
		return result, err
	}
	m.pass.unfinished = m.pass.unfinished || m.pass.record.Creating() && m.isSynced(ctx, result)
	if wait := m.pass.record.Unsettled(time.Now()); wait > 0 || m.pass.unfinished {
		return m.await(ctx, result, wait)
	}
	m.expectEchoAtRest(ctx, latest, result)
	return result, nil
}

// await ends a reconcile whose effect a later read has to show.
func (m *manager) await(ctx context.Context, res acktypes.AWSResource, wait time.Duration) (acktypes.AWSResource, error) {
	const soon = time.Second
	m.expectEcho(ctx, wait, wait)
	res = res.DeepCopy()
	// The runtime takes any error, a requeue too, to mean that nobody knows whether the resource is synced.
	if m.pass.unfinished || !m.isSynced(ctx, res) {
		ackcondition.SetSynced(res, corev1.ConditionFalse, &waitingMessage, nil)
	} else {
		ackcondition.SetSynced(res, corev1.ConditionTrue, &ackcondition.SyncedMessage, nil)
	}
	if wait == 0 {
		wait = soon
	}
	return res, requeue.NeededAfter(nil, wait)
}

// finish sets the conditions on a result, of which any may be the last of the reconcile.
func (m *manager) finish(res acktypes.AWSResource) acktypes.AWSResource {
	if m.pass.advisory.reason == "" && m.pass.rules.Empty() || ackcompare.IsNil(res) {
		return res
	}
	// The status patch is computed against the declared resource, so a condition set on it is not stored.
	if res == m.pass.declared {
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
