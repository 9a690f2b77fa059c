//go:build e2e

package e2e

import (
	"fmt"
	"strings"

	"github.com/aws-controllers-k8s/ec2-controller/apis/v1alpha1"
	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/stretchr/testify/assert"
)

const (
	authorize = "AuthorizeSecurityGroupIngress"
	revoke    = "RevokeSecurityGroupIngress"

	// The grants of withGroup and outsiderGrants, as liveGrants gives them.
	openSSH, ownHTTPS, theirSSH = "22 0.0.0.0/0", "443 10.1.0.0/16 web", "22 10.9.0.0/16 theirs"
	// narrowedSSH is what narrowSSH leaves.
	narrowedSSH = "22 10.0.0.0/8"
)

// groupWorld has a security group.
type groupWorld struct {
	networkWorld
	group *v1alpha1.SecurityGroup
}

// withGroup submits a group that opens SSH to all, and HTTPS to a few.
func withGroup(w networkWorld, name, rules string) groupWorld {
	group := declare[*v1alpha1.SecurityGroup](w.world, rules, `
description: web
ingressRules:
  - {ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 0.0.0.0/0}]}
  - {ipProtocol: tcp, fromPort: 443, toPort: 443, ipRanges: [{cidrIP: 10.1.0.0/16, description: web}]}`)
	group.Name, group.Spec.Name, group.Spec.VPCID = name, new(w.name+"-"+name), w.vpc
	w.submit(group)
	return groupWorld{w, group}
}

// withUnreadyPeer submits a group that cannot be created until makeReady, since it refers to a VPC that is missing.
func withUnreadyPeer(w networkWorld) groupWorld {
	peer := declare[*v1alpha1.SecurityGroup](w.world, "", "{description: bastion, vpcRef: {from: {name: missing}}}")
	peer.Name, peer.Spec.Name = "bastion", new(w.name+"-bastion")
	w.submit(peer)
	return groupWorld{w, peer}
}

func (w groupWorld) makeReady() {
	w.edit(func(g *v1alpha1.SecurityGroup) { g.Spec.VPCRef, g.Spec.VPCID = nil, w.vpc })
}

func (w groupWorld) edit(change func(*v1alpha1.SecurityGroup)) { edit(w.world, w.group, change) }

func narrowSSH(g *v1alpha1.SecurityGroup) {
	g.Spec.IngressRules[0].IPRanges[0].CIDRIP = new("10.0.0.0/8")
}

func narrowSSHToPeer(g *v1alpha1.SecurityGroup) {
	peer := &ackv1alpha1.AWSResourceReferenceWrapper{From: &ackv1alpha1.AWSResourceReference{Name: new("bastion")}}
	g.Spec.IngressRules[0].IPRanges = nil
	g.Spec.IngressRules[0].UserIDGroupPairs = []*v1alpha1.UserIDGroupPair{{GroupRef: peer}}
}

func dropSSH(g *v1alpha1.SecurityGroup) { g.Spec.IngressRules = g.Spec.IngressRules[1:] }

func (w groupWorld) id() string { return *w.stored(w.group).(*v1alpha1.SecurityGroup).Status.ID }

// outsiderGrants adds to the permission that the owner's SSH is in, where an edit is most likely to take it along.
func (w groupWorld) outsiderGrants() {
	must(w.ec2.AuthorizeSecurityGroupIngress(w.t.Context(), &ec2.AuthorizeSecurityGroupIngressInput{
		GroupId: new(w.id()),
		IpPermissions: []ec2types.IpPermission{{
			IpProtocol: new("tcp"), FromPort: new(int32(22)), ToPort: new(int32(22)),
			IpRanges: []ec2types.IpRange{{CidrIp: new("10.9.0.0/16"), Description: new("theirs")}},
		}},
	}))(w.world)
}

func (w groupWorld) outsiderRevokesSSH() {
	must(w.ec2.RevokeSecurityGroupIngress(w.t.Context(), &ec2.RevokeSecurityGroupIngressInput{
		GroupId: new(w.id()),
		IpPermissions: []ec2types.IpPermission{{
			IpProtocol: new("tcp"), FromPort: new(int32(22)), ToPort: new(int32(22)), IpRanges: []ec2types.IpRange{{CidrIp: new("0.0.0.0/0")}},
		}},
	}))(w.world)
}

// liveGrants gives the port, the source and the description of each.
func (w groupWorld) liveGrants() (grants []string) {
	found := must(w.ec2.DescribeSecurityGroups(w.t.Context(), &ec2.DescribeSecurityGroupsInput{GroupIds: []string{w.id()}}))(w.world)
	for _, permission := range found.SecurityGroups[0].IpPermissions {
		add := func(source, description *string) {
			grants = append(grants, strings.TrimSpace(fmt.Sprintln(*permission.FromPort, *source, aws.ToString(description))))
		}
		for _, grant := range permission.IpRanges {
			add(grant.CidrIp, grant.Description)
		}
		for _, grant := range permission.UserIdGroupPairs {
			add(grant.GroupId, grant.Description)
		}
	}
	return grants
}

func (w groupWorld) assertGrants(want ...string) {
	w.t.Helper()
	assert.ElementsMatch(w.t, want, w.liveGrants(), w.group.Name)
}
