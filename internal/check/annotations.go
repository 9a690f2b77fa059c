package check

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ack-ignore/ackignore/internal/manifest"
	"github.com/ack-ignore/ackignore/internal/rulefile"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/yamldoc"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

func (t *text) checkAnnotations(annotations members, s subject) {
	annotated := false
	for _, key := range sortedKeys(annotations) {
		value, meant := annotations[key], meantAnnotation(key)
		if meant == "" {
			continue
		}
		t.checked[positionOf(value)] = true
		switch {
		case yamldoc.IsNull(value): // A patch removes an annotation so.
		case key != meant:
			t.reportAt(s, value, "the annotation %q has no effect; did you mean %s?", key, meant)
		default:
			annotated = true
			t.checkAnnotation(key, value, s)
		}
	}
	if annotated {
		t.Annotated++
	}
}

func (t *text) checkAnnotation(key string, value *yaml.Node, s subject) {
	// Unquoted, {{ … }} is a mapping whose key is a mapping.
	isHelm := strings.Contains(value.Value, "{{") || value.Kind == yaml.MappingNode && len(value.Content) > 0 && value.Content[0].Kind == yaml.MappingNode
	switch {
	case isHelm:
		t.reportAt(s, value, "not checked: the annotation is a template; %s", renderFirst)
		return
	case s.inKro && strings.Contains(value.Value, "${"):
		t.reportAt(s, value, "not checked: the annotation holds a kro expression; check what kro creates, "+
			"as in `kubectl get KIND -o yaml | ackignore check -`, and leave this file out with --exclude")
		return
	case !yamldoc.IsText(value) && key == driftKey:
		t.reportAt(s, value, "%s must be a string of paths, separated by commas", key)
		return
	case !yamldoc.IsText(value):
		t.reportAt(s, value, "the annotation must be a string; for one rule a line, start it with |")
		return
	}

	example, whyNot := t.exampleOf(s)
	if example == nil {
		t.reportAt(s, value, "not checked: %s", whyNot)
	}
	switch {
	case key == driftKey && example != nil:
		for _, fault := range driftFaults(example, value.Value) {
			t.reportAt(s, value, "%s: %s", key, fault)
		}
	case key == driftKey:
	case example == nil:
		_, err := ignore.Parse(value.Value)
		t.report(s, yamldoc.RuleProblems(value, err)...)
	default:
		own, err := ruleset.Compile(example, value.Value)
		var all *ruleset.Set
		if err == nil {
			all, err = t.checkWithConfig(example, value.Value, s)
		}
		if err == nil {
			err = own.Futile(s.withSpec(example, own), cmp.Or(all, own))
		}
		t.report(s, yamldoc.RuleProblems(value, err)...)
	}
}

// withSpec returns a value of the example's type that has as much of the subject's spec as fits. Only undeclared needs it.
func (s subject) withSpec(example any, rules *ruleset.Set) any {
	declared := reflect.New(reflect.TypeOf(example).Elem()).Interface()
	if s.spec == nil || rules == nil || !rules.Root.Reaches(syntax.Undeclared) {
		return declared
	}
	if encoded, err := (manifest.Object{Node: s.spec}).JSON(); err == nil {
		_ = json.Unmarshal(slices.Concat([]byte(`{"spec":`), encoded, []byte("}")), declared) // A bad spec is the API server's to refuse.
	}
	return declared
}

// exampleOf returns a value of the subject's type, or else why there is none.
func (c *checker) exampleOf(s subject) (example any, whyNot string) {
	switch {
	case s.kind.Kind == "":
		return nil, "nothing here says which kind the rules are for; give the kind, or " + renderFirst
	case !s.targeted || s.kind.Group != "" && s.kind.Version != "":
		example, err := c.catalog.New(c.ctx, s.kind)
		c.succeeded(err)
		return example, c.catalog.Missing(s.kind)
	}
	kinds := c.kindsOf(s)
	switch len(kinds) {
	case 0:
		return nil, fmt.Sprintf("there is no CRD for the target's kind %q; give it with --crds, or %s", s.kind.Kind, renderFirst)
	case 1:
		return kinds[0].Example, ""
	}
	return nil, fmt.Sprintf("several CRDs have the kind %q; give the target a group and a version", s.kind.Kind)
}

// kindsOf returns the ACK kinds that a subject may be, since a patch's target may leave out the group.
func (c *checker) kindsOf(s subject) []rulefile.Kind {
	return slices.DeleteFunc(slices.Clone(c.ackKinds()), func(k rulefile.Kind) bool {
		return k.Kind != s.kind.Kind || k.Group != s.kind.Group && (!s.targeted || s.kind.Group != "")
	})
}
