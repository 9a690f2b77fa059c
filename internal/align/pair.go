package align

import (
	"errors"
	"slices"

	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// ErrAmbiguous is the error of a pairing that would have to guess where an ignored value belongs.
var ErrAmbiguous = errors.New("cannot tell which declared element is which live one; " +
	"name the members that identify them with a key(PATH, member, …) rule")

// pairing finds the counterparts of a list's elements, by identity and never by position.
type pairing struct {
	*Aligner
	list           Place
	declared, live []Element
}

// group holds the indexes of elements that may still belong together.
type group struct{ declared, live []int32 }

// Pair sets the elements' partners. Each step takes what the steps before have left.
func (a *Aligner) Pair(list Place, declared, live Side) error {
	p := pairing{a, list, declared.Elements, live.Elements}
	if p.pairOwnIdentities() {
		return nil
	}
	for _, step := range []func(group){p.pairEqual, p.pairFormed, p.pairOtherNames, p.pairFilled} {
		if rest := p.rest(); len(rest.declared) > 0 && len(rest.live) > 0 {
			step(rest)
		}
	}
	return p.pairLast(p.rest())
}

// pairOwnIdentities pairs by key, and by a name that is unique on both sides. Equal elements have the same
// name, so this can run ahead of pairEqual, which costs more. It reports whether a side is used up.
func (p *pairing) pairOwnIdentities() (done bool) {
	liveByHash := p.index(len(p.live))
	for j := range p.live {
		liveByHash[p.live[j].hash] = int32(j)
	}
	pairs := 0
	for i := range p.declared {
		d := &p.declared[i]
		j, found := liveByHash[d.hash]
		if !found {
			continue
		}
		if l := &p.live[j]; !d.Nameless() && !l.Nameless() && d.by == l.by && d.id == l.id {
			p.link(int32(i), j)
			pairs++
		}
	}
	return pairs == len(p.declared) || pairs == len(p.live)
}

func (p *pairing) link(i, j int32) { p.declared[i].Partner, p.live[j].Partner = j, i }

func (p *pairing) rest() group { return group{unpaired(p.declared), unpaired(p.live)} }

func unpaired(elements []Element) (indexes []int32) {
	for i := range elements {
		if elements[i].Partner == Unpaired {
			indexes = append(indexes, int32(i))
		}
	}
	return indexes
}

// split divides a group by key, and returns the parts that have both sides, in order.
func split[K comparable](p *pairing, g group, key func(*Element) K) (parts []group) {
	byKey := make(map[K]int, len(g.declared))
	for _, i := range g.declared {
		k := key(&p.declared[i])
		at, known := byKey[k]
		if !known {
			at, byKey[k], parts = len(parts), len(parts), append(parts, group{})
		}
		parts[at].declared = append(parts[at].declared, i)
	}
	for _, j := range g.live {
		if at, known := byKey[key(&p.live[j])]; known {
			parts[at].live = append(parts[at].live, j)
		}
	}
	return slices.DeleteFunc(parts, func(part group) bool { return len(part.live) == 0 })
}

// zip pairs a group's elements in order.
func (p *pairing) zip(g group) {
	for k := range min(len(g.declared), len(g.live)) {
		p.link(g.declared[k], g.live[k])
	}
}

func (p *pairing) place(e *Element) Place { return p.Element(p.list, e, nil) }

// pairEqual pairs elements that are equal apart from what is ignored.
func (p *pairing) pairEqual(g group) {
	whole := func(e *Element) string { return p.canonical(p.place(e).Unruled(), e.Value, Unordered) }
	known := func(e *Element) string {
		content := p.canonical(p.place(e), e.Value, identifying)
		if p.list.Facts.Grants != nil {
			return e.id + content // The name of a group may be its identity, though AWS can fill it in.
		}
		return content
	}
	for _, alike := range split(p, g, known) {
		// Twins stand for each other, so no value can go astray while none comes or goes.
		if len(alike.declared) == len(alike.live) && (len(alike.live) == 1 || p.list.Node.Below&syntax.Sharing == 0) {
			p.zip(alike)
			continue
		}
		for _, identical := range split(p, alike, whole) {
			p.zip(identical)
		}
		alike.declared = slices.DeleteFunc(alike.declared, func(i int32) bool { return p.declared[i].Partner != Unpaired })
		alike.live = slices.DeleteFunc(alike.live, func(j int32) bool { return p.live[j].Partner != Unpaired })
		if len(alike.live) == len(alike.declared) || p.holdSame(p.live, alike.live) {
			p.zip(alike)
		}
	}
}

// holdSame reports whether the elements agree in their ignored members.
func (p *pairing) holdSame(elements []Element, among []int32) bool {
	if len(among) < 2 {
		return true
	}
	first := p.holdings(&elements[among[0]]).Members
	return !slices.ContainsFunc(among[1:], func(i int32) bool { return p.holdings(&elements[i]).Members != first })
}

func (p *pairing) holdings(e *Element) Holdings { return p.Holdings(p.place(e), e.Value) }

// pairOtherNames tries the less plain names, as where AWS fills in an ID. Where others add elements,
// that would be a guess.
func (p *pairing) pairOtherNames(g group) {
	for _, name := range p.list.Facts.Names {
		id := func(e *Element) string {
			if at := p.place(e); e.Partner == Unpaired && at.Mode == 0 && e.Value.Kind().IsObject() {
				return p.memberID(at, e.Value, value.Path{name})
			}
			return ""
		}
		for _, part := range split(p, g, id) {
			d, l := &p.declared[part.declared[0]], &p.live[part.live[0]]
			if len(part.declared) == 1 && len(part.live) == 1 && id(d) != "" && !areOthers(d, l) {
				p.zip(part)
			}
		}
	}
}

// areOthers reports whether a key, or a name of their own, says that two elements are different ones.
func areOthers(a, b *Element) bool {
	if a.Keyed() && b.Keyed() {
		return a.by != b.by || a.id != b.id
	}
	return a.by == b.by && a.id != b.id && (!a.shared || !b.shared)
}

// pairLast pairs the one element left on each side, and fails if more are left and it matters. Where others
// add elements, what is left is new on one side and someone else's on the other.
func (p *pairing) pairLast(g group) error {
	type sort struct {
		// Elements that different selectors match are different elements.
		node *ruleset.Node
		by   scheme
		key  string
	}
	for _, part := range split(p, g, func(e *Element) sort {
		if e.Keyed() {
			return sort{e.node, e.by, e.id}
		}
		return sort{node: e.node}
	}) {
		first := &p.declared[part.declared[0]]
		if p.place(first).Mode != 0 || first.Value.Kind() < value.Struct {
			continue
		}
		// Ignored elements never move to another parent.
		if len(part.declared) == 1 && len(part.live) == 1 {
			if l := &p.live[part.live[0]]; !p.namesDiffer(first, l) && !p.holdings(l).HasElements() {
				p.zip(part)
				first.Leftover = true
			}
		} else if p.isAmbiguous(part) {
			return ErrAmbiguous
		}
	}
	return nil
}

func (p *pairing) namesDiffer(d, l *Element) bool {
	return slices.ContainsFunc(p.list.Facts.Names, func(name value.Key) bool {
		a, b := p.memberID(p.place(d), d.Value, value.Path{name}), p.memberID(p.place(l), l.Value, value.Path{name})
		return a != "" && b != "" && a != b
	})
}

// isAmbiguous reports whether some live element has ignored members, and may be one of the declared ones.
func (p *pairing) isAmbiguous(g group) bool {
	first := &p.declared[g.declared[0]]
	if !first.node.Reaches(syntax.Ceding) {
		return false
	}
	names, allNamed := map[string]bool{}, first.by > 0
	for _, i := range g.declared {
		names[p.declared[i].id], allNamed = true, allNamed && p.declared[i].by == first.by
	}
	declared, uniform := p.holdings(first).Members, p.holdSame(p.declared, g.declared)
	return slices.ContainsFunc(g.live, func(j int32) bool {
		l := &p.live[j]
		if allNamed && l.by == first.by && !names[l.id] {
			return false
		}
		held := p.holdings(l)
		return held.Members != 0 && !held.HasElements() && (!uniform || held.Members != declared)
	})
}
