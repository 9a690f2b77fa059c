package ruleset

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Futile returns an error for each rule that is valid and can protect nothing, or nil. Declared is a pointer to the
// resource, whose spec may be empty, and all holds every rule that is in force for it.
func (s *Set) Futile(declared any, all *Set) error {
	if s == nil {
		return nil
	}
	var errs syntax.Errors
	for _, r := range s.rules {
		if r.Form&syntax.Ceding == 0 || r.IsTag() || len(r.edges) == 0 {
			continue
		}
		path := r.Slice(span{From: r.Path[0].From, To: r.Path[len(r.Path)-1].To})
		switch {
		case slices.ContainsFunc(r.edges, isReference):
			errs = append(errs, r.Fault(0, "it protects nothing: a reference exists only in Kubernetes; name the field that it fills"))
		case r.Form == syntax.Undeclared && !all.hasOnChangeAbove(r) && r.findsOnlyDeclared(s.Spec(value.Of(declared))):
			errs = append(errs, r.Fault(0, "it protects nothing: the spec declares %s, which is one value that others cannot add to; "+
				"to keep their changes, write onchange(%s)", path, path))
		}
	}
	return errs.OrNil()
}

// hasOnChangeAbove reports whether an undeclared rule is there to take a place back from onchange.
func (s *Set) hasOnChangeAbove(r *Rule) bool {
	return slices.ContainsFunc(s.rules, func(above *Rule) bool {
		return above.Form == syntax.OnChange && len(above.edges) < len(r.edges) && above.mayMeet(r)
	})
}

func isReference(e *edge) bool { return e != nil && e.key.Field != nil && e.key.Field.IsReference }

// findsOnlyDeclared reports whether the rule ends at a field that is declared, as one value, wherever it can be.
// Where the spec leaves that field out, undeclared does protect what AWS has.
func (r *Rule) findsOnlyDeclared(spec value.Value) bool {
	last := len(r.edges) - 1
	if r.edges[last] == nil || r.edges[last].key.Field == nil {
		return false
	}
	hasRoom := func(parent value.Value) bool { return !r.isOneValue(parent.Get(r.edges[last].key)) }
	return r.reach(r.edges, spec, exists) && !r.reach(r.edges[:last], spec, hasRoom)
}

func (r *Rule) isOneValue(v value.Value) bool {
	switch {
	case v.Absent():
		return false
	case r.facts.Whole || convention.IsSecretReference(v.Shape()):
		return true
	case v.Kind() == value.List:
		return r.facts.TakesOne != nil && v.Index(0).Kind().IsLeaf() && r.facts.TakesOne(convention.Resource{})
	case v.Kind() == value.Text:
		// A blank string may stand for a policy that is still to come.
		return v.Text() != "" && !r.facts.AnyCase && !value.MayHoldObject(v.Text()) && !r.facts.URLDecoded
	}
	return v.Kind().IsLeaf()
}
