package migrate

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"strings"
	"time"

	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/value"
)

// old is a record of version 1. It reads 1:UID:DATA, where DATA is a head, an entry for each place and a CRC-32.
type old struct {
	began   time.Time
	forms   map[record.Place]form
	entries map[record.Place]entry
	// aliased holds the declared elements for which a live one stands.
	aliased map[record.Place]bool
}

type form struct {
	differences uint64
	absorbed    bool
}

type entry struct {
	role  role
	state state
	value record.Digest
	// owner is set for an alias.
	owner record.Place
	// sent is set for an element without a name that was sent and not yet seen.
	sent bool
}

type role uint8

const (
	owned role = iota
	once
	initial
	blind
	scope
	alias
	adopted
)

type state uint8

const (
	landed state = iota
	pending
	accepted
	gone
	leaving
)

// The bits of the record's first byte, and those of an entry's above three of role and three of state.
const (
	creatingBit = 1 << 0
	touchedBit  = 1 << 1
	trialBit    = 1 << 2

	sentBit  = 1 << 6
	valueBit = 1 << 7
)

const placeBytes, timeBytes, digestBytes, trialBytes = 6, 6, 4, 13

// lastYear is the last that a time in JSON can have.
const lastYear = 9999

// parse returns nil for a record that is damaged or another resource's.
func parse(text, uid string) *old {
	payload, isOurs := strings.CutPrefix(text, "1:"+uid+":")
	if !isOurs || len(text) > record.MaxBytes {
		return nil
	}
	data, err := base64.RawURLEncoding.DecodeString(payload)
	end := len(data) - crc32.Size
	if err != nil || end < 0 || binary.BigEndian.Uint32(data[end:]) != crc32.Update(uint32(value.Hash(uid)), crc32.IEEETable, data[:end]) {
		return nil
	}
	in := &reader{rest: data[:end]}
	o := &old{forms: map[record.Place]form{}, entries: map[record.Place]entry{}, aliased: map[record.Place]bool{}}
	o.readHead(in)
	for len(in.rest) > 0 {
		o.readEntry(in)
	}
	if in.short || o.began.UTC().Year() > lastYear {
		return nil
	}
	return o
}

func (o *old) readHead(in *reader) {
	flags := in.take(1)
	if flags&creatingBit != 0 {
		o.began = time.UnixMilli(int64(in.take(timeBytes)))
	}
	if flags&touchedBit != 0 {
		in.take(timeBytes)
	}
	if flags&trialBit != 0 {
		in.take(trialBytes)
	}
	for count := in.take(2); count > 0 && !in.short; count-- {
		at, differences := record.Place(in.take(placeBytes)), in.take(8)
		in.take(8 + timeBytes)
		o.forms[at] = form{differences, in.take(1) != 0}
	}
}

func (o *old) readEntry(in *reader) {
	flags := in.take(1)
	at := record.Place(in.take(placeBytes))
	e := entry{role: role(flags & 7), state: state(flags >> 3 & 7), sent: flags&sentBit != 0}
	if flags&valueBit != 0 {
		e.value = record.Digest(in.take(digestBytes))
	}
	if e.state == accepted || e.state == leaving {
		in.take(digestBytes)
	}
	if e.role == alias {
		e.owner = record.Place(in.take(placeBytes))
		o.aliased[e.owner] = true
	}
	o.entries[at] = e
}

// reader takes big-endian numbers. Past the end it gives zeros, so that callers check once.
type reader struct {
	rest  []byte
	short bool
}

func (in *reader) take(size int) (number uint64) {
	if len(in.rest) < size {
		in.rest, in.short = nil, true
		return 0
	}
	for _, b := range in.rest[:size] {
		number = number<<8 | uint64(b)
	}
	in.rest = in.rest[size:]
	return number
}
