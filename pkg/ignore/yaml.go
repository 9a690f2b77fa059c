package ignore

import (
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"
)

var errPlainText = errors.New("is neither an object nor a list")

// parseYAML reads the JSON or YAML documents in a string, for comparing only. It refuses plain
// text, which YAML would read as a scalar and rob of spaces and of all after a #.
func parseYAML(text string) (reflect.Value, error) {
	if document, err := parseJSON(text); !errors.Is(err, errNotJSON) {
		return document, err
	}
	var documents []any
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var root yaml.Node
		switch err := decoder.Decode(&root); {
		case errors.Is(err, io.EOF) && len(documents) == 1:
			return reflect.ValueOf(documents[0]), nil
		case errors.Is(err, io.EOF) && len(documents) > 1:
			return reflect.ValueOf(map[string]any{"\x00documents": documents}), nil
		case err != nil:
			return absent, err
		case root.Content[0].ShortTag() == "!!null":
			continue
		case root.Content[0].Kind == yaml.ScalarNode:
			return absent, errPlainText
		}
		document, err := fromYAML(root.Content[0], 1)
		if err != nil {
			return absent, err
		}
		documents = append(documents, document)
	}
}

// fromYAML keeps tags, since !Ref is not !GetAtt, and leaves aliases unexpanded, since they can blow up.
func fromYAML(n *yaml.Node, depth int) (any, error) {
	if depth > maxDocumentDepth {
		return nil, errDocumentDepth
	}
	children := make([]any, len(n.Content))
	for i, child := range n.Content {
		var err error
		if children[i], err = fromYAML(child, depth+1); err != nil {
			return nil, err
		}
	}
	var value any = n.Value
	switch tag := n.ShortTag(); {
	case n.Kind == yaml.AliasNode:
		return map[string]any{"\x00alias": n.Value}, nil
	case n.Kind == yaml.SequenceNode:
		value = children
	case n.Kind == yaml.MappingNode:
		object := make(map[string]any, len(children)/2)
		for i := 0; i < len(children); i += 2 {
			if _, twice := object[n.Content[i].Value]; twice || n.Content[i].Kind != yaml.ScalarNode {
				return nil, errDuplicateKey
			}
			object[n.Content[i].Value] = children[i+1]
		}
		value = object
	case tag == "!!int" || tag == "!!float":
		value = json.Number(n.Value)
	case tag == "!!bool":
		value = strings.EqualFold(n.Value, "true")
	case tag == "!!null":
		value = null{}
	}
	if n.Anchor != "" || n.Style&yaml.TaggedStyle != 0 {
		value = map[string]any{"\x00" + n.Anchor + n.Tag: value}
	}
	return value, nil
}
