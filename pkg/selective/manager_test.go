package selective_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/pkg/selective"
)

func TestWhateverUpdateReturnsIsStoredAsDeclared(t *testing.T) {
	const declared, live = "{description: new, parts: [{zone: a, weight: 1}]}", "{version: '2', parts: [{zone: a, weight: 9}]}"
	failure := errors.New("throttled")
	for name, answer := range map[string]func(desired, latest acktypes.AWSResource) (acktypes.AWSResource, error){
		"its argument":         func(desired, _ acktypes.AWSResource) (acktypes.AWSResource, error) { return desired, nil },
		"a fresh read":         func(desired, _ acktypes.AWSResource) (acktypes.AWSResource, error) { return desired.DeepCopy(), nil },
		"latest with an error": func(_, latest acktypes.AWSResource) (acktypes.AWSResource, error) { return latest, failure },
		"a typed nil": func(desired, _ acktypes.AWSResource) (acktypes.AWSResource, error) {
			return reflect.Zero(reflect.TypeOf(desired)).Interface().(acktypes.AWSResource), failure
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, "spec.version, spec.parts[*].weight", declared, live)
			var want error
			s.AWS.OnUpdate = func(desired, latest acktypes.AWSResource, _ *ackcompare.Delta) (result acktypes.AWSResource, err error) {
				result, want = answer(desired, latest)
				return result, want
			}
			_, err := s.ReconcileObject(t.Context(), s.Stored)
			assert.Equal(t, want, err)
			require.Len(t, s.AWS.Writes, 1)
			assert.Equal(t, s.spec("{description: new, version: '2', parts: [{zone: a, weight: 9}]}"), s.AWS.Writes[0].Sent.(*acktest.Widget).Spec)
			s.assertStored(declared)
		})
	}
}

func TestTheServicesFormOfTheRestIsStored(t *testing.T) {
	s := start(t, "spec.parts[*].weight", "{description: new, parts: [{zone: a, weight: 1}]}", "parts: [{zone: a, weight: 9}]")
	s.AWS.OnUpdate = func(desired, _ acktypes.AWSResource, _ *ackcompare.Delta) (acktypes.AWSResource, error) {
		answer := desired.DeepCopy()
		spec := &answer.RuntimeObject().(*acktest.Widget).Spec
		spec.Description, spec.Parts[0].Size = new("NEW"), 5
		return answer, nil
	}
	s.Step()
	s.assertStored("{description: NEW, parts: [{zone: a, weight: 1}]}")
}

func TestLateInitialisationSkipsIgnoredFields(t *testing.T) {
	s := start(t, "spec.version, spec.parts[*].weight", "{description: new, parts: [{zone: a}]}", "{version: '2', policies: [filled], parts: [{zone: a, weight: 9}]}")
	s.AWS.LateInitialized = []string{"Version", "Policies"}
	s.AWS.OnUpdate = func(desired, _ acktypes.AWSResource, _ *ackcompare.Delta) (acktypes.AWSResource, error) {
		s.live().Description = new("new")
		return desired, nil
	}
	for range 2 {
		s.Step()
		s.assertStored("{description: new, policies: [filled], parts: [{zone: a}]}")
		assert.True(t, s.Synced())
	}
}

func TestBadRulesStopEveryWriteUntilFixed(t *testing.T) {
	for name, live := range map[string]string{"create": "", "update": "description: theirs"} {
		t.Run(name, func(t *testing.T) {
			s := start(t, "spec.descripton\nspec.parts[0]", "{description: secret, policies: [a]}", live)
			assert.Zero(t, s.Step())
			message, terminal := s.Condition(ackv1alpha1.ConditionTypeTerminal)
			assert.True(t, terminal)
			assert.Regexp(t, `line 1, column 6.*spec\.description\?.*line 2, column 11`, message)
			assert.NotContains(t, message, "secret")
			assert.Empty(t, s.AWS.Writes)

			s.Annotate(ignore.Annotation, "spec.description")
			s.Step()
			assert.Equal(t, []string{"a"}, s.live().Policies)
			assert.True(t, s.Synced())
		})
	}
}

func TestAmbiguityWritesNothingAndRetries(t *testing.T) {
	s := start(t, "spec.parts[*].weight", "parts: [{zone: a, size: 2}, {zone: b, size: 2}]", "parts: [{zone: b, weight: 7}, {zone: a, weight: 3}]")
	assert.Positive(t, s.Step().RequeueAfter)
	message, recoverable := s.Condition(ackv1alpha1.ConditionTypeRecoverable)
	assert.True(t, recoverable)
	assert.Contains(t, message, "key(")
	assert.False(t, s.Synced())
	assert.Empty(t, s.AWS.Writes)

	s.Annotate(ignore.Annotation, "spec.parts[*].weight, key(spec.parts, zone)")
	s.Step()
	s.assertLive("parts: [{zone: a, size: 2, weight: 3}, {zone: b, size: 2, weight: 7}]")
}

func TestDeletion(t *testing.T) {
	for rules, want := range map[string]string{
		"spec.description":     "{description: theirs, protected: false, parts: [{zone: c, weight: 1}, {zone: d}]}",
		"spec.typo":            "",
		"spec.parts[*].weight": "",
	} {
		t.Run(rules, func(t *testing.T) {
			s := start(t, rules, "{description: ours, protected: false, parts: [{zone: a}, {zone: b}]}",
				"{description: theirs, protected: true, parts: [{zone: c, weight: 1}, {zone: d}]}")
			require.NoError(t, s.Client.Delete(t.Context(), s.Stored))
			s.Step()
			if want == "" {
				assert.Empty(t, s.AWS.Writes, "the last Update is skipped")
			} else {
				require.Len(t, s.AWS.Writes, 1)
				assert.Equal(t, s.spec(want), s.AWS.Writes[0].Sent.(*acktest.Widget).Spec)
				assert.False(t, s.AWS.Writes[0].Delta.DifferentAt("Spec.Description"))
			}
			assert.Nil(t, s.AWS.Live)
			assert.True(t, apierrors.IsNotFound(s.Client.Get(t.Context(), client.ObjectKeyFromObject(s.Stored), s.Stored)))
		})
	}
}

func lowerPolicies(w *acktest.Widget) {
	for i, policy := range w.Spec.Policies {
		w.Spec.Policies[i] = strings.ToLower(policy)
	}
}

func TestNormalizerOnlyCompares(t *testing.T) {
	s := start(t, "spec.version", "policies: [A]", "policies: [a]", selective.WithNormalizer(lowerPolicies))
	s.Step()
	assert.Empty(t, s.AWS.Writes)

	s.AWS.OnUpdate = func(desired, _ acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
		assert.Equal(t, []string{"A", "B"}, delta.Differences[0].A)
		answer := desired.DeepCopy()
		lowerPolicies(answer.RuntimeObject().(*acktest.Widget))
		answer.RuntimeObject().(*acktest.Widget).Spec.Description = new("filled")
		return answer, nil
	}
	s.Edit(func(o client.Object) { o.(*acktest.Widget).Spec.Policies = []string{"A", "B"} })
	s.Step()
	require.Len(t, s.AWS.Writes, 1)
	assert.Equal(t, []string{"A", "B"}, s.AWS.Writes[0].Sent.(*acktest.Widget).Spec.Policies)
	s.assertStored("{policies: [A, B], description: filled}")
}

func TestOffMeansOff(t *testing.T) {
	for name, c := range map[string]struct {
		gate            bool
		rules, advisory string
	}{
		"gate off":           {false, "spec.policies", "SelectiveReconciliation=true"},
		"gate off, bad rule": {false, "typo", "SelectiveReconciliation=true"},
		"no rules":           {true, "# none", ""},
	} {
		t.Run(name, func(t *testing.T) {
			acktest.SetGate(t, c.gate)
			s := startWith(t, acktest.Options{}, c.rules, "policies: [A]", "", selective.WithNormalizer(lowerPolicies))
			for range 2 {
				s.Step()
				s.assertLive("policies: [A]")
				message, advised := s.Condition(ackv1alpha1.ConditionTypeAdvisory)
				assert.Equal(t, c.advisory != "", advised)
				assert.Contains(t, message, c.advisory)
				assert.Len(t, s.Stored.GetAnnotations(), 1)
				s.live().Policies = []string{"a"}
			}
		})
	}
}

func TestReadOneGetsTheOriginal(t *testing.T) {
	s := start(t, "spec.description", "{}", "")
	manager, err := s.Manager()
	require.NoError(t, err)
	res := s.Resource()
	got, _ := manager.ReadOne(context.Background(), res)
	assert.Same(t, res, got, "a missing resource is answered with the argument")
}

// The runtime updates such a resource unless its own gate for that annotation is on.
func TestRulesHoldWhereReadOnlyHasNoEffect(t *testing.T) {
	s := start(t, "spec.policies", "description: ours", "policies: [theirs]")
	s.Annotate(ackv1alpha1.AnnotationReadOnly, "true")
	manager, err := s.Manager()
	require.NoError(t, err)
	desired := s.Resource()
	latest, err := manager.ReadOne(t.Context(), desired)
	require.NoError(t, err)
	updated, err := manager.Update(t.Context(), desired.DeepCopy(), latest, acktest.Widgets{}.Delta(desired, latest))
	require.NoError(t, err)
	s.assertLive("{description: ours, policies: [theirs]}")
	assert.Equal(t, s.spec("description: ours"), updated.RuntimeObject().(*acktest.Widget).Spec)
}
