package record

import (
	"maps"
	"slices"
	"time"

	"github.com/ack-ignore/ackignore/internal/value"
)

// Step returns the record after an event, and what to do then. Only Read and Updated say what to do.
// If the spec is the one that the record knows, Declared returns r itself.
func Step(r *Record, event Event, now time.Time) (*Record, Action) {
	if declared, is := event.(Declared); is && r.knows(declared.Spec) && !r.hasBulkyPast(now) {
		return r, Action{}
	}
	next, now := r.Clone(), now.UTC().Truncate(time.Millisecond)
	switch e := event.(type) {
	case Declared:
		next.declare(e.Spec, now)
	case Adopted:
		next.adopt(e)
	case Kept:
		next.keep(e)
	case Answered:
		next.addForms(e.Forms)
	case Released:
		next.change(e.Names, func(f *Field, _ string) { f.Forms = nil })
	case Creating:
		next.beginCreation(e.Spec, now)
	case Created:
		next.created()
	case CreationOver:
		next.abandonCreation()
	case Read:
		progressed := e.Synced && next.read(e.Reading, now)
		action := next.decide(e.Reading, now)
		action.Again = progressed
		return next, action
	case Sending:
		next.change(e.For, func(f *Field, name string) { f.sending(e.Fields[name], e.Synced) })
		next.markSent()
	case Updated:
		next.updated(e, now)
		action := next.decide(e.Reading, now)
		action.Verify = r.isWorthARead(e)
		return next, action
	}
	return next, Action{}
}

func (r *Record) change(names []string, change func(f *Field, name string)) {
	for _, name := range names {
		f := r.Fields[name]
		change(&f, name)
		r.set(name, f)
	}
}

// knows reports whether the spec is the last that the record has seen.
func (r *Record) knows(spec value.Value) bool {
	for _, k := range spec.Keys() {
		if !value.Alike(r.Fields[k.Name].Declared(), spec.Get(k)) {
			return false
		}
	}
	return true
}

// hasBulkyPast reports whether the record is worth a write of its own. A few marks that have expired wait for the next.
func (r *Record) hasBulkyPast(now time.Time) bool {
	const bulky = 100
	for _, f := range r.Fields {
		if slices.ContainsFunc(f.Recent, func(recent Recent) bool { return len(recent.Marks) > bulky && !recent.Holds(now) }) {
			return true
		}
	}
	return false
}

func (r *Record) declare(spec value.Value, now time.Time) {
	r.change(slices.Collect(maps.Keys(r.Fields)), func(f *Field, _ string) { f.forgetExpired(now) })
	for _, k := range spec.Keys() {
		f, declared := r.Fields[k.Name], present(spec.Get(k))
		if value.Alike(f.Declared(), declared) {
			continue
		}
		f.Pending = slices.Clone(f.Pending)
		if last := len(f.Pending) - 1; last >= 0 && f.Pending[last].Sent {
			f.Pending[last].Until = now.Add(RecentTime)
		}
		f.Pending = append(f.Pending, Version{Value: declared})
		// What Updates proved of the last value says nothing of this one.
		f.Trial = Trial{Created: f.Trial.Created, Nameless: f.Trial.Nameless}
		r.set(k.Name, f)
	}
}

// adopt starts afresh: what is adopted was not created here, whatever a failed Create has left behind.
func (r *Record) adopt(e Adopted) {
	*r = *Of(r.UID, e.Filled)
	for name, f := range r.Fields {
		if own := present(e.Declared.Member(name)); !value.Alike(own, f.Applied) {
			f.Adopted, f.Own = true, own
			r.Fields[name] = f
		}
	}
}

// keep takes out of Applied what the user dropped and never declared, which is no removal of theirs.
func (r *Record) keep(e Kept) {
	r.change(e.Names, func(f *Field, name string) {
		if found := e.Fields[name]; found.Advance != nil {
			f.Applied = found.Advance(f.Applied, placesOf(found.Edits))
		}
		f.Adopted, f.Own = false, value.Value{}
	})
}

func (r *Record) addForms(forms map[string]Form) {
	for name, form := range forms {
		f := r.Fields[name]
		f.Forms = slices.DeleteFunc(slices.Clone(f.Forms), func(old Form) bool { return value.Alike(old.Of, form.Of) })
		if f.Pending == nil {
			f.Forms = nil
		}
		f.Forms = append(f.Forms, form)
		r.set(name, f)
	}
}

// beginCreation makes every declared value an edit from nothing. Another try is the same creation, and gives
// the same record: each write of it starts a reconcile, which would retry a failing Create without a pause.
func (r *Record) beginCreation(spec value.Value, now time.Time) {
	if !r.Creating() {
		r.Began = now
	}
	r.Fields, r.Others = map[string]Field{}, nil
	for _, k := range spec.Keys() {
		if declared := spec.Get(k); !declared.Absent() {
			r.Fields[k.Name] = Field{Pending: []Version{{Value: declared, Sent: true}}, Trial: Trial{Created: true}}
		}
	}
}

func (r *Record) created() {
	for name, f := range r.Fields {
		f.Trial.Carried = true
		r.Fields[name] = f
	}
}

func (r *Record) abandonCreation() {
	r.Began = time.Time{}
	for name, f := range r.Fields {
		if f.Trial.Created {
			r.set(name, Field{Applied: f.Declared(), Forms: f.Forms})
		}
	}
}

// markSent covers the fields that the Update is not for too, since many controllers send the whole spec.
func (r *Record) markSent() {
	for name, f := range r.Fields {
		if last := len(f.Pending) - 1; last >= 0 && !f.Pending[last].Sent {
			f.Pending = slices.Clone(f.Pending)
			f.Pending[last].Sent = true
			r.Fields[name] = f
		}
	}
}

func placesOf(edits []Edit) map[Place]bool {
	places := make(map[Place]bool, len(edits))
	for _, e := range edits {
		places[e.Place] = true
	}
	return places
}
