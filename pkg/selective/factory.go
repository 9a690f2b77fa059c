package selective

import (
	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcfg "github.com/aws-controllers-k8s/runtime/pkg/config"
	ackmetrics "github.com/aws-controllers-k8s/runtime/pkg/metrics"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/go-logr/logr"

	"github.com/ack-ignore/ackignore/internal/drift"
)

// factory wraps the factory of one kind, and holds what its reconciles share.
type factory struct {
	acktypes.AWSResourceManagerFactory
	kind       *drift.Kind
	descriptor acktypes.AWSResourceDescriptor
	reporter   *reporter
	// fruitless counts, for a resource being created, the Updates that changed nothing.
	fruitless   *memory[int]
	comparisons *memory[*comparison]
}

func newFactory(inner acktypes.AWSResourceManagerFactory, kind *drift.Kind) *factory {
	comparisons := newMemory[*comparison]()
	return &factory{
		AWSResourceManagerFactory: inner,
		kind:                      kind,
		descriptor:                newDescriptor(kind, comparisons),
		comparisons:               comparisons,
		reporter:                  newReporter(kind.Descriptor.GroupVersionKind()),
		fruitless:                 newMemory[int](),
	}
}

func (f *factory) ResourceDescriptor() acktypes.AWSResourceDescriptor { return f.descriptor }

// ManagerFor is called once a reconcile, so the manager can remember that reconcile's steps.
func (f *factory) ManagerFor(
	cfg ackcfg.Config,
	clientConfig aws.Config,
	log logr.Logger,
	metrics *ackmetrics.Metrics,
	reconciler acktypes.Reconciler,
	account ackv1alpha1.AWSAccountID,
	region ackv1alpha1.AWSRegion,
	role ackv1alpha1.AWSResourceName,
) (acktypes.AWSResourceManager, error) {
	inner, err := f.AWSResourceManagerFactory.ManagerFor(cfg, clientConfig, log, metrics, reconciler, account, region, role)
	if err != nil {
		return nil, err
	}
	m := &manager{AWSResourceManager: inner, factory: f}
	if ensurer, ok := inner.(acktypes.ReferenceEnsurer); ok {
		return ensuringManager{m, ensurer}, nil
	}
	return m, nil
}

// ensuringManager forwards the optional interface, which the runtime finds by type assertion.
type ensuringManager struct {
	*manager
	acktypes.ReferenceEnsurer
}
