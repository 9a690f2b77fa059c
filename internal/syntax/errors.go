package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// RuleError says why one rule was refused.
type RuleError struct {
	// Rule is the rule's text, cut short if long. It is empty when the text as a whole is refused.
	Rule string
	// Line and Column locate the fault in the text that was parsed. Both start at 1.
	Line, Column int
	// Reason names the cause and, where there is one, the likely fix.
	Reason string
}

func (e *RuleError) Error() string {
	if e.Rule == "" {
		return e.Reason
	}
	return fmt.Sprintf("rule `%s` (line %d, column %d): %s", e.Rule, e.Line, e.Column, e.Reason)
}

// Errors holds every refused rule, in the order written. It is the error of Parse, New and Compile.
type Errors []*RuleError

func (e Errors) Error() string {
	messages := make([]string, len(e))
	for i, err := range e {
		messages[i] = err.Error()
	}
	return strings.Join(messages, "; ")
}

// OrNil keeps an empty list from becoming a non-nil error.
func (e Errors) OrNil() error {
	if len(e) == 0 {
		return nil
	}
	return e
}

// Fault builds the error for a fault at an offset of the rule's text.
func (s Source) Fault(offset int, format string, args ...any) *RuleError {
	line, column := advance(s.line, s.column, s.Text[:min(offset, len(s.Text))])
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = printable(text)
		}
	}
	return &RuleError{Rule: printable(s.Text), Line: line, Column: column, Reason: fmt.Sprintf(format, args...)}
}

// With returns the rule's text with one span replaced, to offer as a fix.
func (s Source) With(at Span, replacement string) string {
	return s.Text[:at.From] + replacement + s.Text[at.To:]
}

// advance returns the position reached from line and column by passing over text.
func advance(line, column int, text string) (int, int) {
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		line, column, text = line+strings.Count(text, "\n"), 1, text[last+1:]
	}
	return line, column + utf8.RuneCountInString(text)
}

// printable makes a user's text fit for one line of a log, a condition or a terminal.
func printable(text string) string {
	const longest = 160
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsPrint(r):
			return utf8.RuneError
		}
		return r
	}, text)
}
