package record

import (
	"bytes"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/internal/value"
)

const uid = "0b0e7d6c-55e1-4a0b-9d53-0c1f6f1c2a7e"

var noon = time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)

type spec struct {
	Size     *int64   `json:"size,omitempty"`
	Version  *string  `json:"version,omitempty"`
	Policies []string `json:"policies,omitempty"`
}

var shape = value.Of(&spec{}).Shape()

func size(n int64) value.Value { return value.Of(&spec{Size: &n}).Member("size") }

func policies(names ...string) value.Value {
	return value.Of(&spec{Policies: names}).Member("policies")
}

// full uses every part of the format.
func full() *Record {
	marks := Marks{{1, Present}, {1<<PlaceBits - 1, 1<<32 - 1}}
	return &Record{UID: uid, Began: noon, Others: []uint64{1 << 63}, Masked: true, Fields: map[string]Field{
		"size":    {Applied: size(0), Forms: []Form{{Is: size(1)}}},
		"version": {Digest: "digest"},
		"policies": {
			Applied: policies("a", "b"), Adopted: true, Own: policies("a"),
			Pending: []Version{{policies("c"), true, noon}, {}},
			Recent:  []Recent{{marks, noon}},
			Forms:   []Form{{policies("a"), policies("A"), marks}},
			Trial:   Trial{Alone, true, true, true, marks, marks, marks, marks, []uint64{1 << 63}, noon, true, true, 1, 2, 3, 1, noon},
		},
	}}
}

func sealOf(t testing.TB, r *Record) Sealed {
	data, err := r.Encode()
	require.NoError(t, err)
	return Sealed{r.UID, 1700, data}
}

// stored is a record in users' clusters. If it reads otherwise, the format has changed, and that needs a new version.
const stored = "2:0b0e7d6c-55e1-4a0b-9d53-0c1f6f1c2a7e:1b8:KLUv_UAAJQJVCwCyVkEiQE2cACg3BqWoyaJ7YC1rQyIswUJew0SDY2ij-jazKooaF3Eb_fRrG5yCGK89Y9Q_tw6vQz1r7HodnlGJh94xjBD9tp9HO8-Ew1Q_59ahQc-jX2Mw2yz38lSSlBAoFAMESUEiIYpEAkEMGLa9TcPr6fZZSLGGGW615bndml24WzFqm3ki-nXUc4f6R3G_pxJ7V7encgRumoO6NU_lB8mDQCIAkKCAcL1raAUdLpjtp8Ie2toXtaWeSoQZH36s8dxGP_1jy3yh38ajHA4XeofxYhsduvUsN8-Y9BvB7ql8eV59oXfLDD8tOtSv5SeK1PMMKWlKihwLRwo4UoACScj1TDm7HAYkAGSrgA7CxCKOu8wBEgTLIBu9957WNiiyEod2G9l2Zl3CUNpm7Xv5olmMKABtCDQ2AApX0GIAxQfW_vOwz4xBxvbdLhujWsyuyAacgWD4LShaYRg8WCUUhAGLroQRMVlFAZgCqz0"

func TestAStoredRecordKeepsItsMeaning(t *testing.T) {
	for _, text := range []string{stored, sealOf(t, full()).String()} {
		sealed := Split(text, uid)
		assert.EqualValues(t, 1700, sealed.Count)
		r := sealed.Decode(shape)
		require.NotNil(t, r)
		assert.Equal(t, sealOf(t, full()), sealOf(t, r))
		assert.Equal(t, full().Fields["policies"].Trial, r.Fields["policies"].Trial)
		assert.JSONEq(t, "0", string(r.Fields["size"].Applied.Marshal()), "a zero is no absence")
	}
}

func TestAMemberThatTheTypeHasLostIsPassedOver(t *testing.T) {
	type smaller struct {
		Policies []string `json:"policies"`
	}
	r := sealOf(t, full()).Decode(value.Of(&smaller{}).Shape())
	require.NotNil(t, r)
	assert.Len(t, r.Fields, 1)
	assert.JSONEq(t, `["a", "b"]`, string(r.Fields["policies"].Applied.Marshal()))
}

func TestAnyDamageIsFound(t *testing.T) {
	sealed := sealOf(t, full())
	for i := range len(sealed.Data) - 1 { // The last character has bits to spare.
		other := map[bool]string{true: "y", false: "x"}[sealed.Data[i] == 'x']
		for _, data := range []string{sealed.Data[:i], sealed.Data[:i] + sealed.Data[i+1:], sealed.Data[:i] + other + sealed.Data[i+1:]} {
			assert.Nil(t, Sealed{uid, 1, data}.Decode(shape), "at %d", i)
		}
	}
	assert.Zero(t, Split(sealed.String(), "another"), "a copy")
	assert.Nil(t, Split(strings.Replace(sealed.String(), uid, "another", 1), "another").Decode(shape), "a copy with its UID typed in")
}

func TestAnIntactRecordPastTheLimitIsRefused(t *testing.T) {
	sealed := sealOf(t, full())
	// Base64 passes over line ends, so these lengthen a record and leave it intact.
	padded := func(length int) string { return sealed.String() + strings.Repeat("\n", length-len(sealed.String())) }
	assert.NotNil(t, Split(padded(MaxBytes), uid).Decode(shape))
	assert.Nil(t, Split(padded(MaxBytes+1), uid).Decode(shape))
}

func TestDecompressionIsBounded(t *testing.T) {
	spaced := func(length int) Sealed {
		return Sealed{uid, 1, seal(append(bytes.Repeat([]byte(" "), length-2), "{}"...), uid)}
	}
	assert.NotNil(t, spaced(maxPlainBytes).Decode(shape))

	bomb := spaced(16 * maxPlainBytes)
	require.Less(t, len(bomb.String()), MaxBytes)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	assert.Nil(t, bomb.Decode(shape))
	runtime.ReadMemStats(&after)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(8*maxPlainBytes))
}

// FuzzRecord tries each input as an annotation, and also sealed, so that it reaches the decoder.
func FuzzRecord(f *testing.F) {
	plain, err := sealOf(f, full()).unseal()
	require.NoError(f, err)
	for _, seed := range []string{stored, string(plain), "", "3:", "2:" + uid + ":1:", `{"fields":{"size":{"pending":[]}}}`, "\x00\xff\xff"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		for _, sealed := range []Sealed{Split(string(input), uid), {uid, 1, seal(input, uid)}, {uid, 1, withChecksum(input, uid)}} {
			r := sealed.Decode(shape)
			if r == nil {
				continue
			}
			read := Read{Reading{Fields: map[string]Finding{"size": edited(Edit{Live: old})}}, true}
			update := Update{Read: read, For: []string{"size"}, Alone: true}
			for _, event := range []Event{read, Declared{value.Of(&spec{Size: new(int64(7))})}, read, Sending{update}, Updated{Update: update, Outcome: Taken}, read} {
				var action Action
				r, action = Step(r, event, noon)
				require.LessOrEqual(t, action.ReadIn, RecentTime, "no stored time makes it wait longer")
				again := sealOf(t, r).Decode(shape)
				require.NotNil(t, again, "what is written can be read")
				require.Equal(t, sealOf(t, again), sealOf(t, sealOf(t, again).Decode(shape)))
			}
		}
	})
}
