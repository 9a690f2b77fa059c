package ignore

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
	selectorHead = regexp.MustCompile(`^[^\]"=\n]*=`)
)

// Parse reads rules without checking them against a type. Beside an error of type Errors it
// returns the rules that did parse.
func Parse(text string) ([]Rule, error) {
	rules, errs := parse(text)
	return rules, errs.orNil()
}

func parse(text string) (rules []Rule, errs Errors) {
	if len(text) > maxTextBytes {
		return nil, pastLimit("the rules take %d bytes; the limit is %d", len(text), maxTextBytes)
	}
	rest := source{text: lineEnds.Replace(text), line: 1, column: 1}
	if err := refuseFolded(rest); err != nil {
		return nil, Errors{err}
	}
	skip := func(length int) {
		rest.line, rest.column = advance(rest.line, rest.column, rest.text[:length])
		rest.text = rest.text[length:]
	}
	for lastRuleLine := 0; ; {
		skip(len(rest.text) - len(strings.TrimLeftFunc(rest.text, func(r rune) bool { return r == ',' || isSpace(r) })))
		switch {
		case rest.text == "":
			return rules, errs
		case rest.text[0] == '#' && rest.line > lastRuleLine:
			comment, _, _ := strings.Cut(rest.text, "\n")
			skip(len(comment))
			continue
		case len(rules)+len(errs) == maxRules:
			return nil, pastLimit("there are more rules than the limit of %d", maxRules)
		}
		p := parser{scanner{source: rest}}
		if rule := p.rule(); p.err != nil {
			errs = append(errs, p.err)
		} else {
			rules = append(rules, rule)
		}
		skip(len(p.text))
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
	rule := Rule{form: formBare}
	name := p.name()
	if p.takeWhile(isBlank); name.to > 0 && p.take("(") {
		p.call(&rule, name)
	} else {
		p.offset = 0
		rule.path = p.path()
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
		p.text = p.text[:end]
	}
	rule.source = p.source
	return rule
}

// call reads what follows "name(".
func (p *parser) call(rule *Rule, name span) {
	typed := p.slice(name)
	rule.form = formsByName[strings.ToLower(typed)]
	p.takeWhile(isSpace)
	switch rule.form {
	case 0:
		names := slices.Sorted(maps.Keys(formsByName))
		if near, ok := suggest.Nearest(typed, names); ok {
			p.fail(0, "there is no rule `%s`; did you mean %s(…)?", typed, near)
		}
		p.fail(0, "there is no rule `%s`; use a bare path or one of %s", typed, strings.Join(names, ", "))
	case formTag:
		rule.tagKey, _ = p.pattern(')')
	case formDefault:
		rule.path = p.path()
		p.expect(",", "default takes a path and a JSON value: default(PATH, JSON)")
		rule.literal = p.literal()
	case formKey:
		rule.path = p.path()
		p.expect(",", "key takes a path and at least one member: key(PATH, member, …)")
		for more := true; more; more = p.take(",") {
			rule.members = append(rule.members, p.member())
		}
	default:
		rule.path = p.path()
	}
	p.expect(")", "expected `)`")
}

func (p *parser) literal() span {
	from := p.takeWhile(isSpace).to
	var raw json.RawMessage
	if err := json.NewDecoder(strings.NewReader(p.rest())).Decode(&raw); err != nil {
		p.fail(from, "the default is not JSON; text needs double quotes")
		return span{}
	}
	p.offset += len(raw)
	return span{from, p.offset}
}

func (p *parser) path() []step {
	p.refuseOtherNotations()
	steps := []step{p.nameStep()}
	for p.err == nil {
		switch {
		case len(steps) > maxPathSteps:
			p.fail(p.offset, "the path has more steps than the limit of %d", maxPathSteps)
		case p.take("."):
			steps = append(steps, p.nameStep())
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

func (p *parser) nameStep() step {
	at := p.name()
	switch name := p.slice(at); {
	case name == "" && p.at(`"`):
		p.fail(at.from, `a quoted key goes in brackets, without a dot: ["…"]`)
	case name == "":
		p.fail(at.from, "a name is missing")
	case strings.EqualFold(name, "@json"):
		return step{span: at, kind: stepDocument}
	case name[0] == '@':
		p.fail(at.from, `the only @ step is .@json; a key that starts with @ needs ["…"]`)
	case strings.ContainsAny(name, ";'`“”‘’"):
		p.fail(at.from, `rules are separated by commas or line ends, and a key with quotes or ; needs ["…"]`)
	}
	return step{span: at, kind: stepName, pattern: p.glob(at)}
}

func (p *parser) bracketStep() step {
	s := step{span: span{from: p.offset}, kind: stepPattern}
	p.take("[")
	p.takeWhile(isSpace)
	switch {
	case p.at("]"):
		p.fail(s.from, "write [*] for every element")
	case p.at("?"):
		p.fail(s.from, "a JSONPath filter is not a selector; write [member=value]")
	case selectorHead.MatchString(p.rest()):
		s.kind = stepWhere
		for more := true; more; more = p.take(",") {
			s.terms = append(s.terms, p.term())
		}
	default:
		var at span
		s.pattern, at = p.pattern(']')
		if written := p.slice(at); written == "*" {
			s.kind = stepEach
		} else if indexPattern.MatchString(written) {
			s.kind = stepIndex
		}
	}
	p.expect("]", "expected `]`; a value with commas, brackets or quotes needs double quotes around it")
	s.to = p.offset
	return s
}

func (p *parser) term() term {
	t := term{member: p.member()}
	p.expect("=", "a selector reads [member=value], and a value with a comma needs double quotes")
	t.pattern, t.valueAt = p.pattern(']')
	p.takeWhile(isSpace)
	return t
}

// member reads the name of a member of an element, which may lie in a nested object.
func (p *parser) member() []step {
	var steps []step
	p.takeWhile(isSpace)
	for more := true; more; more = p.take(".") {
		s := p.nameStep()
		if p.err == nil && (s.kind != stepName || strings.ContainsAny(p.slice(s.span), "*!~<>^")) {
			p.fail(s.from, "expected the plain name of a member; a selector compares with = alone")
		}
		steps = append(steps, s)
	}
	p.takeWhile(isSpace)
	return steps
}
