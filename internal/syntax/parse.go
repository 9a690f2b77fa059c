package syntax

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ack-ignore/ackignore/internal/suggest"
)

var (
	lineEnds     = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	indexPattern = regexp.MustCompile(`^(-?\d+|-?\d*:-?\d*)$`)
	pointerIndex = regexp.MustCompile(`/(\d+\b|\*)`)
	selectorHead = regexp.MustCompile(`^(?:[^\]"=\n]|\."(?:[^"\\]|\\.)*")*(?:=|[<>][^\]"\n]*,|\."(?:[^"\\]|\\.)*"\s*[<>])`)
)

// Parse reads rules without checking them against a type. Beside its errors it returns the rules that did parse.
func Parse(text string) (rules []Rule, errs Errors) {
	if len(text) > MaxTextBytes {
		return nil, pastLimit("the rules take %d bytes; the limit is %d", len(text), MaxTextBytes)
	}
	rest := Source{Text: lineEnds.Replace(text), line: 1, column: 1}
	if err := refuseFolded(rest); err != nil {
		return nil, Errors{err}
	}
	skip := func(length int) {
		rest.line, rest.column = advance(rest.line, rest.column, rest.Text[:length])
		rest.Text = rest.Text[length:]
	}
	for lastRuleLine := 0; ; {
		skip(len(rest.Text) - len(strings.TrimLeftFunc(rest.Text, func(r rune) bool { return r == ',' || isSpace(r) })))
		switch {
		case rest.Text == "":
			return rules, errs
		case rest.Text[0] == '#' && rest.line > lastRuleLine:
			comment, _, _ := strings.Cut(rest.Text, "\n")
			skip(len(comment))
			continue
		case len(rules)+len(errs) == maxRules:
			return nil, pastLimit("there are more rules than the limit of %d", maxRules)
		}
		p := parser{scanner{Source: rest}}
		if rule := p.rule(); p.err != nil {
			errs = append(errs, p.err)
		} else {
			rules = append(rules, rule)
		}
		skip(len(p.Text))
		lastRuleLine = rest.line
	}
}

func pastLimit(format string, args ...any) Errors {
	return Errors{{Line: 1, Column: 1, Reason: fmt.Sprintf(format, args...)}}
}

// parser reads one rule. Afterwards its text is that rule's alone.
type parser struct{ scanner }

// anyRule reads a rule, whatever follows it.
func (p *parser) anyRule() Rule {
	rule := Rule{Form: Bare}
	name := p.name()
	if p.takeWhile(isBlank); name.To > 0 && p.take("(") {
		p.call(&rule, name)
	} else {
		p.offset = 0
		rule.Path = p.path()
	}
	return rule
}

func (p *parser) rule() Rule {
	rule := p.anyRule()
	end := p.offset
	p.takeWhile(isBlank)
	switch {
	case p.rest() == "" || p.at(",") || p.at("\n"):
	case p.at("#"):
		p.fail(p.offset, "a comment needs a line of its own")
	case p.offset > end:
		p.fail(p.offset, "rules are separated by commas or line ends, and a key with spaces needs [\"…\"]")
	default:
		p.fail(p.offset, "unexpected `%s`", firstEntry(p.rest()))
	}
	if p.err == nil {
		p.Text = p.Text[:end]
	}
	rule.Source = p.Source
	return rule
}

// call reads what follows "name(".
func (p *parser) call(rule *Rule, name Span) {
	typed := p.Slice(name)
	rule.Form = formsByName[strings.ToLower(typed)]
	p.takeWhile(isSpace)
	switch rule.Form {
	case 0:
		names := slices.Sorted(maps.Keys(formsByName))
		if near, ok := suggest.Nearest(typed, names); ok {
			p.fail(0, "there is no rule `%s`; did you mean %s(…)?", typed, near)
		}
		p.fail(0, "there is no rule `%s`; use a bare path or one of %s", typed, strings.Join(names, ", "))
	case Tag:
		rule.TagKey, _ = p.pattern(')')
	case Default:
		rule.Path = p.path()
		p.expect(",", "default takes a path and a JSON value: default(PATH, JSON)")
		rule.Literal = p.literal()
	case Key:
		rule.Path = p.path()
		p.expect(",", "key takes a path and at least one member: key(PATH, member, …)")
		for more := true; more; more = p.take(",") {
			rule.Members = append(rule.Members, p.member())
		}
	default:
		rule.Path = p.path()
	}
	p.expect(")", "expected `)`")
}

func (p *parser) literal() Span {
	from := p.takeWhile(isSpace).To
	var raw json.RawMessage
	if err := json.NewDecoder(strings.NewReader(p.rest())).Decode(&raw); err != nil {
		p.fail(from, "the default is not JSON; text needs double quotes")
		return Span{}
	}
	p.offset += len(raw)
	return Span{from, p.offset}
}

func (p *parser) path() []Step {
	p.refuseOtherNotations()
	steps := []Step{p.nameStep()}
	for p.err == nil {
		switch {
		case len(steps) > maxPathSteps:
			p.fail(p.offset, "the path has more steps than the limit of %d", maxPathSteps)
		case p.take("."):
			steps = append(steps, p.stepAfterDot())
		case p.at("["):
			steps = append(steps, p.bracketStep())
		default:
			return steps
		}
	}
	return nil
}

// refuseOtherNotations recognises what people carry over from other tools.
func (p *parser) refuseOtherNotations() {
	written := strings.TrimRight(firstEntry(p.rest()), ")")
	switch {
	case p.at("/") || p.at("spec/"):
		dotted := strings.ReplaceAll(pointerIndex.ReplaceAllString(written, "[*]"), "/", ".")
		p.fail(p.offset, "a JSON pointer is not a path; did you mean %s?", strings.Trim(dotted, "."))
	case p.at(".") || p.at("$") || p.at("{"):
		p.fail(p.offset, "a path starts with spec; did you mean %s?", strings.Trim(written, "${.}"))
	case p.at("- ") || p.at("[") || p.at(`"`) || p.at("'"):
		p.fail(p.offset, "write rules as plain text, one to a line, without list marks or outer quotes")
	case p.at("#"):
		p.fail(p.offset, "a comment needs a line of its own")
	}
}

func (p *parser) nameStep() Step { return p.named(p.name()) }

func (p *parser) stepAfterDot() Step {
	if !p.at(`"`) {
		return p.nameStep()
	}
	pattern, at := p.pattern('"')
	return Step{Span: at, Kind: StepName, Pattern: pattern}
}

func (p *parser) named(at Span) Step {
	switch name := p.Slice(at); {
	case name == "" && p.at(`"`):
		p.fail(at.From, `a quoted key follows a dot, or stands in brackets: ["…"]`)
	case name == "":
		p.fail(at.From, "a name is missing")
	case strings.EqualFold(name, "@json"):
		return Step{Span: at, Kind: StepDocument}
	case name[0] == '@':
		p.fail(at.From, `the only @ step is .@json; a key that starts with @ needs ["…"]`)
	case strings.ContainsAny(name, ";'`“”‘’"):
		p.fail(at.From, `rules are separated by commas or line ends, and a key with quotes or ; needs ["…"]`)
	}
	return Step{Span: at, Kind: StepName, Pattern: p.glob(at)}
}

func (p *parser) bracketStep() Step {
	s := Step{Span: Span{From: p.offset}, Kind: StepPattern}
	p.take("[")
	p.takeWhile(isSpace)
	switch {
	case p.at("]"):
		p.fail(s.From, "write [*] for every element")
	case p.at("?"):
		p.fail(s.From, "a JSONPath filter is not a selector; write [member=value]")
	case selectorHead.MatchString(p.rest()):
		s.Kind, s.Terms = StepWhere, p.terms()
	default:
		var at Span
		asSelector := *p
		s.Pattern, at = p.pattern(']')
		if written := p.Slice(at); written == "*" {
			s.Kind = StepEach
		} else if IsIndex(written) {
			s.Kind = StepIndex
		} else if written != "" && written[0] != '"' && strings.ContainsAny(written, "<>") {
			if terms := asSelector.terms(); asSelector.at("]") {
				s.Terms = terms
			}
		}
	}
	p.expect("]", "expected `]`; a value with commas, brackets or quotes needs double quotes around it")
	s.To = p.offset
	return s
}

// IsIndex reports whether text reads like a position in a list, or a range of them.
func IsIndex(text string) bool { return indexPattern.MatchString(text) }
