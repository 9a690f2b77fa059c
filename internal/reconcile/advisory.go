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
	heldBack:    {"EditNotFollowed", "The controller holds back an edit of these fields: "},
	notLearnt:   {"DriftReturns", "AWS keeps elements that the spec does not declare; to leave them, add: "},
	ignored:     {"DriftIgnored", "AWS differs from the spec where these rules apply, and is left as it is: "},
	learnt:      {"FormLearnt", "AWS keeps these fields in a form of its own, which is learnt: "},
}

const (
	overruled = iota
	reclaimed
	notFollowed
	heldBack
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

// advise words what the last read and the last Update have shown.
func (m *manager) advise(ctx context.Context) {
	p := &m.pass
	var named [len(topics)][]string
	named[overruled] = p.rules.Overruled
	if p.reclaimed {
		named[reclaimed] = []string{record.Annotation}
	}
	named[notFollowed], named[heldBack] = specPaths(p.action.NotFollowed), specPaths(p.action.HeldBack)
	// While a resource is being created, its spec has yet to be applied.
	if !p.record.Creating() {
		named[ignored] = p.merged.Drifted
	}
	for _, f := range p.merged.Fields {
		switch {
		case f.Strangers && slices.Contains(p.action.Returning, f.Name()):
			named[notLearnt] = append(named[notLearnt], "undeclared("+f.Path+") or learn("+f.Path+")")
		case !f.Edited && (f.Rests || f.Formed):
			named[learnt] = append(named[learnt], f.Path)
		}
	}
	p.advisory = compose(named)
	m.factory.reporter.advised(ctx, p.base, p.advisory, named[ignored] != nil && !p.counted)
	m.factory.reporter.unapplied.set(p.base, len(named[notFollowed])+len(named[heldBack]))
	p.counted = p.counted || named[ignored] != nil
}

func specPaths(names []string) (paths []string) {
	for _, name := range names {
		paths = append(paths, "spec."+name)
	}
	return paths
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
