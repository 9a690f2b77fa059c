// Package report holds and prints the result that the plan and the diff command share.
package report

import (
	"maps"
	"slices"
)

// Action is what a controller would do with a resource in AWS.
type Action string

// Only Create, Update and Delete change something in AWS.
const (
	None   Action = "none"
	Create Action = "create"
	Update Action = "update"
	Delete Action = "delete"
	// Release is for a resource that goes from Kubernetes with nothing deleted in AWS.
	Release Action = "release"
	// Failed is for a resource that could not be read, or that the controller would not reconcile.
	Failed Action = "error"
)

// Difference is one place where the declared and the live spec differ.
type Difference struct {
	Path string `json:"path"`
	// Declared and Live are nil where the value is absent.
	Declared any `json:"declared"`
	Live     any `json:"live"`
	// Rules cover the difference.
	Rules []string `json:"rules,omitempty"`
	// Learnt says that Live is known to be AWS's form of Declared.
	Learnt bool `json:"learnt,omitempty"`
	// Suggested is a rule that would cover the difference.
	Suggested string `json:"suggested,omitempty"`
	// Opaque says that only the controller's own comparison finds the difference, so it has no values.
	Opaque bool `json:"opaque,omitempty"`
}

// Coverage is what became of the rules of one resource.
type Coverage struct {
	// Rules are all that are in force, Matched those whose path reaches a value, and Overruled those
	// that a rule file's enforce sets aside.
	Rules     []string `json:"rules,omitempty"`
	Matched   []string `json:"matchedRules,omitempty"`
	Overruled []string `json:"overruledRules,omitempty"`
}

// Explanation is what the engine makes of a declared and a live spec.
type Explanation struct {
	Differences []Difference
	// Sent is an object with the spec that an Update would carry.
	Sent any
	// Unapplied is as in Resource.
	Unapplied []string
	Coverage
}

// Split parts the differences that are left alone from the rest. Only the rest keep a suggestion.
func (e Explanation) Split() (ignored, uncovered []Difference) {
	for _, d := range e.Differences {
		if d.Learnt || len(d.Rules) > 0 {
			d.Suggested = ""
			ignored = append(ignored, d)
		} else {
			uncovered = append(uncovered, d)
		}
	}
	return ignored, uncovered
}

// Resource is the result for one resource. Without a Name, it is the failure to list a kind.
type Resource struct {
	Group     string `json:"group"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
	Action    Action `json:"action"`
	// Adopt says that the controller would first adopt the resource.
	Adopt    bool   `json:"adopt,omitempty"`
	ReadOnly bool   `json:"readOnly,omitempty"`
	Error    string `json:"error,omitempty"`

	Ignored []Difference `json:"ignored,omitempty"`
	Updated []Difference `json:"updated,omitempty"`
	Sent    any          `json:"sent,omitempty"`
	// Unapplied lists the fields with an edit that AWS does not follow or that the controller holds back.
	Unapplied []string `json:"unapplied,omitempty"`
	Coverage
}

// Totals count resources.
type Totals struct {
	Resources int `json:"resources"`
	Create    int `json:"create"`
	Update    int `json:"update"`
	Delete    int `json:"delete"`
	Unchanged int `json:"unchanged"`
	Errors    int `json:"errors"`
	// Ignoring counts, whatever their action, those with a difference that is ignored or learnt.
	Ignoring int `json:"ignoring"`
}

// Changes reports whether something would change in AWS.
func (t Totals) Changes() bool { return t.Create+t.Update+t.Delete > 0 }

// Report is the result for all resources.
type Report struct {
	Resources []Resource `json:"resources"`
	Totals    Totals     `json:"totals"`
	// Unmatched are the rules that matched nothing in any resource.
	Unmatched []string `json:"unmatchedRules"`
}

// New adds up the resources. fleetRules are those of the rule file, which may be in force for none of them.
func New(resources []Resource, fleetRules ...string) Report {
	r := Report{Resources: append([]Resource{}, resources...), Totals: Totals{Resources: len(resources)}, Unmatched: []string{}}
	counts := map[Action]*int{
		None: &r.Totals.Unchanged, Release: &r.Totals.Unchanged, Failed: &r.Totals.Errors,
		Create: &r.Totals.Create, Update: &r.Totals.Update, Delete: &r.Totals.Delete,
	}
	unmatched := map[string]bool{}
	for _, rule := range fleetRules {
		unmatched[rule] = true
	}
	for _, resource := range resources {
		*counts[resource.Action]++
		if len(resource.Ignored) > 0 {
			r.Totals.Ignoring++
		}
		for _, rule := range resource.Rules {
			unmatched[rule] = true
		}
	}
	for _, resource := range resources {
		for _, rule := range slices.Concat(resource.Matched, resource.Overruled) {
			delete(unmatched, rule)
		}
	}
	r.Unmatched = slices.AppendSeq(r.Unmatched, maps.Keys(unmatched))
	slices.Sort(r.Unmatched)
	return r
}
