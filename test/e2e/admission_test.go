//go:build e2e

package e2e

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	sqs "github.com/aws-controllers-k8s/sqs-controller/apis/v1alpha1"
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

func installForTest(t *testing.T, object client.Object) {
	require.NoError(t, shared.Client.Create(t.Context(), object))
	t.Cleanup(func() { assert.NoError(t, shared.Client.Delete(context.WithoutCancel(t.Context()), object)) })
}

func TestAdmissionPolicy(t *testing.T) {
	policy, err := os.ReadFile("../../deploy/admission-policy.yaml")
	require.NoError(t, err)
	chart := slices.DeleteFunc(renderChart(t, "iam", "wiring.md"), func(o *unstructured.Unstructured) bool {
		return !strings.HasPrefix(o.GetKind(), "ClusterRole")
	})
	for _, object := range append(chart, decodeObjects(t, policy)...) {
		installForTest(t, object)
	}
	installForTest(t, &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "tenant"}, Rules: []rbacv1.PolicyRule{{
		APIGroups: []string{"", "iam.services.k8s.aws", "sqs.services.k8s.aws"},
		Resources: []string{"configmaps", "roles", "queues"},
		Verbs:     []string{"get", "create", "update", "patch", "delete"},
	}}})

	w := newRoleWorldUnder(t, "KUBECONFIG="+kubeconfigAs(t, chartAccount), nil, gateOn, everySecond)
	tenant, editor := w.clientAs("tenant", "tenant"), w.clientAs("editor", "tenant", "ack-ignore-fields-editor")
	queue := func(name string, annotations map[string]string) *sqs.Queue {
		return &sqs.Queue{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: name, Annotations: annotations}, Spec: sqs.QueueSpec{QueueName: &name}}
	}
	w.eventually("the policy and the bindings are in force", func() bool {
		ruled := map[string]string{ignore.Annotation: "spec"}
		return tenant.Create(t.Context(), queue("probe", nil), client.DryRunAll) == nil &&
			tenant.Create(t.Context(), queue("probe", ruled), client.DryRunAll) != nil &&
			editor.Create(t.Context(), queue("probe", ruled), client.DryRunAll) == nil
	})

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

	// The controller has only what its chart grants.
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
