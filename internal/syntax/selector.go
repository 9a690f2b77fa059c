package syntax

import (
	"slices"
	"strings"
)

// operators holds the longer ones first.
var operators = []Operator{NotEqual, AtMost, AtLeast, Less, Greater, Equal}

func (p *parser) terms() (terms []Term) {
	for more := true; more; more = p.take(",") {
		t := Term{Member: p.member()}
		if i := slices.IndexFunc(operators, func(o Operator) bool { return p.take(string(o)) }); i >= 0 {
			t.Operator = operators[i]
		} else {
			p.fail(p.offset, "a selector reads [member=value], or has !=, <, <=, > or >=; a value with a comma needs double quotes")
		}
		t.Pattern, t.ValueAt = p.pattern(']')
		p.takeWhile(isSpace)
		terms = append(terms, t)
	}
	return terms
}

// member reads the name of a member of an element, which may lie in a nested object or list.
func (p *parser) member() (steps []Step) {
	p.takeWhile(isSpace)
	for more := true; more; more = p.take(".") {
		var s Step
		if len(steps) > 0 && p.at(`"`) {
			s = p.stepAfterDot()
		} else {
			s = p.named(p.takeWhile(func(r rune) bool { return isInName(r) && !strings.ContainsRune("!<>~^", r) }))
		}
		if p.err == nil && (s.Kind != StepName || !s.Pattern.IsLiteral()) {
			p.fail(s.From, "expected the plain name of a member")
		}
		steps = append(steps, s)
	}
	p.takeWhile(isSpace)
	return steps
}
