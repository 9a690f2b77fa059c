package reconcile

import (
	"reflect"
	"slices"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"

	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/value"
)

// request is the arguments of an Update.
type request struct {
	sent, observed acktypes.AWSResource
	delta          *ackcompare.Delta
	// fields names the members of the spec that it is to change. alone is set if that is one, and nothing else.
	fields []string
	alone  bool
	// leftOut holds those that differ too, and wait for their turn.
	leftOut []value.Key
}

// request is for the field whose turn it is, unless the controller minds that field only beside the others.
func (m *manager) request(desired, latest acktypes.AWSResource, given *ackcompare.Delta) (request, error) {
	req, err := m.requestFor(m.pass.action.Turn, desired, latest, given)
	if err == nil && req.leftOut != nil && !req.delta.DifferentAt("Spec") {
		return m.requestFor("", desired, latest, given)
	}
	return req, err
}

// requestFor takes "" for all fields. It merges and compares once more, because comparison hooks change their
// arguments and Update relies on that.
func (m *manager) requestFor(turn string, desired, latest acktypes.AWSResource, given *ackcompare.Delta) (request, error) {
	p := &m.pass
	req := request{sent: desired, observed: latest, delta: given}
	changing, hasMore := p.rules.changing(given)
	// Fields that have to fit each other are one change. AWS would refuse the one as declared and the other as it is.
	goesWithTurn := func(k value.Key) bool { return turn != "" && p.rules.Facts.GoTogether(turn, k.Name) }
	if !p.rules.Empty() {
		merged := p.rules.prepare(desired, latest, p.record)
		if merged.Err != nil {
			return req, merged.Err
		}
		if isTurn := func(k value.Key) bool { return k.Name == turn }; slices.ContainsFunc(changing, isTurn) {
			req.leftOut, hasMore = slices.DeleteFunc(changing, goesWithTurn), false
			merged.leaveOut(req.leftOut)
		}
		req.sent, req.observed = merged.sent, merged.observed
		req.delta = p.rules.narrow(given, p.rules.compare(merged, m.factory.Kind.Descriptor.Delta))
		req.delta.Differences = slices.DeleteFunc(req.delta.Differences, func(d *ackcompare.Difference) bool {
			return slices.ContainsFunc(req.leftOut, func(k value.Key) bool { return isIn(d, k) })
		})
		changing, _ = p.rules.changing(req.delta)
	}
	for _, k := range changing {
		req.fields = append(req.fields, k.Name)
	}
	isOneChange := len(changing) == 1 || len(changing) > 1 && !slices.ContainsFunc(changing, func(k value.Key) bool { return !goesWithTurn(k) })
	if req.alone = isOneChange && !hasMore; len(req.leftOut) == 0 {
		req.leftOut = nil
	}
	return req, nil
}

// leaveOut sends these fields as AWS has them. One with a value that AWS never gives back is sent as declared.
func (p prepared) leaveOut(fields []value.Key) {
	for _, k := range fields {
		if slices.ContainsFunc(p.Fields, func(f merge.Field) bool { return f.Forced && f.Keys[0] == k }) {
			copyField(k.Field.GoName, p.sent, p.observed)
		} else {
			copyField(k.Field.GoName, p.observed, p.sent)
		}
	}
}

// changing returns the members of the spec that a delta holds, and whether it also has a path that a hook invented.
func (r Rules) changing(delta *ackcompare.Delta) (fields []value.Key, hasMore bool) {
	for _, d := range delta.Differences {
		i := slices.IndexFunc(r.Shape.Keys, func(k value.Key) bool { return isIn(d, k) })
		switch {
		case i < 0:
			hasMore = hasMore || d.Path.Contains("Spec")
		case !slices.Contains(fields, r.Shape.Keys[i]):
			fields = append(fields, r.Shape.Keys[i])
		}
	}
	return fields, hasMore
}

func isIn(d *ackcompare.Difference, field value.Key) bool {
	return d.Path.ContainsFold("Spec." + field.Field.GoName)
}

// narrow gives the entries of a delta the values of a fresh one, which belong to the very objects that it was
// computed from. Where a rule applies, it keeps only what both have.
func (r Rules) narrow(given, fresh *ackcompare.Delta) *ackcompare.Delta {
	narrowed, unused := ackcompare.NewDelta(), fresh.Differences
	for _, d := range given.Differences {
		if at := slices.IndexFunc(unused, func(f *ackcompare.Difference) bool { return reflect.DeepEqual(f.Path, d.Path) }); at >= 0 {
			narrowed.Differences, unused = append(narrowed.Differences, unused[at]), slices.Concat(unused[:at], unused[at+1:])
		} else if !r.touches(d) {
			narrowed.Differences = append(narrowed.Differences, d)
		}
	}
	return narrowed
}

// asStored makes an answer fit to be stored. A field that was left out must keep its edit, whether or not a rule touches it.
func (m *manager) asStored(req request, answered acktypes.AWSResource) acktypes.AWSResource {
	p := &m.pass
	result := p.rules.asDeclared(p.base, answered)
	if req.leftOut != nil && ackcompare.IsNotNil(result) {
		result = result.DeepCopy()
		for _, k := range req.leftOut {
			copyField(k.Field.GoName, p.base, result)
		}
	}
	return result
}
