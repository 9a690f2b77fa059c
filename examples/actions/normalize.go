// Package actions stops the false drift of an ELBv2 Rule's actions (aws-controllers-k8s/elbv2-controller#101).
// The rules in manifests/rule.yaml cover what concerns one field, and Normalize what spans several.
package actions

import (
	"cmp"
	"slices"

	"github.com/aws-controllers-k8s/elbv2-controller/apis/v1alpha1"
	"k8s.io/utils/ptr"
)

// Normalize rewrites a Rule's actions into the form that ELBv2 gives all equivalent ones.
func Normalize(rule *v1alpha1.Rule) {
	actions := slices.DeleteFunc(rule.Spec.Actions, func(action *v1alpha1.Action) bool { return action == nil })
	for i, action := range actions {
		// Several actions come back in any order with a number each, and a single one without.
		action.Order = cmp.Or(action.Order, new(int64(i+1)))
		normalizeTarget(action)
	}
	slices.SortStableFunc(actions, func(a, b *v1alpha1.Action) int { return cmp.Compare(*a.Order, *b.Order) })
	rule.Spec.Actions = actions
}

// normalizeTarget writes a single target group both ways, as ELBv2 does.
func normalizeTarget(action *v1alpha1.Action) {
	forward := action.ForwardConfig
	if forward == nil {
		if arn := action.TargetGroupARN; arn != nil {
			action.ForwardConfig = &v1alpha1.ForwardActionConfig{TargetGroups: []*v1alpha1.TargetGroupTuple{{TargetGroupARN: arn}}}
		}
		return
	}
	if groups := forward.TargetGroups; len(groups) == 1 && groups[0] != nil {
		action.TargetGroupARN = cmp.Or(action.TargetGroupARN, groups[0].TargetGroupARN)
	}
	// A duration means nothing while stickiness is off.
	if sticky := forward.TargetGroupStickinessConfig; sticky != nil && !ptr.Deref(sticky.Enabled, false) {
		*sticky = v1alpha1.TargetGroupStickinessConfig{Enabled: new(false)}
	}
}
