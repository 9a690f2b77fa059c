//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/ack-ignore/ackignore/internal/report"
	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/test/internal/modules"
)

func (w roleWorld) planner() *planner {
	return newPlanner(w.t, example("iam"), w.name, forwardTo(w.t, motoURL, nil))
}

// sibling is the example role under another name, with more annotations in pairs.
func (w roleWorld) sibling(name string, annotations ...string) *v1alpha1.Role {
	role := w.role.DeepCopy()
	role.Name, role.Spec.Name = name, new(w.name+"-"+name)
	for i := 0; i < len(annotations); i += 2 {
		role.Annotations[annotations[i]] = annotations[i+1]
	}
	return role
}

func paths(differences []report.Difference) (all []string) {
	for _, d := range differences {
		all = append(all, d.Path)
	}
	return all
}

func TestPlanShowsWhatIsIgnoredAndUpdated(t *testing.T) {
	w := newRoleWorld(t, gateOn)
	w.role.Annotations[ignore.Annotation] += "tag(no-such-*)\n"
	w.create(w.role)
	p := w.planner()
	result, _ := p.plan(0)
	assert.Equal(t, report.Totals{Resources: 1, Unchanged: 1}, result.Totals, "beside the running controller, and with its default tags")

	w.controller.Kill()
	// The controller compares trust policies by meaning, so this is no update.
	edit(w.world, w.role, func(r *v1alpha1.Role) { r.Spec.AssumeRolePolicyDocument = new(" " + *r.Spec.AssumeRolePolicyDocument) })
	w.outsiderDescribes()
	w.outsiderTags("org:owner")
	w.outsiderTags("stray")
	result, roles := p.plan(1)
	assert.Equal(t, []string{"spec.description", "spec.tags[key=org:owner]"}, paths(roles["app"].Ignored))
	assert.Equal(t, report.Difference{Path: "spec.description", Declared: "Runs the app", Live: "theirs", Rules: []string{"spec.description"}}, roles["app"].Ignored[0])
	require.Equal(t, []string{"spec.tags[key=stray]"}, paths(roles["app"].Updated))
	assert.Contains(t, result.Unmatched, "tag(no-such-*)")
	text := p.run(planFlag)
	assert.Contains(t, text.stdout, "Would be updated:\n  spec.tags[key=stray]\n")
	assert.Empty(t, text.stderr)

	file := filepath.Join(t.TempDir(), "rules.yaml")
	require.NoError(t, os.WriteFile(file, []byte("entries: [{kinds: [iam/Role], rules: '"+roles["app"].Updated[0].Suggested+"'}]"), 0o600))
	p.plan(0, "--ignore-fields-config", file)

	edit(w.world, w.role, func(r *v1alpha1.Role) {
		r.Annotations = map[string]string{ignore.Annotation: "writeonly(spec.description)", ackv1alpha1.AnnotationIgnoreFieldDrift: "spec.tags"}
	})
	text = p.run(planFlag)
	assert.Contains(t, text.stdout, "ignore-field-drift: spec.tags")
	assert.Contains(t, text.stdout, "(hidden)")
	assert.NotContains(t, text.stdout+text.stderr, "Runs the app")
}

func TestPlanFollowsTheReconciler(t *testing.T) {
	w := newRoleWorld(t, gateOn)
	deleted, retained := w.sibling("deleted"), w.sibling("retained", ackv1alpha1.AnnotationDeletionPolicy, "retain")
	w.create(deleted)
	w.create(retained)
	w.controller.Kill()
	require.NoError(t, shared.Client.Delete(t.Context(), deleted))
	require.NoError(t, shared.Client.Delete(t.Context(), retained))

	unresolved, labelled := w.sibling("unresolved"), w.sibling("new")
	unresolved.Spec.PolicyRefs = []*ackv1alpha1.AWSResourceReferenceWrapper{{From: &ackv1alpha1.AWSResourceReference{Name: new("absent")}}}
	labelled.Labels = map[string]string{"tier": "a"}
	for _, role := range []*v1alpha1.Role{
		unresolved, labelled, w.sibling("typo", ignore.Annotation, "spec.descripton"), w.sibling("missing", ackv1alpha1.AnnotationReadOnly, "true"),
	} {
		w.submit(role)
	}
	for _, role := range []*v1alpha1.Role{
		w.sibling("taken"), w.sibling("watched", ackv1alpha1.AnnotationReadOnly, "true"),
		w.sibling("either", ackv1alpha1.AnnotationAdoptionPolicy, "adopt-or-create"),
		w.sibling("adopted", ackv1alpha1.AnnotationAdoptionPolicy, "adopt", ackv1alpha1.AnnotationAdoptionFields, `{"name": "`+w.name+`-adopted"}`),
	} {
		must(w.iam.CreateRole(t.Context(), &iam.CreateRoleInput{RoleName: role.Spec.Name, AssumeRolePolicyDocument: role.Spec.AssumeRolePolicyDocument}))(w.world)
		w.submit(role)
	}

	p := w.planner()
	_, roles := p.plan(2)
	for name, want := range map[string]report.Action{
		"deleted": report.Delete, "retained": report.Release, "new": report.Create, "watched": report.None, "adopted": report.None, "either": report.Update,
	} {
		assert.Equal(t, want, roles[name].Action, name)
		assert.Equal(t, name == "adopted" || name == "either", roles[name].Adopt, name)
		assert.Equal(t, name == "watched", roles[name].ReadOnly, name)
	}
	for name, want := range map[string]string{
		"unresolved": `"absent" not found`, "typo": "did you mean spec.description", "missing": "not found", "taken": "Resource already exists",
	} {
		assert.Contains(t, roles[name].Error, want, name)
	}

	_, roles = p.plan(0, "--deletion-policy=retain", planFlag+"-name=Deleted, watched", planFlag+"-kind=role", planFlag+"-namespace", w.name)
	assert.Len(t, roles, 2)
	result, _ := p.plan(1, "--watch-selectors=tier=a")
	assert.Equal(t, report.Totals{Resources: 1, Create: 1}, result.Totals)
	result, _ = p.plan(0, "--reconcile-resources=Policy")
	assert.Zero(t, result.Totals)

	p.aws.denied.Store("ListRoleTags", true)
	p.kubernetes.denied.Store("GET /apis/iam.services.k8s.aws/v1alpha1/namespaces/"+w.name+"/policies", true)
	_, roles = p.plan(2)
	assert.Contains(t, roles["watched"].Error, "ListRoleTags")
	assert.Equal(t, "Policy", roles[""].Kind)
	assert.Equal(t, report.Create, roles["new"].Action)
}

func TestPlanAssumesTheRoleOfANamespace(t *testing.T) {
	const account, tenant = "444455556666", "plan-tenant"
	for _, object := range []client.Object{
		&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "ack-system"}},
		&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tenant, Annotations: map[string]string{ackv1alpha1.AnnotationOwnerAccountID: account}}},
		&corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Namespace: "ack-system", Name: "ack-role-account-map"},
			Data:       map[string]string{account: "arn:aws:iam::" + account + ":role/ack"},
		},
	} {
		require.NoError(t, client.IgnoreAlreadyExists(shared.Client.Create(t.Context(), object)))
	}
	carm := []string{"--enable-carm=true", "--watch-namespace=ack-system," + tenant, gateOn}
	w := newRoleWorld(t, carm...)
	w.name = tenant
	w.create(w.role)

	p := w.planner()
	run := p.run(append(carm, planFlag)...)
	assert.Zero(t, run.status, run.stdout+run.stderr)
	assert.Contains(t, run.stdout, "1 unchanged")
	assert.Contains(t, run.awsCalls, "AssumeRole")

	p.kubernetes.denied.Store("GET /api/v1/namespaces", true)
	run = p.run(append(carm, planFlag)...)
	assert.Equal(t, 2, run.status)
	assert.Contains(t, run.stderr, "/api/v1/namespaces: 403")
}

func TestPlanAssumesTheRoleOfASelector(t *testing.T) {
	w := newRoleWorld(t, gateOn)
	w.controller.Kill()
	w.outsiderCreates() // In the controller's own account, where the plan must not look.
	w.submit(w.role)
	crds := filepath.Join(must(modules.Dir(t.Context(), "iam"))(w.world), "config/crd/common/bases/services.k8s.aws_iamroleselectors.yaml")
	must(envtest.InstallCRDs(must(clientcmd.BuildConfigFromFlags("", shared.Kubeconfig))(w.world), envtest.CRDInstallOptions{Paths: []string{crds}}))(w.world)
	require.NoError(t, shared.Client.Create(t.Context(), &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "services.k8s.aws/v1alpha1", "kind": "IAMRoleSelector", "metadata": map[string]any{"name": w.name},
		"spec": map[string]any{"arn": "arn:aws:iam::777788889999:role/ack", "namespaceSelector": map[string]any{"names": []any{w.name}}},
	}}))

	_, roles := w.planner().plan(1, gateOn+",IAMRoleSelector=true")
	assert.Equal(t, report.Create, roles["app"].Action)
}

func TestPlanThatCannotStartExitsWith2(t *testing.T) {
	p := newPlanner(t, example("iam"), "default", forwardTo(t, motoURL, nil))
	fails := func(want string, flags ...string) {
		run := p.run(flags...)
		assert.Equal(t, 2, run.status, want)
		assert.Contains(t, run.stderr, want)
	}
	fails("need --ignore-fields-plan", planFlag+"-output=json")
	fails("text or json", planFlag, planFlag+"-output=xml")
	fails("no-such-file", planFlag, "--ignore-fields-config=no-such-file")
	fails("it watches Policy, Role", planFlag, planFlag+"-kind=Rol")
	fails("it watches default", planFlag, planFlag+"-namespace=other")
	fails("no resource named nobody", planFlag, planFlag+"-name=nobody")
	fails("watch-selectors", planFlag, "--watch-selectors=!!")
	p.kubernetes.Close()
	fails("reaching the cluster", planFlag)
	p.aws.denied.Store("GetCallerIdentity", true)
	fails("caller identity", planFlag)
}
