// Package plan finds what a controller would do, by running ACK's own reconciler on clients that
// cannot write and on managers that stop before the first change.
package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	ackcfg "github.com/aws-controllers-k8s/runtime/pkg/config"
	ackgates "github.com/aws-controllers-k8s/runtime/pkg/featuregate"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/report"
)

// Kind is one kind of the controller.
type Kind struct {
	// Factory is the controller's own, and Descriptor the one that honours rules.
	Factory    acktypes.AWSResourceManagerFactory
	Descriptor acktypes.AWSResourceDescriptor
	// Explain asks the engine. With a nil live resource it only checks the rules.
	Explain func(declared, live acktypes.AWSResource) (report.Explanation, error)
	// BeforeRead does to a resource what the controller does before it reads it.
	BeforeRead func(acktypes.AWSResource)
}

// Planner holds what a controller's main would start the controller with.
type Planner struct {
	// Config is as the flags left it, and Service is not yet bound.
	Config  ackcfg.Config
	Scheme  *runtime.Scheme
	Service acktypes.ServiceController
	Kinds   []Kind
	Filter  Filter
	// Progress receives a count that overwrites itself.
	Progress io.Writer
}

// batch is the resources of one kind.
type batch struct {
	Kind
	reconciler acktypes.Reconciler
	gates      ackgates.FeatureGates
	names      []types.NamespacedName
}

// Run returns a result for each resource, in order. It fails only if it cannot start.
func (p Planner) Run(ctx context.Context) ([]report.Resource, error) {
	kinds := map[schema.GroupVersionKind]Kind{}
	var all []schema.GroupVersionKind
	var factories []acktypes.AWSResourceManagerFactory
	for _, kind := range p.Kinds {
		gvk := kind.Descriptor.GroupVersionKind()
		kinds[gvk], all, factories = kind, append(all, gvk), append(factories, factory{kind.Factory, kind.Descriptor, kind.BeforeRead})
	}
	if err := p.Config.Validate(ctx, ackcfg.WithGVKs(all)); err != nil {
		return nil, err
	}
	scope, err := newScope(p.Config, p.Filter, all)
	if err != nil {
		return nil, err
	}
	cluster, err := connect(p.Scheme)
	if err != nil {
		return nil, err
	}
	// The runtime logs deltas, values and all.
	service := p.Service.WithLogger(logr.Discard()).WithResourceManagerFactories(factories)
	if err := cluster.bind(service, p.Config); err != nil {
		return nil, err
	}

	batches, results := p.list(ctx, cluster.GetAPIReader(), scope, service.GetReconcilers(), kinds)
	results = append(results, p.visitAll(ctx, batches)...)
	if len(results) == 0 && len(p.Filter.Names) > 0 {
		return nil, errors.New("the controller watches no resource named " + strings.Join(p.Filter.Names, " or "))
	}
	// Managers are shared, so a Secret that was read for one resource can show in another.
	for i := range results {
		cluster.secrets.hideIn(&results[i])
	}
	slices.SortFunc(results, func(a, b report.Resource) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return results, nil
}

// list goes by the reconcilers, since the runtime binds one only for the kinds that it is to reconcile.
func (p Planner) list(
	ctx context.Context, reader client.Reader, scope scope, reconcilers []acktypes.AWSResourceReconciler, kinds map[schema.GroupVersionKind]Kind,
) (batches []batch, failures []report.Resource) {
	for _, reconciler := range reconcilers {
		gvk := *reconciler.GroupVersionKind()
		names, err := scope.list(ctx, reader, gvk)
		if err != nil {
			failures = append(failures, report.Resource{Group: gvk.Group, Kind: gvk.Kind, Action: report.Failed, Error: err.Error()})
		}
		batches = append(batches, batch{kinds[gvk], reconciler, p.Config.FeatureGates, names})
	}
	return batches, failures
}

// visitAll gives each kind the workers that the controller gives it.
func (p Planner) visitAll(ctx context.Context, batches []batch) (results []report.Resource) {
	var (
		running     sync.WaitGroup
		mutex       sync.Mutex
		done, total int
	)
	for _, b := range batches {
		total += len(b.names)
	}
	for _, b := range batches {
		running.Go(func() {
			var workers errgroup.Group
			workers.SetLimit(p.Config.GetReconcileResourceMaxConcurrency(b.Descriptor.GroupVersionKind().Kind))
			for _, name := range b.names {
				workers.Go(func() error {
					result, exists := b.plan(ctx, name)
					mutex.Lock()
					defer mutex.Unlock()
					if done++; exists {
						results = append(results, result)
					}
					fmt.Fprintf(p.Progress, "\rRead %d of %d", done, total)
					return nil
				})
			}
			_ = workers.Wait() // A failure is part of a resource's result.
		})
	}
	running.Wait()
	fmt.Fprint(p.Progress, "\r\x1b[K")
	return results
}
