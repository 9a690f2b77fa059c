package reconcile

import (
	"context"
	"reflect"
	"slices"
	"sort"

	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"

	"github.com/ack-ignore/ackignore/internal/value"
	"github.com/ack-ignore/ackignore/pkg/featuregate"
)

// EnsureTags puts the controller's own tags in one order. Generated code appends them in that of a map, and the
// record would take each new order for a new spec.
func (m *manager) EnsureTags(ctx context.Context, res acktypes.AWSResource, metadata acktypes.ServiceControllerMetadata) error {
	if !featuregate.Enabled() {
		return m.AWSResourceManager.EnsureTags(ctx, res, metadata)
	}
	object, lengths := value.Of(res.RuntimeObject()), make([]int, 0, 4)
	for _, path := range m.factory.tagLists {
		lengths = append(lengths, path.In(m.factory.unruled.Spec(object)).Len())
	}
	err := m.AWSResourceManager.EnsureTags(ctx, res, metadata)
	for i, path := range m.factory.tagLists {
		sortFrom(path.In(m.factory.unruled.Spec(object)), lengths[i])
	}
	return err
}

// tagListsOf finds the lists that may hold a kind's tags, whatever they are called: in the spec, or one struct down.
func tagListsOf(in *value.Shape, above value.Path) (found []value.Path) {
	for _, k := range in.Keys {
		path, shape := append(slices.Clip(above), k), k.Field.Shape
		switch {
		case shape.Kind == value.List && (shape.Element.Has("key", "value") || shape.Element.Has("tagKey", "tagValue")):
			found = append(found, path)
		case shape.Kind == value.Struct && above == nil:
			found = append(found, tagListsOf(shape, path)...)
		}
	}
	return found
}

// sortFrom sorts the end of a list in place.
func sortFrom(list value.Value, from int) {
	if list.Len() > from+1 {
		sort.Slice(reflect.ValueOf(list.Interface()).Slice(from, list.Len()).Interface(), func(i, j int) bool {
			return value.Fingerprint(list.Index(from+i)) < value.Fingerprint(list.Index(from+j))
		})
	}
}
