package manifest

import (
	"fmt"
	"io"
	"iter"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/runtime/schema"
	k8syaml "sigs.k8s.io/yaml"

	"github.com/ack-ignore/ackignore/internal/yamldoc"
)

// Object is a mapping at the top of a document or in a List. It need not be a Kubernetes object.
type Object struct {
	Node                           *yaml.Node
	Members, Metadata, Annotations map[string]*yaml.Node
}

// Objects yields each object of each document, and the items of Lists in their place. A document that
// does not parse ends the sequence.
func Objects(data []byte) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		for root, err := range yamldoc.Documents(data) {
			if err != nil {
				yield(Object{}, err)
				return
			}
			if !visit(root, map[*yaml.Node]bool{}, yield) {
				return
			}
		}
	}
}

// visit enters each list once, since aliases can repeat one without end.
func visit(n *yaml.Node, entered map[*yaml.Node]bool, yield func(Object, error) bool) bool {
	if n = yamldoc.Resolve(n); n.Kind == yaml.MappingNode {
		o, err := newObject(n)
		if n = o.Members["items"]; err != nil || n == nil || !strings.HasSuffix(o.Kind().Kind, "List") {
			return yield(o, err)
		}
	}
	// Members hands out copies of nodes, so a list is known by its first item.
	if n.Kind != yaml.SequenceNode || len(n.Content) == 0 || entered[n.Content[0]] {
		return true
	}
	entered[n.Content[0]] = true
	for _, item := range n.Content {
		if !visit(item, entered, yield) {
			return false
		}
	}
	return true
}

func newObject(n *yaml.Node) (o Object, err error) {
	o.Node = n
	if o.Members, err = yamldoc.Members(n); err != nil || o.Members["kind"] == nil && !isMapping(o.Members["metadata"]) {
		return o, err
	}
	if o.Metadata, err = yamldoc.Members(o.Members["metadata"]); err == nil {
		o.Annotations, err = yamldoc.Members(o.Metadata["annotations"])
	}
	return o, err
}

func isMapping(n *yaml.Node) bool { return n != nil && n.Kind == yaml.MappingNode }

func text(n *yaml.Node) string {
	if yamldoc.IsNull(n) {
		return ""
	}
	return n.Value
}

// Kind is empty for what is no Kubernetes object.
func (o Object) Kind() schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(text(o.Members["apiVersion"]), text(o.Members["kind"]))
}

// String names the object in a message.
func (o Object) String() string {
	name := o.Name()
	if o.Namespace() != "" {
		name = o.Namespace() + "/" + name
	}
	return strings.TrimSpace(o.Kind().Kind + " " + name)
}

// Name is empty if the object has none.
func (o Object) Name() string { return text(o.Metadata["name"]) }

// Namespace is empty if the object names none.
func (o Object) Namespace() string { return text(o.Metadata["namespace"]) }

// JSON converts the object as kubectl would.
func (o Object) JSON() ([]byte, error) {
	budget := maxAliasedNodes
	whole := withoutAliases(o.Node, false, &budget)
	if budget < 0 {
		return nil, fmt.Errorf("its YAML aliases repeat more values than the limit of %d, or hold themselves", maxAliasedNodes)
	}
	encoded, err := yaml.Marshal(whole)
	if err != nil {
		return nil, err
	}
	return k8syaml.YAMLToJSON(encoded)
}

const maxAliasedNodes = 50_000

// withoutAliases copies a node with its aliases written out, since their anchors may lie in other objects.
func withoutAliases(n *yaml.Node, aliased bool, budget *int) *yaml.Node {
	if aliased = aliased || n.Kind == yaml.AliasNode; aliased {
		*budget--
	}
	n = yamldoc.Resolve(n)
	copied := &yaml.Node{Kind: n.Kind, Style: n.Style, Tag: n.Tag, Value: n.Value}
	for _, child := range n.Content {
		if *budget < 0 {
			break
		}
		copied.Content = append(copied.Content, withoutAliases(child, aliased, budget))
	}
	return copied
}

// Load returns every object of a file, or the first fault in it.
func Load(path string, stdin io.Reader) (objects []Object, err error) {
	data, err := ReadFile(path, stdin)
	if err != nil {
		return nil, err
	}
	for o, err := range Objects(data) {
		if err != nil {
			problem := yamldoc.ProblemOf(err, 1)
			return nil, fmt.Errorf("%s:%d: %s", Name(path), problem.Line, problem.Message)
		}
		objects = append(objects, o)
	}
	return objects, nil
}
