package acktest

import (
	"context"
	"encoding/json"
	"maps"
	"strconv"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/yaml"

	"github.com/ack-ignore/ackignore/pkg/featuregate"
	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/pkg/selective"
)

// T is what testing.T and rapid.T share.
type T interface {
	require.TestingT
	Helper()
	Cleanup(func())
	Context() context.Context
}

// SetGate sets the process-wide gate for one test, which therefore cannot run in parallel.
func SetGate(t T, on bool) {
	set := func(on bool) {
		require.NoError(t, featuregate.Gate.Set(string(featuregate.SelectiveReconciliation)+"="+strconv.FormatBool(on)))
	}
	before := featuregate.Enabled()
	t.Cleanup(func() { set(before) })
	set(on)
}

// Object builds an object of the factory's kind from its spec in YAML, with rules if there are any.
func Object(t T, factory acktypes.AWSResourceManagerFactory, rules, spec string) client.Object {
	t.Helper()
	object := factory.ResourceDescriptor().EmptyRuntimeObject()
	require.NoError(t, yaml.UnmarshalStrict([]byte(spec), Spec(object).Addr().Interface()))
	object.SetNamespace("default")
	object.SetName("subject")
	object.SetUID("uid-1")
	if rules != "" {
		object.SetAnnotations(map[string]string{ignore.Annotation: rules})
	}
	return object
}

// SpecJSON returns an object's spec as JSON.
func SpecJSON(t T, object client.Object) string {
	t.Helper()
	return encode(t, Spec(object).Interface())
}

func encode(t T, value any) string {
	t.Helper()
	encoded, err := json.Marshal(value)
	require.NoError(t, err)
	return string(encoded)
}

// Scenario is one resource under a wrapped factory: change AWS, change the resource, reconcile, assert.
type Scenario struct {
	*Controller
	AWS *Memory
	// Stored is the resource as last read from the Kubernetes client.
	Stored client.Object
	t      T
}

// NewScenario stores the declared object. If AWS already has the resource, it was created some time ago.
func NewScenario(t T, aws *Memory, declared client.Object, options Options, wrapOptions ...selective.Option) *Scenario {
	t.Helper()
	wrapped, err := selective.Wrap([]acktypes.AWSResourceManagerFactory{aws}, wrapOptions...)
	require.NoError(t, err)
	aws.cached = nil
	options.ACKGate = featuregate.Enabled()
	controller, err := NewController(wrapped[0], options)
	require.NoError(t, err)

	s := &Scenario{controller, aws, Clone(declared), t}
	if _, adopting := declared.GetAnnotations()[ackv1alpha1.AnnotationAdoptionPolicy]; aws.Live != nil && !adopting {
		aws.ResourceDescriptor().MarkManaged(s.Resource())
	}
	require.NoError(t, s.Client.Create(t.Context(), s.Stored))
	return s
}

// Resource returns Stored as an ACK resource.
func (s *Scenario) Resource() acktypes.AWSResource {
	return s.AWS.ResourceDescriptor().ResourceFromRuntimeObject(s.Stored)
}

// Step runs one reconcile, which must not fail.
func (s *Scenario) Step() reconcile.Result {
	s.t.Helper()
	result, err := s.ReconcileObject(s.t.Context(), s.Stored)
	require.NoError(s.t, err)
	return result
}

// Edit changes the stored resource, as its owner would.
func (s *Scenario) Edit(edit func(client.Object)) {
	s.t.Helper()
	edit(s.Stored)
	require.NoError(s.t, s.Client.Update(s.t.Context(), s.Stored))
}

// Annotate sets one annotation, or removes it if the value is empty.
func (s *Scenario) Annotate(key, value string) {
	s.t.Helper()
	s.Edit(func(object client.Object) {
		annotations := map[string]string{}
		maps.Copy(annotations, object.GetAnnotations())
		if annotations[key] = value; value == "" {
			delete(annotations, key)
		}
		object.SetAnnotations(annotations)
	})
}

// Condition returns the message of the stored condition of a type, and whether it is there and true.
func (s *Scenario) Condition(conditionType ackv1alpha1.ConditionType) (message string, isTrue bool) {
	condition := ackcondition.FirstOfType(s.Resource(), conditionType)
	if condition == nil {
		return "", false
	}
	return ptr.Deref(condition.Message, ""), condition.Status == corev1.ConditionTrue
}

// Synced reports whether the stored resource says that it is.
func (s *Scenario) Synced() bool {
	_, synced := s.Condition(ackv1alpha1.ConditionTypeResourceSynced)
	return synced
}
