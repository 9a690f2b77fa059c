// Package check finds, offline, the rules that a controller would refuse.
package check

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"

	"github.com/ack-ignore/ackignore/internal/crd"
	"github.com/ack-ignore/ackignore/internal/manifest"
	"github.com/ack-ignore/ackignore/internal/rulefile"
	"github.com/ack-ignore/ackignore/internal/suggest"
	"github.com/ack-ignore/ackignore/internal/yamldoc"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

// configMapKey is the key under which a ConfigMap's data is taken to be a rule file.
const configMapKey = "ignore-fields.yaml"

// Report is the result of a check.
type Report struct {
	Problems []Problem `json:"problems"`
	// Resources counts the Kubernetes objects read, and Annotated those of them that have rules.
	Resources int `json:"resources"`
	Annotated int `json:"annotated"`
	RuleFiles int `json:"ruleFiles"`
}

// Problem is one fault, or one thing that could not be checked.
type Problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

type checker struct {
	Report
	catalog *crd.Catalog
	file    string
}

// Run checks the manifests and rule files at the paths. It fails only if it cannot read them or the CRDs.
func Run(ctx context.Context, catalog *crd.Catalog, paths []string, stdin io.Reader) (Report, error) {
	c := checker{Report: Report{Problems: []Problem{}}, catalog: catalog}
	for _, path := range paths {
		files, err := manifest.Files(path)
		if err != nil {
			return Report{}, err
		}
		before := c.Resources + c.RuleFiles + len(c.Problems)
		for _, file := range files {
			data, err := manifest.ReadFile(file, stdin)
			if err == nil {
				err = c.checkFile(ctx, manifest.Name(file), data)
			}
			if err != nil {
				return Report{}, err
			}
		}
		// A renderer that failed further up a pipe must not look like success.
		if c.Resources+c.RuleFiles+len(c.Problems) == before {
			c.Problems = append(c.Problems, Problem{manifest.Name(path), 1, "found neither a manifest nor a rule file"})
		}
	}
	return c.Report, nil
}

func (c *checker) report(prefix string, problems ...yamldoc.Problem) {
	for _, p := range problems {
		c.Problems = append(c.Problems, Problem{c.file, p.Line, prefix + p.Message})
	}
}

func (c *checker) checkFile(ctx context.Context, name string, data []byte) error {
	c.file = name
	start := len(c.Problems)
	isRuleFile := false
	for o, err := range manifest.Objects(data) {
		switch {
		case err != nil:
			c.report("", yamldoc.ProblemOf(err, 1))
		case looksLikeRuleFile(o):
			isRuleFile = true
		default:
			if err := c.checkObject(ctx, o); err != nil {
				return err
			}
		}
	}
	if isRuleFile {
		c.Problems = c.Problems[:start] // The rule file's reader finds the same faults.
		problems, err := c.checkRuleFile(ctx, data)
		c.report("", problems...)
		return err
	}
	slices.SortStableFunc(c.Problems[start:], func(a, b Problem) int { return a.Line - b.Line })
	return nil
}

// looksLikeRuleFile allows for a slip in the top key, so that such a file is not passed over.
func looksLikeRuleFile(o manifest.Object) bool {
	if o.Members["apiVersion"] != nil || o.Members["kind"] != nil {
		return false
	}
	for key, value := range o.Members {
		if _, near := suggest.Nearest(key, []string{rulefile.TopKey}); near && (len(o.Members) == 1 || value.Kind == yaml.SequenceNode) {
			return true
		}
	}
	return false
}

func (c *checker) checkRuleFile(ctx context.Context, data []byte) ([]yamldoc.Problem, error) {
	c.RuleFiles++
	kinds, err := c.catalog.ACKKinds(ctx)
	file := rulefile.Parse(data)
	_, problems := file.Bind(kinds)
	return append(problems, file.Unchecked(kinds)...), err
}

func (c *checker) checkObject(ctx context.Context, o manifest.Object) error {
	if o.Kind().Kind != "" {
		c.Resources++
	}
	c.checkAnnotationKeys(o)
	if o.Kind().Kind == "ConfigMap" {
		if data, _ := yamldoc.Members(o.Members["data"]); data[configMapKey] != nil {
			problems, err := c.checkRuleFile(ctx, []byte(data[configMapKey].Value))
			if err != nil {
				return err
			}
			for _, p := range problems {
				c.report(o.String()+": ", yamldoc.Problem{Line: yamldoc.LineIn(data[configMapKey], p.Line), Message: p.Message})
			}
		}
	}

	rules := o.Annotations[ignore.Annotation]
	if yamldoc.IsNull(rules) {
		return nil
	}
	c.Annotated++
	prefix := o.String() + ": "
	if !yamldoc.IsText(rules) {
		c.report(prefix, yamldoc.Problem{Line: rules.Line, Message: "the annotation must be a string; for one rule a line, start it with |"})
		return nil
	}
	example, err := c.catalog.New(ctx, o.Kind())
	if err != nil {
		return err
	}
	if example == nil {
		c.report(prefix, yamldoc.Problem{Line: rules.Line, Message: "not checked: " + c.catalog.Missing(o.Kind())})
		_, err = ignore.Parse(rules.Value)
	} else {
		_, err = ignore.Compile(example, rules.Value)
	}
	c.report(prefix, yamldoc.RuleProblems(rules, err)...)
	return nil
}

// checkAnnotationKeys finds rules that a controller would never see.
func (c *checker) checkAnnotationKeys(o manifest.Object) {
	const slips = 3
	for _, key := range slices.Sorted(maps.Keys(o.Annotations)) {
		lower := strings.ToLower(key)
		if key != ignore.Annotation && (strings.HasSuffix(lower, ".k8s.aws/ignore-fields") ||
			len(key) <= len(ignore.Annotation)+slips && strings.Contains(lower, "/i") && levenshtein.ComputeDistance(lower, ignore.Annotation) <= slips) {
			c.report(o.String()+": ", yamldoc.Problem{
				Line:    yamldoc.LineIn(o.Annotations[key], 0),
				Message: fmt.Sprintf("the annotation %q has no effect; did you mean %s?", key, ignore.Annotation),
			})
		}
	}
}
