package ignore

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

const keyRank = 1

// identityRank says how plainly a member's name identifies an element: the lower the plainer, and
// 0 for not at all.
func identityRank(name string) int {
	hasSuffix := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
	}
	switch lower := strings.ToLower(strings.TrimSuffix(name, "_")); {
	case lower == "key" || lower == "tagkey" || name == policyStatementID:
		return keyRank
	case lower == "name":
		return 2
	case lower == "id":
		return 3
	case lower == "arn":
		return 4
	case hasSuffix("Name"):
		return 5
	case hasSuffix("ID", "Id", "Identifier"):
		return 6
	case hasSuffix("ARN", "Arn"):
		return 7
	case lower == "type":
		return 8
	}
	return 0
}

// rankMembers picks the identifying ones from the names of an element's members, plainest first.
func rankMembers(element *shape, names []string) (members []accessor) {
	names = slices.DeleteFunc(names, func(name string) bool { return identityRank(name) == 0 })
	slices.SortFunc(names, func(x, y string) int { return cmp.Or(identityRank(x)-identityRank(y), cmp.Compare(x, y)) })
	for _, name := range names {
		if f := element.field(name); f == nil || f.shape.kind == leafKind {
			members = append(members, accessor{{field: f, key: name}})
		}
	}
	return members
}

// memberNames lists the fields of a struct, or else the keys of a map.
func memberNames(s *shape, v reflect.Value) []string {
	if s.kind == structKind {
		return s.fieldNames()
	}
	return keysOf(v)
}

// identifyingMembers keeps to a few for a map, which chooses its own keys and may have any number.
func identifyingMembers(element *shape, values ...reflect.Value) []accessor {
	const most = 8
	if element.kind == structKind {
		return element.identifying
	}
	members := rankMembers(element, keysOf(values...))
	return members[:min(len(members), most)]
}

// identifyingMembers orders the members that may identify a group's elements. A statement's Sid counts
// even if only live statements have one.
func (p *pairing) identifyingMembers(g group) []accessor {
	values := make([]reflect.Value, len(g.declared), len(g.declared)+1)
	for k, i := range g.declared {
		values[k] = p.declared[i].value
	}
	if p.list.statements {
		values = append(values, reflect.ValueOf(map[string]any{policyStatementID: nil}))
	}
	members := identifyingMembers(p.list.shape.elem, values...)
	if len(members) < 2 {
		return members
	}
	// A member that elements share, such as their VPC, only decides what the unique ones leave open.
	var unique, shared []accessor
	for _, member := range members {
		if member.String() == policyStatementID || p.isUnique(p.declared, g.declared, member) && p.isUnique(p.live, g.live, member) {
			unique = append(unique, member)
		} else {
			shared = append(shared, member)
		}
	}
	return append(unique, shared...)
}

func (p *pairing) isUnique(elements []element, among []int, member accessor) bool {
	seen := make(map[uint64]bool, len(among))
	for _, i := range among {
		identity := p.hashMember(&elements[i], member)
		if identity != 0 && seen[identity] {
			return false
		}
		seen[identity] = true
	}
	return true
}
