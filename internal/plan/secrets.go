package plan

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/report"
)

const (
	hidden = merge.Hidden
	// shortestPart is the length from which a secret is also looked for inside other text.
	shortestPart = 4
)

// secrets are texts that a plan must not show. They are found by value, since a controller may copy
// one anywhere, and a path or an error may quote it.
type secrets struct {
	mutex sync.Mutex
	texts map[string]bool
	// longestFirst is texts in the order in which they are replaced, or nil after a change.
	longestFirst []string
}

// addSecret takes any object, and notes the contents of a Secret.
func (s *secrets) addSecret(object client.Object) {
	if secret, ok := object.(*corev1.Secret); ok {
		for _, value := range secret.Data {
			s.add(string(value))
		}
	}
}

// add notes each plain value within a value, in the spellings that AWS gives it.
func (s *secrets) add(value any) {
	switch value := value.(type) {
	case nil:
	case []any:
		for _, element := range value {
			s.add(element)
		}
	case map[string]any:
		for _, member := range value {
			s.add(member)
		}
	default:
		text := fmt.Sprint(value)
		trimmed := strings.TrimSpace(text)
		if trimmed == "" {
			return
		}
		if document, isDocument := documentIn(trimmed); isDocument {
			s.add(document)
		}
		quoted := strconv.Quote(trimmed)
		inJSON, _ := json.Marshal(trimmed) // A string always encodes.
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if s.longestFirst = nil; s.texts == nil {
			s.texts = map[string]bool{}
		}
		for _, spelling := range []string{
			text, trimmed, quoted[1 : len(quoted)-1], string(inJSON[1 : len(inJSON)-1]),
			url.QueryEscape(trimmed), base64.StdEncoding.EncodeToString([]byte(text)),
		} {
			s.texts[spelling] = true
		}
	}
}

// hideIn is for when nothing more is added.
func (s *secrets) hideIn(r *report.Resource) {
	if len(s.texts) == 0 {
		return
	}
	if s.longestFirst == nil {
		s.longestFirst = slices.SortedFunc(maps.Keys(s.texts), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	}
	r.Error = s.hideInText(r.Error)
	for _, differences := range [][]report.Difference{r.Ignored, r.Updated} {
		for i := range differences {
			d := &differences[i]
			d.Path, d.Declared, d.Live = s.hideInPath(d.Path), s.hideInValue(generic(d.Declared)), s.hideInValue(generic(d.Live))
			if s.hideInPath(d.Suggested) != d.Suggested {
				d.Suggested = ""
			}
		}
	}
}

func (s *secrets) hideInText(text string) string {
	if s.texts[text] {
		return hidden
	}
	for _, secret := range s.longestFirst {
		if len(secret) >= shortestPart {
			text = strings.ReplaceAll(text, secret, hidden)
		}
	}
	return text
}

// hideInPath looks only in selectors, where a path holds values.
func (s *secrets) hideInPath(path string) string {
	return selector.ReplaceAllStringFunc(path, s.hideInText)
}

func (s *secrets) hideInValue(value any) any {
	switch value := value.(type) {
	case nil:
	case []any:
		for i, element := range value {
			value[i] = s.hideInValue(element)
		}
	case map[string]any:
		for key, member := range value {
			value[key] = s.hideInValue(member)
		}
	default:
		if text := fmt.Sprint(value); s.hideInText(text) != text {
			return hidden
		}
	}
	return value
}

// generic returns a copy of a part of a spec, as maps, lists and plain values.
func generic(value any) any {
	encoded, _ := json.Marshal(value) // It came from JSON.
	decoded, _ := decodeJSON(encoded)
	return decoded
}

func documentIn(text string) (any, bool) {
	if text[0] != '{' && text[0] != '[' {
		return nil, false
	}
	document, err := decodeJSON([]byte(text))
	return document, err == nil
}

func decodeJSON(encoded []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}
