package ignore

import (
	"reflect"
	"slices"
)

// pairSubsets pairs declared elements with live ones that only add undeclared members to them.
func (p *pairing) pairSubsets(g group) (rest group) {
	if p.list.undeclared == nil && p.list.node.below&formUndeclared == 0 && p.mode != creating || p.trialDepth == maxTrialDepth {
		return g
	}
	for _, part := range p.split(g, p.hashMembers(p.membersDeclaredByAll(g))) {
		if len(part.declared)*len(part.live) <= maxSubsetTrials {
			part = p.tryEachPair(part)
		}
		rest.add(part)
	}
	return rest
}

func (p *pairing) tryEachPair(g group) (rest group) {
	trial := walker{mode: updating, trialDepth: p.trialDepth + 1}
	fits := make(map[int][]int, len(g.declared))
	for _, i := range g.declared {
		for _, j := range g.live {
			at := p.list.child(p.list.shape.elem, p.unions.join(p.declared[i].node, p.live[j].node))
			if at.node.has(formBare) {
				at.node, at.undeclared = noRules, at.node
			}
			out, h := trial.walk(at, p.declared[i].value, p.live[j].value), p.loosely()
			if h.hash(at.shape, noRules, false, out.declared.value) == h.hash(at.shape, noRules, false, out.live.value) {
				fits[i] = append(fits[i], j)
			}
		}
	}
	// The element with the fewest choices picks first.
	slices.SortStableFunc(g.declared, func(x, y int) int { return len(fits[x]) - len(fits[y]) })
	isFree := func(j int) bool { return p.live[j].partner == unpaired }
	for _, i := range g.declared {
		if free := slices.IndexFunc(fits[i], isFree); free >= 0 {
			p.zip(group{[]int{i}, fits[i][free : free+1]})
		} else {
			rest.declared = append(rest.declared, i)
		}
	}
	rest.live = slices.DeleteFunc(g.live, func(j int) bool { return !isFree(j) })
	return rest
}

// mayBeForeign reports whether the last live element could as well be someone else's as the declared one
// before an edit. Where others' elements are expected, a wrong pair would overwrite theirs.
func (p *pairing) mayBeForeign(last group) bool {
	declared, live := &p.declared[last.declared[0]], &p.live[last.live[0]]
	switch {
	case p.list.undeclared == nil && !live.node.has(formUndeclared):
		return false
	case p.list.statements:
		return true // Statements are much alike, and always a list of several writers.
	}
	conflicts := slices.DeleteFunc(p.membersDeclaredByAll(last), func(member accessor) bool {
		_, value := member.from(p.list.shape.elem, declared.value)
		isSwitch := reflect.Indirect(value).Kind() == reflect.Bool // Those are edited, and tell nothing apart.
		theirs := p.hashMember(live, member)
		return isSwitch || theirs == 0 || theirs == p.hashMember(declared, member)
	})
	return len(conflicts) > 1
}

// membersDeclaredByAll returns the single values, at any depth outside lists, that every declared
// element of the group sets. A live element must agree in all of them to contain a declared one.
func (p *pairing) membersDeclaredByAll(g group) (members []accessor) {
	if g.oneSided() {
		return nil
	}
	var collect func(member accessor, s *shape, v reflect.Value)
	collect = func(member accessor, s *shape, v reflect.Value) {
		switch s = s.of(v); {
		case !v.IsValid() || s.kind == listKind:
		case s.kind != leafKind:
			for _, name := range memberNames(s, v) {
				h := hop{field: s.field(name), key: name}
				inner, value := h.from(s, v)
				if h.field == nil || !h.field.reference {
					collect(append(slices.Clip(member), h), inner, value)
				}
			}
		case !slices.ContainsFunc(g.declared, func(i int) bool { return p.hashMember(&p.declared[i], member) == 0 }):
			members = append(members, member)
		}
	}
	collect(nil, p.list.shape.elem, p.anyOf(g).value)
	return members
}
