package reconcile

import (
	"context"
	"fmt"
	"slices"
	"strings"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	corev1 "k8s.io/api/core/v1"

	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/pkg/featuregate"
)

const (
	reasonGateOff = "SelectiveReconciliationDisabled"

	gateOffMessage = "The " + syntax.Annotation + " annotation has no effect, because the controller runs without " +
		"--feature-gates " + string(featuregate.SelectiveReconciliation) + "=true"
	// maxAdvisoryBytes bounds a message, but for the counts of what it leaves out.
	maxAdvisoryBytes = 900
)

// topic is one sentence of an advisory.
type topic struct{ reason, lead string }

// topics come in this order, and the first that applies gives the reason.
var topics = [...]topic{
	overruled:   {"RuleOverruled", "The rule file enforces places that these rules reach: "},
	reclaimed:   {"RecordOverwritten", "An old copy of the controller's own annotation was applied, and is not trusted; take it out of the manifest: "},
	notFollowed: {"EditNotFollowed", "AWS accepts an edit of these fields but does not follow it: "},
	notLearnt:   {"DriftReturns", "AWS keeps elements that the spec does not declare; to leave them, add: "},
	ignored:     {"DriftIgnored", "AWS differs from the spec where these rules apply, and is left as it is: "},
	learnt:      {"FormLearnt", "AWS keeps these fields in a form of its own, which is learnt: "},
}

const (
	overruled = iota
	reclaimed
	notFollowed
	notLearnt
	ignored
	learnt
)

// advisory is the ACK.Advisory of one reconcile. It names rules and fields, never a value.
type advisory struct{ reason, message string }

func closedGateAdvisory(res acktypes.AWSResource) advisory {
	if strings.TrimSpace(res.MetaObject().GetAnnotations()[syntax.Annotation]) == "" || featuregate.Enabled() {
		return advisory{}
	}
	return advisory{reasonGateOff, gateOffMessage}
}

func (m *manager) advise(ctx context.Context, merged merge.Result) {
	var named [len(topics)][]string
	named[overruled] = m.pass.rules.Overruled
	if m.pass.reclaimed {
		named[reclaimed] = []string{record.Annotation}
	}
	// While a resource is being created, its spec has yet to be applied.
	if !m.pass.record.Creating() {
		named[ignored] = merged.Drifted
	}
	for _, f := range merged.Fields {
		switch {
		case f.Learnt && f.Due:
			named[notFollowed] = append(named[notFollowed], f.Path)
		case f.Learnt:
			named[learnt] = append(named[learnt], f.Path)
		case f.Strangers && m.pass.record.Refuted():
			named[notLearnt] = append(named[notLearnt], "undeclared("+f.Path+") or learn("+f.Path+")")
		}
	}
	m.pass.advisory = compose(named)
	m.factory.reporter.advised(ctx, m.pass.declared, m.pass.advisory, named[ignored] != nil && !m.pass.counted)
	m.pass.counted = m.pass.counted || named[ignored] != nil
}

func compose(named [len(topics)][]string) (a advisory) {
	room, count := maxAdvisoryBytes, 0
	for i, names := range named {
		if names != nil {
			room, count = room-len(topics[i].lead), count+1
		}
	}
	for i, names := range named {
		switch {
		case names == nil:
		case a.reason == "":
			a = advisory{topics[i].reason, topics[i].lead + list(names, room/count)}
		default:
			a.message += ". " + topics[i].lead + list(names, room/count)
		}
	}
	return a
}

func list(names []string, room int) string {
	for i, name := range names {
		if room -= len(name) + len(", "); room < 0 {
			return fmt.Sprintf("%s and %d more", strings.Join(names[:i], ", "), len(names)-i)
		}
	}
	return strings.Join(names, ", ")
}

// setOn replaces what an earlier step of the reconcile advised. Controllers have advisories of their own.
func (a advisory) setOn(res acktypes.AWSResource) {
	isOurs := func(c *ackv1alpha1.Condition) bool {
		return c.Type == ackv1alpha1.ConditionTypeAdvisory && c.Reason != nil &&
			(*c.Reason == reasonGateOff || slices.ContainsFunc(topics[:], func(t topic) bool { return t.reason == *c.Reason }))
	}
	if i := slices.IndexFunc(res.Conditions(), isOurs); i >= 0 {
		if *res.Conditions()[i].Message == a.message {
			return
		}
		res.ReplaceConditions(slices.DeleteFunc(slices.Clone(res.Conditions()), isOurs))
	}
	if a.reason != "" {
		ackcondition.SetAdvisory(res, corev1.ConditionTrue, &a.message, &a.reason)
	}
}
