package ignore

import "reflect"

const unpaired = -1

// element is one element of a list during the walk.
type element struct {
	// value is absent once the element is dropped from its own side.
	value reflect.Value
	node  *node
	// partner is the index of its counterpart on the other side.
	partner int
	// lent is what the other side gains for an element that has no counterpart there.
	lent reflect.Value
}

func (w *walker) elementsOf(p place, list reflect.Value) []element {
	elements := make([]element, size(list))
	list = reflect.Indirect(list)
	for i := range elements {
		v := present(list.Index(i))
		elements[i] = element{value: v, node: w.unions.elementNode(p.node, p.shape.elem, v), partner: unpaired}
	}
	return elements
}

func (w *walker) walkList(p place, declaredList, liveList reflect.Value) outcome {
	if identical(p.shape, declaredList, liveList) {
		return unchanged(declaredList, liveList)
	}
	p.inList = p.inList || p.touched()
	declared, live := w.elementsOf(p, declaredList), w.elementsOf(p, liveList)
	w.pair(p, declared, live)

	out := unchanged(declaredList, liveList)
	var lentByDeclared, lentByLive bool
	for i, j := range allPairs(declared, live) {
		a, b := &element{node: noRules}, &element{node: noRules}
		if i != unpaired {
			a = &declared[i]
		}
		if j != unpaired {
			b = &live[j]
		}
		at := p.child(p.shape.elem, w.unions.join(a.node, b.node))
		alone := i == unpaired || j == unpaired

		var each outcome
		w.findings.enterElement(at.shape, a.value, b.value)
		if alone {
			each = w.walkUnpaired(at, a.value, b.value)
		} else {
			each = w.walk(at, a.value, b.value)
		}
		w.findings.leave()

		// Where an ignored element stands is ignored too, so it keeps its place on the winning side.
		if !alone && at.node.has(formBare) && w.mode != creating {
			a.partner, b.partner = unpaired, unpaired
			if w.mode == restoring {
				j, each.live.changed = unpaired, true
			} else {
				i, each.declared.changed = unpaired, true
			}
		}
		a.value, b.value = each.declared.value, each.live.value
		switch {
		case j == unpaired:
			a.lent, b.value = b.value, absent
			lentByDeclared = lentByDeclared || a.lent.IsValid()
		case i == unpaired:
			b.lent, a.value = a.value, absent
			lentByLive = lentByLive || b.lent.IsValid()
		}
		// The service's answer lacks an element that rules or references rely on, and may hold it in
		// another form. Storing both, or the wrong one, would damage the spec.
		if w.mode == restoring && alone && a.lent.IsValid() && !at.node.has(formBare|formDefault|formWriteOnly) {
			return keepDeclared(declaredList)
		}
		out.declared.changed = out.declared.changed || each.declared.changed
		out.live.changed = out.live.changed || each.live.changed
	}

	// A new resource lacks no declared value just because an ignored list comes back in another order.
	reorder := p.node.has(formOrder) || lentByDeclared && lentByLive || p.undeclared != nil && p.undeclared.has(formBare) && w.mode == creating
	var sent, observed []slot
	if out.declared.changed || reorder {
		sent = weave(declared, live)
	}
	if out.live.changed || reorder {
		observed = weave(live, declared)
	}
	if reorder {
		var moved bool
		if observed, moved = inOrderOf(sent, observed); moved {
			out.live.changed = true
			w.findings.addSame(formOrder, declaredList, liveList, p.node)
		}
	}
	if out.declared.changed {
		out.declared.value = listOf(p.shape, sent)
	}
	if out.live.changed {
		out.live.value = listOf(p.shape, observed)
	}
	return out
}

// allPairs yields each declared index with its partner, then the live indexes that have none.
func allPairs(declared, live []element) func(yield func(i, j int) bool) {
	return func(yield func(i, j int) bool) {
		var liveOnly []int
		for j := range live {
			if live[j].partner == unpaired {
				liveOnly = append(liveOnly, j)
			}
		}
		for i := range declared {
			if !yield(i, declared[i].partner) {
				return
			}
		}
		for _, j := range liveOnly {
			if !yield(unpaired, j) {
				return
			}
		}
	}
}

// slot is an element in a finished list, with the element that stands for it in the other list.
type slot struct {
	value          reflect.Value
	owner, matches *element
}

// weave lists one side's elements in their own order. Each one lent by the other side follows the
// element that it follows there, because position matters in some lists.
func weave(own, other []element) []slot {
	slots := make([]slot, 0, max(len(own), len(other)))
	// borrowFrom adds the lent elements from index j up to the next paired one.
	borrowFrom := func(j int) (end int) {
		for ; j < len(other) && other[j].partner == unpaired; j++ {
			if e := &other[j]; e.lent.IsValid() {
				slots = append(slots, slot{e.lent, e, e})
			}
		}
		return j
	}
	// Those ahead of every paired element lead the list, unless nothing is paired.
	nothingPaired := borrowFrom(0) == len(other)
	if nothingPaired {
		slots = slots[:0]
	}
	for i := range own {
		e := &own[i]
		if e.partner != unpaired {
			slots = append(slots, slot{e.value, e, &other[e.partner]})
			borrowFrom(e.partner + 1)
		} else if e.value.IsValid() {
			slots = append(slots, slot{e.value, e, e})
		}
	}
	if nothingPaired {
		borrowFrom(0)
	}
	return slots
}

// inOrderOf arranges slots as their counterparts stand in model, with the rest last.
func inOrderOf(model, slots []slot) (arranged []slot, moved bool) {
	waiting := make(map[*element]int, len(slots))
	for i, s := range slots {
		waiting[s.owner] = i
	}
	arranged = make([]slot, 0, len(slots))
	take := func(e *element) {
		if i, ok := waiting[e]; ok {
			moved = moved || i != len(arranged)
			arranged = append(arranged, slots[i])
			delete(waiting, e)
		}
	}
	for _, s := range model {
		take(s.matches)
	}
	for _, s := range slots {
		take(s.owner)
	}
	return arranged, moved
}

func listOf(s *shape, slots []slot) reflect.Value {
	list := reflect.New(s.typ).Elem()
	list.Grow(max(len(slots), 1)) // An empty list is not a nil one.
	list.SetLen(len(slots))
	list.SetCap(len(slots))
	for i, each := range slots {
		assign(list.Index(i), each.value)
	}
	return s.wrap(list)
}
