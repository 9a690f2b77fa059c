package merge

import (
	"slices"
	"time"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// recall works out what the record means under today's rules. For a field that is at rest that is nothing.
func (w *walker) recall() {
	if w.in.Record == nil {
		return
	}
	for _, k := range w.Resource.Spec.Keys() {
		f, declared := w.in.Record.Fields[k.Name], w.Resource.Spec.Get(k)
		if w.in.Detail < Judging && f.Forms == nil && !w.in.Rules.Touches(k) {
			continue
		}
		at := w.fieldPlace(k)
		isIdle := w.isIdle(at, f, declared, w.liveSpec().Get(k))
		for _, recent := range f.Recent {
			if recent.Holds(w.in.Now) {
				for _, m := range recent.Marks {
					add(&w.Past.Stale, m.Place, m.Digest)
				}
			}
		}
		forms := f.Forms
		if isIdle && declared.Kind() == value.List && !declared.Absent() {
			forms = nil // Only outside lists is a form sent.
		}
		for _, form := range forms {
			w.recallForm(at, value.Path{k}, form.Of, form.Is, 0)
			for _, m := range form.Orders {
				set(&w.Past.Orders, m.Place, m.Digest)
			}
		}
		if f.Pending != nil || !isIdle && !value.Alike(f.Applied, declared) {
			w.recallEdits(at, k.Name, f, declared)
		}
	}
}

// isIdle reports whether the walk will pass over a field as equal, so that its past is not worth taking apart.
func (w *walker) isIdle(at align.Place, f record.Field, declared, live value.Value) bool {
	if w.in.Detail >= Judging || f.Pending != nil || at.Node.Reaches(syntax.WriteOnly) || at.Facts.HoldsWithheld || at.Facts.Withheld {
		return false
	}
	return value.Equal(declared, live)
}

// set and add make a map only when it gets its first entry, which for a settled resource is never.
func set[K comparable, V any](m *map[K]V, k K, v V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[k] = v
}

func add[K comparable, V any](m *map[K][]V, k K, v V) { set(m, k, append((*m)[k], v)) }

// version is an earlier value of a field, taken apart.
type version struct {
	*claims
	// until is how long it may yet show in AWS.
	until time.Time
}

// editor finds the edits of one field.
type editor struct {
	*walker
	name     string
	field    record.Field
	declared *claims
	// earlier holds the applied value first. own is set for an adopted field.
	earlier []version
	own     *claims
	// carried is set if a call has carried the declared value, so that its write-only parts have landed.
	carried bool
}

func (w *walker) recallEdits(at align.Place, name string, f record.Field, declared value.Value) {
	e := editor{walker: w, name: name, field: f, declared: w.claim(at, declared)}
	e.carried = f.Trial.Carried && value.Alike(f.Declared(), declared)
	e.earlier = []version{{claims: w.claim(at, f.Applied)}}
	for i, v := range f.Pending {
		if i < len(f.Pending)-1 || !value.Alike(v.Value, declared) {
			e.earlier = append(e.earlier, version{w.claim(at, v.Value), v.Until})
		}
	}
	if f.Adopted {
		e.own = w.claim(at, f.Own)
	}
	for i := range e.declared.all {
		e.consider(e.declared, i)
	}
	contents := map[uint64]bool{}
	for _, c := range e.declared.all {
		contents[c.content] = true
	}
	for _, v := range e.earlier {
		for i, c := range v.all {
			if !e.declared.has(c.place) {
				e.consider(v.claims, i)
			}
			e.addAliases(c, contents)
		}
	}
}

// consider makes an edit of a claim if some earlier value differs from the declared one there.
func (e editor) consider(in *claims, i int) {
	c, declared := in.all[i], e.declared.digestAt(in.all[i].place)
	if c.digest == record.Absent || c.blind && e.carried && in == e.declared || e.Past.Edit(c.place) != nil {
		return
	}
	if !slices.ContainsFunc(e.earlier, func(v version) bool { return v.digestAt(c.place) != declared }) {
		return
	}
	if c.order != nil && !e.isReordered(c.place) {
		return
	}
	isRemoval := declared == record.Absent
	// What adoption filled in may be anyone's.
	if isRemoval && e.own != nil && !e.own.has(c.place) && e.earlier[0].has(c.place) {
		return
	}
	edit := &record.Edit{
		Place: c.place, Declared: declared, Blind: c.blind && !isRemoval, Steps: c.steps, Nameless: c.nameless,
		Ceding: c.blind || c.mode == syntax.OnChange || isRemoval && c.mode == syntax.Undeclared,
	}
	for _, v := range e.earlier {
		edit.Earlier = append(edit.Earlier, v.digestAt(c.place))
		if i, found := v.byPlace[c.place]; found && isRemoval && v.all[i].body != record.Absent {
			edit.Bodies = append(edit.Bodies, v.all[i].body)
		}
		if v.digestAt(c.place) != declared && v.until.After(edit.DoubtedUntil) {
			edit.DoubtedUntil = v.until
		}
	}
	for _, recent := range e.field.Recent {
		if recent.Marks.Holds(record.Mark{Place: c.place, Digest: declared}) && recent.Until.After(edit.DoubtedUntil) {
			edit.DoubtedUntil = recent.Until
		}
	}
	e.file(edit, in, i)
}

// isReordered looks only at the elements that stay. One that comes or goes says nothing against an order that someone
// else has given the others.
func (e editor) isReordered(at record.Place) bool {
	position := map[uint64]int{}
	for i, hash := range e.declared.orderAt(at) {
		position[hash] = i
	}
	return slices.ContainsFunc(e.earlier, func(v version) bool {
		var positions []int
		for _, hash := range v.orderAt(at) {
			if i, stays := position[hash]; stays {
				positions = append(positions, i)
			}
		}
		return !slices.IsSorted(positions)
	})
}

// file lists an edit under its own place, where it comes first, and under each above.
func (e editor) file(edit *record.Edit, in *claims, i int) {
	add(&e.edits, e.name, edit)
	set(&e.Past.Edits, edit.Place, slices.Insert(e.Past.Edits[edit.Place], 0, edit))
	var element *claim
	for above := in.all[i].parent; above >= 0; above = in.all[above].parent {
		add(&e.Past.Edits, in.all[above].place, edit)
		if element == nil && in.all[above].hash != 0 {
			element = &in.all[above]
		}
	}
	edit.Minor = in.all[i].inElement && element != nil && e.Past.Edit(element.place) != nil
}

// addAliases notes what else AWS may know an element by that has left the spec, or has been edited.
func (e editor) addAliases(c claim, declaredContents map[uint64]bool) {
	if c.hash == 0 || len(e.Past.Edits[c.place]) == 0 {
		return
	}
	var aliases []record.Place
	if c.content != 0 && !declaredContents[c.content] && (e.declared.has(c.place) || e.Past.Removes(c.place)) {
		aliases = append(aliases, record.PlaceOf(c.content))
	}
	if e.Past.Removes(c.place) {
		for _, form := range e.Past.Forms[c.place] {
			// AWS's form of the old element may be just what the spec declares now.
			if form.Live != 0 && !e.declared.has(form.Live) {
				aliases = append(aliases, form.Live)
			}
		}
		edit := e.Past.Edit(c.place)
		edit.Aliases = append(edit.Aliases, aliases...)
	}
	for _, alias := range aliases {
		set(&e.Past.Former, alias, c.hash)
	}
}

// recallForm takes live to be the place that is has as an element, or 0. The path is nil inside a list.
func (w *walker) recallForm(at align.Place, path value.Path, of, is value.Value, live record.Place) {
	if value.Equal(of, is) || !is.Exists() {
		return
	}
	if path != nil && at.Facts.DependsOn != nil && w.isOutdated(at, path[0]) {
		set(&w.outdated, path[0].Name, true)
		return
	}
	add(&w.Past.Forms, at.Recorded(), align.Form{Of: of, Is: is, Live: live})
	switch {
	case at.Lacks(of):
		if path != nil {
			w.empties = append(slices.DeleteFunc(w.empties, func(e Empty) bool { return e.at.Hash == at.Hash }), Empty{path, is, at})
		}
	case of.Kind() != is.Kind():
	case of.Kind() == value.List:
		declared, formed := w.Read(at, of).Elements, w.Read(at, is).Elements
		for i := 0; i < len(declared) && len(declared) == len(formed); i++ {
			w.recallForm(w.Element(at, &declared[i], nil), nil, declared[i].Value, formed[i].Value, record.PlaceOf(formed[i].Hash()))
		}
	case of.Kind().IsObject():
		for _, k := range is.Keys() {
			var inner value.Path
			if path != nil {
				inner = append(slices.Clip(path), k)
			}
			w.recallForm(w.Member(at, k), inner, of.Get(k), is.Get(k), 0)
		}
	}
}
