package convention

import (
	"slices"
	"strings"

	"github.com/ack-ignore/ackignore/internal/value"
)

// documentNames may name an element that has no Go type.
var documentNames = func() (names []value.Key) {
	for name := range strings.FieldsSeq("key Key Sid name Name id Id ID arn Arn ARN type Type") {
		names = append(names, value.Key{Name: name})
	}
	return names
}()

// pointers point elsewhere, and name an element only in these lists.
var pointers = map[string]string{
	"targetGroups":   "targetGroupARN",
	"subnetMappings": "subnetID",
	"associations":   "subnetID",
}

// namesOf lists the members that are an element's own name. So is the indexName of one of the
// globalSecondaryIndexes, but not the gatewayID of one of the routes.
func namesOf(list string, element *value.Shape) []value.Key {
	names := keys(element, "key name id arn "+pointers[list])
	for _, k := range element.Keys {
		stem := strings.TrimSuffix(strings.TrimSuffix(k.Name, "Name"), "Key")
		if stem != k.Name && stem != "" && strings.Contains(strings.ToLower(list), strings.ToLower(stem)) {
			names = append(names, k)
		}
	}
	return slices.DeleteFunc(append(names, keys(element, "type")...), func(k value.Key) bool { return !k.Field.Shape.Kind.IsLeaf() })
}

// IsUniqueName reports whether AWS never lets two elements of a list share this name.
func IsUniqueName(k value.Key) bool {
	return k.Name == "key" || k.Name == "Key" || k.Name == statementID
}

// IsWeakName reports whether the name says only what sort of element it is.
func IsWeakName(k value.Key) bool { return k.Name == "type" || k.Name == "type_" || k.Name == "Type" }
