package rulefile

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/suggest"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/yamldoc"
)

// Kind is a kind of resource that rules can be checked against.
type Kind struct {
	schema.GroupKind
	// Example is a pointer to a value of the kind's Go type.
	Example any
}

// service is the "iam" of iam.services.k8s.aws.
func (k Kind) service() string {
	service, _, _ := strings.Cut(k.Group, ".")
	return service
}

func (n kindName) matches(k Kind) bool {
	return n.service == k.service() && (n.kind == everyKind || strings.EqualFold(n.kind, k.Kind))
}

// Bind checks the file against the kinds and returns a Set for each, in their order. Entries for
// other services are passed over, so that one file can serve several controllers.
func (f *File) Bind(kinds []Kind) ([]*Set, []yamldoc.Problem) {
	if f.tooLarge() {
		return nil, []yamldoc.Problem{{Line: 1, Message: fmt.Sprintf(
			"the file is past the limit of %d entries, %d rules or %d list items", maxEntries, maxRules, maxValues)}}
	}
	b := binding{File{problems: slices.Clone(f.problems)}, kinds, make([]*Set, len(kinds))}
	for i, k := range kinds {
		b.sets[i] = newSet(k.Example)
	}
	for _, e := range f.entries {
		b.bindEntry(e)
	}
	for _, set := range b.sets {
		b.refuseContradictions(set)
	}
	slices.SortStableFunc(b.problems, func(x, y yamldoc.Problem) int { return x.Line - y.Line })
	return b.sets, slices.Compact(b.problems)
}

// Unchecked reports what Bind passes over for want of a kind.
func (f *File) Unchecked(kinds []Kind) (problems []yamldoc.Problem) {
	for _, e := range f.entries {
		if all := slices.Concat(e.rules, e.enforce); len(e.kinds) == 0 && len(kinds) == 0 && len(all) > 0 {
			problems = append(problems, yamldoc.Problem{Line: all[0].text.Line, Message: e.label + ": not checked: there are no CRDs"})
		}
		for _, name := range e.kinds {
			if !slices.ContainsFunc(kinds, func(k Kind) bool { return k.service() == name.service }) {
				message := fmt.Sprintf("%s: not checked: there is no CRD for %s/%s", e.label, name.service, name.kind)
				problems = append(problems, yamldoc.Problem{Line: name.line, Message: message})
			}
		}
	}
	return problems
}

type binding struct {
	File
	kinds []Kind
	sets  []*Set
}

// bindEntry judges one service at a time, as each service's controller has to.
func (b *binding) bindEntry(e *entry) {
	var services []string
	given := map[string][]int{}
	for i, k := range b.kinds {
		if len(e.kinds) == 0 || slices.ContainsFunc(e.kinds, func(name kindName) bool { return name.matches(k) }) {
			if given[k.service()] == nil {
				services = append(services, k.service())
			}
			given[k.service()] = append(given[k.service()], i)
		}
	}
	for _, name := range e.kinds {
		b.refuseUnknownKind(e, name)
	}
	rules, enforced := make([][]syntax.Rule, len(b.kinds)), make([][]syntax.Rule, len(b.kinds))
	for _, service := range services {
		for _, rule := range e.rules {
			b.bindRule(e, rule, given[service], rules)
		}
		for _, path := range e.enforce {
			b.bindRule(e, path, given[service], enforced)
		}
	}
	for i, set := range b.sets {
		if len(rules[i])+len(enforced[i]) > 0 {
			set.entries = append(set.entries, boundEntry{e, rules[i], enforced[i]})
		}
	}
}

func (b *binding) refuseUnknownKind(e *entry, name kindName) {
	var known []string
	for _, k := range b.kinds {
		if name.matches(k) {
			return
		}
		if k.service() == name.service {
			known = append(known, k.Kind)
		}
	}
	slices.Sort(known)
	if near, ok := suggest.Nearest(name.kind, known); ok {
		b.refuse(name.line, "%s: %s has no kind %s; did you mean %s?", e.label, name.service, name.kind, near)
	} else if len(known) > 0 {
		b.refuse(name.line, "%s: %s has no kind %s; it has %s", e.label, name.service, name.kind, strings.Join(known, ", "))
	}
}

func (b *binding) bindRule(e *entry, rule placedRule, among []int, fitting [][]syntax.Rule) {
	var fits bool
	var likeliest yamldoc.Problem
	var names []string
	for _, i := range among {
		_, err := ruleset.New(b.kinds[i].Example, rule.Rule)
		if err == nil {
			fits, fitting[i] = true, append(fitting[i], rule.Rule)
			continue
		}
		names = append(names, b.kinds[i].Kind)
		if p := yamldoc.RuleProblems(rule.text, err)[0]; likeliest.Message == "" || strings.HasSuffix(p.Message, "?") {
			likeliest = p
		}
	}
	// A tag policy for everything must not stop the controller of a service that has no tags.
	if !fits && (!rule.IsTag() || len(e.kinds) > 0) {
		slices.Sort(names)
		b.refuse(likeliest.Line, "%s: fits no kind of %s that it is given for (%s): %s",
			e.label, b.kinds[among[0]].service(), strings.Join(names, ", "), likeliest.Message)
	}
}

// refuseContradictions finds the clashes that are certain: those with an entry that is not narrowed.
func (b *binding) refuseContradictions(set *Set) {
	var everywhere []syntax.Rule
	for _, narrowed := range []bool{false, true} {
		for _, e := range set.entries {
			claims := slices.DeleteFunc(slices.Clone(e.rules), func(r syntax.Rule) bool { return !r.CanContradict() })
			if e.narrowed() != narrowed || len(claims) == 0 {
				continue
			}
			together := slices.Concat(everywhere, claims)
			if _, err := ruleset.New(set.example, together...); err != nil {
				text := e.entry.rules[0].text
				b.refuse(text.Line, "%s: %s", e.label, yamldoc.RuleProblems(text, err)[0].Message)
			} else if !narrowed {
				everywhere = together
			}
		}
	}
}
