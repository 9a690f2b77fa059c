package conformance

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	ackerr "github.com/aws-controllers-k8s/runtime/pkg/errors"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/test/internal/released"
)

// habits are the ways of an AWS service and its controller. The files of stories describe each.
type habits struct {
	Keeps []struct {
		Field       string
		Sent, Reads any
	}
	Later                                              []string
	Generates                                          object
	Async, Unsynced, Unimplemented, OneChange, Shuffle bool
}

// service is an in-memory AWS with habits.
type service struct {
	*acktest.Memory
	habits
	t      *testing.T
	random *rand.Rand
	// fails is "before" or "after" until an Update has failed so.
	fails string
}

func newService(t *testing.T, kind string, h habits) *service {
	s := &service{Memory: &acktest.Memory{AWSResourceManagerFactory: released.Factories[kind]}, habits: h, t: t, random: rand.New(rand.NewPCG(1, 1))}
	s.OnCreate, s.OnUpdate, s.OnRead = s.create, s.update, s.read
	return s
}

// change replaces fields of an object's spec whole. A nil one is removed.
func change(t *testing.T, kind acktypes.AWSResourceManagerFactory, o client.Object, changes object) {
	fields := fieldsOf(t, o)
	maps.Copy(fields, changes)
	acktest.Spec(o).Set(acktest.Spec(acktest.Object(t, kind, "", encode(fields))))
}

// set changes fields in AWS, where the resource then exists.
func (s *service) set(changes object) {
	if s.Live == nil {
		s.Live = acktest.Object(s.t, s, "", "{}")
	}
	change(s.t, s, s.Live, changes)
	regroup(s.Live)
}

// receive returns AWS's form of what it was sent. It has an entry for each field that AWS holds now.
func (s *service) receive(desired acktypes.AWSResource) object {
	sent, forms := fieldsOf(s.t, desired.RuntimeObject()), object{}
	if s.Live != nil {
		for name := range fieldsOf(s.t, s.Live) {
			forms[name] = nil
		}
	}
	maps.Copy(forms, sent)
	for _, form := range s.Keeps {
		if meaning(form.Sent) == meaning(sent[form.Field]) {
			forms[form.Field] = form.Reads
		}
	}
	return forms
}

func (s *service) create(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
	created := desired.DeepCopy()
	if s.Generates != nil {
		change(s.t, s, created.RuntimeObject(), s.Generates)
	}
	forms := s.receive(created)
	maps.DeleteFunc(forms, func(name string, _ any) bool { return slices.Contains(s.Later, name) })
	s.set(forms)
	identified(created.RuntimeObject())
	return created, nil
}

func (s *service) update(desired, latest acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
	if s.Unimplemented {
		return ackcondition.WithTerminalCondition(latest.DeepCopy(), ackerr.NotImplemented), ackerr.Terminal
	}
	fails := s.fails
	s.fails = ""
	if fails != "before" {
		forms := s.receive(desired)
		if s.OneChange {
			first := firstDifferent(desired.RuntimeObject(), delta)
			forms = object{first: forms[first]}
		}
		s.set(forms)
	}
	if fails != "" {
		return latest, errors.New("the connection was reset")
	}
	return s.accepted(desired)
}

// accepted is the answer of an Update that AWS has accepted.
func (s *service) accepted(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
	updated := desired.DeepCopy()
	if s.Async || s.Unsynced {
		ackcondition.SetSynced(updated, corev1.ConditionFalse, new("modifying"), nil)
	}
	if s.Async {
		return updated, requeue.NeededAfter(errors.New("modifying"), 10*time.Second)
	}
	return updated, nil
}

// firstDifferent returns the JSON name of the spec's first field that a delta holds.
func firstDifferent(o client.Object, delta *ackcompare.Delta) (name string) {
	for field := range acktest.Spec(o).Type().Fields() {
		if name, _, _ = strings.Cut(field.Tag.Get("json"), ","); delta.DifferentAt("Spec." + field.Name) {
			break
		}
	}
	return name
}

func (s *service) read(latest acktypes.AWSResource) (acktypes.AWSResource, error) {
	if s.Shuffle {
		fields := fieldsOf(s.t, latest.RuntimeObject())
		s.shuffle(fields)
		change(s.t, s, latest.RuntimeObject(), fields)
	}
	identified(latest.RuntimeObject())
	return latest, nil
}

func (s *service) shuffle(value any) {
	switch value := value.(type) {
	case []any:
		s.random.Shuffle(len(value), func(i, j int) { value[i], value[j] = value[j], value[i] })
		for _, element := range value {
			s.shuffle(element)
		}
	case object:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			s.shuffle(value[name])
		}
	}
}
