package convention

import "github.com/ack-ignore/ackignore/internal/value"

// customs hold the ways of lists that take code. Each reports whether the elements have the members that it needs.
var customs = map[string]func(list, element *spot) bool{
	"permissions": permissions, "routes": routes, "targets": targets, "actions": actions, "conditions": conditions,
	"byMembers": byMembers,
}

// byMembers knows an element by which members it has, whatever their values.
func byMembers(list, element *spot) bool {
	list.Identity = &Identity{Variant: func(v value.Value) (names string, _ bool) {
		for _, k := range v.Keys() {
			if member := v.Get(k); member.Exists() && !element.Member(k).MeansAbsent(member) {
				names += k.Name + " "
			}
		}
		return names, names != ""
	}}
	return true
}
