package reconcile

import (
	"slices"
	"strings"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/tidwall/gjson"

	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/pkg/featuregate"
)

// Applicable returns the rules that Filter has to apply to a delta, if there are any. It allocates
// nothing if there are not.
func Applicable(delta *ackcompare.Delta, a, b acktypes.AWSResource) (Rules, bool) {
	if delta == nil || !featuregate.Enabled() || ackcompare.IsNil(a) || ackcompare.IsNil(b) {
		return Rules{}, false
	}
	// Only the record knows of a difference that the controller does not find.
	if len(delta.Differences) == 0 && !hasRecord(a.MetaObject()) {
		return Rules{}, false
	}
	rules, _ := kindOf(a).RulesFor(a) // Invalid rules are empty, and hide nothing.
	return rules, !rules.Empty() && !comparing.has(a.RuntimeObject())
}

// Filter makes a delta that compare has already computed for a and b into the one that the wrapped
// descriptor gives. Entries that no rule touches stay as they are.
func (r Rules) Filter(delta *ackcompare.Delta, a, b acktypes.AWSResource, compare Comparison) {
	known, _ := r.open(a, b) // Under a newer one nothing is written.
	if known == nil && !slices.ContainsFunc(delta.Differences, r.touches) {
		return
	}
	p := r.prepareToCompare(a, b, known)
	if !p.Changed && r.kind.Normalize == nil && !slices.ContainsFunc(p.Fields, func(f merge.Field) bool { return f.Forced }) {
		r.drop(delta, p.Agrees)
		return
	}
	left := r.compare(p, compare).Differences

	// What is left takes the place of the first entry that it replaces, to keep the controller's order.
	var filtered []*ackcompare.Difference
	for _, d := range delta.Differences {
		if !r.touches(d) {
			filtered = append(filtered, d)
			continue
		}
		replaced := dotted(d.Path)
		left = slices.DeleteFunc(left, func(candidate *ackcompare.Difference) bool {
			replaces := candidate.Path.Contains(replaced)
			if replaces {
				filtered = append(filtered, candidate)
			}
			return replaces
		})
	}
	left = slices.DeleteFunc(left, func(d *ackcompare.Difference) bool { return !r.touches(d) })
	delta.Differences = append(append(delta.Differences[:0], filtered...), left...)
}

// touches reports whether a rule or the normaliser may cover a difference.
func (r Rules) touches(d *ackcompare.Difference) bool {
	return r.kind.Normalize != nil || slices.ContainsFunc(r.Fields, func(f *ruleset.Field) bool { return meets(d, f.GoPath) })
}

func dotted(path ackcompare.Path) string { return strings.Join(PathParts(path), ".") }

// PathParts returns the names along a delta's path, which only its JSON exposes.
func PathParts(path ackcompare.Path) []string {
	encoded, _ := path.MarshalJSON() // A list of strings always encodes.
	listed := gjson.GetBytes(encoded, "Parts").Array()
	parts := make([]string, len(listed))
	for i, part := range listed {
		parts[i] = part.Str
	}
	return parts
}
