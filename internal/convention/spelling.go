package convention

import (
	"cmp"
	"net/netip"
	"strings"

	"github.com/ack-ignore/ackignore/internal/value"
)

// spellings each give a single value the text that all equivalent ones share.
var spellings = map[string]func(value.Value) string{"anyCase": lowerCase, "cidr": masked, "protocol": protocolName}

func lowerCase(v value.Value) string { return strings.ToLower(v.Text()) }

func masked(v value.Value) string {
	prefix, err := netip.ParsePrefix(v.Text())
	if err != nil || prefix.Addr().Is4() && prefix == prefix.Masked() {
		return v.Text()
	}
	return prefix.Masked().String()
}

var protocolNames = map[string]string{"1": "icmp", "6": "tcp", "17": "udp", "58": "icmpv6"}

func protocolName(v value.Value) string { return cmp.Or(protocolNames[v.Text()], lowerCase(v)) }
