package selective

import (
	"context"
	"fmt"
	"strings"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	corev1 "k8s.io/api/core/v1"

	"github.com/ack-ignore/ackignore/internal/drift"
	"github.com/ack-ignore/ackignore/pkg/featuregate"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

const (
	reasonDriftIgnored = "DriftIgnored"
	reasonGateOff      = "SelectiveReconciliationDisabled"

	gateOffMessage = "The " + ignore.Annotation + " annotation has no effect, because the controller runs without " +
		"--feature-gates " + string(featuregate.SelectiveReconciliation) + "=true"
	driftPrefix = "AWS differs from the spec where these rules apply, and is left as it is: "
	// maxNamedBytes bounds the rules that an advisory spells out.
	maxNamedBytes = 768
)

// advisory is the ACK.Advisory of one reconcile.
type advisory struct{ reason, message string }

func closedGateAdvisory(res acktypes.AWSResource) *advisory {
	if strings.TrimSpace(res.MetaObject().GetAnnotations()[ignore.Annotation]) == "" || featuregate.Enabled() {
		return nil
	}
	return &advisory{reasonGateOff, gateOffMessage}
}

// reportDrift takes the rules under which the resource differs from AWS.
func (m *manager) reportDrift(ctx context.Context, rules []string) {
	// While a resource is being created, its spec has yet to be applied.
	if drift.IsBeingCreated(m.pass.declared) {
		return
	}
	named := nameRules(rules)
	m.factory.reporter.drifted(ctx, m.pass.declared, named)
	if named != "" {
		m.pass.advisory = &advisory{reasonDriftIgnored, driftPrefix + named}
	}
}

func nameRules(rules []string) string {
	length := 0
	for i, rule := range rules {
		if length += len(rule) + len(", "); length > maxNamedBytes {
			return fmt.Sprintf("%s and %d more", strings.Join(rules[:i], ", "), len(rules)-i)
		}
	}
	return strings.Join(rules, ", ")
}

// advise sets the advisory on a result, of which any may be the last of the reconcile.
func (m *manager) advise(res acktypes.AWSResource) acktypes.AWSResource {
	if m.pass.advisory == nil || ackcompare.IsNil(res) || ackcondition.AdvisoryWithReason(res, m.pass.advisory.reason) != nil {
		return res
	}
	// The status patch is computed against the declared resource, so a condition set on it is not stored.
	if res == m.pass.declared {
		res = res.DeepCopy()
	}
	ackcondition.SetAdvisory(res, corev1.ConditionTrue, &m.pass.advisory.message, &m.pass.advisory.reason)
	return res
}
