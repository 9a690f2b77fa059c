package value

import (
	"cmp"
	"reflect"
	"slices"
)

// Change sets a member, or removes it if the value does not exist.
type Change struct {
	Key   Key
	Value Value
}

// addedLater puts members that an edit adds to a document after those that it had.
const addedLater = 1 << 24

// With returns a copy of an object with some members changed.
func (v Value) With(changes ...Change) Value {
	if v.InDocument() {
		return v.documentWith(changes)
	}
	copied := v.clone()
	for _, c := range changes {
		if f := c.Key.Field; f != nil {
			assign(f.Shape, copied.field(f), c.Value)
		} else {
			copied.reflected().SetMapIndex(v.mapKey(c.Key), c.Value.slot())
		}
	}
	return copied
}

func (v Value) documentWith(changes []Change) Value {
	items := slices.Grow(slices.Clone(v.node().items), len(changes))
	for _, c := range changes {
		added := node{key: c.Key.Name}
		if c.Value.Exists() {
			added = *c.Value.node()
			added.key, added.position = c.Key.Name, added.position|addedLater
		}
		items = append(items, added)
	}
	slices.SortStableFunc(items, func(a, b node) int { return cmp.Compare(a.key, b.key) })
	kept := items[:0]
	for _, item := range items {
		if last := len(kept) - 1; last >= 0 && kept[last].key == item.key {
			item.position, kept = kept[last].position, kept[:last]
		}
		kept = append(kept, item)
	}
	return document(&node{kind: Map, position: v.node().position, items: slices.DeleteFunc(kept, func(n node) bool { return n.kind == None })})
}

// Set is With for code that has only a name. A struct without that member stays as it is.
func (v Value) Set(name string, member Value) Value {
	k := v.KeyOf(name)
	if k.Field == nil && v.Kind() == Struct {
		return v
	}
	return v.With(Change{k, member})
}

// Emptied returns an object of v's type with no members.
func (v Value) Emptied() Value {
	if v.InDocument() {
		return document(&node{kind: Map, position: v.node().position})
	}
	return v.shape.Zero()
}

// WithElements returns a list of v's type, or in a document any list, that holds count elements.
func (v Value) WithElements(count int, element func(i int) Value) Value {
	if v.InDocument() {
		list := &node{kind: List, position: v.node().position, items: make([]node, count)}
		for i := range count {
			list.items[i] = *element(i).node()
		}
		return document(list)
	}
	list := v.shape.newList(count)
	for i := range count {
		assign(v.shape.Element, list.element(i), element(i))
	}
	return list
}

// ListOf is WithElements for elements that are at hand.
func (v Value) ListOf(elements []Value) Value {
	return v.WithElements(len(elements), func(i int) Value { return elements[i] })
}

// At returns a part of a document in the position of another, among the members of its parent.
func (v Value) At(other Value) Value {
	moved := *v.node()
	moved.position = other.node().position
	return document(&moved)
}

// AsList returns a list as it is, and a lone value of a document as a list of one.
func (v Value) AsList() Value {
	if !v.InDocument() || v.node().kind == List {
		return v
	}
	return v.WithElements(1, func(int) Value { return v })
}

// WithText returns a string of v's type.
func (v Value) WithText(text string) Value {
	if v.InDocument() {
		return document(&node{kind: Text, position: v.node().position, text: text})
	}
	written := v.shape.Zero()
	written.reflected().SetString(text)
	return written
}

// WithJSON returns a single value of v's type, or v if that cannot hold the JSON.
func (v Value) WithJSON(encoded []byte) Value {
	written, err := v.shape.Unmarshal(encoded)
	switch {
	case err != nil:
		return v
	case v.InDocument():
		return written.At(v)
	}
	return written
}

// clone returns a copy that shares v's members.
func (v Value) clone() Value {
	copied := v.shape.Zero()
	if v.shape.Kind != Map {
		copied.reflected().Set(v.reflected())
		return copied
	}
	entries := reflect.MakeMapWithSize(v.shape.typ, v.Len())
	for key, entry := range v.reflected().Seq2() {
		entries.SetMapIndex(key, entry)
	}
	copied.reflected().Set(entries)
	return copied
}
