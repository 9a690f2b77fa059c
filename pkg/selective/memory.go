package selective

import (
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	lru "github.com/hashicorp/golang-lru/v2"
	"k8s.io/apimachinery/pkg/types"
)

const rememberedResources = 1 << 14

// memory holds a value for each recent resource of a kind. Forgetting one costs at most a repeated
// log line or Update.
type memory[V comparable] struct{ values *lru.Cache[resourceKey, V] }

type resourceKey struct {
	namespace, name string
	uid             types.UID
}

func newMemory[V comparable]() *memory[V] {
	values, _ := lru.New[resourceKey, V](rememberedResources) // It fails only for a size below 1.
	return &memory[V]{values}
}

// swap stores a value and returns the one before. The zero value is stored by forgetting.
func (m *memory[V]) swap(res acktypes.AWSResource, value V) (before V) {
	meta := res.MetaObject()
	key := resourceKey{meta.GetNamespace(), meta.GetName(), meta.GetUID()}
	var zero V
	switch before, _ = m.values.Get(key); value {
	case before:
	case zero:
		m.values.Remove(key)
	default:
		m.values.Add(key, value)
	}
	return before
}
