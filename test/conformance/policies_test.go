package conformance

import (
	"math/rand/v2"
	"strings"
	"testing"

	iam "github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	awspolicy "github.com/hashicorp/awspolicyequivalence"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/pkg/ignore"
)

// statementParts holds, for each member of a statement, spellings that mean the same and ones that nearly do.
var statementParts = [][]string{
	{``, `"Sid":""`, `"Sid":"A"`, `"Sid":"a"`},
	{`"Effect":"Allow"`, `"Effect":"allow"`, `"Effect":"Deny"`},
	{
		`"Action":"a"`, `"Action":["a"]`, `"Action":"A"`, `"Action":["a","b"]`, `"Action":["b","a"]`, `"Action":["a","a"]`, `"Action":["a","a","b"]`,
		`"Action":["a","b","b"]`, `"NotAction":"a"`, `"NotAction":["a"]`,
	},
	{``, `"Resource":[]`, `"Resource":""`, `"Resource":[""]`, `"Resource":"*"`, `"Resource":["*"]`, `"Resource":"\u002a"`, `"NotResource":"*"`},
	{
		``, `"Principal":{}`, `"Principal":""`, `"Principal":{"AWS":[]}`, `"Principal":{"AWS":""}`, `"Principal":"*"`, `"Principal":{"AWS":"*"}`,
		`"Principal":{"AWS":["*"]}`, `"Principal":"111122223333"`, `"Principal":"arn:aws:iam::111122223333:root"`, `"NotPrincipal":{"AWS":"111122223333"}`,
		`"Principal":{"AWS":"111122223333"}`, `"Principal":{"AWS":["arn:aws:iam::111122223333:root"]}`, `"Principal":{"AWS":"arn:aws-cn:iam::111122223333:root"}`,
		`"Principal":{"AWS":"arn:aws:iam::111122223333:role/root"}`, `"Principal":{"AWS":111122223333}`, `"Principal":{"Service":"s","AWS":[]}`,
		`"Principal":{"Service":["s"]}`,
	},
	{
		``, `"Condition":{}`, `"Condition":{"Bool":{}}`, `"Condition":{"Bool":{"k":true}}`, `"Condition":{"Bool":{"k":"true"}}`, `"Condition":{"Bool":{"k":["true"]}}`,
		`"Condition":{"Bool":{"k":[true]}}`, `"Condition":{"Bool":{"k":"True"}}`, `"Condition":{"Bool":{"K":true}}`, `"Condition":{"Bool":{"k":[]}}`,
		`"Condition":{"N":{"k":10}}`, `"Condition":{"N":{"k":"10"}}`, `"Condition":{"N":{"k":1e1}}`, `"Condition":{"N":{"k":"10.0"}}`,
		`"Condition":{"N":{"k":[10,2]}}`, `"Condition":{"N":{"k":["2","10"]}}`,
	},
}

func TestPropertyFormatAgreesWithTerraform(t *testing.T) {
	rules, err := ignore.Compile(&iam.Role{}, "format(spec.assumeRolePolicyDocument)")
	require.NoError(t, err)
	role := func(policy string) *iam.Role { return &iam.Role{Spec: iam.RoleSpec{AssumeRolePolicyDocument: &policy}} }
	isText := func(part string) bool { return strings.HasPrefix(part, `"Principal":"`) }
	random, verdicts := rand.New(rand.NewPCG(1, 1)), map[bool]int{}

	// policy puts one part in place, among others that the seed picks. The layout is random.
	policy := func(seed uint64, member int, part string) string {
		picks := rand.New(rand.NewPCG(seed, 0))
		all := make([]string, 1+picks.IntN(3))
		for i := range all {
			var members []string
			for m, parts := range statementParts {
				picked := parts[picks.IntN(len(parts))]
				if i == 0 && m == member {
					picked = part
				}
				if picked != "" {
					members = append(members, picked)
				}
			}
			random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
			all[i] = "{" + strings.Join(members, ", ") + "}"
		}
		random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		list := "[" + strings.Join(all, ",\n") + "]"
		if len(all) == 1 && random.IntN(2) == 0 {
			list = all[0]
		}
		return choose(random, `{"Version":"<2012|2012|2012|2012|2012|2012|2012|2008>-10-17","Statement":`) + list + "}"
	}
	for member, parts := range statementParts {
		for _, x := range parts {
			for _, y := range parts {
				for range 8 {
					seed := random.Uint64()
					a, b := policy(seed, member, x), policy(seed, member, y)
					want, err := awspolicy.PoliciesAreEquivalent(a, b)
					require.NoError(t, err)
					got, err := rules.Equal(role(a), role(b))
					require.NoError(t, err)
					verdicts[want]++
					// The judge takes any Principal that is a string for any other, or for none. We take no account for one in two partitions.
					if want && (x != y && (isText(x) || isText(y)) || strings.Contains(a+b, "arn:aws:") && strings.Contains(a+b, "arn:aws-cn:")) {
						continue
					}
					if !assert.Equal(t, want, got, "%s and %s in\n%s\n%s", x, y, a, b) {
						break
					}
				}
			}
		}
	}
	assert.Greater(t, min(verdicts[true], verdicts[false]), 500)
}
