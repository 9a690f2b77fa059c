package align

import "math/bits"

// Arena lends slices for the time of one walk. Allocating them anew would be a third of what a merge costs.
type Arena[T any] struct{ block []T }

// Take returns an empty slice with room for count zero values.
func (a *Arena[T]) Take(count int) []T {
	if used := len(a.block); cap(a.block)-used < count {
		a.block = make([]T, 0, 2*cap(a.block)+count) // What was lent keeps the old block.
	}
	from := len(a.block)
	a.block = a.block[:from+count]
	return a.block[from : from : from+count]
}

// Reset takes back all that was lent.
func (a *Arena[T]) Reset() {
	clear(a.block)
	a.block = a.block[:0]
}

// Scratch is the memory that an Aligner works in. The zero value is ready.
type Scratch struct {
	// buffer is where canonical forms are built.
	buffer   []byte
	elements Arena[Element]
	// Indexes is shared with the walk.
	Indexes Arena[int32]
}

// Reset ends the life of every Side that was read.
func (s *Scratch) Reset() {
	s.elements.Reset()
	s.Indexes.Reset()
}

// index finds elements by their hash. It holds each one's position plus one, in at most half of its cells.
type index []int32

func (s *Scratch) newIndex(count int) index {
	size := 1 << bits.Len(uint(2*count))
	return s.Indexes.Take(size)[:size]
}

// cell returns the cell that holds the element with this hash, or the free one where it belongs.
func (x index) cell(elements []Element, hash uint64) *int32 {
	for at := hash; ; at++ {
		if cell := &x[at&uint64(len(x)-1)]; *cell == 0 || elements[*cell-1].hash == hash {
			return cell
		}
	}
}
