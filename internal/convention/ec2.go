package convention

import (
	"cmp"
	"net/netip"
	"strings"

	"github.com/ack-ignore/ackignore/internal/value"
)

const (
	grantLists   = "ipRanges ipv6Ranges prefixListIDs userIDGroupPairs"
	grantSources = "cidrIP cidrIPv6 prefixListID groupID"
	destinations = "destinationCIDRBlock destinationIPv6CIDRBlock destinationPrefixListID"
	routeTargets = "carrierGatewayID coreNetworkARN egressOnlyInternetGatewayID gatewayID instanceID localGatewayID " +
		"natGatewayID networkInterfaceID transitGatewayID vpcEndpointID vpcPeeringConnectionID"
)

var ec2Rows = []row{
	{list: "ipProtocol fromPort toPort ipRanges", apply: permissions},
	{list: "destinationCIDRBlock gatewayID", apply: func(f *Facts, route *value.Shape) {
		f.identify(route, destinations)
		f.Respell, f.Implicit = respellRoute, having("gatewayID", "local")
		f.elements.edit(route, destinations, masked)
		exclude(routeTargets)(f.elements, route)
		f.elements.Echoes = true // An instance comes with its interface, and an interface with its instance.
	}},
	{list: "ruleNumber egress ruleAction", apply: func(f *Facts, entry *value.Shape) {
		f.identify(entry, "ruleNumber egress")
		f.Implicit = having("ruleNumber", "32767")
		f.elements.Pivot = "protocol" // Ports and ICMP codes belong to one protocol.
		f.elements.edit(entry, "cidrBlock ipv6CIDRBlock", masked)
		f.elements.edit(entry, "ruleAction", func(action *Facts, _ *value.Shape) { action.Canonical = lowerCase })
		exclude("cidrBlock ipv6CIDRBlock")(f.elements, entry)
	}},
	{list: "networkACLAssociationID subnetID", apply: func(f *Facts, association *value.Shape) {
		f.Set = true
		f.elements.edit(association, "networkACLAssociationID networkACLID", filled)
	}},
}

// permissions makes each grant an element: its protocol, its ports and one source.
func permissions(f *Facts, permission *value.Shape) {
	f.identify(permission, "ipProtocol fromPort toPort")
	f.elements.edit(permission, "ipProtocol", func(protocol *Facts, _ *value.Shape) { protocol.Canonical = protocolName })
	f.Grants, f.Respell = keys(permission, grantLists), respellPermission
	for _, list := range f.Grants {
		for _, source := range keys(list.Field.Shape.Element, grantSources) {
			f.Identity.Members = append(f.Identity.Members, value.Path{list, source})
		}
	}
	f.Identity.Variant = func(element value.Value) (string, bool) {
		for _, list := range f.Grants {
			if grants := element.Get(list); !grants.Absent() {
				if grant := grants.Index(0); !grant.Member("groupID").Exists() {
					// Between groups that refer to each other, the controller goes on with a reference unresolved.
					return list.Name + grant.Member("groupName").Text() + grant.Member("groupRef").Member("from").Member("name").Text(), true
				}
				return list.Name, true
			}
		}
		return "", true
	}
	f.elements.edit(permission, grantLists, func(list *Facts, s *value.Shape) {
		list.Part, list.elements.Part, list.Identity = true, true, &Identity{}
		list.elements.edit(s.Element, grantSources, func(source *Facts, _ *value.Shape) { source.Identifies = true })
		list.elements.edit(s.Element, "cidrIP cidrIPv6", masked)
		list.elements.edit(s.Element, "userID groupName vpcID peeringStatus vpcPeeringConnectionID", filled)
	})
}

var protocolNames = map[string]string{"1": "icmp", "6": "tcp", "17": "udp", "58": "icmpv6"}

func protocolName(v value.Value) string { return cmp.Or(protocolNames[v.Text()], lowerCase(v)) }

func respellPermission(permission value.Value, of Resource) (value.Value, bool) {
	var changes []value.Change
	key := permission.KeyOf("ipProtocol")
	written := permission.Get(key)
	protocol := protocolName(written)
	if protocol != written.Text() {
		changes = append(changes, value.Change{Key: key, Value: written.WithText(protocol)})
	}
	if protocol != "" && protocol != "tcp" && protocol != "udp" && protocol != "icmp" {
		for _, name := range []string{"fromPort", "toPort"} {
			if port := permission.Member(name); port.Exists() && (protocol != "icmpv6" || port.Text() == "-1") {
				changes = append(changes, value.Change{Key: permission.KeyOf(name)})
			}
		}
	}
	// A pair that names no group means the group itself.
	key = permission.KeyOf("userIDGroupPairs")
	if pairs := permission.Get(key); pairs.Len() == 1 {
		if id := pairs.Index(0).Member("groupID").Text(); id != "" && id == of.Live.Member("status").Member("id").Text() {
			itself := pairs.Index(0).Set("groupID", value.Value{}).Set("groupName", value.Value{}).Set("groupRef", value.Value{})
			changes = append(changes, value.Change{Key: key, Value: pairs.WithElements(1, func(int) value.Value { return itself })})
		}
	}
	if changes == nil {
		return permission, false
	}
	return permission.With(changes...), true
}

// respellRoute moves an endpoint to where the controller's read puts it. EC2 itself reports it as a gateway.
func respellRoute(route value.Value, _ Resource) (value.Value, bool) {
	gateway := route.Member("gatewayID")
	if !strings.HasPrefix(gateway.Text(), "vpce-") || !route.Shape().Has("vpcEndpointID") {
		return route, false
	}
	return route.Set("vpcEndpointID", gateway).Set("gatewayID", value.Value{}), true
}

func having(member, text string) func(value.Value) bool {
	return func(element value.Value) bool { return element.Member(member).Text() == text }
}

func masked(f *Facts, _ *value.Shape) {
	f.Canonical = func(v value.Value) string {
		prefix, err := netip.ParsePrefix(v.Text())
		if err != nil || prefix.Addr().Is4() && prefix == prefix.Masked() {
			return v.Text()
		}
		return prefix.Masked().String()
	}
}

func filled(f *Facts, _ *value.Shape) { f.Filled = true }

func lowerCase(v value.Value) string { return strings.ToLower(v.Text()) }
