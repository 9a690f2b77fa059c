package align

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
	// byHash is emptied and used again for each list.
	byHash map[uint64]int32
}

// Reset ends the life of every Side that was read.
func (s *Scratch) Reset() {
	s.elements.Reset()
	s.Indexes.Reset()
}

// index returns an empty map, which lasts until the next call.
func (s *Scratch) index(size int) map[uint64]int32 {
	// Clearing a large map for each short list would take time with the square of the input.
	if s.byHash == nil || len(s.byHash) > 8*size+64 {
		s.byHash = make(map[uint64]int32, size)
	}
	clear(s.byHash)
	return s.byHash
}
