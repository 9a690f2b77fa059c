package drift

import (
	"reflect"
	"slices"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/tidwall/gjson"

	"github.com/ack-ignore/ackignore/pkg/featuregate"
)

// Comparison is a controller's own comparison of two resources.
type Comparison func(a, b acktypes.AWSResource) *ackcompare.Delta

// Compare returns the differences that the rules do not cover. The controller's comparison judges
// what is left of a partly ignored field, or all of it if the merge failed. Fields that are ignored
// whole are also dropped by path: some hooks compare those against the status, which no merge reaches.
func (r Rules) Compare(p Prepared, compare Comparison) *ackcompare.Delta {
	comparing.add(p.Sent.RuntimeObject(), 1)
	defer comparing.add(p.Sent.RuntimeObject(), -1)
	delta := compare(p.Sent, p.Observed)
	r.dropWholeFields(p.Sent, delta)
	return delta
}

func (r Rules) dropWholeFields(desired acktypes.AWSResource, delta *ackcompare.Delta) {
	if delta != nil && len(delta.Differences) > 0 && !IsBeingCreated(desired) {
		delta.Differences = slices.DeleteFunc(delta.Differences, func(d *ackcompare.Difference) bool {
			return slices.ContainsFunc(r.WholeFields(), d.Path.ContainsFold)
		})
	}
}

// Applicable returns the rules that Filter has to apply to a delta, if there are any. It allocates
// nothing if there are not.
func Applicable(delta *ackcompare.Delta, a, b acktypes.AWSResource) (Rules, bool) {
	if delta == nil || len(delta.Differences) == 0 || !featuregate.Enabled() || ackcompare.IsNil(a) || ackcompare.IsNil(b) {
		return Rules{}, false
	}
	rules, _ := kindOf(a).RulesFor(a) // Invalid rules are empty, and hide nothing.
	return rules, !rules.Empty() && !comparing.has(a.RuntimeObject())
}

// Filter makes a delta that compare has already computed for a and b into what Compare returns.
// Entries that no rule touches stay as they are.
func (r Rules) Filter(delta *ackcompare.Delta, a, b acktypes.AWSResource, compare Comparison) {
	r.dropWholeFields(a, delta)
	if !slices.ContainsFunc(delta.Differences, r.touches) {
		return
	}
	prepared := r.PrepareToCompare(a, b)
	if prepared.Sent == a {
		return
	}
	left := r.Compare(prepared, compare).Differences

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

// touches reports whether a difference lies at, beneath or above a field that a rule or the
// normaliser may cover. A nil parent is reported at the parent.
func (r Rules) touches(d *ackcompare.Difference) bool {
	if r.kind.Normalize != nil {
		return true
	}
	path := dotted(d.Path)
	return slices.ContainsFunc(r.TouchedFields(), func(field string) bool {
		return d.Path.ContainsFold(field) || ackcompare.NewPath(field).ContainsFold(path)
	})
}

// dotted spells out a path, whose parts only its JSON exposes.
func dotted(path ackcompare.Path) (text string) {
	encoded, _ := path.MarshalJSON() // A list of strings always encodes.
	for i, part := range gjson.GetBytes(encoded, "Parts").Array() {
		if i > 0 {
			text += "."
		}
		text += part.Str
	}
	return text
}

// Rebase returns the delta with the entries of fresh wherever both have a path, so that its values
// belong to the very objects that fresh was computed from.
func Rebase(delta, fresh *ackcompare.Delta) *ackcompare.Delta {
	if delta == nil || fresh == nil {
		return delta
	}
	rebased, unused := &ackcompare.Delta{Differences: slices.Clone(delta.Differences)}, fresh.Differences
	for i, d := range rebased.Differences {
		if at := slices.IndexFunc(unused, func(f *ackcompare.Difference) bool { return reflect.DeepEqual(f.Path, d.Path) }); at >= 0 {
			rebased.Differences[i] = unused[at]
			unused = slices.Delete(unused, at, at+1)
		}
	}
	return rebased
}
