package merge

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// A digest stands in a value's place and has its type, so that nothing else has to know of it.
const (
	// textDigest starts that of a string. It is also valid base64, for a field that holds bytes.
	textDigest = "ackignoreDigest0"
	// numberDigest is the least digest of a number. All are exact as floats.
	numberDigest = 1 << 52
	// longText is the length from which a text gives way to its digest in a record that would not fit.
	longText = 256
)

// Conceal returns the record with a salted digest for each write-only or sensitive value. To shrink it, long texts
// that no rule enters give way too, and so do whole fields from which no removal has to be found.
func Conceal(rules *ruleset.Set, r *record.Record, shrink bool) *record.Record {
	if !shrink && !rules.Root.Reaches(syntax.WriteOnly) && !rules.Facts.HoldsSensitive && !r.Masked {
		return r
	}
	c := concealer{rules: rules, uid: r.UID, shrink: shrink}
	next := r.Map(c.field)
	next.Masked = c.masked
	if !shrink {
		return next
	}
	const needsValues = syntax.Sharing | syntax.WriteOnly
	root := c.Root(rules)
	for name, f := range next.Fields {
		f.Recent = nil
		if k, _ := rules.Shape.Find(name); !root.Node.Has(needsValues) && !c.Member(root, k).Node.Reaches(needsValues) {
			f.Applied, f.Digest = value.Value{}, c.sum(string(r.Fields[name].Declared().Marshal()))
			if f.Pending != nil {
				f.Pending = []record.Version{{Sent: true}}
			}
		}
		next.Fields[name] = f
	}
	next.Masked = true
	return next
}

// Reveal undoes Conceal for each value that the declared or the live object has. Any other digest stays, and
// equals nothing.
func Reveal(rules *ruleset.Set, r *record.Record, declared, live any) *record.Record {
	if r == nil || !r.Masked {
		return r
	}
	c := concealer{rules: rules, uid: r.UID}
	declaredSpec, liveSpec := rules.Spec(value.Of(declared)), rules.Spec(value.Of(live))
	next := r.Map(func(name string, v value.Value) value.Value {
		k := declaredSpec.KeyOf(name)
		switch {
		case !holdsDigest(v):
			return v
		case value.Alike(c.field(name, declaredSpec.Get(k)), v):
			return declaredSpec.Get(k)
		}
		return c.reveal(v, declaredSpec.Get(k), liveSpec.Get(k))
	})
	for name, f := range next.Fields {
		switch present := declaredSpec.Member(name); {
		case f.Digest == "" || f.Digest != c.sum(string(present.Marshal())):
		case f.Pending == nil:
			f.Applied = present
		default:
			f.Pending = []record.Version{{Value: present, Sent: true}}
		}
		f.Digest = ""
		next.Fields[name] = f
	}
	return next
}

type concealer struct {
	align.Aligner
	rules  *ruleset.Set
	uid    string
	shrink bool
	masked bool
}

func (c *concealer) field(name string, v value.Value) value.Value {
	k, _ := c.rules.Shape.Find(name)
	v = c.conceal(c.Member(c.Root(c.rules), k), v)
	c.masked = c.masked || holdsDigest(v)
	return v
}

func (c *concealer) conceal(at align.Place, v value.Value) value.Value {
	if !v.Exists() || !at.Hidden && !c.shrink && !at.Node.Reaches(syntax.WriteOnly) && !at.Facts.HoldsSensitive {
		return v
	}
	if !v.Kind().IsLeaf() {
		return mapParts(v,
			func(k value.Key, member value.Value) value.Value { return c.conceal(c.Member(at, k), member) },
			func(element value.Value) value.Value { return c.conceal(c.AnyElement(at, element), element) })
	}
	// A removal inside a document can be found only while the document's outline is known.
	if at.MayOpen(v) && !at.Node.Has(syntax.WriteOnly) {
		if inside, document, ok := openDeclared(at, v); ok && document.Exists() {
			concealed := c.conceal(inside, document)
			if at.Hidden {
				concealed = mapKeys(concealed, v, c.digest)
			}
			if value.Equal(concealed, document) {
				return v
			}
			return render(at, v, concealed)
		}
	}
	if !at.Hidden && (!c.shrink || len(v.Text()) < longText) {
		return v
	}
	return c.digest(v)
}

// mapKeys replaces the keys of a document as if each were a string like the one that holds it.
func mapKeys(document, like value.Value, replace func(value.Value) value.Value) value.Value {
	return document.WithKeys(func(key string) string { return replace(like.WithText(key)).Text() })
}

func (c *concealer) sum(text string) string {
	sum := sha256.Sum256([]byte(c.uid + "\x00" + text))
	return base64.StdEncoding.EncodeToString(sum[:12])
}

// digest leaves true and false, whose digests would hide nothing.
func (c *concealer) digest(leaf value.Value) value.Value {
	if isDigest(leaf) {
		return leaf
	}
	switch sum := c.sum(leaf.Text()); leaf.Kind() {
	case value.Text, value.Opaque:
		return leaf.WithJSON([]byte(strconv.Quote(textDigest + sum)))
	case value.Number:
		bits, _ := base64.StdEncoding.DecodeString(sum) // It was just encoded.
		return leaf.WithJSON(strconv.AppendUint(nil, numberDigest+binary.BigEndian.Uint64(bits)%numberDigest, 10))
	default:
		return leaf
	}
}

func (c *concealer) reveal(v value.Value, sources ...value.Value) value.Value {
	byDigest := map[string]value.Value{}
	for _, source := range sources {
		mapLeaves(source, func(leaf value.Value) value.Value {
			byDigest[c.digest(leaf).Text()] = leaf
			return leaf
		})
	}
	return mapLeaves(v, func(leaf value.Value) value.Value {
		if original, found := byDigest[leaf.Text()]; found && isDigest(leaf) {
			return leaf.WithJSON(original.Marshal())
		}
		return leaf
	})
}

func isDigest(leaf value.Value) bool {
	if number, ok := leaf.Float(); ok {
		return number >= numberDigest && number < 2*numberDigest
	}
	return strings.HasPrefix(strings.TrimPrefix(leaf.Text(), `"`), textDigest)
}

func holdsDigest(v value.Value) bool {
	switch {
	case v.Kind().IsLeaf():
		return isDigest(v) || strings.Contains(v.Text(), textDigest) || v.Kind() == value.Text && mayHoldNumberDigest(v.Text())
	case v.Kind() == value.List:
		for i := range v.Len() {
			if holdsDigest(v.Index(i)) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(v.Keys(), func(k value.Key) bool { return holdsDigest(v.Get(k)) })
}

func mayHoldNumberDigest(text string) bool {
	if !strings.HasPrefix(text, "{") {
		return false
	}
	document, _ := value.ParseJSON(text) // What does not parse holds nothing.
	return holdsDigest(document)
}

// mapLeaves replaces each single value, and each key and value inside a string that holds JSON.
func mapLeaves(v value.Value, replace func(value.Value) value.Value) value.Value {
	if !v.Kind().IsLeaf() {
		each := func(part value.Value) value.Value { return mapLeaves(part, replace) }
		return mapParts(v, func(_ value.Key, member value.Value) value.Value { return each(member) }, each)
	}
	if document, _ := value.ParseJSON(v.Text()); v.Kind() == value.Text && document.Kind() >= value.Map {
		if replaced := mapKeys(mapLeaves(document, replace), v, replace); !value.Equal(replaced, document) {
			return v.WithText(replaced.JSON())
		}
	}
	return replace(v)
}

// mapParts replaces the members of an object, or the elements of a list.
func mapParts(v value.Value, member func(value.Key, value.Value) value.Value, element func(value.Value) value.Value) value.Value {
	switch {
	case !v.Exists():
		return v
	case v.Kind() == value.List:
		return v.WithElements(v.Len(), func(i int) value.Value { return element(v.Index(i)) })
	}
	var changes []value.Change
	for _, k := range v.Keys() {
		if old := v.Get(k); old.Exists() {
			changes = append(changes, value.Change{Key: k, Value: member(k, old)})
		}
	}
	return v.With(changes...)
}
