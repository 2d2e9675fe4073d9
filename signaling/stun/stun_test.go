package stun

import (
	"net"
	"strings"
	"testing"
	"time"

	pion "github.com/pion/stun/v2"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func mappedAddress(t *testing.T, request, response []byte) string {
	t.Helper()
	message := pion.Message{Raw: response}
	var mapped pion.XORMappedAddress
	if message.Decode() != nil || message.Type != pion.BindingSuccess || mapped.GetFrom(&message) != nil ||
		pion.Fingerprint.Check(&message) != nil || string(message.TransactionID[:]) != string(request[8:20]) {
		t.Fatalf("%x is no answer to %x", response, request)
	}
	return mapped.String()
}

func TestAnswersOnlyBindingRequests(t *testing.T) {
	server, err := Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	address := strings.TrimPrefix(server.ICE("127.0.0.1", 1).URLs[0], "stun:")
	if _, err := Listen(address); err == nil || !strings.Contains(err.Error(), address) {
		t.Errorf("a busy port gave %v", err)
	}
	conn, err := net.Dial("udp", address)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()

	request := pion.MustBuild(pion.TransactionID, pion.BindingRequest).Raw
	for _, packet := range [][]byte{{}, make([]byte, 2000), pion.MustBuild(pion.TransactionID, pion.BindingSuccess).Raw, request} {
		if _, err := conn.Write(packet); err != nil {
			t.Fatal(err)
		}
	}
	response := make([]byte, 1500)
	_ = conn.SetDeadline(time.Now().Add(20 * time.Second))
	n, err := conn.Read(response)
	if err != nil {
		t.Fatal(err)
	}
	if got := mappedAddress(t, request, response[:n]); got != conn.LocalAddr().String() {
		t.Errorf("told %s, want %s", got, conn.LocalAddr())
	}
	if got := server.ICE("2001:db8::1", 1).URLs[0]; !strings.HasPrefix(got, "stun:[2001:db8::1]:") {
		t.Errorf("IPv6 URL %s", got)
	}
}

func FuzzRespond(f *testing.F) {
	f.Add(pion.MustBuild(pion.TransactionID, pion.BindingRequest, pion.NewSoftware("x"), pion.Fingerprint).Raw)
	from := &net.UDPAddr{IP: net.ParseIP("192.0.2.1"), Port: 4242}
	f.Fuzz(func(t *testing.T, packet []byte) {
		response := respond(packet, from)
		// The bound keeps the server a poor amplifier of forged packets.
		if response != nil && (mappedAddress(t, packet, response) != from.String() || len(response) > 2*len(packet)) {
			t.Errorf("%x is answered with %x", packet, response)
		}
	})
}
