package conformance

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/klauspost/compress/zstd"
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

// many holds, for a kind, a field and its nth element. Identifiers are random, as AWS's are, and so do not compress.
var many = map[string]struct {
	field   string
	element func(n int) object
}{
	"Role": {"tags", func(n int) object { return object{"key": "key-" + scrambled(n)[:8], "value": scrambled(n)[8:14]} }},
	"SecurityGroup": {"ingressRules", func(n int) object {
		grant := object{"cidrIP": fmt.Sprintf("10.%d.%d.0/24", n/256, n%256), "description": "office " + scrambled(n)[:8]}
		return object{"ipProtocol": "tcp", "fromPort": 443, "toPort": 443, "ipRanges": []any{grant}}
	}},
	"TargetGroup": {"targets", func(n int) object { return object{"id": "i-" + scrambled(n)[:17], "port": 80} }},
}

func scrambled(n int) string { return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, n))) }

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
		}{{"undeclared", 20, 1 << 10}, {"onchange", 20, 1 << 10}, {"onchange", 5000, 224 << 10}} {
			form, count, limit := c.form, c.count, c.limit
			t.Run(fmt.Sprint(kind, "/", form, "/", count), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					aws := newService(t, kind, habits{})
					q := recorded(t, aws, form+"(spec."+m.field+")", elements(kind, 0, count))
					follow := func(spec object, limit int) {
						q.RunFor(6 * time.Second)
						message, _ := q.Condition(ackv1alpha1.ConditionTypeRecoverable)
						require.True(t, q.Synced(), message)
						assertFields(t, spec, aws.Live, "in AWS")
						assert.Less(t, len(q.Stored.GetAnnotations()[applied]), limit)
						t.Log("bytes: ", len(q.Stored.GetAnnotations()[applied]))
					}
					follow(elements(kind, 0, count), limit)
					others := elements(kind, count, 2*count)
					q.Edit(func(o client.Object) { change(t, aws, o, others) })
					follow(others, max(limit, 2<<10)) // All that was replaced is still known as recent.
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

func TestARecordLeavesRoomForOtherAnnotations(t *testing.T) {
	acktest.SetGate(t, true)
	synctest.Test(t, func(t *testing.T) {
		aws, spec := newService(t, "Role", habits{}), elements("Role", 0, 5000)
		spec["policies"] = []any{"kept", "dropped"}
		q := recorded(t, aws, "undeclared(spec.policies), tag(org:*)", spec)
		q.Annotate("kubectl.kubernetes.io/last-applied-configuration", strings.Repeat("x", 200<<10))
		q.RunFor(time.Minute)
		assert.Less(t, len(q.Stored.GetAnnotations()[applied]), 24<<10)

		aws.set(object{"policies": []any{"kept", "dropped", "theirs"}})
		q.Edit(func(o client.Object) { change(t, aws, o, object{"policies": []any{"kept"}}) })
		q.Restart()
		assert.Equal(t, 1, q.RunFor(time.Minute).Updates)
		assertFields(t, object{"policies": []any{"kept", "theirs"}}, aws.Live, "in AWS")
	})
}

// plain returns a record's contents as anyone can get them who may read the resource.
func plain(t *testing.T, annotation string) string {
	data, err := base64.RawURLEncoding.DecodeString(annotation[strings.LastIndex(annotation, ":")+1:])
	require.NoError(t, err)
	decoder, err := zstd.NewReader(nil)
	require.NoError(t, err)
	defer decoder.Close()
	text, err := decoder.DecodeAll(data[:len(data)-4], nil)
	require.NoError(t, err)
	return string(text)
}

func TestNoRecordHoldsAHiddenValueOrSomeoneElses(t *testing.T) {
	acktest.SetGate(t, true)
	oidc := func(secret string) object {
		return object{"priority": 7, "actions": []any{object{"type": "authenticate-oidc", "authenticateOIDCConfig": object{"clientID": "visible", "clientSecret": secret}}}}
	}
	for name, c := range map[string]struct {
		kind, rules           string
		first, outsider, edit object
	}{
		"a write-only text": {"Role", "writeonly(spec.description), undeclared(spec.policies)",
			object{"description": "hidden-1", "policies": []any{"visible"}}, object{"policies": []any{"visible", "hidden-theirs"}}, object{"description": "hidden-2"}},
		"a write-only number": {"Role", "writeonly(spec.maxSessionDuration), onchange(spec.description)",
			object{"maxSessionDuration": 4242421, "description": "visible"}, object{"description": "hidden-theirs"}, object{"maxSessionDuration": 4242422}},
		"a write-only place in a document": {"Queue", "writeonly(spec.redrivePolicy.@json.token)",
			object{"redrivePolicy": `{"token": "hidden-1", "name": "visible"}`}, nil, object{"redrivePolicy": `{"token": "hidden-2", "name": "visible"}`}},
		"what the catalogue calls sensitive": {"Rule", "onchange(spec)", oidc("hidden-1"), oidc("hidden-theirs"), oidc("hidden-2")},
		"also where no rule touches it":      {"Rule", "spec.priority", oidc("hidden-1"), nil, oidc("hidden-2")},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				aws := newService(t, c.kind, habits{})
				q := recorded(t, aws, c.rules, c.first)
				var all string
				q.OnKubernetesWrite = func(write func() error) error {
					err, stored := write(), acktest.Clone(q.Stored)
					require.NoError(t, q.Client.Get(t.Context(), client.ObjectKeyFromObject(stored), stored))
					if annotation := stored.GetAnnotations()[applied]; annotation != "" {
						all += plain(t, annotation)
					}
					return err
				}
				assert.Zero(t, q.RunUntilRest().Updates)
				aws.set(c.outsider)
				q.Restart()
				assert.Zero(t, q.RunUntilRest().Updates, "a digest is no edit")

				q.Edit(func(o client.Object) { change(t, aws, o, c.edit) })
				q.Restart()
				assert.Equal(t, 1, q.RunUntilRest().Updates)
				assertFields(t, c.edit, aws.Live, "in AWS")
				assert.Contains(t, all, "visible", "other values can be read")
				assert.NotRegexp(t, "hidden-|424242", all)
			})
		})
	}
}

func TestTheControllersOwnTagsAreNoEdit(t *testing.T) {
	acktest.SetGate(t, true)
	for _, kind := range []string{"Role", "Bucket", "Key"} {
		t.Run(kind, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				aws := newService(t, kind, habits{})
				options := acktest.Options{Tags: []string{"a=1", "b=2", "c=3", "d=4"}} // In an account of its own, since managers are cached.
				q := acktest.NewQueue(t, aws.Memory, acktest.Object(t, aws, "onchange(spec)", "{}"), options)
				q.RunFor(time.Minute)
				assert.Contains(t, acktest.SpecJSON(t, aws.Live), `"d"`)
				assert.Equal(t, acktest.Cost{Reconciles: 20, Reads: 20}, q.RunFor(20*acktest.Resync))
			})
		})
	}
}
