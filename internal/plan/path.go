package plan

import (
	"regexp"
	"slices"
	"strings"
)

// route is the field names along a path, in lower case, without its selectors.
type route []string

var selector = regexp.MustCompile(`\[(?:"(?:\\.|[^"\\])*"|[^\]"])*\]`)

// routeOf ends at what is no plain name, such as a document or a pattern.
func routeOf(path string) (r route) {
	for name := range strings.SplitSeq(selector.ReplaceAllString(path, ""), ".") {
		if strings.ContainsAny(name, `@*"`) {
			break
		}
		r = append(r, foldName(name))
	}
	return r
}

// foldName makes a field's Go name, its JSON name and its name in a rule the same.
func foldName(name string) string {
	return strings.ToLower(strings.TrimSuffix(strings.TrimSpace(name), "_"))
}

// holds reports whether other lies at or beneath r.
func (r route) holds(other route) bool {
	return len(r) <= len(other) && slices.Equal(r, other[:len(r)])
}
