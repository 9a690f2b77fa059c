package value

import (
	"errors"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

var (
	errPlainText = errors.New("is neither an object nor a list")

	// plainNumber is a number for every reader, and spelt as JSON spells it.
	plainNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)
	// disputed is a bare word that some version of YAML takes for a switch, a number, a time, a symbol or a merge key.
	disputed = regexp.MustCompile(`(?i)^(y|n|yes|no|on|off|true|false|null|=|<<|[-+]?\.(inf|nan)|[-+]?[\d.][\da-fxo_.,:+-]*|:.+|\d{4}-\d\d?-\d\d?[t\s].*)$`)
)

// ParseYAML reads the JSON or YAML documents in a string, for comparing only. Whatever some reader
// could act on is part of the result. It refuses plain text, which YAML would rob of its spacing.
func ParseYAML(text string) (Value, error) {
	if parsed, err := ParseJSON(text); !errors.Is(err, errNotJSON) {
		return parsed, err
	}
	text = strings.ReplaceAll(text, "\r\n", "\n") // The decoder would hang comments on other nodes.
	var documents []node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var root yaml.Node
		if err := decoder.Decode(&root); errors.Is(err, io.EOF) && len(documents) > 0 {
			break
		} else if err != nil {
			return Value{}, err
		}
		parsed, err := fromYAML(root.Content[0], 1)
		switch parsed = marked(parsed, comments(&root)); {
		case err != nil:
			return Value{}, err
		case parsed.kind == Null:
		case root.Content[0].Kind == yaml.ScalarNode:
			return Value{}, errPlainText
		default:
			documents = append(documents, parsed)
		}
	}
	all := documents[0]
	if len(documents) > 1 {
		all = marked(node{kind: List, items: documents}, "---")
	}
	// A first line such as #cloud-config chooses the reader.
	if first, _, _ := strings.Cut(text, "\n"); strings.HasPrefix(first, "#") {
		all = marked(all, strings.TrimSpace(first))
	}
	return document(&all), nil
}

func comments(n *yaml.Node) string {
	if n.HeadComment+n.LineComment+n.FootComment == "" {
		return ""
	}
	return n.HeadComment + "\x00" + n.LineComment + "\x00" + n.FootComment
}

// marked keeps what JSON has no place for, under a key that no document has.
func marked(n node, mark string) node {
	if mark == "" {
		return n
	}
	n.key = "\xff" + mark
	return node{kind: Map, items: []node{n}}
}

// fromYAML keeps tags, since !Ref is not !GetAtt, and leaves aliases unexpanded, since they can blow up.
func fromYAML(n *yaml.Node, depth int) (out node, err error) {
	if depth > maxDocumentDepth {
		return out, errDocumentDepth
	}
	children := make([]node, len(n.Content))
	for i, child := range n.Content {
		if children[i], err = fromYAML(child, depth+1); err != nil {
			return out, err
		}
	}
	switch n.Kind {
	case yaml.AliasNode:
		out = node{kind: Opaque, text: "*" + n.Value}
	case yaml.SequenceNode:
		out = node{kind: List, items: children}
	case yaml.MappingNode:
		members := make([]node, len(children)/2)
		for i := range members {
			key := n.Content[2*i]
			if key.Kind != yaml.ScalarNode || key.Anchor != "" || key.Style&yaml.TaggedStyle != 0 {
				return out, errPlainText
			}
			members[i] = marked(children[2*i+1], comments(key))
			if members[i].key = key.Value; scalar(key).kind != Text {
				members[i].key = "\xfe" + key.Value
			}
		}
		out, err = objectOf(members)
	default:
		out = scalar(n)
	}
	if n.Anchor != "" || n.Style&yaml.TaggedStyle != 0 {
		out = marked(out, "&"+n.Anchor+" "+n.Tag)
	}
	return marked(out, comments(n)), err
}

func scalar(n *yaml.Node) node {
	kind := Text
	switch {
	case n.Style&^yaml.TaggedStyle != 0:
	case n.Value == "" || n.Value == "~" || n.Value == "null":
		return node{kind: Null, text: "null"}
	case n.Value == "true" || n.Value == "false":
		kind = Bool
	case plainNumber.MatchString(n.Value):
		kind = Number
	case disputed.MatchString(n.Value):
		kind = Opaque
	}
	return node{kind: kind, text: n.Value}
}
