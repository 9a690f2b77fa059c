package convention

import "github.com/ack-ignore/ackignore/internal/value"

func targets(list, target *spot) bool {
	if list.Identity == nil || !target.shape.Has("id", "port") {
		return false
	}
	list.Identity.Variant = func(target value.Value) (string, bool) { return "", target.Member("port").Exists() }
	list.Names = keys(target.shape, "id")
	list.Respell, list.Namesakes = respellTarget, "id" // The controller gives a target without a port its namesake's.
	return true
}

// respellTarget spells out the port that a target has anyway: its group's.
func respellTarget(target value.Value, of Resource) (value.Value, bool) {
	key, port := target.KeyOf("port"), of.Spec.Member("port")
	if target.Get(key).Exists() || port.Shape() != key.Field.Shape {
		return target, false
	}
	return target.With(value.Change{Key: key, Value: port}), true
}

// actions end in one final action, whatever its type. Each of the others is the only one of its type.
func actions(list, action *spot) bool {
	if !action.shape.Has("type") {
		return false
	}
	list.Identity = &Identity{Variant: func(action value.Value) (string, bool) {
		sort := action.Member("type").Text()
		return "final", sort == "forward" || sort == "redirect" || sort == "fixed-response"
	}}
	list.Names, action.PivotChooses = keys(action.shape, "type"), true
	action.member("type").Identifies = false // A final action's type can be edited.
	return true
}

// conditions hold at most one of each sort, but for headers and query strings.
func conditions(list, condition *spot) bool {
	if list.Identity == nil || !condition.shape.Has("field") {
		return false
	}
	list.Identity.Variant = func(condition value.Value) (string, bool) {
		sort := condition.Member("field").Text()
		return "", sort != "" && sort != "http-header" && sort != "query-string"
	}
	condition.member("field").Identifies = false
	return true
}
