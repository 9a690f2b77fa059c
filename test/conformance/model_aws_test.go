package conformance

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/internal/acktest"
)

// longestLag is just under the time that the controller allows.
const longestLag = 5*time.Second - 10*time.Millisecond

// state holds the contents of each field.
type state map[string]contents

// version is a state of AWS, and when reads start to show it.
type version struct {
	state
	visible time.Time
}

// call makes a call to AWS or Kubernetes, which may fail before or after it takes effect. After a crash they all fail.
func (h *history) call(do func() error) error {
	if h.crashed {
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
	return errInjected
}

func (h *history) live() state { return h.versions[len(h.versions)-1].state }

// store changes AWS. Reads show its versions in order.
func (h *history) store(change func(state)) {
	next := version{state{}, time.Now()}
	for _, f := range h.fields {
		next.state[f.name] = contents{}
		if h.versions != nil {
			maps.Copy(next.state[f.name], h.live()[f.name])
		}
	}
	if h.lags && h.versions != nil {
		next.visible = next.visible.Add(pick(h, 0, time.Second, longestLag))
	}
	change(next.state)
	h.versions = append(h.versions, next)
	h.aws.set(nil)
}

// form is what AWS makes of a value. It keeps the ID of an element that is sent again without it, since a form
// that changes with every Update cannot be learnt.
func (h *history) form(f *field, value, before string) string {
	switch {
	case f.respelt && value != "" && !strings.HasSuffix(value, suffix):
		return value + suffix
	case f.filled && value == present && before != "":
		return before
	case f.filled && value == present:
		h.ids++
		return fmt.Sprint("id-", h.ids)
	}
	return value
}

func (h *history) read(latest acktypes.AWSResource) (acktypes.AWSResource, error) {
	if err := h.call(func() error { return nil }); err != nil {
		return latest, err
	}
	for len(h.versions) > 1 && !h.versions[1].visible.After(time.Now()) {
		h.versions = h.versions[1:]
	}
	h.shown = h.versions[0].state
	fields := object{}
	if h.GroupVersionKind().Kind == "Bucket" {
		fields["tagging"] = object{} // Its controller reads no tags so.
	}
	for _, f := range h.fields {
		if !f.hidden {
			fields[f.name] = f.write(h.shown[f.name])
		}
	}
	change(h.t, h.aws, latest.RuntimeObject(), fields)
	regroup(latest.RuntimeObject())
	return h.aws.read(latest)
}

// receive takes apart what was sent. Anything that is neither the user's nor someone else's fails the test.
func (h *history) receive(desired acktypes.AWSResource) state {
	fields, sent := fieldsOf(h.t, desired.RuntimeObject()), state{}
	for _, f := range h.fields {
		c, ok := f.parse(fields[f.name], h.shown[f.name])
		require.True(h.t, ok, "%s is sent with something invented: %s", f.name, encode(fields[f.name]))
		sent[f.name] = c
	}
	return sent
}

// apply replaces fields whole, as most of AWS's calls do.
func (h *history) apply(sent state, applies func(*field) bool) {
	h.store(func(live state) {
		for _, f := range h.fields {
			if f.hidden || applies(f) {
				for _, key := range f.keys() {
					live[f.name].set(key, h.form(f, sent[f.name][key], live[f.name][key]))
				}
			}
		}
	})
}

func (h *history) create(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
	sent := h.receive(desired)
	return desired, h.call(func() error {
		h.log("  Create %v", sent)
		for _, f := range h.fields {
			require.Equal(h.t, f.declared, sent[f.name], "Create carries %s as declared", f.name)
			f.created()
		}
		h.apply(sent, func(f *field) bool { return !slices.Contains(h.aws.Later, f.name) })
		identified(desired.RuntimeObject())
		return nil
	})
}

func (h *history) update(desired, latest acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
	sent := h.receive(desired)
	h.log("  Update of %s sends %v after reading %v", h.aws.different(delta)[0], sent, h.shown)
	for _, f := range h.fields {
		for _, key := range f.keys() {
			require.True(h.t, f.maySend(key, h.shown[f.name][key], sent[f.name][key]), "the Update may not send this for %s of %s", key, f.name)
		}
		f.sent(sent[f.name])
	}
	err := h.call(func() error {
		h.apply(sent, func(f *field) bool {
			return !h.aws.OneChange || f.name == h.aws.different(delta)[0]
		})
		return nil
	})
	if err != nil {
		return latest, err
	}
	return h.aws.accepted(desired.DeepCopy())
}

func (h *history) serve(aws *acktest.Memory) {
	aws.OnCreate, aws.OnUpdate, aws.OnRead = h.create, h.update, h.read
}
