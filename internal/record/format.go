package record

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	// Annotation holds the record. docs/record.md gives its format.
	Annotation = "services.k8s.aws/ignore-fields-applied"
	// Marker is the annotation, holding the UID, by which an earlier release knew a resource that it was creating.
	Marker = "services.k8s.aws/ignore-fields-creating"
	// MaxBytes holds an edit that replaces 5,000 elements, and leaves 32 KiB of what Kubernetes allows for other annotations.
	MaxBytes = 224 << 10

	version = "1:"
)

var (
	// ErrNewer is the error of a record that a later release wrote.
	ErrNewer = fmt.Errorf("the %s annotation was written by a newer release; upgrade the controller, or remove the annotation", Annotation)
	// ErrTooLarge is the error of a record that cannot be stored.
	ErrTooLarge = fmt.Errorf("the %s annotation would be larger than its limit of %d KiB; "+
		"declare fewer elements under undeclared, onchange and writeonly, or use a bare path", Annotation, MaxBytes>>10)

	newerVersion = regexp.MustCompile(`^([2-9]|[1-9]\d+):`)
	encoding     = base64.RawURLEncoding
)

// The bits of an entry's first byte, above three of role and three of state.
const (
	sentBit = 1 << (6 + iota)
	valueBit
)

// The bits of the record's first byte.
const (
	creatingBit = 1 << iota
	touchedBit
	trialBit
	unjudgedBit
	overtakenBit
	partialBit
)

// Parse reads a record. One that is missing, damaged or another resource's is Blank. The only error is ErrNewer.
func Parse(text, uid string) (*Record, error) {
	payload, isOurs := strings.CutPrefix(text, version)
	if !isOurs && newerVersion.MatchString(text) {
		return nil, ErrNewer
	}
	r := &Record{uid: uid, text: text}
	if owner, payload, _ := strings.Cut(payload, ":"); !isOurs || owner != uid || len(text) > MaxBytes || !r.decode(payload) {
		return Blank(uid), nil
	}
	return r, nil
}

// Text is empty for a record that holds nothing.
func (r *Record) Text() (string, error) {
	if r == nil || len(r.entries)+len(r.forms) == 0 && r.trial == (trial{}) && !r.Creating() {
		return "", nil
	}
	data := r.appendHead(make([]byte, 0, 64+8*len(r.entries)))
	for _, e := range r.entries {
		data = appendPlace(append(data, byte(e.role)|byte(e.state)<<3|bit(e.sent, sentBit)|bit(e.value != 0, valueBit)), e.place)
		if e.value != 0 {
			data = binary.BigEndian.AppendUint32(data, uint32(e.value))
		}
		if e.state == accepted || e.state == leaving {
			data = binary.BigEndian.AppendUint32(data, uint32(e.before))
		}
		if e.role == alias {
			data = appendPlace(data, e.owner)
		}
	}
	text := version + r.uid + ":" + encoding.EncodeToString(binary.BigEndian.AppendUint32(data, r.checksum(data)))
	if len(text) > MaxBytes {
		return "", ErrTooLarge
	}
	return text, nil
}

func (r *Record) appendHead(data []byte) []byte {
	t := r.trial
	data = append(data, bit(r.Creating(), creatingBit)|bit(!r.touched.IsZero(), touchedBit)|bit(r.overtaken, overtakenBit)|
		bit(t != trial{}, trialBit)|bit(t.unjudged, unjudgedBit)|bit(t.partial, partialBit))
	if r.Creating() {
		data = appendTime(data, r.began)
	}
	if !r.touched.IsZero() {
		data = appendTime(data, r.touched)
	}
	if t != (trial{}) {
		data = append(binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint64(data, t.differences), t.strangers), t.fruitless, t.grown, t.moves)
	}
	data = binary.BigEndian.AppendUint16(data, uint16(len(r.forms)))
	for _, f := range r.forms {
		data = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(appendPlace(data, f.Place), f.Differences), f.Sides)
		data = append(appendTime(data, f.Learnt), bit(f.Absorbed, 1))
	}
	return data
}

func (r *Record) decode(payload string) (intact bool) {
	data, err := encoding.DecodeString(payload)
	end := len(data) - crc32.Size
	if err != nil || end < 0 || binary.BigEndian.Uint32(data[end:]) != r.checksum(data[:end]) {
		return false
	}
	in := reader{rest: data[:end]}
	r.decodeHead(&in)
	r.entries = make([]entry, 0, len(in.rest)/7)
	for len(in.rest) > 0 {
		flags := in.take(1)
		e := entry{place: Place(in.take(6)), role: Role(flags & 7), state: state(flags >> 3 & 7), sent: flags&sentBit != 0}
		if flags&valueBit != 0 {
			e.value = Digest(in.take(4))
		}
		if e.state == accepted || e.state == leaving {
			e.before = Digest(in.take(4))
		}
		if e.role == alias {
			e.owner = Place(in.take(6))
		}
		in.short = in.short || e.role > adopted || e.state > leaving
		r.entries = append(r.entries, e)
	}
	return !in.short && slices.IsSortedFunc(r.entries, byPlace)
}

func (r *Record) decodeHead(in *reader) {
	flags := in.take(1)
	r.overtaken = flags&overtakenBit != 0
	if flags&creatingBit != 0 {
		r.began = in.time()
	}
	if flags&touchedBit != 0 {
		r.touched = in.time()
	}
	if flags&trialBit != 0 {
		r.trial = trial{in.take(8), uint16(in.take(2)), uint8(in.take(1)), uint8(in.take(1)), uint8(in.take(1)), flags&unjudgedBit != 0, flags&partialBit != 0}
	}
	for count := in.take(2); count > 0 && !in.short; count-- {
		r.forms = append(r.forms, Form{Place(in.take(6)), in.take(8), in.take(8), in.time(), in.take(1) != 0})
	}
}

// checksum covers the UID, so that a record cannot be moved by editing its prefix.
func (r *Record) checksum(data []byte) uint32 {
	return crc32.Update(uint32(r.Salt()), crc32.IEEETable, data)
}

func bit(set bool, value byte) byte {
	if set {
		return value
	}
	return 0
}

func appendPlace(data []byte, at Place) []byte {
	return binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint16(data, uint16(at>>32)), uint32(at))
}

func appendTime(data []byte, t time.Time) []byte { return appendPlace(data, Place(t.UnixMilli())) }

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

func (in *reader) time() time.Time { return time.UnixMilli(int64(in.take(6))) }
