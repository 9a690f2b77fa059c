//go:build e2e

package e2e

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/test/internal/stack"
)

const (
	releasedCommit = "d44d463"
	// creationMarker is what that version kept on a resource during its creation.
	creationMarker = "services.k8s.aws/ignore-fields-creating"
)

// buildAt builds a command of an earlier commit, which needs the repository's history. Its name is not that of today's.
func buildAt(t *testing.T, commit, module, command string) string {
	require.NoError(t, exec.CommandContext(t.Context(), "git", "cat-file", "-e", commit+"^{commit}").Run(),
		"this test builds commit %s, which git does not find here: run it in a clone with the whole history (git fetch --unshallow)", commit)
	dir := t.TempDir()
	archive, binary := filepath.Join(dir, "source.tar"), filepath.Join(dir, "controller-of-"+commit)
	for _, args := range [][]string{{"git", "-C", "../..", "archive", "-o", archive, commit}, {"tar", "-C", dir, "-xf", archive}} {
		out, err := exec.CommandContext(t.Context(), args[0], args[1:]...).CombinedOutput()
		require.NoError(t, err, string(out))
	}
	require.NoError(t, stack.Go(t.Context(), filepath.Join(dir, module), "build", "-o", binary, command))
	return binary
}

// another returns a view of the world with a further role, which declares one inline policy.
func (w roleWorld) another(name, rules string) roleWorld {
	role := w.role.DeepCopy()
	role.Name, role.Spec.Name = name, new(w.name+"-"+name)
	role.Annotations[ignore.Annotation], role.Spec.InlinePolicies = rules, map[string]*string{"own": new(policyDocument)}
	return roleWorld{w.world, role, w.iam}
}

func (w roleWorld) outsiderAdds() {
	w.outsiderTags("org:owner")
	must(w.iam.PutRolePolicy(w.t.Context(), &iam.PutRolePolicyInput{
		RoleName: w.role.Spec.Name, PolicyName: new("theirs"), PolicyDocument: new(policyDocument),
	}))(w.world)
}

func TestUpgradeFromTheReleasedVersion(t *testing.T) {
	t.Parallel()
	flags := []string{gateOn, everySecond, "--ignore-fields-config", exampleRuleFile(t)}
	w := withRole(startWorld(t, buildAt(t, releasedCommit, "examples", "./cmd/iam-controller"), flags...))
	var settled, unfinished []roleWorld
	for i, rules := range []string{"spec.inlinePolicies, spec.description", "undeclared(spec.inlinePolicies), spec.description"} {
		settled = append(settled, w.another(fmt.Sprint("settled-", i), rules))
		unfinished = append(unfinished, w.another(fmt.Sprint("unfinished-", i), rules))
	}

	for _, r := range settled {
		r.create(r.role)
		r.outsiderAdds()
		r.outsiderDescribes()
	}
	// One is left between its Create and its first Update, and the other before its Create has answered.
	w.proxy.refuse("PutRolePolicy", "Throttling")
	w.proxy.takeCalls()
	w.submit(unfinished[0].role)
	w.eventually("an Update has failed", func() bool { return slices.Contains(w.proxy.takeWrites(), "PutRolePolicy") })
	created := w.proxy.stallCreateRole()
	w.submit(unfinished[1].role)
	w.await(created, "the role is created")
	w.controller.Kill()
	w.proxy.refusals.Clear()
	for _, r := range unfinished {
		require.Contains(t, r.written(r.role), creationMarker)
		require.Empty(t, r.livePolicies())
		r.outsiderAdds()
	}
	w.proxy.takeCalls()

	w.controller = shared.StartController(t, example("iam"), w.name, w.proxy.URL, flags...)
	w.resync(w.role, 8)
	w.awaitRest(unfinished[1].role)
	for _, r := range append(unfinished, settled...) {
		r.awaitCondition(r.role, synced, true)
		assert.ElementsMatch(t, []string{"own", "theirs"}, r.livePolicies(), r.role.Name)
		assert.Equal(t, map[string]string{"org:owner": "theirs", "team": "payments"}, r.liveTags(), r.role.Name)
		assert.NotContains(t, r.written(r.role), creationMarker, r.role.Name)
		r.assertAsDeclared(r.role, 0)
	}
	w.assertCalls("PolicyName", "PutRolePolicy own", "PutRolePolicy own")

	// The new version has taken the present spec as its starting point.
	for _, r := range []roleWorld{settled[1], unfinished[1]} {
		require.Contains(t, r.written(r.role), recordAnnotation)
		edit(r.world, r.role, func(role *v1alpha1.Role) { role.Spec.InlinePolicies = nil })
	}
	w.awaitRest(settled[1].role)
	w.assertCalls("PolicyName", "DeleteRolePolicy own", "DeleteRolePolicy own")
}
