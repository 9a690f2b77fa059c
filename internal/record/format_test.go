package record

import (
	"encoding/binary"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const uid = "0b0e7d6c-55e1-4a0b-9d53-0c1f6f1c2a7e"

var noon = time.UnixMilli(1_700_000_000_000)

// full uses every part of the format.
func full() *Record {
	return &Record{
		uid: uid, began: noon, touched: noon.Add(time.Second), overtaken: true, trial: trial{1 << 60, 300, 1, 1, 3, true, true},
		forms: []Form{{1, 2, 3, noon, true}, {1 << 47, 1 << 63, 0, noon, false}},
		entries: []entry{
			{place: 1, role: Owned, sent: true},
			{place: 2, role: Once, value: 3, state: pending},
			{place: 3, role: Initial, value: 5, state: accepted, before: 7},
			{place: 4, role: Blind, value: 9},
			{place: 5, role: Scope, value: 11},
			{place: 6, role: alias, owner: 1},
			{place: 7, role: Owned, state: gone},
			{place: 1<<PlaceBits - 1, role: Once, value: 13, state: leaving, before: 15},
		},
	}
}

func textOf(t testing.TB, r *Record) string {
	text, err := r.Text()
	require.NoError(t, err)
	return text
}

func parse(t *testing.T, text string) *Record {
	r, err := Parse(text, uid)
	require.NoError(t, err)
	r.text = ""
	return r
}

func TestARecordIsReadAsItWasWritten(t *testing.T) {
	assert.Equal(t, full(), parse(t, textOf(t, full())))
	assert.Empty(t, textOf(t, Blank(uid)))
}

func TestAnyDamageMakesARecordBlank(t *testing.T) {
	text := textOf(t, full())
	for i := range len(text) - 1 { // The last character has bits to spare.
		assert.Equal(t, Blank(uid), parse(t, text[:i]), "cut at %d", i)
		assert.Equal(t, Blank(uid), parse(t, text[:i]+text[i+1:]), "without character %d", i)
		if text[i] != 'x' {
			assert.Equal(t, Blank(uid), parse(t, text[:i]+"x"+text[i+1:]), "with another character %d", i)
		}
	}
	other := full()
	other.uid = "another"
	assert.Equal(t, Blank(uid), parse(t, textOf(t, other)), "a copy")
	assert.Equal(t, Blank(uid), parse(t, strings.Replace(textOf(t, other), "another", uid, 1)), "a copy with our UID typed in")
}

// FuzzRecord tries each input as a text, and also under a right checksum, so that it reaches the decoder.
func FuzzRecord(f *testing.F) {
	text := textOf(f, full())
	data, err := encoding.DecodeString(text[strings.LastIndex(text, ":")+1:])
	require.NoError(f, err)
	for _, seed := range []string{text, string(data[:len(data)-4]), "", "2:", "1:" + uid + ":", "\x00\xff\xff"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		sealed := binary.BigEndian.AppendUint32(input[:len(input):len(input)], Blank(uid).checksum(input))
		for _, text := range []string{string(input), version + uid + ":" + encoding.EncodeToString(sealed)} {
			r, err := Parse(text, uid)
			if err != nil {
				require.ErrorIs(t, err, ErrNewer)
				continue
			}
			for _, next := range live(r) {
				if text, err := next.Text(); err == nil {
					require.Equal(t, text, textOf(t, parse(t, text)), "what is written can be read")
				}
			}
			require.LessOrEqual(t, r.Unsettled(noon), SettleTime)
			require.False(t, r.AtRest().InFlight())
		}
	})
}

// live takes a record through an edit, and returns it as it is after each step.
func live(r *Record) []*Record {
	read := Reading{
		Unmet: map[Place]Digest{2: 1, 7: 0}, Filled: map[Place]Place{1: 3}, Nameless: map[Place]bool{8: true},
		Open: []Open{{Form: Form{Place: 2, Differences: 1 << 60}, Learnable: true}}, Differences: 1 << 60,
	}
	declared := r.Declare([]Claim{{Place: 1, Nameless: true}, {Place: 2, Value: 5, Role: Once}, {Place: 8}}, noon)
	sent := declared.Sending(read).Accept(read, false, noon)
	return []*Record{r, declared, sent, sent.Observe(read, noon.Add(time.Minute)), r.Observe(read, noon), r.AtRest()}
}
