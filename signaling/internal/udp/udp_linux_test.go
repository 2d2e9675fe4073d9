package udp

import (
	"net"
	"testing"
	"time"
)

func TestAnswersFromTheAddressThatWasAsked(t *testing.T) {
	server, err := Listen(":0")
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	port := server.LocalAddr().(*net.UDPAddr).Port
	for _, ip := range []string{"127.0.0.2", "127.0.0.1", "::1"} {
		// A connected socket, like a NAT, takes packets from that one address only.
		client, err := net.DialUDP("udp", nil, &net.UDPAddr{IP: net.ParseIP(ip), Port: port})
		if err != nil && ip == "::1" {
			continue // IPv6 is switched off
		}
		if err != nil {
			t.Fatal(err)
		}
		defer client.Close()
		if _, err := client.Write([]byte("echo")); err != nil {
			t.Fatal(err)
		}
		packet := make([]byte, 16)
		n, from, err := server.ReadFrom(packet)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := server.WriteTo(packet[:n], from); err != nil {
			t.Fatal(err)
		}
		_ = client.SetDeadline(time.Now().Add(10 * time.Second))
		if n, err := client.Read(packet); err != nil || string(packet[:n]) != "echo" {
			t.Errorf("by %s: got %q, %v", ip, packet[:n], err)
		}
	}
}
