package record

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/ack-ignore/ackignore/internal/value"
)

const (
	// Annotation holds the record. docs/record.md gives its format.
	Annotation = "services.k8s.aws/ignore-fields-applied"
	// Marker is the annotation, holding the UID, by which the first release knew a resource that it was creating.
	Marker = "services.k8s.aws/ignore-fields-creating"
	// MaxBytes is what the record and the object's other annotations may take. It leaves 32 KiB of what Kubernetes allows.
	MaxBytes = 224 << 10
	// maxPlainBytes bounds decompression. It holds several versions of the largest object that Kubernetes stores.
	maxPlainBytes = 8 << 20

	version = "2"
)

var (
	// ErrNewer is the error of a record that a later release wrote.
	ErrNewer = fmt.Errorf("the %s annotation was written by a newer release; upgrade the controller, or remove the annotation", Annotation)
	// ErrTooLarge is the error of a record that cannot be stored.
	ErrTooLarge = fmt.Errorf("the %s annotation and the others would be larger than their limit of %d KiB; "+
		"declare fewer elements in the fields that rules touch, or shorten other annotations", Annotation, MaxBytes>>10)
	errDamaged = errors.New("the record is damaged")

	newerVersion = regexp.MustCompile(`^([3-9]|[1-9]\d+):`)
	encoding     = base64.RawURLEncoding

	// Neither fails with these options. The window lets one version of a field refer to another.
	compressors = sync.Pool{New: func() any {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false),
			zstd.WithWindowSize(2<<20), zstd.WithLowerEncoderMem(true))
		return encoder
	}}
	decompressor, _ = zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxPlainBytes), zstd.WithDecoderLowmem(true))
)

// Sealed is a record as it is stored. The zero value is none.
type Sealed struct {
	UID string
	// Count rises with each write, so that an old copy is known.
	Count int64
	Data  string
}

// IsNewer reports whether a later release wrote an annotation.
func IsNewer(text string) bool {
	return !strings.HasPrefix(text, version+":") && newerVersion.MatchString(text)
}

// Split takes an annotation apart. It returns none for one that is of another version or of another resource.
func Split(text, uid string) Sealed {
	parts := strings.SplitN(text, ":", 4)
	if len(parts) < 4 || parts[0] != version || parts[1] != uid || len(text) > MaxBytes {
		return Sealed{}
	}
	count, err := strconv.ParseInt(parts[2], 36, 62)
	if err != nil {
		return Sealed{}
	}
	return Sealed{uid, count, parts[3]}
}

// String returns the annotation, which is empty for none.
func (s Sealed) String() string {
	if s.Data == "" {
		return ""
	}
	return version + ":" + s.UID + ":" + strconv.FormatInt(s.Count, 36) + ":" + s.Data
}

type (
	storedRecord struct {
		Began time.Time `json:"began,omitzero"`
		// Applied is apart from Fields, so that a settled record is little more than the spec.
		Applied map[string]json.RawMessage `json:"applied,omitempty"`
		Fields  map[string]storedField     `json:"fields,omitempty"`
		Others  []uint64                   `json:"others,omitempty"`
		Masked  bool                       `json:"masked,omitempty"`
	}
	storedField struct {
		Digest  string          `json:"digest,omitempty"`
		Pending []storedVersion `json:"pending,omitempty"`
		Adopted bool            `json:"adopted,omitempty"`
		Own     json.RawMessage `json:"own,omitempty"`
		Recent  []Recent        `json:"recent,omitempty"`
		Forms   []storedForm    `json:"forms,omitempty"`
		Trial   Trial           `json:"trial,omitzero"`
	}
	storedVersion struct {
		Value json.RawMessage `json:"value,omitempty"`
		Sent  bool            `json:"sent,omitempty"`
		Until time.Time       `json:"until,omitzero"`
	}
	storedForm struct {
		Of     json.RawMessage `json:"of,omitempty"`
		Is     json.RawMessage `json:"is,omitempty"`
		Orders Marks           `json:"orders,omitempty"`
	}
)

// Encode returns the Data of a Sealed, which is the same for equal records.
func (r *Record) Encode() (string, error) {
	stored := storedRecord{r.Began, map[string]json.RawMessage{}, map[string]storedField{}, r.Others, r.Masked}
	for name, f := range r.Fields {
		if applied := f.Applied.Marshal(); applied != nil {
			stored.Applied[name] = applied
		}
		if f.Applied = (value.Value{}); f.isZero() && !f.Adopted {
			continue
		}
		field := storedField{Digest: f.Digest, Adopted: f.Adopted, Own: f.Own.Marshal(), Recent: f.Recent, Trial: f.Trial}
		for _, v := range f.Pending {
			field.Pending = append(field.Pending, storedVersion{v.Value.Marshal(), v.Sent, v.Until})
		}
		for _, form := range f.Forms {
			field.Forms = append(field.Forms, storedForm{form.Of.Marshal(), form.Is.Marshal(), form.Orders})
		}
		stored.Fields[name] = field
	}
	plain, err := json.Marshal(stored)
	if err != nil {
		return "", err
	}
	if len(plain) > maxPlainBytes {
		return "", ErrTooLarge
	}
	return seal(plain, r.UID), nil
}

func seal(plain []byte, uid string) string {
	compressor := compressors.Get().(*zstd.Encoder)
	defer compressors.Put(compressor)
	var compressed bytes.Buffer
	compressor.Reset(&compressed)
	_, _ = compressor.Write(plain) // A buffer takes every write.
	_ = compressor.Close()
	return withChecksum(compressed.Bytes(), uid)
}

func withChecksum(data []byte, uid string) string {
	return encoding.EncodeToString(binary.BigEndian.AppendUint32(slices.Clip(data), checksum(data, uid)))
}

// checksum covers the UID, so that a record cannot be moved by editing its prefix.
func checksum(data []byte, uid string) uint32 {
	return crc32.Update(crc32.ChecksumIEEE([]byte(uid)), crc32.IEEETable, data)
}

func (s Sealed) unseal() ([]byte, error) {
	data, err := encoding.DecodeString(s.Data)
	end := len(data) - crc32.Size
	if err != nil || end < 0 || binary.BigEndian.Uint32(data[end:]) != checksum(data[:end], s.UID) {
		return nil, errDamaged
	}
	return decompressor.DecodeAll(data[:end], nil)
}

// Decode reads the record of a spec of this shape. It returns nil for one that is damaged.
func (s Sealed) Decode(spec *value.Shape) *Record {
	var stored storedRecord
	if plain, err := s.unseal(); err != nil || json.Unmarshal(plain, &stored) != nil {
		return nil
	}
	r := &Record{UID: s.UID, Began: stored.Began, Fields: map[string]Field{}, Others: stored.Others, Masked: stored.Masked}
	// A member that the type has lost is passed over.
	for _, k := range spec.Keys {
		f, err := stored.Fields[k.Name].decode(stored.Applied[k.Name], k.Field.Shape)
		if err != nil {
			return nil
		}
		r.set(k.Name, f)
	}
	return r
}

func (s storedField) decode(applied json.RawMessage, shape *value.Shape) (f Field, err error) {
	read := func(encoded json.RawMessage) value.Value {
		if encoded == nil {
			return value.Value{}
		}
		v, decodeErr := shape.Unmarshal(encoded)
		err = errors.Join(err, decodeErr)
		return present(v)
	}
	f = Field{Applied: read(applied), Digest: s.Digest, Adopted: s.Adopted, Own: read(s.Own), Recent: s.Recent, Trial: s.Trial}
	for _, v := range s.Pending {
		f.Pending = append(f.Pending, Version{read(v.Value), v.Sent, v.Until})
	}
	for _, form := range s.Forms {
		f.Forms = append(f.Forms, Form{read(form.Of), read(form.Is), form.Orders})
	}
	return f, err
}
