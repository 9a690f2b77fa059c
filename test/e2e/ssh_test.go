//go:build e2e

package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws-controllers-k8s/ec2-controller/apis/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// These run at ACK's resync of ten hours, so no later reconcile makes up for an edit that was dropped.
func TestSSHIsNarrowed(t *testing.T) {
	t.Parallel()
	stories := map[string]func(*testing.T){}
	for _, form := range []string{"undeclared", "onchange"} {
		rules := form + "(spec.ingressRules)"
		stories[form+"/to a peer that is not ready"] = func(t *testing.T) { narrowToAnUnreadyPeer(t, rules) }
		stories[form+"/under a rule that the file has just brought"] = func(t *testing.T) { narrowUnderANewRuleFile(t, rules) }
		stories[form+"/in the commit that adds the rule"] = func(t *testing.T) { narrowWithTheRule(t, rules) }
		stories[form+"/in an exported manifest, client-side"] = func(t *testing.T) { narrowInAnExport(t, rules, clientSide) }
		stories[form+"/in an exported manifest, server-side"] = func(t *testing.T) { narrowInAnExport(t, rules, serverSide(client.ForceOwnership)) }
	}
	sideBySide(t, stories)
}

// startSharedGroup has a group at rest, and in it a stranger's grant that the controller has yet to see.
func startSharedGroup(t *testing.T, rules string, flags ...string) groupWorld {
	w := withGroup(withNetwork(startWorld(t, example("released"), append(flags, "--service", "ec2", gateOn)...)), "web", rules)
	w.awaitRest(w.group)
	w.outsiderGrants()
	w.proxy.takeCalls()
	return w
}

func (w groupWorld) requireUnsyncedWhileOpen() {
	w.t.Helper()
	if _, isSynced := w.condition(w.group, synced); isSynced {
		require.NotContains(w.t, w.liveGrants(), openSSH, "the group says that it is synced")
	}
}

// assertCloses waits for the edit, and asserts that nothing but the edit reached AWS.
func (w groupWorld) assertCloses(narrowed string, calls ...string) {
	w.t.Helper()
	w.eventually("SSH is closed", func() bool {
		w.requireUnsyncedWhileOpen()
		return !slices.Contains(w.liveGrants(), openSSH)
	})
	w.awaitRest(w.group)
	w.assertGrants(narrowed, ownHTTPS, theirSSH)
	assert.Equal(w.t, calls, w.proxy.takeAccepted("CidrIp"))
}

// assertNarrowedBy has AWS refuse the edit at first. That holds SSH open for long enough to see what the group says,
// and shows that the edit outlives the reconcile that found it.
func (w groupWorld) assertNarrowedBy(commit func()) {
	w.t.Helper()
	w.proxy.refuse(revoke, "RequestLimitExceeded")
	commit()
	w.eventually("AWS has refused the edit", func() bool {
		w.requireUnsyncedWhileOpen()
		return w.proxy.hasRefused(w.id())
	})
	w.resync(w.group, 1)
	w.requireUnsyncedWhileOpen()
	w.proxy.refusals.Clear()
	w.assertCloses(narrowedSSH, revoke+" 0.0.0.0/0", authorize+" 10.0.0.0/8")
}

// Until the peer has an ID, the controller's Update returns without a call and without an error.
func narrowToAnUnreadyPeer(t *testing.T, rules string) {
	w := startSharedGroup(t, rules)
	peer := withUnreadyPeer(w.networkWorld)
	w.edit(narrowSSHToPeer)
	for start := time.Now(); time.Since(start) < twoTries; time.Sleep(time.Second) {
		w.requireUnsyncedWhileOpen()
	}
	w.assertWrites()

	peer.makeReady()
	w.awaitCondition(peer.group, synced, true)
	w.assertCloses("22 "+peer.id(), "CreateSecurityGroup", "RevokeSecurityGroupEgress 0.0.0.0/0", revoke+" 0.0.0.0/0", authorize)
	w.assertAsDeclared(w.group, 1)
}

func narrowUnderANewRuleFile(t *testing.T, rules string) {
	mount, path := mountRules(t, "entries: []")
	w := startSharedGroup(t, "", "--ignore-fields-config", path)
	reconciles := w.reconciles(w.group)
	publishRules(t, mount, "entries: [{rules: '"+rules+"'}]")
	w.eventually("the rule is in force", func() bool { return strings.Contains(w.controller.Log(), "the rule file is reloaded") })
	require.InDelta(t, reconciles, w.reconciles(w.group), 0, "the edit is the first that the group sees of the rule")

	w.assertNarrowedBy(func() { w.edit(narrowSSH) })
	w.assertAsDeclared(w.group, 1)
}

func narrowWithTheRule(t *testing.T, rules string) {
	w := startSharedGroup(t, "")
	w.assertNarrowedBy(func() {
		w.edit(func(g *v1alpha1.SecurityGroup) {
			setRules[*v1alpha1.SecurityGroup](rules)(g)
			narrowSSH(g)
		})
	})
	w.assertAsDeclared(w.group, 1)
}

// The manifest is from before SSH was opened, so by its record the open grant is someone else's.
func narrowInAnExport(t *testing.T, rules string, how applier) {
	w := startSharedGroup(t, rules)
	withSSH := w.group.DeepCopy().Spec
	w.edit(dropSSH)
	w.awaitRest(w.group)
	manifest := export(w.world, w.group)
	require.Contains(t, manifest.Annotations, recordAnnotation)
	w.edit(func(g *v1alpha1.SecurityGroup) { g.Spec = *withSSH.DeepCopy() })
	w.awaitRest(w.group)
	w.assertGrants(openSSH, ownHTTPS, theirSSH)
	require.NotEqual(t, manifest.Annotations[recordAnnotation], w.written(w.group)[recordAnnotation])
	// This process has only read the present record, and never written it.
	w.restart(w.group)
	w.proxy.takeCalls()

	narrowSSH(w.group)
	manifest.Spec = w.group.Spec
	w.assertNarrowedBy(func() { require.NoError(t, how.apply(t.Context(), manifest)) })
	w.assertAsDeclared(w.group, 3)
}
