package reconcile

import (
	"cmp"
	"strings"
	"sync"
	"time"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcfg "github.com/aws-controllers-k8s/runtime/pkg/config"
	ackmetrics "github.com/aws-controllers-k8s/runtime/pkg/metrics"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/go-logr/logr"

	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/value"
	"github.com/ack-ignore/ackignore/internal/witness"
)

// Factory wraps the factory of one kind, and holds what its reconciles share.
type Factory struct {
	acktypes.AWSResourceManagerFactory
	Kind *Kind

	descriptor acktypes.AWSResourceDescriptor
	reporter   *reporter
	echoes     *memory[echo]
	// records holds the last record of every resource, in case someone wipes or overwrites the stored one.
	records *memory[remembered]
	// unruled stands for the rules of a resource that has none.
	unruled  Rules
	tagLists []value.Path

	configured sync.Once
	resync     time.Duration
	systemTags []string
}

// NewFactory also makes Filter follow the kind.
func NewFactory(inner acktypes.AWSResourceManagerFactory, kind *Kind) *Factory {
	register(kind)
	f := &Factory{
		AWSResourceManagerFactory: inner, Kind: kind, reporter: newReporter(kind.Descriptor.GroupVersionKind()),
		echoes: newMemory[echo](), records: newMemory[remembered](), unruled: Rules{ruleset.Blank(kind.Descriptor.EmptyRuntimeObject()), kind},
	}
	f.tagLists = tagListsOf(f.unruled.Shape, nil)
	f.descriptor = newDescriptor(kind, func(res acktypes.AWSResource) {
		f.records.forget(res)
		f.reporter.forget(res)
	})
	return f
}

// ResourceDescriptor returns one whose deltas leave out what the rules cover.
func (f *Factory) ResourceDescriptor() acktypes.AWSResourceDescriptor { return f.descriptor }

// ManagerFor is called once a reconcile, so the manager can remember that reconcile's steps.
func (f *Factory) ManagerFor(
	cfg ackcfg.Config,
	clientConfig aws.Config,
	log logr.Logger,
	metrics *ackmetrics.Metrics,
	reconciler acktypes.Reconciler,
	account ackv1alpha1.AWSAccountID,
	region ackv1alpha1.AWSRegion,
	role ackv1alpha1.AWSResourceName,
) (acktypes.AWSResourceManager, error) {
	inner, err := f.AWSResourceManagerFactory.ManagerFor(cfg, witness.Install(clientConfig), log, metrics, reconciler, account, region, role)
	if err != nil {
		return nil, err
	}
	f.configured.Do(func() { f.resync, f.systemTags = f.resyncPeriod(cfg), cfg.ResourceTagKeys })
	m := &manager{AWSResourceManager: inner, factory: f}
	if ensurer, ok := inner.(acktypes.ReferenceEnsurer); ok {
		return ensuringManager{m, ensurer}, nil
	}
	return m, nil
}

// resyncPeriod is the one that the runtime works out and keeps to itself.
func (f *Factory) resyncPeriod(cfg ackcfg.Config) time.Duration {
	byKind, _ := cfg.ParseReconcileResourceResyncSeconds() // The configuration has been validated.
	own := byKind[strings.ToLower(f.Kind.Descriptor.GroupVersionKind().Kind)]
	seconds := cmp.Or(max(int(own), 0), max(f.RequeueOnSuccessSeconds(), 0), max(cfg.ReconcileDefaultResyncSeconds, 0))
	return cmp.Or(time.Duration(seconds)*time.Second, 10*time.Hour)
}

// ensuringManager forwards the optional interface, which the runtime finds by type assertion.
type ensuringManager struct {
	*manager
	acktypes.ReferenceEnsurer
}
