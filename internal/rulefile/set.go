package rulefile

import (
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/ack-ignore/ackignore/pkg/ignore"
)

const cachedCombinations = 256

// Set holds a file's rules for one kind. A nil Set has none.
type Set struct {
	example  any
	entries  []boundEntry
	combined *lru.Cache[combination, compiled]
}

// boundEntry is an entry with those of its rules that fit the kind.
type boundEntry struct {
	*entry
	rules []ignore.Rule
}

// combination is the entries that match a resource, as bits, and the resource's own rules.
type combination struct {
	matched [maxEntries / 64]uint64
	own     string
}

type compiled struct {
	rules ignore.Rules[any]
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
// it. It allocates nothing if there are none.
func (s *Set) RulesFor(example any, meta metav1.Object) (own ignore.Rules[any], err error) {
	key := combination{own: meta.GetAnnotations()[ignore.Annotation]}
	if key.own != "" {
		own, err = ignore.Compile(example, key.own)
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
		var rules []ignore.Rule
		for i, e := range s.entries {
			if key.matched[i/64]&(1<<(i%64)) != 0 {
				rules = append(rules, e.rules...)
			}
		}
		parsed, _ := ignore.Parse(key.own) // It compiled above.
		all.rules, all.err = ignore.New(s.example, append(rules, parsed...)...)
		s.combined.Add(key, all)
	}
	return all.rules, all.err
}
