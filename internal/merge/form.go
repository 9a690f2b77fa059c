package merge

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Empty is the form of a place, outside any list, where the spec has nothing.
type Empty struct {
	Path  value.Path
	Value value.Value
	at    align.Place
}

// isForm reports whether the live value is what AWS is known to make of a single or an absent declared one.
func (w *walker) isForm(at align.Place, declared, live value.Value) bool {
	forms := w.Past.Forms[at.Recorded()]
	if forms == nil || at.Field == nil || at.Enforced || at.Node.Below&syntax.Enforce != 0 {
		return false
	}
	if !at.Lacks(declared) && !declared.Kind().IsLeaf() && !at.IsWhole() || !live.Exists() {
		return false
	}
	return slices.ContainsFunc(forms, func(f align.Form) bool {
		return value.Alike(f.Of, declared) && w.Same(at, f.Is, live, align.Unordered|align.Unspaced)
	})
}

// inForm takes the two values as equal. The rules still say what is sent.
func (w *walker) inForm(at align.Place, declared, live value.Value) outcome {
	// What AWS filled in for an element's old value may not fit the new one.
	if at.InEdited && !w.in.Rules.NeedsAll && at.Lacks(declared) && at.Mode != syntax.Bare && at.Node.Below&syntax.Bare == 0 {
		w.notes = append(w.notes, note{kind: formed})
		return keepDeclared(declared)
	}
	start := w.mark()
	out := w.unequal(at, declared, live)
	if out.is(agreed) {
		return out
	}
	w.rewind(start)
	n := note{kind: formed, shown: w.show(at, declared, live, formed)}
	if n.shown != nil {
		n.shown.Learnt, n.shown.Rules = true, w.in.Rules.Touching(at.Field, syntax.AnyForm)
	}
	w.notes = append(w.notes, n)
	return outcome{out.sent, out.sent, out.traits&sentDeclared | agreed}
}

// neededForm returns what AWS has filled in for an element's member, if the kind's Update fails without it.
func (w *walker) neededForm(at align.Place, declared value.Value) (value.Value, bool) {
	if !w.in.Rules.NeedsAll || !at.InElement || at.Mode != 0 || at.Field == nil || !at.Lacks(declared) || w.Past.Edited(at) {
		return declared, false
	}
	for _, form := range slices.Backward(w.Past.Forms[at.Recorded()]) {
		if at.Lacks(form.Of) && !at.Lacks(form.Is) && !holdsDigest(form.Is) {
			w.showsForms, w.notes = true, append(w.notes, note{kind: formed})
			return form.Is, true
		}
	}
	return declared, false
}

// isFormOfOrder reports whether AWS is known to put the declared elements in the order that it has.
func (w *walker) isFormOfOrder(at align.Place, l *lists) bool {
	if len(w.Past.Orders) == 0 || at.Enforced {
		return false
	}
	order := orderMark(at, l.declared, func(i int) int32 { return l.declared[i].Partner })
	if w.Past.Orders[order.Place] != order.Digest {
		return false
	}
	w.notes = append(w.notes, note{kind: formed})
	return true
}

// orderMark takes the position that each declared element has in AWS's list.
func orderMark(list align.Place, declared []align.Element, position func(i int) int32) record.Mark {
	order := make([]int, len(declared))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return int(position(i) - position(j)) })
	var hash uint64
	for _, i := range order {
		hash = value.Mix(hash, uint64(i))
	}
	place := record.PlaceOf(value.Mix(list.Hash, uint64(orderDigest(orderPlace(list), declared))))
	return record.Mark{Place: place, Digest: record.DigestOf(place, hash)}
}

// showForms returns the declared spec as ACK alone would have stored it. Controllers depend on that write-back:
// without it, some send an empty value where AWS needs its default.
func (w *walker) showForms() value.Value {
	spec := w.Resource.Spec
	for _, e := range w.empties {
		if e.at.Mode != 0 || e.at.Facts.Unmanaged || !w.isFree(e) {
			continue
		}
		if w.in.Rules.Touches(fields(e.Path)...) || w.isLive(e) {
			spec, w.showsForms = e.Into(spec), true
		}
	}
	return spec
}

// Released returns the forms that belong in the stored spec, because no rule touches their places any more.
func Released(in Input) (released []Empty) {
	w := newWalker(in)
	defer w.borrow()()
	w.recall()
	for _, e := range w.empties {
		if w.isFree(e) && !in.Rules.Touches(fields(e.Path)...) && w.isLive(e) {
			released = append(released, e)
		}
	}
	return released
}

// isFree reports whether the spec still has nothing at the place, and says nothing against a value there.
func (w *walker) isFree(e Empty) bool {
	at, parent := w.Root(w.in.Rules), w.Resource.Spec
	last := e.Path[len(e.Path)-1]
	for _, k := range e.Path[:len(e.Path)-1] {
		at, parent = w.Member(at, k), parent.Get(k)
	}
	if !parent.Exists() || !e.at.Lacks(parent.Get(last)) || w.Past.Edited(e.at) || holdsDigest(e.Value) {
		return false
	}
	if short := at.Facts.Shorthand; short != nil && (last == short.One || last == short.List) {
		return false // The controller refuses a spec that has both.
	}
	if e.at.Facts.DependsOn != nil && w.dependencyChanges(at, e.at, pair{}) {
		return false
	}
	return !slices.ContainsFunc(at.Facts.Rivals(last.Name), func(rival string) bool { return w.chooses(at, parent, rival) })
}

func (w *walker) isLive(e Empty) bool {
	return w.Same(e.at.Unruled(), e.Value, e.Path.In(w.liveSpec()), align.Unordered|align.Unspaced)
}

// Into returns a spec with the form in its place.
func (e Empty) Into(spec value.Value) value.Value {
	member := e.Value
	if len(e.Path) > 1 {
		member = Empty{Path: e.Path[1:], Value: e.Value}.Into(spec.Get(e.Path[0]))
	}
	return spec.With(value.Change{Key: e.Path[0], Value: member})
}

// fields cuts a path off at the first key of a map.
func fields(path value.Path) value.Path {
	if i := slices.IndexFunc(path, func(k value.Key) bool { return k.Field == nil }); i >= 0 {
		return path[:i]
	}
	return path
}
