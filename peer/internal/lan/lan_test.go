package lan

import (
	"maps"
	"net/netip"
	"slices"
	"testing"
)

func at(name, ip string) Address { return Address{IP: netip.MustParseAddr(ip), Interface: name} }

func routed(a Address) Address { a.gateway = true; return a }
func tunnel(a Address) Address { a.tunnel = true; return a }

func TestTheAddressThatFriendsReachComesFirst(t *testing.T) {
	machines := map[string][]Address{ // the right one is last
		"Linux with Docker":       {at("docker0", "172.17.0.1"), at("br-3fa1", "172.18.0.1"), at("wlp2s0", "192.168.1.20")},
		"a VPN takes every route": {routed(tunnel(at("work", "10.8.0.6"))), at("eth0", "192.168.1.20")},
		"macOS":                   {at("utun4", "100.101.3.9"), at("bridge100", "192.168.64.1"), at("en0", "10.0.0.7")},
		"Windows": {
			at("vEthernet (WSL)", "172.29.16.1"), at("Ethernet 2", "192.168.56.1"),
			at("Radmin VPN", "26.1.2.3"), at("Wi-Fi", "192.168.0.14"),
		},
		"a cable to nowhere":        {at("eth0", "169.254.8.9"), at("wlan0", "192.168.1.20")},
		"a campus's public address": {at("docker0", "172.17.0.1"), at("eth0", "198.51.100.7")},
		"two real networks":         {at("eth1", "10.1.0.5"), routed(at("br0", "192.168.1.20"))},
		"this machine is a hotspot": {at("virbr0", "192.168.122.1"), at("wlan0", "10.42.0.1")},
	}
	for name, addresses := range machines {
		want := addresses[len(addresses)-1]
		if rank(addresses); addresses[0] != want {
			t.Errorf("%s: %v comes first, want %v", name, addresses[0], want)
		}
	}
}

func TestOnlyADefaultRouteThroughARouterCounts(t *testing.T) {
	table := "Iface\tDestination\tGateway \tFlags\n" +
		"wlan0\t00000000\t0101A8C0\t0003\n" +
		"tun0\t00000000\t00000000\t0001\n" +
		"eth1\t0000010A\t0100010A\t0003\n"
	if got := slices.Collect(maps.Keys(withGateway(table))); !slices.Equal(got, []string{"wlan0"}) {
		t.Errorf("got %v, want wlan0", got)
	}
}
