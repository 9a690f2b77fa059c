package rulefile

import (
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
)

const cachedCombinations = 256

// Set holds a file's rules for one kind. A nil Set has none.
type Set struct {
	example  any
	entries  []boundEntry
	combined *lru.Cache[combination, compiled]
}

// boundEntry is an entry with those of its rules and enforced paths that fit the kind.
type boundEntry struct {
	*entry
	rules, enforced []syntax.Rule
}

// combination is the entries that match a resource, as bits, and the resource's own rules.
type combination struct {
	matched [maxEntries / 64]uint64
	own     string
}

type compiled struct {
	rules *ruleset.Set
	err   error
}

func newSet(example any) *Set {
	combined, _ := lru.New[combination, compiled](cachedCombinations) // It fails only for a size below 1.
	return &Set{example: example, combined: combined}
}

func (e *entry) narrowed() bool { return e.namespaces != nil || e.selector != nil }

func (e *entry) matches(namespace string, set labels.Set) bool {
	return (e.namespaces == nil || slices.Contains(e.namespaces, namespace)) && (e.selector == nil || e.selector.Matches(set))
}

// RulesFor returns the rules of a resource: those of its annotation and of every entry that matches
// it, with their enforced paths. It returns nil, and allocates nothing, if there are none.
func (s *Set) RulesFor(example any, meta metav1.Object) (own *ruleset.Set, err error) {
	key := combination{own: meta.GetAnnotations()[syntax.Annotation]}
	if key.own != "" {
		own, err = ruleset.Compile(example, key.own)
	}
	if err != nil || s == nil {
		return own, err
	}
	namespace, set, matched := meta.GetNamespace(), meta.GetLabels(), false
	for i, e := range s.entries {
		if e.matches(namespace, set) {
			key.matched[i/64] |= 1 << (i % 64)
			matched = true
		}
	}
	if !matched {
		return own, nil
	}

	all, cached := s.combined.Get(key)
	if !cached {
		var rules []syntax.Rule
		for i, e := range s.entries {
			if key.matched[i/64]&(1<<(i%64)) == 0 {
				continue
			}
			rules = append(rules, e.rules...)
			for _, path := range e.enforced {
				rules = append(rules, path.Enforced())
			}
		}
		parsed, _ := syntax.Parse(key.own) // It compiled above.
		all.rules, all.err = ruleset.New(s.example, append(rules, parsed...)...)
		s.combined.Add(key, all)
	}
	return all.rules, all.err
}

// Texts lists the rules of all entries, whichever resources they match.
func (s *Set) Texts() (texts []string) {
	if s == nil {
		return nil
	}
	for _, e := range s.entries {
		for _, rule := range e.rules {
			texts = append(texts, rule.String())
		}
	}
	return texts
}
