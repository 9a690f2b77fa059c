//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	kmsapi "github.com/aws-controllers-k8s/kms-controller/apis/v1alpha1"
	sqsapi "github.com/aws-controllers-k8s/sqs-controller/apis/v1alpha1"
	"github.com/aws/aws-sdk-go-v2/service/kms"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const theirStatements = "spec.policy.@json.Statement[Sid=Org*]"

func statement(sid, action string) string {
	return fmt.Sprintf(`{"Sid":%q,"Effect":"Allow","Principal":{"AWS":"arn:aws:iam::123456789012:root"},"Action":%q,"Resource":"*"}`, sid, action)
}

func policyOf(statements ...string) string {
	return `{"Version":"2012-10-17","Statement":[` + strings.Join(statements, ",") + `]}`
}

func (w *world) assertStatements(policy string, want ...string) {
	w.t.Helper()
	var wanted, got struct{ Statement []any }
	require.NoError(w.t, json.Unmarshal([]byte(policyOf(want...)), &wanted))
	require.NoError(w.t, json.Unmarshal([]byte(policy), &got))
	assert.ElementsMatch(w.t, wanted.Statement, got.Statement)
}

// sharedPolicy is a resource's policy, as its owner and a second writer reach it.
type sharedPolicy struct {
	*world
	declared client.Object
	// field is the policy in the spec of an object.
	field       func(client.Object) **string
	live        func() string
	outsiderPut func(policy string)
}

// play starts from a policy that declares the two statements, and edits it beside someone else's.
func (w sharedPolicy) play(service, root, own string) {
	theirs, narrowed := statement("OrgAudit", service+":List*"), statement("", service+":Get*")
	w.awaitRest(w.declared)
	w.proxy.takeCalls()
	w.outsiderPut(policyOf(theirs, root, own))
	w.awaitRest(w.declared)
	w.assertWrites()

	assertOnePut := func(want ...string) {
		w.t.Helper()
		w.awaitRest(w.declared)
		calls := w.proxy.takeCalls()
		require.Len(w.t, calls, 1)
		require.Len(w.t, calls[0].values("Policy"), 1)
		w.assertStatements(calls[0].values("Policy")[0], want...)
		w.assertStatements(w.live(), want...)
		assert.Equal(w.t, *w.field(w.declared), *w.field(w.stored(w.declared)), "the stored policy")
	}
	edit(w.world, w.declared, func(o client.Object) { *w.field(o) = new(policyOf(root, narrowed)) })
	assertOnePut(root, narrowed, theirs)
	w.outsiderPut(policyOf(root, theirs))
	assertOnePut(root, narrowed, theirs)
	edit(w.world, w.declared, func(o client.Object) { *w.field(o) = new(policyOf(root)) })
	assertOnePut(root, theirs)
}

// queueWorld has a queue, and an outsider's SQS client.
type queueWorld struct {
	*world
	queue *sqsapi.Queue
	sqs   *sqs.Client
}

func newQueueWorld(t *testing.T, rules, spec string) queueWorld {
	return withQueue(newServiceWorld(t, "sqs"), "jobs", rules, spec)
}

// withQueue submits a queue.
func withQueue(w *world, name, rules, spec string) queueWorld {
	queue := declare[*sqsapi.Queue](w, rules, spec)
	queue.Name, queue.Spec.QueueName = name, new(w.name+"-"+name)
	w.submit(queue)
	return queueWorld{w, queue, sqs.NewFromConfig(w.outsider)}
}

func (w queueWorld) url() *string { return w.stored(w.queue).(*sqsapi.Queue).Status.QueueURL }

func (w queueWorld) live(attribute string) string {
	return must(w.sqs.GetQueueAttributes(w.t.Context(), &sqs.GetQueueAttributesInput{
		QueueUrl: w.url(), AttributeNames: []sqstypes.QueueAttributeName{"All"},
	}))(w.world).Attributes[attribute]
}

func (w queueWorld) outsiderSets(attribute, value string) {
	w.outsiderSetsAll(map[string]string{attribute: value})
}

// outsiderSetsAll is for a queue with a policy, since moto drops one that a call leaves out.
func (w queueWorld) outsiderSetsAll(attributes map[string]string) {
	must(w.sqs.SetQueueAttributes(w.t.Context(), &sqs.SetQueueAttributesInput{QueueUrl: w.url(), Attributes: attributes}))(w.world)
}

func TestAQueuePolicyIsShared(t *testing.T) {
	root, own := statement("Root", "sqs:*"), statement("", "sqs:SendMessage")
	forEachRule(t, "undeclared(spec.policy)", theirStatements, func(t *testing.T, rules string) {
		w := newQueueWorld(t, rules, "policy: '"+policyOf(root, own)+"'")
		sharedPolicy{
			world: w.world, declared: w.queue,
			field:       func(o client.Object) **string { return &o.(*sqsapi.Queue).Spec.Policy },
			live:        func() string { return w.live("Policy") },
			outsiderPut: func(policy string) { w.outsiderSets("Policy", policy) },
		}.play("sqs", root, own)
	})
}

func newKeyPolicy(t *testing.T, rules, spec string) sharedPolicy {
	w := newServiceWorld(t, "kms")
	key, outsider := declare[*kmsapi.Key](w, rules, spec), kms.NewFromConfig(w.outsider)
	w.submit(key)
	id := func() *string { return w.stored(key).(*kmsapi.Key).Status.KeyID }
	return sharedPolicy{
		world: w, declared: key,
		field: func(o client.Object) **string { return &o.(*kmsapi.Key).Spec.Policy },
		live: func() string {
			return *must(outsider.GetKeyPolicy(t.Context(), &kms.GetKeyPolicyInput{KeyId: id(), PolicyName: new("default")}))(w).Policy
		},
		outsiderPut: func(policy string) {
			must(outsider.PutKeyPolicy(t.Context(), &kms.PutKeyPolicyInput{KeyId: id(), PolicyName: new("default"), Policy: &policy}))(w)
		},
	}
}

func TestAKeyPolicyIsShared(t *testing.T) {
	root, own := statement("Root", "kms:*"), statement("", "kms:Decrypt")
	forEachRule(t, "undeclared(spec.policy)", theirStatements, func(t *testing.T, rules string) {
		newKeyPolicy(t, rules, "policy: '"+policyOf(root, own)+"'").play("kms", root, own)
	})
}

func TestAKeyWithoutADeclaredPolicyKeepsAllOfIt(t *testing.T) {
	w := newKeyPolicy(t, theirStatements, "description: ours")
	w.awaitRest(w.declared)
	root, theirs := statement("Root", "kms:*"), statement("OrgAudit", "kms:List*")
	w.outsiderPut(policyOf(root, theirs))
	edit(w.world, w.declared, func(o client.Object) { o.(*kmsapi.Key).Spec.EnableKeyRotation = new(true) })
	w.awaitRest(w.declared)
	writes := w.proxy.takeWrites()
	assert.Contains(t, writes, "EnableKeyRotation")
	assert.NotContains(t, writes, "PutKeyPolicy")
	w.assertStatements(w.live(), root, theirs)
	assert.Nil(t, *w.field(w.stored(w.declared)), "the stored policy")
}
