package rulefile

import (
	"go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/ack-ignore/ackignore/internal/yamldoc"
)

// readSelector reads a Kubernetes label selector.
func (f *File) readSelector(n *yaml.Node, owner string) labels.Selector {
	if n.Kind != yaml.MappingNode {
		f.refuse(n.Line, "%s: expected matchLabels or matchExpressions", owner)
		return nil
	}
	var selector metav1.LabelSelector
	decode := func(n *yaml.Node, into any) {
		if n == nil {
			return
		}
		if err := n.Decode(into); err != nil {
			p := yamldoc.ProblemOf(err, n.Line)
			f.refuse(p.Line, "%s: %s", owner, p.Message)
		}
	}
	members := f.members(n, owner, "matchLabels", "matchExpressions")
	decode(members["matchLabels"], &selector.MatchLabels)
	var expressions []yaml.Node
	decode(members["matchExpressions"], &expressions)
	f.values += len(selector.MatchLabels) + len(expressions)
	for i := 0; i < len(expressions) && !f.tooLarge(); i++ {
		var requirement metav1.LabelSelectorRequirement
		f.members(&expressions[i], owner, "key", "operator", "values")
		decode(&expressions[i], &requirement)
		f.values += len(requirement.Values)
		selector.MatchExpressions = append(selector.MatchExpressions, requirement)
	}

	parsed, err := metav1.LabelSelectorAsSelector(&selector)
	if err != nil {
		f.refuse(n.Line, "%s: %v", owner, err)
	}
	return parsed
}
