package align

import (
	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// identify finds the key or name of an element, whose place is at.
func (a *Aligner) identify(list, at Place, v value.Value) (scheme, string) {
	identity := list.Facts.Identity
	isPlain, hasKey := v.Kind().IsLeaf() && at.Node.Document == nil, list.HasKey()
	switch {
	case !hasKey && list.Facts.TakesOne != nil && list.Facts.TakesOne(a.Resource):
		return byKey, ""
	case isPlain:
		return byKey, identityPart(list, a.idOf(at, v))
	case !v.Kind().IsObject():
		return byContent, ""
	case hasKey:
		return a.keyOf(at, v, list.Node.First(syntax.Key).Identity, "")
	case identity != nil && identity.Variant == nil:
		// Many such members are optional, and two elements are not one because both lack it.
		if by, id := a.keyOf(at, v, identity.Members, ""); id != "" || identity.Members == nil {
			return by, id
		}
	case identity != nil:
		if variant, ok := identity.Variant(v); ok {
			return a.keyOf(at, v, identity.Members, variant)
		}
	}
	for i, name := range list.Facts.Names {
		if id := a.memberID(at, v, value.Path{name}); id != "" {
			return scheme(i + 1), id
		}
	}
	return byContent, ""
}

func identityPart(list Place, text string) string {
	if list.Facts.IdentityPart != nil {
		if found := list.Facts.IdentityPart.FindStringSubmatch(text); found != nil {
			return found[1]
		}
	}
	return text
}

// Rest returns the place of an element's value, where that is one value and can change while the element stays the same.
func Rest(list, element Place, v value.Value) (_ Place, found bool) {
	isNamedByLess := v.Kind().IsLeaf() && (list.Facts.IdentityPart != nil || list.Facts.TakesOne != nil)
	if !isNamedByLess && !element.IsWhole() {
		return element, false
	}
	element.Hash = value.Mix(element.Hash, value.Hash("value"))
	return element, true
}

// keyOf allocates nothing for the usual key, of which an element has one member.
func (a *Aligner) keyOf(at Place, v value.Value, members []value.Path, variant string) (by scheme, id string) {
	parts, count := make([]string, 0, 8), 0
	for i, member := range members {
		if parts = append(parts, a.memberID(at, v, member)); parts[i] == "" {
			parts[i] = defaultOf(at.Facts, member)
		}
		if parts[i] != "" {
			by, id, count = byKey-scheme(i+1), parts[i], count+1
		}
	}
	if count == 1 && variant == "" {
		return by, id
	}
	a.buffer = append(a.buffer[:0], variant...)
	for i, part := range parts {
		if part != "" {
			a.buffer = appendText(a.buffer, byte(i), part)
		}
	}
	return byKey, string(a.buffer)
}

func defaultOf(facts *convention.Facts, path value.Path) string {
	for _, k := range path {
		facts = facts.Member(k)
	}
	if facts.Default == nil {
		return ""
	}
	return string(*facts.Default)
}

// memberID is empty for a member that is absent, or that others may change.
func (a *Aligner) memberID(at Place, v value.Value, path value.Path) (id string) {
	for i, k := range path {
		if v.Kind() == value.List {
			for n := range v.Len() {
				id += a.memberID(a.AnyElement(at, v.Index(n)), v.Index(n), path[i:])
			}
			return id
		}
		if v = v.Get(k); !v.Exists() && at.Node.Below&syntax.Default == 0 {
			return ""
		}
		at = a.Member(at, k)
	}
	if at.Node.Has(syntax.Bare | syntax.OnChange | syntax.WriteOnly) {
		return ""
	}
	return a.idOf(at, v)
}

func (a *Aligner) idOf(at Place, v value.Value) string {
	if at.Zero && v.Kind().IsLeaf() && v.IsZero() {
		v = value.Value{}
	}
	if v.Absent() && at.Node.Has(syntax.Default) {
		v = at.Node.First(syntax.Default).Fallback
	}
	if v.Kind().IsLeaf() && at.Node.Document == nil && !at.Node.Has(syntax.Format) {
		return spelt(at, v)
	}
	return a.canonical(at, v, identifying)
}
