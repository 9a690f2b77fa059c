package syntax

import (
	"regexp"
	"strings"
)

// Glob matches text in which * stands for any run of characters.
type Glob struct {
	// parts are the literal runs between stars.
	parts []string
	// pattern is set for all but the two common cases, "text" and "text*". Go's regexp never backtracks.
	pattern *regexp.Regexp
}

// newGlob reads a pattern in which a backslash makes the next *, " or \ literal. Text is valid UTF-8.
func newGlob(text string) *Glob {
	var g Glob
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
		g.pattern = regexp.MustCompile(g.Expression())
	}
	return &g
}

// Expression is the same for all spellings of one pattern.
func (g *Glob) Expression() string {
	quoted := make([]string, len(g.parts))
	for i, part := range g.parts {
		quoted[i] = regexp.QuoteMeta(part)
	}
	return `(?s)^` + strings.Join(quoted, ".*") + "$"
}

// Lower returns the pattern in lower case.
func (g *Glob) Lower() *Glob {
	escaped := make([]string, len(g.parts))
	for i, part := range g.parts {
		escaped[i] = escapes.Replace(strings.ToLower(part))
	}
	return newGlob(strings.Join(escaped, "*"))
}

// IsLiteral reports whether the pattern has no wildcard.
func (g *Glob) IsLiteral() bool { return len(g.parts) == 1 }

// Matches tests the whole text.
func (g *Glob) Matches(text string) bool {
	if g.IsLiteral() {
		return text == g.parts[0]
	}
	return strings.HasPrefix(text, g.parts[0]) && (g.pattern == nil || g.pattern.MatchString(text))
}

// String returns the pattern without its escapes.
func (g *Glob) String() string { return strings.Join(g.parts, "*") }

// Overlaps reports whether some text matches both patterns.
func (g *Glob) Overlaps(other *Glob) bool {
	switch {
	case g.IsLiteral():
		return other.Matches(g.parts[0])
	case other.IsLiteral():
		return g.Matches(other.parts[0])
	}
	head, otherHead, tail, otherTail := g.parts[0], other.parts[0], g.parts[len(g.parts)-1], other.parts[len(other.parts)-1]
	return (strings.HasPrefix(head, otherHead) || strings.HasPrefix(otherHead, head)) &&
		(strings.HasSuffix(tail, otherTail) || strings.HasSuffix(otherTail, tail))
}

var escapes = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `"`, `\"`)

// Quote writes the pattern that matches this text alone.
func Quote(text string) string { return `"` + escapes.Replace(text) + `"` }
