//go:build e2e

package e2e

import (
	"fmt"
	"testing"

	"github.com/aws-controllers-k8s/ec2-controller/apis/v1alpha1"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// forEachRule runs a story under both ways of leaving someone else's elements alone.
func forEachRule(t *testing.T, undeclared, selector string, story func(t *testing.T, rules string)) {
	t.Parallel()
	t.Run("undeclared", func(t *testing.T) { story(t, undeclared) })
	t.Run("selector", func(t *testing.T) { story(t, selector) })
}

// networkWorld has a VPC, and an outsider's EC2 client.
type networkWorld struct {
	*world
	ec2 *ec2.Client
	vpc *string
}

func newNetworkWorld(t *testing.T) networkWorld {
	return withNetwork(newServiceWorld(t, "ec2"))
}

func withNetwork(w *world) networkWorld {
	outsider := ec2.NewFromConfig(w.outsider)
	return networkWorld{w, outsider, must(outsider.CreateVpc(w.t.Context(), &ec2.CreateVpcInput{CidrBlock: new("172.20.0.0/16")}))(w).Vpc.VpcId}
}

func TestASecurityGroupIsShared(t *testing.T) {
	forEachRule(t, "undeclared(spec.ingressRules)", "spec.ingressRules[*].ipRanges[description=lb-*]", func(t *testing.T, rules string) {
		w := newNetworkWorld(t)
		group := declare[*v1alpha1.SecurityGroup](w.world, rules, `
description: web
ingressRules:
  - {ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 0.0.0.0/0}]}
  - {ipProtocol: tcp, fromPort: 443, toPort: 443, ipRanges: [{cidrIP: 10.1.0.0/16}]}`)
		group.Spec.Name, group.Spec.VPCID = &w.name, w.vpc
		w.create(group)
		w.proxy.takeCalls()
		id := w.stored(group).(*v1alpha1.SecurityGroup).Status.ID
		live := func() []ec2types.IpPermission {
			return must(w.ec2.DescribeSecurityGroups(t.Context(), &ec2.DescribeSecurityGroupsInput{GroupIds: []string{*id}}))(w.world).SecurityGroups[0].IpPermissions
		}

		for _, port := range []int32{22, 443, 8080} {
			must(w.ec2.AuthorizeSecurityGroupIngress(t.Context(), &ec2.AuthorizeSecurityGroupIngressInput{GroupId: id, IpPermissions: []ec2types.IpPermission{{
				IpProtocol: new("tcp"), FromPort: &port, ToPort: &port, IpRanges: []ec2types.IpRange{{CidrIp: new("10.9.0.0/16"), Description: new("lb-shared")}},
			}}}))(w.world)
		}
		require.Len(t, live(), 3, "moto groups grants by port, as EC2 does")
		w.awaitRest(group)
		w.assertWrites()

		edit(w.world, group, func(g *v1alpha1.SecurityGroup) {
			g.Spec.IngressRules[1].IPRanges = append(g.Spec.IngressRules[1].IPRanges, &v1alpha1.IPRange{CIDRIP: new("10.2.0.0/16")})
		})
		w.awaitRest(group)
		w.assertCalls("CidrIp", "AuthorizeSecurityGroupIngress 10.2.0.0/16")

		w.controller.Kill()
		edit(w.world, group, func(g *v1alpha1.SecurityGroup) { g.Spec.IngressRules[0].IPRanges[0].CIDRIP = new("10.0.0.0/8") })
		w.controller.Start()
		w.awaitRest(group)
		w.assertCalls("CidrIp", "RevokeSecurityGroupIngress 0.0.0.0/0", "AuthorizeSecurityGroupIngress 10.0.0.0/8")

		edit(w.world, group, func(g *v1alpha1.SecurityGroup) { g.Spec.IngressRules = g.Spec.IngressRules[:1] })
		w.awaitRest(group)
		w.assertCalls("CidrIp", "RevokeSecurityGroupIngress 10.1.0.0/16 10.2.0.0/16")

		var grants []string
		for _, permission := range live() {
			for _, grant := range permission.IpRanges {
				grants = append(grants, fmt.Sprint(*permission.FromPort, " ", *grant.CidrIp))
			}
		}
		assert.ElementsMatch(t, []string{"22 10.0.0.0/8", "22 10.9.0.0/16", "443 10.9.0.0/16", "8080 10.9.0.0/16"}, grants)
		w.assertAsDeclared(group, 3)
	})
}

func TestARouteTableIsShared(t *testing.T) {
	forEachRule(t, "undeclared(spec.routes)", "spec.routes[destinationCIDRBlock=10.9.*]", func(t *testing.T, rules string) {
		w := newNetworkWorld(t)
		gateway := must(w.ec2.CreateInternetGateway(t.Context(), &ec2.CreateInternetGatewayInput{}))(w.world).InternetGateway.InternetGatewayId
		transit := must(w.ec2.CreateTransitGateway(t.Context(), &ec2.CreateTransitGatewayInput{}))(w.world).TransitGateway.TransitGatewayId
		table := declare[*v1alpha1.RouteTable](w.world, rules, "routes: [{destinationCIDRBlock: 10.1.0.0/16}]")
		table.Spec.VPCID, table.Spec.Routes[0].GatewayID = w.vpc, gateway
		w.create(table)
		w.assertCalls("DestinationCidrBlock", "CreateRouteTable", "CreateRoute 10.1.0.0/16")
		id := w.stored(table).(*v1alpha1.RouteTable).Status.RouteTableID

		must(w.ec2.CreateRoute(t.Context(), &ec2.CreateRouteInput{RouteTableId: id, DestinationCidrBlock: new("10.9.0.0/16"), GatewayId: gateway}))(w.world)
		w.awaitRest(table)
		w.assertWrites()

		edit(w.world, table, func(r *v1alpha1.RouteTable) { r.Spec.Routes[0].DestinationCIDRBlock = new("10.2.0.0/16") })
		w.awaitRest(table)
		w.assertCalls("DestinationCidrBlock", "DeleteRoute 10.1.0.0/16", "CreateRoute 10.2.0.0/16")

		edit(w.world, table, func(r *v1alpha1.RouteTable) {
			r.Spec.Routes[0].GatewayID, r.Spec.Routes[0].TransitGatewayID = nil, transit
		})
		w.awaitRest(table)
		w.assertCalls("DestinationCidrBlock", "DeleteRoute 10.2.0.0/16", "CreateRoute 10.2.0.0/16")

		targets := map[string]string{}
		for _, route := range must(w.ec2.DescribeRouteTables(t.Context(), &ec2.DescribeRouteTablesInput{RouteTableIds: []string{*id}}))(w.world).RouteTables[0].Routes {
			targets[*route.DestinationCidrBlock] = aws.ToString(route.GatewayId) + aws.ToString(route.TransitGatewayId)
		}
		assert.Equal(t, map[string]string{"172.20.0.0/16": "local", "10.2.0.0/16": *transit, "10.9.0.0/16": *gateway}, targets)
		w.assertAsDeclared(table, 2)
	})
}

func TestANetworkACLIsShared(t *testing.T) {
	forEachRule(t, "undeclared(spec.entries)", "spec.entries[ruleAction=deny]", func(t *testing.T, rules string) {
		w := newNetworkWorld(t)
		acl := declare[*v1alpha1.NetworkACL](w.world, rules, `
entries:
  - {ruleNumber: 100, egress: false, ruleAction: allow, protocol: "-1", cidrBlock: 10.1.0.0/16}
  - {ruleNumber: 100, egress: true, ruleAction: allow, protocol: "-1", cidrBlock: 0.0.0.0/0}`)
		acl.Spec.VPCID = w.vpc
		w.create(acl)
		w.assertCalls("RuleNumber", "CreateNetworkAcl", "CreateNetworkAclEntry 100", "CreateNetworkAclEntry 100")
		id := w.stored(acl).(*v1alpha1.NetworkACL).Status.ID

		must(w.ec2.CreateNetworkAclEntry(t.Context(), &ec2.CreateNetworkAclEntryInput{
			NetworkAclId: id, RuleNumber: new(int32(9)), Egress: new(false), RuleAction: "deny", Protocol: new("-1"), CidrBlock: new("10.1.0.0/16"),
		}))(w.world)
		w.awaitRest(acl)
		w.assertWrites()

		edit(w.world, acl, func(a *v1alpha1.NetworkACL) { a.Spec.Entries[0].RuleNumber = new(int64(110)) })
		w.awaitRest(acl)
		w.assertCalls("RuleNumber", "CreateNetworkAclEntry 110", "DeleteNetworkAclEntry 100")

		var entries []string
		for _, entry := range must(w.ec2.DescribeNetworkAcls(t.Context(), &ec2.DescribeNetworkAclsInput{NetworkAclIds: []string{*id}}))(w.world).NetworkAcls[0].Entries {
			entries = append(entries, fmt.Sprint(*entry.RuleNumber, *entry.Egress, " ", entry.RuleAction))
		}
		assert.ElementsMatch(t, []string{"9 false deny", "110 false allow", "100 true allow"}, entries)
		w.assertAsDeclared(acl, 1)
	})
}
