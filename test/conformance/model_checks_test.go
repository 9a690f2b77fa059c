package conformance

import (
	"maps"
	"slices"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/internal/acktest"
)

// round is what has happened in the reconcile that is running.
type round struct {
	reads                       []state
	faulted, turnedAway, echoed bool
}

// checkUpdate finds an Update that removes or reverts what is someone else's, or that has nothing to do.
func (h *history) checkUpdate(sent state, different []string) {
	needed := h.aws.Shuffle
	for _, f := range h.fields {
		differs := slices.Contains(different, f.name)
		// What a controller cannot read it sends only if its hook finds a difference.
		if f.unread && !differs {
			continue
		}
		for _, key := range f.keys() {
			allows := func(read state) bool { return f.maySend(key, read[f.name][key], sent[f.name][key]) }
			require.True(h.t, slices.ContainsFunc(h.round.reads, allows), "the Update may not send this for %s of %s", key, f.name)
		}
		changes := func(read state) bool { return !maps.Equal(read[f.name], sent[f.name]) }
		switch {
		case f.hidden:
			needed = needed || f.places["it"].open
		case !f.touched():
			needed = needed || differs
		default:
			needed = needed || slices.ContainsFunc(h.round.reads, changes)
		}
	}
	require.True(h.t, needed, "the Update changes nothing")
}

// heldBack reports whether the controller overlooks a field under the present spec.
func (h *history) heldBack(f *field) bool { return h.aws.overlooked(decode(h.spec())) == f.name }

// missing returns the keys at which AWS lacks what it owes. Where no rule touches a field, ACK alone decides when to act.
func (h *history) missing(f *field) []string {
	return slices.DeleteFunc(f.keys(), func(key string) bool {
		return !f.touched() || !f.owed(key) || f.shows(h.live()[f.name][key], f.declared[key])
	})
}

// checkSynced follows each reconcile. One with a fault may have left the status as it was.
func (h *history) checkSynced() {
	done, advisory := h.round, advisoryReason(h.Scenario)
	h.round = round{}
	if done.reads != nil || done.faulted {
		h.statusInDoubt = done.faulted
	}
	if done.faulted || done.reads == nil {
		return
	}
	h.justStarted = false
	h.log("  Synced: %t %s, having read %v", h.Synced(), advisory, done.reads[len(done.reads)-1])
	for _, f := range h.fields {
		if h.heldBack(f) && f.ruling.mode == bare {
			f.excuse("it") // It does not keep the creation from ending.
		}
		for _, key := range h.missing(f) {
			if p := f.places[key]; h.Synced() && !h.mayBeSynced(f, p, advisory, done) {
				require.Fail(h.t, "Synced over an edit that has not reached AWS", "%s of %s; AWS has %v", key, f.name, h.live())
			}
		}
	}
}

func (h *history) mayBeSynced(f *field, p *ownership, advisory string, done round) bool {
	// A read showed the edit, and a write that it overtook has yet to show.
	if p.shown {
		if p.misled.IsZero() {
			p.misled = time.Now()
		}
		if time.Since(p.misled) < staleFor {
			return true
		}
	}
	if h.heldBack(f) {
		return advisory == notFollowed
	}
	return advisory == notFollowed && !done.turnedAway
}

// rest lets the controller finish what it has begun. Without any resync, every edit has then landed.
func (h *history) rest() {
	h.run(0)
	h.callsToFault = 0
	h.RunUntilIdle()
	// An edit that AWS does not follow is reported, and tried again a day later.
	if h.deaf, h.idle = 0, 0; h.passedOver {
		h.log("a day passes")
		h.passedOver = false
		h.RunFor(25 * time.Hour)
		h.RunUntilIdle()
	}
	// Only a resync finds an outside delete, or stores a status whose write failed: the runtime does not retry that.
	if h.versions == nil || h.statusInDoubt {
		h.RunFor(aWhile)
		h.Wake()
		h.RunUntilIdle()
	}
	h.log("idle with %v", h.live())
	h.aws.busy, h.aws.waits, h.echoes = 0, 0, 0
	require.True(h.t, h.Synced(), "Synced: %s", encode(h.Resource().Conditions()))
	require.JSONEq(h.t, h.spec(), acktest.SpecJSON(h.t, h.Stored), "the stored spec")
	for _, f := range h.fields {
		if h.heldBack(f) {
			continue
		}
		require.Empty(h.t, h.missing(f), "edits of %s are lost", f.name)
		if f.touched() {
			f.rested(advisoryReason(h.Scenario) != notFollowed)
		}
	}
}

// restFully goes on through resyncs. All drift is then corrected, and nothing more is written.
func (h *history) restFully() {
	h.resyncUntilQuiet()
	// Someone who restores a value after each of two Updates has it taken for AWS's form, until that is tested.
	if slices.ContainsFunc(h.fields, func(f *field) bool { return f.contested > 1 && h.drifted(f) != nil }) {
		h.log("a day passes")
		h.RunFor(25 * time.Hour)
		h.resyncUntilQuiet()
	}
	h.log("at rest with %v", h.live())
	require.True(h.t, h.Synced(), "Synced: %s", encode(h.Resource().Conditions()))
	require.JSONEq(h.t, h.spec(), acktest.SpecJSON(h.t, h.Stored), "the stored spec")
	for _, f := range h.fields {
		require.Empty(h.t, h.drifted(f), "AWS does not follow the spec in %s", f.name)
		if !h.heldBack(f) {
			require.Empty(h.t, h.missing(f), "edits of %s are lost", f.name)
			f.rested(advisoryReason(h.Scenario) != notFollowed)
			f.contested = 0
		}
	}
	if !h.aws.Shuffle && h.oneIn(2) {
		h.restart()
		cost := h.RunUntilIdle()
		require.Zero(h.t, cost.Updates+cost.Creates+cost.KubernetesWrites, "a settled resource writes nothing: %+v", cost)
	}
}

func (h *history) drifted(f *field) (keys []string) {
	for _, key := range f.keys() {
		if f.enforces(key) && !h.heldBack(f) && !f.shows(h.live()[f.name][key], f.declared[key]) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (h *history) resyncUntilQuiet() {
	// One resync corrects drift, and the next may tidy the record. ACK alone takes one for each change of a slow controller.
	resyncs := 3
	if slices.ContainsFunc(h.fields, func(f *field) bool { return !f.touched() || f.steps }) {
		resyncs = 40
	}
	for range resyncs {
		h.RunFor(aWhile)
		h.log("resync")
		h.Wake()
		if cost := h.RunUntilIdle(); cost.Updates+cost.Creates+cost.KubernetesWrites == 0 {
			return
		}
	}
	// A list that is shuffled may have come in the declared order by chance, and is then still to be learnt.
	require.True(h.t, h.aws.Shuffle, "every resync writes")
}
