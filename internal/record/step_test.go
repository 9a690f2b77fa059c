package record

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/ack-ignore/ackignore/internal/value"
)

// The digests of a size that is edited from 1 to 2.
const old, wanted, other Digest = 11, 21, 31

const place Place = 5

// edited is what a read shows of that edit, under onchange.
func edited(e Edit) Finding {
	e.Place, e.Declared, e.Earlier, e.Ceding = place, wanted, []Digest{old}, true
	e.Shown = e.Live == wanted && !e.Blind
	found := Finding{Edits: []Edit{e}, Touched: true, Forms: func() []Form { return nil }}
	found.Advance = func(earlier value.Value, _ map[Place]bool) value.Value { return earlier }
	if !e.Shown {
		found.Minded, found.Visible, found.Learnable, found.Open = true, true, !e.Blind, []uint64{uint64(e.Live)}
	}
	return found
}

func drifted(live Digest) Finding {
	return Finding{Touched: true, Minded: true, Visible: true, Learnable: true, Open: []uint64{uint64(live)}}
}

func with(found Finding, change func(*Finding)) Finding {
	change(&found)
	return found
}

// moment is one event, and what must come of it.
type moment struct {
	after time.Duration
	// read makes it a Read of the size, beside the version if that is set. update makes it an Update on the last read.
	read    *Finding
	version *Finding
	update  []string
	outcome Outcome
	event   Event

	// want is checked if it is set.
	want *Action
}

func reads(found Finding) moment { return moment{read: &found} }

func updates(outcome Outcome, fields ...string) moment {
	return moment{update: fields, outcome: outcome}
}

func (m moment) later(wait time.Duration) moment {
	m.after = wait
	return m
}

func (m moment) beside(version Finding) moment {
	m.version = &version
	return m
}

func (m moment) gives(want Action) moment {
	m.want = &want
	return m
}

func TestStep(t *testing.T) {
	var (
		edit       = moment{event: Declared{value.Of(&spec{Size: new(int64(2))})}}
		unmoved    = edited(Edit{Live: old})
		moved      = edited(Edit{Live: other})
		shown      = edited(Edit{Live: wanted})
		alone      = updates(Taken, "size")
		together   = updates(Taken, "size", "version")
		onlySize   = []string{"size"}
		hookMinds  = with(shown, func(f *Finding) { f.Minded, f.Learnable, f.Open = true, true, []uint64{1} })
		unminded   = func(f *Finding) { f.Minded, f.Open = false, nil }
		rests      = func(f *Finding) { f.Rests = true }
		doubted    = edited(Edit{Live: wanted, DoubtedUntil: noon.Add(RecentTime)})
		twoTries   = []moment{edit, reads(unmoved), alone, reads(unmoved).later(SettleTime), alone, reads(unmoved).later(SettleTime)}
		driftTries = []moment{reads(drifted(other)), alone, reads(drifted(other)).later(SettleTime), alone, reads(drifted(other)).later(SettleTime)}
	)
	for _, c := range []struct {
		name    string
		moments []moment
		// due is whether the edit is still due in the end, and recent what then counts as stale.
		due    bool
		recent Marks
	}{
		{"an edit calls for an Update, and is not synced", []moment{edit, reads(unmoved).gives(Action{More: true, Unsynced: true})}, true, nil},
		{"it lands when a read shows it", []moment{edit, reads(unmoved), alone, reads(shown).gives(Action{Again: true})}, false, Marks{{place, old}}},
		{"and without an Update if AWS has it already", []moment{edit, reads(shown)}, false, nil},
		{"but not by an unsynced read", []moment{edit, {event: Read{Reading{Fields: map[string]Finding{"size": shown}}, false}}}, true, nil},
		{"nor while a hook knows better", []moment{edit, reads(hookMinds), alone, reads(hookMinds)}, true, nil},
		{"a refusal changes nothing, however often", []moment{
			edit, reads(unmoved), updates(Refused, "size"), reads(unmoved).later(time.Hour), updates(Refused, "size"),
			reads(unmoved).later(time.Hour).gives(Action{More: true, Unsynced: true}),
		}, true, nil},
		{"a move after a refusal is someone else's", []moment{edit, reads(unmoved), updates(Refused, "size"), reads(moved)}, true, nil},
		{"a move after its own Update lands it", []moment{edit, reads(unmoved), alone, reads(moved)}, false, Marks{{place, old}}},
		{"what someone else had set is stale afterwards", []moment{edit, reads(moved), alone, reads(shown)}, false, Marks{{place, old}, {place, other}}},
		{"a move back to the old value does not", []moment{edit, reads(moved), alone, reads(unmoved)}, true, nil},
		{"nor does one to nothing", []moment{edit, reads(unmoved), alone, reads(edited(Edit{Live: Absent}))}, true, nil},
		{"nor a step", []moment{edit, reads(unmoved), alone, reads(edited(Edit{Live: other, Steps: true}))}, true, nil},
		{"nor one after an Update of several fields", []moment{edit, reads(unmoved).beside(drifted(old)), together, reads(moved)}, true, nil},
		{"that one lands once its own Update changes nothing more", []moment{
			edit, reads(unmoved).beside(drifted(old)), together, reads(moved), reads(moved).later(SettleTime), alone, reads(moved).later(SettleTime),
		}, false, Marks{{place, old}}},
		{"after an Update of several, each field gets its turn", []moment{
			edit, reads(unmoved).beside(drifted(old)), together,
			reads(unmoved).beside(drifted(old)).later(SettleTime).gives(Action{More: true, Turn: "size", Unsynced: true}),
		}, true, nil},
		{"the rest go out soon if one of them has arrived, but in no turn while reads may lag", []moment{
			edit, reads(unmoved).beside(drifted(old)), together, reads(unmoved).gives(Action{Hold: true, ReadIn: briefWait, Unsynced: true}),
			reads(unmoved).later(briefWait).gives(Action{More: true, Unsynced: true}),
		}, true, nil},
		{"no Update is repeated while reads may lag", []moment{
			edit, reads(unmoved), alone.gives(Action{Hold: true, Verify: true, ReadIn: briefWait, Unsynced: true}),
			reads(unmoved).later(time.Minute).gives(Action{Hold: true, ReadIn: SettleTime - time.Minute, Unsynced: true}),
		}, true, nil},
		{"but a new difference goes out at once", []moment{
			edit, reads(unmoved), alone, reads(unmoved).beside(drifted(old)).gives(Action{More: true, ReadIn: briefWait, Unsynced: true}),
		}, true, nil},
		{"after two tries an edit rests, and is never learnt", append(slices.Clone(twoTries),
			reads(with(unmoved, rests)).gives(Action{NotFollowed: onlySize}),
		), true, nil},
		{"its daily try leaves the resource synced", append(slices.Clone(twoTries),
			reads(unmoved).later(RestTime).gives(Action{More: true, Turn: "size", NotFollowed: onlySize}),
		), true, nil},
		{"an edit for which no Update comes is held back", []moment{edit, reads(with(unmoved, unminded)).gives(Action{HeldBack: onlySize})}, true, nil},
		{"so is one whose Update makes no write", []moment{
			edit, reads(unmoved), updates(Idle, "size").gives(Action{Verify: true, HeldBack: onlySize}), reads(moved).gives(Action{HeldBack: onlySize}),
		}, true, nil},
		{"it stays due whoever moves the place", []moment{
			edit, reads(unmoved), together, reads(with(unmoved, unminded)), reads(with(moved, unminded)),
		}, true, nil},
		{"a read that may be stale lands nothing, and is repeated", []moment{edit, reads(doubted).gives(Action{ReadIn: RecentTime})}, true, nil},
		{"the one at the end of that time does", []moment{edit, reads(doubted).later(RecentTime)}, false, nil},
		{"no read lands a write-only value", []moment{edit, reads(with(edited(Edit{Live: wanted, Blind: true}), unminded))}, true, nil},
		{"drift is judged while the resource is synced", []moment{
			reads(drifted(other)), alone.gives(Action{Hold: true, Verify: true, ReadIn: SettleTime}),
		}, false, nil},
		{"someone else's element is tried at each resync", append(slices.Clone(driftTries),
			reads(with(drifted(other), func(f *Finding) { f.Learnable = false })).gives(Action{Returning: onlySize}),
		), false, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			size := play(t, c.moments).Fields["size"]
			assert.Equal(t, c.due, size.Pending != nil, "due")
			var recent Marks
			for _, r := range size.Recent {
				recent = append(recent, r.Marks...)
			}
			assert.Equal(t, c.recent, recent)
		})
	}
}

func play(t *testing.T, moments []moment) *Record {
	r, now := Of(uid, value.Of(&spec{Size: new(int64(1))})), noon
	var read Read
	for i, m := range moments {
		now = now.Add(m.after)
		event := m.event
		switch {
		case m.read != nil:
			read = Read{Reading{Fields: map[string]Finding{"size": *m.read}}, true}
			if m.version != nil {
				read.Fields["version"] = *m.version
			}
			event = read
		case m.update != nil:
			update := Update{Read: read, For: m.update, Alone: len(m.update) == 1}
			r, _ = Step(r, Sending{update}, now)
			event = Updated{Update: update, Outcome: m.outcome}
		}
		given, before := r, sealOf(t, r)
		var action Action
		r, action = Step(r, event, now)
		assert.Equal(t, before, sealOf(t, given), "a record never changes once built")
		if m.want != nil {
			assert.Equal(t, *m.want, action, "after event %d", i+1)
		}
	}
	return r
}

// Each write of the record starts a reconcile, so a retry that changed it would defeat the backoff.
func TestARetryGivesTheSameRecord(t *testing.T) {
	declared := value.Of(&spec{Size: new(int64(2))})
	for name, retry := range map[string][]moment{
		"Create": {{event: Creating{declared}}},
		"Update": {{event: Declared{declared}}, reads(edited(Edit{Live: old})), updates(Refused, "size")},
		"held":   {{event: Declared{declared}}, reads(edited(Edit{Live: old})), updates(Idle, "size")},
	} {
		again := slices.Concat(retry, []moment{retry[0].later(time.Hour)}, retry[1:])
		assert.Equal(t, sealOf(t, play(t, retry)), sealOf(t, play(t, again)), name)
	}
}

func TestOnlyACallOfItsOwnCarriesAWriteOnlyValue(t *testing.T) {
	declared := value.Of(&spec{Size: new(int64(2))})
	start := []moment{{event: Declared{declared}}, reads(edited(Edit{Blind: true}))}
	calls := map[string][]moment{
		"+ its own Update":        {updates(Taken, "size")},
		"+ Create":                {{event: Creating{declared}}, {event: Created{}}},
		"- a Create that fails":   {{event: Creating{declared}}},
		"- an Update of several":  {updates(Taken, "size", "version")},
		"- a refused Update":      {updates(Refused, "size")},
		"- an Update without use": {updates(Idle, "size")},
		"- that of the last edit": {updates(Taken, "size"), {event: Declared{value.Of(&spec{Size: new(int64(3))})}}},
	}
	for _, name := range slices.Sorted(maps.Keys(calls)) {
		assert.Equal(t, name[0] == '+', play(t, slices.Concat(start, calls[name])).Fields["size"].Trial.Carried, name)
	}
}
