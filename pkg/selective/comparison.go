package selective

import (
	"context"

	ackrt "github.com/aws-controllers-k8s/runtime/pkg/runtime"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"

	"github.com/ack-ignore/ackignore/internal/drift"
)

// comparison carries the merge that Delta makes over to the manager, so that a reconcile merges once.
// The runtime passes nothing between the two, so the manager leaves it where the descriptor looks.
// Only one worker reconciles a resource at a time.
type comparison struct {
	// latest is set by ReadOne, and the rest by the Delta that is given it.
	latest, desired acktypes.AWSResource
	drift.Prepared
}

func (m *manager) awaitComparison(ctx context.Context, rules drift.Rules, latest acktypes.AWSResource) {
	switch {
	case ackrt.IsReadOnly(m.pass.declared):
		// The manager is not called again.
		m.reportDrift(ctx, rules.PrepareToCompare(m.pass.declared, latest).Drifted)
	case m.factory.descriptor.IsManaged(m.pass.declared):
		m.pass.comparison = &comparison{latest: latest}
		m.factory.comparisons.set(latest, m.pass.comparison)
	}
}

// collectComparison is called by Update or LateInitialize, one of which follows Delta.
func (m *manager) collectComparison(ctx context.Context, rules drift.Rules) (compared comparison) {
	if m.pass.comparison == nil {
		return compared
	}
	compared, m.pass.comparison = *m.pass.comparison, nil
	m.factory.comparisons.forget(compared.latest)
	if compared.desired == nil && !rules.Empty() { // It was forgotten before Delta came.
		compared.Prepared = rules.PrepareToCompare(m.pass.declared, compared.latest)
	}
	if compared.Err == nil {
		m.reportDrift(ctx, compared.Drifted)
	}
	return compared
}
