package value

import (
	"errors"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

var errNotYAML = errors.New("is neither valid YAML nor valid JSON")

// ParseDocument reads the JSON that a string holds. With anyCase it reads as a controller does that decodes YAML into
// the SDK's structs: keys are in lower case, and a member that is null or "" is none.
func ParseDocument(text string, anyCase bool) (Value, error) {
	if !anyCase {
		return ParseJSON(text)
	}
	parsed, err := parseAsJSON(text)
	if err != nil || !parsed.Exists() || parsed.Kind() == Null {
		return Value{}, err
	}
	folded, err := rekey(*parsed.node(), func(member node) (string, bool) {
		return strings.ToLower(member.key), member.kind != Null && (member.kind != Text || member.text != "")
	})
	if err != nil {
		return Value{}, err
	}
	return document(&folded), nil
}

func parseAsJSON(text string) (Value, error) {
	if len(text) > maxDocumentBytes {
		return Value{}, errDocumentSize
	}
	encoded, err := yaml.YAMLToJSONStrict([]byte(text))
	if err != nil {
		return Value{}, errNotYAML // The library's error may quote the document.
	}
	return ParseJSON(string(encoded))
}

// SpeltAs gives the keys of a document that was read in any case the spelling that they have in the first of the
// texts that has them.
func (v Value) SpeltAs(texts ...string) Value {
	spellings := map[string]string{}
	for _, text := range slices.Backward(texts) {
		parsed, _ := parseAsJSON(text) // What does not parse has no keys.
		parsed.WithKeys(func(key string) string {
			spellings[strings.ToLower(key)] = key
			return key
		})
	}
	return v.WithKeys(func(key string) string { return spellings[key] })
}

// WithKeys returns a document in which each key, at any depth, is replaced. If two would be alike, none is.
func (v Value) WithKeys(replace func(key string) string) Value {
	if !v.Exists() {
		return v
	}
	replaced, err := rekey(*v.node(), func(member node) (string, bool) { return replace(member.key), true })
	if err != nil {
		return v
	}
	return document(&replaced)
}

// rekey takes a function that gives each member its key, or false to leave it out.
func rekey(n node, keyOf func(member node) (string, bool)) (node, error) {
	var items []node
	for _, item := range n.items {
		item, err := rekey(item, keyOf)
		if err != nil {
			return n, err
		}
		isKept := true
		if n.kind == Map {
			item.key, isKept = keyOf(item)
		}
		if isKept {
			items = append(items, item)
		}
	}
	if n.items = items; n.kind != Map {
		return n, nil
	}
	_, err := objectOf(items) // It sorts them in place.
	return n, err
}
