package merge

import (
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Restore returns answer, a service's view of an object, with every field that a rule touches as declared.
// The bool is false if that is answer itself.
//
// A list is restored whole. A patch carries it whole, and any of AWS's elements that got into the spec would
// count as declared from then on.
func Restore(rules *ruleset.Set, declared, answer any) (any, bool) {
	if rules.Empty() || !rules.Fits(declared) || !rules.Fits(answer) {
		return answer, false
	}
	object := value.Of(answer)
	spec, changed := restore(rules.Top, rules.Spec(value.Of(declared)), rules.Spec(object))
	if !changed {
		return answer, false
	}
	return rules.WithSpec(object, spec), true
}

func restore(field *ruleset.Field, declared, answer value.Value) (value.Value, bool) {
	if field.Members == nil {
		return declared, !value.Equal(declared, answer)
	}
	var changes []value.Change
	for _, member := range field.Members {
		if member == nil {
			continue
		}
		k := member.Keys[len(member.Keys)-1]
		if restored, changed := restore(member, declared.Get(k), answer.Get(k)); changed {
			changes = append(changes, value.Change{Key: k, Value: restored})
		}
	}
	switch {
	case changes == nil:
		return answer, false
	case !answer.Exists():
		answer = declared.Emptied()
	}
	if answer = answer.With(changes...); !declared.Exists() && answer.IsEmpty() {
		return value.Value{}, true
	}
	return answer, true
}
