package plan

import (
	"context"
	"fmt"
	"net/http"
	"time"

	ackcfg "github.com/aws-controllers-k8s/runtime/pkg/config"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"
	clientconfig "sigs.k8s.io/controller-runtime/pkg/client/config"
	ctrlconfig "sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// clusterTimeout bounds the start, and each read after it.
const clusterTimeout = time.Minute

// cluster is the manager that the reconcilers take their clients from. It is never started, and has
// no lease, listener or webhook server to start.
type cluster struct {
	manager.Manager
	client  observingClient
	secrets *secrets
	// failure holds the first request that was denied or got no answer.
	failure chan error
}

func (c *cluster) GetClient() client.Client    { return c.client }
func (c *cluster) GetAPIReader() client.Reader { return c.client }

func connect(scheme *runtime.Scheme) (*cluster, error) {
	config, err := clientconfig.GetConfig()
	if err != nil {
		return nil, fmt.Errorf("finding the cluster: %w", err)
	}
	c := &cluster{secrets: &secrets{}, failure: make(chan error, 1)}
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return readOnlyTransport{next, func(err error) {
			select {
			case c.failure <- err:
			default:
			}
		}}
	})
	config.Timeout = clusterTimeout
	server, err := discovery.NewDiscoveryClientForConfig(config)
	if err == nil {
		_, err = server.ServerVersion()
	}
	if err != nil {
		return nil, fmt.Errorf("reaching the cluster: %w", err)
	}
	c.Manager, err = manager.New(config, manager.Options{
		Scheme: scheme, Logger: logr.Discard(), Metrics: metricsserver.Options{BindAddress: "0"},
		Controller: ctrlconfig.Controller{SkipNameValidation: new(true)},
	})
	if err != nil {
		return nil, err
	}
	direct, err := client.New(config, client.Options{Scheme: scheme, HTTPClient: c.GetHTTPClient(), Mapper: c.GetRESTMapper()})
	c.client = observingClient{direct, c.secrets}
	return c, err
}

// bind gives up where the runtime would wait without end for its caches of namespaces and roles.
func (c *cluster) bind(service acktypes.ServiceController, config ackcfg.Config) error {
	config.EnableFieldExportReconciler = false
	bound := make(chan error, 1)
	go func() { bound <- service.BindControllerManager(c, config) }()
	var err error
	select {
	case err := <-bound:
		return err
	case err = <-c.failure:
	case <-time.After(clusterTimeout):
		err = context.DeadlineExceeded
	}
	return fmt.Errorf("finding the account and role of each namespace: %w", err)
}

// observingClient shows a visit what the reconciler reads and would store. It drops the reconciler's
// patches, so that it goes on as if they were made. Any other write fails in the transport.
type observingClient struct {
	client.Client
	secrets *secrets
}

func (c observingClient) Get(ctx context.Context, key client.ObjectKey, object client.Object, options ...client.GetOption) error {
	if err := c.Client.Get(ctx, key, object, options...); err != nil {
		return err
	}
	c.secrets.addSecret(object)
	visitOf(ctx).fetched(object)
	return nil
}

func (c observingClient) Patch(_ context.Context, object client.Object, _ client.Patch, _ ...client.PatchOption) error {
	c.secrets.addSecret(object)
	return nil
}

func (c observingClient) Status() client.SubResourceWriter { return observingStatus{c.Client.Status()} }

type observingStatus struct{ client.SubResourceWriter }

func (observingStatus) Patch(ctx context.Context, object client.Object, _ client.Patch, _ ...client.SubResourcePatchOption) error {
	visitOf(ctx).stored = object
	return nil
}
