package reconcile

import (
	"context"
	"reflect"
	"time"

	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/controller"

	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/value"
)

// longestEcho is how long a busy work queue may take to deliver an echo.
const longestEcho = time.Minute

// echo is the reconcile that a write of the record starts. It would find what the last one found, at the cost
// of all its AWS calls, so it only asks again for the requeue that the work queue dropped for it.
// Forgetting one costs those calls and nothing else.
type echo struct {
	// of stands for all that can start a reconcile: the generation and the annotations.
	of         uint64
	until, due time.Time
	// writes counts those whose echoes may yet come.
	writes int
}

func (m *manager) fingerprint() uint64 {
	s := &m.pass.store
	sum := value.Mix(uint64(m.pass.base.MetaObject().GetGeneration()), value.Hash(s.text))
	for key, text := range s.annotations {
		if key != record.Annotation && key != record.Marker {
			sum += value.Mix(value.Hash(key), value.Hash(text))
		}
	}
	return sum
}

// expectEcho does nothing for a reconcile that no work queue started, since then none follows.
func (m *manager) expectEcho(ctx context.Context, within, requeue time.Duration) {
	if now := time.Now(); m.pass.store.writes > 0 && within > 0 && controller.ReconcileIDFromContext(ctx) != "" {
		m.factory.echoes.set(m.pass.base, echo{m.fingerprint(), now.Add(within), now.Add(requeue), m.pass.store.writes})
	}
}

// expectEchoAtRest takes the two sides of the patch that ends a reconcile. If that has work to do, it may fail.
func (m *manager) expectEchoAtRest(ctx context.Context, latest, result acktypes.AWSResource) {
	if m.pass.store.writes > 0 && m.isSynced(ctx, result) && reflect.DeepEqual(specOf(latest).Interface(), specOf(result).Interface()) {
		m.expectEcho(ctx, min(longestEcho, m.factory.resync), m.factory.resync)
	}
}

// takeEcho reports whether this reconcile is one. Any other ends the expectation, because it changes the status.
func (m *manager) takeEcho(ctx context.Context) (requeue time.Duration, is bool) {
	expected := m.factory.echoes.get(m.pass.base)
	if expected.writes == 0 {
		return 0, false
	}
	now := time.Now()
	is = now.Before(expected.until) && expected.of == m.fingerprint() && controller.ReconcileIDFromContext(ctx) != ""
	if expected.writes--; is && expected.writes > 0 {
		m.factory.echoes.set(m.pass.base, expected)
	} else {
		m.factory.echoes.forget(m.pass.base)
	}
	return expected.due.Sub(now), is
}
