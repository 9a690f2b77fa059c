// Package controller is the part of an ACK controller's main that has nothing to do with ackignore.
package controller

import (
	"errors"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcfg "github.com/aws-controllers-k8s/runtime/pkg/config"
	ackrt "github.com/aws-controllers-k8s/runtime/pkg/runtime"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// Scheme holds the kinds of Kubernetes, of ACK and of a service.
func Scheme(addToScheme func(*runtime.Scheme) error) *runtime.Scheme {
	scheme := runtime.NewScheme()
	utilruntime.Must(errors.Join(corev1.AddToScheme(scheme), ackv1alpha1.AddToScheme(scheme), addToScheme(scheme)))
	return scheme
}

// New returns the controller for a service, such as "iam", before it has factories.
func New(service string) acktypes.ServiceController {
	return ackrt.NewServiceController(service, service+".services.k8s.aws", acktypes.VersionInfo{GitVersion: "example"})
}

// Run reconciles the factories' kinds until the process is told to stop.
func Run(service string, config ackcfg.Config, addToScheme func(*runtime.Scheme) error, factories []acktypes.AWSResourceManagerFactory) error {
	ctx := ctrl.SetupSignalHandler()
	config.SetupLogger()
	kinds := make([]schema.GroupVersionKind, len(factories))
	for i, factory := range factories {
		kinds[i] = factory.ResourceDescriptor().GroupVersionKind()
	}
	selector, selectorErr := config.ParseWatchSelectors()
	namespaces, namespacesErr := config.GetWatchNamespaces()
	cluster, clusterErr := ctrl.GetConfig()
	if err := errors.Join(selectorErr, namespacesErr, clusterErr, config.Validate(ctx, ackcfg.WithGVKs(kinds))); err != nil {
		return err
	}

	watched := map[string]cache.Config{}
	for _, namespace := range namespaces {
		watched[namespace] = cache.Config{}
	}
	manager, err := ctrl.NewManager(cluster, ctrl.Options{
		Scheme:                 Scheme(addToScheme),
		Cache:                  cache.Options{DefaultNamespaces: watched, DefaultLabelSelector: selector},
		Metrics:                metricsserver.Options{BindAddress: config.MetricsAddr},
		HealthProbeBindAddress: config.HealthzAddr,
	})
	if err != nil {
		return err
	}
	controller := New(service).WithLogger(ctrl.Log).WithResourceManagerFactories(factories).WithPrometheusRegistry(metrics.Registry)
	if err := errors.Join(controller.BindControllerManager(manager, config), manager.AddHealthzCheck("ping", healthz.Ping)); err != nil {
		return err
	}
	return manager.Start(ctx)
}
