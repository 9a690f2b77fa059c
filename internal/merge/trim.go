package merge

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// trims reports whether something at or beneath a place is never sent.
func trims(at align.Place) bool {
	return at.Omitted || at.Node.Below&syntax.Omit != 0 || at.Facts.HoldsAbsent
}

// trim takes out of a field what omit names, and the values that mean absent. Both sides lose them, so that the
// controller finds no difference there. Since is where the field's notes begin.
func (w *walker) trim(at align.Place, out outcome, since int) outcome {
	if !trims(at) {
		return out
	}
	// A creation has to get its declared values, also those that only an Update can bring.
	isDue := func(n note) bool { return n.omitted && n.isDifference() }
	t := trimmer{w, !w.Past.Creating || !slices.ContainsFunc(w.notes[since:], isDue)}
	if sent, changed := t.trim(at, out.sent); changed {
		out.sent, out.traits = sent, out.traits&^(sentDeclared|sentLive)
	}
	if observed, changed := t.trim(at, out.observed); changed {
		out.observed, out.traits = observed, out.traits&^observedLive
	}
	return out
}

type trimmer struct {
	*walker
	omits bool
}

func (t trimmer) trim(at align.Place, v value.Value) (_ value.Value, changed bool) {
	switch {
	case !v.Exists() || !trims(at):
		return v, false
	case at.Facts.MeansAbsent(v), t.omits && at.Omitted && (at.Node.Below&syntax.Enforce == 0 || v.Kind().IsLeaf() && at.Node.Document == nil):
		return value.Value{}, true
	case at.IsList(v):
		return t.list(at, v)
	case v.Kind().IsObject():
		return t.object(at, v)
	case at.Node.Document == nil:
		return v, false
	}
	document, _ := at.Parse(v) // The walk has refused what does not parse.
	inside, _ := at.Open(document, document)
	if document, changed = t.trim(inside, document); !changed {
		return v, false
	}
	if !document.Exists() {
		return document, true
	}
	return render(at, v, document), true
}

func (t trimmer) object(at align.Place, object value.Value) (value.Value, bool) {
	var changes []value.Change
	for _, k := range object.Keys() {
		if member, changed := t.trim(t.Member(at, k), object.Get(k)); changed {
			changes = append(changes, value.Change{Key: k, Value: member})
		}
	}
	if changes == nil {
		return object, false
	}
	if object = object.With(changes...); object.IsEmpty() && !at.Facts.Choice {
		return value.Value{}, true
	}
	return object, true
}

func (t trimmer) list(at align.Place, v value.Value) (_ value.Value, changed bool) {
	list := v.AsList()
	var kept []value.Value
	for i := range list.Len() {
		element, isTrimmed := t.trim(t.AnyElement(at, list.Index(i)), list.Index(i))
		changed = changed || isTrimmed
		hasGrant := func(k value.Key) bool { return !element.Get(k).Absent() }
		if !isTrimmed || element.Exists() && (at.Facts.Grants == nil || slices.ContainsFunc(at.Facts.Grants, hasGrant)) {
			kept = append(kept, element)
		}
	}
	switch {
	case !changed:
		return v, false
	case kept == nil:
		return value.Value{}, true
	}
	return v.ListOf(kept), true
}
