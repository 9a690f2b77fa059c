package plan

import (
	"slices"
	"strings"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackrt "github.com/aws-controllers-k8s/runtime/pkg/runtime"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"

	"github.com/ack-ignore/ackignore/internal/reconcile"
	"github.com/ack-ignore/ackignore/internal/report"
	"github.com/ack-ignore/ackignore/internal/value"
)

// minded returns the differences that the controller's delta has a path for, and then its paths that
// none explains. Those get no values: a hook may have taken them from a Secret or an annotation.
func minded(differences []report.Difference, delta *ackcompare.Delta, object any) (updated []report.Difference) {
	routes, kept := make([]route, len(differences)), make([]bool, len(differences))
	for i, d := range differences {
		routes[i] = routeOf(d.Path)
	}
	var opaque []report.Difference
	for _, entry := range delta.Differences {
		if !entry.Path.Contains("Spec") {
			continue
		}
		path, isField := specPath(entry.Path, value.Of(object).Shape())
		at, explained := routeOf(path), false
		for i, r := range routes {
			if at.holds(r) || r.holds(at) {
				kept[i], explained = true, true
			}
		}
		if !explained && !slices.ContainsFunc(opaque, func(d report.Difference) bool { return d.Path == path }) {
			d := report.Difference{Path: path, Opaque: true}
			if isField {
				d.Suggested = path
			}
			opaque = append(opaque, d)
		}
	}
	for i, d := range differences {
		if kept[i] {
			updated = append(updated, d)
		}
	}
	return append(updated, opaque...)
}

// specPath spells a delta's path with JSON names, and reports whether all of it names fields. Hooks invent some.
func specPath(path ackcompare.Path, in *value.Shape) (text string, isField bool) {
	parts := reconcile.PathParts(path)
	for i, part := range parts {
		at := slices.IndexFunc(in.Keys, func(k value.Key) bool { return k.Field.GoName == part })
		if isField = at >= 0; !isField {
			break
		}
		parts[i], in = in.Keys[at].Name, in.Keys[at].Field.Shape
	}
	return strings.Join(parts, "."), isField
}

// coverByACKAnnotation names the paths of ACK's own annotation, which the reconciler has already taken out of the delta.
func coverByACKAnnotation(e *report.Explanation, res acktypes.AWSResource) {
	for _, path := range ackrt.IgnoreFieldDriftPaths(res) {
		for i, d := range e.Differences {
			if routeOf(path).holds(routeOf(d.Path)) {
				e.Differences[i].Rules = append(slices.Clone(d.Rules), "ignore-field-drift: "+path)
			}
		}
	}
}
