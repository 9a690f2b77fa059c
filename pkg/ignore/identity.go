package ignore

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// identityRank says how plainly a member's name identifies an element: the lower the plainer, and
// 0 for not at all.
func identityRank(name string) int {
	hasSuffix := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
	}
	switch lower := strings.ToLower(strings.TrimSuffix(name, "_")); {
	case lower == "key" || lower == "tagkey" || name == policyStatementID:
		return 1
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

// identifyingMembers picks from the names of an element's members, plainest first.
func identifyingMembers(element *shape, names []string) (members []accessor) {
	names = slices.DeleteFunc(names, func(name string) bool { return identityRank(name) == 0 })
	slices.SortFunc(names, func(x, y string) int { return cmp.Or(identityRank(x)-identityRank(y), cmp.Compare(x, y)) })
	for _, name := range names {
		if f := element.field(name); f == nil || f.shape.kind == leafKind {
			members = append(members, accessor{{field: f, key: name}})
		}
	}
	return members
}

// memberNames lists the fields of a struct, or else the keys that the given maps have.
func memberNames(s *shape, values ...reflect.Value) []string {
	if s.kind == structKind {
		return s.fieldNames()
	}
	return keysOf(values...)
}

// identifyingMembers keeps to a few, since a document chooses its own keys and may have any number.
func (p *pairing) identifyingMembers(g group) []accessor {
	const most = 8
	values := make([]reflect.Value, len(g.declared))
	for k, i := range g.declared {
		values[k] = p.declared[i].value
	}
	names := memberNames(p.list.shape.elem, values...)
	if p.list.statements && !slices.Contains(names, policyStatementID) {
		names = append(names, policyStatementID)
	}
	members := identifyingMembers(p.list.shape.elem, names)
	return members[:min(len(members), most)]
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
