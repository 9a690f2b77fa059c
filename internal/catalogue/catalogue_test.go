package catalogue

import (
	"encoding/json"
	"reflect"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func TestEveryRowReads(t *testing.T) {
	kinds := Kinds()
	require.GreaterOrEqual(t, len(kinds), 252)
	path := regexp.MustCompile(`^spec(\.(@json|[\w-]+)(\[\*\])*)*$`)
	for _, kind := range kinds {
		for _, place := range kind.Places() {
			assert.Regexp(t, path, place.Path, kind)
			if place.IdentityPart != "" {
				assert.Equal(t, 1, regexp.MustCompile(place.IdentityPart).NumSubexp(), "%s %s", kind, place.Path)
			}
		}
	}
}

func TestATypeGetsTheRowsOfTheKindThatItIsNamedAs(t *testing.T) {
	type cluster struct{}
	object := reflect.TypeFor[*cluster]()
	assert.Empty(t, For(object).Places())
	Name(object, schema.GroupKind{Group: "eks.services.k8s.aws", Kind: "Cluster"})
	assert.Equal(t, "eks/Cluster", For(object).String())
	assert.NotEmpty(t, For(object).Places())
	Name(object, schema.GroupKind{Group: "example.com", Kind: "Cluster"})
	assert.Empty(t, For(object).Places())
}

func TestTypesAreWrittenOut(t *testing.T) {
	kind := &Kind{
		Fields: rows{"spec.trees": json.RawMessage(`{"type": "trees", "identity": ["id"]}`)},
		types: map[string]rows{"trees": {
			".":            json.RawMessage(`{"identity": ["name"], "ordered": true}`),
			"[*].children": json.RawMessage(`{"type": "trees"}`),
		}},
	}
	places := kind.Places()
	require.Len(t, places, 2)
	assert.Equal(t, []string{"id"}, places[0].Identity.Members, "the row's own fact wins")
	assert.True(t, places[0].Ordered)
	assert.Equal(t, "spec.trees[*].children", places[1].Path)
	assert.Equal(t, "spec.trees", places[1].Repeats)
	assert.Equal(t, []string{"name"}, places[1].Identity.Members)
}
