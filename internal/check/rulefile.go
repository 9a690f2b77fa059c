package check

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/ack-ignore/ackignore/internal/manifest"
	"github.com/ack-ignore/ackignore/internal/rulefile"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/suggest"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/yamldoc"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

// configMapKey is the key under which a ConfigMap's data is a rule file, whatever it holds.
const configMapKey = "ignore-fields.yaml"

var ruleFilePattern = regexp.MustCompile(`(?s)(?:^|\n|\{\s*)"?` + rulefile.TopKey + `"?:.*\b(?:rules|enforce)"?:`)

// holdsRuleFile recognises a rule file in any string, such as a ConfigMap's under another key.
func holdsRuleFile(text string) bool {
	return strings.Contains(text, rulefile.TopKey) && ruleFilePattern.MatchString(text)
}

// looksLikeRuleFile allows for a slip in the top key, so that such a file is not passed over.
func looksLikeRuleFile(root *yaml.Node) bool {
	if root.Kind != yaml.MappingNode {
		return false
	}
	looksLike := false
	for i := 0; i < len(root.Content); i += 2 {
		key, value := root.Content[i].Value, yamldoc.Resolve(root.Content[i+1])
		if key == "apiVersion" || key == "kind" {
			return false
		}
		_, near := suggest.Nearest(key, []string{rulefile.TopKey})
		looksLike = looksLike || near && (len(root.Content) == 2 || value.Kind == yaml.SequenceNode)
	}
	return looksLike
}

func (c *checker) ackKinds() []rulefile.Kind {
	if c.kinds == nil {
		var err error
		c.kinds, err = c.catalog.ACKKinds(c.ctx)
		c.succeeded(err)
	}
	return c.kinds
}

func (t *text) checkRuleFile(data []byte, s subject) {
	t.RuleFiles++
	file, kinds := rulefile.Parse(data), t.ackKinds()
	sets, problems := file.Bind(kinds)
	t.report(s, append(problems, file.Unchecked(kinds)...)...)
	if t.readingConfig && len(problems) == 0 {
		t.config = map[schema.GroupKind]*rulefile.Set{}
		for i, kind := range kinds {
			t.config[kind.GroupKind] = sets[i]
		}
	}
}

func (t *text) checkConfigMap(data *yaml.Node, s subject) {
	files, _ := t.members(data, s)
	if file := files[configMapKey]; file != nil {
		t.checkInnerRuleFile(file, file.Value, s)
	}
}

func (t *text) checkInnerRuleFile(n *yaml.Node, file string, s subject) {
	if !t.checked[positionOf(n)] {
		t.checked[positionOf(n)] = true
		t.inner(n).checkRuleFile([]byte(file), s)
	}
}

// checkConfig reads Input.RuleFile, which is a rule file or a manifest that holds one.
func (c *checker) checkConfig() {
	data, err := manifest.ReadFile(c.RuleFile, c.Stdin)
	if !c.succeeded(err) {
		return
	}
	c.done[manifest.Resolved(c.RuleFile)], c.readingConfig = true, true
	defer func() { c.readingConfig = false }()

	c.newText(c.RuleFile).check(data, subject{})
	switch {
	case c.RuleFiles+c.Resources == 0:
		c.Problems = c.Problems[:0] // The rule file's reader says best why this is none.
		c.newText(c.RuleFile).checkRuleFile(data, subject{})
	case c.RuleFiles != 1:
		c.succeeded(fmt.Errorf("--config takes one rule file, but %s holds %d", manifest.Name(c.RuleFile), c.RuleFiles))
	}
}

// checkEntriesTogether finds entries of Input.RuleFile that contradict each other on one resource.
func (t *text) checkEntriesTogether(at *yaml.Node, s subject) {
	if set := t.configFor(s); set != nil {
		_, err := set.RulesFor(nil, s.meta(""))
		for _, p := range yamldoc.RuleProblems(at, err) {
			t.reportAt(s, at, "among the entries of %s that match it: %s", manifest.Name(t.RuleFile), p.Message)
		}
	}
}

// checkWithConfig returns the faults that a resource's valid rules have beside those of Input.RuleFile.
func (c *checker) checkWithConfig(example any, rules string, s subject) (all *ruleset.Set, _ error) {
	set := c.configFor(s)
	if _, err := set.RulesFor(example, s.meta("")); err != nil {
		return nil, nil //nolint:nilerr,nilnil // checkEntriesTogether reports it.
	}
	all, err := set.RulesFor(example, s.meta(rules))
	if all == nil {
		return nil, err
	}
	var overruled syntax.Errors
	own, _ := syntax.Parse(rules) // They compiled.
	for _, rule := range own {
		if slices.Contains(all.Overruled, rule.String()) {
			overruled = append(overruled, rule.Fault(0, "it is overruled where it reaches a path that %s enforces; narrow it or remove it", manifest.Name(c.RuleFile)))
		}
	}
	return all, overruled.OrNil()
}

func (c *checker) configFor(s subject) *rulefile.Set {
	if c.config == nil {
		return nil
	}
	if kinds := c.kindsOf(s); len(kinds) > 0 {
		return c.config[kinds[0].GroupKind]
	}
	return nil
}

// meta is the subject as the entries of a rule file see it.
func (s subject) meta(rules string) metav1.Object {
	meta := &metav1.ObjectMeta{
		Namespace:   cmp.Or(s.namespace, metav1.NamespaceDefault),
		Labels:      map[string]string{},
		Annotations: map[string]string{ignore.Annotation: rules},
	}
	labels, _ := yamldoc.Members(s.labels) // What is no mapping holds no labels.
	for key, value := range labels {
		meta.Labels[key] = scalar(value)
	}
	return meta
}
