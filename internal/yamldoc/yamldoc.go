// Package yamldoc reads YAML and JSON as nodes, so that messages can give a line.
package yamldoc

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ack-ignore/ackignore/internal/syntax"
)

// maxKeys bounds a mapping, since the YAML library looks for repeated keys in quadratic time.
const maxKeys = 4096

// Problem is a fault at a line of a file.
type Problem struct {
	Line    int
	Message string
}

// Documents yields the root of each document that is not empty. It ends at the first error.
func Documents(data []byte) iter.Seq2[*yaml.Node, error] {
	// Files that were joined keep their byte-order marks, which the library takes only at the very start.
	data = bytes.ReplaceAll(data, []byte("\n\ufeff"), []byte("\n"))
	r := bytes.NewReader(joinSurrogates(data))
	return func(yield func(*yaml.Node, error) bool) {
		for decoder := yaml.NewDecoder(r); ; {
			var document yaml.Node
			if err := decoder.Decode(&document); err != nil {
				if !errors.Is(err, io.EOF) {
					yield(nil, withCause(err, data))
				}
				return
			}
			if root := document.Content[0]; !IsNull(root) && !yield(root, nil) {
				return
			}
		}
	}
}

// unseenCauses are faults that an editor hardly shows, and that the library's errors do not name.
var unseenCauses = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile("^```"), "remove the Markdown fence"},
	{regexp.MustCompile(`^ *\t`), "indent with spaces, not tabs"},
	{regexp.MustCompile(`(^ *|[:-])\x{a0}`), "replace the no-break space with a plain one"},
}

// withCause looks at the lines around an error, since the library often notices a fault a line late.
func withCause(err error, data []byte) error {
	at, number := ProblemOf(err, 1).Line, 0
	for line := range bytes.Lines(data) {
		if number++; number < at-1 || number > at+1 {
			continue
		}
		for _, cause := range unseenCauses {
			if cause.pattern.Match(line) {
				return fmt.Errorf("%w; on line %d, %s", err, number, cause.advice)
			}
		}
	}
	return err
}

var surrogatePair = regexp.MustCompile(`(?i)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}`)

// joinSurrogates rewrites the one thing in JSON that is not YAML: a character escaped as two halves.
func joinSurrogates(data []byte) []byte {
	if !json.Valid(bytes.TrimPrefix(data, []byte("\ufeff"))) {
		return data
	}
	return surrogatePair.ReplaceAllFunc(data, func(escape []byte) []byte {
		var character string
		if json.Unmarshal(slices.Concat([]byte(`"`), escape, []byte(`"`)), &character) != nil || character == `\` {
			return escape
		}
		return []byte(character)
	})
}

var linePrefix = regexp.MustCompile(`^(?:yaml: )?(?:unmarshal errors:\s*)?(?:line (\d+): )?`)

// ProblemOf turns an error of the YAML library into a problem, at its own line if it names one.
func ProblemOf(err error, line int) Problem {
	prefix := linePrefix.FindStringSubmatch(err.Error())
	named, _ := strconv.Atoi(prefix[1])
	return Problem{cmp.Or(named, line), strings.Join(strings.Fields(err.Error()[len(prefix[0]):]), " ")}
}

// Resolve follows an alias.
func Resolve(n *yaml.Node) *yaml.Node {
	if n != nil && n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// IsNull reports whether a value is missing or null.
func IsNull(n *yaml.Node) bool { return n == nil || Resolve(n).ShortTag() == "!!null" }

// IsText reports whether a value is a string.
func IsText(n *yaml.Node) bool { return n != nil && Resolve(n).ShortTag() == "!!str" }

// Members returns a mapping's values by key, with aliases and merge keys applied.
func Members(n *yaml.Node) (map[string]*yaml.Node, error) {
	if IsNull(n) {
		return nil, nil
	}
	if Resolve(n).Kind != yaml.MappingNode {
		return nil, fmt.Errorf("line %d: expected a mapping of keys to values", n.Line)
	}
	if len(Resolve(n).Content) > 2*maxKeys {
		return nil, fmt.Errorf("line %d: a mapping has more keys than the limit of %d", n.Line, maxKeys)
	}
	var decoded map[string]yaml.Node
	err := n.Decode(&decoded)
	members := make(map[string]*yaml.Node, len(decoded))
	for key, value := range decoded {
		members[key] = Resolve(&value)
	}
	return members, err
}

// LineIn returns the file's line for a line of a string's content. Only a literal block (|) keeps its
// lines, so any other string gives its first.
func LineIn(text *yaml.Node, line int) int {
	if text.Style&yaml.LiteralStyle != 0 {
		return text.Line + line
	}
	return text.Line
}

// RuleProblems places the errors of the rules that a string holds.
func RuleProblems(text *yaml.Node, err error) (problems []Problem) {
	errs, _ := errors.AsType[syntax.Errors](err)
	for _, e := range errs {
		message := e.Reason
		if e.Rule != "" {
			message = fmt.Sprintf("rule `%s`: %s", e.Rule, e.Reason)
		}
		problems = append(problems, Problem{LineIn(text, e.Line), message})
	}
	return problems
}
