package convention

import (
	"slices"
	"strings"

	"github.com/ack-ignore/ackignore/internal/value"
)

// plainNames may name an element of a list without a row. A type does not: many elements may share it.
const plainNames = "key name id arn"

var namesInDocuments = untyped("key Key Sid name Name id Id ID arn Arn ARN")

func untyped(names string) (found []value.Key) {
	for name := range strings.FieldsSeq(names) {
		found = append(found, value.Key{Name: name})
	}
	return found
}

// NamedBy returns the facts of a document in which, at any depth, these members may name an element.
func NamedBy(names string) *Facts {
	f := &Facts{Names: untyped(names)}
	f.elements = f
	return f
}

// IsUniqueName reports whether AWS never lets two elements of a list share this name.
func IsUniqueName(k value.Key) bool {
	return k.Name == "key" || k.Name == "Key" || k.Name == statementID
}

// keys returns those of the named members that the struct has.
func keys(s *value.Shape, names string) (found []value.Key) {
	for name := range strings.FieldsSeq(names) {
		if k, ok := s.Find(name); ok {
			found = append(found, k)
		}
	}
	return found
}

// leafKeys is keys for single values.
func leafKeys(s *value.Shape, names string) []value.Key {
	return slices.DeleteFunc(keys(s, names), func(k value.Key) bool { return !k.Field.Shape.Kind.IsLeaf() })
}
