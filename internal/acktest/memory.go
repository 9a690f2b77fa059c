package acktest

import (
	"context"
	"reflect"
	"slices"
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
//
// Each read and write is also a real SDK call, made with the first configuration that ManagerFor was given.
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
	// Unread names the spec's Go fields that ReadOne copies from its argument.
	Unread []string
	// OnCreate and OnUpdate replace the default, which is to store all of desired and return it. Unless they use Calls,
	// they have made one write, which succeeded if they return no error or a requeue.
	OnCreate func(desired acktypes.AWSResource) (acktypes.AWSResource, error)
	OnUpdate func(desired, latest acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error)
	// Frozen makes Update neither store nor record, so that a benchmark meets the same drift each time.
	// It implies OwnClient.
	Frozen bool
	// OwnClient stands for a manager that does not use the configuration it is given, so no call can be seen.
	OwnClient bool
	// Busy makes IsSynced false.
	Busy bool

	// cached outlives a reconcile, as the managers of a generated factory do.
	cached *sdk
	// outcomes is nil unless the running hook has used Calls.
	outcomes []error
}

// Calls is for OnCreate and OnUpdate. It gives the outcome of each write that they make, in order: nil for one that
// succeeds, ErrRefused, or another error. Without arguments, they make no call.
func (m *Memory) Calls(outcomes ...error) { m.outcomes = append([]error{}, outcomes...) }

// sdk returns nil where no call is to be seen.
func (m *Memory) sdk() *sdk {
	if m.Frozen || m.OwnClient {
		return nil
	}
	return m.cached
}

// write runs a Create or an Update, and makes its calls.
func (m *Memory) write(ctx context.Context, run func() (acktypes.AWSResource, error)) (acktypes.AWSResource, error) {
	m.outcomes = nil
	result, err := run()
	if m.outcomes == nil {
		m.Calls(usualOutcome(err))
	}
	for _, outcome := range m.outcomes {
		m.sdk().write(ctx, outcome)
	}
	return result, err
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
	if m.cached == nil {
		m.cached = newSDK(clientConfig)
	}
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
func (m memoryManager) ReadOne(ctx context.Context, res acktypes.AWSResource) (acktypes.AWSResource, error) {
	m.aws.Reads++
	if m.aws.Live == nil {
		m.aws.sdk().read(ctx, ErrRefused)
		return res, ackerr.NotFound
	}
	latest := res.DeepCopy()
	spec, live := Spec(latest.RuntimeObject()), Spec(Clone(m.aws.Live))
	for i := range spec.NumField() {
		name := spec.Type().Field(i).Name
		if !strings.HasSuffix(name, "Ref") && !strings.HasSuffix(name, "Refs") && !slices.Contains(m.aws.Unread, name) {
			spec.Field(i).Set(live.Field(i))
		}
	}
	var err error
	if m.aws.OnRead != nil {
		latest, err = m.aws.OnRead(latest)
	}
	m.aws.sdk().read(ctx, err)
	return latest, err
}

func (m memoryManager) Create(ctx context.Context, desired acktypes.AWSResource) (acktypes.AWSResource, error) {
	m.aws.Writes = append(m.aws.Writes, Write{Sent: Clone(desired.RuntimeObject())})
	return m.aws.write(ctx, func() (acktypes.AWSResource, error) {
		if m.aws.OnCreate != nil {
			return m.aws.OnCreate(desired)
		}
		m.aws.Live = Clone(desired.RuntimeObject())
		return desired, nil
	})
}

func (m memoryManager) Update(ctx context.Context, desired, latest acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
	if m.aws.Frozen {
		return desired, nil
	}
	m.aws.Writes = append(m.aws.Writes, Write{Clone(desired.RuntimeObject()), delta})
	return m.aws.write(ctx, func() (acktypes.AWSResource, error) {
		if m.aws.OnUpdate != nil {
			return m.aws.OnUpdate(desired, latest, delta)
		}
		m.aws.Live = Clone(desired.RuntimeObject())
		return desired, nil
	})
}

func (m memoryManager) Delete(ctx context.Context, _ acktypes.AWSResource) (deleted acktypes.AWSResource, err error) {
	m.aws.sdk().write(ctx, nil)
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
