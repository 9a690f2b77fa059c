package check

import (
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/ack-ignore/ackignore/internal/manifest"
	"github.com/ack-ignore/ackignore/internal/yamldoc"
)

// maxTextDepth bounds YAML within strings within YAML. A Flux patch in a Helm value needs two.
const maxTextDepth = 4

// subject is the resource that the search is inside, or that a patch applies to.
type subject struct {
	name string
	// kind has only what a patch's target gives, which may be nothing.
	kind      schema.GroupVersionKind
	namespace string
	labels    *yaml.Node
	// spec is nil for a patch.
	spec *yaml.Node
	// targeted is true under a patch's target, which overrides the kind that the patch gives itself.
	targeted bool
	// inKro is true where ${…} is an expression.
	inKro bool
}

func (s subject) prefix() string {
	if s.name == "" {
		return ""
	}
	return s.name + ": "
}

// place is what a value is to its subject.
type place int

const (
	elsewhere place = iota
	atTop
	inMetadata
	inAnnotations
	inLabels
	inCommonAnnotations
	// inCopy is where tools repeat keys that are checked in their own place, or only point at them.
	inCopy
)

func (p place) below(key string) place {
	switch {
	case p == atTop && key == "metadata":
		return inMetadata
	case p == inMetadata && key == "annotations":
		return inAnnotations
	case key == "labels" || key == "commonLabels" || key == "pairs":
		return inLabels
	case key == "commonAnnotations":
		return inCommonAnnotations
	case p == inCopy || key == "managedFields" || key == "kubectl.kubernetes.io/last-applied-configuration" ||
		key == "ignoreDifferences" || key == "driftDetection":
		return inCopy
	}
	return elsewhere
}

// describingKinds speak of annotations and set none.
var describingKinds = []string{"CustomResourceDefinition", "ValidatingAdmissionPolicy"}

// visit keeps aliases from being followed without end.
type visit struct {
	position
	place
	kind schema.GroupVersionKind
}

type members = map[string]*yaml.Node

func sortedKeys(m members) []string { return slices.Sorted(maps.Keys(m)) }

func scalar(n *yaml.Node) string {
	if yamldoc.IsNull(n) {
		return ""
	}
	return n.Value
}

// search checks or reports every key for rules beneath a node. listed is true of a document and of
// the items of its Lists.
func (t *text) search(n *yaml.Node, at place, s subject, listed bool) {
	n = yamldoc.Resolve(n)
	this := visit{positionOf(n), at, s.kind}
	if n.Kind != yaml.ScalarNode && !listed && !t.isRelevant(n) || at == inCopy || t.visited[this] || t.failure != nil {
		return
	}
	t.visited[this] = true
	switch n.Kind {
	case yaml.ScalarNode:
		t.searchString(n, s)
	case yaml.SequenceNode:
		for _, item := range n.Content {
			t.search(item, at, s, listed)
		}
	default:
		if m, ok := t.members(n, s); ok {
			t.searchMapping(m, at, s, listed)
		}
	}
}

func (t *text) members(n *yaml.Node, s subject) (members, bool) {
	m, err := yamldoc.Members(n)
	if err != nil {
		p := yamldoc.ProblemOf(err, n.Line)
		if t.isRelevant(n) {
			p.Message += "; not checked: if this is a template, " + renderFirst
		}
		t.report(s, p)
	}
	return m, err == nil
}

func (t *text) searchString(n *yaml.Node, s subject) {
	// A configMapGenerator's literal has the key in front.
	if file := strings.TrimPrefix(n.Value, configMapKey+"="); holdsRuleFile(file) {
		t.checkInnerRuleFile(n, file, s)
		return
	}
	key := mentionedKey(n.Value)
	if key == "" {
		return
	}
	var roots []*yaml.Node
	for root, err := range yamldoc.Documents([]byte(n.Value)) {
		if err != nil || root.Kind == yaml.ScalarNode || t.depth == maxTextDepth {
			t.stray(s, n, "not checked: this text names %s; if it sets rules, %s", key, renderFirst)
			return
		}
		roots = append(roots, root)
	}
	inner := t.inner(n)
	for _, root := range roots {
		inner.markRelevant(root)
		inner.search(root, atTop, s, false)
	}
	inner.reportStrays()
}

func (t *text) searchMapping(m members, at place, s subject, listed bool) {
	kind := scalar(m["kind"])
	switch {
	case at == inAnnotations:
		t.checkAnnotations(m, s)
	case isOperation(m):
		t.searchOperation(m, s)
		return
	case listed && strings.HasSuffix(kind, "List") && m["items"] != nil:
		t.search(m["items"], atTop, s, true)
		delete(m, "items")
	case kind != "" && (listed || m["metadata"] != nil):
		at, s = atTop, t.enterObject(m, s, listed)
		if slices.Contains(describingKinds, kind) {
			m = members{"metadata": m["metadata"]}
		}
	case m["target"] != nil && m["patch"] != nil:
		s = targetOf(m, s)
	}
	for _, key := range sortedKeys(m) {
		switch meant := mentionedKey(key); {
		case m[key] == nil || at == inAnnotations && meantAnnotation(key) != "":
		case meant == "":
			t.search(m[key], at.below(key), s, false)
		case !yamldoc.IsNull(m[key]):
			t.strayKey(key, meant, m[key], at, s)
		}
	}
}

func (t *text) strayKey(key, meant string, value *yaml.Node, at place, s subject) {
	switch {
	case at == inLabels:
		t.stray(s, value, "%s has no effect as a label; move it to metadata.annotations", key)
	case key != meant:
		t.stray(s, value, "not checked: %q is not the key of an annotation for rules; did you mean %s?", key, meant)
	case at == inCommonAnnotations:
		t.stray(s, value, "not checked: only Kustomize knows the kinds that commonAnnotations reach; %s", renderFirst)
	default:
		t.stray(s, value, "not checked: %s works only in a resource's metadata.annotations; move it there, or %s", key, renderFirst)
	}
}

// enterObject returns the subject for a mapping that has a kind, and checks what needs no annotation.
func (t *text) enterObject(m members, outer subject, listed bool) subject {
	metadata, _ := t.members(m["metadata"], outer)
	if listed {
		t.Resources++
		t.members(metadata["annotations"], outer) // It reports a list, or a repeated key.
	}
	if outer.targeted {
		return outer
	}
	o := manifest.Object{Members: m, Metadata: metadata}
	s := subject{name: o.String(), kind: o.Kind(), namespace: scalar(metadata["namespace"]), labels: metadata["labels"], spec: m["spec"]}
	s.inKro = outer.inKro || s.kind.Group == "kro.run"
	if s.kind.Kind == "ConfigMap" {
		t.checkConfigMap(m["data"], s)
	}
	t.checkEntriesTogether(m["kind"], s)
	return s
}
