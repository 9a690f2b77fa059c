package conformance

import (
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
)

// value picks one for a key, or none. A version only ever rises.
func (h *history) value(f *field, key string) string {
	switch {
	case f.steps:
		return versionOf(max(minorOf(f.declared[key]), minorOf(h.live()[f.name][key])) + 1 + h.random.IntN(3))
	case !f.required && h.random.IntN(5) < 2:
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
	h.run(pick(h, 0, 500*time.Millisecond, 20*time.Second))
	if !f.steps {
		h.declare(f, key, before)
	}
	h.run(0)
}

func (h *history) declare(f *field, key, value string) {
	// ACK alone never recovers from the removal of a value without which an Update fails.
	if value == f.declared[key] || f.lateInit && value == "" {
		return
	}
	h.log("declare %s of %s as %q", key, f.name, value)
	f.edit(key, value)
	h.Edit(func(o client.Object) { acktest.Spec(o).Set(acktest.Spec(acktest.Object(h.t, h.aws, "", h.spec()))) })
}

func (h *history) outsider() {
	f, key := h.place()
	value := h.value(f, key)
	if h.versions == nil || f.hidden || f.isSwitch || f.filled && key != "theirs" && value != "" {
		return
	}
	h.log("the outsider sets %s of %s to %q", key, f.name, value)
	f.contested++
	f.disturb(key)
	h.store(func(live state) { live[f.name].set(key, h.form(f, value)) })
	if h.oneIn(2) {
		h.Wake()
	}
}

// fault has one of the next calls fail, and makes it likely that there are some.
func (h *history) fault() {
	h.callsToFault, h.crashes = 1+h.random.IntN(8), h.oneIn(3)
	h.edit()
}

// obstruct has the next Updates refused or put off, or the next reads stale.
func (h *history) obstruct() {
	switch n := h.random.IntN(3); {
	case n == 0:
		h.aws.busy = 1 + h.random.IntN(7)
	case n == 1 && !h.aws.habits.OwnClient: // Where no call is seen, an Update that makes none counts as taken.
		h.aws.waits = 1 + h.random.IntN(5)
	default:
		h.aws.stale = 1 + h.random.IntN(2)
	}
	h.log("busy: %d, waits: %d, stale: %d", h.aws.busy, h.aws.waits, h.aws.stale)
	h.edit()
}

// mislead has the next Updates end well and do nothing, or the next reads show an edit that AWS has not got.
func (h *history) mislead() {
	switch n := h.random.IntN(4); {
	case n == 0:
		h.echoes = 1 + h.random.IntN(3)
	case n == 1 && !h.aws.habits.OwnClient:
		h.idle = 1 + h.random.IntN(3)
	default:
		h.deaf = 1 + h.random.IntN(6)
	}
	h.log("echoes: %d, idle: %d, deaf: %d", h.echoes, h.idle, h.deaf)
	h.edit()
}

// hurry makes a second edit just after the first has landed, and has it meet a read from before that.
func (h *history) hurry() {
	h.edit()
	h.run(6 * time.Second)
	h.aws.stale, h.last.field = 1+h.random.IntN(2), nil
	h.log("stale: %d", h.aws.stale)
	h.edit()
	h.run(0)
}

func (h *history) restart() {
	h.log("restart")
	h.crashed, h.justStarted = false, true
	h.Restart()
	if h.Stored.GetAnnotations()[recordAnnotation] == "" {
		h.forgotten()
	}
}

func (h *history) forgotten() {
	for _, f := range h.fields {
		f.forgotten()
	}
}

func (h *history) rule(f *field, to ruling) {
	if to != f.ruling {
		f.ruleChanged(to)
		h.log("rules %q", h.rules())
		h.Edit(func(o client.Object) { setRules(o, h.rules()) })
	}
}

func (h *history) changeRule() {
	f := pick(h, h.fields...)
	h.rule(f, pick(h, f.rulings(h.aws.Shuffle)...))
}

// changeRuleAndEdit is one commit, since no reconcile runs in between.
func (h *history) changeRuleAndEdit() {
	f, key := h.place()
	h.rule(f, pick(h, f.rulings(h.aws.Shuffle)...))
	h.declare(f, key, h.declarable(f, key))
}

func (h *history) dropRules() {
	for _, f := range h.fields {
		if h.mayGoWithoutRule(f) {
			h.rule(f, ruling{})
		}
	}
}

// forget is a replace, which often brings an edit. A controller that has yet to see the record counts as down.
func (h *history) forget() {
	h.log("the record is lost")
	h.Edit(forgetRecord)
	if h.justStarted {
		h.forgotten()
	}
	if h.oneIn(2) {
		h.edit()
	}
}

func (h *history) destroy() {
	h.log("the outsider deletes the resource")
	h.aws.Live, h.versions = nil, nil
	if h.oneIn(2) {
		h.Wake()
	}
}

// pause stops the controller for longer than a form is good for.
func (h *history) pause() {
	time.Sleep(25 * time.Hour)
	h.restart()
}
