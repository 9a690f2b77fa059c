package convention

import (
	"slices"
	"strings"

	"github.com/ack-ignore/ackignore/internal/value"
)

// The members between which a Bounded size has to lie.
const (
	MinSize = "minSize"
	MaxSize = "maxSize"
)

// serviceRows are those of services that have only one or two.
var serviceRows = []row{
	// EKS and Auto Scaling refuse a size outside the limits of the same request.
	{object: "minSize maxSize desiredSize", apply: func(f *Facts, _ *value.Shape) { f.Bounded = "desiredSize" }},
	{object: "minSize maxSize desiredCapacity", apply: func(f *Facts, _ *value.Shape) { f.Bounded = "desiredCapacity" }},

	// KMS.
	{object: "policy bypassPolicyLockoutSafetyCheck", apply: func(f *Facts, key *value.Shape) {
		f.edit(key, "policy", func(policy *Facts, _ *value.Shape) { policy.Unmanaged = true })
	}},

	// IAM's roles, users and groups.
	{object: "inlinePolicies policies", apply: func(f *Facts, holder *value.Shape) {
		f.edit(holder, "inlinePolicies", func(policies *Facts, _ *value.Shape) { policies.elements = &Facts{URLDecoded: true} })
	}},

	// SQS encrypts in one way.
	{object: "kmsMasterKeyID sqsManagedSSEEnabled", apply: exclude("kmsMasterKeyID sqsManagedSSEEnabled")},

	// WAF's actions, the overrides of a rule group's, and what a rule looks for and where.
	{object: "allow block", apply: oneChoice},
	{object: "count none", apply: oneChoice},
	{object: "action overrideAction", apply: exclude("action overrideAction")},
	{object: "byteMatchStatement geoMatchStatement", apply: func(f *Facts, s *value.Shape) { exclude(strings.Join(s.Names(), " "))(f, s) }},
	{object: "queryString uriPath", apply: oneChoice},
	{object: "all", apply: choices("all")},
}

// oneChoice is for an object that has just one of its members, which are objects that may be empty.
func oneChoice(f *Facts, s *value.Shape) {
	if !slices.ContainsFunc(s.Keys, func(k value.Key) bool { return k.Field.Shape.Kind.IsLeaf() }) {
		all := strings.Join(s.Names(), " ")
		exclude(all)(f, s)
		choices(all)(f, s)
	}
}

// choices returns a row's function for members that mean something even when they are empty objects.
func choices(names string) func(*Facts, *value.Shape) {
	return func(f *Facts, s *value.Shape) {
		f.edit(s, names, func(member *Facts, shape *value.Shape) { member.Choice = shape.Kind.IsObject() })
	}
}
