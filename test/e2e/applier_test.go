//go:build e2e

package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/pkg/ignore"
)

// The server-side applier does not force, so a field that the controller took from it would fail the test.
func TestASecondApplierHasNoFight(t *testing.T) {
	for name, how := range map[string]applier{"client-side": clientSide, "server-side": serverSide()} {
		t.Run(name, func(t *testing.T) {
			w := newRoleWorld(t, gateOn, everySecond)
			w.role.Annotations[ignore.Annotation] = "undeclared(spec.tags), onchange(spec.description)"
			w.role.Spec.Tags = append(w.role.Spec.Tags, &v1alpha1.Tag{Key: new("tier"), Value: new("1")})
			git := startGitOps(w.world, w.role, how)
			w.awaitRest(w.role)
			w.assertWrites("CreateRole")
			record := w.written(w.role)
			assert.Contains(t, record, recordAnnotation)

			w.outsiderTags("billing")
			w.outsiderDescribes()
			w.awaitRest(w.role)
			w.assertWrites()
			assert.Equal(t, record, w.written(w.role))
			assert.Equal(t, "theirs", w.liveDescription())
			w.assertAsDeclared(w.role, 0)

			git.apply(func(r *v1alpha1.Role) { r.Spec.Description, r.Spec.Tags = new("Runs the new app"), r.Spec.Tags[:1] })
			w.awaitRest(w.role)
			w.assertWrites("UntagRole", "UpdateRole")
			assert.Equal(t, "Runs the new app", w.liveDescription())
			assert.Equal(t, map[string]string{"billing": "theirs", "team": "payments"}, w.liveTags())
			w.assertAsDeclared(w.role, 1)
		})
	}
}

// A manifest that was exported with its record brings that old record back each time it is applied.
func TestAnOldCopyOfTheRecordAppliesNoEditAgain(t *testing.T) {
	w := newRoleWorld(t, gateOn, everySecond)
	w.role.Annotations[ignore.Annotation] = "undeclared(spec.tags), onchange(spec.description)"
	for _, key := range []string{"a", "b", "c", "d"} {
		w.role.Spec.Tags = append(w.role.Spec.Tags, &v1alpha1.Tag{Key: &key, Value: new("theirs")})
	}
	w.create(w.role)
	old := w.written(w.role)[recordAnnotation]
	dropLastTag := func(r *v1alpha1.Role) { r.Spec.Tags = r.Spec.Tags[:len(r.Spec.Tags)-1] }
	revive := func(r *v1alpha1.Role) { r.Annotations[recordAnnotation] = old }
	assertTheirsStays := func(keys ...string) {
		t.Helper()
		assert.Equal(t, "theirs", w.liveDescription())
		assert.ElementsMatch(t, keys, slices.Collect(maps.Keys(w.liveTags())))
	}

	edit(w.world, w.role, func(r *v1alpha1.Role) { r.Spec.Description = new("Runs the new app"); dropLastTag(r) })
	w.awaitRest(w.role)
	w.outsiderDescribes()
	w.outsiderTags("d")
	w.proxy.takeWrites()

	// The controller remembers what it last wrote, so the edit that comes with the copy lands.
	edit(w.world, w.role, func(r *v1alpha1.Role) { revive(r); dropLastTag(r) })
	w.awaitRest(w.role)
	w.assertWrites("UntagRole")
	assertTheirsStays("team", "a", "b", "d")
	assert.Contains(t, w.controller.Log(), "RecordOverwritten")

	// A new one does not, and starts from the present spec.
	w.controller.Kill()
	edit(w.world, w.role, revive)
	w.controller.Start()
	w.awaitRest(w.role)
	w.assertWrites()

	// The record that it then writes is trusted.
	w.controller.Kill()
	delete(w.role.Annotations, recordAnnotation)
	edit(w.world, w.role, dropLastTag)
	w.controller.Start()
	w.awaitRest(w.role)
	w.assertWrites("UntagRole")
	assertTheirsStays("team", "a", "d")
}

func TestASavedCopyRevivesNoCreationOfAResourceThatIsNotSynced(t *testing.T) {
	w := newRoleWorld(t, gateOn, everySecond)
	w.role.Annotations[ignore.Annotation] = "spec.description"
	created := w.proxy.stallCreateRole()
	w.submit(w.role)
	w.await(created, "the role is created")
	saved := w.written(w.role)[recordAnnotation]
	require.NotEmpty(t, saved)
	w.controller.Kill()
	w.controller.Start()
	w.awaitSynced(w.role)
	w.setRules("spec.description, spec.typo")
	w.awaitCondition(w.role, terminal, true)
	w.outsiderDescribes()
	w.proxy.takeWrites()

	edit(w.world, w.role, func(r *v1alpha1.Role) {
		r.Annotations[ignore.Annotation], r.Annotations[recordAnnotation] = "spec.description", saved
	})
	w.awaitRest(w.role)
	w.assertWrites()
	assert.Equal(t, "theirs", w.liveDescription())
	assert.NotEqual(t, saved, w.written(w.role)[recordAnnotation])
}

// Past ten writers, the API server files the oldest under one name, and the controller may be among them.
func TestARecordIsTrustedAmongManyWriters(t *testing.T) {
	w := newRoleWorld(t, gateOn, everySecond)
	w.role.Annotations[ignore.Annotation] = "onchange(spec.description)"
	w.create(w.role)
	w.controller.Kill()
	for i := range 9 {
		label := fmt.Appendf(nil, `{"metadata":{"labels":{"tool-%d":"was-here"}}}`, i)
		require.NoError(t, shared.Client.Patch(t.Context(), w.stored(w.role), client.RawPatch(types.MergePatchType, label), client.FieldOwner(fmt.Sprint("tool-", i))))
	}
	require.True(t, slices.ContainsFunc(w.stored(w.role).GetManagedFields(), func(e metav1.ManagedFieldsEntry) bool {
		return e.Manager == "ancient-changes" && strings.Contains(e.FieldsV1.String(), recordAnnotation)
	}))

	edit(w.world, w.role, func(r *v1alpha1.Role) { r.Spec.Description = new("Runs the new app") })
	w.controller.Start()
	w.awaitRest(w.role)
	assert.Equal(t, "Runs the new app", w.liveDescription())
}
