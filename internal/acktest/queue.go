package acktest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"time"

	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/go-logr/logr"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/ack-ignore/ackignore/pkg/selective"
)

const (
	// Resync is a Queue's usual resync period: longer than any wait for AWS, and far shorter than a day.
	Resync = 2 * time.Minute
	// RealResync is ACK's own period. Under it, nothing is found by polling.
	RealResync = 10 * time.Hour
	// maxReconciles is where a run counts as endless.
	maxReconciles = 200
)

// Queue reconciles a Scenario's resource when a controller's work queue would: at once after a change of
// the annotations or the spec, whoever made it, and otherwise when the last reconcile asked for.
// It sleeps, so use it inside a testing/synctest bubble.
type Queue struct {
	*Scenario
	// OnKubernetesWrite surrounds each of the controller's writes of metadata or spec, to fail or race with it.
	OnKubernetesWrite func(write func() error) error
	// OnKubernetesCall surrounds its other calls: reads, and writes of the status.
	OnKubernetesCall func(call func() error) error
	// OnReconciled follows each reconcile, when Stored has been read again.
	OnReconciled func()

	resync      time.Duration
	ctx         context.Context
	wrapOptions []selective.Option
	backoff     workqueue.TypedRateLimiter[struct{}]
	// seen is the resource as of the last event.
	seen client.Object
	// generation is what the controller is shown, since the in-memory client keeps none.
	generation int64
	// due is when the next reconcile starts.
	due              time.Time
	kubernetesWrites int
}

// Cost is what a run did. KubernetesWrites leaves out status, which ACK writes in every reconcile.
type Cost struct{ Reconciles, Reads, Creates, Updates, KubernetesWrites int }

// Plus adds two costs.
func (c Cost) Plus(d Cost) Cost {
	return Cost{c.Reconciles + d.Reconciles, c.Reads + d.Reads, c.Creates + d.Creates, c.Updates + d.Updates, c.KubernetesWrites + d.KubernetesWrites}
}

func (c Cost) writes() int { return c.Creates + c.Updates + c.KubernetesWrites }

// NewQueue is NewScenario with a work queue, which holds the resource.
func NewQueue(t T, aws *Memory, declared client.Object, options Options, wrapOptions ...selective.Option) *Queue {
	t.Helper()
	q := &Queue{Scenario: NewScenario(t, aws, declared, options, wrapOptions...), wrapOptions: wrapOptions, ctx: t.Context(), generation: 1}
	q.resync = cmp.Or(options.Resync, Resync)
	if options.ReconcileID {
		q.ctx = withReconcileID(t)
	}
	q.config.ReconcileResourceResyncSeconds = []string{fmt.Sprintf("%s=%.0f", q.GroupVersionKind().Kind, q.resync.Seconds())}
	q.Restart()
	return q
}

// withReconcileID has controller-runtime start one reconcile, since nothing else can make such a context.
func withReconcileID(t T) context.Context {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var given context.Context
	c, err := controller.NewUnmanaged("acktest", controller.Options{
		SkipNameValidation: new(true),
		LogConstructor:     func(*reconcile.Request) logr.Logger { return logr.Discard() },
		// A queue with a name would leave a goroutine behind for its metrics.
		NewQueue: func(_ string, limiter workqueue.TypedRateLimiter[reconcile.Request]) workqueue.TypedRateLimitingInterface[reconcile.Request] {
			queue := workqueue.NewTypedRateLimitingQueue(limiter)
			queue.Add(reconcile.Request{})
			return queue
		},
		Reconciler: reconcile.Func(func(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
			given = context.WithoutCancel(ctx)
			stop()
			return reconcile.Result{}, nil
		}),
	})
	require.NoError(t, err)
	require.NoError(t, c.Start(ctx))
	return given
}

// Restart replaces the controller with one that remembers nothing and, like any new one, reconciles at once.
func (q *Queue) Restart() {
	q.t.Helper()
	wrapped, err := selective.Wrap([]acktypes.AWSResourceManagerFactory{q.AWS}, q.wrapOptions...)
	require.NoError(q.t, err)
	q.AWS.cached = nil
	q.factory, q.seen, q.due = wrapped[0], q.current(), time.Now()
	q.backoff = workqueue.NewTypedItemExponentialFailureRateLimiter[struct{}](5*time.Millisecond, 1000*time.Second)
	require.NoError(q.t, q.start(interceptor.NewClient(q.Client.(client.WithWatch), interceptor.Funcs{
		Get: func(ctx context.Context, c client.WithWatch, key client.ObjectKey, o client.Object, options ...client.GetOption) error {
			defer func() { o.SetGeneration(q.generation) }()
			return surround(q.OnKubernetesCall, func() error { return c.Get(ctx, key, o, options...) })
		},
		SubResourcePatch: func(
			ctx context.Context, c client.Client, name string, o client.Object, patch client.Patch, options ...client.SubResourcePatchOption,
		) error {
			return surround(q.OnKubernetesCall, func() error { return c.SubResource(name).Patch(ctx, o, patch, options...) })
		},
		Patch: func(ctx context.Context, c client.WithWatch, o client.Object, patch client.Patch, options ...client.PatchOption) error {
			return q.write(func() error { return c.Patch(ctx, o, patch, options...) })
		},
		Update: func(ctx context.Context, c client.WithWatch, o client.Object, options ...client.UpdateOption) error {
			return q.write(func() error { return c.Update(ctx, o, options...) })
		},
	})))
}

// RunUntilRest reconciles until two reconciles in a row write nothing and ask for nothing before the next resync.
// The resource is then synced or terminal.
func (q *Queue) RunUntilRest() Cost {
	q.t.Helper()
	return q.run(func(quiet int) bool { return quiet == 2 })
}

// RunUntilIdle reconciles until nothing is due for half a resync period. So it shows what the controller does of its
// own accord, without a resync to help it.
func (q *Queue) RunUntilIdle() Cost {
	q.t.Helper()
	return q.RunUntil(func() bool { return time.Until(q.due) > q.resync/2 })
}

// Wake makes a reconcile due now, as if this were the time of a resync.
func (q *Queue) Wake() { q.due = time.Now() }

// RunUntil reconciles until a condition holds, which it may do from the start.
func (q *Queue) RunUntil(holds func() bool) Cost {
	q.t.Helper()
	return q.run(func(int) bool { return holds() })
}

// RunFor runs the reconciles that are due within a time, and lets the rest of it pass.
func (q *Queue) RunFor(duration time.Duration) Cost {
	q.t.Helper()
	end := time.Now().Add(duration)
	defer func() { time.Sleep(time.Until(end)) }()
	return q.RunUntil(func() bool { return q.due.After(end) })
}

func (q *Queue) run(done func(quiet int) bool) (cost Cost) {
	q.t.Helper()
	q.watch()
	for quiet, busy := 0, 0; !done(quiet); {
		before := cost.writes()
		wait, err := q.next(&cost)
		if err == nil && wait >= q.resync && cost.writes() == before {
			quiet++
		} else {
			quiet, busy = 0, busy+1
		}
		if busy > maxReconciles || quiet > int(7*24*time.Hour/q.resync) {
			conditions := q.Resource().Conditions()
			require.Fail(q.t, "the run does not end", "%+v\nlast error: %v\nannotations: %v\nconditions: %s",
				cost, err, q.Stored.GetAnnotations(), encode(q.t, conditions))
		}
	}
	return cost
}

// next waits for one reconcile, runs it, and returns how long it asked to be left alone.
func (q *Queue) next(cost *Cost) (wait time.Duration, err error) {
	time.Sleep(time.Until(q.due))
	reads, writes := q.AWS.Reads, len(q.AWS.Writes)
	q.due, q.kubernetesWrites = time.Time{}, 0
	result, err := q.ReconcileObject(q.ctx, q.Stored)

	cost.Reconciles++
	cost.Reads += q.AWS.Reads - reads
	cost.KubernetesWrites += q.kubernetesWrites
	for _, write := range q.AWS.Writes[writes:] {
		if write.Delta == nil {
			cost.Creates++
		} else {
			cost.Updates++
		}
	}

	if err != nil || result.RequeueAfter == 0 && !result.IsZero() {
		wait = q.backoff.When(struct{}{})
	} else {
		q.backoff.Forget(struct{}{})
		// A terminal resource asks for nothing, and another reconcile shows that it stays so.
		wait = cmp.Or(result.RequeueAfter, q.resync)
	}
	if q.due.IsZero() {
		q.due = time.Now().Add(wait)
	}
	if q.OnReconciled != nil {
		q.OnReconciled()
	}
	return wait, err
}

func (q *Queue) write(write func() error) error {
	q.kubernetesWrites++
	defer q.watch()
	return surround(q.OnKubernetesWrite, write)
}

func surround(hook func(func() error) error, call func() error) error {
	if hook == nil {
		return call()
	}
	return hook(call)
}

// watch stands for ACK's event filter.
func (q *Queue) watch() {
	now := q.current()
	if !q.seen.GetDeletionTimestamp().Equal(now.GetDeletionTimestamp()) || !equality.Semantic.DeepEqual(Spec(q.seen).Interface(), Spec(now).Interface()) {
		q.due, q.generation = time.Now(), q.generation+1
	} else if !maps.Equal(q.seen.GetAnnotations(), now.GetAnnotations()) {
		q.due = time.Now()
	}
	q.seen = now
}

func (q *Queue) current() client.Object {
	stored := q.AWS.ResourceDescriptor().EmptyRuntimeObject()
	require.NoError(q.t, client.IgnoreNotFound(q.Client.Get(q.t.Context(), client.ObjectKeyFromObject(q.Stored), stored)))
	return stored
}
