package conformance

import (
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	iam "github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/pkg/ignore"
)

func explain(t *testing.T, text string, declared, live client.Object) ([]ignore.Difference, error) {
	rules, err := ignore.Compile(declared, text)
	require.NoError(t, err)
	return rules.Explain(declared, live)
}

func TestSuggestedRulesCoverTheirDifferences(t *testing.T) {
	for _, c := range loadCases(t) {
		if c.Refused != "" {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			declared, live := c.objects(t)
			for _, rules := range []string{c.Rules, ""} {
				differences, err := explain(t, rules, declared, live)
				require.NoError(t, err)
				for _, d := range slices.DeleteFunc(differences, func(d ignore.Difference) bool { return d.Rules != nil }) {
					after, err := explain(t, rules+"\n"+d.Suggested, declared, live)
					require.NoError(t, err, d.Suggested)
					assert.False(t, slices.ContainsFunc(after, func(left ignore.Difference) bool {
						return left.Rules == nil && reflect.DeepEqual(left.Declared, d.Declared) && reflect.DeepEqual(left.Live, d.Live) &&
							left.Path == d.Path
					}), d.Suggested)
					// Any rule brings a list's conventions into force, and those may leave no difference to cover.
					isCovered := slices.ContainsFunc(after, func(left ignore.Difference) bool { return slices.Contains(left.Rules, d.Suggested) })
					isLeft := slices.ContainsFunc(after, func(left ignore.Difference) bool { return strings.HasPrefix(left.Path, d.Path) })
					assert.True(t, isCovered || !isLeft, d.Suggested)
				}
			}
		})
	}
}

func TestLabelsFollowKey(t *testing.T) {
	c := testCase{
		Kind:     "Bucket",
		Declared: []byte(`{lifecycle: {rules: [{id: a, status: Enabled, filter: {prefix: "a *"}}]}}`),
		Live:     []byte(`{lifecycle: {rules: [{id: a, status: Disabled, filter: {prefix: "a *"}}]}}`),
	}
	declared, live := c.objects(t)
	differences, err := explain(t, "key(spec.lifecycle.rules, filter.prefix)", declared, live)
	require.NoError(t, err)
	require.Len(t, differences, 1)
	assert.Equal(t, `spec.lifecycle.rules[filter.prefix="a \*"].status`, differences[0].Path)
}

func TestParentsOfIgnoredElementsAreNotCutDown(t *testing.T) {
	for field, c := range map[string]testCase{
		"spec.cors.corsRules": {
			Kind: "Bucket", Rules: `spec.cors.corsRules[*].allowedOrigins["org-*"]`,
			Declared: []byte(`{cors: {corsRules: [{allowedMethods: [PUT], allowedOrigins: [a]}]}}`),
			Live:     []byte(`{cors: {corsRules: [{allowedMethods: [GET], allowedOrigins: [a, org-1]}]}}`),
		},
		"spec.policy": {
			Kind: "Queue", Rules: `spec.policy.@json.Statement[*].NotAction["org:*"]`,
			Declared: []byte(`{policy: '{"Statement":[{"Sid":"New","Effect":"Allow","Action":"a"}]}'}`),
			Live:     []byte(`{policy: '{"Statement":[{"Sid":"Old","Effect":"Allow","NotAction":["b","org:x"]}]}'}`),
		},
	} {
		declared, live := c.objects(t)
		_, err := explain(t, c.Rules, declared, live)
		require.ErrorContains(t, err, field+", under rule")
		assert.ErrorContains(t, err, "keep it in the spec")
	}
}

func TestGroupsInGrantsAreKnownByIDOrName(t *testing.T) {
	c := testCase{
		Kind:     "SecurityGroup",
		Declared: []byte(`{ingressRules: [{ipProtocol: "-1", userIDGroupPairs: [{groupName: a}, {groupName: b}, {description: self}, {groupID: sg-2}]}]}`),
		Live:     []byte(`{ingressRules: [{ipProtocol: "-1", userIDGroupPairs: [{groupID: sg-self, description: self}, {groupID: sg-2, groupName: c}]}]}`),
	}
	declared, live := c.objects(t)
	differences, err := explain(t, "undeclared(spec.ingressRules)", declared, live)
	require.NoError(t, err)
	require.Len(t, differences, 2)
	assert.Contains(t, encode(differences[0].Declared), `{"groupName":"a"}`)
	assert.Contains(t, encode(differences[1].Declared), `{"groupName":"b"}`)
}

// The IAM controller URL-decodes an inline policy before it sends it.
func TestSomeoneElsesStatementSurvivesIAMsDecoding(t *testing.T) {
	const ours, theirs = `{"Effect":"Allow","Action":"a"}`, `{"Effect":"Deny","Resource":"a+b%20c"}`
	role := func(statement string) *iam.Role {
		return &iam.Role{Spec: iam.RoleSpec{InlinePolicies: map[string]*string{"p": new(`{"Statement":[` + statement + `]}`)}}}
	}
	for _, text := range []string{"undeclared(spec.inlinePolicies)", "spec.inlinePolicies.p.@json.Statement[Effect=Deny]"} {
		rules, err := ignore.Compile(&iam.Role{}, text)
		require.NoError(t, err)
		merged, err := rules.Merge(role(ours), role(theirs))
		require.NoError(t, err)
		received, err := url.QueryUnescape(*merged.Desired.Spec.InlinePolicies["p"])
		require.NoError(t, err)
		assert.JSONEq(t, `{"Statement":[`+ours+","+theirs+`]}`, received)
	}
}
