package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ack-ignore/ackignore/internal/manifest"
	"github.com/ack-ignore/ackignore/internal/yamldoc"
)

// renderFirst is the way out wherever only a renderer knows what a rule is, or what it is for.
const renderFirst = "check the rendered manifests, as in `kustomize build | ackignore check -` or with `helm template`, " +
	"and leave this file out with --exclude"

// text is the YAML of one file, or of a string inside one.
type text struct {
	*checker
	path string
	// fileLine turns a line of the text into one of the file.
	fileLine func(int) int
	depth    int

	// relevant holds the collections that the search has to enter, by their first child.
	relevant map[*yaml.Node]bool
	visited  map[visit]bool
	// A value may be stray where its anchor is, and checked where its alias is.
	strays  map[position]yamldoc.Problem
	checked map[position]bool
}

// position tells nodes apart, since yamldoc.Members hands out copies of them.
type position struct {
	line, column int
	kind         yaml.Kind
}

func positionOf(n *yaml.Node) position { return position{n.Line, n.Column, n.Kind} }

func (c *checker) newText(path string) *text {
	return &text{
		checker: c, path: path, fileLine: func(line int) int { return line },
		relevant: map[*yaml.Node]bool{}, visited: map[visit]bool{}, strays: map[position]yamldoc.Problem{}, checked: map[position]bool{},
	}
}

// inner returns the text that a string holds.
func (t *text) inner(n *yaml.Node) *text {
	inner := t.newText(t.path)
	inner.depth, inner.fileLine = t.depth+1, func(line int) int { return t.fileLine(yamldoc.LineIn(n, line)) }
	return inner
}

func (t *text) report(s subject, problems ...yamldoc.Problem) {
	for _, p := range problems {
		t.Problems = append(t.Problems, Problem{manifest.Name(t.path), t.fileLine(p.Line), s.prefix() + p.Message})
	}
}

func (t *text) reportAt(s subject, n *yaml.Node, format string, args ...any) {
	t.report(s, yamldoc.Problem{Line: n.Line, Message: fmt.Sprintf(format, args...)})
}

// stray notes a key for rules that is in no place where it can be checked.
func (t *text) stray(s subject, n *yaml.Node, format string, args ...any) {
	t.strays[positionOf(n)] = yamldoc.Problem{Line: n.Line, Message: s.prefix() + fmt.Sprintf(format, args...)}
}

func (t *text) reportStrays() {
	for _, at := range slices.SortedFunc(maps.Keys(t.strays), func(a, b position) int { return a.column - b.column }) {
		if !t.checked[at] {
			t.report(subject{}, t.strays[at])
		}
	}
}

// check checks a whole file. The subject is empty unless the file is a patch with a known target.
func (t *text) check(data []byte, s subject) {
	start, lastLine := len(t.Problems), 0
	for root, err := range yamldoc.Documents(data) {
		if err != nil {
			t.report(subject{}, yamldoc.ProblemOf(err, 1))
			t.reportTemplate(data, lastLine)
			break
		}
		if looksLikeRuleFile(root) {
			t.Problems = t.Problems[:start] // The rule file's reader finds the same faults.
			t.checkRuleFile(data, subject{})
			return
		}
		lastLine = lastLineOf(root)
		t.markRelevant(root)
		t.search(root, atTop, s, true)
		if isKustomization(t.path) && !s.targeted {
			kustomization, _ := yamldoc.Members(root) // The search has reported any fault.
			t.checkPatchFiles(kustomization)
		}
	}
	t.reportStrays()
}

func lastLineOf(n *yaml.Node) int {
	for len(n.Content) > 0 {
		n = n.Content[len(n.Content)-1]
	}
	return n.Line
}

// reportTemplate reports the keys for rules, after a line, of a text that is not YAML.
func (t *text) reportTemplate(data []byte, afterLine int) {
	for i, line := range strings.Split(string(data), "\n") {
		if key := mentionedKey(line); key != "" && i >= afterLine && !strings.HasPrefix(strings.TrimSpace(line), "#") {
			t.report(subject{}, yamldoc.Problem{Line: i + 1, Message: fmt.Sprintf("not checked: %s is in a text that is not YAML; %s", key, renderFirst)})
		}
	}
}

// markRelevant lets the search pass over nearly all of a manifest without decoding it.
func (t *text) markRelevant(n *yaml.Node) bool {
	for _, child := range n.Content {
		if t.markRelevant(child) {
			t.relevant[n.Content[0]] = true
		}
	}
	if n.Kind == yaml.AliasNode && n.Alias.Kind == yaml.ScalarNode {
		return true // To read the string at each alias could take long.
	}
	return t.isRelevant(n)
}

func (t *text) isRelevant(n *yaml.Node) bool {
	if n = yamldoc.Resolve(n); len(n.Content) > 0 {
		return t.relevant[n.Content[0]]
	}
	return strings.HasPrefix(n.Value, configMapKey) || meantAnnotation(n.Value) != "" || mentionedKey(n.Value) != "" || holdsRuleFile(n.Value)
}
