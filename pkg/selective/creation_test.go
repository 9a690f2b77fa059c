package selective_test

import (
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

// marker is spelled out because it is stored: resources in users' clusters carry it.
const marker = "services.k8s.aws/ignore-fields-creating"

// createBare makes Create apply none of the spec, and end with the given error.
func (s scenario) createBare(err error) {
	s.AWS.OnCreate = func(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
		var stored acktest.Widget
		require.NoError(s.t, s.Client.Get(s.t.Context(), client.ObjectKeyFromObject(s.Stored), &stored))
		assert.Equal(s.t, "uid-1", stored.Annotations[marker], "the marker is stored before Create")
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
	s := start(t, "spec.policies", "{description: d, policies: [a, b, c, d, e]}", "")
	s.createBare(nil)
	s.AWS.OnUpdate = func(desired, _ acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
		if want := desired.RuntimeObject().(*acktest.Widget).Spec; delta.DifferentAt("Spec.Description") {
			s.live().Description = want.Description
		} else {
			s.live().Policies = want.Policies[:len(s.live().Policies)+1]
		}
		return desired, nil
	}
	for range 6 {
		assert.Less(t, s.Step().RequeueAfter, time.Minute)
		assert.False(t, s.Synced())
	}
	s.Step()
	s.assertLive("{description: d, policies: [a, b, c, d, e]}")
	s.assertDriftIsLeftAlone()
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

func TestCreationEndsThoughAWSNeverAgrees(t *testing.T) {
	for rules, wantUpdates := range map[string]int{"spec.policies, spec.description": 3, "spec.policies": 1} {
		t.Run(rules, func(t *testing.T) {
			s := start(t, rules, "description: '8.0'", "")
			s.Step()
			s.live().Description = new("8.0.35")
			s.AWS.OnUpdate = func(desired, _ acktypes.AWSResource, _ *ackcompare.Delta) (acktypes.AWSResource, error) {
				return desired, nil
			}
			for range wantUpdates {
				assert.Contains(t, s.Stored.GetAnnotations(), marker)
				s.Step()
			}
			assert.NotContains(t, s.Stored.GetAnnotations(), marker)
		})
	}
}

func TestFailedCreateDoesNotFlipAnnotations(t *testing.T) {
	s := start(t, "spec.policies", "policies: [ours]", "")
	s.AWS.OnCreate = func(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
		return desired, &smithy.GenericAPIError{Code: "LimitExceeded"}
	}
	for range 2 {
		_, err := s.ReconcileObject(t.Context(), s.Stored)
		require.Error(t, err)
		assert.Empty(t, s.Stored.GetFinalizers())
		assert.Contains(t, s.Stored.GetAnnotations(), marker, "removing it would start another reconcile at once")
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
