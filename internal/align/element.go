package align

import (
	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Unpaired is the Partner of an element that the other side lacks.
const Unpaired = -1

// Element is one element of a list, or one grant of a permission.
type Element struct {
	// Value is spelt as the list's convention has it.
	Value value.Value
	// Partner is the index of its counterpart on the other side.
	Partner int32
	// Filled is set for a declared element whose partner is the only one that adds members to it.
	Filled bool
	// Leftover is set for one whose partner is merely the last that was left.
	Leftover bool

	// by and id are its key or its name. shared is set if another element of its side has them too.
	shared bool
	by     scheme
	id     string
	// hash is that of its path: by its key or name if that is its own, or else by its content.
	hash    uint64
	node    *ruleset.Node
	written *value.Value
}

// scheme is what an element is known by. A positive one counts the list's Names from 1. Of the members of
// a key, byKey-n has only the nth.
type scheme int16

const (
	byContent scheme = 0
	byKey     scheme = -1
)

// Keyed reports whether a key, or the identity that the catalogue gives, says which element it is.
func (e *Element) Keyed() bool { return e.by < 0 }

// Nameless reports whether the element is known by its content alone.
func (e *Element) Nameless() bool { return e.by == byContent || e.shared }

// Written returns the element as its side has it.
func (e *Element) Written() value.Value {
	if e.written != nil {
		return *e.written
	}
	return e.Value
}

// Respelt reports whether Value is not Written.
func (e *Element) Respelt() bool { return e.written != nil }

// Name returns the member that names the element, if one does.
func (e *Element) Name(list Place) (value.Key, bool) {
	if e.by <= 0 {
		return value.Key{}, false
	}
	return list.Facts.Names[e.by-1], true
}

// Side is the elements of one list.
type Side struct {
	Elements []Element
	// Split is set if they are more, or fewer, than the list has.
	Split bool
}

// Read takes a list apart and finds what each element is known by.
func (a *Aligner) Read(at Place, list value.Value) Side {
	list = list.AsList()
	s := Side{Elements: a.elements.Take(countElements(at, list))}
	for i := range list.Len() {
		if element := list.Index(i); at.Facts.Grants == nil {
			s.Elements = append(s.Elements, a.element(at, element))
		} else {
			a.addGrants(&s, at, element)
		}
	}
	byHash := a.index(len(s.Elements))
	var nameless bool
	for i := range s.Elements {
		e := &s.Elements[i]
		if e.by != byContent {
			if first, found := byHash[e.hash]; found {
				e.shared, s.Elements[first].shared = true, true
			} else {
				byHash[e.hash] = int32(i)
			}
		}
		nameless = nameless || e.Nameless()
	}
	if nameless && at.Facts.Grants != nil {
		if distinct := a.distinct(at, list, s.Elements); distinct.Len() < len(s.Elements) {
			s = a.Read(at, distinct)
			s.Split = true
			return s
		}
	}
	if nameless {
		a.hashNameless(at, &s)
	}
	return s
}

func (a *Aligner) hashNameless(at Place, s *Side) {
	twins := map[uint64]uint64{}
	for i := range s.Elements {
		if e := &s.Elements[i]; e.Nameless() {
			content := a.contentHash(at, e)
			e.hash = content + twins[content]<<(64-record.PlaceBits)
			twins[content]++
		}
	}
}

func (a *Aligner) contentHash(list Place, e *Element) uint64 {
	return value.Mix(list.Hash, a.Hash(a.Element(list, e, nil), e.Value, identifying))
}

// ContentHash is another hash by which an element is known, or 0. A name that another element could come to
// share proves little, so the content goes with it.
func (a *Aligner) ContentHash(list Place, e *Element) uint64 {
	if name, named := e.Name(list); named && !e.shared && !convention.IsUniqueName(name) {
		return a.contentHash(list, e)
	}
	return 0
}

// Hash is that of the element's path.
func (e *Element) Hash() uint64 { return e.hash }

func (e *Element) idHash(list Place) uint64 {
	label := uint64(e.by)
	if name, named := e.Name(list); named {
		label = name.Hash()
	}
	return value.Mix(value.Mix(list.Hash, label), value.Hash(e.id))
}

func (a *Aligner) element(list Place, v value.Value) Element {
	e := Element{Value: v, Partner: Unpaired, node: a.unions.Element(list.Node, v)}
	if list.Facts.Respell != nil && v.Exists() {
		if respelt, changed := list.Facts.Respell(v, a.Resource); changed {
			e.Value, e.written, e.node = respelt, new(v), a.unions.Element(list.Node, v, respelt)
		}
	}
	if e.by, e.id = a.identify(list, a.Element(list, &e, nil), e.Value); list.Facts.Part {
		e.hash = list.Hash
	} else if e.by != byContent {
		e.hash = e.idHash(list)
	}
	return e
}
