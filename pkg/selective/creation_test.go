package selective_test

import (
	"cmp"
	"errors"
	"testing"
	"time"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/aws/smithy-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

// These are spelled out because they are stored: resources in users' clusters carry them.
const (
	marker  = "services.k8s.aws/ignore-fields-creating"
	applied = "services.k8s.aws/ignore-fields-applied"
)

// createBare makes Create apply none of the spec, and end with the given error.
func (s scenario) createBare(err error) {
	s.AWS.OnCreate = func(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
		var stored acktest.Widget
		require.NoError(s.t, s.Client.Get(s.t.Context(), client.ObjectKeyFromObject(s.Stored), &stored))
		assert.Contains(s.t, stored.Annotations[applied], "2:uid-1:", "the record is stored before Create")
		s.AWS.Live = &acktest.Widget{}
		return desired, err
	}
}

func (s scenario) assertDriftIsLeftAlone() {
	s.t.Helper()
	assert.NotContains(s.t, s.Stored.GetAnnotations(), marker)
	s.live().Policies = []string{"theirs"}
	writes := len(s.AWS.Writes)
	s.Step()
	assert.Len(s.t, s.AWS.Writes, writes)
	assert.True(s.t, s.Synced())
}

func TestCreationIsWhole(t *testing.T) {
	for name, err := range map[string]error{"plain": nil, "with a requeue": requeue.Needed(errors.New("created"))} {
		t.Run(name, func(t *testing.T) {
			s := start(t, "spec.policies", "policies: [ours]", "")
			s.createBare(err)
			// The second round is a re-creation after an outside delete.
			for range 2 {
				s.AWS.Live = nil
				s.Step()
				assert.False(t, s.Synced(), "a declared value has yet to arrive")
				s.live().Policies = []string{"early"}
				s.Step()
				s.assertLive("policies: [ours, early]")
				s.assertStored("policies: [ours]")
				assert.Len(t, s.Stored.GetFinalizers(), 1)
				s.assertDriftIsLeftAlone()
			}
		})
	}
}

func TestCreationWithOneChangeAReconcile(t *testing.T) {
	inQueue(t, "spec.policies", "{description: d, policies: [a, b, c, d, e, f, g]}", "", func(t *testing.T, q queued) {
		q.createBare(nil)
		q.AWS.OnUpdate = func(desired, _ acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
			assert.False(t, q.Synced())
			if want := desired.RuntimeObject().(*acktest.Widget).Spec; delta.DifferentAt("Spec.Description") {
				q.live().Description = want.Description
			} else {
				q.live().Policies = want.Policies[:len(q.live().Policies)+1]
			}
			return desired, nil
		}
		assert.Equal(t, 8, q.queue.RunFor(time.Minute).Updates)
		q.assertLive("{description: d, policies: [a, b, c, d, e, f, g]}")
		q.assertDriftIsLeftAlone()
	})
}

func TestCreationWaitsForABusyResource(t *testing.T) {
	s := start(t, "spec.policies", "policies: [ours]", "")
	s.AWS.Busy = true
	s.Step()
	s.Step()
	// While it was busy, the read only echoed the spec.
	s.AWS.Busy, s.live().Policies = false, nil
	s.Step()
	s.assertLive("policies: [ours]")
	s.assertDriftIsLeftAlone()
}

func TestFailedCreateDoesNotFlipAnnotations(t *testing.T) {
	s := start(t, "spec.policies", "policies: [ours]", "")
	s.AWS.OnCreate = func(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
		return desired, &smithy.GenericAPIError{Code: "LimitExceeded"}
	}
	var first string
	for range 2 {
		_, err := s.ReconcileObject(t.Context(), s.Stored)
		require.Error(t, err)
		assert.Empty(t, s.Stored.GetFinalizers())
		first = cmp.Or(first, s.Stored.GetAnnotations()[applied], "a record")
		assert.Equal(t, first, s.Stored.GetAnnotations()[applied], "changing it would start another reconcile at once")
		time.Sleep(2 * time.Millisecond)
	}

	s.AWS.Live = &acktest.Widget{}
	s.Annotate(ackv1alpha1.AnnotationAdoptionPolicy, "adopt-or-create")
	s.Step()
	s.assertDriftIsLeftAlone()
}

func TestNoCreationPhase(t *testing.T) {
	t.Run("annotated later", func(t *testing.T) {
		s := start(t, "", "policies: [ours]", "")
		s.Step()
		s.Annotate(ignore.Annotation, "spec.policies")
		s.assertDriftIsLeftAlone()
	})
	t.Run("a marker copied from another resource", func(t *testing.T) {
		s := start(t, "spec.policies", "policies: [ours]", "policies: [theirs]")
		s.Annotate(marker, "uid-0")
		s.Step()
		assert.Empty(t, s.AWS.Writes)
		s.assertDriftIsLeftAlone()
	})
	t.Run("rules removed meanwhile", func(t *testing.T) {
		s := start(t, "spec.policies", "policies: [ours]", "")
		s.Step()
		s.Annotate(ignore.Annotation, "")
		s.Step()
		assert.Empty(t, s.Stored.GetAnnotations())
	})
}

func TestWhatAdoptionFillsInIsNotOwned(t *testing.T) {
	for _, rules := range []string{"undeclared(spec)", "onchange(spec)"} {
		t.Run(rules, func(t *testing.T) {
			s := start(t, rules, "policies: [ours, old]", "")
			s.AWS.Live = acktest.Object(t, s.AWS, "", "{description: theirs, policies: [ours, old, theirs]}")
			s.Annotate(ackv1alpha1.AnnotationAdoptionPolicy, "adopt")
			s.Annotate(ackv1alpha1.AnnotationAdoptionFields, "{}")
			declare := func(spec string) {
				s.Edit(func(o client.Object) { o.(*acktest.Widget).Spec = s.spec(spec) })
				s.Step()
			}
			s.Step()
			s.Step()
			s.assertStored("{description: theirs, policies: [ours, old, theirs]}")

			declare("policies: [ours]")
			s.assertLive("{description: theirs, policies: [ours, theirs]}")

			declare("policies: [ours, theirs]")
			declare("policies: [ours]")
			s.assertLive("{description: theirs, policies: [ours]}")
		})
	}
}

func TestWhatAdoptionFilledInIsTheUsersOnceTheyEditTheFieldAndKeepIt(t *testing.T) {
	inQueue(t, "undeclared(spec.policies)", "{}", "", func(_ *testing.T, q queued) {
		q.AWS.Live = acktest.Object(q.t, q.AWS, "", "policies: [kept, dropped]")
		q.Annotate(ackv1alpha1.AnnotationAdoptionPolicy, "adopt")
		q.Annotate(ackv1alpha1.AnnotationAdoptionFields, "{}")
		q.rest()
		q.declare("policies: [kept, new]")
		q.rest()
		q.assertLive("policies: [kept, dropped, new]")
		q.declare("policies: [new]")
		q.queue.Restart()
		q.rest()
		q.assertLive("policies: [dropped, new]")
	})
}
