package conformance

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/ack-ignore/ackignore/internal/acktest"
)

// manners are the habits that only the model has.
type manners struct {
	// lag is the longest time for which a read may hide a write.
	lag time.Duration
	// diffs makes an Update send only the elements that differ from the read, and oneElement only the first of them.
	diffs, oneElement bool
	// deaf counts down the Updates that AWS takes and does not follow, and idle those that make no call and end well.
	deaf, idle int
	// echoes counts down the reads that find the resource busy, and so only repeat the spec.
	echoes int
}

// state holds the contents of each field.
type state map[string]contents

// version is a state of AWS, when it was written, and when reads start to show it.
type version struct {
	state
	written, visible time.Time
}

// call makes a call to AWS or Kubernetes, which may fail before or after it takes effect. After a crash they all fail.
func (h *history) call(do func() error) error {
	if h.crashed {
		h.round.faulted = true
		return errInjected
	}
	if h.callsToFault--; h.callsToFault != 0 {
		return do()
	}
	after := h.random.IntN(2) == 0
	if h.crashed = h.crashes; after {
		_ = do()
	}
	h.log("  a call fails; it took effect: %t; it is a crash: %t", after, h.crashed)
	h.round.faulted = true
	return errInjected
}

func (h *history) live() state {
	if h.versions == nil {
		return nil
	}
	return h.versions[len(h.versions)-1].state
}

// store changes AWS.
func (h *history) store(change func(state)) {
	next := version{state{}, time.Now(), time.Now()}
	for _, f := range h.fields {
		next.state[f.name] = contents{}
		maps.Copy(next.state[f.name], h.live()[f.name])
	}
	if h.versions != nil {
		next.visible = next.visible.Add(pick(h, 0, 0, h.lag/10, h.lag/2, h.lag))
	}
	change(next.state)
	for _, f := range h.fields {
		for key, value := range next.state[f.name] {
			f.places[key].held[value] = true
		}
	}
	h.versions = append(h.versions, next)
	if h.aws.Live == nil {
		h.aws.set(nil)
	}
}

// form is what AWS makes of a value.
func (h *history) form(f *field, value string) string {
	switch {
	case f.respelt && value != "" && !strings.HasSuffix(value, suffix):
		return value + suffix
	case f.filled && value == present:
		h.ids++
		return fmt.Sprint("id-", h.ids)
	case f.lateInit && value == "":
		return "30"
	}
	return value
}

// visible returns what a read shows. Writes show in order, but a stale read goes back to before the last one.
func (h *history) visible() state {
	i := 0
	for i+1 < len(h.versions) && !h.versions[i+1].visible.After(time.Now()) {
		i++
	}
	if h.aws.stale > 0 {
		h.aws.stale--
		if i > 0 && time.Since(h.versions[i].written) < h.lag {
			i--
		}
	}
	return h.versions[i].state
}

func (h *history) read(latest acktypes.AWSResource) (acktypes.AWSResource, error) {
	if err := h.call(func() error { return nil }); err != nil {
		return latest, err
	}
	if h.echoes > 0 {
		return h.echo(latest), nil
	}
	shown, fields := h.visible(), object{}
	h.round.reads = append(h.round.reads, shown)
	if h.GroupVersionKind().Kind == "Bucket" {
		fields["tagging"] = object{} // Its controller reads no tags so.
	}
	agrees := true
	for _, f := range h.fields {
		f.read(shown[f.name], h.live()[f.name])
		agrees = agrees && maps.Equal(shown[f.name], f.declared)
		if !f.hidden {
			fields[f.name] = f.write(shown[f.name])
		}
	}
	for _, f := range h.fields {
		f.met = f.met || agrees && h.rules() == ""
	}
	change(h.t, h.aws, latest.RuntimeObject(), h.aws.readable(fields))
	regroup(latest.RuntimeObject())
	return h.aws.show(latest, fields), nil
}

func (h *history) echo(latest acktypes.AWSResource) acktypes.AWSResource {
	h.log("  a read only repeats the spec")
	h.echoes--
	h.round.echoed = true
	acktest.Spec(latest.RuntimeObject()).Set(acktest.Spec(acktest.Object(h.t, h.aws, "", h.spec())))
	identified(latest.RuntimeObject())
	ackcondition.SetSynced(latest, corev1.ConditionFalse, new("modifying"), nil)
	return latest
}

// parse takes a resource apart. Anything that is neither the user's nor someone else's fails the test.
func (h *history) parse(res acktypes.AWSResource) state {
	fields, parsed := fieldsOf(h.t, res.RuntimeObject()), state{}
	for _, f := range h.fields {
		c, ok := f.parse(fields[f.name], func(key string) []string { return slices.Sorted(maps.Keys(f.places[key].held)) })
		require.True(h.t, ok, "%s holds something invented: %s", f.name, encode(fields[f.name]))
		parsed[f.name] = c
	}
	return parsed
}

// apply writes keys, of which an empty one is removed. It returns the forms that an answer would hold.
func (h *history) apply(writes state) object {
	forms := object{}
	h.store(func(live state) {
		for _, f := range h.fields {
			for _, key := range slices.Sorted(maps.Keys(writes[f.name])) {
				before := live[f.name][key]
				live[f.name].set(key, h.form(f, writes[f.name][key]))
				f.wrote(key, before, live[f.name][key])
			}
			if writes[f.name] != nil && (f.respelt || f.filled || f.lateInit) {
				forms[f.name] = f.write(live[f.name])
			}
		}
	})
	return forms
}

// whole returns a write of every key, as most of AWS's calls make.
func (f *field) whole(sent contents) contents {
	all := contents{}
	for key := range f.values {
		all[key] = sent[key]
	}
	return all
}

func (h *history) create(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
	sent, writes := h.parse(desired), state{}
	var forms object
	err := h.call(func() error {
		h.log("  Create %v", sent)
		for _, f := range h.fields {
			if !f.lateInit || len(f.declared) > 0 {
				require.Equal(h.t, f.declared, f.plainly(sent[f.name]), "Create carries %s as declared", f.name)
			}
			if f.created(); h.rules() == "" {
				f.forgotten()
			}
			if writes[f.name] = f.whole(sent[f.name]); slices.Contains(h.aws.Later, f.name) {
				maps.DeleteFunc(writes[f.name], func(_, value string) bool { return value != "" })
			}
		}
		forms = h.apply(writes)
		maps.DeleteFunc(forms, func(name string, _ any) bool { return slices.Contains(h.aws.Later, name) })
		return nil
	})
	if err != nil {
		return desired, err
	}
	identified(desired.RuntimeObject())
	return h.answer(desired, forms), nil
}

// answer leaves a field that no rule touches as it was sent, so that the stored spec stays the model's.
func (h *history) answer(desired acktypes.AWSResource, forms object) acktypes.AWSResource {
	answer, sent := h.aws.answer(desired, forms), fieldsOf(h.t, desired.RuntimeObject())
	for _, f := range h.fields {
		if !f.touched() {
			change(h.t, h.aws, answer.RuntimeObject(), object{f.name: sent[f.name]})
		}
	}
	return answer
}

func (h *history) update(desired, latest acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
	if h.round.echoed {
		h.aws.Calls()
		return latest, requeue.NeededAfter(errors.New("modifying"), 10*time.Second)
	}
	sent, given, different := h.parse(desired), h.parse(latest), h.aws.different(delta)
	h.log("  Update of %v sends %v after reading %v", different, sent, h.round.reads)
	h.checkUpdate(sent, different)
	if result, err := h.aws.turnAway(desired, latest); result != nil {
		h.log("  it is turned away: %v", err)
		h.round.turnedAway = true
		return result, err
	}

	if h.idle > 0 {
		h.log("  it makes no call")
		h.idle--
		h.passOver()
		h.aws.Calls()
		return desired, nil
	}
	isDeaf := h.deaf > 0
	if isDeaf {
		h.log("  AWS does not follow it")
		h.deaf--
		h.passOver()
		for _, f := range h.fields {
			for key := range f.values {
				f.mayHaveLanded(key)
			}
		}
	}

	writes := state{}
	for _, f := range h.fields {
		// Nothing could tell that AWS did not follow a hidden value.
		if h.aws.sends(f.name, desired, delta) && (!isDeaf || f.hidden) {
			writes[f.name] = h.writesOf(f, sent[f.name], given[f.name], slices.Contains(different, f.name))
		}
	}
	var forms object
	err := h.call(func() error {
		forms = h.apply(writes)
		h.log("  AWS has %v", h.live())
		for _, f := range h.fields {
			if f.met = f.met || h.rules() != ""; slices.Equal(different, []string{f.name}) && !f.steps && !f.hidden {
				for key := range f.values {
					f.mayHaveLanded(key)
				}
			}
		}
		return nil
	})
	if err != nil {
		return latest, err
	}
	return h.aws.accepted(h.answer(desired, forms))
}

// passOver follows an Update that ends well and does nothing.
func (h *history) passOver() {
	h.passedOver = true
	for _, f := range h.fields {
		for key := range f.values {
			if f.creating {
				f.excuse(key)
			}
		}
	}
}

// writesOf returns the keys that an Update writes in one field.
func (h *history) writesOf(f *field, sent, latest contents, differs bool) contents {
	switch {
	case f.hidden && len(sent) == 0, f.steps && !differs:
		return nil
	case f.steps:
		return contents{"it": stepTowards(h.live()[f.name]["it"], sent["it"])}
	case len(f.values) == 1, f.filled, !h.diffs:
		return f.whole(sent)
	}
	writes := contents{}
	for _, key := range f.keys() {
		if sent[key] != latest[key] {
			writes[key] = sent[key]
			if h.oneElement {
				break
			}
		}
	}
	return writes
}
