package reconcile

import (
	"sync/atomic"

	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/ack-ignore/ackignore/internal/value"
)

// These are for each kind. A record takes more room than anything else that is remembered.
const rememberedResources, rememberedRecords = 1 << 14, 1 << 10

// memory holds a value for each recent resource of a kind. Forgetting one costs at most a repeated
// log line or read, or what a wiped annotation costs after a restart.
type memory[V any] struct {
	values *lru.Cache[uint64, V]
	// used spares a controller without rules the lock.
	used atomic.Bool
}

func newMemory[V any](size int) *memory[V] {
	values, _ := lru.New[uint64, V](size) // It fails only for a size below 1.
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
