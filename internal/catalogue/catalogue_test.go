package catalogue

import (
	"io/fs"
	"path"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func TestEveryFileReads(t *testing.T) {
	names, err := fs.Glob(files, "services/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		kinds := load(strings.TrimSuffix(path.Base(name), ".yaml"))
		assert.NotEmpty(t, kinds, name)
		for _, kind := range kinds {
			for place := range kind.Fields {
				assert.Regexp(t, `^spec(\.\w+(\[\*\])*)+$`, place, name)
			}
		}
	}
}

func TestATypeGetsTheRowsOfTheKindThatItIsNamedAs(t *testing.T) {
	type cluster struct{}
	object := reflect.TypeFor[*cluster]()
	assert.Empty(t, For(object).Fields)
	Name(object, schema.GroupKind{Group: "eks.services.k8s.aws", Kind: "Cluster"})
	assert.True(t, For(object).Fields["spec.version"].Steps)
	Name(object, schema.GroupKind{Group: "example.com", Kind: "Cluster"})
	assert.Empty(t, For(object).Fields)
}
