package convention

import "github.com/ack-ignore/ackignore/internal/value"

var elbv2Rows = []row{
	{named: "targets", list: "id port", apply: func(f *Facts, target *value.Shape) {
		f.identify(target, "id port")
		f.Identity.Variant = func(target value.Value) (string, bool) { return "", target.Member("port").Exists() }
		f.Respell, f.Namesakes = respellTarget, "id" // The controller gives a target without a port its namesake's.
		f.elements.edit(target, "availabilityZone", filled)
	}},
	{list: "type forwardConfig redirectConfig fixedResponseConfig", apply: func(f *Facts, action *value.Shape) {
		f.Identity = &Identity{Variant: func(action value.Value) (string, bool) {
			sort := action.Member("type").Text()
			return "final", sort == "forward" || sort == "redirect" || sort == "fixed-response"
		}}
		f.elements.Pivot, f.elements.PivotChooses = keys(action, "type")[0].Name, true
		// ELBv2 answers with both ways of naming one target group, and refuses a request in which they disagree.
		exclude("forwardConfig targetGroupARN redirectConfig fixedResponseConfig")(f.elements, action)
	}},
	{named: "targetGroups", list: "targetGroupARN weight", apply: func(f *Facts, _ *value.Shape) { f.Set = true }},
	// A rule has at most one condition of each sort, but for these two.
	{list: "field hostHeaderConfig pathPatternConfig", apply: func(f *Facts, condition *value.Shape) {
		f.Identity = &Identity{Members: []value.Path{keys(condition, "field")}, Variant: func(condition value.Value) (string, bool) {
			sort := condition.Member("field").Text()
			return "", sort != "" && sort != "http-header" && sort != "query-string"
		}}
		exclude("values hostHeaderConfig pathPatternConfig")(f.elements, condition)
	}},
}

// respellTarget spells out the port that a target has anyway: its group's.
func respellTarget(target value.Value, of Resource) (value.Value, bool) {
	key, port := target.KeyOf("port"), of.Spec.Member("port")
	if target.Get(key).Exists() || port.Shape() != key.Field.Shape {
		return target, false
	}
	return target.With(value.Change{Key: key, Value: port}), true
}
