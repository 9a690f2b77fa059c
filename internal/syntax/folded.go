package syntax

import (
	"regexp"
	"strings"
)

// ruleStart finds where a rule may begin within a line.
var ruleStart = regexp.MustCompile(`(?i)[\s,](spec\b|[a-z]+\()`)

// refuseFolded finds a comment that has swallowed rules, as YAML's folded style (>) makes it by joining
// lines: prose, and then rules up to the line's end. A line that is rules from its start is commented out.
// Folding also keeps a line end for each blank line, so there may be several such lines, but none of them
// can be told from a remark about a rule once the text has a rule in force.
func refuseFolded(all Source) (folded *RuleError) {
	number := 0
	for line := range strings.Lines(all.Text) {
		number++
		text := strings.TrimFunc(line, isSpace)
		if text != "" && text[0] != '#' {
			return nil
		}
		if folded == nil && swallowsRules(strings.TrimLeftFunc(text, func(r rune) bool { return r == '#' || isSpace(r) })) {
			folded = Source{text, number, 1}.Fault(0,
				"this comment ends in a rule, so the text looks folded by YAML's `>`, which joins lines; use `|` instead")
		}
	}
	return folded
}

func swallowsRules(comment string) bool {
	if rest, some := afterRules(comment); some && !strings.HasPrefix(rest, "#") {
		return false
	}
	starts := ruleStart.FindAllStringIndex(comment, maxRules)
	for _, at := range starts {
		tail := comment[at[0]+1:]
		// The word "spec" ends many a sentence, and is a rule only by accident.
		if rest, some := afterRules(tail); some && !strings.EqualFold(tail, "spec") && (rest == "" || rest[0] == '#') {
			return true
		}
	}
	return false
}

// afterRules passes over rules that spaces or commas separate, and reports whether there were any.
func afterRules(text string) (rest string, some bool) {
	for range maxRules {
		p := parser{scanner{Source: Source{Text: text}}}
		rule := p.anyRule()
		if p.err != nil || rule.Form == Bare && !strings.EqualFold(p.Slice(rule.Path[0].Span), "spec") {
			break
		}
		text, some = strings.TrimLeftFunc(p.rest(), func(r rune) bool { return r == ',' || isSpace(r) }), true
	}
	return text, some
}
