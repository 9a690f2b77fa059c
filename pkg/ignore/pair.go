package ignore

import (
	"errors"
	"reflect"
	"slices"
)

// ErrAmbiguous is wrapped by the error of a merge that cannot tell which elements belong together.
var ErrAmbiguous = errors.New("cannot tell which declared element is which live one; " +
	"name the members that identify them with a key(PATH, member, …) rule")

// pairing finds the counterparts of a list's elements, by identity and never by position. It splits
// the candidates into ever smaller groups, so it takes linear time.
type pairing struct {
	*walker
	list           place
	declared, live []element
}

// group holds the indexes of elements that may still belong together.
type group struct{ declared, live []int }

func (g group) oneSided() bool { return len(g.declared) == 0 || len(g.live) == 0 }

func (g group) oneToOne() bool { return len(g.declared) == 1 && len(g.live) == 1 }

func (g *group) add(other group) {
	g.declared, g.live = append(g.declared, other.declared...), append(g.live, other.live...)
}

func (w *walker) pair(list place, declared, live []element) {
	p := pairing{w, list, declared, live}
	if p.isPlainPair() {
		declared[0].partner, live[0].partner = 0, 0
		return
	}
	if len(declared) == 0 || len(live) == 0 {
		return
	}
	all := group{indexes(len(declared)), indexes(len(live))}
	if !list.node.has(formKey) {
		p.pairWithin(all)
		return
	}
	for _, g := range p.split(all, p.hashMembers(list.node.first(formKey).identity)) {
		if g.oneToOne() {
			p.zip(g)
		} else {
			p.pairWithin(g)
		}
	}
}

// isPlainPair spares the hashing of whole elements in a common case: one on each side, and nothing to
// say that they are different ones.
func (p *pairing) isPlainPair() bool {
	if len(p.declared) != 1 || len(p.live) != 1 || p.list.shape.elem.kind != structKind || p.list.node.has(formKey) {
		return false
	}
	a, b := &p.declared[0], &p.live[0]
	if a.node != b.node || a.node.has(ceding) || p.list.undeclared != nil {
		return false
	}
	return !slices.ContainsFunc(p.list.shape.elem.identifying, func(member accessor) bool {
		return p.hashMember(a, member) != p.hashMember(b, member)
	})
}

func (p *pairing) pairWithin(g group) {
	if rest := p.pairEqual(g); !rest.oneSided() && p.list.shape.elem.kind != leafKind {
		p.pairByMembers(rest, p.identifyingMembers(g))
	}
}

// pairEqual pairs elements that are equal apart from what is ignored, and returns the others.
func (p *pairing) pairEqual(g group) (rest group) {
	for _, alike := range p.split(g, p.hashWith(p.loosely())) {
		if alike.oneSided() {
			rest.add(alike)
			continue
		}
		// Elements that differ only in what is ignored stand for each other, so no value can go astray.
		if len(alike.declared) == len(alike.live) && p.allSame(p.declared, alike.declared, p.hashWith(p.exactly())) {
			p.zip(alike)
			continue
		}
		var others group
		for _, identical := range p.split(alike, p.hashPlain) {
			others.add(p.zip(identical))
		}
		if others.oneSided() || !p.cedesWithin(p.live[others.live[0]].node) || p.allSame(p.live, others.live, p.hashPlain) {
			others = p.zip(others)
		}
		rest.add(others)
	}
	return rest
}

// pairByMembers splits by the first of the identifying members, then each part by the next.
func (p *pairing) pairByMembers(g group, members []accessor) {
	if g.oneSided() {
		return
	}
	if len(members) == 0 {
		p.pairLast(p.pairSubsets(g))
		return
	}
	member, next := members[0], members[1:]
	// Only a key is never shared. An ignored element may share a name or an ID with a declared one, such
	// as a target on another port, and must not swallow it.
	isKey := identityRank(member.String()) == keyRank
	identify := func(e *element) uint64 {
		identity := p.hashMember(e, member)
		if !isKey && e.node.has(formBare) {
			return salted(scalarSalt, identity)
		}
		return identity
	}
	var named, nameless group
	for _, part := range p.split(g, identify) {
		switch {
		case identify(p.anyOf(part)) == 0:
			nameless = part
		case part.oneSided():
			named.add(part)
		case part.oneToOne():
			p.zip(part)
		default:
			p.pairByMembers(part, next)
		}
	}
	// A service fills in IDs, so an element without one may be any that is left on the other side.
	if member.String() != policyStatementID {
		if len(nameless.live) == 0 {
			nameless.live = named.live
		} else if len(nameless.declared) == 0 {
			nameless.declared = named.declared
		}
	}
	p.pairByMembers(nameless, next)
}

// pairLast pairs the one element left on each side, and fails if more are left and it matters.
func (p *pairing) pairLast(g group) {
	// Elements that different selectors match are different elements.
	for _, part := range p.split(g, func(e *element) uint64 { return uint64(reflect.ValueOf(e.node).Pointer()) }) {
		first := p.anyOf(part)
		switch {
		case part.oneSided() || first.node.has(formBare) || p.list.shape.elem.of(first.value).kind == leafKind:
		case part.oneToOne() && !p.mayBeForeign(part):
			p.zip(part)
		case p.cedesWithin(first.node) && (p.mode == updating || p.mode == creating && first.node.below&ceding != 0):
			p.fail(p.list, "%w", ErrAmbiguous)
		}
	}
}

// cedesWithin reports whether a live value would cross over to an element's counterpart.
func (p *pairing) cedesWithin(n *node) bool { return p.list.undeclared != nil || n.reaches(ceding) }

// zip pairs a group's elements in order and returns those left over.
func (p *pairing) zip(g group) group {
	pairs := min(len(g.declared), len(g.live))
	for k := range pairs {
		i, j := g.declared[k], g.live[k]
		p.declared[i].partner, p.live[j].partner = j, i
	}
	return group{g.declared[pairs:], g.live[pairs:]}
}

// split divides a group by key, keeping the order of elements. It leaves a one-sided group whole.
func (p *pairing) split(g group, key func(*element) uint64) []group {
	if g.oneSided() {
		if len(g.declared)+len(g.live) == 0 {
			return nil
		}
		return []group{g}
	}
	expected := max(len(g.declared), len(g.live))
	parts, byKey := make([]group, 0, expected), make(map[uint64]int, expected)
	partOf := func(e *element) *group {
		k := key(e)
		at, known := byKey[k]
		if !known {
			at, byKey[k], parts = len(parts), len(parts), append(parts, group{})
		}
		return &parts[at]
	}
	// Most parts get one element a side, which can be a window on g instead of a new slice.
	extend := func(part *[]int, from []int, k int) {
		if *part == nil {
			*part = from[k : k+1 : k+1]
		} else {
			*part = append(*part, from[k])
		}
	}
	for k, i := range g.declared {
		extend(&partOf(&p.declared[i]).declared, g.declared, k)
	}
	for k, j := range g.live {
		extend(&partOf(&p.live[j]).live, g.live, k)
	}
	return parts
}

func (p *pairing) anyOf(g group) *element {
	if len(g.declared) > 0 {
		return &p.declared[g.declared[0]]
	}
	return &p.live[g.live[0]]
}

func (*pairing) allSame(elements []element, among []int, key func(*element) uint64) bool {
	if len(among) < 2 {
		return true
	}
	first := key(&elements[among[0]])
	return !slices.ContainsFunc(among[1:], func(i int) bool { return key(&elements[i]) != first })
}

func (p *pairing) hashWith(h hasher) func(*element) uint64 {
	return func(e *element) uint64 { return h.inside(p.list.shape.elem, e.node, p.list.zero != nil, e.value) }
}

func (p *pairing) hashPlain(e *element) uint64 {
	return p.exactly().hash(p.list.shape.elem, noRules, false, e.value)
}

func (p *pairing) hashMembers(members []accessor) func(*element) uint64 {
	return func(e *element) (sum uint64) {
		for _, member := range members {
			sum = mix(sum, p.hashMember(e, member))
		}
		return sum
	}
}

// hashMember is 0 for a member that is absent or ignored.
func (p *pairing) hashMember(e *element, member accessor) uint64 {
	n, zero := e.node, p.list.zero != nil
	for _, h := range member {
		zero, n = zero || n.has(formZero), p.unions.memberNode(n, h)
	}
	s, v := member.from(p.list.shape.elem, e.value)
	return p.loosely().hash(s, n, zero, v)
}

func indexes(count int) []int {
	all := make([]int, count)
	for i := range all {
		all[i] = i
	}
	return all
}
