//go:build e2e

package e2e

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/examples/manifests"
	"github.com/ack-ignore/ackignore/test/internal/fakeiam"
	"github.com/ack-ignore/ackignore/test/internal/stack"
)

var fleetSize = flag.Int("fleet", 10_000, "How many roles BenchmarkFleet has.")

// newBenchPlanner has a namespace of its own.
func newBenchPlanner(b *testing.B, binary string, aws http.Handler) *planner {
	p := newPlanner(b, binary, fmt.Sprint("bench-", worlds.Add(1)), aws)
	require.NoError(b, shared.Client.Create(b.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: p.namespace}}))
	return p
}

// submitRoles stores copies of the example role.
func submitRoles(b *testing.B, namespace string, count int, adjust func(*v1alpha1.Role)) {
	var group errgroup.Group
	group.SetLimit(8)
	for i := range count {
		var role v1alpha1.Role
		require.NoError(b, manifests.Decode("role.yaml", &role))
		role.Namespace, role.Name, role.Spec.Name = namespace, fmt.Sprint("role-", i), new(fmt.Sprint("role-", i))
		adjust(&role)
		group.Go(func() error { return shared.Client.Create(b.Context(), &role) })
	}
	require.NoError(b, group.Wait())
}

// traffic is what a controller asked of AWS and of Kubernetes.
type traffic struct{ aws, kubernetes []string }

// collect adds what the taps have seen, and reports whether that was anything. A client starts its watches and
// asks for its account at times of its own.
func (t *traffic) collect(p *planner) bool {
	aws := slices.DeleteFunc(p.aws.take(), func(call string) bool { return call == "GetCallerIdentity" })
	kubernetes := slices.DeleteFunc(p.kubernetes.take(), func(call string) bool { return strings.HasPrefix(call, "GET ") })
	t.aws, t.kubernetes = append(t.aws, aws...), append(t.kubernetes, kubernetes...)
	return len(aws)+len(kubernetes) > 0
}

// statusWrites returns the write that ends each of ACK's reconciles.
func (t *traffic) statusWrites() []string {
	return slices.DeleteFunc(slices.Clone(t.kubernetes), func(call string) bool { return !strings.HasSuffix(call, "/status") })
}

func (t *traffic) reportWrites(b *testing.B) {
	b.ReportMetric(float64(len(slices.DeleteFunc(slices.Clone(t.aws), readAction.MatchString))), "AWS-writes")
	b.ReportMetric(float64(len(t.statusWrites())), "status-writes")
	b.ReportMetric(float64(len(t.kubernetes)-len(t.statusWrites())), "other-Kubernetes-writes")
}

// awaitQuiet collects each controller's traffic until each has ended reconciles of so many resources, and all have
// then been silent for a time.
func awaitQuiet(b *testing.B, quiet time.Duration, resources int, controllers ...*planner) []traffic {
	seen, deadline := make([]traffic, len(controllers)), time.Now().Add(30*time.Minute)
	unfinished := func(t traffic) bool {
		return len(slices.Compact(slices.Sorted(slices.Values(t.statusWrites())))) < resources
	}
	for last := time.Now(); time.Since(last) < quiet || slices.ContainsFunc(seen, unfinished); time.Sleep(time.Second) {
		require.True(b, time.Now().Before(deadline), "the controllers do not come to rest")
		for i, p := range controllers {
			if seen[i].collect(p) {
				last = time.Now()
			}
		}
	}
	return seen
}

// BenchmarkFleet runs three controllers in turn on one fleet of roles. The first creates them, without rules. The
// second has a rule file, and so writes a record on each. The third finds them settled.
func BenchmarkFleet(b *testing.B) {
	const workers = "--reconcile-default-max-concurrent-syncs=8"
	p := newBenchPlanner(b, example("iam"), &fakeiam.Server{})
	submitRoles(b, p.namespace, *fleetSize, func(r *v1alpha1.Role) {
		r.Annotations = nil
		r.Spec.Policies = []*string{new("arn:aws:iam::111122223333:policy/read"), new("arn:aws:iam::111122223333:policy/write")}
		r.Spec.Tags = append(r.Spec.Tags, &v1alpha1.Tag{Key: new("app"), Value: &r.Name}, &v1alpha1.Tag{Key: new("tier"), Value: new("1")})
	})
	ruleFile := filepath.Join(b.TempDir(), "rules.yaml")
	require.NoError(b, os.WriteFile(ruleFile, []byte("entries: [{rules: 'undeclared(spec.tags), undeclared(spec.policies), onchange(spec.description)'}]"), 0o600))

	for _, run := range []struct {
		name    string
		flags   []string
		records int
	}{
		{"no-rules", []string{workers}, 0},
		{"writing-records", []string{workers, "--ignore-fields-config", ruleFile}, *fleetSize},
		{"settled", []string{workers, "--ignore-fields-config", ruleFile}, *fleetSize},
	} {
		controller := p.start(run.flags...)
		seen := awaitQuiet(b, 2*settling, *fleetSize, p)[0]
		resident, heap := controller.Metric("process_resident_memory_bytes"), liveHeap(controller)
		controller.Kill()

		records, recordBytes := countRecords(b, p.namespace)
		require.Equal(b, run.records, records)
		b.Run(run.name, func(b *testing.B) {
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(heap/(1<<20), "live-heap-MiB")
			b.ReportMetric(resident/(1<<20), "RSS-MiB")
			b.ReportMetric(float64(recordBytes / *fleetSize), "B/record")
			seen.reportWrites(b)
		})
	}
}

// liveHeap scrapes until the garbage of that has caused two collections, which empty the pools too.
func liveHeap(controller *stack.Controller) float64 {
	const cycles = "go_gc_cycles_total_gc_cycles_total"
	for goal := controller.Metric(cycles) + 2; controller.Metric(cycles) < goal; {
		time.Sleep(time.Millisecond)
	}
	return controller.Metric("go_gc_heap_live_bytes")
}

// countRecords also requires that every role is synced.
func countRecords(b *testing.B, namespace string) (records, size int) {
	var all v1alpha1.RoleList
	require.NoError(b, shared.Client.List(b.Context(), &all, client.InNamespace(namespace)))
	for _, role := range all.Items {
		_, isSynced := conditionOf(&role, synced)
		require.True(b, isSynced, role.Name)
		if record, found := role.Annotations[recordAnnotation]; found {
			records, size = records+1, size+len(record)
		}
	}
	return records, size
}
