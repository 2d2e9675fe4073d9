package testkit

import (
	"net"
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
