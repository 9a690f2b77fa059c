package conformance

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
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
)

// habits are the ways of an AWS service and its controller. The files of stories describe each.
type habits struct {
	Keeps []struct {
		Field       string
		Sent, Reads any
	}
	Later, LateInit, Unread []string
	Overlooks               struct {
		Field string
		While object
	}
	Generates           object
	Lag                 int
	InSteps, OneElement string

	Async, Unsynced, Unimplemented, OneChange, Shuffle, Quiet, OwnClient bool
}

// service is an in-memory AWS with habits.
type service struct {
	*acktest.Memory
	habits
	t      *testing.T
	random *rand.Rand
	// fails is "before", "halfway" or "after" until an Update has failed so.
	fails string
	// These count down the Updates and reads that still have the habit.
	busy, waits, stale int
	// past holds each state that AWS has had, and taken the argument of each write that it took.
	past  []snapshot
	taken []client.Object
}

type snapshot struct {
	fields object
	since  time.Time
}

var errInjected = errors.New("the connection was reset")

func newService(t *testing.T, kind string, h habits) *service {
	factory := factoryOf(kind)
	s := &service{Memory: &acktest.Memory{AWSResourceManagerFactory: factory, OwnClient: h.OwnClient}, habits: h, t: t, random: rand.New(rand.NewPCG(1, 1))}
	s.OnCreate, s.OnUpdate, s.OnRead = s.create, s.update, s.read
	if h.Unread != nil || h.Overlooks.Field != "" {
		s.AWSResourceManagerFactory = hooked{factory, factory.ResourceDescriptor(), s}
	}
	for _, name := range h.LateInit {
		s.LateInitialized = append(s.LateInitialized, s.goName(name))
	}
	for _, name := range h.Unread {
		s.Memory.Unread = append(s.Memory.Unread, s.goName(name))
	}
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
	s.past = append(s.past, snapshot{fieldsOf(s.t, s.Live), time.Now()})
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

// answer is what a Create or an Update returns when AWS has made these forms of its argument.
func (s *service) answer(desired acktypes.AWSResource, forms object) acktypes.AWSResource {
	answer := desired.DeepCopy()
	if !s.Quiet {
		change(s.t, s, answer.RuntimeObject(), s.readable(forms))
		regroup(answer.RuntimeObject())
	}
	return answer
}

// readable leaves out the fields that the controller never takes from AWS.
func (s *service) readable(fields object) object {
	fields = maps.Clone(fields)
	maps.DeleteFunc(fields, func(name string, _ any) bool { return slices.Contains(s.habits.Unread, name) })
	return fields
}

func (s *service) create(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
	created := desired.DeepCopy()
	if s.Generates != nil {
		change(s.t, s, created.RuntimeObject(), s.Generates)
	}
	forms := s.receive(created)
	maps.DeleteFunc(forms, func(name string, _ any) bool { return slices.Contains(s.Later, name) })
	s.set(forms)
	s.taken = append(s.taken, acktest.Clone(desired.RuntimeObject()))
	identified(created.RuntimeObject())
	return s.answer(created, forms), nil
}

func (s *service) update(desired, latest acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
	if result, err := s.turnAway(desired, latest); result != nil {
		return result, err
	}
	forms := s.receive(desired)
	maps.DeleteFunc(forms, func(name string, _ any) bool { return !s.sends(name, desired, delta) })
	answer := s.answer(desired, forms)
	s.slowDown(forms)

	fails := s.fails
	s.fails = ""
	switch fails {
	case "before":
		return latest, errInjected
	case "halfway":
		s.set(s.removalsOf(forms))
		s.Calls(nil, acktest.ErrRefused)
		if s.Async {
			return latest, requeue.NeededAfter(acktest.ErrRefused, 10*time.Second)
		}
		return latest, acktest.ErrRefused
	}
	s.set(forms)
	s.taken = append(s.taken, acktest.Clone(desired.RuntimeObject()))
	if fails == "after" {
		return latest, errInjected
	}
	return s.accepted(answer)
}

// turnAway returns a resource if the Update ends without having changed anything.
func (s *service) turnAway(desired, latest acktypes.AWSResource) (acktypes.AWSResource, error) {
	sent := fieldsOf(s.t, desired.RuntimeObject())
	switch {
	case s.Unimplemented:
		s.Calls()
		return ackcondition.WithTerminalCondition(latest.DeepCopy(), ackerr.NotImplemented), ackerr.Terminal
	case s.waits > 0:
		s.waits--
		s.Calls()
		waiting := desired.DeepCopy()
		ackcondition.SetSynced(waiting, corev1.ConditionFalse, new("waiting"), nil)
		return waiting, nil
	case s.busy > 0:
		s.busy--
		s.Calls(acktest.ErrRefused)
		return desired.DeepCopy(), requeue.NeededAfter(acktest.ErrRefused, 10*time.Second)
	case slices.ContainsFunc(s.LateInit, func(name string) bool { return sent[name] == nil }):
		return latest, acktest.ErrRefused
	}
	return nil, nil
}

// sends reports whether an Update gives AWS a field.
func (s *service) sends(name string, desired acktypes.AWSResource, delta *ackcompare.Delta) bool {
	switch {
	case name == s.overlooked(fieldsOf(s.t, desired.RuntimeObject())):
		return false
	case s.OneChange:
		return slices.Index(s.different(delta), name) == 0
	case slices.Contains(s.habits.Unread, name):
		return s.differsAt(delta, name)
	}
	return true
}

// slowDown cuts an Update down to one step of a version, and to one element of a list.
func (s *service) slowDown(forms object) {
	live := fieldsOf(s.t, s.Live)
	if version, is := forms[s.InSteps].(string); is {
		forms[s.InSteps] = stepTowards(live[s.InSteps].(string), version)
	}
	if sent, is := forms[s.OneElement]; is {
		have, want := elementsOf(live[s.OneElement]), elementsOf(sent)
		if surplus := without(have, want); len(surplus) > 0 {
			forms[s.OneElement] = without(have, surplus[:1])
		} else if lacking := without(want, have); len(lacking) > 0 {
			forms[s.OneElement] = append(have, lacking[0])
		}
	}
}

func elementsOf(list any) []any {
	elements, _ := normalForm(list).([]any)
	return elements
}

func without(elements, others []any) []any {
	return slices.DeleteFunc(slices.Clone(elements), func(element any) bool {
		return slices.ContainsFunc(others, func(other any) bool { return encode(other) == encode(element) })
	})
}

// removalsOf returns AWS's lists without the elements that an Update drops, and without those that it adds.
func (s *service) removalsOf(forms object) object {
	left := object{}
	for name, value := range fieldsOf(s.t, s.Live) {
		if have := elementsOf(value); have != nil {
			left[name] = without(have, without(have, elementsOf(forms[name])))
		}
	}
	return left
}

// accepted ends an Update that AWS has accepted.
func (s *service) accepted(updated acktypes.AWSResource) (acktypes.AWSResource, error) {
	if s.Async || s.Unsynced {
		ackcondition.SetSynced(updated, corev1.ConditionFalse, new("modifying"), nil)
	}
	if s.Async {
		return updated, requeue.NeededAfter(errors.New("modifying"), 10*time.Second)
	}
	return updated, nil
}

func (s *service) read(latest acktypes.AWSResource) (acktypes.AWSResource, error) {
	shown := fieldsOf(s.t, s.Live)
	if s.stale > 0 || s.Lag > 0 {
		earlier := s.earlier()
		for name := range shown {
			shown[name] = nil
		}
		maps.Copy(shown, earlier)
		change(s.t, s, latest.RuntimeObject(), s.readable(shown))
	}
	return s.show(latest, shown), nil
}

// earlier returns the state that a stale or lagging read shows. The resource itself is found at once.
func (s *service) earlier() object {
	i := len(s.past) - 1
	if s.stale > 0 {
		s.stale--
		i = max(i-1, 0)
	}
	for i > 0 && time.Since(s.past[i].since) < time.Duration(s.Lag)*time.Second {
		i--
	}
	return s.past[i].fields
}

// show ends a read that found these fields.
func (s *service) show(latest acktypes.AWSResource, shown object) acktypes.AWSResource {
	if s.Shuffle {
		fields := fieldsOf(s.t, latest.RuntimeObject())
		s.shuffle(fields)
		change(s.t, s, latest.RuntimeObject(), fields)
	}
	s.report(identified(latest.RuntimeObject()), shown)
	return latest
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
