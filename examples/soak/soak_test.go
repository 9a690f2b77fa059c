//go:build soak

package soak

import (
	"fmt"
	"math/rand/v2"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/examples/internal/fakeiam"
	"github.com/ack-ignore/ackignore/examples/internal/stack"
	"github.com/ack-ignore/ackignore/examples/manifests"
	"github.com/ack-ignore/ackignore/internal/drift"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

const (
	roles        = 200
	ticksPerRole = 18
	tick         = 50 * time.Millisecond
	namespace    = "default"
	// One call in faultEvery fails, and one tick in killEvery kills the controller.
	faultEvery, killEvery = 25, 200

	declaredPolicy = "arn:aws:iam::111122223333:policy/org-declared"
)

// subject is a role, and what others have written to it.
type subject struct {
	declared    *v1alpha1.Role
	edits       int64
	foreign     []string
	description string
}

type soak struct {
	t          *testing.T
	cluster    client.Client
	iam        *fakeiam.Server
	controller *stack.Controller
	random     *rand.Rand
	subjects   []*subject
}

func TestSoak(t *testing.T) {
	var shared stack.Stack
	t.Cleanup(func() { assert.NoError(t, shared.Stop()) })
	require.NoError(t, shared.Start(t.Context()))
	require.NoError(t, stack.Go(t.Context(), "..", "build", "-race", "-o", shared.Dir, "./cmd/iam-controller"))

	var calm atomic.Bool
	var calls, faults atomic.Int64
	luck := rand.New(rand.NewPCG(1, 1))
	s := soak{t: t, cluster: shared.Client, random: rand.New(rand.NewPCG(1, 2)), iam: &fakeiam.Server{Fault: func() string {
		if calls.Add(1); calm.Load() || luck.IntN(faultEvery) > 0 {
			return ""
		}
		return []string{"Throttling", "ServiceFailure"}[faults.Add(1)%2]
	}}}
	endpoint := httptest.NewServer(s.iam)
	t.Cleanup(endpoint.Close)
	s.controller = shared.StartController(t, filepath.Join(shared.Dir, "iam-controller"), namespace, endpoint.URL,
		"--feature-gates=SelectiveReconciliation=true", "--reconcile-default-resync-seconds=20", "--reconcile-default-max-concurrent-syncs=8")

	kills := s.storm()
	calm.Store(true)
	calmed := time.Now()
	require.EventuallyWithT(t, s.assertConverged, 4*time.Minute, 2*time.Second)
	settling := time.Since(calmed).Round(time.Second)

	var edits, foreign int64
	for _, each := range s.subjects {
		edits, foreign = edits+each.edits, foreign+int64(len(each.foreign))
	}
	calm.Store(false)
	time.AfterFunc(20*time.Second, func() { calm.Store(true) })
	s.deleteAll()
	assert.NotContains(t, s.controller.Log(), "DATA RACE")
	assert.NotContains(t, s.controller.Log(), "Observed a panic")
	t.Logf("%d roles, %d spec edits, %d outside writes, %d kills, %d of %d AWS calls failed, settled after %s",
		len(s.subjects), edits, foreign, kills, faults.Load(), calls.Load(), settling)
}

func (s *soak) storm() (kills int) {
	for i := range roles * ticksPerRole {
		if time.Sleep(tick); i%ticksPerRole == 0 {
			s.create()
		}
		switch choice := s.random.IntN(killEvery); {
		case choice == 0:
			s.controller.Kill()
			s.controller.Start()
			kills++
		case choice%4 == 0:
			s.edit(s.subjects[s.random.IntN(len(s.subjects))])
		case choice%4 == 1:
			// The newest role is likely to be in the middle of its creation.
			s.writeFromOutside(s.subjects[len(s.subjects)-1])
		default:
			s.writeFromOutside(s.subjects[s.random.IntN(len(s.subjects))])
		}
	}
	return kills
}

func (s *soak) create() {
	role := &v1alpha1.Role{}
	require.NoError(s.t, manifests.Decode("role.yaml", role))
	role.Namespace, role.Name = namespace, fmt.Sprint("role-", len(s.subjects))
	role.Annotations[ignore.Annotation] += "spec.inlinePolicies\n"
	role.Spec.Name, role.Spec.Policies, role.Spec.InlinePolicies = &role.Name, []*string{new(declaredPolicy)}, map[string]*string{"declared": new("{}")}
	require.NoError(s.t, s.cluster.Create(s.t.Context(), role.DeepCopy()))
	s.subjects = append(s.subjects, &subject{declared: role, description: *role.Spec.Description})
}

func (s *soak) edit(each *subject) {
	if each.edits == 0 {
		// IAM has no conditional write, so a description set between the controller's read and its
		// UpdateRole would be lost under any design. It is therefore set before the first edit.
		var stored v1alpha1.Role
		require.NoError(s.t, s.cluster.Get(s.t.Context(), client.ObjectKeyFromObject(each.declared), &stored))
		if len(stored.Finalizers) > 0 && stored.Annotations[drift.CreationMarker] == "" {
			s.iam.With(stored.Name, func(r *fakeiam.Role) { r.Description, each.description = "theirs", "theirs" })
		}
	}
	before := each.declared.DeepCopy()
	each.edits++
	each.declared.Spec.MaxSessionDuration, each.declared.Spec.Tags[0].Value = new(3600+each.edits), new(fmt.Sprint("edit-", each.edits))
	require.NoError(s.t, s.cluster.Patch(s.t.Context(), each.declared.DeepCopy(), client.MergeFrom(before)))
}

func (s *soak) writeFromOutside(each *subject) {
	name := fmt.Sprint("org:", len(each.foreign))
	s.iam.With(each.declared.Name, func(r *fakeiam.Role) {
		// The controller reads each inline policy with a call of its own, so few are added.
		if r.Tags[name], r.Policies[foreignPolicy(name)] = "theirs", true; len(each.foreign) == 0 {
			r.InlinePolicies[name] = "{}"
		}
		each.foreign = append(each.foreign, name)
	})
}

func foreignPolicy(name string) string { return "arn:aws:iam::111122223333:policy/org-" + name }

func (s *soak) assertConverged(t *assert.CollectT) {
	var stored v1alpha1.RoleList
	require.NoError(t, s.cluster.List(s.t.Context(), &stored))
	require.Len(t, stored.Items, roles)
	for _, each := range s.subjects {
		spec := each.declared.Spec
		role := stored.Items[slices.IndexFunc(stored.Items, func(r v1alpha1.Role) bool { return r.Name == each.declared.Name })]
		assert.Equal(t, spec, role.Spec, "no spec is rewritten")
		assert.Equal(t, 1+each.edits, role.Generation)
		assert.NotContains(t, role.Annotations, drift.CreationMarker)

		require.True(t, s.iam.With(role.Name, func(r *fakeiam.Role) {
			assert.Equal(t, fmt.Sprint(*spec.MaxSessionDuration), r.MaxSessionDuration, "no edit is unapplied")
			assert.Equal(t, *spec.Tags[0].Value, r.Tags["team"], "no edit is unapplied")
			assert.True(t, r.Policies[declaredPolicy] && r.InlinePolicies["declared"] != "", "creation is whole")
			assert.Equal(t, each.description, r.Description, "no ignored value is lost")
			for i, name := range each.foreign {
				assert.True(t, r.Tags[name] != "" && r.Policies[foreignPolicy(name)] && (i > 0 || r.InlinePolicies[name] != ""), "no ignored value is lost")
			}
		}))
	}
}

func (s *soak) deleteAll() {
	require.NoError(s.t, s.cluster.DeleteAllOf(s.t.Context(), &v1alpha1.Role{}, client.InNamespace(namespace)))
	require.EventuallyWithT(s.t, func(t *assert.CollectT) {
		var stored v1alpha1.RoleList
		require.NoError(t, s.cluster.List(s.t.Context(), &stored))
		assert.Zero(t, len(stored.Items), "no finalizer is stuck") //nolint:testifylint // Empty would print every role.
	}, 5*time.Minute, 2*time.Second)
	for _, each := range s.subjects {
		assert.False(s.t, s.iam.With(each.declared.Name, func(*fakeiam.Role) {}), "the role is deleted")
	}
}
