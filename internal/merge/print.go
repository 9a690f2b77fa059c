package merge

import (
	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Hidden is printed in place of a value that must not be.
const Hidden = "(hidden)"

// SentForPrint returns the spec of Sent as maps, lists and plain values. Those that are sensitive or write-only are
// Hidden, and empty objects and lists are there.
func (r Result) SentForPrint() any {
	return r.walker.forPrint(r.walker.Root(r.walker.in.Rules), r.specs.sent.Or(r.walker.in.Rules.Shape.Zero()))
}

func (w *walker) forPrint(at align.Place, v value.Value) any {
	switch {
	case !v.Exists():
		return nil
	case at.Hidden && (v.Kind().IsLeaf() || v.InDocument()):
		return Hidden // The keys of a document are a part of its string's value.
	case v.Kind().IsLeaf() && at.Node.Below&syntax.WriteOnly != 0:
		return Hidden
	case v.Kind().IsLeaf():
		return v.Plain()
	case v.Kind() == value.List:
		elements := make([]any, v.Len())
		for i := range elements {
			elements[i] = w.forPrint(w.AnyElement(at, v.Index(i)), v.Index(i))
		}
		return elements
	case at.IsList(v): // A document may write a list as its one element.
		return w.forPrint(w.AnyElement(at, v), v)
	case convention.IsSecretReference(v.Shape()):
		at.Hidden = false
	}
	members := map[string]any{}
	for _, k := range v.Keys() {
		if member := v.Get(k); member.Exists() {
			members[k.Name] = w.forPrint(w.Member(at, k), member)
		}
	}
	return members
}
