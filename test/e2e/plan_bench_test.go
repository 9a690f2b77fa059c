//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/test/internal/fakeiam"
)

// BenchmarkPlan sets a plan of settled roles against the resync that a controller makes as it starts.
// Both are timed from the start of the process, with the same workers.
func BenchmarkPlan(b *testing.B) {
	const roles, workers = 1000, "--reconcile-default-max-concurrent-syncs=4"
	ctx, iam := b.Context(), &fakeiam.Server{}
	p := newBenchPlanner(b, example("iam"), iam)
	submitRoles(b, p.namespace, roles, func(*v1alpha1.Role) {})
	runControllerUntil := func(poll time.Duration, done func() bool) time.Duration {
		ctx, kill := context.WithTimeout(ctx, 20*time.Minute)
		controller, start := p.command(ctx, workers), time.Now()
		require.NoError(b, controller.Start())
		defer func() {
			kill()
			_ = controller.Wait() // It reports the kill.
		}()
		for !done() {
			require.NoError(b, ctx.Err())
			time.Sleep(poll)
		}
		return time.Since(start)
	}
	// Reads that confirm a creation come some seconds after it.
	runControllerUntil(8*time.Second, func() bool {
		var all v1alpha1.RoleList
		require.NoError(b, shared.Client.List(ctx, &all, client.InNamespace(p.namespace)))
		return len(p.aws.take()) == 0 && !slices.ContainsFunc(all.Items, func(r v1alpha1.Role) bool { return len(r.Status.Conditions) == 0 })
	})
	for i := range roles {
		require.True(b, iam.With(fmt.Sprint("role-", i), func(r *fakeiam.Role) { r.Description, r.Tags["org:owner"] = "theirs", "theirs" }))
	}

	var resyncTime, planTime time.Duration
	var resyncCalls, planCalls int
	for b.Loop() {
		p.kubernetes.take()
		reconciled := map[string]bool{}
		resyncTime += runControllerUntil(10*time.Millisecond, func() bool {
			for _, call := range p.kubernetes.take() {
				if strings.HasSuffix(call, "/status") { // It ends each reconcile.
					reconciled[call] = true
				}
			}
			return len(reconciled) == roles
		})
		resyncCalls += len(p.aws.take())
		p.kubernetes.take()

		start := time.Now()
		run := p.run(planFlag, workers)
		planTime, planCalls = planTime+time.Since(start), planCalls+len(run.awsCalls)
		require.Zero(b, run.status, run.stderr)
		require.Contains(b, run.stdout, fmt.Sprint(roles, " with ignored differences"))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(planTime.Seconds()/float64(b.N), "plan-s")
	b.ReportMetric(resyncTime.Seconds()/float64(b.N), "resync-s")
	b.ReportMetric(float64(planCalls/b.N), "plan-AWS-calls")
	b.ReportMetric(float64(resyncCalls/b.N), "resync-AWS-calls")
}
