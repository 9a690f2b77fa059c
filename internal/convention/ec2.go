package convention

import (
	"strings"

	"github.com/ack-ignore/ackignore/internal/value"
)

// permissions makes each grant an element: its protocol, its ports and one source. The grants are the lists in a
// permission, and their sources what identifies those lists' elements.
func permissions(list, permission *spot) bool {
	if list.Identity == nil || !permission.shape.Has("ipProtocol", "userIDGroupPairs") {
		return false
	}
	for _, k := range keys(permission.shape, "ipRanges ipv6Ranges prefixListIDs userIDGroupPairs") {
		grants := permission.member(k.Name)
		if grants.Identity == nil {
			continue
		}
		list.Grants = append(list.Grants, k)
		list.Identity.Members = append(list.Identity.Members, append(value.Path{k}, grants.Identity.Members[0]...))
		grants.Part, grants.each().Part, grants.Identity, grants.Set = true, true, &Identity{}, false
	}
	list.Respell = respellPermission
	list.Identity.Variant = func(permission value.Value) (string, bool) { return sortOfGrant(list.Grants, permission), true }
	return true
}

func sortOfGrant(lists []value.Key, permission value.Value) string {
	for _, list := range lists {
		if grants := permission.Get(list); !grants.Absent() {
			if grant := grants.Index(0); !grant.Member("groupID").Exists() {
				// Between groups that refer to each other, the controller goes on with a reference unresolved.
				return list.Name + grant.Member("groupName").Text() + grant.Member("groupRef").Member("from").Member("name").Text()
			}
			return list.Name
		}
	}
	return ""
}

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

func routes(list, route *spot) bool {
	list.Respell = respellRoute
	return route.shape.Has("gatewayID")
}

// respellRoute moves an endpoint to where the controller's read puts it. EC2 itself reports it as a gateway.
func respellRoute(route value.Value, _ Resource) (value.Value, bool) {
	gateway := route.Member("gatewayID")
	if !strings.HasPrefix(gateway.Text(), "vpce-") || !route.Shape().Has("vpcEndpointID") {
		return route, false
	}
	return route.Set("vpcEndpointID", gateway).Set("gatewayID", value.Value{}), true
}
