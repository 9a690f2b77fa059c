package reconcile

import (
	"sync"

	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/ack-ignore/ackignore/pkg/featuregate"
)

var unappliedEdits = promauto.With(ctrlmetrics.Registry).NewGaugeVec(prometheus.GaugeOpts{
	Name: "ack_unapplied_edits", Help: "Fields with an edit that AWS does not follow or that the controller holds back.",
}, []string{"group", "kind"})

// gauge adds up the unapplied edits of one kind's resources.
type gauge struct {
	kind       schema.GroupVersionKind
	mutex      sync.Mutex
	byResource map[types.NamespacedName]int
	sum        int
}

func newGauge(kind schema.GroupVersionKind) *gauge {
	if featuregate.Enabled() {
		unappliedEdits.WithLabelValues(kind.Group, kind.Kind).Set(0)
	}
	return &gauge{kind: kind, byResource: map[types.NamespacedName]int{}}
}

func (g *gauge) set(res acktypes.AWSResource, count int) {
	name := types.NamespacedName{Namespace: res.MetaObject().GetNamespace(), Name: res.MetaObject().GetName()}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	before := g.byResource[name]
	if count == before {
		return
	}
	if g.byResource[name] = count; count == 0 {
		delete(g.byResource, name)
	}
	g.sum += count - before
	unappliedEdits.WithLabelValues(g.kind.Group, g.kind.Kind).Set(float64(g.sum))
}
