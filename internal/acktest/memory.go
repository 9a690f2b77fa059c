package acktest

import (
	"context"
	"reflect"
	"strings"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	ackcfg "github.com/aws-controllers-k8s/runtime/pkg/config"
	ackerr "github.com/aws-controllers-k8s/runtime/pkg/errors"
	ackmetrics "github.com/aws-controllers-k8s/runtime/pkg/metrics"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Memory is a factory whose managers answer from memory, for one resource. Comparing, clearing
// references and handling tags are left to the controller's own code.
type Memory struct {
	acktypes.AWSResourceManagerFactory
	// Live holds the spec that AWS has, or is nil if the resource does not exist.
	Live client.Object
	// Writes records every Create and Update.
	Writes []Write
	// Reads counts the calls of ReadOne.
	Reads int
	// OnRead is given what ReadOne found, to change it or to fail.
	OnRead func(latest acktypes.AWSResource) (acktypes.AWSResource, error)
	// LateInitialized names the spec's Go fields that late initialisation fills.
	LateInitialized []string
	// OnCreate and OnUpdate replace the default, which is to store all of desired and return it.
	OnCreate func(desired acktypes.AWSResource) (acktypes.AWSResource, error)
	OnUpdate func(desired, latest acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error)
	// Frozen makes Update neither store nor record, so that a benchmark meets the same drift each time.
	Frozen bool
	// Busy makes IsSynced false.
	Busy bool
}

// Write is one call that would have changed AWS. A Create has no Delta.
type Write struct {
	Sent  client.Object
	Delta *ackcompare.Delta
}

// Spec returns the settable Spec field of an ACK object.
func Spec(object client.Object) reflect.Value {
	return reflect.ValueOf(object).Elem().FieldByName("Spec")
}

// Clone returns a deep copy.
func Clone[T client.Object](object T) T { return object.DeepCopyObject().(T) }

// ManagerFor wraps the controller's own manager.
func (m *Memory) ManagerFor(
	cfg ackcfg.Config, clientConfig aws.Config, log logr.Logger, metrics *ackmetrics.Metrics, reconciler acktypes.Reconciler,
	account ackv1alpha1.AWSAccountID, region ackv1alpha1.AWSRegion, role ackv1alpha1.AWSResourceName,
) (acktypes.AWSResourceManager, error) {
	inner, err := m.AWSResourceManagerFactory.ManagerFor(cfg, clientConfig, log, metrics, reconciler, account, region, role)
	return memoryManager{inner, m}, err
}

type memoryManager struct {
	acktypes.AWSResourceManager
	aws *Memory
}

// ResolveReferences takes the references as already resolved.
func (memoryManager) ResolveReferences(_ context.Context, _ client.Reader, res acktypes.AWSResource) (acktypes.AWSResource, bool, error) {
	return res, false, nil
}

// ReadOne starts from a copy of its argument, like generated code, and so keeps top-level references.
func (m memoryManager) ReadOne(_ context.Context, res acktypes.AWSResource) (acktypes.AWSResource, error) {
	m.aws.Reads++
	if m.aws.Live == nil {
		return res, ackerr.NotFound
	}
	latest := res.DeepCopy()
	spec, live := Spec(latest.RuntimeObject()), Spec(Clone(m.aws.Live))
	for i := range spec.NumField() {
		if name := spec.Type().Field(i).Name; !strings.HasSuffix(name, "Ref") && !strings.HasSuffix(name, "Refs") {
			spec.Field(i).Set(live.Field(i))
		}
	}
	if m.aws.OnRead != nil {
		return m.aws.OnRead(latest)
	}
	return latest, nil
}

func (m memoryManager) Create(_ context.Context, desired acktypes.AWSResource) (acktypes.AWSResource, error) {
	m.aws.Writes = append(m.aws.Writes, Write{Sent: Clone(desired.RuntimeObject())})
	if m.aws.OnCreate != nil {
		return m.aws.OnCreate(desired)
	}
	m.aws.Live = Clone(desired.RuntimeObject())
	return desired, nil
}

func (m memoryManager) Update(_ context.Context, desired, latest acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
	if m.aws.Frozen {
		return desired, nil
	}
	m.aws.Writes = append(m.aws.Writes, Write{Clone(desired.RuntimeObject()), delta})
	if m.aws.OnUpdate != nil {
		return m.aws.OnUpdate(desired, latest, delta)
	}
	m.aws.Live = Clone(desired.RuntimeObject())
	return desired, nil
}

func (m memoryManager) Delete(context.Context, acktypes.AWSResource) (deleted acktypes.AWSResource, err error) {
	m.aws.Live = nil
	return deleted, nil
}

func (m memoryManager) IsSynced(context.Context, acktypes.AWSResource) (bool, error) {
	return !m.aws.Busy, nil
}

// LateInitialize reads again and fills a copy, as generated code does.
func (m memoryManager) LateInitialize(ctx context.Context, latest acktypes.AWSResource) (acktypes.AWSResource, error) {
	if len(m.aws.LateInitialized) == 0 {
		return latest, nil
	}
	result := latest.DeepCopy()
	observed, err := m.ReadOne(ctx, result)
	if err != nil {
		return result, err
	}
	for _, name := range m.aws.LateInitialized {
		if field := Spec(result.RuntimeObject()).FieldByName(name); field.IsNil() {
			field.Set(Spec(observed.RuntimeObject()).FieldByName(name))
		}
	}
	ackcondition.SetLateInitialized(result, corev1.ConditionTrue, nil, nil)
	return result, nil
}
