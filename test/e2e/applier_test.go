//go:build e2e

package e2e

import (
	"testing"

	"github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	"github.com/stretchr/testify/assert"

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
