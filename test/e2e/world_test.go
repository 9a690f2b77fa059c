//go:build e2e

package e2e

import (
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/test/internal/released"
	"github.com/ack-ignore/ackignore/test/internal/stack"
)

const (
	gateOn      = "--feature-gates=SelectiveReconciliation=true"
	everySecond = "--reconcile-default-resync-seconds=1"

	recordAnnotation = "services.k8s.aws/ignore-fields-applied"
	// settling is a little longer than the library waits before it trusts a read.
	settling = 6 * time.Second
	// twoTries is a little longer than the library waits for two Updates that show no effect.
	twoTries = 140 * time.Second
	// patience is how long a test waits for anything.
	patience = 4 * time.Minute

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
	// resyncs is whether reconciles keep coming by themselves.
	resyncs bool
}

func example(service string) string { return filepath.Join(shared.Dir, service+"-controller") }

// newServiceWorld runs a service's released managers, with the gate on and a resync every second.
func newServiceWorld(t *testing.T, service string) *world {
	return newWorld(t, example("released"), "--service", service, gateOn, everySecond)
}

// declare builds a resource of a released kind from its spec in YAML.
func declare[T client.Object](w *world, rules, spec string) T {
	declared := acktest.Object(w.t, released.Factories[reflect.TypeFor[T]().Elem().Name()], rules, spec)
	declared.SetUID("")
	return declared.(T)
}

func newWorld(t *testing.T, binary string, flags ...string) *world {
	t.Parallel()
	return startWorld(t, binary, flags...)
}

// startWorld is newWorld for a test that already runs beside others.
func startWorld(t *testing.T, binary string, flags ...string) *world {
	w := &world{t: t, name: fmt.Sprint("test-", worlds.Add(1)), proxy: newProxy(t)}
	w.outsider, w.resyncs = stack.Outsider(w.proxy.URL), slices.Contains(flags, everySecond)
	require.NoError(t, shared.Client.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: w.name}}))
	w.controller = shared.StartController(t, binary, w.name, w.proxy.URL, flags...)
	return w
}

// sideBySide runs stories that mostly wait all at once, whatever -parallel allows. They call startWorld.
func sideBySide(t *testing.T, stories map[string]func(*testing.T)) {
	var running sync.WaitGroup
	for name, story := range stories {
		running.Go(func() { t.Run(name, story) })
	}
	running.Wait()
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
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(200 * time.Millisecond) {
		require.True(w.t, time.Now().Before(deadline), "timed out waiting until %s", what)
	}
}

func (w *world) await(signal <-chan struct{}, what string) {
	w.t.Helper()
	select {
	case <-signal:
	case <-time.After(time.Minute):
		require.Fail(w.t, "timed out waiting until "+what)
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

// setRules is a change for edit. With no rules, it removes the annotation.
func setRules[T client.Object](rules string) func(T) {
	return func(object T) {
		annotations := map[string]string{}
		maps.Copy(annotations, object.GetAnnotations())
		if annotations[ignore.Annotation] = rules; rules == "" {
			delete(annotations, ignore.Annotation)
		}
		object.SetAnnotations(annotations)
	}
}

func status(object client.Object, field string) any {
	return reflect.ValueOf(object).Elem().FieldByName("Status").FieldByName(field).Interface()
}

func (w *world) arn(declared client.Object) *string {
	return (*string)(status(w.stored(declared), "ACKResourceMetadata").(*ackv1alpha1.ResourceMetadata).ARN)
}

// condition returns the message of a condition, and whether it is true of the stored generation.
func (w *world) condition(declared client.Object, conditionType ackv1alpha1.ConditionType) (string, bool) {
	return conditionOf(w.stored(declared), conditionType)
}

func conditionOf(stored client.Object, conditionType ackv1alpha1.ConditionType) (string, bool) {
	conditions := status(stored, "Conditions").([]*ackv1alpha1.Condition)
	i := slices.IndexFunc(conditions, func(c *ackv1alpha1.Condition) bool { return c.Type == conditionType })
	if i < 0 {
		return "", false
	}
	return ptr.Deref(conditions[i].Message, ""), conditions[i].Status == corev1.ConditionTrue && conditions[i].ObservedGeneration == stored.GetGeneration()
}

// awaitAdvisory returns the message of the advisory, once it has this reason.
func (w *world) awaitAdvisory(declared client.Object, reason string) (message string) {
	w.t.Helper()
	w.eventually("the advisory says "+reason, func() bool {
		for _, c := range status(w.stored(declared), "Conditions").([]*ackv1alpha1.Condition) {
			if c.Type == advisory && ptr.Deref(c.Reason, "") == reason {
				message = ptr.Deref(c.Message, "")
				return true
			}
		}
		return false
	})
	return message
}

func (w *world) awaitCondition(declared client.Object, conditionType ackv1alpha1.ConditionType, want bool) (message string) {
	w.t.Helper()
	w.eventually(fmt.Sprintf("%s of %s is %t", conditionType, declared.GetName(), want), func() (holds bool) {
		message, holds = w.condition(declared, conditionType)
		return holds == want
	})
	return message
}

// awaitSynced also waits for the end of a creation, since a resource is not synced before.
func (w *world) awaitSynced(declared client.Object) {
	w.t.Helper()
	w.awaitCondition(declared, synced, true)
}

// written returns the annotations that the library keeps on the stored resource.
func (w *world) written(declared client.Object) map[string]string {
	annotations := w.stored(declared).GetAnnotations()
	maps.DeleteFunc(annotations, func(key, _ string) bool { return !strings.HasPrefix(key, ignore.Annotation+"-") })
	return annotations
}

// watchForRest returns a function to poll, which holds once nothing has been written for longer than an Update takes to settle.
// A resource may say that it is synced while it awaits that, so its conditions do not tell.
func (w *world) watchForRest(declared ...client.Object) func() bool {
	var last string
	var since time.Time
	var reconciles float64
	return func() bool {
		now := fmt.Sprint(w.proxy.countWrites())
		for _, object := range declared {
			stored := w.stored(object)
			now += fmt.Sprintln(stored.GetGeneration(), stored.GetAnnotations())
		}
		if now != last {
			last, since = now, time.Now()
		}
		if time.Since(since) < settling {
			reconciles = -1
			return false
		}
		if reconciles < 0 {
			reconciles = w.reconciles(declared[0])
		}
		// On a busy machine, time alone does not show that the controller has had its turn.
		return !w.resyncs || w.reconciles(declared[0]) >= reconciles+float64(3*len(declared))
	}
}

// awaitRest waits until the resources are synced, and the controller writes nothing more to AWS or to them.
func (w *world) awaitRest(declared ...client.Object) {
	w.t.Helper()
	awaitAllSynced := func() {
		for _, object := range declared {
			w.awaitCondition(object, synced, true)
		}
	}
	awaitAllSynced()
	w.eventually(declared[0].GetName()+" is at rest", w.watchForRest(declared...))
	awaitAllSynced()
}

// restart returns once the new process has reconciled a resource of the kind.
func (w *world) restart(declared client.Object) {
	w.t.Helper()
	w.controller.Kill()
	w.controller.Start()
	w.resync(declared, 0)
}

func (w *world) reconciles(declared client.Object) float64 {
	return w.controller.Metric(fmt.Sprintf("controller_runtime_reconcile_total{controller=%q", strings.ToLower(reflect.TypeOf(declared).Elem().Name())))
}

// resync waits for reconciles of a kind that begin after now. The test has one resource of that kind.
func (w *world) resync(declared client.Object, times int) {
	w.t.Helper()
	goal := w.reconciles(declared) + float64(times) + 1
	w.eventually("it has been reconciled again", func() bool { return w.reconciles(declared) >= goal })
}

// assertCalls is assertWrites with, after each action, the values that it gave a parameter.
func (w *world) assertCalls(parameter string, want ...string) {
	w.t.Helper()
	var calls []string
	for _, c := range w.proxy.takeCalls() {
		calls = append(calls, c.describe(parameter))
	}
	assert.Equal(w.t, want, calls)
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
