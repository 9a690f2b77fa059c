//go:build e2e

package e2e

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/examples/internal/stack"
	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/internal/drift"
)

const (
	gateOn      = "--feature-gates=SelectiveReconciliation=true"
	everySecond = "--reconcile-default-resync-seconds=1"

	synced   = ackv1alpha1.ConditionTypeResourceSynced
	terminal = ackv1alpha1.ConditionTypeTerminal
	advisory = ackv1alpha1.ConditionTypeAdvisory
)

var worlds atomic.Int64

// world is one test's namespace, controller and view of AWS.
type world struct {
	t *testing.T
	// name is the namespace's, and unique enough for things in AWS.
	name       string
	proxy      *proxy
	controller *stack.Controller
	// outsider reaches AWS as another writer.
	outsider aws.Config
}

func example(service string) string { return filepath.Join(shared.Dir, service+"-controller") }

func newWorld(t *testing.T, binary string, flags ...string) *world {
	t.Parallel()
	w := &world{t: t, name: fmt.Sprint("test-", worlds.Add(1)), proxy: newProxy(t)}
	w.outsider = aws.Config{
		Region: stack.Region, BaseEndpoint: &w.proxy.URL, Credentials: credentials.NewStaticCredentialsProvider("outsider", "fake", ""),
	}
	require.NoError(t, shared.Client.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: w.name}}))
	w.controller = shared.StartController(t, binary, w.name, w.proxy.URL, flags...)
	return w
}

// must returns the result of a call that has to succeed.
func must[T any](result T, err error) func(*world) T {
	return func(w *world) T {
		w.t.Helper()
		require.NoError(w.t, err)
		return result
	}
}

func (w *world) eventually(what string, holds func() bool) {
	w.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		require.True(w.t, time.Now().Before(deadline), "timed out waiting until %s", what)
	}
}

// submit stores a copy, so that the test's own object stays what was declared.
func (w *world) submit(declared client.Object) {
	w.t.Helper()
	declared.SetNamespace(w.name)
	require.NoError(w.t, shared.Client.Create(w.t.Context(), acktest.Clone(declared)))
}

func (w *world) create(declared client.Object) {
	w.t.Helper()
	w.submit(declared)
	w.awaitSynced(declared)
}

func (w *world) stored(declared client.Object) client.Object {
	w.t.Helper()
	stored := reflect.New(reflect.TypeOf(declared).Elem()).Interface().(client.Object)
	require.NoError(w.t, shared.Client.Get(w.t.Context(), client.ObjectKeyFromObject(declared), stored))
	return stored
}

// edit makes the same change to the declared object and the stored one.
func edit[T client.Object](w *world, declared T, change func(T)) {
	w.t.Helper()
	change(declared)
	require.NoError(w.t, retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		stored := w.stored(declared).(T)
		change(stored)
		return shared.Client.Update(w.t.Context(), stored)
	}))
}

func status(object client.Object, field string) any {
	return reflect.ValueOf(object).Elem().FieldByName("Status").FieldByName(field).Interface()
}

func (w *world) arn(declared client.Object) *string {
	return (*string)(status(w.stored(declared), "ACKResourceMetadata").(*ackv1alpha1.ResourceMetadata).ARN)
}

// condition returns the message of a condition, and whether it is true of the stored generation.
func (w *world) condition(declared client.Object, conditionType ackv1alpha1.ConditionType) (string, bool) {
	stored := w.stored(declared)
	conditions := status(stored, "Conditions").([]*ackv1alpha1.Condition)
	i := slices.IndexFunc(conditions, func(c *ackv1alpha1.Condition) bool { return c.Type == conditionType })
	if i < 0 {
		return "", false
	}
	return ptr.Deref(conditions[i].Message, ""), conditions[i].Status == corev1.ConditionTrue && conditions[i].ObservedGeneration == stored.GetGeneration()
}

func (w *world) awaitCondition(declared client.Object, conditionType ackv1alpha1.ConditionType, want bool) (message string) {
	w.t.Helper()
	w.eventually(fmt.Sprintf("%s of %s is %t", conditionType, declared.GetName(), want), func() (holds bool) {
		message, holds = w.condition(declared, conditionType)
		return holds == want
	})
	return message
}

func (w *world) awaitSynced(declared client.Object) {
	w.t.Helper()
	w.awaitCondition(declared, synced, true)
	w.eventually("its creation has ended", func() bool { return w.stored(declared).GetAnnotations()[drift.CreationMarker] == "" })
}

// resync waits for reconciles of a kind that begin after now. The test has one resource of that kind.
func (w *world) resync(declared client.Object, times int) {
	w.t.Helper()
	series := fmt.Sprintf("controller_runtime_reconcile_total{controller=%q", strings.ToLower(reflect.TypeOf(declared).Elem().Name()))
	goal := w.controller.Metric(series) + float64(times) + 1
	w.eventually("it has been reconciled again", func() bool { return w.controller.Metric(series) >= goal })
}

// assertWrites asserts which mutating calls the controller made since they were last taken.
func (w *world) assertWrites(want ...string) {
	w.t.Helper()
	assert.Equal(w.t, want, w.proxy.takeWrites())
}

// assertAsDeclared asserts the stored spec, and that only its owner has ever changed it.
func (w *world) assertAsDeclared(declared client.Object, edits int64) {
	w.t.Helper()
	stored := w.stored(declared)
	assert.JSONEq(w.t, acktest.SpecJSON(w.t, declared), acktest.SpecJSON(w.t, stored))
	assert.Equal(w.t, 1+edits, stored.GetGeneration())
}
