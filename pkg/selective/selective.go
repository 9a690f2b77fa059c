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
	"github.com/spf13/pflag"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/drift"
	"github.com/ack-ignore/ackignore/internal/rulefile"
	"github.com/ack-ignore/ackignore/pkg/featuregate"
)

const ruleFileFlag = "ignore-fields-config"

var ruleFilePath string

// BindFlags adds SelectiveReconciliation to ACK's --feature-gates flag, and defines
// --ignore-fields-config. Call it after ACK's BindFlags and before the flags are parsed.
func BindFlags(flags *pflag.FlagSet) {
	featuregate.BindFlag(flags)
	if flags.Lookup(ruleFileFlag) == nil {
		flags.StringVar(&ruleFilePath, ruleFileFlag, "",
			"Path of a YAML file that gives ignore rules to whole kinds. Needs the SelectiveReconciliation feature gate.")
	}
}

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
	kinds := make([]*drift.Kind, len(factories))
	for i, f := range factories {
		if f == nil {
			return nil, errors.New("selective: a factory is nil")
		}
		if already, ok := f.(*factory); ok {
			inner[i] = already.AWSResourceManagerFactory
		}
		kinds[i] = &drift.Kind{Descriptor: inner[i].ResourceDescriptor()}
	}
	if err := errors.Join(applyOptions(kinds, options), applyRuleFile(kinds)); err != nil {
		return nil, fmt.Errorf("selective: %w", err)
	}

	wrapped := make([]acktypes.AWSResourceManagerFactory, len(factories))
	for i, kind := range kinds {
		drift.Register(kind)
		wrapped[i] = newFactory(inner[i], kind)
	}
	return wrapped, nil
}

func applyOptions(kinds []*drift.Kind, options []Option) error {
	for _, option := range options {
		i := slices.IndexFunc(kinds, func(k *drift.Kind) bool {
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

func applyRuleFile(kinds []*drift.Kind) error {
	if ruleFilePath == "" {
		return nil
	}
	if !featuregate.Enabled() {
		return fmt.Errorf("--%s is given, but its rules would protect nothing; add --feature-gates %s=true",
			ruleFileFlag, featuregate.SelectiveReconciliation)
	}
	known := make([]rulefile.Kind, len(kinds))
	for i, k := range kinds {
		known[i] = rulefile.Kind{GroupKind: k.Descriptor.GroupVersionKind().GroupKind(), Example: k.Descriptor.EmptyRuntimeObject()}
	}
	sets, err := rulefile.Load(ruleFilePath, known)
	if err != nil {
		return fmt.Errorf("--%s: %w", ruleFileFlag, err)
	}
	for i, k := range kinds {
		k.File = sets[i]
	}
	return nil
}
