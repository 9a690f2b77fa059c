package conformance

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

func TestAMarkedResourceIsMigrated(t *testing.T) {
	acktest.SetGate(t, true)
	stored, err := os.ReadFile("testdata/marked-role.yaml")
	require.NoError(t, err)

	for name, c := range map[string]struct {
		copied   bool
		updates  int
		policies []string
	}{
		"it finishes its creation":          {updates: 1, policies: []string{"own", "theirs"}},
		"a copy has no creation of its own": {copied: true, policies: []string{"theirs"}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				role := &v1alpha1.Role{}
				require.NoError(t, yaml.UnmarshalStrict(stored, role))
				if role.ResourceVersion = ""; c.copied {
					role.UID = "another"
				}
				aws := newService(t, "Role", habits{})
				aws.set(fieldsOf(t, role))
				aws.set(object{"inlinePolicies": object{"theirs": *role.Spec.InlinePolicies["own"]}})
				q := acktest.NewQueue(t, aws.Memory, role, acktest.Options{Account: string(*role.Status.ACKResourceMetadata.OwnerAccountID)})

				assert.Equal(t, c.updates, q.RunUntilRest().Updates)
				assert.Equal(t, c.policies, slices.Sorted(maps.Keys(aws.Live.(*v1alpha1.Role).Spec.InlinePolicies)))
				assert.ElementsMatch(t, []string{ignore.Annotation, applied}, slices.Collect(maps.Keys(q.Stored.GetAnnotations())), "the marker is gone")

				aws.set(object{"inlinePolicies": nil, "description": "theirs"})
				assert.Zero(t, q.RunUntilRest().Updates, "the ignored fields are now anyone's")
				assert.True(t, q.Synced())
				assert.Equal(t, role.Spec, q.Stored.(*v1alpha1.Role).Spec)
			})
		})
	}
}

// golden holds records that are in users' clusters. If one fails, a hash or a canonical form has changed, and an upgrade
// would take every value for an edit and forget what to remove. Keep version 1's identities, and never put a new text here.
var golden = []struct {
	name, kind, rules string
	// The record was written for declared, when AWS had found. Now AWS has live and the spec is edited.
	declared, found, record string
	live, edited, want      string
}{
	{
		name: "tags, a list, a number and a learnt form", kind: "Role",
		rules:    "undeclared(spec.tags), undeclared(spec.policies), onchange(spec.maxSessionDuration), learn(spec.description)",
		declared: "{description: sent-form, maxSessionDuration: 3600, policies: [kept-policy, gone-policy], tags: [{key: gone-key, value: tag-value}]}",
		found:    "{description: learnt-form}",
		record:   "AAABXDVJxmL-mJ0RDBVtBUxhEW1bWiq73gDcas_TEAAACSmIYgnYADf7jJVrt4Q80J3d02H8oKW_AEfn4JT504RcrPIBSp_1-3sRgZgIsVicLFmuzEuErATpHMGVdjbdGYTWK31ofDyabsVrAPWTN1y4sht50zg",
		live:     "{maxSessionDuration: 5000, policies: [kept-policy, gone-policy, theirs], tags: [{key: gone-key, value: tag-value}, {key: theirs, value: x}]}",
		edited:   "{policies: [kept-policy], tags: null}",
		want:     "{maxSessionDuration: 5000, policies: [kept-policy, theirs], tags: [{key: theirs, value: x}]}",
	},
	{
		name: "grants", kind: "SecurityGroup", rules: "undeclared(spec.ingressRules)",
		declared: `ingressRules: [{ipProtocol: "6", fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.1.2.3/16}], userIDGroupPairs: [{groupID: sg-other}]}]`,
		record:   "AAAAhCvxAI78TsZWremEPNCd3dNh_KClvwB2jjM5wTUA-OsMBX-mMDK5XQ",
		live: `ingressRules: [{ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.1.0.0/16}, {cidrIP: 10.9.0.0/16}],
                userIDGroupPairs: [{groupID: sg-other}]}]`,
		edited: "ingressRules: null",
		want:   "ingressRules: [{ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.9.0.0/16}]}]",
	},
	{
		name: "statements", kind: "Queue", rules: "onchange(spec.policy), onchange(spec.visibilityTimeout)",
		declared: `{visibilityTimeout: "30", policy: '{"Statement":[{"Sid":"Named","Effect":"Allow","Action":"sqs:SendMessage"},
                    {"Effect":"Allow","Principal":{"AWS":"111122223333"},"Action":["sqs:Get*","sqs:Tag*"]}]}'}`,
		record: "AAAAhDzQnd3TYfygpb-BRDDEwpTY-CZykQFqKhEXTrwBbxzmMdfMAZkGI-dnVYGbukjZuQFHTkPThNTINSevWkinlg2E6Gy3IvcBKhKGB5AQxSs",
		live: `{visibilityTimeout: "60", policy: '{"Statement":[{"Sid":"Named","Effect":"Deny","Action":"sqs:SendMessage"},
                {"Effect":"Allow","Principal":{"AWS":"arn:aws:iam::111122223333:root"},"Action":["sqs:Tag*","sqs:Get*"]}]}'}`,
		edited: `policy: '{"Statement":[{"Sid":"Named","Effect":"Allow","Action":"sqs:SendMessage"}]}'`,
		want:   `{visibilityTimeout: "60", policy: '{"Statement":[{"Sid":"Named","Effect":"Deny","Action":"sqs:SendMessage"}]}'}`,
	},
	{
		name: "routes", kind: "RouteTable", rules: "onchange(spec.routes)",
		declared: "routes: [{destinationCIDRBlock: 10.1.0.0/16, gatewayID: igw-ours}, {destinationCIDRBlock: 10.2.0.0/16, natGatewayID: nat-ours}]",
		record:   "AAAAgQIi-FMPaIaqVHUBB5UjzBnLARJjAHnSy4Q5fPJD4rx7jP0JhDzQnd3TYfygpb-Bk9ASR0gRMQFPCdams3s",
		live:     "routes: [{destinationCIDRBlock: 10.1.0.0/16, gatewayID: igw-theirs}, {destinationCIDRBlock: 10.2.0.0/16, natGatewayID: nat-ours}]",
		edited:   "routes: [{destinationCIDRBlock: 10.1.0.0/16, gatewayID: igw-ours}]",
		want:     "routes: [{destinationCIDRBlock: 10.1.0.0/16, gatewayID: igw-theirs}]",
	},
}

func TestARecordOfFormatOneKeepsItsMeaning(t *testing.T) {
	acktest.SetGate(t, true)
	for _, g := range golden {
		t.Run(g.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				aws, text := newService(t, g.kind, habits{}), "1:"+recordedUID+":"+g.record
				for _, fields := range []string{g.declared, g.found, g.live} {
					aws.set(fromYAML(t, fields))
				}
				q := recorded(t, aws, g.rules, fromYAML(t, g.declared))
				q.Annotate(applied, text)
				cost := q.RunUntilRest()
				assert.Zero(t, cost.Updates, "no value is applied again, and the learnt form still holds")
				assert.Regexp(t, "^2:", q.Stored.GetAnnotations()[applied])

				// The removal is the first that a new controller sees of the resource.
				q.Edit(func(o client.Object) { change(t, aws, o, fromYAML(t, g.edited)) })
				q.Annotate(applied, text)
				q.Restart()
				q.RunUntilRest()
				assertFields(t, fromYAML(t, g.want), aws.Live, "in AWS")
			})
		})
	}
}

// TestAnUpgradeAtAnyStep starts each of the older stories from every record that version 1 stored in it. The next step
// follows while the controller is down, or after it has come to rest.
func TestAnUpgradeAtAnyStep(t *testing.T) {
	acktest.SetGate(t, true)
	stories := load[life](t, "stories.yaml", "more-stories.yaml")
	for _, stored := range load[version1](t, "version1.yaml") {
		at := slices.IndexFunc(stories, func(s life) bool { return s.Name == stored.Story })
		require.GreaterOrEqual(t, at, 0, stored.Story)
		s := stories[at]
		for name, isDown := range map[string]bool{"edited while down": true, "left alone": false} {
			t.Run(fmt.Sprint(s.Name, "/", stored.After, "/", name), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) { stored.upgrade(t, s, isDown) })
			})
		}
	}
}

// version1 is a story's resource as that version left it after so many steps.
type version1 struct {
	Story, Record string
	After         int
	AWS           object
}

func (v version1) upgrade(t *testing.T, s life, isDown bool) {
	aws := newService(t, s.Kind, s.habits)
	aws.set(v.AWS)
	declared := identified(acktest.Object(t, aws, s.Rules, "{}"))
	change(t, aws, declared, s.Generates)
	for _, step := range s.Steps[:v.After] {
		if change(t, aws, declared, step.Declare); step.Rules != nil {
			setRules(declared, *step.Rules)
		}
	}
	q := acktest.NewQueue(t, aws.Memory, declared, acktest.Options{Account: account, Resync: acktest.RealResync})
	q.Annotate(applied, v.Record)
	run := telling{Queue: q, t: t, aws: aws, declared: declared, restless: s.Restless || s.Shuffle, where: "after the upgrade"}

	// After a failure or an interruption, the story goes on before the resource is at rest.
	if last := s.Steps[v.After-1]; !isDown && last.Fails == "" && !last.Interrupt {
		assert.Zero(t, run.reconcile(storyStep{}).Updates, "a settled resource causes no write")
		assertFields(t, v.AWS, aws.Live, "in AWS after the upgrade")
	}
	for i, step := range s.Steps[v.After:] {
		if step.Forget || step.Restore {
			return // What follows is about a record that is lost.
		}
		run.where = fmt.Sprint("after step ", v.After+i+1)
		run.act(step)
		run.Restart()
		cost := run.reconcile(step)
		// Version 1 kept no forms to send, so a first change may take the Updates that prove one.
		if s.Keeps != nil && step.Updates != nil && *step.Updates > 0 {
			step.Updates = nil
		}
		run.check(step, cost)
	}
}
