package ignore

import (
	"regexp"
	"strings"
)

// glob matches text in which * stands for any run of characters.
type glob struct {
	// parts are the literal runs between stars.
	parts []string
	// pattern is set for all but the two common cases, "text" and "text*". Go's regexp never backtracks.
	pattern *regexp.Regexp
}

// newGlob reads a pattern in which a backslash makes the next *, " or \ literal. Text is valid UTF-8.
func newGlob(text string) *glob {
	var g glob
	var part strings.Builder
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '*':
			g.parts = append(g.parts, part.String())
			part.Reset()
			continue
		case text[i] == '\\' && i+1 < len(text) && strings.IndexByte(`*"\`, text[i+1]) >= 0:
			i++
		}
		part.WriteByte(text[i])
	}
	g.parts = append(g.parts, part.String())

	if len(g.parts) > 2 || len(g.parts) == 2 && g.parts[1] != "" {
		g.pattern = regexp.MustCompile(g.expression())
	}
	return &g
}

// expression is the same for all spellings of one pattern.
func (g *glob) expression() string {
	quoted := make([]string, len(g.parts))
	for i, part := range g.parts {
		quoted[i] = regexp.QuoteMeta(part)
	}
	return `(?s)^` + strings.Join(quoted, ".*") + "$"
}

func (g *glob) isLiteral() bool { return len(g.parts) == 1 }

func (g *glob) matches(text string) bool {
	if g.isLiteral() {
		return text == g.parts[0]
	}
	return strings.HasPrefix(text, g.parts[0]) && (g.pattern == nil || g.pattern.MatchString(text))
}
