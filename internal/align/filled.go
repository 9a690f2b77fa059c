package align

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// pairFilled pairs declared elements with live ones that only add members to them, as AWS's defaults do.
// For each set of members that declared ones have, it reads the live ones that have the rarest of them.
func (p *pairing) pairFilled(g group) {
	if p.list.Facts.Element().Audience != "" {
		return // Any member changes what a statement means.
	}
	type choice struct {
		declared int32
		members  int
		among    *[]int32
	}
	var choices []choice
	allKeyed := !slices.ContainsFunc(g.live, func(j int32) bool { return !p.live[j].Keyed() })
	projections, holders := map[string]map[string]*[]int32{}, map[uint64][]int32{}
	for _, i := range g.declared {
		d := &p.declared[i]
		at := p.place(d)
		if at.Mode == 0 || !d.Value.Kind().IsObject() || d.Keyed() && !d.shared && allKeyed {
			continue
		}
		if len(holders) == 0 {
			for _, j := range g.live {
				addHolder(holders, 0, p.live[j].Value, j)
			}
		}
		at.Hash = 0
		var outline []byte
		candidates := g.live
		own := p.project(nil, at, d.Value, d.Value, func(member uint64) {
			if outline = binary.BigEndian.AppendUint64(outline, member); len(holders[member]) < len(candidates) {
				candidates = holders[member]
			}
		})
		if projections[string(outline)] == nil {
			projections[string(outline)] = p.projectAll(candidates, at, d.Value)
		}
		if among := projections[string(outline)][string(own)]; among != nil && outline != nil {
			choices = append(choices, choice{i, len(outline), among})
		}
	}

	// The element with the fewest choices picks first, and then the one that says most.
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Or(len(*a.among)-len(*b.among), b.members-a.members) })
	for _, c := range choices {
		d, found := &p.declared[c.declared], 0
		for len(*c.among) > 0 && p.live[(*c.among)[0]].Partner != Unpaired {
			*c.among = (*c.among)[1:]
		}
		for _, j := range *c.among {
			if !p.mayFill(d, &p.live[j]) {
				continue
			}
			if found++; found > 1 {
				break
			}
			p.link(c.declared, j)
		}
		d.Filled = found == 1
	}
}

// addHolder lists an element under the hash of the path to each of its members.
func addHolder(holders map[uint64][]int32, path uint64, object value.Value, element int32) {
	for _, k := range object.Keys() {
		if member, inner := object.Get(k), value.Mix(path, k.Hash()); member.Exists() {
			holders[inner] = append(holders[inner], element)
			addHolder(holders, inner, member, element)
		}
	}
}

// mayFill refuses what the spec declared before a member was taken out of it: that is an edit.
func (p *pairing) mayFill(d, l *Element) bool {
	if l.Partner != Unpaired || areOthers(d, l) || l.node.Has(syntax.Bare) && !d.node.Has(syntax.Bare) {
		return false
	}
	_, owned := p.OwnerOf(p.list, l)
	return !owned
}

func (p *pairing) projectAll(live []int32, at Place, mask value.Value) map[string]*[]int32 {
	byProjection := map[string]*[]int32{}
	for _, j := range live {
		projection := string(p.project(nil, at, p.live[j].Value, mask, func(uint64) {}))
		if byProjection[projection] == nil {
			byProjection[projection] = new([]int32)
		}
		*byProjection[projection] = append(*byProjection[projection], j)
	}
	return byProjection
}

// project writes the members of v that mask has too, and visits the hash of the path to each. A list is one value.
func (p *pairing) project(out []byte, at Place, v, mask value.Value, visit func(uint64)) []byte {
	for _, k := range mask.Keys() {
		inner, member := p.Member(at, k), mask.Get(k)
		if k.Field != nil && k.Field.IsReference || identifying.omits(inner) || p.Vanishes(inner, member) {
			continue
		}
		if visit(inner.Hash); !member.Kind().IsObject() || inner.IsList(member) {
			out = p.appendValue(appendText(out, ':', k.Name), inner, v.Get(k), identifying)
		} else if out = appendText(out, '{', k.Name); v.Get(k).Exists() {
			out = append(p.project(out, inner, v.Get(k), member, visit), '}')
		}
	}
	return out
}
