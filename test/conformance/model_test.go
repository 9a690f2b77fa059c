package conformance

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ack-ignore/ackignore/internal/acktest"
)

var (
	firstHistory = flag.Int("first-history", 0, "the seed of the first history that TestHistories plays")
	histories    = flag.Int("histories", 120, "how many histories it plays")
)

// TestHistories plays random histories against the model in model_owner_test.go, at ACK's own resync period. Nothing
// foreign is removed, every own edit lands, and Synced is not said before. Each history comes to rest with the spec
// as declared, and then nothing is written.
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

	aws *service
	manners
	versions []version
	round    round
	ids      int

	callsToFault     int
	crashes, crashed bool
	// statusInDoubt is set if the last reconcile met a fault.
	statusInDoubt bool
	// passedOver is set if an Update has ended well and done nothing since the last rest.
	passedOver bool
	// justStarted is set until the controller has been through a reconcile.
	justStarted bool
}

func pick[T any](h *history, among ...T) T { return among[h.random.IntN(len(among))] }

func (h *history) oneIn(n int) bool { return h.random.IntN(n) == 0 }

func (h *history) log(format string, args ...any) {
	line := strings.ReplaceAll(fmt.Sprintf(format, args...), "map[", "[")
	h.trace = append(h.trace, fmt.Sprintf("%10.3f %s", time.Since(h.start).Seconds(), line))
}

func newHistory(t *testing.T, seed int) *history {
	h := &history{t: t, random: rand.New(rand.NewPCG(uint64(seed), 0)), start: time.Now(), justStarted: true}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("\n" + strings.Join(h.trace, "\n"))
		}
	})
	layout := layouts[seed%len(layouts)]
	h.manners = manners{lag: pick(h, 0, 0, 5*time.Second, time.Minute, time.Minute), diffs: h.oneIn(2)}
	h.oneElement = h.diffs && h.oneIn(2)
	h.aws = newService(t, layout.kind, h.habitsFor(layout.subjects))
	h.aws.OnCreate, h.aws.OnUpdate, h.aws.OnRead = h.create, h.update, h.read

	withoutRules := h.oneIn(5)
	for _, s := range layout.subjects {
		f := newField(s, h.lag)
		if f.ruling = pick(h, s.rulings(h.aws.Shuffle)...); withoutRules && h.mayGoWithoutRule(f) {
			f.ruling = ruling{}
		}
		for _, key := range s.keys() {
			f.declared.set(key, h.declarable(f, key))
		}
		h.fields = append(h.fields, f)
	}
	options := acktest.Options{Account: account, ReconcileID: seed/len(layouts)%2 == 0, Resync: acktest.RealResync}
	h.log("%s %+v, lag: %v, diffs: %t, oneElement: %t, skips echoes: %t", layout.kind, h.aws.habits, h.lag, h.diffs, h.oneElement, options.ReconcileID)
	h.log("rules %q, spec %v", h.rules(), h.declared())
	if h.oneIn(4) {
		h.find()
	}
	h.Queue = acktest.NewQueue(t, h.aws.Memory, acktest.Object(t, h.aws, h.rules(), h.spec()), options)
	h.OnKubernetesWrite, h.OnKubernetesCall, h.OnReconciled = h.call, h.call, h.checkSynced
	return h
}

func (h *history) habitsFor(subjects []subject) habits {
	all := habits{Async: h.oneIn(4), Unsynced: h.oneIn(6), OneChange: h.oneIn(3), Shuffle: h.oneIn(5), Quiet: h.oneIn(2)}
	// Where no call is seen, a requeue cannot be told from a refusal.
	all.OwnClient = !all.Async && h.oneIn(8)
	for _, s := range subjects {
		switch {
		case s.unread:
			all.Unread = []string{s.name}
		case s.lateInit:
			all.LateInit = []string{s.name}
		case s.overlooked:
			all.Overlooks.Field, all.Overlooks.While = s.name, object{"path": auto}
		}
		// Nothing could tell that Create left out a hidden value, and the others exist from the start.
		if h.oneIn(3) && !s.hidden && !s.lateInit && !s.steps {
			all.Later = append(all.Later, s.name)
		}
	}
	return all
}

func (h *history) mayGoWithoutRule(f *field) bool {
	return slices.Contains(f.rulings(h.aws.Shuffle), ruling{})
}

// find starts with a resource that was created some time ago, and that others have changed since.
func (h *history) find() {
	h.store(func(live state) {
		for _, f := range h.fields {
			for _, key := range f.keys() {
				live[f.name].set(key, h.form(f, pick(h, f.declared[key], h.value(f, key))))
			}
			f.forgotten()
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

func (h *history) play() {
	for i := range 4 {
		for range 1 + h.random.IntN(9) {
			pick(h, h.edit, h.edit, h.edit, h.edit, h.regret, h.regret, h.outsider, h.outsider, h.outsider, h.outsider,
				h.fault, h.fault, h.obstruct, h.obstruct, h.mislead, h.hurry, h.restart, h.changeRule, h.changeRuleAndEdit,
				pick(h, h.forget, h.forget, h.destroy, h.pause, h.dropRules))()
			if h.oneIn(6) {
				h.step()
			} else if !h.oneIn(4) {
				h.run(pick(h, 0, 0, 20*time.Millisecond, time.Second, 6*time.Second, 12*time.Second, 40*time.Second, 70*time.Second, 130*time.Second))
			}
		}
		h.rest()
		if i == 3 || h.oneIn(2) {
			h.restFully()
		}
	}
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
