package merge

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/value"
)

// advancer brings an earlier value of a field up to the declared one, except at the places that are still due.
type advancer struct {
	*walker
	due map[record.Place]bool
}

func (a advancer) holdsDue(at align.Place) bool {
	return slices.ContainsFunc(a.Past.Edits[at.Recorded()], func(e *record.Edit) bool { return a.due[e.Place] })
}

func (a advancer) advance(at align.Place, earlier, declared value.Value) value.Value {
	like := declared.Or(earlier)
	alike := !earlier.Exists() || !declared.Exists() || earlier.Kind() == declared.Kind()
	switch {
	case !a.holdsDue(at):
		return declared
	case a.due[at.Recorded()] || !like.Exists():
		return earlier
	case at.IsList(like) && at.IsList(earlier.Or(like)):
		return a.list(at, earlier, declared)
	case like.Kind().IsObject() && alike:
		return a.object(at, earlier, declared)
	}
	return a.document(at, earlier, declared)
}

func (a advancer) object(at align.Place, earlier, declared value.Value) value.Value {
	var changes []value.Change
	for _, k := range value.Keys(earlier, declared) {
		if inner := a.Member(at, k); a.holdsDue(inner) {
			changes = append(changes, value.Change{Key: k, Value: a.advance(inner, earlier.Get(k), declared.Get(k))})
		}
	}
	object := declared
	if !object.Exists() {
		object = earlier.Emptied()
	}
	if object = object.With(changes...); !earlier.Exists() && !at.Facts.Choice && object.IsEmpty() {
		return value.Value{}
	}
	return object
}

func (a advancer) list(at align.Place, earlierList, declaredList value.Value) value.Value {
	earlier, declared := a.Read(at, earlierList).Elements, a.Read(at, declaredList).Elements
	position := make(map[uint64]int, len(earlier))
	for i := range earlier {
		position[earlier[i].Hash()] = i
	}
	type placed struct {
		value.Value
		position int
	}
	var kept []placed
	for i := range declared {
		d := &declared[i]
		inner := a.Element(at, d, nil)
		j, isOld := position[d.Hash()]
		delete(position, d.Hash())
		switch {
		case !a.holdsDue(inner) && isOld:
			kept = append(kept, placed{d.Written(), j})
		case !a.holdsDue(inner):
			kept = append(kept, placed{d.Written(), len(earlier)})
		case isOld:
			kept = append(kept, placed{a.element(inner, earlier[j].Value, d.Value), j})
		// Half of an element that is known by its content would be another element.
		case !a.due[inner.Recorded()] && !d.Nameless():
			kept = append(kept, placed{a.element(inner, value.Value{}, d.Value), len(earlier)})
		}
	}
	for j := range earlier {
		if _, isRemoved := position[earlier[j].Hash()]; isRemoved && a.holdsDue(a.Element(at, &earlier[j], nil)) {
			kept = append(kept, placed{earlier[j].Written(), j})
		}
	}
	if a.due[orderPlace(at)] {
		slices.SortStableFunc(kept, func(x, y placed) int { return x.position - y.position })
	}
	if kept = slices.DeleteFunc(kept, func(p placed) bool { return !p.Exists() }); len(kept) == 0 {
		return value.Value{}
	}
	return declaredList.Or(earlierList).WithElements(len(kept), func(i int) value.Value { return kept[i].Value })
}

// element goes past the element's own place, which may be due because of another version.
func (a advancer) element(at align.Place, earlier, declared value.Value) value.Value {
	if declared.Kind().IsObject() && !isBlind(at) && (!earlier.Exists() || earlier.Kind() == declared.Kind()) {
		return a.object(at, earlier, declared)
	}
	return a.advance(at, earlier, declared)
}

func (a advancer) document(at align.Place, earlier, declared value.Value) value.Value {
	earlierPlace, earlierDocument, earlierOpens := openDeclared(at, earlier)
	inside, declaredDocument, declaredOpens := openDeclared(at, declared)
	if earlierOpens != earlier.Exists() || declaredOpens != declared.Exists() {
		return earlier
	}
	if !declaredOpens {
		inside = earlierPlace
	}
	document := a.advance(inside, earlierDocument, declaredDocument)
	if !document.Exists() {
		return document
	}
	return render(at, declared.Or(earlier), document)
}
