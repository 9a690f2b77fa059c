package conformance

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

var (
	firstHistory = flag.Int("first-history", 0, "the seed of the first history that TestHistories plays")
	histories    = flag.Int("histories", 96, "how many histories it plays")
)

// TestHistories plays random histories against the model in model_owner_test.go. Nothing foreign is removed, every
// own edit lands, each history comes to rest with the spec as declared, and then nothing is written.
func TestHistories(t *testing.T) {
	acktest.SetGate(t, true)
	for seed := *firstHistory; seed < *firstHistory+*histories; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { newHistory(t, seed).play() })
		})
	}
}

// history is one resource, its AWS and the model of each of its fields.
type history struct {
	*acktest.Queue
	t      *testing.T
	random *rand.Rand
	fields []*field
	// last is the place that was last changed, to which the next change often returns.
	last struct {
		*field
		key string
	}
	start time.Time
	trace []string

	aws      *service
	lags     bool
	versions []version
	// shown is what the last read found.
	shown state
	ids   int

	callsToFault     int
	crashes, crashed bool
}

func pick[T any](h *history, among ...T) T { return among[h.random.IntN(len(among))] }

func (h *history) oneIn(n int) bool { return h.random.IntN(n) == 0 }

func (h *history) log(format string, args ...any) {
	h.trace = append(h.trace, fmt.Sprintf("%9.3f ", time.Since(h.start).Seconds())+fmt.Sprintf(format, args...))
}

func newHistory(t *testing.T, seed int) *history {
	h := &history{t: t, random: rand.New(rand.NewPCG(uint64(seed), 0)), start: time.Now()}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("\n" + strings.Join(h.trace, "\n"))
		}
	})
	layout := layouts[seed%len(layouts)]
	h.aws, h.lags = newService(t, layout.kind, habits{Async: h.oneIn(4), Unsynced: h.oneIn(6), OneChange: h.oneIn(4), Shuffle: h.oneIn(4)}), !h.oneIn(3)
	h.serve(h.aws.Memory)
	for _, s := range layout.subjects {
		f := newField(s)
		f.ruling, h.fields = pick(h, s.rulings(h.aws.Shuffle)...), append(h.fields, f)
		if h.oneIn(3) {
			h.aws.Later = append(h.aws.Later, s.name)
		}
		for _, key := range s.keys() {
			f.declared.set(key, h.declarable(f, key))
		}
	}
	if h.oneIn(4) {
		h.find()
	}
	options := acktest.Options{Account: account, ReconcileID: seed/len(layouts)%2 == 0}
	h.log("%s %+v, lags: %t, skips echoes: %t", layout.kind, h.aws.habits, h.lags, options.ReconcileID)
	h.log("rules %q, spec %v", h.rules(), h.declared())
	h.Queue = acktest.NewQueue(t, h.aws.Memory, acktest.Object(t, h.aws, h.rules(), h.spec()), options)
	h.OnKubernetesWrite, h.OnKubernetesCall = h.call, h.call
	return h
}

// find starts with a resource that was created some time ago, and that others have changed since.
func (h *history) find() {
	h.store(func(live state) {
		for _, f := range h.fields {
			for _, key := range f.keys() {
				live[f.name].set(key, h.form(f, pick(h, f.declared[key], h.value(f, key)), ""))
			}
			f.recordLost()
		}
	})
	h.log("AWS has %v", h.live())
}

func (h *history) rules() string {
	var texts []string
	for _, f := range h.fields {
		texts = append(texts, f.ruling.text)
	}
	return strings.TrimSpace(strings.Join(texts, "\n"))
}

func (h *history) declared() state {
	all := state{}
	for _, f := range h.fields {
		all[f.name] = f.declared
	}
	return all
}

func (h *history) spec() string {
	fields := object{}
	for _, f := range h.fields {
		fields[f.name] = f.write(f.declared)
	}
	return acktest.SpecJSON(h.t, acktest.Object(h.t, h.aws, "", encode(fields)))
}

// value picks one for a key, or none.
func (h *history) value(f *field, key string) string {
	if !f.required && h.random.IntN(5) < 2 {
		return ""
	}
	return pick(h, f.values[key]...)
}

// declarable keeps the user from declaring what the outsider adds, where only AWS's ID would tell the two apart.
func (h *history) declarable(f *field, key string) string {
	if key == "theirs" {
		return ""
	}
	return h.value(f, key)
}

func (h *history) play() {
	for range 4 {
		for range 1 + h.random.IntN(9) {
			pick(h, h.edit, h.edit, h.edit, h.edit, h.regret, h.regret, h.outsider, h.outsider, h.outsider, h.outsider,
				h.fault, h.fault, h.fault, h.restart, h.changeRule, pick(h, h.forget, h.forget, h.destroy, h.pause))()
			if h.oneIn(4) {
				h.step()
			} else if !h.oneIn(4) {
				h.run(pick(h, 0, 0, 20*time.Millisecond, time.Second, 4*time.Second, 6*time.Second, 12*time.Second))
			}
		}
		h.rest()
	}
}

func (h *history) place() (*field, string) {
	if h.last.field == nil || h.oneIn(2) {
		h.last.field = pick(h, h.fields...)
		h.last.key = pick(h, h.last.keys()...)
	}
	return h.last.field, h.last.key
}

func (h *history) edit() {
	for range 1 + h.random.IntN(2) {
		f, key := h.place()
		h.declare(f, key, h.declarable(f, key))
	}
}

// regret takes an edit back while reads may still lag behind it.
func (h *history) regret() {
	f, key := h.place()
	before, value := f.declared[key], h.declarable(f, key)
	if value == before {
		value = h.declarable(f, key)
	}
	h.declare(f, key, value)
	h.run(pick(h, 0, 500*time.Millisecond))
	h.declare(f, key, before)
	h.run(0)
}

func (h *history) declare(f *field, key, value string) {
	if value != f.declared[key] {
		h.log("declare %s of %s as %q", key, f.name, value)
		f.edit(key, value)
		h.Edit(func(o client.Object) { acktest.Spec(o).Set(acktest.Spec(acktest.Object(h.t, h.aws, "", h.spec()))) })
	}
}

func (h *history) outsider() {
	f, key := h.place()
	value := h.value(f, key)
	if h.versions == nil || f.hidden || f.filled && key != "theirs" && value != "" {
		return
	}
	h.log("the outsider sets %s of %s to %q", key, f.name, value)
	f.outsiderWrote(key)
	h.store(func(live state) { live[f.name].set(key, h.form(f, value, "")) })
}

// fault has one of the next calls fail, and makes it likely that there are some.
func (h *history) fault() {
	h.callsToFault, h.crashes = 1+h.random.IntN(8), h.oneIn(3)
	h.edit()
}

func (h *history) restart() {
	h.log("restart")
	h.crashed = false
	h.Restart()
}

func (h *history) changeRule() {
	f := pick(h, h.fields...)
	if to := pick(h, f.rulings(h.aws.Shuffle)...); to != f.ruling {
		f.ruleChanged(to)
		h.log("rules %q", h.rules())
		h.Annotate(ignore.Annotation, h.rules())
	}
}

func (h *history) forget() {
	h.log("the record is lost")
	for _, f := range h.fields {
		f.recordLost()
	}
	h.Edit(func(o client.Object) {
		maps.DeleteFunc(o.GetAnnotations(), func(key, _ string) bool { return key != ignore.Annotation })
	})
}

// destroy deletes the resource behind the controller's back. It first lets a second pass, which hides a limit: conditions
// have whole seconds, so a creation that begins in the second of the last sync, and then loses its status, passes for ended.
func (h *history) destroy() {
	time.Sleep(time.Second)
	h.log("the outsider deletes the resource")
	h.aws.Live, h.versions, h.shown = nil, nil, nil
}

// pause stops the controller for longer than a form is good for.
func (h *history) pause() {
	time.Sleep(25 * time.Hour)
	h.restart()
}

// step runs one reconcile of a new controller.
func (h *history) step() {
	h.restart()
	left := 1
	h.RunUntil(func() bool { left--; return left < 0 })
	if h.crashed {
		h.restart()
	}
}

func (h *history) run(duration time.Duration) {
	h.RunFor(duration)
	if h.crashed {
		h.restart()
	}
}

func (h *history) rest() {
	h.run(0)
	h.callsToFault = 0
	h.run(longestLag)
	h.RunUntilRest()
	h.log("at rest with %v", h.live())
	require.True(h.t, h.Synced(), "Synced: %s", encode(h.Resource().Conditions()))
	require.JSONEq(h.t, h.spec(), acktest.SpecJSON(h.t, h.Stored), "the stored spec")
	for _, f := range h.fields {
		for _, key := range f.keys() {
			require.True(h.t, f.mayRestAt(key, h.live()[f.name][key]), "AWS does not follow the spec at %s of %s", key, f.name)
		}
		f.rested(h.live()[f.name])
	}
	// A list that is shuffled may have come in the declared order by chance, and is then still to be learnt.
	if !h.aws.Shuffle {
		if h.oneIn(2) {
			h.restart()
		}
		cost := h.RunFor(acktest.Resync)
		require.Zero(h.t, cost.Updates+cost.Creates+cost.KubernetesWrites, "a settled resource writes nothing: %+v", cost)
	}
}
