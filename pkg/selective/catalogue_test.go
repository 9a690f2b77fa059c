package selective_test

import (
	"cmp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

// asKind runs a test on a Widget that passes for a kind of the catalogue's, and is yet to be created.
func asKind(t *testing.T, service, kind, rules, declared string, test func(*testing.T, queued)) {
	acktest.SetGate(t, true)
	synctest.Test(t, func(t *testing.T) {
		gvk := schema.GroupVersionKind{Group: service + ".services.k8s.aws", Version: "v1alpha1", Kind: kind}
		aws := &acktest.Memory{AWSResourceManagerFactory: acktest.Widgets{Kind: gvk}, Unread: []string{"SecretString", "MasterUserPassword", "VPC"}}
		q := acktest.NewQueue(t, aws, acktest.Object(t, aws, rules, declared), acktest.Options{ReconcileID: true})
		test(t, queued{scenario{q.Scenario, t}, q})
	})
}

func (q queued) lastSent() acktest.WidgetSpec {
	return q.AWS.Writes[len(q.AWS.Writes)-1].Sent.(*acktest.Widget).Spec
}

func TestAWithheldSecretIsSentWhenItsReferenceIsEditedAndNotOtherwise(t *testing.T) {
	const first, second = "secretString: {name: first, key: k}", "secretString: {name: second, key: k}"
	asKind(t, "secretsmanager", "Secret", "onchange(spec.secretString)", first, func(t *testing.T, q queued) {
		assert.Zero(t, q.rest())
		assert.Equal(t, q.spec(first), q.lastSent(), "Create carries it")

		q.declare("{description: a, " + first + "}")
		require.Equal(t, 1, q.rest())
		assert.Equal(t, q.spec("description: a"), q.lastSent(), "a secret that was rotated since is not reset")

		q.declare("{description: a, " + second + "}")
		require.Equal(t, 1, q.rest())
		assert.Equal(t, q.spec("{description: a, "+second+"}"), q.lastSent())
		q.assertStored("{description: a, " + second + "}")
	})
}

func TestAControllerThatTracksItsSecretIsAlwaysGivenTheReference(t *testing.T) {
	const first, second = "masterUserPassword: {name: first, key: k}", "masterUserPassword: {name: second, key: k}"
	asKind(t, "rds", "DBInstance", "onchange(spec.masterUserPassword)", first, func(t *testing.T, q queued) {
		var resets int
		q.AWS.OnCreate = func(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
			w := desired.RuntimeObject().(*acktest.Widget)
			metav1.SetMetaDataAnnotation(&w.ObjectMeta, acktest.LastPassword, w.PasswordName())
			q.AWS.Live = acktest.Clone(w)
			return desired, nil
		}
		q.AWS.OnUpdate = func(desired, _ acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
			if delta.DifferentAt("Spec.MasterUserPassword") {
				resets++
			}
			return q.AWS.OnCreate(desired.DeepCopy())
		}
		q.rest()
		q.declare("{description: a, " + second + "}")
		assert.Equal(t, 1, q.rest())
		assert.Empty(t, q.advisory())

		q.declare("{description: b, " + second + "}")
		q.rest()
		q.Annotate(ignore.Annotation, "")
		assert.Zero(t, q.rest())
		assert.Equal(t, 1, resets, "only the edit of the reference sets the password")
	})
}

func TestASizeThatHasGrownPastAnEditHasLandedIt(t *testing.T) {
	asKind(t, "rds", "DBInstance", "onchange(spec.allocatedStorage)", "allocatedStorage: 100", func(t *testing.T, q queued) {
		q.rest()
		q.live().AllocatedStorage = new(int64(180))
		q.declare("allocatedStorage: 150")
		assert.Zero(t, q.rest())
		q.declare("allocatedStorage: 200")
		assert.Equal(t, 1, q.rest())
		q.declare("allocatedStorage: 190")
		assert.Equal(t, 1, q.rest(), "it is for AWS to refuse an edit that shrinks it")
	})
}

func TestAFormIsNotTestedDailyWhereUpdatesAreCostly(t *testing.T) {
	asKind(t, "ecs", "TaskDefinition", "learn(spec.description)", "description: ours", func(t *testing.T, q queued) {
		q.keep(respell)
		assert.Equal(t, 2, q.rest())
		time.Sleep(72 * time.Hour)
		assert.Zero(t, q.rest())
	})
}

func TestADefaultIsStoredWhenItsRuleGoesAndNeverWhileTheRulesAreInvalid(t *testing.T) {
	inQueue(t, "undeclared(spec)", "description: ours", "{description: ours, version: filled}", func(t *testing.T, q queued) {
		q.AWS.LateInitialized = []string{"Version"}
		q.rest()
		q.Annotate(ignore.Annotation, "undeclared(spec.polices)")
		q.rest()
		_, terminal := q.Condition(ackv1alpha1.ConditionTypeTerminal)
		require.True(t, terminal)
		q.assertStored("description: ours")

		q.AWS.LateInitialized = nil // So that only the form can bring it.
		q.Annotate(ignore.Annotation, "undeclared(spec.policies)")
		assert.Zero(t, q.rest())
		q.assertStored("{description: ours, version: filled}")
	})
}

// asNodegroup refuses a release of another version, as EKS does, and picks one where none is given.
func (q queued) asNodegroup() {
	q.AWS.LateInitialized = []string{"ReleaseVersion"}
	q.AWS.OnCreate = func(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
		w := acktest.Clone(desired.RuntimeObject()).(*acktest.Widget)
		if w.Spec.ReleaseVersion == nil {
			w.Spec.ReleaseVersion = new(*w.Spec.Version + ".0")
		}
		if !strings.HasPrefix(*w.Spec.ReleaseVersion, *w.Spec.Version) {
			return nil, acktest.ErrRefused
		}
		q.AWS.Live = w
		return desired, nil
	}
	q.AWS.OnUpdate = func(desired, _ acktypes.AWSResource, _ *ackcompare.Delta) (acktypes.AWSResource, error) {
		return q.AWS.OnCreate(desired)
	}
	q.AWS.OnRead = func(latest acktypes.AWSResource) (acktypes.AWSResource, error) {
		latest.RuntimeObject().(*acktest.Widget).Status.RunningVersion = *q.live().Version
		return latest, nil
	}
}

func TestTheOldReleaseIsNotSentWithANewVersionNorBroughtBack(t *testing.T) {
	for _, rules := range []string{"undeclared(spec)", "onchange(spec)", "learn(spec)", "spec.releaseVersion"} {
		t.Run(rules, func(t *testing.T) {
			asKind(t, "eks", "Nodegroup", rules, `version: "1.30"`, func(t *testing.T, q queued) {
				q.asNodegroup()
				assert.Zero(t, q.rest())
				q.declare(`version: "1.31"`)
				assert.Equal(t, 1, q.rest())
				assert.Equal(t, q.spec(`version: "1.31"`), q.lastSent())

				q.declare(`{version: "1.31", description: a}`)
				assert.Equal(t, 1, q.rest())
				q.assertLive(`{version: "1.31", releaseVersion: "1.31.0", description: a}`)
				q.assertStored(`{version: "1.31", description: a}`)
			})
		})
	}
}

func TestAZoneIsSentOneWayToNameItsVPCs(t *testing.T) {
	for _, rules := range []string{"undeclared(spec)", "onchange(spec)", "undeclared(spec.vpcs)"} {
		t.Run(rules, func(t *testing.T) {
			asKind(t, "route53", "HostedZone", rules, "vpc: {vpcID: first}", func(t *testing.T, q queued) {
				q.keep(func(w *acktest.Widget) {
					if w.Spec.VPC != nil {
						require.Empty(t, w.Spec.VPCs, "the controller refuses both")
						w.Spec.VPC, w.Spec.VPCs = nil, []*acktest.WidgetVPC{w.Spec.VPC}
					}
				})
				assert.Zero(t, q.rest())
				q.live().VPCs = append(q.live().VPCs, &acktest.WidgetVPC{ID: "theirs"})
				q.declare("{description: a, vpc: {vpcID: first}}")
				assert.Equal(t, 1, q.rest())
				q.assertLive("{description: a, vpcs: [{vpcID: first}, {vpcID: theirs}]}")

				q.declare("{description: a, vpc: {vpcID: second}}")
				assert.Equal(t, 1, q.rest())
				q.assertLive("{description: a, vpcs: [{vpcID: second}, {vpcID: theirs}]}")
				q.assertStored("{description: a, vpc: {vpcID: second}}")
				assert.True(t, q.Synced())
			})
		})
	}
}

func TestOmitGetsAValueCreatedAndThenLeavesItOut(t *testing.T) {
	inQueue(t, "omit(spec.description)", "{description: ours, policies: [a]}", "", func(t *testing.T, q queued) {
		// Only an Update can set the description, and one without it leaves it alone.
		q.AWS.OnCreate = func(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
			q.AWS.Live = acktest.Clone(desired.RuntimeObject())
			q.live().Description = nil
			return desired, nil
		}
		q.AWS.OnUpdate = func(desired, _ acktypes.AWSResource, _ *ackcompare.Delta) (acktypes.AWSResource, error) {
			before := q.live().Description
			q.AWS.Live = acktest.Clone(desired.RuntimeObject())
			q.live().Description = cmp.Or(q.live().Description, before)
			return desired, nil
		}
		assert.Equal(t, 1, q.rest())
		q.assertLive("{description: ours, policies: [a]}")

		q.live().Description = new("theirs")
		q.declare("{description: edited, policies: [a]}")
		assert.Zero(t, q.rest())
		q.declare("{description: edited, policies: [b]}")
		assert.Equal(t, 1, q.rest())
		assert.Equal(t, q.spec("policies: [b]"), q.lastSent())
		q.assertStored("{description: edited, policies: [b]}")
	})
}

func TestAKeyThatLeavesASensitiveDocumentIsRemoved(t *testing.T) {
	asKind(t, "ssm", "Parameter", "undeclared(spec.value)", `value: '{"kept":1,"dropped":true}'`, func(t *testing.T, q queued) {
		q.rest()
		q.live().Value = new(`{"kept":1,"dropped":true,"theirs":"x"}`)
		q.declare(`value: '{"kept":2}'`)
		assert.Equal(t, 1, q.rest())
		q.assertLive(`value: '{"kept":2,"theirs":"x"}'`)
	})
}

func TestWhatAWSFilledInGoesWithAnEditedElementOnlyWhereAnUpdateNeedsIt(t *testing.T) {
	for kind, want := range map[string]string{"Distribution": "{name: a, size: 2, weight: 7}", "CachePolicy": "{name: a, size: 2}"} {
		for _, rules := range []string{"learn(spec.parts)", "undeclared(spec.parts)"} {
			t.Run(kind+" "+rules, func(t *testing.T) {
				asKind(t, "cloudfront", kind, rules, "parts: [{name: a, size: 1}]", func(t *testing.T, q queued) {
					q.AWS.OnCreate = func(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
						answer := desired.DeepCopy()
						answer.RuntimeObject().(*acktest.Widget).Spec.Parts[0].Weight = 7
						q.AWS.Live = acktest.Clone(answer.RuntimeObject())
						return answer, nil
					}
					assert.Zero(t, q.rest())
					q.declare("parts: [{name: a, size: 2}]")
					assert.Equal(t, 1, q.rest())
					assert.Equal(t, q.spec("parts: ["+want+"]"), q.lastSent())
					q.assertStored("parts: [{name: a, size: 2}]")
				})
			})
		}
	}
}
