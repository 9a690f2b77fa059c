package value

import (
	"bytes"
	"math/bits"
	"reflect"

	"github.com/cespare/xxhash/v2"
)

// Equal compares under no rule. An empty Go list or map differs from a nil one, as it does for some controllers.
func Equal(a, b Value) bool {
	switch {
	case a.shape == nil || b.shape == nil:
		return a.shape == b.shape
	case a.shape != b.shape && a.shape.typ != b.shape.typ:
		return false
	case a.at == b.at:
		return true
	}
	switch s := a.shape; s.Kind {
	case Any:
		return equalNodes(a.node(), b.node())
	case Struct:
		for i := range s.Keys {
			if f := s.Keys[i].Field; !Equal(view(f.Shape, a.field(f)), view(f.Shape, b.field(f))) {
				return false
			}
		}
		return true
	case List:
		for i := range min(a.Len(), b.Len()) {
			if a.Len() != b.Len() || !Equal(a.Index(i), b.Index(i)) {
				return false
			}
		}
		return a.Len() == b.Len()
	case Map:
		return a.Len() == b.Len() && equalEntries(s.Element, a.reflected(), b.reflected())
	default:
		if s.isInt64 {
			return *(*int64)(a.at) == *(*int64)(b.at)
		}
		return a.Text() == b.Text()
	}
}

func equalEntries(element *Shape, a, b reflect.Value) bool {
	for entry := a.MapRange(); entry.Next(); {
		if other := b.MapIndex(entry.Key()); !other.IsValid() || !Equal(viewCopy(element, entry.Value()), viewCopy(element, other)) {
			return false
		}
	}
	return true
}

func equalNodes(a, b *node) bool {
	if a.kind != b.kind || a.text != b.text || len(a.items) != len(b.items) {
		return false
	}
	for i := range a.items {
		if a.kind == Map && a.items[i].key != b.items[i].key || !equalNodes(&a.items[i], &b.items[i]) {
			return false
		}
	}
	return true
}

// Hash is the same in every process and release, because records hold its results.
func Hash(text string) uint64 { return xxhash.Sum64String(text) }

// HashBytes is Hash for bytes.
func HashBytes(text []byte) uint64 { return xxhash.Sum64(text) }

// Hash is that of the key's name.
func (k Key) Hash() uint64 {
	if k.Field != nil {
		return k.Field.hash
	}
	return Hash(k.Name)
}

// Mix joins two hashes in order. Like Hash, it must never change.
func Mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xc2b2ae3d27d4eb4f)
	return high ^ low
}

// Fingerprint hashes a value under no rule, without allocating for a struct or a list.
func Fingerprint(v Value) (sum uint64) {
	kind := v.Kind()
	switch {
	case kind == List:
		for i := range v.Len() {
			sum = Mix(sum, Fingerprint(v.Index(i)))
		}
	case kind.IsObject():
		for _, k := range v.Keys() {
			if member := v.Get(k); member.Exists() {
				sum += Mix(k.Hash(), Fingerprint(member))
			}
		}
	default:
		sum = Hash(v.Text())
	}
	return Mix(sum, uint64(kind))
}

// Alike is Equal for values of which one may have been stored as JSON, where an empty list or map is none.
func Alike(a, b Value) bool {
	switch {
	case a.Absent() || b.Absent():
		return a.Absent() && b.Absent()
	case Equal(a, b):
		return true
	}
	return bytes.Equal(a.Marshal(), b.Marshal())
}
