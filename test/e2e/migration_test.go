//go:build e2e

package e2e

import (
	"strings"
	"testing"

	ec2api "github.com/aws-controllers-k8s/ec2-controller/apis/v1alpha1"
	iamapi "github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	sqsapi "github.com/aws-controllers-k8s/sqs-controller/apis/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	// version1Commit is the last that writes records of version 1.
	version1Commit = "f0d6323"
	// everyFiveSeconds spares moto where a world has many resources, and still fits a resync into each wait for rest.
	everyFiveSeconds = "--reconcile-default-resync-seconds=5"
)

func TestRecordsOfVersion1AreTakenOver(t *testing.T) {
	t.Parallel()
	old := buildAt(t, version1Commit, "test", "./internal/cmd/released-controller")
	start := func(t *testing.T, service string) migration {
		flags := []string{"--service", service, gateOn, everyFiveSeconds}
		return migration{startWorld(t, old, flags...), flags}
	}
	sideBySide(t, map[string]func(*testing.T){
		"security groups": func(t *testing.T) { migrateGroups(t, start(t, "ec2")) },
		"queues":          func(t *testing.T) { migrateQueues(t, start(t, "sqs")) },
		"roles":           func(t *testing.T) { migrateRoles(t, start(t, "iam")) },
	})
}

// migration is a world whose first controller is the old one.
type migration struct {
	*world
	flags []string
}

// editInVain leaves an edit in flight: AWS refuses the action until the takeover. The ID is the resource's in AWS.
func editInVain[T client.Object](w migration, action, id string, declared T, change func(T)) {
	w.t.Helper()
	w.proxy.refuse(action, "ServiceUnavailable")
	edit(w.world, declared, change)
	w.eventually("AWS has refused the edit", func() bool { return w.proxy.hasRefused(id) })
}

func (w migration) hasVersion(declared client.Object, version string) bool {
	return strings.HasPrefix(w.written(declared)[recordAnnotation], version+":")
}

// takeOver starts today's controller after the old one was killed, and waits until all is at rest.
func (w migration) takeOver(declared ...client.Object) {
	w.t.Helper()
	for _, object := range declared {
		require.True(w.t, w.hasVersion(object, "1"), "the old controller left a record on %s", object.GetName())
	}
	w.proxy.refusals.Clear()
	w.proxy.takeCalls()
	w.controller = shared.StartController(w.t, example("released"), w.name, w.proxy.URL, w.flags...)
	w.resync(declared[0], 2*len(declared))
	w.awaitRest(declared...)
	for _, object := range declared {
		assert.True(w.t, w.hasVersion(object, "2"), "the record of %s is of version 2", object.GetName())
	}
	assert.NotContains(w.t, w.controller.Log(), "RecordOverwritten", "the old binary's records are trusted")
}

func migrateGroups(t *testing.T, w migration) {
	const undeclared, onchange = "undeclared(spec.ingressRules)", "onchange(spec.ingressRules)"
	network := withNetwork(w.world)
	var groups []groupWorld
	var all []client.Object
	add := func(name, rules string) groupWorld {
		g := withGroup(network, name, rules)
		groups, all = append(groups, g), append(all, g.group)
		return g
	}
	settled, moved := add("settled", undeclared), add("moved", onchange)
	halfDone, refusedRemoval := add("half-done", onchange), add("refused-removal", undeclared)
	givenUp := add("given-up", undeclared)
	lateEdit, lateRemoval := add("late-edit", undeclared), add("late-removal", onchange)
	w.awaitRest(all...)
	for _, g := range groups {
		g.outsiderGrants()
	}
	moved.outsiderRevokesSSH()

	// The old controller gives up on an edit that waits for a peer, and says Synced.
	peer := withUnreadyPeer(network)
	givenUp.edit(narrowSSHToPeer)
	w.awaitAdvisory(givenUp.group, "EditNotFollowed")

	editInVain(w, authorize, halfDone.id(), halfDone.group, narrowSSH)
	editInVain(w, revoke, refusedRemoval.id(), refusedRemoval.group, dropSSH)
	w.controller.Kill()
	peer.makeReady()
	lateEdit.edit(narrowSSH)
	lateRemoval.edit(dropSSH)

	w.takeOver(all...)
	w.awaitRest(peer.group, givenUp.group)
	settled.assertGrants(openSSH, ownHTTPS, theirSSH)
	moved.assertGrants(ownHTTPS, theirSSH)
	halfDone.assertGrants(narrowedSSH, ownHTTPS, theirSSH)
	refusedRemoval.assertGrants(ownHTTPS, theirSSH)
	givenUp.assertGrants("22 "+peer.id(), ownHTTPS, theirSSH)
	lateEdit.assertGrants(narrowedSSH, ownHTTPS, theirSSH)
	lateRemoval.assertGrants(ownHTTPS, theirSSH)
	closes, narrows := revoke+" 0.0.0.0/0", authorize+" 10.0.0.0/8"
	assert.ElementsMatch(t, []string{
		"CreateSecurityGroup", "RevokeSecurityGroupEgress 0.0.0.0/0", // the peer
		narrows,           // half-done
		closes,            // refused-removal
		closes, authorize, // given-up
		closes, narrows, // late-edit
		closes, // late-removal
	}, w.proxy.takeAccepted("CidrIp"))

	// What was the owner's before the upgrade still is.
	settled.edit(func(g *ec2api.SecurityGroup) { g.Spec.IngressRules = nil })
	w.awaitRest(settled.group)
	settled.assertGrants(theirSSH)
	w.assertCalls("CidrIp", revoke+" 0.0.0.0/0 10.1.0.0/16")
}

func migrateQueues(t *testing.T, w migration) {
	root, own, theirs := statement("Root", "sqs:*"), statement("", "sqs:SendMessage"), statement("OrgAudit", "sqs:List*")
	narrowed := statement("", "sqs:GetQueueUrl")
	var queues []queueWorld
	var all []client.Object
	add := func(name string) queueWorld {
		q := withQueue(w.world, name, "undeclared(spec.policy), onchange(spec.delaySeconds)", "delaySeconds: '1'\npolicy: '"+policyOf(root, own)+"'")
		queues, all = append(queues, q), append(all, q.queue)
		return q
	}
	settled, refusedEdit, refusedRemoval, late := add("settled"), add("refused-edit"), add("refused-removal"), add("late")
	// SQS returns this number as 45, and fills in the attributes that are left out.
	learnt := withQueue(w.world, "learnt", "learn(spec)", "visibilityTimeout: '045'")
	all = append(all, learnt.queue)
	w.awaitRest(all...)
	assert.Contains(t, w.awaitAdvisory(learnt.queue, "FormLearnt"), "spec.visibilityTimeout")
	for _, q := range queues {
		q.outsiderSetsAll(map[string]string{"Policy": policyOf(root, own, theirs), "DelaySeconds": "9"})
	}
	w.awaitRest(all...)

	editInVain(w, "SetQueueAttributes", *refusedEdit.url(), refusedEdit.queue, func(q *sqsapi.Queue) { q.Spec.DelaySeconds = new("2") })
	editInVain(w, "SetQueueAttributes", *refusedRemoval.url(), refusedRemoval.queue, func(q *sqsapi.Queue) { q.Spec.Policy = new(policyOf(root)) })
	w.controller.Kill()
	edit(w.world, late.queue, func(q *sqsapi.Queue) { q.Spec.DelaySeconds, q.Spec.Policy = new("3"), new(policyOf(root, narrowed)) })

	w.takeOver(all...)
	assertLive := func(q queueWorld, delay string, statements ...string) {
		t.Helper()
		assert.Equal(t, delay, q.live("DelaySeconds"), q.queue.Name)
		w.assertStatements(q.live("Policy"), statements...)
	}
	assertLive(settled, "9", root, own, theirs)
	assertLive(refusedEdit, "2", root, own, theirs)
	assertLive(refusedRemoval, "9", root, theirs)
	assertLive(late, "3", root, narrowed, theirs)
	sets := func(q queueWorld) string { return "SetQueueAttributes " + *q.url() }
	assert.ElementsMatch(t, []string{sets(refusedEdit), sets(refusedRemoval), sets(late)}, w.proxy.takeAccepted("QueueUrl"))
	w.assertAsDeclared(learnt.queue, 0)

	// What was the owner's before the upgrade still is, and a form hides no drift.
	edit(w.world, settled.queue, func(q *sqsapi.Queue) { q.Spec.Policy = new(policyOf(root)) })
	learnt.outsiderSets("VisibilityTimeout", "90")
	w.eventually("the drift is reverted", func() bool { return learnt.live("VisibilityTimeout") == "45" })
	w.awaitRest(settled.queue)
	assertLive(settled, "9", root, theirs)
}

func migrateRoles(t *testing.T, w migration) {
	base := withRole(w.world)
	var roles []roleWorld
	var all []client.Object
	add := func(name string) roleWorld {
		r := base.another(name, "undeclared(spec.inlinePolicies), undeclared(spec.tags), onchange(spec.description)")
		w.submit(r.role)
		roles, all = append(roles, r), append(all, r.role)
		return r
	}
	settled, refusedEdit, refusedRemoval, late := add("settled"), add("refused-edit"), add("refused-removal"), add("late")
	learnt := base.another("learnt", "learn(spec)")
	learnt.role.Spec.Path, learnt.role.Spec.MaxSessionDuration = nil, nil
	w.submit(learnt.role)
	all = append(all, learnt.role)
	w.awaitRest(all...)
	assert.Contains(t, w.awaitAdvisory(learnt.role, "FormLearnt"), "spec.maxSessionDuration")
	for _, r := range roles {
		r.outsiderAdds()
		r.outsiderDescribes()
	}
	w.awaitRest(all...)

	describe := func(r *iamapi.Role) { r.Spec.Description = new("Runs the new app") }
	dropPolicy := func(r *iamapi.Role) { r.Spec.InlinePolicies = nil }
	editInVain(w, "UpdateRole", *refusedEdit.role.Spec.Name, refusedEdit.role, describe)
	editInVain(w, "DeleteRolePolicy", *refusedRemoval.role.Spec.Name, refusedRemoval.role, dropPolicy)
	w.controller.Kill()
	edit(w.world, late.role, describe)
	edit(w.world, late.role, dropPolicy)

	w.takeOver(all...)
	assertLive := func(r roleWorld, description string, policies ...string) {
		t.Helper()
		assert.Equal(t, description, r.liveDescription(), r.role.Name)
		assert.ElementsMatch(t, policies, r.livePolicies(), r.role.Name)
		assert.Equal(t, map[string]string{"org:owner": "theirs", "team": "payments"}, r.liveTags(), r.role.Name)
	}
	assertLive(settled, "theirs", "own", "theirs")
	assertLive(refusedEdit, "Runs the new app", "own", "theirs")
	assertLive(refusedRemoval, "theirs", "theirs")
	assertLive(late, "Runs the new app", "theirs")
	on := func(r roleWorld, action string) string { return action + " " + *r.role.Spec.Name }
	assert.ElementsMatch(t, []string{
		on(refusedEdit, "UpdateRole"), on(refusedRemoval, "DeleteRolePolicy"), on(late, "UpdateRole"), on(late, "DeleteRolePolicy"),
	}, w.proxy.takeAccepted("RoleName"))
	w.assertAsDeclared(learnt.role, 0)

	// What was the owner's before the upgrade still is.
	edit(w.world, settled.role, dropPolicy)
	w.awaitRest(settled.role)
	assertLive(settled, "theirs", "theirs")
	w.assertCalls("RoleName", on(settled, "DeleteRolePolicy"))
}
