package value

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// A document past these limits is not read. docs/rules.md states them for users.
const (
	maxDocumentBytes = 1 << 20
	maxDocumentDepth = 64
)

var (
	errDocumentSize  = fmt.Errorf("is larger than the limit of %d bytes", maxDocumentBytes)
	errDocumentDepth = fmt.Errorf("is nested deeper than the limit of %d levels", maxDocumentDepth)
	errNotJSON       = errors.New("is not valid JSON")
	errDuplicateKey  = errors.New("has an object that holds one key twice")
)

// ParseJSON returns nothing for blank text. Its errors never quote the document.
func ParseJSON(text string) (Value, error) {
	text = strings.TrimFunc(text, isBlank)
	switch {
	case text == "":
		return Value{}, nil
	case len(text) > maxDocumentBytes:
		return Value{}, errDocumentSize
	case nestsTooDeep(text):
		return Value{}, errDocumentDepth
	case !utf8.ValidString(text) || !gjson.Valid(text):
		return Value{}, errNotJSON
	}
	var r jsonReader
	root := r.convert(gjson.Parse(text))
	if r.err != nil {
		return Value{}, r.err
	}
	return document(&root), nil
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }

// MayHoldObject is a cheap test that passes every text which holds a JSON object.
func MayHoldObject(text string) bool {
	return strings.HasPrefix(strings.TrimLeftFunc(text, isBlank), "{")
}

// nestsTooDeep runs first, because gjson recurses without a bound.
func nestsTooDeep(text string) bool {
	if strings.Count(text, "{")+strings.Count(text, "[") <= maxDocumentDepth {
		return false
	}
	depth, quoted := 0, false
	for i := 0; i < len(text) && depth <= maxDocumentDepth; i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
	}
	return depth > maxDocumentDepth
}

type jsonReader struct {
	// open holds the items of the lists and objects that are being read, until their number is known.
	open []node
	err  error
}

func (r *jsonReader) convert(parsed gjson.Result) node {
	switch parsed.Type {
	case gjson.String:
		return node{kind: Text, text: parsed.Str}
	case gjson.Number:
		return node{kind: Number, text: parsed.Raw}
	case gjson.True, gjson.False:
		return node{kind: Bool, text: parsed.Raw}
	case gjson.Null:
		return node{kind: Null, text: "null"}
	default:
	}
	start := len(r.open)
	for key, member := range parsed.ForEach {
		item := r.convert(member)
		item.key, item.position = key.Str, int32(len(r.open)-start)
		r.open = append(r.open, item)
	}
	items := slices.Clone(r.open[start:])
	if r.open = r.open[:start]; parsed.IsArray() {
		return node{kind: List, items: items}
	}
	object, err := objectOf(items)
	r.err = cmp.Or(r.err, err)
	return object
}

func objectOf(members []node) (node, error) {
	slices.SortFunc(members, func(a, b node) int { return strings.Compare(a.key, b.key) })
	for i := 1; i < len(members); i++ {
		if members[i].key == members[i-1].key {
			return node{}, errDuplicateKey
		}
	}
	return node{kind: Map, items: members}, nil
}

// JSON writes a document, with keys in the order that they were read in and numbers as they were written.
func (v Value) JSON() string {
	var w jsonWriter
	w.encoder = json.NewEncoder(&w.out)
	w.encoder.SetEscapeHTML(false)
	w.write(v.node())
	return w.out.String()
}

type jsonWriter struct {
	out     bytes.Buffer
	encoder *json.Encoder
}

func (w *jsonWriter) write(n *node) {
	switch n.kind {
	case Text:
		w.quote(n.text)
	case List:
		w.writeItems('[', ']', n.items)
	case Map:
		w.writeItems('{', '}', slices.SortedStableFunc(slices.Values(n.items), func(a, b node) int { return int(a.position - b.position) }))
	default:
		w.out.WriteString(n.text)
	}
}

func (w *jsonWriter) writeItems(opening, closing byte, items []node) {
	w.out.WriteByte(opening)
	for i := range items {
		if i > 0 {
			w.out.WriteByte(',')
		}
		if opening == '{' {
			w.quote(items[i].key)
			w.out.WriteByte(':')
		}
		w.write(&items[i])
	}
	w.out.WriteByte(closing)
}

func (w *jsonWriter) quote(text string) {
	_ = w.encoder.Encode(text)      // A string always encodes.
	w.out.Truncate(w.out.Len() - 1) // Encode ends with a newline.
}
