//go:build soak

package soak

import (
	"errors"
	"reflect"
	"slices"
	"sync"
	"time"

	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/test/internal/fakeiam"
	"github.com/ack-ignore/ackignore/test/internal/released"
)

const record = "services.k8s.aws/ignore-fields-applied"

// subject is a resource, and what its owner and others can do to it.
type subject struct {
	*soak
	kind kind

	mutex sync.Mutex
	model
	// elements is the last number given out.
	elements int
	edited   time.Time
	// forgotten is set from the loss of the record until a new one is seen.
	forgotten bool
	// atNextRead holds outside writes to values that AWS only takes whole. One that landed between the controller's
	// read and its Update would be lost under any design, so they wait for a read.
	atNextRead []func()
}

func (s *subject) declared() client.Object {
	declared := s.kind.declare(s.model)
	declared.SetNamespace(namespace)
	declared.SetName(s.name)
	return declared
}

func (s *subject) fetch() (client.Object, error) {
	stored := reflect.New(reflect.TypeOf(s.declared()).Elem()).Interface().(client.Object)
	return stored, s.Client.Get(s.t.Context(), client.ObjectKey{Namespace: namespace, Name: s.name}, stored)
}

func (s *subject) stored() client.Object {
	stored, err := s.fetch()
	require.NoError(s.t, err)
	return stored
}

func isSynced(stored client.Object) bool {
	descriptor := released.Factories[reflect.TypeOf(stored).Elem().Name()].ResourceDescriptor()
	synced := ackcondition.Synced(descriptor.ResourceFromRuntimeObject(stored))
	return synced != nil && synced.Status == corev1.ConditionTrue && synced.ObservedGeneration == stored.GetGeneration()
}

func (s *subject) create(rules string) {
	s.own, s.elements, s.edited = []int{1, 2}, 2, time.Now()
	declared := s.declared()
	declared.SetAnnotations(map[string]string{ignore.Annotation: rules})
	require.NoError(s.t, s.Client.Create(s.t.Context(), declared))
}

// edit adds an element, removes one, or does both, and may change the setting.
func (s *subject) edit() {
	// Without a record an edit is only the starting point.
	if s.forgotten = s.forgotten && s.stored().GetAnnotations()[record] == ""; s.forgotten {
		return
	}
	before, choice := s.declared(), s.random.IntN(3)
	if choice != 0 || len(s.own) == 1 {
		s.elements++
		s.own = append(s.own, s.elements)
	}
	if choice != 1 {
		i := s.random.IntN(len(s.own) - 1)
		s.own = slices.Delete(s.own, i, i+1)
		s.count("own removals")
	}
	if s.random.IntN(2) == 0 {
		s.setting, s.overridden = s.setting+1, false
	}
	require.NoError(s.t, s.Client.Patch(s.t.Context(), s.declared(), client.MergeFrom(before)))
	s.edited = time.Now()
	s.count("spec edits")
}

func (s *subject) addFromOutside() {
	s.elements++
	element := s.elements
	add := func() {
		if err := s.kind.add(s.t.Context(), s.name, element); !errors.Is(err, errNotCreated) && assert.NoError(s.t, err) {
			s.theirs = append(s.theirs, element)
			s.count("outside additions")
		}
	}
	if _, isWhole := s.kind.(queues); isWhole {
		s.atNextRead = append(s.atNextRead, add)
	} else {
		add()
	}
}

// hasLanded reports whether nothing is left for the record to apply. Until then a race with the edit has two right ends.
func (s *subject) hasLanded() bool {
	if time.Since(s.edited) < 3*longestLag || !isSynced(s.stored()) {
		return false
	}
	live, err := s.kind.live(s.t.Context(), s.name)
	require.NoError(s.t, err)
	return slices.Equal(slices.Sorted(slices.Values(live)), slices.Sorted(slices.Values(s.kind.want(s.model))))
}

// override changes a role's values under onchange and under a bare path.
func (s *subject) override() {
	k, isRole := s.kind.(roles)
	if !isRole || !s.hasLanded() {
		return
	}
	edited := s.edited
	s.atNextRead = append(s.atNextRead, func() {
		if s.edited.Equal(edited) && k.iam.With(s.name, func(r *fakeiam.Role) { r.MaxSessionDuration, r.Description = theirSession, "theirs" }) {
			s.overridden, s.described = true, true
			s.count("outside changes")
		}
	})
}

func (s *subject) loseRecord() {
	if s.hasLanded() {
		require.NoError(s.t, s.Client.Patch(s.t.Context(), s.declared(), client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"annotations":{"`+record+`":null}}}`))))
		s.forgotten = true
		s.count("lost records")
	}
}

func (s *subject) beforeRead() {
	for _, write := range s.atNextRead {
		write()
	}
	s.atNextRead = nil
}

// locked runs one of the methods above.
func (s *subject) locked(do func(*subject)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	do(s)
}

func (s *subject) assertConverged(t require.TestingT) {
	stored := s.stored()
	live, err := s.kind.live(s.t.Context(), s.name)
	require.NoError(t, err, s.name)
	assert.Empty(t, s.atNextRead, "%s is read", s.name)
	assert.ElementsMatch(t, s.kind.want(s.model), live, "%s holds every own edit and all that is someone else's, and no more", s.name)
	assert.True(t, isSynced(stored), "%s is synced", s.name)
	assert.NotEmpty(t, stored.GetAnnotations()[record], "%s has a record", s.name)

	// ACK fills in fields that no rule touches, so only the declared ones are compared.
	storedSpec := acktest.Spec(stored)
	for field, value := range acktest.Spec(s.declared()).Fields() {
		if !value.IsZero() {
			assert.Equal(t, value.Interface(), storedSpec.FieldByIndex(field.Index).Interface(), "%s of %s is not rewritten", field.Name, s.name)
		}
	}
}
