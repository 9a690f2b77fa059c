// Package acktest runs ACK's real reconciler without a cluster or AWS, for tests, benchmarks and the demo.
package acktest

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcfg "github.com/aws-controllers-k8s/runtime/pkg/config"
	ackgates "github.com/aws-controllers-k8s/runtime/pkg/featuregate"
	ackmetrics "github.com/aws-controllers-k8s/runtime/pkg/metrics"
	ackrt "github.com/aws-controllers-k8s/runtime/pkg/runtime"
	ackcache "github.com/aws-controllers-k8s/runtime/pkg/runtime/cache"
	"github.com/aws-controllers-k8s/runtime/pkg/runtime/iamroleselector"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// Options adjusts a Controller. The zero value works.
type Options struct {
	// AWS is what the factory's managers are given to reach AWS.
	AWS aws.Config
	// ACKGate turns on ACK's own IgnoreFieldDrift, as SelectiveReconciliation does in a real controller.
	ACKGate bool
	Log     logr.Logger
	// Account is the AWS account, for a resource whose status names its owner. Managers that reach AWS must leave it empty.
	Account string
	// Tags are the controller's own, as with --resource-tags.
	Tags []string
	// ReconcileID gives a Queue's reconciles the context that a controller's have. Only then are echoes skipped.
	ReconcileID bool
	// Resync is a Queue's resync period, if not the constant of that name.
	Resync time.Duration
}

// Controller is ACK's reconciler for one kind, on an in-memory Kubernetes client.
type Controller struct {
	acktypes.AWSResourceReconciler
	Client  client.Client
	factory acktypes.AWSResourceManagerFactory
	config  ackcfg.Config
	aws     aws.Config
	log     logr.Logger
}

// accounts gives each controller its own, since released factories cache their managers by account.
var accounts atomic.Int64

// NewController starts with no resources.
func NewController(factory acktypes.AWSResourceManagerFactory, options Options) (*Controller, error) {
	descriptor := factory.ResourceDescriptor()
	scheme := runtime.NewScheme()
	scheme.AddKnownTypeWithName(descriptor.GroupVersionKind(), descriptor.EmptyRuntimeObject())
	metav1.AddToGroupVersion(scheme, descriptor.GroupVersionKind().GroupVersion())
	gates, err := ackgates.GetFeatureGatesWithOverrides(map[string]bool{ackgates.IgnoreFieldDrift: options.ACKGate})
	if err != nil {
		return nil, err
	}

	c := &Controller{
		Client:  fake.NewClientBuilder().WithScheme(scheme).WithStatusSubresource(descriptor.EmptyRuntimeObject()).Build(),
		factory: factory,
		aws:     options.AWS,
		log:     options.Log,
		config: ackcfg.Config{
			AccountID: cmp.Or(options.Account, fmt.Sprintf("%012d", accounts.Add(1))), Region: "us-west-2", Partition: "aws",
			DeletionPolicy: ackv1alpha1.DeletionPolicyDelete, FeatureGates: gates, ResourceTags: options.Tags,
		},
	}
	return c, c.start(c.Client)
}

// start makes a new reconciler for the factory.
func (c *Controller) start(kubernetes client.Client) error {
	c.AWSResourceReconciler = ackrt.NewReconcilerWithClient(service{aws: c.aws}, kubernetes, c.factory, c.log, c.config,
		ackmetrics.NewMetrics("test"), ackcache.New(c.log, ackcache.Config{}, c.config.FeatureGates), iamroleselector.NewCache(c.log))
	// Binding is the only way to give the reconciler the reader that Reconcile starts with.
	return c.BindControllerManager(idleManager{client: kubernetes})
}

// ReconcileObject runs one whole reconcile, and then reads the stored object into its argument.
func (c *Controller) ReconcileObject(ctx context.Context, object client.Object) (reconcile.Result, error) {
	key := client.ObjectKeyFromObject(object)
	result, reconcileErr := c.Reconcile(ctx, reconcile.Request{NamespacedName: key})
	if err := client.IgnoreNotFound(c.Client.Get(ctx, key, object)); err != nil {
		return result, err
	}
	return result, reconcileErr
}

// Manager returns a resource manager, as the reconciler gets one for each reconcile.
func (c *Controller) Manager() (acktypes.AWSResourceManager, error) {
	return c.factory.ManagerFor(c.config, c.aws, logr.Discard(), nil, c,
		ackv1alpha1.AWSAccountID(c.config.AccountID), ackv1alpha1.AWSRegion(c.config.Region), "")
}

// service keeps the reconciler from loading the SDK's default configuration, which reaches for real endpoints.
type service struct {
	acktypes.ServiceController
	aws aws.Config
}

func (service) GetMetadata() acktypes.ServiceControllerMetadata {
	return acktypes.ServiceControllerMetadata{ServiceAlias: "test"}
}

func (s service) NewAWSConfig(
	context.Context, ackv1alpha1.AWSRegion, *string, ackv1alpha1.AWSResourceName, schema.GroupVersionKind, map[string]string,
) (aws.Config, error) {
	return s.aws, nil
}

// idleManager accepts a controller and never starts it.
type idleManager struct {
	manager.Manager
	client client.Client
}

func (m idleManager) GetClient() client.Client    { return m.client }
func (m idleManager) GetAPIReader() client.Reader { return m.client }
func (m idleManager) GetScheme() *runtime.Scheme  { return m.client.Scheme() }
func (idleManager) GetCache() cache.Cache         { return nil }
func (idleManager) GetLogger() logr.Logger        { return logr.Discard() }
func (idleManager) Add(manager.Runnable) error    { return nil }
func (idleManager) GetControllerOptions() config.Controller {
	return config.Controller{SkipNameValidation: new(true)}
}
