package merge

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// spec walks the two specs. Where a member is short for a list of one, as a hosted zone's vpc is, AWS has only the
// list. So the user's element is taken out of it for the walk, and put back if others' elements are sent too.
func (w *walker) spec(declared, live value.Value) outcome {
	root := w.Root(w.in.Rules)
	short := root.Facts.Shorthand
	if short == nil || !w.isShared(root, short, declared, live) {
		return w.object(root, w.in.Rules.Top, declared, live)
	}
	s := shorthand{w, short, w.Member(root, short.List)}
	list := live.Get(short.List)
	if declared.Get(short.One).Exists() {
		declared = s.with(declared, declared.Get(short.One), value.Value{})
	}
	one, others := s.takeOut(declared, list)
	if others.Absent() && !declared.Get(short.One).Exists() && declared.Get(short.List).Absent() {
		one, others = value.Value{}, list // The last element cannot go, and ACK alone does not try.
	}
	out := w.object(root, w.in.Rules.Top, declared, s.with(live, one, others))

	sentOne, sentList := out.sent.Get(short.One), out.sent.Get(short.List)
	observedOne := out.observed.Get(short.One)
	if !one.Exists() && !sentOne.Exists() {
		return outcome{sent: out.sent, observed: out.observed}
	}
	rest := slices.DeleteFunc(sentList.Elements(), func(e value.Value) bool { return s.areOne(e, sentOne) })
	if sentOne.Exists() && len(rest) == 0 {
		return outcome{s.with(out.sent, sentOne, value.Value{}), s.with(out.observed, observedOne, list), 0}
	}
	if value.Equal(sentOne, observedOne) {
		observedOne = value.Value{}
	} else {
		// It is the list in which the controller will find this difference.
		w.fields = slices.Insert(w.fields, 0, Field{Field: w.in.Rules.Top.Members[short.List.Field.Number], Differs: true})
	}
	if sentOne.Exists() {
		position := max(0, slices.IndexFunc(list.Elements(), func(e value.Value) bool { return s.areOne(e, one) }))
		rest = slices.Insert(rest, min(position, len(rest)), sentOne)
	}
	return outcome{s.with(out.sent, value.Value{}, list.ListOf(rest)), s.with(out.observed, observedOne, list), 0}
}

// isShared reports whether a rule lets others have elements in AWS's list.
func (w *walker) isShared(root align.Place, short *convention.Shorthand, declared, live value.Value) bool {
	list := live.Get(short.List)
	// A spec that has both is for the controller to refuse. A read has both too, and the runtime compares two of those.
	hasBoth := declared.Get(short.One).Exists() && !declared.Get(short.List).Absent()
	if list.Absent() || hasBoth && !value.Equal(declared.Get(short.List), list) {
		return false
	}
	at := w.Member(root, short.List)
	return (at.Mode != 0 || at.Node.Reaches(syntax.Ceding)) && w.in.Rules.Touches(short.One)
}

type shorthand struct {
	*walker
	*convention.Shorthand
	list align.Place
}

func (s shorthand) with(spec, one, list value.Value) value.Value {
	return spec.With(value.Change{Key: s.One, Value: one}, value.Change{Key: s.List, Value: list})
}

// takeOut finds the element that the short member stands for: one that it has named before, or else the declared one.
func (s shorthand) takeOut(declared, list value.Value) (one, others value.Value) {
	var named []value.Value
	if s.in.Record != nil {
		field := s.in.Record.Fields[s.One.Name]
		named = append(named, field.Applied)
		for _, version := range field.Pending {
			named = append(named, version.Value)
		}
	}
	elements := list.Elements()
	for _, v := range append(named, declared.Get(s.One)) {
		isIt := func(e value.Value) bool { return s.areOne(e, v) }
		if i := slices.IndexFunc(elements, isIt); i >= 0 && !slices.ContainsFunc(declared.Get(s.List).Elements(), isIt) {
			one = elements[i]
			return one, list.ListOf(slices.Delete(elements, i, i+1))
		}
	}
	return value.Value{}, list
}

func (s shorthand) areOne(a, b value.Value) bool {
	return a.Exists() && b.Exists() && !slices.ContainsFunc(s.list.Facts.Identity.Members, func(member value.Path) bool {
		return !value.Equal(member.In(a), member.In(b))
	})
}
