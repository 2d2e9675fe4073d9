package testkit

import (
	"net"
	"net/netip"
	"testing"
)

func TestAPortThatOnlyOneProtocolUsesIsNotFree(t *testing.T) {
	address := FreeAddress(t).String()
	tcp, err := net.Listen("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	if bind(address) == nil {
		t.Error("a port with a TCP socket counts as free")
	}
	tcp.Close()

	udp, err := net.ListenPacket("udp", address)
	if err != nil {
		t.Fatal(err)
	}
	defer udp.Close()
	if bind(address) == nil {
		t.Error("a port with a UDP socket counts as free")
	}
}

func TestTheSystemHandsOutNoPortOfOurRange(t *testing.T) {
	for range 100 {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		listener.Close()
		if port := netip.MustParseAddrPort(listener.Addr().String()).Port(); port >= firstPort && port < firstPort+portCount {
			t.Fatalf("the system handed out port %d", port)
		}
	}
}
