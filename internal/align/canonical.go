package align

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Style says what a canonical form leaves out, beyond what bare paths ignore. A canonical form is the same
// bytes for values that the rules and conventions make equal, and none for one that they make absent.
// It is the one definition of case, format, default and zero. Records of version 1 hold its hashes, so it must not change.
type Style uint8

const (
	// Exact leaves out no more.
	Exact Style = 0
	// Unordered leaves out the order of lists.
	Unordered Style = 1 << iota
	// Unshared leaves out what others may change or AWS does not give back.
	Unshared
	// Unspaced leaves out the spacing of any JSON object in a string.
	Unspaced
	nullsAbsent

	// identifying is all that is left to know an element by.
	identifying = Unordered | Unshared
)

// Same reports whether two values have one canonical form.
func (a *Aligner) Same(at Place, x, y value.Value, style Style) bool {
	middle := len(a.write(a.buffer[:0], at, x, style))
	a.write(a.buffer, at, y, style)
	return bytes.Equal(a.buffer[:middle], a.buffer[middle:])
}

// Differs reports whether two values differ in more than order and spacing. It looks for a cheap proof first.
func (a *Aligner) Differs(at Place, x, y value.Value) bool {
	return at.Node.Below == 0 && !at.Node.Has(syntax.Spelling) && !at.Zero && a.plainlyDiffers(at.Facts, x, y) || !a.Same(at, x, y, Unordered|Unspaced)
}

// plainlyDiffers may miss a difference, and takes a place beneath which no rule applies.
func (a *Aligner) plainlyDiffers(facts *convention.Facts, x, y value.Value) bool {
	switch kind := x.Kind(); {
	case x.InDocument() || kind != y.Kind():
		return false
	case kind == value.Struct:
		return slices.ContainsFunc(x.Keys(), func(k value.Key) bool {
			return !k.Field.IsReference && a.plainlyDiffers(facts.Member(k), x.Get(k), y.Get(k))
		})
	case kind != value.List:
		return kind.IsLeaf() && facts.Canonical == nil && !facts.AnyCase && !value.Equal(x, y) && !strings.HasPrefix(x.Text(), "{")
	}
	for i := 0; x.Len() == y.Len() && i < y.Len(); i++ {
		if !a.plainlyDiffers(facts.Element(), x.Index(0), y.Index(i)) {
			return false
		}
	}
	return facts.Grants == nil && (x.Len() > 0 || y.Len() > 0)
}

// Vanishes reports whether the rules make a value absent.
func (a *Aligner) Vanishes(at Place, v value.Value) bool {
	return len(a.write(a.buffer[:0], at, v, Exact)) == 0
}

// Hash is that of the canonical form.
func (a *Aligner) Hash(at Place, v value.Value, style Style) uint64 {
	return value.HashBytes(a.write(a.buffer[:0], at, v, style))
}

func (a *Aligner) canonical(at Place, v value.Value, style Style) string {
	return string(a.write(a.buffer[:0], at, v, style))
}

// write is appendValue for a caller that is not inside another, and keeps the grown buffer.
func (a *Aligner) write(out []byte, at Place, v value.Value, style Style) []byte {
	a.buffer = a.appendValue(out, at, v, style)
	return a.buffer
}

// omits reports whether a member or element is left out.
func (s Style) omits(at Place) bool {
	if s&Unshared != 0 && (at.Facts.Filled || at.Node.Has(syntax.Sharing|syntax.WriteOnly)) || at.Node.Has(syntax.Bare) {
		return at.Node.Below&syntax.Enforce == 0
	}
	return false
}

// appendValue writes the value itself whatever the rules at its place, and leaves out only what lies beneath.
func (a *Aligner) appendValue(out []byte, at Place, v value.Value, style Style) []byte {
	start := len(out)
	out = a.appendContent(out, at, v, style)
	if end := len(out); at.Node.Has(syntax.Default) {
		out = a.appendContent(out, at, at.Node.First(syntax.Default).Fallback, style)
		// Comparison hooks put an empty object where the spec has none.
		if bytes.Equal(out[start:end], out[end:]) || v.Kind() == value.Struct && !at.Facts.Choice && v.IsEmpty() {
			return out[:start]
		}
		return out[:end]
	}
	return out
}

func (a *Aligner) appendContent(out []byte, at Place, v value.Value, style Style) []byte {
	switch {
	case at.Lacks(v):
		return out
	case at.IsList(v):
		return a.appendList(out, at, v, style)
	case v.Kind().IsObject():
		return a.appendObject(out, at, v, style)
	}
	return a.appendLeaf(out, at, v, style)
}

func (a *Aligner) appendObject(out []byte, at Place, v value.Value, style Style) []byte {
	start := len(out)
	out = append(out, '{')
	for _, k := range v.Keys() {
		member := v.Get(k)
		if !member.Exists() || k.Field != nil && k.Field.IsReference {
			continue
		}
		if inner := a.Member(at, k); !style.omits(inner) {
			before := len(out)
			out = appendText(out, ':', k.Name)
			named := len(out)
			if out = a.appendValue(out, inner, member, style); len(out) == named {
				out = out[:before]
			}
		}
	}
	// An object stands for nothing if the rules emptied it, but one that is empty can be a choice.
	if len(out) == start+1 && !at.Facts.Choice && (at.Zero || at.Facts.EmptyIsAbsent || at.Node.Below != 0 && !v.IsEmpty()) {
		return out[:start]
	}
	return append(out, '}')
}

func (a *Aligner) appendList(out []byte, at Place, v value.Value, style Style) []byte {
	start, list := len(out), v.AsList()
	ends := make([]int, 0, 8)
	for i := range list.Len() {
		element := list.Index(i)
		inner, before := a.AnyElement(at, element), len(out)
		if style.omits(inner) {
			continue
		}
		if out = a.appendValue(out, inner, element, style); len(out) == before {
			if inner.Node.Has(syntax.Default) {
				continue
			}
			out = append(out, '0') // A zero in a list is an element, not an absence.
		}
		ends = append(ends, len(out))
	}
	switch {
	case len(ends) == 0 && (at.Zero || list.Len() > 0):
		return out
	case len(ends) == 1 && v.InDocument() && (style&Unordered != 0 || at.Facts.Lone || at.Node.TakesAsList(list.Index(0))):
		return out
	case len(ends) > 1 && (style&Unordered != 0 || at.Facts.Set || at.Node.Has(syntax.Order)):
		sortParts(out, start, ends)
	}
	return append(slices.Insert(out, start, '['), ']')
}

// sortParts sorts the runs of bytes that follow start and stop at ends.
func sortParts(out []byte, start int, ends []int) {
	unsorted, parts, from := bytes.Clone(out[start:]), make([][]byte, len(ends)), 0
	for i, end := range ends {
		parts[i], from = unsorted[from:end-start], end-start
	}
	slices.SortFunc(parts, bytes.Compare)
	for _, part := range parts {
		start += copy(out[start:], part)
	}
}

func (a *Aligner) appendLeaf(out []byte, at Place, v value.Value, style Style) []byte {
	kind := v.Kind()
	if at.Zero && v.IsZero() || kind == value.Null && (at.Zero || style&nullsAbsent != 0) {
		return out
	}
	isDocument := at.Node.Document != nil || at.Facts.AnyCase
	if kind == value.Text && (isDocument || at.Node.Has(syntax.Format) || style&Unspaced != 0 && strings.HasPrefix(v.Text(), "{")) {
		parse := func(text string) (value.Value, error) { return value.ParseDocument(text, at.Facts.AnyCase) }
		if !isDocument && at.Node.Has(syntax.Format) {
			if parse = value.ParseYAML; at.Zero {
				style |= nullsAbsent
			}
			style &^= Unordered
		}
		if document, err := parse(v.Text()); err == nil {
			inside, _ := at.Open(document, value.Value{})
			start := len(out)
			if out = a.appendValue(append(out, '@'), inside, document, style); len(out) == start+1 {
				return out[:start]
			}
			return out
		}
	}
	if at.Facts.Canonical != nil && kind != value.Null {
		kind = value.Text
	}
	return appendText(out, byte(kind), spelt(at, v))
}

// spelt returns the text of a single value that is no document.
func spelt(at Place, v value.Value) string {
	text := v.Text()
	if at.Facts.Canonical != nil {
		text = at.Facts.Canonical(v)
	}
	if at.Node.Has(syntax.Case) {
		text = strings.ToLower(strings.ToUpper(text))
	}
	return text
}

func appendText(out []byte, tag byte, text string) []byte {
	return append(binary.AppendUvarint(append(out, tag), uint64(len(text))), text...)
}

// Respelt reports whether two values are different spellings of one. Objects and lists are walked member
// by member, so they count only if both amount to nothing.
func (a *Aligner) Respelt(at Place, declared, live value.Value) bool {
	switch oneSided := at.Lacks(declared) != at.Lacks(live); {
	case !at.Node.Has(syntax.Spelling) && !at.Zero && at.Facts.Canonical == nil && !at.Facts.AnyCase:
		return false
	case at.Node.Document != nil:
		return a.Vanishes(at, declared) && a.Vanishes(at, live) && at.Node.Document.Below&syntax.Bare == 0
	case at.Node.Has(syntax.Format) && oneSided && isVoidPolicy(declared.Or(live)):
		return true
	case at.Node.Has(syntax.Format):
		return a.Same(at, declared, live, Exact) && !convention.MixPartitions(declared.Text(), live.Text())
	case declared.Kind().IsLeaf() || live.Kind().IsLeaf():
		return a.Same(at, declared, live, Exact)
	case !at.Node.Has(syntax.Default) && (!oneSided || at.Node.Below&syntax.Bare != 0):
		return false
	}
	return a.Vanishes(at, declared) && a.Vanishes(at, live)
}

func isVoidPolicy(v value.Value) bool {
	document, _ := value.ParseJSON(v.Text()) // What does not parse is no policy.
	return convention.IsPolicy(document) && convention.IsVoidPolicy(document)
}
