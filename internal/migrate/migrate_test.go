package migrate

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/value"
)

const (
	uid = "0b0e7d6c-55e1-4a0b-9d53-0c1f6f1c2a7e"
	// stored is what version 1 wrote for a role with the policies kept-policy and gone-policy, and a duration of 3600.
	stored = "AAABXDVJxmL-mJ0RDBVtBUxhEW1bWiq73gDcas_TEAAACSmIYgnYADf7jJVrt4Q80J3d02H8oKW_AEfn4JT504RcrPIBSp_1-3sRgZgIsVicLFmuzEuErATpHMGVdjbdGYTWK31ofDyabsVrAPWTN1y4sht50zg"
)

type roleSpec struct {
	MaxSessionDuration *int64   `json:"maxSessionDuration,omitempty"`
	Policies           []string `json:"policies,omitempty"`
}

// edited is that role after both fields were edited, and someone else has changed them too.
func edited(t testing.TB) Resource {
	rules, err := ruleset.Compile(&roleSpec{}, "undeclared(spec.policies), onchange(spec.maxSessionDuration)")
	require.NoError(t, err)
	return Resource{uid, rules, &roleSpec{new(int64(7200)), []string{"kept-policy"}}, &roleSpec{new(int64(5000)), []string{"theirs", "gone-policy", "kept-policy"}}}
}

func TestTheAppliedSpecIsFoundAgain(t *testing.T) {
	r := Version1("1:"+uid+":"+stored, edited(t), time.Now())
	require.NotNil(t, r)
	assert.JSONEq(t, `["kept-policy", "gone-policy"]`, string(r.Fields["policies"].Applied.Marshal()))
	duration := r.Fields["maxSessionDuration"]
	assert.False(t, duration.Applied.Exists(), "the old value is not known, and someone else's is not taken for it")
	assert.Equal(t, "7200", duration.Declared().Text())
}

func TestADamagedOrCopiedRecordIsNone(t *testing.T) {
	copied := edited(t)
	copied.UID = "another"
	assert.Nil(t, Version1("1:another:"+stored, copied, time.Now()))
	for i := range len(stored) - 1 { // The last character has bits to spare.
		assert.Nil(t, Version1("1:"+uid+":"+stored[:i]+stored[i+1:], edited(t), time.Now()), "without character %d", i)
	}
}

// FuzzVersion1 gives each input a right checksum, so that it reaches the decoder.
func FuzzVersion1(f *testing.F) {
	data, err := base64.RawURLEncoding.DecodeString(stored)
	require.NoError(f, err)
	f.Add(data[:len(data)-crc32.Size])
	f.Add([]byte("\x07\xff\xff"))
	f.Add([]byte("\x01\xff\xff\xff\xff\xff\xff\x00\x00")) // A creation that began after the year 9999.
	of := edited(f)
	f.Fuzz(func(t *testing.T, input []byte) {
		sealed := binary.BigEndian.AppendUint32(slices.Clip(input), crc32.Update(uint32(value.Hash(uid)), crc32.IEEETable, input))
		if r := Version1("1:"+uid+":"+base64.RawURLEncoding.EncodeToString(sealed), of, time.Now()); r != nil {
			_, err := r.Encode()
			require.NoError(t, err)
			require.JSONEq(t, `["kept-policy"]`, string(r.Fields["policies"].Declared().Marshal()))
		}
	})
}
