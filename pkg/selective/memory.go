package selective

import (
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	lru "github.com/hashicorp/golang-lru/v2"
	"k8s.io/apimachinery/pkg/types"
)

const rememberedResources = 1 << 14

// memory holds a value for each recent resource of a kind. Forgetting one costs at most a repeated
// log line, merge or Update.
type memory[V any] struct{ values *lru.Cache[resourceKey, V] }

type resourceKey struct {
	namespace, name string
	uid             types.UID
}

func newMemory[V any]() *memory[V] {
	values, _ := lru.New[resourceKey, V](rememberedResources) // It fails only for a size below 1.
	return &memory[V]{values}
}

func keyOf(res acktypes.AWSResource) resourceKey {
	meta := res.MetaObject()
	return resourceKey{meta.GetNamespace(), meta.GetName(), meta.GetUID()}
}

func (m *memory[V]) get(res acktypes.AWSResource) V {
	value, _ := m.values.Get(keyOf(res))
	return value
}

func (m *memory[V]) set(res acktypes.AWSResource, value V) { m.values.Add(keyOf(res), value) }

func (m *memory[V]) forget(res acktypes.AWSResource) { m.values.Remove(keyOf(res)) }
