//go:build e2e

package e2e

import (
	"testing"

	"github.com/aws-controllers-k8s/ec2-controller/apis/v1alpha1"
	"github.com/stretchr/testify/assert"
)

// The controller changes a description by revoking the grant and authorising it again. Between the two it looks
// as if someone else had removed it, which onchange would leave so.
func TestAGrantSurvivesAFailedAuthorise(t *testing.T) {
	t.Parallel()
	story := func(description *string, want string) func(*testing.T) {
		return func(t *testing.T) {
			w := startSharedGroup(t, "onchange(spec.ingressRules)")
			w.proxy.refuseOnce(authorize, "RequestLimitExceeded")
			w.edit(func(g *v1alpha1.SecurityGroup) { g.Spec.IngressRules[1].IPRanges[0].Description = description })
			w.awaitRest(w.group)
			w.assertGrants(openSSH, want, theirSSH)
			w.assertCalls("CidrIp", revoke+" 10.1.0.0/16", authorize+" 10.1.0.0/16", authorize+" 10.1.0.0/16")
			w.assertAsDeclared(w.group, 1)
			assert.Zero(t, w.controller.Metric(unappliedEdits))
		}
	}
	sideBySide(t, map[string]func(*testing.T){
		"its description is edited":  story(new("shop"), "443 10.1.0.0/16 shop"),
		"its description is removed": story(nil, "443 10.1.0.0/16"),
	})
}
