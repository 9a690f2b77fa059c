// Package audit finds where the catalogue and a kind's CRD have drifted apart.
package audit

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Kind lists each list and each reference to a Secret without a row, and each row without a field. It takes a
// pointer to the kind's type.
func Kind(example any) []string {
	kind, spec := catalogue.For(reflect.TypeOf(example)), ruleset.Blank(example).Shape
	places := kind.Places()
	facts, misfits := convention.Bind(spec, places)
	findings := slices.Concat(withoutRows("spec", spec, facts), withoutFields(places, misfits))
	if kind.Name == "" {
		return slices.Insert(findings, 0, "the catalogue does not have this kind")
	}
	return findings
}

func withoutRows(path string, shape *value.Shape, facts *convention.Facts) (findings []string) {
	switch {
	case facts.Described:
	case shape.Kind == value.List:
		findings = append(findings, path+": a list without a row")
	case convention.IsSecretReference(shape):
		findings = append(findings, path+": a reference to a Secret without a row")
	}
	if shape.Element != nil {
		findings = append(findings, withoutRows(path+catalogue.Each, shape.Element, facts.Element())...)
	}
	for _, k := range shape.Keys {
		if !k.Field.IsReference {
			findings = append(findings, withoutRows(path+"."+k.Name, k.Field.Shape, facts.Member(k))...)
		}
	}
	return findings
}

// withoutFields passes over a type's row that fits one of the type's uses, since not all uses have every member.
func withoutFields(places []catalogue.Place, misfits map[string]string) (findings []string) {
	settled := map[string]bool{}
	for _, place := range places {
		for _, source := range place.Sources {
			settled[source] = settled[source] || misfits[place.Path] == ""
		}
	}
	for _, place := range places {
		for _, source := range place.Sources {
			if !settled[source] {
				settled[source] = true
				findings = append(findings, fmt.Sprintf("%s: a row without a field: %s", source, misfits[place.Path]))
			}
		}
	}
	return findings
}
