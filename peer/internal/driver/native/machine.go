package native

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"time"

	"github.com/pion/transport/v5"
	"github.com/pion/transport/v5/stdnet"
)

// relayDialTime allows for one lost SYN.
const relayDialTime = 2 * time.Second

// machineNet is the machine's network, with a limit on reaching a TURN server
// over TCP. pion sets none, and a link cannot close until that call returns: a
// silent server would hold up its closing, and the peer's exit, for two minutes.
type machineNet struct{ *stdnet.Net }

func (machineNet) DialTCP(network string, _, remote *net.TCPAddr) (transport.TCPConn, error) {
	conn, err := net.DialTimeout(network, remote.String(), relayDialTime)
	if err != nil {
		return nil, err
	}
	return conn.(*net.TCPConn), nil
}

func (m machineNet) ListenUDP(network string, local *net.UDPAddr) (transport.UDPConn, error) {
	conn, err := m.Net.ListenUDP(network, local)
	if err == nil && local != nil && local.IP.IsLoopback() {
		conn = loopbackConn{conn}
	}
	return conn, err
}

// loopbackConn sends to loopback addresses alone. It could reach this machine's
// LAN address too, but a Firefox there answers its checks and then will not use
// the pair, so a link that pion offered would never open.
type loopbackConn struct{ transport.UDPConn }

func (c loopbackConn) WriteTo(packet []byte, to net.Addr) (int, error) {
	if udp, ok := to.(*net.UDPAddr); ok && !udp.IP.IsLoopback() {
		return len(packet), nil
	}
	return c.UDPConn.WriteTo(packet, to)
}

// Interfaces lists them anew on each call, because a laptop changes networks.
func (machineNet) Interfaces() ([]*transport.Interface, error) {
	now, err := stdnet.NewNet()
	if err != nil {
		return nil, err
	}
	interfaces, err := now.Interfaces()
	putLoopbackLast(interfaces)
	return interfaces, err
}

// putLoopbackLast gives its candidates the lowest priority. A peer on another machine cannot
// use them, and both ends would wait for their checks, which adds up to 200 ms to a join.
func putLoopbackLast(interfaces []*transport.Interface) {
	slices.SortStableFunc(interfaces, func(a, b *transport.Interface) int {
		return cmp.Compare(a.Flags&net.FlagLoopback, b.Flags&net.FlagLoopback)
	})
}

// addressesOf lists each address that a link could use, once.
func addressesOf(network transport.Net) (found []netip.Addr, err error) {
	interfaces, err := network.Interfaces()
	for _, device := range interfaces {
		subnets, _ := device.Addrs() // its one error is that there are none
		for _, subnet := range subnets {
			prefix, _ := netip.ParsePrefix(subnet.String())
			ip := prefix.Addr()
			usable := ip.Is4() || ip.Is6() && !ip.IsLinkLocalUnicast()
			if usable && device.Flags&net.FlagUp != 0 && !slices.Contains(found, ip) {
				found = append(found, ip)
			}
		}
	}
	return found, err
}
