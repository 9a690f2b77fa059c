package selective_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackerr "github.com/aws-controllers-k8s/runtime/pkg/errors"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/internal/reconcile"
	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/pkg/selective"
)

const sharing = "undeclared(spec.policies), onchange(spec.description)"

func (q queued) assertStopped(why string) {
	q.t.Helper()
	before := q.record()
	cost := q.queue.RunFor(time.Minute)
	assert.Zero(q.t, cost.Creates+cost.Updates)
	assert.Equal(q.t, before, q.record())
	message, recoverable := q.Condition(ackv1alpha1.ConditionTypeRecoverable)
	assert.True(q.t, recoverable)
	assert.Contains(q.t, message, why)
	assert.False(q.t, q.Synced())
}

func TestABadRecordRemovesAndAppliesNothing(t *testing.T) {
	for name, spoil := range map[string]func(string) string{
		"cut":     func(text string) string { return text[:len(text)-3] },
		"garbled": strings.ToLower,
		"copied":  func(text string) string { return strings.Replace(text, "uid-1", "uid-2", 1) },
		"prose":   func(string) string { return `{"policies": ["b"]}` },
	} {
		t.Run(name, func(t *testing.T) {
			inQueue(t, sharing, "{description: old, policies: [a, b]}", "", func(t *testing.T, q queued) {
				q.rest()
				q.Annotate(applied, spoil(q.record()))
				q.declare("{description: new, policies: [a]}")
				q.queue.Restart()
				assert.Zero(t, q.rest())

				q.declare("{description: newer}")
				q.rest()
				q.assertLive("{description: newer, policies: [b]}")
			})
		})
	}
}

func TestANewerRecordStopsWritesAndIsLeftAlone(t *testing.T) {
	for name, live := range map[string]string{"create": "", "update": "policies: [b]"} {
		t.Run(name, func(t *testing.T) {
			inQueue(t, sharing, "policies: [a]", live, func(t *testing.T, q queued) {
				q.Annotate(applied, "3:anything")
				q.assertStopped("newer release")
				q.Annotate(ignore.Annotation, "")
				q.rest()
				q.assertLive("policies: [a]")
				assert.Equal(t, "3:anything", q.record())
			})
		})
	}
}

func TestPastTheLimitNothingIsWritten(t *testing.T) {
	tooMany := make([]string, 6_000)
	for i := range tooMany {
		tooMany[i] = fmt.Sprintf("%x", sha256.Sum256([]byte{byte(i), byte(i >> 8)}))
	}
	for name, live := range map[string]string{"create": "", "update": "policies: [a]"} {
		t.Run(name, func(t *testing.T) {
			inQueue(t, sharing, "policies: [a]", live, func(_ *testing.T, q queued) {
				if live != "" {
					q.rest()
				}
				q.Edit(func(o client.Object) { o.(*acktest.Widget).Spec.Policies = tooMany })
				q.assertStopped("limit of 224 KiB")
				q.declare("policies: [b]")
				q.rest()
				q.assertLive("policies: [b]")
			})
		})
	}
}

func TestWithoutItsRecordNothingIsSent(t *testing.T) {
	for name, live := range map[string]string{"create": "", "update": "policies: [a]"} {
		t.Run(name, func(t *testing.T) {
			inQueue(t, sharing, "policies: [a]", live, func(_ *testing.T, q queued) {
				if q.Edit(func(client.Object) { q.AWS.ResourceDescriptor().MarkManaged(q.Resource()) }); live != "" {
					q.rest()
				}
				q.queue.OnKubernetesWrite = func(func() error) error { return errors.New("denied by a webhook") }
				q.declare("policies: [b]")
				q.assertStopped("denied by a webhook")
				q.queue.OnKubernetesWrite = nil
				q.rest()
				q.assertLive("policies: [b]")
			})
		})
	}
}

func TestAConcurrentChangeIsNeverOverwritten(t *testing.T) {
	for nth := range 5 {
		t.Run(fmt.Sprint("before write ", nth+1), func(t *testing.T) {
			inQueue(t, sharing, "{description: first, policies: [a, b]}", "", func(t *testing.T, q queued) {
				q.createBare(nil)
				writes := 0
				q.queue.OnKubernetesWrite = func(write func() error) error {
					if writes++; writes == nth+1 {
						var w acktest.Widget
						require.NoError(t, q.Client.Get(t.Context(), client.ObjectKeyFromObject(q.Stored), &w))
						w.Spec, w.Annotations["note"] = q.spec("{description: second, policies: [a, c]}"), "theirs"
						require.NoError(t, q.Client.Update(t.Context(), &w))
					}
					return write()
				}
				q.rest()
				require.Greater(t, writes, nth)
				q.assertStored("{description: second, policies: [a, c]}")
				q.assertLive("{description: second, policies: [a, c]}")
				assert.Equal(t, "theirs", q.Stored.GetAnnotations()["note"])
			})
		})
	}
}

func TestARecordThatIsRemovedMeanwhileLosesNoEdit(t *testing.T) {
	inQueue(t, sharing, "policies: [a, b]", "", func(t *testing.T, q queued) {
		q.rest()
		q.declare("policies: [a]")
		q.queue.OnKubernetesWrite = func(write func() error) error {
			q.queue.OnKubernetesWrite = nil
			q.Annotate(applied, "")
			return write()
		}
		assert.Equal(t, 1, q.rest())
		q.assertLive("policies: [a]")
	})
}

func TestAReadOnlyResourceKeepsItsRecordForLater(t *testing.T) {
	inQueue(t, sharing, "{description: old, policies: [a, b]}", "", func(t *testing.T, q queued) {
		q.rest()
		q.Annotate(ackv1alpha1.AnnotationReadOnly, "true")
		q.declare("{description: new, policies: [a]}")
		cost := q.queue.RunUntilRest()
		assert.Zero(t, cost.Updates+cost.KubernetesWrites)

		q.Annotate(ackv1alpha1.AnnotationReadOnly, "")
		q.rest()
		q.assertLive("{description: new, policies: [a]}")
	})
}

func TestADeletionAppliesNoEdit(t *testing.T) {
	inQueue(t, sharing, "{description: old, protected: true}", "", func(t *testing.T, q queued) {
		q.rest()
		q.declare("{description: new, protected: false}")
		require.NoError(t, q.Client.Delete(t.Context(), q.Stored))
		cost := q.queue.RunUntil(func() bool { return q.AWS.Live == nil })
		assert.Equal(t, 1, cost.KubernetesWrites, "only the finalizer is written")
		require.Equal(t, 1, cost.Updates)
		assert.Equal(t, q.spec("{description: old, protected: false}"), q.AWS.Writes[1].Sent.(*acktest.Widget).Spec)
	})
}

func TestACreationEndsIfUpdateIsNotImplemented(t *testing.T) {
	for name, err := range map[string]error{"plain": ackerr.NotImplemented, "terminal": ackerr.NewTerminalError(ackerr.NotImplemented)} {
		t.Run(name, func(t *testing.T) {
			inQueue(t, "spec.policies", "policies: [ours]", "", func(t *testing.T, q queued) {
				q.createBare(nil)
				q.AWS.OnUpdate = func(_, latest acktypes.AWSResource, _ *ackcompare.Delta) (acktypes.AWSResource, error) {
					return latest, err
				}
				assert.Equal(t, 1, q.rest())
				q.assertDriftIsLeftAlone()
			})
		})
	}
}

func TestReplacingAResourceThatIsBeingCreated(t *testing.T) {
	begin := func(q queued) (saved map[string]string) {
		q.createBare(nil)
		q.queue.RunUntil(func() bool { return q.AWS.Live != nil })
		return maps.Clone(q.Stored.GetAnnotations())
	}
	t.Run("it is finished", func(t *testing.T) {
		inQueue(t, "spec.policies", "policies: [ours]", "", func(_ *testing.T, q queued) {
			begin(q)
			q.Annotate(applied, "")
			q.rest()
			q.assertLive("policies: [ours]")
			q.assertDriftIsLeftAlone()
		})
	})
	t.Run("it stays finished", func(t *testing.T) {
		inQueue(t, "spec.policies", "policies: [ours]", "", func(_ *testing.T, q queued) {
			begin(q)
			q.Annotate(applied, "")
			q.live().Policies = []string{"ours"}
			q.rest()
			q.assertDriftIsLeftAlone()
		})
	})
	t.Run("rules that come back later find no creation", func(t *testing.T) {
		inQueue(t, "spec.policies", "policies: [ours]", "", func(t *testing.T, q queued) {
			begin(q)
			q.Edit(func(o client.Object) { o.SetAnnotations(nil) })
			q.rest()
			q.live().Policies = []string{"theirs"}
			q.Annotate(ignore.Annotation, "spec.policies")
			assert.Zero(t, q.rest())
		})
	})
	t.Run("a saved copy does not revive it during a later failure", func(t *testing.T) {
		inQueue(t, "spec.policies", "policies: [ours]", "", func(t *testing.T, q queued) {
			saved := begin(q)
			q.rest()
			q.live().Policies = []string{"theirs"}
			q.AWS.OnRead = func(latest acktypes.AWSResource) (acktypes.AWSResource, error) {
				return latest, errors.New("throttled")
			}
			q.Edit(func(o client.Object) { o.SetAnnotations(saved) })
			q.queue.RunFor(time.Second)
			q.AWS.OnRead = nil
			assert.Zero(t, q.rest())
			q.assertLive("policies: [theirs]")
		})
	})
}

func TestAWriteOnlyValueThatTheControllerDoesNotCompare(t *testing.T) {
	inQueue(t, "writeonly(spec.protected)", "protected: true", "", func(t *testing.T, q queued) {
		q.keep(func(w *acktest.Widget) { w.Spec.Protected = nil })
		assert.Zero(t, q.rest())
		q.declare("protected: false")
		require.Equal(t, 1, q.rest())
		assert.Equal(t, q.spec("protected: false"), q.AWS.Writes[1].Sent.(*acktest.Widget).Spec)
		assert.True(t, q.AWS.Writes[1].Delta.DifferentAt("Spec.Protected"))
		assert.True(t, q.Synced())
	})
}

func TestANormalizerBesideTheRecord(t *testing.T) {
	inQueue(t, "onchange(spec.description), undeclared(spec.parts)", "{description: old, policies: [A], parts: [{zone: a}, {zone: b}]}", "",
		func(t *testing.T, q queued) {
			q.keep(lowerPolicies)
			assert.Zero(t, q.rest())
			q.live().Description, q.live().Parts = new("theirs"), append(q.live().Parts, acktest.WidgetPart{Zone: "theirs"})
			assert.Zero(t, q.rest())
			q.declare("{description: new, policies: [A], parts: [{zone: a}]}")
			assert.Equal(t, 1, q.rest())
			q.assertLive("{description: new, policies: [a], parts: [{zone: a}, {zone: theirs}]}")
			q.assertStored("{description: new, policies: [A], parts: [{zone: a}]}")
		}, selective.WithNormalizer(lowerPolicies))

	t.Run("on a field that it rewrites", func(t *testing.T) {
		inQueue(t, "undeclared(spec.policies)", "policies: [A, B]", "", func(t *testing.T, q queued) {
			q.keep(lowerPolicies)
			assert.Zero(t, q.rest())
			assert.Equal(t, []string{"a", "b"}, q.live().Policies)
			assert.True(t, q.Synced())
		}, selective.WithNormalizer(lowerPolicies))
	})
}

func TestFilterTheDescriptorAndExplainAgree(t *testing.T) {
	const rules = sharing + ", writeonly(spec.protected), learn(spec.parts)"
	inQueue(t, rules, "{description: old, protected: true, policies: [a, b], parts: [{zone: a}]}", "", func(t *testing.T, q queued) {
		q.keep(func(w *acktest.Widget) { w.Spec.Protected, w.Spec.Parts[0].Size = nil, 1 })
		q.rest()
		*q.live() = q.spec("{description: theirs, policies: [a, b, theirs], parts: [{zone: a, size: 1}]}")
		wrapped, err := selective.Wrap(widgets)
		require.NoError(t, err)

		for edit, want := range map[string]string{
			"{description: old, protected: true, policies: [a, b], parts: [{zone: a}]}":  "",
			"{description: new, protected: true, policies: [a, b], parts: [{zone: a}]}":  "Description",
			"{description: old, protected: false, policies: [a, b], parts: [{zone: a}]}": "Protected",
			"{description: old, protected: true, policies: [a], parts: [{zone: a}]}":     "Policies",
			"{description: old, protected: true, policies: [a, b], parts: [{zone: b}]}":  "Parts",
		} {
			declared := acktest.Clone(q.Stored).(*acktest.Widget)
			declared.Spec = q.spec(edit)
			resource := acktest.Widgets{}.ResourceFromRuntimeObject
			explained, err := wrapped[0].(*reconcile.Factory).Kind.Explain(resource(declared), resource(q.AWS.Live))
			require.NoError(t, err)
			_, uncovered := explained.Split()
			assert.Equal(t, want != "", len(uncovered) > 0, edit)
			for _, d := range uncovered {
				assert.Contains(t, d.Path, "spec."+strings.ToLower(want))
			}
			for _, descriptor := range []acktypes.AWSResourceDescriptor{wrapped[0].ResourceDescriptor(), acktest.Widgets{Wired: true}} {
				delta := descriptor.Delta(resource(declared), resource(q.AWS.Live))
				assert.Len(t, delta.Differences, min(1, len(want)), edit)
				assert.Equal(t, want != "", delta.DifferentAt("Spec."+want), edit)
			}
		}
	})
}

func TestALaggingReadOfOneEditDoesNotLandTheNext(t *testing.T) {
	inQueue(t, sharing, "description: first", "", func(t *testing.T, q queued) {
		q.rest()
		show := func(spec string) {
			q.AWS.OnRead = func(latest acktypes.AWSResource) (acktypes.AWSResource, error) {
				latest.RuntimeObject().(*acktest.Widget).Spec = q.spec(spec)
				return latest, nil
			}
		}
		show("description: first")
		for _, edit := range []string{"description: second", "description: third"} {
			q.declare(edit)
			require.Equal(t, 1, q.queue.RunFor(time.Second).Updates)
		}
		show("description: second")
		q.declare("{description: third, policies: [a]}")
		q.queue.RunFor(time.Second)
		q.AWS.OnRead = nil
		q.rest()
		q.assertLive("{description: third, policies: [a]}")
	})
}

func TestTheRemovalOfAllThatASpecHadLands(t *testing.T) {
	inQueue(t, sharing, "policies: [ours]", "policies: [ours, theirs]", func(_ *testing.T, q queued) {
		q.rest()
		q.declare("{}")
		q.rest()
		q.assertLive("policies: [theirs]")
	})
}
