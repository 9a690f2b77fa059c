//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	sqs "github.com/aws-controllers-k8s/sqs-controller/apis/v1alpha1"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/pkg/ignore"
)

const (
	guardedRecord = ignore.Annotation + "-applied"
	guardedMarker = ignore.Annotation + "-creating"
	// chartAccount is the service account that the IAM chart makes.
	chartAccount = "system:serviceaccount:default:ack-iam-controller"
)

// kubeconfigAs writes a kubeconfig for the test's API server that acts as a user.
func kubeconfigAs(t *testing.T, user string) string {
	config, err := clientcmd.LoadFromFile(shared.Kubeconfig)
	require.NoError(t, err)
	for _, credentials := range config.AuthInfos {
		credentials.Impersonate = user
	}
	path := filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, clientcmd.WriteToFile(*config, path))
	return path
}

// clientAs returns a user's client, once the user has these ClusterRoles in the world's namespace.
func (w *world) clientAs(user string, roles ...string) client.Client {
	for _, role := range roles {
		require.NoError(w.t, shared.Client.Create(w.t.Context(), &rbacv1.RoleBinding{
			ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: user + "-" + role},
			RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: role},
			Subjects:   []rbacv1.Subject{{Kind: "User", Name: user}},
		}))
	}
	config := must(clientcmd.BuildConfigFromFlags("", kubeconfigAs(w.t, user)))(w)
	config.QPS = -1
	return must(client.New(config, client.Options{Scheme: shared.Client.Scheme()}))(w)
}

// installAdmission puts the policy and the chart's roles in the cluster, where they stay. Other tests act as
// administrators, whom the policy lets do anything.
func installAdmission(t *testing.T) {
	policy, err := os.ReadFile("../../deploy/admission-policy.yaml")
	require.NoError(t, err)
	chart := slices.DeleteFunc(renderChart(t, "iam", "wiring.md"), func(o *unstructured.Unstructured) bool {
		return !strings.HasPrefix(o.GetKind(), "ClusterRole")
	})
	for _, object := range append(chart, decodeObjects(t, policy)...) {
		require.NoError(t, client.IgnoreAlreadyExists(shared.Client.Create(t.Context(), object)))
	}
	tenant := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "tenant"}, Rules: []rbacv1.PolicyRule{{
		APIGroups: []string{"", "iam.services.k8s.aws", "sqs.services.k8s.aws"},
		Resources: []string{"configmaps", "roles", "queues"},
		Verbs:     []string{"get", "create", "update", "patch", "delete"},
	}}}
	require.NoError(t, client.IgnoreAlreadyExists(shared.Client.Create(t.Context(), tenant)))
}

// newGuardedWorld has the admission policy in force, and a controller with only what its chart grants.
// Of its two users, only the editor may write rules.
func newGuardedWorld(t *testing.T, flags ...string) (w roleWorld, tenant, editor client.Client) {
	installAdmission(t)
	w = newRoleWorldUnder(t, "KUBECONFIG="+kubeconfigAs(t, chartAccount), nil, append(flags, gateOn, everySecond)...)
	tenant, editor = w.clientAs("tenant", "tenant"), w.clientAs("editor", "tenant", "ack-ignore-fields-editor")
	w.eventually("the policy and the bindings are in force", func() bool {
		ruled := map[string]string{ignore.Annotation: "spec"}
		return tenant.Create(t.Context(), w.annotatedQueue("probe", nil), client.DryRunAll) == nil &&
			tenant.Create(t.Context(), w.annotatedQueue("probe", ruled), client.DryRunAll) != nil &&
			editor.Create(t.Context(), w.annotatedQueue("probe", ruled), client.DryRunAll) == nil
	})
	return w, tenant, editor
}

func (w *world) annotatedQueue(name string, annotations map[string]string) *sqs.Queue {
	return &sqs.Queue{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: name, Annotations: annotations}, Spec: sqs.QueueSpec{QueueName: &name}}
}

func TestAdmissionPolicy(t *testing.T) {
	w, tenant, editor := newGuardedWorld(t)
	queue := w.annotatedQueue

	t.Run("who may do what", func(t *testing.T) {
		for key, want := range map[string]struct{ tenant, editor, refusal string }{
			ignore.Annotation:                      {"keep", "create set change remove keep", "you need the RBAC verb ignore-fields on queues.sqs"},
			ackv1alpha1.AnnotationIgnoreFieldDrift: {"keep", "create set change remove keep", "you need the RBAC verb ignore-fields"},
			guardedRecord:                          {"remove keep", "remove keep", "only the controller writes"},
			guardedMarker:                          {"remove keep", "remove keep", "only the controller writes"},
			ackv1alpha1.AnnotationRegion:           {"create set change remove keep", "create set change remove keep", ""},
		} {
			plain, annotated := queue("plain", nil), queue("annotated", map[string]string{key: "a"})
			require.NoError(t, shared.Client.Create(t.Context(), plain))
			require.NoError(t, shared.Client.Create(t.Context(), annotated))
			for user, allowed := range map[client.Client]string{tenant: want.tenant, editor: want.editor} {
				replace := func(stored *sqs.Queue, annotations map[string]string) error {
					edited := stored.DeepCopy()
					edited.Annotations, edited.Spec.DelaySeconds = annotations, new("5")
					return user.Update(t.Context(), edited, client.DryRunAll)
				}
				for action, err := range map[string]error{
					"create": user.Create(t.Context(), queue("new", map[string]string{key: "a"}), client.DryRunAll),
					"set":    replace(plain, map[string]string{key: "a"}),
					"change": replace(annotated, map[string]string{key: "b"}),
					"remove": replace(annotated, nil),
					"keep":   replace(annotated, map[string]string{key: "a", "note": "new"}),
				} {
					if strings.Contains(allowed, action) {
						require.NoError(t, err, "%s %s", action, key)
					} else {
						require.ErrorContains(t, err, want.refusal, "%s %s", action, key)
						assert.True(t, apierrors.IsForbidden(err))
					}
				}
			}
			require.NoError(t, tenant.Delete(t.Context(), plain))
			require.NoError(t, tenant.Delete(t.Context(), annotated))
		}
	})

	t.Run("other groups are left alone", func(t *testing.T) {
		require.NoError(t, tenant.Create(t.Context(), &corev1.ConfigMap{ObjectMeta: queue("other", map[string]string{ignore.Annotation: "spec"}).ObjectMeta}))
	})

	t.Run("a resource that is being deleted can be freed", func(t *testing.T) {
		held := queue("held", map[string]string{ignore.Annotation: "spec"})
		held.Finalizers = []string{"example.com/hold"}
		require.NoError(t, editor.Create(t.Context(), held))
		require.NoError(t, tenant.Delete(t.Context(), held))
		require.NoError(t, tenant.Get(t.Context(), client.ObjectKeyFromObject(held), held))
		held.Annotations, held.Finalizers = nil, nil
		require.NoError(t, tenant.Update(t.Context(), held))
	})

	t.Run("server-side apply keeps the record and changes nothing", func(t *testing.T) {
		apply := func() *unstructured.Unstructured {
			object := decodeObjects(t, []byte("{apiVersion: sqs.services.k8s.aws/v1alpha1, kind: Queue, spec: {queueName: a}, "+
				"metadata: {name: applied, namespace: "+w.name+", annotations: {"+ignore.Annotation+": spec.policy}}}"))[0]
			require.NoError(t, editor.Apply(t.Context(), client.ApplyConfigurationFromUnstructured(object), client.FieldOwner("gitops")))
			return object
		}
		recorded := apply()
		annotations := recorded.GetAnnotations()
		annotations[guardedRecord] = "a"
		recorded.SetAnnotations(annotations)
		require.NoError(t, shared.Client.Update(t.Context(), recorded))
		assert.Equal(t, recorded, apply())
	})

	w.role.Namespace, w.role.Annotations = w.name, map[string]string{ignore.Annotation: "spec.description"}
	require.NoError(t, editor.Create(t.Context(), w.role.DeepCopy()))
	w.awaitSynced(w.role)
	controller := w.clientAs(chartAccount)
	for _, key := range []string{guardedRecord, guardedMarker} {
		stored := w.stored(w.role).(*v1alpha1.Role)
		patch := client.MergeFrom(stored.DeepCopy())
		stored.Annotations[key] = "a"
		require.NoError(t, controller.Patch(t.Context(), stored, patch, client.DryRunAll))
	}
	require.NoError(t, tenant.Delete(t.Context(), w.role))
	w.eventually("it is gone", func() bool {
		return apierrors.IsNotFound(tenant.Get(t.Context(), client.ObjectKeyFromObject(w.role), &v1alpha1.Role{}))
	})
	w.assertWrites("CreateRole", "DeleteRole")
	assert.NotContains(t, w.controller.Log(), "ValidatingAdmissionPolicy")
}

// Under adopt, what the controller changes on the resource that it reads is stored with the spec. The policy
// would deny that patch if it held the copy of ACK's annotation that enforce has trimmed.
func TestAdoptUnderEnforceLeavesACKsAnnotationAsWritten(t *testing.T) {
	const asWritten = "spec.description, spec.maxSessionDuration"
	_, ruleFile := mountRules(t, "entries: [{enforce: spec.description}]")
	w, _, editor := newGuardedWorld(t, "--ignore-fields-config", ruleFile)
	w.outsiderCreates()
	w.role.Namespace, w.role.Spec = w.name, v1alpha1.RoleSpec{Name: &w.name, AssumeRolePolicyDocument: new("{}")}
	w.role.Annotations = map[string]string{
		ackv1alpha1.AnnotationAdoptionPolicy:   "adopt",
		ackv1alpha1.AnnotationAdoptionFields:   `{"name": "` + w.name + `"}`,
		ackv1alpha1.AnnotationIgnoreFieldDrift: asWritten,
	}
	require.NoError(t, editor.Create(t.Context(), w.role.DeepCopy()))
	w.eventually("it has been reconciled", func() bool { return w.reconciles(w.role) > 0 })
	require.NotContains(t, w.controller.Log(), "ValidatingAdmissionPolicy")
	w.awaitRest(w.role)

	stored := w.stored(w.role).(*v1alpha1.Role)
	assert.Equal(t, new("theirs"), stored.Spec.Description)
	assert.Equal(t, new(int64(3600)), stored.Spec.MaxSessionDuration)
	assert.Contains(t, *stored.Spec.AssumeRolePolicyDocument, "sts:AssumeRole")
	assert.Equal(t, asWritten, stored.Annotations[ackv1alpha1.AnnotationIgnoreFieldDrift])
	w.assertWrites("TagRole") // ACK's own tags.

	must(w.iam.UpdateRole(t.Context(), &iam.UpdateRoleInput{RoleName: &w.name, Description: new("drifted"), MaxSessionDuration: new(int32(7200))}))(w.world)
	w.eventually("the enforced field is restored", func() bool { return w.liveDescription() == "theirs" })
	w.awaitRest(w.role)
	assert.EqualValues(t, 7200, *w.live().MaxSessionDuration, "the rest of ACK's annotation holds")
	assert.Equal(t, asWritten, w.stored(w.role).GetAnnotations()[ackv1alpha1.AnnotationIgnoreFieldDrift])
	assert.NotContains(t, w.controller.Log(), "ValidatingAdmissionPolicy")
}
