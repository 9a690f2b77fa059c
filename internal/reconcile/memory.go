package reconcile

import (
	"sync/atomic"

	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/ack-ignore/ackignore/internal/value"
)

// rememberedResources bounds each memory of a kind. It is far above any fleet, and only there for the resources
// that vanish without a deletion.
const rememberedResources = 1 << 18

// memory holds a value for each resource of a kind.
type memory[V any] struct {
	values *lru.Cache[uint64, V]
	// used spares a controller without rules the lock.
	used atomic.Bool
}

func newMemory[V any]() *memory[V] {
	values, _ := lru.New[uint64, V](rememberedResources) // It fails only for a size below 1.
	return &memory[V]{values: values}
}

// keyOf is a hash, since the strings would take more room than most values.
func keyOf(res acktypes.AWSResource) uint64 {
	meta := res.MetaObject()
	return value.Mix(value.Mix(value.Hash(meta.GetNamespace()), value.Hash(meta.GetName())), value.Hash(string(meta.GetUID())))
}

func (m *memory[V]) get(res acktypes.AWSResource) (found V) {
	if m.used.Load() {
		found, _ = m.values.Get(keyOf(res))
	}
	return found
}

func (m *memory[V]) set(res acktypes.AWSResource, v V) {
	m.used.Store(true)
	m.values.Add(keyOf(res), v)
}

func (m *memory[V]) forget(res acktypes.AWSResource) {
	if m.used.Load() {
		m.values.Remove(keyOf(res))
	}
}
