package conformance

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
)

// grantLists are the members of a security group's permission that hold its grants.
var grantLists = []string{"ipRanges", "ipv6Ranges", "prefixListIDs", "userIDGroupPairs"}

// fieldsOf returns a copy of an object's spec as plain JSON values.
func fieldsOf(t *testing.T, o client.Object) object { return decode(acktest.SpecJSON(t, o)) }

// assertFields compares only the fields that are wanted. A nil one must be absent.
func assertFields(t *testing.T, want object, got client.Object, what string) {
	t.Helper()
	fields := fieldsOf(t, got)
	for name, value := range want {
		assert.Equal(t, meaning(value), meaning(fields[name]), "%s %s", name, what)
	}
}

// meaning spells a value so that the order of lists, the grouping of grants and the layout of policies are free.
func meaning(value any) string { return encode(normalForm(value)) }

func normalForm(value any) any {
	switch value := value.(type) {
	case string:
		var policy object
		if json.Unmarshal([]byte(value), &policy) == nil && policy["Statement"] != nil {
			return normalForm(policy)
		}
	case object:
		members := object{}
		for name, member := range value {
			members[name] = normalForm(member)
		}
		return members
	case []any:
		elements := []any{}
		for _, element := range value {
			elements = append(elements, oneGrantEach(normalForm(element))...)
		}
		slices.SortFunc(elements, func(a, b any) int { return strings.Compare(encode(a), encode(b)) })
		return elements
	}
	return value
}

// oneGrantEach splits a permission, and leaves any other element whole.
func oneGrantEach(element any) (split []any) {
	permission, _ := element.(object)
	for _, list := range grantLists {
		grants, _ := permission[list].([]any)
		for _, grant := range grants {
			one := maps.Clone(permission)
			maps.DeleteFunc(one, func(name string, _ any) bool { return slices.Contains(grantLists, name) })
			one[list] = []any{grant}
			split = append(split, one)
		}
	}
	if split == nil {
		return []any{element}
	}
	return split
}
