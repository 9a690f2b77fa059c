// Package selective makes an ACK controller honour ignore rules, by wrapping its resource manager
// factories. In the controller's main:
//
//	ackCfg.BindFlags()
//	selective.BindFlags(flag.CommandLine)
//	flag.Parse()
//	factories, err := selective.Wrap(svcresource.GetManagerFactories())
package selective

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/reconcile"
)

// Option adjusts Wrap.
type Option struct {
	objectType reflect.Type
	normalize  func(client.Object)
}

// WithNormalizer gives one kind an equivalence that rules cannot express, such as one that spans
// several fields. T is the kind's API type, as in *v1alpha1.Rule.
//
// normalize rewrites its argument into a form that all equivalent specs share. It runs on copies, for
// comparing only and ahead of the rules: its output is neither sent nor stored, and a field that it
// finds unchanged stays as declared in the stored spec. It runs only for resources that have rules,
// and must be safe for concurrent use.
func WithNormalizer[T client.Object](normalize func(T)) Option {
	return Option{reflect.TypeFor[T](), func(object client.Object) { normalize(object.(T)) }}
}

// Wrap returns factories whose managers honour ignore rules while the gate is on. Call it after the
// flags are parsed. It fails on a bad rule file, on one given with the gate off, and on an option for
// a kind that no factory manages.
//
// It may be called more than once. delta.Filter follows the last call that included its kind.
func Wrap(factories []acktypes.AWSResourceManagerFactory, options ...Option) ([]acktypes.AWSResourceManagerFactory, error) {
	inner := slices.Clone(factories)
	kinds := make([]*reconcile.Kind, len(factories))
	for i, f := range factories {
		if f == nil {
			return nil, errors.New("selective: a factory is nil")
		}
		if already, ok := f.(*reconcile.Factory); ok {
			inner[i] = already.AWSResourceManagerFactory
		}
		kinds[i] = &reconcile.Kind{Descriptor: inner[i].ResourceDescriptor()}
		catalogue.Name(reflect.TypeOf(kinds[i].Descriptor.EmptyRuntimeObject()), kinds[i].Descriptor.GroupVersionKind().GroupKind())
	}
	if err := errors.Join(applyOptions(kinds, options), applyRuleFile(kinds)); err != nil {
		return nil, fmt.Errorf("selective: %w", err)
	}

	wrapped := make([]acktypes.AWSResourceManagerFactory, len(factories))
	for i, kind := range kinds {
		wrapped[i] = reconcile.NewFactory(inner[i], kind)
	}
	return wrapped, nil
}

func applyOptions(kinds []*reconcile.Kind, options []Option) error {
	for _, option := range options {
		i := slices.IndexFunc(kinds, func(k *reconcile.Kind) bool {
			return reflect.TypeOf(k.Descriptor.EmptyRuntimeObject()) == option.objectType
		})
		switch {
		case i < 0:
			return fmt.Errorf("a normaliser is given for %v, which no factory manages", option.objectType)
		case kinds[i].Normalize != nil:
			return fmt.Errorf("two normalisers are given for %v", option.objectType)
		}
		kinds[i].Normalize = option.normalize
	}
	return nil
}
