package conformance

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/ack-ignore/ackignore/internal/acktest"
)

const (
	applied     = "services.k8s.aws/ignore-fields-applied"
	recordedUID = "0b0e7d6c-55e1-4a0b-9d53-0c1f6f1c2a7e"
)

func fromYAML(t *testing.T, text string) (fields object) {
	require.NoError(t, yaml.Unmarshal([]byte(text), &fields))
	return fields
}

// recorded is a resource with a UID of the real length.
func recorded(t *testing.T, aws *service, rules string, spec object) *acktest.Queue {
	declared := acktest.Object(t, aws, rules, encode(spec))
	declared.SetUID(recordedUID)
	return acktest.NewQueue(t, aws.Memory, declared, acktest.Options{Account: account, ReconcileID: true})
}

// golden holds records that are in users' clusters. If one fails, a hash or a canonical form has changed, and an upgrade
// would take every value for an edit and forget what to remove. That needs a new format, and never a new text here.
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
				assert.Equal(t, text, q.Stored.GetAnnotations()[applied])

				// The removal is the first that a new controller sees of the resource.
				q.Edit(func(o client.Object) { change(t, aws, o, fromYAML(t, g.edited)) })
				q.Annotate(applied, text)
				q.Restart()
				q.RunUntilRest()
				assertFields(t, fromYAML(t, g.want), aws.Live, "in AWS")

				payload, err := base64.RawURLEncoding.DecodeString(g.record)
				require.NoError(t, err)
				for _, word := range strings.FieldsFunc(g.declared+g.found, func(r rune) bool { return strings.ContainsRune(` "'{}[],:`, r) }) {
					if len(word) > 3 {
						assert.NotContains(t, text+string(payload), word, "no value is readable")
					}
				}
			})
		})
	}
}

// many holds, for a kind, a field and its nth element.
var many = map[string]struct {
	field   string
	element func(n int) object
}{
	"Role": {"tags", func(n int) object { return object{"key": fmt.Sprint("key-", n), "value": "value"} }},
	"SecurityGroup": {"ingressRules", func(n int) object {
		grant := object{"cidrIP": fmt.Sprintf("10.%d.%d.0/24", n/256, n%256), "description": "ours"}
		return object{"ipProtocol": "tcp", "fromPort": 443, "toPort": 443, "ipRanges": []any{grant}}
	}},
	"TargetGroup": {"targets", func(n int) object {
		return object{"id": fmt.Sprintf("10.0.%d.%d", n/256, n%256), "port": 80, "availabilityZone": "all"}
	}},
}

func elements(kind string, from, to int) object {
	var all []any
	for n := from; n < to; n++ {
		all = append(all, many[kind].element(n))
	}
	return object{many[kind].field: all}
}

func TestTheSizeOfARecord(t *testing.T) {
	acktest.SetGate(t, true)
	for kind, m := range many {
		// onchange records all that undeclared does, and more.
		for _, c := range []struct {
			form         string
			count, limit int
		}{{"undeclared", 20, 1 << 10}, {"onchange", 20, 1 << 10}, {"onchange", 5000, 128 << 10}} {
			form, count, limit := c.form, c.count, c.limit
			t.Run(fmt.Sprint(kind, "/", form, "/", count), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					aws := newService(t, kind, habits{})
					q := recorded(t, aws, form+"(spec."+m.field+")", elements(kind, 0, count))
					follow := func(spec object) {
						q.RunFor(6 * time.Second)
						message, _ := q.Condition(ackv1alpha1.ConditionTypeRecoverable)
						require.True(t, q.Synced(), message)
						assertFields(t, spec, aws.Live, "in AWS")
						assert.Less(t, len(q.Stored.GetAnnotations()[applied]), limit)
					}
					follow(elements(kind, 0, count))
					others := elements(kind, count, 2*count)
					q.Edit(func(o client.Object) { change(t, aws, o, others) })
					follow(others)
				})
			})
		}
	}
}

func TestAnIdentifierIsStoredThoughCreateRequeuesAndAWriteFails(t *testing.T) {
	acktest.SetGate(t, true)
	synctest.Test(t, func(t *testing.T) {
		aws := newService(t, "Queue", habits{Generates: object{"queueName": "generated"}})
		aws.OnCreate = func(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
			created, _ := aws.create(desired)
			return created, requeue.NeededAfter(nil, time.Second)
		}
		q := recorded(t, aws, "spec", object{"delaySeconds": "1"})
		failed := false
		q.OnKubernetesWrite = func(write func() error) error {
			if aws.Live != nil && !failed {
				failed = true
				return errInjected
			}
			return write()
		}
		cost := q.RunUntilRest()
		assert.Equal(t, [2]int{1, 0}, [2]int{cost.Creates, cost.Updates})
		assert.JSONEq(t, `{"delaySeconds": "1", "queueName": "generated"}`, acktest.SpecJSON(t, q.Stored))
	})
}
