package conformance

import (
	"cmp"
	"net/netip"
	"slices"

	ec2 "github.com/aws-controllers-k8s/ec2-controller/apis/v1alpha1"
	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	account = "111122223333"
	groupID = "sg-self"
)

// identified gives a security group the status without which its controller compares no rules.
func identified(o client.Object) client.Object {
	if group, is := o.(*ec2.SecurityGroup); is {
		group.Status.ID = new(groupID)
		group.Status.ACKResourceMetadata = &ackv1alpha1.ResourceMetadata{OwnerAccountID: new(ackv1alpha1.AWSAccountID(account))}
	}
	return o
}

// regroup puts a security group's rules into the form in which EC2 returns them.
func regroup(o client.Object) {
	if group, is := o.(*ec2.SecurityGroup); is {
		group.Spec.IngressRules, group.Spec.EgressRules = grouped(group.Spec.IngressRules), grouped(group.Spec.EgressRules)
	}
}

func grouped(permissions []*ec2.IPPermission) (groups []*ec2.IPPermission) {
	names := map[string]string{"1": "icmp", "6": "tcp", "17": "udp", "58": "icmpv6"}
	for _, p := range permissions {
		p.IPProtocol = new(cmp.Or(names[*p.IPProtocol], *p.IPProtocol))
		if !slices.Contains([]string{"icmp", "tcp", "udp", "icmpv6"}, *p.IPProtocol) {
			p.FromPort, p.ToPort = nil, nil
		}
		for _, grant := range p.IPRanges {
			grant.CIDRIP = new(netip.MustParsePrefix(*grant.CIDRIP).Masked().String())
		}
		for _, grant := range p.UserIDGroupPairs {
			grant.GroupID, grant.UserID = cmp.Or(grant.GroupID, new(groupID)), cmp.Or(grant.UserID, new(account))
		}

		i := slices.IndexFunc(groups, func(g *ec2.IPPermission) bool {
			return *g.IPProtocol == *p.IPProtocol && ptr.Equal(g.FromPort, p.FromPort) && ptr.Equal(g.ToPort, p.ToPort)
		})
		if i < 0 {
			groups = append(groups, p)
			continue
		}
		g := groups[i]
		g.IPRanges, g.IPv6Ranges = append(g.IPRanges, p.IPRanges...), append(g.IPv6Ranges, p.IPv6Ranges...)
		g.PrefixListIDs, g.UserIDGroupPairs = append(g.PrefixListIDs, p.PrefixListIDs...), append(g.UserIDGroupPairs, p.UserIDGroupPairs...)
	}
	return groups
}
