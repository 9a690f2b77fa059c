// Package check finds, offline, the rules that a controller would refuse or never see. A rule that it
// cannot check is a problem too.
package check

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/ack-ignore/ackignore/internal/crd"
	"github.com/ack-ignore/ackignore/internal/manifest"
	"github.com/ack-ignore/ackignore/internal/rulefile"
)

// Input says what to check.
type Input struct {
	Paths []string
	// RuleFile, if set, is checked by itself and together with each resource.
	RuleFile string
	// Exclude holds globs for the names of files and folders to leave out beneath Paths.
	Exclude []string
	Stdin   io.Reader
}

// Report is the result of a check.
type Report struct {
	Problems []Problem `json:"problems"`
	// Resources counts the Kubernetes objects read, and Annotated the objects and patches that have rules.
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

// checker is one run.
type checker struct {
	Input
	Report
	ctx     context.Context
	catalog *crd.Catalog
	kinds   []rulefile.Kind
	// config holds the rules of Input.RuleFile, if they are valid.
	config        map[schema.GroupKind]*rulefile.Set
	readingConfig bool
	// done holds the resolved paths of files that were checked as a patch or as Input.RuleFile.
	done map[string]bool
	// failure is the first error that leaves the report incomplete.
	failure error
}

// Run checks manifests and rule files. It fails only if it cannot read them or the CRDs.
func Run(ctx context.Context, catalog *crd.Catalog, input Input) (Report, error) {
	for _, glob := range input.Exclude {
		if _, err := filepath.Match(glob, ""); err != nil || strings.Contains(glob, "/") {
			return Report{}, fmt.Errorf("--exclude takes a glob for one name, such as templates or '*.tpl', not %q", glob)
		}
	}
	c := checker{Input: input, Report: Report{Problems: []Problem{}}, ctx: ctx, catalog: catalog, done: map[string]bool{}}
	if input.RuleFile != "" {
		c.checkConfig()
	}
	var found []search
	for _, path := range input.Paths {
		found = append(found, c.search(path))
	}
	// Kustomizations go first, since only they know what their patches apply to.
	for _, kustomizations := range []bool{true, false} {
		for i := range found {
			c.checkFiles(&found[i], kustomizations)
		}
	}
	for _, s := range found {
		// A renderer that failed further up a pipe must not look like success.
		if !s.fruitful {
			c.Problems = append(c.Problems, Problem{manifest.Name(s.path), 1, "found neither a manifest nor a rule file"})
		}
	}
	slices.SortStableFunc(c.Problems, func(a, b Problem) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	c.Problems = slices.Compact(c.Problems)
	return c.Report, c.failure
}

// succeeded keeps an error for the end of the run.
func (c *checker) succeeded(err error) bool {
	c.failure = cmp.Or(c.failure, err)
	return c.failure == nil
}

// search is what one of the paths holds.
type search struct {
	path     string
	files    []string
	fruitful bool
}

func (c *checker) search(path string) search {
	files, dangling, err := manifest.Walk(path, func(name string) bool {
		return manifest.IsManifest(name) || isKustomization(name) || isTemplate(name)
	})
	c.succeeded(err)
	excluded := func(file string) bool { return c.excludes(path, file) }
	dangling = slices.DeleteFunc(dangling, excluded)
	for _, link := range dangling {
		c.Problems = append(c.Problems, Problem{link, 1, "not checked: this link leads nowhere; mend or remove it"})
	}
	return search{path, slices.DeleteFunc(files, excluded), len(dangling) > 0}
}

func (c *checker) excludes(folder, file string) bool {
	beneath, err := filepath.Rel(folder, file)
	if err != nil || beneath == "." {
		return false
	}
	for name := range strings.SplitSeq(filepath.ToSlash(beneath), "/") {
		for _, glob := range c.Exclude {
			if matched, _ := filepath.Match(glob, name); matched { // Run refused bad globs.
				return true
			}
		}
	}
	return false
}

func (c *checker) checkFiles(s *search, kustomizations bool) {
	for _, path := range s.files {
		if isKustomization(path) != kustomizations || c.failure != nil {
			continue
		}
		before, done := c.findings(), c.done[manifest.Resolved(path)]
		if !done {
			data, err := manifest.ReadFile(path, c.Stdin)
			switch t := c.newText(path); {
			case !c.succeeded(err):
			case path != s.path && isTemplate(path):
				t.reportTemplate(data, 0)
			default:
				t.check(data, subject{})
			}
		}
		s.fruitful = s.fruitful || done || c.findings() > before
	}
}

func (c *checker) findings() int { return c.Resources + c.Annotated + c.RuleFiles + len(c.Problems) }

func isKustomization(path string) bool {
	return slices.Contains([]string{"kustomization.yaml", "kustomization.yml", "Kustomization"}, filepath.Base(path))
}

// isTemplate knows the files that manifests are commonly made from, and that are not YAML themselves.
func isTemplate(path string) bool {
	return slices.Contains([]string{
		".tpl", ".tmpl", ".gotmpl", ".template", ".j2", ".jinja", ".jinja2", ".jsonnet", ".libsonnet", ".cue", ".tf", ".tftpl", ".patch",
	}, strings.ToLower(filepath.Ext(path)))
}
