// Package lan finds the address at which friends on the same network reach this machine.
package lan

import (
	"cmp"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
)

// Address is an IPv4 address of one of this machine's interfaces.
type Address struct {
	IP        netip.Addr
	Interface string
	tunnel    bool // point to point, or with no hardware address
	gateway   bool // the interface has a default route through a router
}

// Addresses returns those that others might reach, the likeliest first. It looks
// afresh each time, since a laptop may join another network while it serves.
func Addresses() []Address {
	interfaces, _ := net.Interfaces() // with none, callers fall back on localhost
	routes, _ := os.ReadFile("/proc/net/route")
	routed := withGateway(string(routes))

	var found []Address
	for _, device := range interfaces {
		if device.Flags&(net.FlagUp|net.FlagRunning|net.FlagLoopback) != net.FlagUp|net.FlagRunning {
			continue
		}
		networks, _ := device.Addrs()
		for _, network := range networks {
			prefix, err := netip.ParsePrefix(network.String())
			if err != nil || !prefix.Addr().Is4() {
				continue
			}
			found = append(found, Address{
				IP:        prefix.Addr(),
				Interface: device.Name,
				tunnel:    device.Flags&net.FlagPointToPoint != 0 || len(device.HardwareAddr) == 0,
				gateway:   routed[device.Name],
			})
		}
	}
	rank(found)
	return found
}

// Best returns the likeliest address, or the zero one on a machine with no network.
func Best() netip.Addr {
	if all := Addresses(); len(all) > 0 {
		return all[0].IP
	}
	return netip.Addr{}
}

// withGateway reads Linux's routing table. Other systems are ranked without one.
func withGateway(table string) map[string]bool {
	const zero = "00000000"
	names := map[string]bool{}
	for line := range strings.Lines(table) {
		if route := strings.Fields(line); len(route) > 2 && route[1] == zero && route[2] != zero {
			names[route[0]] = true
		}
	}
	return names
}

// Interface names, in lower case, of VPNs, containers and virtual machines.
var (
	virtualPrefixes = strings.Fields(`docker br- veth virbr lxc lxd incus podman cni flannel cali cilium
		vmnet vboxnet vnic bridge tun tap utun wg zt feth ham ipsec ppp cscotun gpd`)
	virtualWords = strings.Fields(`vpn virtual vmware tailscale zerotier wireguard nordlynx mullvad
		hamachi warp bluetooth`)
	// Tailscale and other overlays take their addresses from here.
	sharedSpace = netip.MustParsePrefix("100.64.0.0/10")
)

// virtual reports whether the address seems to belong to a VPN, a container or a virtual machine.
func (a Address) virtual() bool {
	name := strings.ToLower(a.Interface)
	return a.tunnel || sharedSpace.Contains(a.IP) ||
		slices.ContainsFunc(virtualPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) ||
		slices.ContainsFunc(virtualWords, func(word string) bool { return strings.Contains(name, word) })
}

// doubts lists what speaks against an address, the gravest first.
func (a Address) doubts() []bool {
	return []bool{
		a.IP.IsLinkLocalUnicast(),
		a.virtual(),
		!a.gateway,
		a.IP.As4()[3] == 1, // this machine is the router: a host-only network, most often
		!a.IP.IsPrivate(),
	}
}

func rank(addresses []Address) {
	weight := func(a Address) (sum int) {
		for _, doubt := range a.doubts() {
			sum *= 2
			if doubt {
				sum++
			}
		}
		return sum
	}
	slices.SortStableFunc(addresses, func(a, b Address) int { return cmp.Compare(weight(a), weight(b)) })
}
