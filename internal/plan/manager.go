package plan

import (
	"context"
	"errors"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackcfg "github.com/aws-controllers-k8s/runtime/pkg/config"
	ackmetrics "github.com/aws-controllers-k8s/runtime/pkg/metrics"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/go-logr/logr"

	"github.com/ack-ignore/ackignore/internal/report"
)

// errDecided ends a reconcile that has shown what it would do.
var errDecided = errors.New("the plan stops here")

// factory makes the controller's own managers, on AWS clients that only read.
type factory struct {
	acktypes.AWSResourceManagerFactory
	descriptor acktypes.AWSResourceDescriptor
	beforeRead func(acktypes.AWSResource)
}

// ResourceDescriptor hides the optional interface for the Update before a deletion, which a plan does not show.
func (f factory) ResourceDescriptor() acktypes.AWSResourceDescriptor {
	return struct{ acktypes.AWSResourceDescriptor }{f.descriptor}
}

func (f factory) ManagerFor(
	cfg ackcfg.Config, clientConfig aws.Config, log logr.Logger, metrics *ackmetrics.Metrics, reconciler acktypes.Reconciler,
	account ackv1alpha1.AWSAccountID, region ackv1alpha1.AWSRegion, role ackv1alpha1.AWSResourceName,
) (acktypes.AWSResourceManager, error) {
	inner, err := f.AWSResourceManagerFactory.ManagerFor(cfg, readOnlyAWS(clientConfig), log, metrics, reconciler, account, region, role)
	return stoppingManager{inner, f.beforeRead}, err
}

// stoppingManager reads, and notes the call that the reconciler makes next instead of making it.
type stoppingManager struct {
	acktypes.AWSResourceManager
	beforeRead func(acktypes.AWSResource)
}

func (m stoppingManager) ReadOne(ctx context.Context, res acktypes.AWSResource) (acktypes.AWSResource, error) {
	m.beforeRead(res)
	latest, err := m.AWSResourceManager.ReadOne(ctx, res)
	v := visitOf(ctx)
	// ReadOne may change its argument, and the reconciler goes on with that. Comparison hooks change both.
	v.declared, v.readErr = res.DeepCopy(), err
	if err == nil && ackcompare.IsNotNil(latest) {
		v.live, v.latest = latest.DeepCopy(), latest
	}
	return latest, err
}

func (stoppingManager) Create(ctx context.Context, _ acktypes.AWSResource) (acktypes.AWSResource, error) {
	return decide(ctx, report.Create)
}

func (stoppingManager) Update(ctx context.Context, _, _ acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
	visitOf(ctx).delta = delta
	return decide(ctx, report.Update)
}

func (stoppingManager) Delete(ctx context.Context, _ acktypes.AWSResource) (acktypes.AWSResource, error) {
	return decide(ctx, report.Delete)
}

// LateInitialize comes next where there is nothing to update.
func (stoppingManager) LateInitialize(ctx context.Context, _ acktypes.AWSResource) (acktypes.AWSResource, error) {
	return decide(ctx, report.None)
}

func decide(ctx context.Context, action report.Action) (acktypes.AWSResource, error) {
	visitOf(ctx).action = action
	return nil, errDecided
}
