package reconcile

import (
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// comparing holds the objects that are being compared with their rules already applied. A generated
// comparison calls Filter again, which must then do nothing.
var comparing = objectSet{counts: map[client.Object]int{}}

type objectSet struct {
	mutex  sync.Mutex
	counts map[client.Object]int
}

func (s *objectSet) add(object client.Object, count int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.counts[object] += count; s.counts[object] == 0 {
		delete(s.counts, object)
	}
}

func (s *objectSet) has(object client.Object) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.counts[object] > 0
}
