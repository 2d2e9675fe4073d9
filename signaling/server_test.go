package signaling

import (
	"context"
	"net/http"
	"net/netip"
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"
)

func TestShutdownSendsMembersAwayAndARestartLosesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for a second of real time")
	}
	s := start(t, Options{})
	hello := func(name string) Hello {
		hello := withPassword(name, "sesame")
		hello.Game, hello.Unlisted = "tag", true
		return hello
	}
	ann, bob := s.enter(hello("ann")), s.enter(hello("bob"))
	s.joinRaw(hello("deaf")) // never hangs up
	ann.expect(TypeJoined, bob.ID)
	ann.expect(TypeJoined, idOf("deaf"))

	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	if err := s.Shutdown(ctx); err != nil || s.Stats().Sockets != 0 {
		t.Fatalf("Shutdown: %v, leaving %+v", err, s.Stats())
	}
	_, err := ann.next() // and no "left" before it
	wantRefusal(t, err, errShuttingDown)
	s.refuses(hello("cat"), errShuttingDown)

	s = start(t, Options{})
	if again := s.enter(hello("ann")); again.ID != ann.ID {
		t.Errorf("ann's id changed from %v to %v", ann.ID, again.ID)
	}
	s.refuses(withPassword("cat", ""), errPasswordNeeded)
	if cat := s.enter(withPassword("cat", "sesame")); cat.Game != "tag" || len(s.rooms()) != 0 {
		t.Errorf("after the restart: %+v, listed as %v", cat.Welcome, s.rooms())
	}
}

func TestICEServersNameTheHostThatTheClientUsed(t *testing.T) {
	s := start(t, Options{
		ICE:        []ICESource{func(host string, _ ID) ICEServer { return ICEServer{URLs: []string{host}} }},
		LANAddress: func() netip.Addr { return netip.MustParseAddr("192.168.1.20") },
	})
	for host, want := range map[string]string{
		"10.8.0.2:8034": "10.8.0.2", "games.example.org": "games.example.org", "[2001:db8::1]:80": "2001:db8::1",
		"localhost:8034": "192.168.1.20", "127.0.0.1:8034": "192.168.1.20", "[::1]:8034": "192.168.1.20", "0.0.0.0:8034": "192.168.1.20",
	} {
		c := s.connect(http.Header{"Host": {host}})
		welcome, err := c.hello(helloOf("ann", host))
		if err != nil || !slices.Equal(welcome.ICEServers[0].URLs, []string{want}) {
			t.Errorf("%s: got %v, %v; want %s", host, welcome.ICEServers, err, want)
		}
	}
}

func TestCredentialsAreRenewed(t *testing.T) {
	var issued atomic.Int64
	options := Options{timing: defaultTiming, ICE: []ICESource{func(_ string, member ID) ICEServer {
		return ICEServer{Username: member.String(), Credential: strconv.FormatInt(issued.Add(1), 10)}
	}}}
	options.timing.ping, options.timing.iceRefresh = 5*time.Millisecond, 20*time.Millisecond
	ann := start(t, options).join("ann", "den")
	for _, want := range []string{"2", "3"} {
		if got := ann.expect(TypeICE, 0).ICEServers[0]; got.Credential != want || got.Username != ann.ID.String() {
			t.Errorf("got %+v, want credential %s", got, want)
		}
	}
}

type footprint struct{ goroutines, files, heap int }

func measureFootprint() footprint {
	runtime.GC()
	runtime.GC() // the second empties the pools
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	files, _ := os.ReadDir("/proc/self/fd") // none outside Linux
	return footprint{runtime.NumGoroutine(), len(files), int(memory.HeapAlloc)}
}

func TestChurnLeavesNothingBehind(t *testing.T) {
	options := Options{timing: defaultTiming}
	options.timing.absence = 50 * time.Millisecond
	s := start(t, options)
	churn := func(joins int) {
		// In a subtest, whose end lets go of the clients.
		t.Run("churn", func(t *testing.T) {
			s := &testServer{s.Server, t, s.url}
			for i := range joins {
				hello := helloOf(strconv.Itoa(i), strconv.Itoa(i/3))
				if i%2 == 0 {
					s.enter(hello).Close()
					continue
				}
				c := s.connect(nil)
				if i%4 == 1 {
					c.say(string(encode(helloMessage{typeHello, Protocol, hello})))
				}
				c.Close()
			}
		})
		eventually(t, "all sockets are gone", func() bool { return s.Stats().Sockets == 0 })
	}
	churn(50)
	before := measureFootprint()
	churn(500)
	var after footprint
	defer func() { t.Logf("before %+v, after %+v", before, after) }()
	eventually(t, "the footprint is as it was", func() bool {
		after = measureFootprint()
		return after.goroutines <= before.goroutines && after.files <= before.files && after.heap < before.heap+100<<10
	})
	eventually(t, "no room or address is left", func() bool {
		rooms, _ := s.options.Store.List()
		s.mu.RLock()
		defer s.mu.RUnlock()
		return len(rooms) == 0 && len(s.perNetwork) == 0
	})
}
