package turn

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/roundtable/roundtable/signaling"
	"github.com/roundtable/roundtable/signaling/internal/testkit"
)

func TestOnlyMembersMayAllocate(t *testing.T) {
	s := start(t, Options{})
	good := s.ICE("", 1)
	borrowed := s.ICE("", 2)
	borrowed.Credential = good.Credential
	for _, bad := range []signaling.ICEServer{
		{URLs: good.URLs, Username: "guest", Credential: "guest"},
		borrowed,
		withCredentials(good.URLs, "another secret", 1, time.Hour),
		withCredentials(good.URLs, s.secret, 1, -2*time.Second),
	} {
		_, err := allocate(t, bad)
		wantError(t, err, "401")
	}
	mustAllocate(t, good)
}

// outlivesItsCredentials checks that a long match can go on signing its requests.
func outlivesItsCredentials(t *testing.T, urls []string, secret string) {
	brief := withCredentials(urls, secret, 1, 2*time.Second)
	ann := mustAllocate(t, brief)
	eventually(t, "the credentials expire", func() bool {
		return withCredentials(nil, "", 1, -time.Second).Username > brief.Username
	})
	_, err := allocate(t, brief)
	wantError(t, err, "401")
	mustAllocate(t, withCredentials(urls, secret, 2, time.Hour)).reaches(ann)
}

func TestAllocationOutlivesItsCredentials(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for credentials to expire")
	}
	t.Parallel()
	s := start(t, Options{})
	outlivesItsCredentials(t, s.ICE("", 1).URLs, s.secret)
}

func TestRelayIsNoWayToOtherListeners(t *testing.T) {
	s := start(t, Options{})
	ann, bob := mustAllocate(t, s.ICE("", 1)), mustAllocate(t, s.ICE("", 2))
	service := listenUDP(t, "127.0.0.1") // on the relay's own address

	ann.send(service.LocalAddr(), "out")
	eventually(t, "the packet is dropped", func() bool { return s.Stats().DroppedPackets == 1 })
	if _, err := service.WriteTo([]byte("first"), service.LocalAddr()); err != nil {
		t.Fatal(err)
	}
	if text, _ := receive(t, service); text != "first" {
		t.Errorf("the service got %q", text)
	}

	if _, err := service.WriteTo([]byte("in"), ann.LocalAddr()); err != nil {
		t.Fatal(err)
	}
	bob.reaches(ann)

	wantError(t, ann.client.CreatePermission(listenUDP(t, "127.0.0.2").LocalAddr()), "403")
}

func TestTCPAllocationsAreRefused(t *testing.T) {
	s := start(t, Options{})
	ann := mustAllocate(t, s.ICE("", 1))
	ann.leave()
	eventually(t, "the allocation is gone", func() bool { return s.Stats().Allocations == 0 })
	_, err := ann.client.AllocateTCP()
	wantError(t, err, "508")
}

func TestAllocationQuotas(t *testing.T) {
	s := start(t, Options{AllocationsPerMember: 2, AllocationsPerAddress: 3})
	first := mustAllocate(t, s.ICE("", 1))
	mustAllocate(t, s.ICE("", 1))
	_, err := allocate(t, s.ICE("", 1))
	wantError(t, err, "486")
	mustAllocate(t, s.ICE("", 2))
	_, err = allocate(t, s.ICE("", 3))
	wantError(t, err, "486")

	first.leave()
	eventually(t, "the quota is given back", func() bool {
		_, err := allocate(t, s.ICE("", 1))
		return err == nil
	})
}

func TestPortRange(t *testing.T) {
	port := testkit.FreeAddress(t).Port()
	s := start(t, Options{MinPort: port, MaxPort: port})
	if got := mustAllocate(t, s.ICE("", 1)).LocalAddr(); addrPort(got).Port() != port {
		t.Errorf("allocated %v, want port %d", got, port)
	}
	_, err := allocate(t, s.ICE("", 2))
	wantError(t, err, "508")
}

func TestBandwidthQuota(t *testing.T) {
	s := start(t, Options{BytesPerSecond: 1000})
	ann, bob := mustAllocate(t, s.ICE("", 1)), mustAllocate(t, s.ICE("", 2))
	bob.reaches(ann)
	began := time.Now()
	eventually(t, "packets are dropped", func() bool {
		ann.send(bob.LocalAddr(), strings.Repeat("x", 400))
		return s.Stats().DroppedPackets > 10
	})
	if sent, allowed := s.Stats().RelayedBytes, 1005+1000*time.Since(began).Seconds(); sent < 800 || float64(sent) > allowed {
		t.Errorf("%d bytes relayed, %.0f allowed", sent, allowed)
	}
	bob.reaches(ann)
}

func TestRelayReachesAnotherNode(t *testing.T) {
	listenUDP(t, "127.0.0.2")
	nodes := []netip.Addr{loopback, netip.MustParseAddr("127.0.0.2")}
	a := start(t, Options{PublicAddress: nodes[0], Nodes: nodes, MinPort: 20000, MaxPort: 20999})
	b := start(t, Options{PublicAddress: nodes[1], Nodes: nodes, MinPort: 20000, MaxPort: 20999})
	ann := mustAllocate(t, a.ICE("", 1))
	ann.reaches(mustAllocate(t, b.ICE("", 2)))

	ann.send(listenUDP(t, "127.0.0.2").LocalAddr(), "outside the port range")
	eventually(t, "the packet is dropped", func() bool { return a.Stats().DroppedPackets == 1 })
}

func TestSharesAPortWithTheWebServer(t *testing.T) {
	for name, begin := range map[string]func(*httptest.Server){"http": (*httptest.Server).Start, "https": (*httptest.Server).StartTLS} {
		t.Run(name, func(t *testing.T) {
			web := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				_, _ = io.WriteString(w, "page")
			}))
			s, listener, err := Share(web.Listener, Options{PublicAddress: loopback})
			if err != nil {
				t.Fatal(err)
			}
			defer s.Close()
			web.Listener = listener
			begin(web)
			defer web.Close()

			mute, err := net.Dial("tcp", listener.Addr().String()) // must hold up no one
			if err != nil {
				t.Fatal(err)
			}
			defer mute.Close()
			response, err := web.Client().Get(web.URL)
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			if page, _ := io.ReadAll(response.Body); string(page) != "page" {
				t.Errorf("got %q", page)
			}
			link(t, s.ICE, "transport=tcp", "transport=tcp")
		})
	}
}

func TestBadOptionsNameTheCause(t *testing.T) {
	for want, options := range map[string]Options{
		"port range 9-8 is empty": {MinPort: 9, MaxPort: 8},
		"IPv4":                    {PublicAddress: netip.IPv6Loopback()},
		"its own public address":  {Nodes: []netip.Addr{loopback}},
	} {
		_, err := Listen("127.0.0.1:0", options)
		wantError(t, err, want)
	}
	for address, want := range map[string]string{
		"example.org:3478": "is not a URL", "stun://example.org": "is not a URL", "turn:ann@example.org": "is not a URL",
		"turn:example.org?transport=sctp": "is not a URL", "turn:example.org": "needs a shared secret",
	} {
		_, err := Outside([]string{address}, "")
		wantError(t, err, want)
	}
}

func TestOutsideSTUNGetsNoCredentials(t *testing.T) {
	source, err := Outside([]string{"stun:example.org"}, "secret")
	if err != nil {
		t.Fatal(err)
	}
	if got := source("", 1); got.URLs[0] != "stun:example.org" || got.Username != "" {
		t.Errorf("got %+v", got)
	}
}
