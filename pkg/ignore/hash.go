package ignore

import (
	"hash/maphash"
	"reflect"
	"strings"
)

// hasher reduces a value to a number that is the same for values which the rules make equal, and 0
// for one that they make absent. So lists are paired in linear time. The seed is random, so input
// cannot be made to collide.
type hasher struct {
	unions *unions
	// loose also leaves out what a service does not reliably give back: the order of lists,
	// empty objects, write-only values, and whether a document's lone value stands in a list.
	loose bool
	// anyFormat treats every string that holds JSON as if a format rule named it.
	anyFormat bool
}

var (
	seed = maphash.MakeSeed()
	// Salts keep values of different types apart, and an empty object or list from an absent one.
	objectSalt, listSalt, scalarSalt, documentSalt = mix(0, 1), mix(0, 2), mix(0, 3), mix(0, 4)
)

func hashText(text string) uint64 { return maphash.String(seed, text) }

func mix(a, b uint64) uint64 { return maphash.Comparable(seed, [2]uint64{a, b}) }

// hash takes zero to say that a zero rule stands further up.
func (h hasher) hash(s *shape, n *node, zero bool, v reflect.Value) uint64 {
	if n.has(formBare) || h.loose && n.has(formWriteOnly) {
		return 0
	}
	return h.inside(s, n, zero, v)
}

// inside is hash for a place that is itself ignored.
func (h hasher) inside(s *shape, n *node, zero bool, v reflect.Value) uint64 {
	zero = zero || n.has(formZero)
	sum := h.content(s, n, zero, v)
	// Comparison hooks put an empty object where the spec has none.
	if n.has(formDefault) && (s.kind == structKind && sum == objectSalt || sum == h.content(s, n, zero, n.first(formDefault).fallback)) {
		return 0
	}
	return sum
}

func (h hasher) content(slot *shape, n *node, zero bool, v reflect.Value) (sum uint64) {
	if !v.IsValid() {
		return 0
	}
	s := slot.of(v)
	if slot.kind == dynamicKind && s.kind != listKind && n.takesAsList(s, v) {
		s, v = documentList, listOfOne(v)
	}
	switch s.kind {
	case structKind:
		for _, f := range s.fields {
			if !f.reference {
				sum += salted(f.salt, h.hash(f.shape, n.fieldNode(f), zero, f.of(v)))
			}
		}
	case mapKind:
		for entry := reflect.Indirect(v).MapRange(); entry.Next(); {
			key := entry.Key().String()
			sum += salted(hashText(key), h.hash(s.elem, h.unions.entryNode(n, key), zero, present(entry.Value())))
		}
	case listKind:
		sum = h.list(s, n, zero, reflect.Indirect(v))
	default:
		return h.leaf(slot, n, zero, v)
	}
	switch {
	case sum != 0 || zero || h.loose || !s.isEmpty(v):
		return sum
	case s.kind == listKind:
		return listSalt
	}
	return objectSalt
}

// salted leaves absence as it is.
func salted(salt, value uint64) uint64 {
	if value == 0 {
		return 0
	}
	return mix(salt, value)
}

func (h hasher) list(s *shape, n *node, zero bool, v reflect.Value) (sum uint64) {
	for i := range v.Len() {
		element := present(v.Index(i))
		at := h.unions.elementNode(n, s.elem, element)
		each := h.hash(s.elem, at, zero, element)
		switch {
		case each == 0 && at.has(formBare|formDefault|formWriteOnly):
		case h.loose && v.Len() == 1 && s.elem.kind == dynamicKind:
			return each
		case h.loose || n.has(formOrder):
			sum += mix(0, each)
		default:
			sum = mix(sum, each)
		}
	}
	return sum
}

func (h hasher) leaf(slot *shape, n *node, zero bool, v reflect.Value) uint64 {
	if zero && isZero(v) {
		return 0
	}
	content := text(v)
	if !slot.of(v).isText() || v.Type() == numberType {
		// In a document, 1 is not "1".
		return mix(scalarSalt, hashText(content))
	}
	if n.has(formCase) && n.document == nil {
		content = strings.ToLower(strings.ToUpper(content))
	}
	parse, inside := parseJSON, n.document
	switch {
	case inside != nil:
	case n.has(formFormat):
		parse, inside = parseYAML, noRules
	case h.anyFormat && strings.HasPrefix(content, "{"):
		inside = noRules
	default:
		return hashText(content)
	}
	document, err := parse(content)
	if err != nil {
		return hashText(content)
	}
	return salted(documentSalt, h.hash(dynamicShape, inside, false, document))
}

func isZero(v reflect.Value) bool {
	switch v = reflect.Indirect(v); {
	case v.Type() == numberType:
		mantissa, _, _ := strings.Cut(strings.ToLower(v.String()), "e")
		return strings.Trim(mantissa, "-0.") == ""
	case v.Kind() == reflect.Slice:
		return v.Len() == 0
	}
	return v.IsZero()
}
