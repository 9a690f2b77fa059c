package reconcile

import (
	"reflect"
	"sync"

	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/rulefile"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/pkg/featuregate"
)

// Kind is what a controller was told about one kind. The zero value goes by the annotation alone.
type Kind struct {
	// File returns the rule file's present entries for the kind. It is nil without a rule file.
	File func() *rulefile.Set
	// Normalize, if set, rewrites a copy of an object into the form in which it is compared.
	Normalize func(client.Object)
	// Descriptor is the controller's own. It is nil under Filter alone.
	Descriptor acktypes.AWSResourceDescriptor
}

var (
	registered sync.Map // reflect.Type of the Kubernetes object to *Kind
	annotated  = &Kind{}
)

// register makes generated code, which is handed nothing but two resources, use k for their type.
func register(k *Kind) { registered.Store(reflect.TypeOf(k.Descriptor.EmptyRuntimeObject()), k) }

func kindOf(res acktypes.AWSResource) *Kind {
	if k, ok := registered.Load(reflect.TypeOf(res.RuntimeObject())); ok {
		return k.(*Kind)
	}
	return annotated
}

// Rules are one version of the rules of one resource.
type Rules struct {
	*ruleset.Set
	kind *Kind
}

// RulesFor returns the resource's rules, which are empty while the gate is off.
func (k *Kind) RulesFor(res acktypes.AWSResource) (Rules, error) {
	meta := res.MetaObject()
	// Most resources have no rules, which is cheaper to see than the gate.
	if k.File == nil && meta.GetAnnotations()[syntax.Annotation] == "" || !featuregate.Enabled() {
		return Rules{}, nil
	}
	set, err := k.Entries().RulesFor(res.RuntimeObject(), meta)
	return Rules{set, k}, err
}

// Entries returns what the rule file has for the kind now, or nil.
func (k *Kind) Entries() *rulefile.Set {
	if k.File == nil {
		return nil
	}
	return k.File()
}

// resource gives an object the controller's own resource type, which generated code asserts.
func (k *Kind) resource(like acktypes.AWSResource, object any) acktypes.AWSResource {
	if k.Descriptor != nil {
		return k.Descriptor.ResourceFromRuntimeObject(object.(client.Object))
	}
	res := like.DeepCopy()
	reflect.ValueOf(res.RuntimeObject()).Elem().Set(reflect.ValueOf(object).Elem())
	return res
}
