// Package rulefile reads the file of --ignore-fields-config, which gives rules to whole kinds.
// docs/rule-file.md describes the format.
package rulefile

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ack-ignore/ackignore/internal/suggest"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/yamldoc"
)

// TopKey is the one key at the top of a rule file.
const TopKey = "entries"

const (
	maxBytes   = 1 << 20 // as for a ConfigMap
	maxEntries = 1024
	maxRules   = 8192
	maxValues  = 65536 // in all lists together
	everyKind  = "*"
)

var (
	kindPattern = regexp.MustCompile(`^([A-Za-z0-9-]+)/([A-Za-z0-9]+|\*)$`)
)

// File is a parsed rule file. Its zero value has no entries.
type File struct {
	entries  []*entry
	rules    int
	values   int
	problems []yamldoc.Problem
}

type entry struct {
	label      string
	kinds      []kindName // none means all
	namespaces []string   // none means all
	selector   labels.Selector
	rules      []placedRule
	enforce    []placedRule // places where no rule ignores or learns anything
}

type kindName struct {
	service, kind string
	line          int
}

type placedRule struct {
	syntax.Rule
	text *yaml.Node
}

// Parse reads every document of a rule file. Bind reports what is wrong with it.
func Parse(data []byte) *File {
	f := &File{}
	if len(data) > maxBytes {
		f.refuse(1, "the file is larger than the limit of %d bytes", maxBytes)
		return f
	}
	empty := true
	for root, err := range yamldoc.Documents(data) {
		if empty = false; err != nil {
			f.problems = append(f.problems, yamldoc.ProblemOf(err, 1))
		} else {
			f.add(root)
		}
	}
	if empty {
		f.refuse(1, "the file is empty; for no rules write `%s: []`", TopKey)
	}
	return f
}

// add reads one document.
func (f *File) add(root *yaml.Node) {
	before := len(f.problems)
	list := f.members(root, "the file", TopKey)[TopKey]
	if list == nil || list.Kind != yaml.SequenceNode {
		if len(f.problems) == before {
			f.refuse(root.Line, "`%s` must be a list", TopKey)
		}
		return
	}
	for _, item := range list.Content {
		if f.tooLarge() {
			return
		}
		f.entries = append(f.entries, f.readEntry(item))
	}
}

func (f *File) tooLarge() bool {
	return len(f.entries) > maxEntries || f.rules > maxRules || f.values > maxValues
}

func (f *File) refuse(line int, format string, args ...any) {
	f.problems = append(f.problems, yamldoc.Problem{Line: line, Message: fmt.Sprintf(format, args...)})
}

// members reads a mapping and refuses unknown keys.
func (f *File) members(n *yaml.Node, owner string, known ...string) map[string]*yaml.Node {
	members, err := yamldoc.Members(n)
	if err != nil {
		p := yamldoc.ProblemOf(err, n.Line)
		f.refuse(p.Line, "%s: %s", owner, p.Message)
	}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if near, ok := suggest.Nearest(key, known); !ok {
			f.refuse(members[key].Line, "%s: unknown key %q; the keys are %s", owner, key, strings.Join(known, ", "))
		} else if near != key {
			f.refuse(members[key].Line, "%s: unknown key %q; did you mean %s?", owner, key, near)
		}
	}
	return members
}

// texts reads a string or a list of them. An empty list could mean all or none, so it is refused.
func (f *File) texts(members map[string]*yaml.Node, owner, key string) (texts []*yaml.Node) {
	n := members[key]
	if n == nil {
		return nil
	}
	items := []*yaml.Node{n}
	if n.Kind == yaml.SequenceNode {
		items = n.Content
	}
	if yamldoc.IsNull(n) || len(items) == 0 {
		f.refuse(n.Line, "%s: %s is empty", owner, key)
		return nil
	}
	// Aliases can repeat one long list in every entry, so the file's size is no bound.
	if f.values += len(items); f.tooLarge() {
		return nil
	}
	for _, item := range items {
		if item = yamldoc.Resolve(item); item.Kind != yaml.ScalarNode || yamldoc.IsNull(item) {
			f.refuse(item.Line, "%s: %s takes text; put a value that holds `: ` or brackets in quotes", owner, key)
		} else {
			texts = append(texts, item)
		}
	}
	return texts
}

func (f *File) readEntry(n *yaml.Node) *entry {
	e := &entry{label: fmt.Sprintf("entry %d", len(f.entries)+1)}
	if named, _ := yamldoc.Members(n); yamldoc.IsText(named["name"]) {
		e.label += fmt.Sprintf(" (%q)", named["name"].Value)
	}
	before := len(f.problems)
	members := f.members(n, e.label, "name", "kinds", "namespaces", "selector", "rules", "enforce")

	for _, text := range f.texts(members, e.label, "kinds") {
		if parts := kindPattern.FindStringSubmatch(strings.TrimSpace(text.Value)); parts != nil {
			e.kinds = append(e.kinds, kindName{strings.ToLower(parts[1]), parts[2], text.Line})
		} else {
			f.refuse(text.Line, "%s: write the kind %q as service/Kind, such as iam/Role or iam/*; for all kinds leave `kinds` out", e.label, text.Value)
		}
	}
	for _, text := range f.texts(members, e.label, "namespaces") {
		namespace := strings.ToLower(strings.TrimSpace(text.Value))
		if len(validation.IsDNS1123Label(namespace)) > 0 {
			f.refuse(text.Line, "%s: %q is not the name of a namespace", e.label, text.Value)
		}
		e.namespaces = append(e.namespaces, namespace)
	}
	if n := members["selector"]; n != nil {
		e.selector = f.readSelector(n, e.label+": selector")
	}

	e.rules = f.readRules(members, e.label, "rules")
	e.enforce = slices.DeleteFunc(f.readRules(members, e.label, "enforce"), func(rule placedRule) bool {
		isPath := rule.IsTag() || rule.Form == syntax.Bare
		if !isPath {
			f.refuse(rule.text.Line, "%s: enforce takes bare paths and tag(GLOB), not `%s`; write the path alone", e.label, rule)
		}
		return !isPath
	})
	if len(e.rules)+len(e.enforce) == 0 && len(f.problems) == before {
		f.refuse(n.Line, "%s: it has no rules, and enforces nothing", e.label)
	}
	return e
}

func (f *File) readRules(members map[string]*yaml.Node, owner, key string) (placed []placedRule) {
	for _, text := range f.texts(members, owner, key) {
		if f.tooLarge() {
			break
		}
		rules, errs := syntax.Parse(text.Value)
		problems := yamldoc.RuleProblems(text, errs.OrNil())
		for _, p := range problems {
			f.refuse(p.Line, "%s: %s", owner, p.Message)
		}
		for _, rule := range rules {
			placed = append(placed, placedRule{rule, text})
		}
		f.rules += max(1, len(rules)+len(problems))
	}
	return placed
}
