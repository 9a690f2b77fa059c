package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// scanner reads tokens from the text of one rule and all that follows it. Offsets count from the
// rule's start. After a fault every method does nothing, so that callers check once.
type scanner struct {
	Source
	offset int
	err    *RuleError
}

func (s *scanner) rest() string { return s.Text[s.offset:] }

func (s *scanner) at(prefix string) bool { return s.err == nil && strings.HasPrefix(s.rest(), prefix) }

func (s *scanner) take(prefix string) bool {
	found := s.at(prefix)
	if found {
		s.offset += len(prefix)
	}
	return found
}

func (s *scanner) takeWhile(accept func(rune) bool) Span {
	from := s.offset
	if s.err == nil {
		s.offset = len(s.Text) - len(strings.TrimLeftFunc(s.rest(), accept))
	}
	return Span{from, s.offset}
}

// expect takes a token that white space may surround, line ends included.
func (s *scanner) expect(token, otherwise string) {
	before := s.offset
	if s.takeWhile(isSpace); !s.take(token) {
		s.fail(before, "%s", otherwise)
	}
}

// fail records the first fault, and cuts the text to the bad rule so that reading resumes after it.
func (s *scanner) fail(offset int, format string, args ...any) {
	if s.err == nil {
		s.Text = firstEntry(s.Text)
		s.offset = len(s.Text)
		s.err = s.Fault(offset, format, args...)
	}
}

// name reads a field name or an unquoted key.
func (s *scanner) name() Span { return s.takeWhile(isInName) }

func isInName(r rune) bool { return !isSpace(r) && !strings.ContainsRune(`.,[]()="`, r) }

// pattern reads a quoted pattern, or a bare one up to a comma or the closing character.
func (s *scanner) pattern(closing rune) (*Glob, Span) {
	s.takeWhile(isSpace)
	from := s.offset
	if s.at(`"`) {
		length := quotedLength(s.rest())
		if length < 0 {
			s.fail(from, "the quote is never closed")
			return nil, Span{}
		}
		s.offset += length
		return s.glob(Span{from + 1, s.offset - 1}), Span{from, s.offset}
	}

	at := s.takeWhile(func(r rune) bool { return r != closing && !strings.ContainsRune(",[\"\n", r) })
	at.To = at.From + len(strings.TrimRightFunc(s.Slice(at), isSpace))
	switch first, _ := utf8.DecodeRuneInString(s.Slice(at)); {
	case at.From == at.To:
		s.fail(from, `a value is missing; write * for any value or "" for the empty one`)
	case strings.ContainsRune("'`“”‘’", first):
		s.fail(from, `only straight double quotes (") quote a value`)
	case first == '=' || first == '~':
		s.fail(from, "a selector compares with a single =")
	}
	return s.glob(at), at
}

func (s *scanner) glob(at Span) *Glob {
	switch {
	case s.err != nil:
	case at.To-at.From > maxPatternBytes:
		s.fail(at.From, "a name or pattern is longer than the limit of %d bytes", maxPatternBytes)
	case !utf8.ValidString(s.Slice(at)):
		s.fail(at.From, "the text is not valid UTF-8")
	default:
		return newGlob(s.Slice(at))
	}
	return nil
}

// quotedLength measures the quoted text that starts text, quotes included, or returns -1.
func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return -1
}

// firstEntry guesses where a rule that does not parse ends: at the line end, or sooner at a comma
// outside brackets and quotes.
func firstEntry(text string) string {
	text, _, _ = strings.Cut(text, "\n")
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i += max(quotedLength(text[i:])-1, 0)
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case ',':
			if depth <= 0 {
				text = text[:i]
			}
		}
	}
	return strings.TrimRightFunc(text, isSpace)
}

// isSpace includes the byte-order mark and the zero-width space, which come along with pasted text.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

func isBlank(r rune) bool { return r != '\n' && isSpace(r) }
