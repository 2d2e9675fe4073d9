package signaling

import (
	"errors"
	"log/slog"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"github.com/roundtable/roundtable/signaling/internal/store"
)

var localProxy = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}

func (s *testServer) tryFrom(address string, hello Hello) error {
	c := s.connect(http.Header{"X-Forwarded-For": {address}})
	_, err := c.hello(hello)
	if err != nil {
		c.Close()
	}
	return err
}

func TestMessageSizeLimit(t *testing.T) {
	s := start(t, Options{})
	ann, bob := s.join("ann", "den"), s.joinRaw(helloOf("bob", "den"))
	ofSize := func(size int) string {
		padding := strings.Repeat("x", size-len(signalText(ann.ID, `{"sdp":""}`)))
		return signalText(ann.ID, `{"sdp":"`+padding+`"}`)
	}
	bob.say(ofSize(maxMessage))
	bob.say(ofSize(maxMessage + 1))
	wantRefusal(t, bob.refusal(), errTooBig)
	ann.expect(TypeJoined, idOf("bob"))
	ann.expect(TypeSignal, idOf("bob"))
	ann.expect(TypeLeft, idOf("bob"))
}

func TestFloodEndsItsSenderAndNotItsReceiver(t *testing.T) {
	s := start(t, Options{})
	ann := s.join("ann", "den")
	floods := map[string]func(rawClient) error{
		"pings":          func(c rawClient) error { return c.WriteMessage(websocket.TextMessage, []byte(`{"type":"ping"}`)) },
		"control frames": func(c rawClient) error { return c.WriteMessage(websocket.PongMessage, nil) },
		"big signals": func(c rawClient) error {
			return c.WriteMessage(websocket.TextMessage, []byte(signalText(ann.ID, `"`+strings.Repeat("x", 8000)+`"`)))
		},
	}
	for name, flood := range floods {
		bob := s.joinRaw(helloOf(name, "den"))
		before := s.Stats().Refusals[CodeLimit]
		for s.Stats().Refusals[CodeLimit] == before && flood(bob) == nil {
		}
		wantRefusal(t, bob.refusal(), errTooFast)
		ann.expect(TypeJoined, idOf(name))
		ann.expect(TypeLeft, idOf(name))
	}
}

// A server that closes with input unread resets the connection, which can cost the client its refusal.
func TestServerReadsOnAfterRefusingAFloodOfControlFrames(t *testing.T) {
	options := Options{timing: defaultTiming}
	options.timing.linger = patience
	for _, kind := range []int{websocket.PingMessage, websocket.PongMessage} {
		bob := start(t, options).joinRaw(helloOf("bob", "den"))
		for range 20_000 {
			if err := bob.WriteMessage(kind, nil); err != nil {
				t.Fatalf("frames of type %d: %v", kind, err)
			}
		}
		wantRefusal(t, bob.refusal(), errTooFast)
	}
}

func TestKnockingOnAFullRoomCostsItsMembersNothing(t *testing.T) {
	s := start(t, Options{Limits: Limits{MessagesPerSecond: 1}})
	s.enter(headless("host", "den"))
	for range 3 * burstSeconds {
		s.refuses(headless("rival", "den"), errHeadlessTaken)
	}
}

func TestLANPartyBehindOneAddressMeetsNoLimit(t *testing.T) {
	s := start(t, Options{})
	for room := range 40 {
		for range 4 {
			s.join(NewUnlistedRoomName(), strconv.Itoa(room))
		}
		last := s.join("last", strconv.Itoa(room))
		for _, member := range last.Members {
			last.offer(member.ID, strings.Repeat("x", 3000))
			for range 20 {
				last.offer(member.ID, "a candidate")
			}
		}
	}
	eventually(t, "all is relayed", func() bool { return s.Stats().Relayed == 40*4*21 })
	if stats := s.Stats(); len(stats.Refusals) != 0 || stats.Sockets != 200 || stats.Rooms != 40 {
		t.Errorf("%+v", stats)
	}
}

type lineChannel chan string

func (c lineChannel) Write(line []byte) (int, error) {
	c <- string(line)
	return len(line), nil
}

func TestSocketsPerAddressLimit(t *testing.T) {
	log := make(lineChannel, 8)
	s := start(t, Options{
		Limits: Limits{SocketsPerAddress: 2}, TrustedProxies: localProxy,
		Log: slog.New(slog.NewJSONHandler(log, nil)),
	})
	ann := s.join("ann", "den")
	s.join("bob", "den")
	s.refuses(helloOf("cat", "den"), errTooManySockets)
	// The warning follows the refusal, and a later refusal could take its turn in the log.
	if logged := <-log; !strings.Contains(logged, `"cause":"too many connections from your address","address":"127.0.0.1"`) {
		t.Errorf("log: %s", logged)
	}
	ann.Close()
	eventually(t, "ann's socket is gone", func() bool { return s.Stats().Sockets == 1 })
	s.join("cat", "den")

	for i, address := range []string{"2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"} {
		if err := s.tryFrom(address, helloOf(strconv.Itoa(i), "attic")); err != nil {
			t.Fatalf("%s: %v", address, err)
		}
	}
	wantRefusal(t, s.tryFrom("2001:db8::3", helloOf("dan", "attic")), errTooManySockets)
}

func TestWrongPasswordLimit(t *testing.T) {
	s := start(t, Options{Limits: Limits{WrongPasswordsPerMinute: 2}, TrustedProxies: localProxy})
	s.enter(withPassword("ann", "sesame"))
	s.refuses(withPassword("bob", ""), errPasswordNeeded) // asking is no guess
	s.refuses(withPassword("bob", "1"), errPasswordWrong)
	s.refuses(withPassword("bob", "2"), errPasswordWrong)
	s.refuses(withPassword("bob", "sesame"), errTooManyGuesses)
	s.join("bob", "another room")
	if err := s.tryFrom("192.0.2.7", withPassword("cat", "sesame")); err != nil {
		t.Errorf("from another address: %v", err)
	}
}

func TestWrongPasswordsAreForgotten(t *testing.T) {
	checker := passwordChecker{perMinute: 1, guesses: map[guessKey]*rate.Limiter{}}
	room, from, now := &store.Room{Name: "vault"}, netip.IPv6Loopback(), time.Now()
	lock(room, "sesame")
	wantRefusal(t, checker.check(room, "guess", from, now), errPasswordWrong)
	wantRefusal(t, checker.check(room, "sesame", from, now.Add(59*time.Second)), errTooManyGuesses)
	if err := checker.check(room, "sesame", from, now.Add(61*time.Second)); err != nil || len(checker.guesses) != 0 {
		t.Errorf("after a minute: %v, with %d records kept", err, len(checker.guesses))
	}
}

func TestClientThatStopsReadingIsDroppedAndDelaysNoOne(t *testing.T) {
	options := Options{Limits: Limits{MessagesPerSecond: 1e6}, timing: defaultTiming}
	options.timing.silence = time.Hour
	s := start(t, options)
	s.joinRaw(helloOf("deaf", "den"))
	ann, bob := s.join("ann", "den"), s.join("bob", "den")
	for sent := 0; ; sent++ {
		bob.offer(idOf("deaf"), strings.Repeat("x", 16000))
		bob.offer(ann.ID, "still here")
		event, err := ann.next()
		if err != nil || sent > 10_000 {
			t.Fatalf("after %d messages: %v", sent, err)
		}
		if event.Type == TypeLeft && event.ID == idOf("deaf") {
			break
		}
	}
	eventually(t, "the drop is counted", func() bool { return s.Stats().SlowDrops == 1 })
}

func TestSilentClientsAreDroppedAndIdleOnesKept(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for seconds of real time")
	}
	t.Parallel()
	options := Options{timing: defaultTiming}
	options.timing.hello, options.timing.ping, options.timing.silence = time.Second, 50*time.Millisecond, 1500*time.Millisecond
	s := start(t, options)
	mute, ann := s.connect(nil), s.join("ann", "den")
	s.joinRaw(helloOf("ghost", "den"))
	ann.expect(TypeJoined, idOf("ghost"))
	ann.expect(TypeLeft, idOf("ghost"))
	ann.expect(TypeJoined, s.join("bob", "den").ID)
	_ = mute.SetReadDeadline(time.Now().Add(patience))
	_, _, err := mute.ReadMessage()
	if _, closed := errors.AsType[*websocket.CloseError](err); !closed {
		t.Errorf("a client that never said hello got %v", err)
	}
}

func TestOriginCheck(t *testing.T) {
	s := start(t, Options{Origins: []string{"https://Play.example.org/"}})
	for origin, allowed := range map[string]bool{
		"": true, s.url: true, "https://play.example.org": true,
		"http://play.example.org": false, "https://play.example.org.test": false, "http://127.0.0.1:1": false, "null": false,
	} {
		c := s.connect(http.Header{"Origin": {origin}})
		_, err := c.hello(helloOf(origin, "den"))
		c.Close()
		if !allowed {
			wantRefusal(t, err, errOrigin)
		} else if err != nil {
			t.Errorf("%q: %v", origin, err)
		}
	}
}

func TestForwardedHeadersCountOnlyFromTrustedProxies(t *testing.T) {
	options := Options{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}}
	for _, c := range []struct {
		remote             string
		forwardedFor       []string
		wantAddr, wantHost string
	}{
		{"192.0.2.1:5", []string{"198.51.100.1"}, "192.0.2.1", "inner"},
		{"10.0.0.1:5", nil, "10.0.0.1", "outer"},
		{"10.0.0.1:5", []string{"garbage"}, "10.0.0.1", "outer"},
		{"10.0.0.1:5", []string{"203.0.113.9, 198.51.100.1"}, "198.51.100.1", "outer"},
		{"[::ffff:10.0.0.1]:5", []string{"203.0.113.9", "198.51.100.1:77, 10.0.0.2"}, "198.51.100.1", "outer"},
	} {
		header := http.Header{"X-Forwarded-For": c.forwardedFor, "X-Forwarded-Host": {"outer:443"}}
		got := options.identify(&http.Request{RemoteAddr: c.remote, Host: "inner:8034", Header: header})
		if got.addr.String() != c.wantAddr || got.host != c.wantHost {
			t.Errorf("%v: got %v at %s", c, got.addr, got.host)
		}
	}
}
