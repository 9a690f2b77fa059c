//go:build e2e

package e2e

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	iamtypes "github.com/aws/aws-sdk-go-v2/service/iam/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/examples/manifests"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

const policyDocument = `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}]}`

// roleWorld has the example role, yet to be submitted, and an outsider's IAM client.
type roleWorld struct {
	*world
	role *v1alpha1.Role
	iam  *iam.Client
}

func newRoleWorld(t *testing.T, flags ...string) roleWorld {
	return withRole(newWorld(t, example("iam"), flags...))
}

func withRole(base *world) roleWorld {
	w := roleWorld{world: base, role: &v1alpha1.Role{}}
	require.NoError(w.t, manifests.Decode("role.yaml", w.role))
	w.role.Spec.Name, w.iam = &w.name, iam.NewFromConfig(w.outsider)
	return w
}

func (w roleWorld) setRules(rules string) {
	edit(w.world, w.role, setRules[*v1alpha1.Role](rules))
}

func (w roleWorld) outsiderCreates() {
	must(w.iam.CreateRole(w.t.Context(), &iam.CreateRoleInput{
		RoleName: w.role.Spec.Name, AssumeRolePolicyDocument: w.role.Spec.AssumeRolePolicyDocument, Description: new("theirs"), MaxSessionDuration: new(int32(3600)),
	}))(w.world)
}

func (w roleWorld) outsiderTags(key string) {
	must(w.iam.TagRole(w.t.Context(), &iam.TagRoleInput{RoleName: w.role.Spec.Name, Tags: []iamtypes.Tag{{Key: &key, Value: new("theirs")}}}))(w.world)
}

func (w roleWorld) outsiderDescribes() {
	must(w.iam.UpdateRole(w.t.Context(), &iam.UpdateRoleInput{RoleName: w.role.Spec.Name, Description: new("theirs"), MaxSessionDuration: new(int32(3600))}))(w.world)
}

func (w roleWorld) live() *iamtypes.Role {
	return must(w.iam.GetRole(w.t.Context(), &iam.GetRoleInput{RoleName: w.role.Spec.Name}))(w.world).Role
}

func (w roleWorld) liveDescription() string { return ptr.Deref(w.live().Description, "") }

// liveTags leaves out the controller's own.
func (w roleWorld) liveTags() map[string]string {
	tags := map[string]string{}
	for _, tag := range must(w.iam.ListRoleTags(w.t.Context(), &iam.ListRoleTagsInput{RoleName: w.role.Spec.Name}))(w.world).Tags {
		if !strings.HasPrefix(*tag.Key, "services.k8s.aws/") {
			tags[*tag.Key] = *tag.Value
		}
	}
	return tags
}

func (w roleWorld) livePolicies() (names []string) {
	for _, policy := range must(w.iam.ListAttachedRolePolicies(w.t.Context(), &iam.ListAttachedRolePoliciesInput{RoleName: w.role.Spec.Name}))(w.world).AttachedPolicies {
		names = append(names, *policy.PolicyName)
	}
	return append(names, must(w.iam.ListRolePolicies(w.t.Context(), &iam.ListRolePoliciesInput{RoleName: w.role.Spec.Name}))(w.world).PolicyNames...)
}

func TestOrganisationTagsSurvive(t *testing.T) {
	w := newRoleWorld(t, gateOn, everySecond)
	w.create(w.role)
	w.assertWrites("CreateRole")

	w.outsiderTags("org:owner")
	w.resync(w.role, 5)
	w.assertWrites()

	edit(w.world, w.role, func(r *v1alpha1.Role) { r.Spec.Tags[0].Value = new("billing") })
	w.awaitRest(w.role)
	w.assertWrites("TagRole")
	assert.Equal(t, map[string]string{"org:owner": "theirs", "team": "billing"}, w.liveTags())
	w.assertAsDeclared(w.role, 1)
}

func TestCreationIsWhole(t *testing.T) {
	for name, killed := range map[string]bool{"undisturbed": false, "killed right after Create": true} {
		t.Run(name, func(t *testing.T) {
			w := newRoleWorld(t, gateOn, everySecond)
			policy := must(w.iam.CreatePolicy(t.Context(), &iam.CreatePolicyInput{PolicyName: &w.name, PolicyDocument: new(policyDocument)}))(w.world).Policy
			w.role.Annotations[ignore.Annotation] = "spec.policies, spec.inlinePolicies, spec.tags"
			w.role.Spec.Policies, w.role.Spec.InlinePolicies = []*string{policy.Arn}, map[string]*string{"inline": new(policyDocument)}
			wantTags := map[string]string{"team": "payments"}

			if killed {
				created := w.proxy.stallCreateRole()
				w.submit(w.role)
				w.await(created, "the role is created")
				w.controller.Kill()
				w.outsiderTags("early")
				wantTags["early"] = "theirs"
				w.controller.Start()
			} else {
				w.submit(w.role)
			}
			w.awaitSynced(w.role)
			w.assertWrites("CreateRole", "AttachRolePolicy", "PutRolePolicy")
			assert.Equal(t, []string{w.name, "inline"}, w.livePolicies())
			assert.Equal(t, wantTags, w.liveTags())
			assert.Contains(t, w.written(w.role), recordAnnotation, "bare paths keep a record too, for the day that the rules change")

			must(w.iam.DetachRolePolicy(t.Context(), &iam.DetachRolePolicyInput{RoleName: &w.name, PolicyArn: policy.Arn}))(w.world)
			must(w.iam.DeleteRolePolicy(t.Context(), &iam.DeleteRolePolicyInput{RoleName: &w.name, PolicyName: new("inline")}))(w.world)
			w.resync(w.role, 2)
			w.assertWrites()

			must(w.iam.DeleteRole(t.Context(), &iam.DeleteRoleInput{RoleName: &w.name}))(w.world)
			w.awaitRest(w.role)
			w.assertWrites("CreateRole", "AttachRolePolicy", "PutRolePolicy")
			w.assertAsDeclared(w.role, 0)
		})
	}
}

func TestUndeclaredFieldsStayOutOfTheSpec(t *testing.T) {
	w := newRoleWorld(t, gateOn, everySecond)
	w.role.Annotations[ignore.Annotation] = "spec.description, spec.path, spec.maxSessionDuration"
	w.role.Spec.Description, w.role.Spec.Path, w.role.Spec.MaxSessionDuration = nil, nil, nil
	w.create(w.role)
	w.outsiderDescribes()
	edit(w.world, w.role, func(r *v1alpha1.Role) { r.Spec.Tags[0].Value = new("billing") })
	w.awaitRest(w.role)
	w.assertWrites("CreateRole", "TagRole")
	assert.Equal(t, "theirs", w.liveDescription())
	w.assertAsDeclared(w.role, 1)
}

// The resync period is ACK's ten hours here, so only the edits themselves start reconciles.
func TestEditsOfTheAnnotationActAtOnce(t *testing.T) {
	w := newRoleWorld(t, gateOn)
	w.role.Annotations[ignore.Annotation] = "spec.descripton"
	w.submit(w.role)
	assert.Contains(t, w.awaitCondition(w.role, terminal, true), "did you mean spec.description?")
	w.assertWrites()
	w.setRules("spec.description")
	w.awaitSynced(w.role)
	w.assertWrites("CreateRole")

	w.outsiderDescribes()
	w.setRules("spec.descripton")
	w.awaitCondition(w.role, terminal, true)
	w.setRules("spec.description")
	w.awaitSynced(w.role)
	w.assertWrites()
	assert.Positive(t, w.controller.Metric("ack_rejected_ignore_rules_total"))

	w.setRules("")
	w.eventually("the drift is reverted", func() bool { return w.liveDescription() == "Runs the app" })
	w.awaitCondition(w.role, advisory, false)
	w.assertAsDeclared(w.role, 0)

	edit(w.world, w.role, func(r *v1alpha1.Role) { r.Annotations = map[string]string{ignore.Annotation: "spec.descripton"} })
	w.awaitCondition(w.role, terminal, true)
	require.NoError(t, shared.Client.Delete(t.Context(), w.role))
	w.eventually("it is gone", func() bool {
		return apierrors.IsNotFound(shared.Client.Get(t.Context(), client.ObjectKeyFromObject(w.role), &v1alpha1.Role{}))
	})
	w.assertWrites("UpdateRole", "DeleteRole")
}

func TestAFailingCreateIsNotRetriedInALoop(t *testing.T) {
	w := newRoleWorld(t, gateOn)
	w.proxy.refuse("CreateRole", "MalformedPolicyDocument")
	w.submit(w.role)
	w.eventually("Create has failed", func() bool { return w.controller.Metric(`ack_outbound_api_requests_total{op_id="CreateRole"`) > 0 })
	time.Sleep(3 * time.Second)
	assert.LessOrEqual(t, len(w.proxy.takeWrites()), 2, "storing the record starts one more reconcile, and no other does")
}

func TestAdoptFillsTheSpec(t *testing.T) {
	w := newRoleWorld(t, gateOn, everySecond)
	w.outsiderCreates()
	w.role.Annotations[ackv1alpha1.AnnotationAdoptionPolicy] = "adopt"
	w.role.Annotations[ackv1alpha1.AnnotationAdoptionFields] = `{"name": "` + w.name + `"}`
	w.create(w.role)
	assert.Equal(t, "theirs", *w.stored(w.role).(*v1alpha1.Role).Spec.Description)

	w.outsiderTags("org:owner")
	w.resync(w.role, 2)
	assert.Equal(t, map[string]string{"org:owner": "theirs"}, w.liveTags())
	assert.Empty(t, w.stored(w.role).(*v1alpha1.Role).Spec.Tags)
}

func TestAdoptOrCreateHasNoCreationPhase(t *testing.T) {
	w := newRoleWorld(t, gateOn, everySecond)
	w.outsiderCreates()
	w.outsiderTags("org:owner")
	w.role.Annotations[ackv1alpha1.AnnotationAdoptionPolicy] = "adopt-or-create"
	w.create(w.role)
	w.resync(w.role, 2)
	w.assertWrites("TagRole")
	assert.Equal(t, "theirs", w.liveDescription())
	assert.Equal(t, map[string]string{"org:owner": "theirs", "team": "payments"}, w.liveTags())
	w.assertAsDeclared(w.role, 0)
}

func TestReadOnly(t *testing.T) {
	w := newRoleWorld(t, gateOn, everySecond)
	w.outsiderCreates()
	w.role.Annotations[ackv1alpha1.AnnotationReadOnly] = "true"
	w.create(w.role)
	w.resync(w.role, 2)
	w.assertWrites()
	assert.Contains(t, w.awaitCondition(w.role, advisory, true), "spec.description")
	w.assertAsDeclared(w.role, 0)
}

func TestBesideACKsOwnAnnotation(t *testing.T) {
	w := newRoleWorld(t, gateOn, everySecond)
	w.role.Annotations = map[string]string{ignore.Annotation: "tag(org:*)", ackv1alpha1.AnnotationIgnoreFieldDrift: "spec.description"}
	w.create(w.role)
	w.outsiderDescribes()
	w.outsiderTags("org:owner")
	edit(w.world, w.role, func(r *v1alpha1.Role) {
		r.Spec.MaxSessionDuration, r.Spec.Tags[0].Value = new(int64(7200)), new("billing")
	})
	w.awaitRest(w.role)
	w.assertWrites("CreateRole", "TagRole", "UpdateRole")
	assert.Equal(t, "theirs", w.liveDescription())
	assert.EqualValues(t, 7200, *w.live().MaxSessionDuration)
	assert.Equal(t, map[string]string{"org:owner": "theirs", "team": "billing"}, w.liveTags())
	w.assertAsDeclared(w.role, 1)
}

func TestGateOff(t *testing.T) {
	w := newRoleWorld(t, everySecond)
	w.create(w.role)
	w.outsiderTags("org:owner")
	w.resync(w.role, 2)
	w.assertWrites("CreateRole", "UntagRole")
	assert.Contains(t, w.awaitCondition(w.role, advisory, true), "SelectiveReconciliation=true")
	w.assertAsDeclared(w.role, 0)
}

func exampleRuleFile(t *testing.T) string {
	var configMap corev1.ConfigMap
	require.NoError(t, manifests.Decode("rule-file.yaml", &configMap))
	path := filepath.Join(t.TempDir(), "ignore-fields.yaml")
	require.NoError(t, os.WriteFile(path, []byte(configMap.Data["ignore-fields.yaml"]), 0o600))
	return path
}

func TestRuleFileProtectsUnannotatedResources(t *testing.T) {
	w := newRoleWorld(t, gateOn, everySecond, "--ignore-fields-config", exampleRuleFile(t))
	w.role.Annotations = nil
	w.create(w.role)
	w.awaitCondition(w.role, advisory, false)

	w.outsiderTags("org:owner")
	message := w.awaitCondition(w.role, advisory, true)
	assert.Contains(t, message, "tag(org:*)")
	assert.NotContains(t, message, "org:owner")
	w.resync(w.role, 3)
	assert.GreaterOrEqual(t, w.controller.Metric(`ack_ignored_drift_total{group="iam.services.k8s.aws",kind="Role"}`), 3.0)

	must(w.iam.UntagRole(t.Context(), &iam.UntagRoleInput{RoleName: &w.name, TagKeys: []string{"org:owner"}}))(w.world)
	w.awaitCondition(w.role, advisory, false)
	w.assertWrites("CreateRole")
	w.assertAsDeclared(w.role, 0)
	assert.Equal(t, []string{recordAnnotation}, slices.Collect(maps.Keys(w.stored(w.role).GetAnnotations())))
	assert.Equal(t, 1, strings.Count(w.controller.Log(), `"ignoring drift"`))
}

func TestBadStartUpsAreRefused(t *testing.T) {
	for want, flags := range map[string][]string{
		"would protect nothing":          {"--ignore-fields-config", exampleRuleFile(t)},
		"unknown feature gate: Typo":     {gateOn + ",Typo=true"},
		"SelectiveReconciliation (alpha": {"--help"},
	} {
		t.Run(want, func(t *testing.T) {
			w := newRoleWorld(t, flags...)
			w.eventually("it has said why it stops", func() bool { return strings.Contains(w.controller.Log(), want) })
		})
	}
}

func TestCheckReadsCRDsFromTheCluster(t *testing.T) {
	check := exec.CommandContext(t.Context(), filepath.Join(shared.Dir, "ackignore"), "check", "../../examples/manifests", "-")
	check.Env = []string{"KUBECONFIG=" + shared.Kubeconfig}
	check.Stdin = strings.NewReader("apiVersion: iam.services.k8s.aws/v1alpha1\nkind: Role\nmetadata: {name: a, annotations: {" + ignore.Annotation + ": spec.pth}}")
	out, err := check.Output()
	require.EqualError(t, err, "exit status 1")
	assert.Equal(t, "<stdin>:3: Role a: rule `spec.pth`: spec has no field `pth`; did you mean spec.path?\n", string(out))
}
