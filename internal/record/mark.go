package record

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"

	"github.com/ack-ignore/ackignore/internal/value"
)

// Place is a digest of a path, in which an element stands for its identity. Identities depend on the rules, so
// a record keeps under a Place only what costs an Update to lose, or lasts two minutes.
type Place uint64

// PlaceBits is how much of a hash a Place keeps, from the top.
const PlaceBits = 48

// PlaceOf cuts the hash of a path to what is stored.
func PlaceOf(hash uint64) Place { return Place(hash >> (64 - PlaceBits)) }

// Digest is a digest of a value.
type Digest uint32

const (
	// Absent is the digest of no value.
	Absent Digest = 0
	// Present is that of an element or an empty object, of which only the presence counts.
	Present Digest = 2
)

// DigestOf cuts the hash of a value to what is stored. The place salts it, and it is odd, unlike the two above.
func DigestOf(at Place, hash uint64) Digest { return Digest(value.Mix(uint64(at), hash)) | 1 }

// Mark is a value at a place.
type Mark struct {
	Place  Place
	Digest Digest
}

// Marks are sorted by place.
type Marks []Mark

// Sorted makes Marks of a list, which it reorders.
func Sorted(marks []Mark) Marks {
	slices.SortFunc(marks, compareMarks)
	return slices.Compact(marks)
}

// Find returns a digest that the place has.
func (m Marks) Find(at Place) (Digest, bool) {
	if i, found := m.search(at); found {
		return m[i].Digest, true
	}
	return Absent, false
}

// Has reports whether the place has a mark.
func (m Marks) Has(at Place) bool {
	_, found := m.search(at)
	return found
}

// Holds reports whether the place has this digest. Any but Absent will do for Present.
func (m Marks) Holds(mark Mark) bool {
	for i, _ := m.search(mark.Place); i < len(m) && m[i].Place == mark.Place; i++ {
		if m[i].Digest == mark.Digest || mark.Digest == Present && m[i].Digest != Absent {
			return true
		}
	}
	return false
}

func compareMarks(a, b Mark) int {
	return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(a.Digest, b.Digest))
}

func (m Marks) search(at Place) (int, bool) {
	return slices.BinarySearchFunc(m, at, func(mark Mark, at Place) int { return cmp.Compare(mark.Place, at) })
}

// MarshalJSON writes each place as its distance from the last, since thousands of them have to fit.
func (m Marks) MarshalJSON() ([]byte, error) {
	var packed []byte
	var last Place
	for _, mark := range m {
		packed = binary.AppendUvarint(packed, uint64(mark.Place-last))
		packed = binary.AppendUvarint(packed, uint64(mark.Digest))
		last = mark.Place
	}
	return json.Marshal(packed)
}

var errMarks = errors.New("the marks are cut short")

// UnmarshalJSON undoes MarshalJSON.
func (m *Marks) UnmarshalJSON(encoded []byte) error {
	var packed []byte
	if err := json.Unmarshal(encoded, &packed); err != nil {
		return err
	}
	var last Place
	for len(packed) > 0 {
		distance, first := binary.Uvarint(packed)
		if first <= 0 {
			return errMarks
		}
		digest, second := binary.Uvarint(packed[first:])
		if second <= 0 {
			return errMarks
		}
		last += Place(distance)
		*m, packed = append(*m, Mark{last, Digest(digest)}), packed[first+second:]
	}
	return nil
}
