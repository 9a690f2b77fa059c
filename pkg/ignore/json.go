package ignore

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// A parsed document is made of map[string]any, []any, string, bool, json.Number and null.

// null is JSON's null, which is not the same as absent.
type null struct{}

func (null) MarshalJSON() ([]byte, error) { return []byte("null"), nil }

var (
	numberType = reflect.TypeFor[json.Number]()

	errDocumentSize  = fmt.Errorf("is larger than the limit of %d bytes", maxDocumentBytes)
	errDocumentDepth = fmt.Errorf("is nested deeper than the limit of %d levels", maxDocumentDepth)
	errNotJSON       = errors.New("is not valid JSON")
	errDuplicateKey  = errors.New("has an object that holds one key twice")
)

// jsonReader reads documents, and writes one back with its keys in the order that it first met them.
type jsonReader struct {
	keyOrder map[string]int
	err      error
}

func parseJSON(text string) (reflect.Value, error) { return new(jsonReader).read(text) }

// read returns absent for blank text. Its errors never quote the document.
func (r *jsonReader) read(text string) (reflect.Value, error) {
	text = strings.TrimFunc(text, isSpace)
	switch {
	case text == "":
		return absent, nil
	case len(text) > maxDocumentBytes:
		return absent, errDocumentSize
	case !utf8.ValidString(text):
		return absent, errNotJSON
	}
	// gjson's own check recurses without a bound.
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		if strings.Contains(err.Error(), "exceeded max depth") {
			return absent, errDocumentDepth
		}
		return absent, errNotJSON
	}
	if r.keyOrder == nil {
		r.keyOrder = map[string]int{}
	}
	r.err = nil
	document := r.convert(gjson.Parse(text), 1)
	return reflect.ValueOf(document), r.err
}

func (r *jsonReader) convert(value gjson.Result, depth int) any {
	switch {
	case value.Type == gjson.String:
		return value.Str
	case value.Type == gjson.Number:
		return json.Number(value.Raw)
	case value.IsBool():
		return value.Bool()
	case value.Type == gjson.Null:
		return null{}
	case depth > maxDocumentDepth:
		r.err = errDocumentDepth
		return null{}
	case value.IsArray():
		list := []any{}
		for _, element := range value.ForEach {
			list = append(list, r.convert(element, depth+1))
		}
		return list
	}
	object := map[string]any{}
	for key, member := range value.ForEach {
		if _, seen := r.keyOrder[key.Str]; !seen {
			r.keyOrder[key.Str] = len(r.keyOrder)
		}
		if _, twice := object[key.Str]; twice {
			r.err = errDuplicateKey
		}
		object[key.Str] = r.convert(member, depth+1)
	}
	return object
}

func (r *jsonReader) write(document any) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	var write func(value any)
	separate := func(i int) {
		if i > 0 {
			out.WriteByte(',')
		}
	}
	write = func(value any) {
		switch value := value.(type) {
		case []any:
			out.WriteByte('[')
			for i, element := range value {
				separate(i)
				write(element)
			}
			out.WriteByte(']')
		case map[string]any:
			out.WriteByte('{')
			for i, key := range slices.SortedFunc(maps.Keys(value), func(x, y string) int { return r.keyOrder[x] - r.keyOrder[y] }) {
				separate(i)
				write(key)
				out.WriteByte(':')
				write(value[key])
			}
			out.WriteByte('}')
		default:
			_ = encoder.Encode(value)   // It was read from valid JSON.
			out.Truncate(out.Len() - 1) // Encode ends with a newline.
		}
	}
	write(document)
	return out.String()
}
