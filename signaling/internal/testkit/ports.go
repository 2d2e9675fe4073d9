package testkit

import (
	"math/rand/v2"
	"net"
	"net/netip"
	"testing"
)

// No system hands out these ports by itself. One from a listener on port 0 could go to any other socket once it is closed.
const firstPort, portCount = 20000, 12000

// FreeAddress returns an address on 127.0.0.1 that is free for both TCP and UDP.
func FreeAddress(t testing.TB) netip.AddrPort {
	t.Helper()
	var err error
	for range 100 {
		address := netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), firstPort+rand.N[uint16](portCount))
		if err = bind(address.String()); err == nil {
			return address
		}
	}
	t.Fatal("no port is free:", err)
	return netip.AddrPort{}
}

func bind(address string) error {
	tcp, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	defer tcp.Close()
	udp, err := net.ListenPacket("udp", address)
	if err != nil {
		return err
	}
	return udp.Close()
}
