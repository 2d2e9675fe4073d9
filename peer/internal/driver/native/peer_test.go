package native

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer/internal/core"
	"github.com/roundtable/roundtable/signaling"
)

func TestAHostAndFiveBotsAgreeAndASixthIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays in real time")
	}
	room := newRoom(t)
	host, bots := room.join(""), room.bots(5)
	playOn(t, 60, bots...)
	seats := map[int]bool{}
	for _, bot := range bots {
		expectAgreement(t, host, bot)
		stats := bot.Stats()
		if seats[stats.Seat] = true; len(stats.Players) != 5 || stats.IsHost || stats.Snapshots == 0 {
			t.Errorf("got %+v, want a guest that saw five players", stats)
		}
	}
	if len(seats) != 5 {
		t.Errorf("the seats are %v", seats)
	}

	if _, err := room.try("Sixth"); err == nil || err.Error() != "room is full" {
		t.Errorf("the sixth got %v", err)
	}
	if err := bots[0].Leave(); err != nil {
		t.Error(err)
	}
	expectAgreement(t, host, room.join("Sixth"))
}

func TestOfSixAtOnceFiveAreSeated(t *testing.T) {
	room := newRoom(t)
	peers, failures := make([]*Peer, 6), make([]error, 6)
	var arriving sync.WaitGroup
	for i := range peers {
		arriving.Go(func() { peers[i], failures[i] = room.try("Twin") })
	}
	arriving.Wait()
	if err := errors.Join(failures...); err == nil || err.Error() != "room is full" {
		t.Fatalf("want one refusal, got %v", err)
	}
	seats, hosts := map[int]bool{}, map[core.ID]bool{}
	for i, peer := range peers {
		if failures[i] == nil {
			seats[peer.Stats().Seat], hosts[peer.Stats().Host] = true, true
		}
	}
	if len(seats) != 5 || len(hosts) != 1 {
		t.Errorf("the seats are %v and the hosts %v", seats, hosts)
	}
}

func listenUDP(t *testing.T) net.PacketConn {
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	return socket
}

func TestSilentSTUNAndTURNServersDelayNothing(t *testing.T) {
	silent := listenUDP(t)
	var asked atomic.Bool
	go func() {
		_, _, err := silent.ReadFrom(make([]byte, 1500))
		asked.Store(err == nil)
	}()
	room := newRoom(t, func(string, signaling.ID) signaling.ICEServer {
		at := silent.LocalAddr().String()
		return signaling.ICEServer{URLs: []string{"stun:" + at, "turn:" + at}, Username: "ann", Credential: "secret"}
	})
	room.join("")
	began := time.Now()
	if err := room.join("Ann").Leave(); err != nil {
		t.Error(err)
	}
	const pionGivesUp = 5 * time.Second
	if took := time.Since(began); took >= pionGivesUp-time.Second || !asked.Load() {
		t.Errorf("joining and leaving took %v; the server was asked: %v", took, asked.Load())
	}
}

func TestOneUDPPortCarriesEveryLink(t *testing.T) {
	room, taken := newRoom(t), listenUDP(t)
	port := taken.LocalAddr().(*net.UDPAddr).Port
	fixed := func(c *Config) { c.UDPPort = port }
	if _, err := room.try("", fixed); err == nil || !strings.Contains(err.Error(), fmt.Sprint("UDP port ", port)) {
		t.Fatalf("a busy port gave %v", err)
	}
	taken.Close()
	host := room.join("", fixed)
	playOn(t, 10, room.bots(2)...)
	host.Do(func(*core.Node, time.Duration) {
		for _, remote := range host.driver.mesh.remotes {
			pair, err := remote.open.connection.SCTP().Transport().ICETransport().GetSelectedCandidatePair()
			if err != nil || int(pair.Local.Port) != port {
				t.Errorf("a link uses %v (%v), want port %d", pair, err, port)
			}
		}
	})
}

func TestAGuestWaitsAndSaysForWhat(t *testing.T) {
	room := newRoom(t)
	config := room.config
	config.Node.Name, config.Node.GuestOnly = "Ann", true
	guest, err := Join(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = guest.Leave() }()
	eventually(t, "the guest to wait", func() bool { return guest.Status().Phase == core.Waiting })
	over, cancel := context.WithCancel(t.Context())
	cancel()
	if err := guest.AwaitPlaying(over); err == nil || !strings.Contains(err.Error(), "open the room") {
		t.Errorf("got %v", err)
	}
	host := room.join("")
	expectAgreement(t, host, guest)
}

func TestParseLink(t *testing.T) {
	for link, want := range map[string]Room{
		"http://10.0.0.2:8034/r/Hall":                {Server: "http://10.0.0.2:8034", Name: "hall"},
		"https://a/r/My%20Games/r/r":                 {Server: "https://a/r/My%20Games", Name: "r"},
		"https://a/b%20c/room.htm?room=A+b%2F&watch": {Site: "https://a/b%20c", Name: "a b/"},
		"a/r/den?name=Who?":                          {Server: "http://a", Name: "den", Player: "Who?"},
		"a/room.htm?room=hall%3F?name=Ann":           {Site: "http://a", Name: "hall?", Player: "Ann"},
		"http://a/r/room.htm":                        {Server: "http://a", Name: "room.htm"},
		" laptop:8034/r/hall/\r\n":                   {Server: "http://laptop:8034", Name: "hall"},
		"HTTPS://[::1]/r/%20Зал%2F1#top":             {Server: "https://[::1]", Name: "зал/1"},
		"http://a/r/great hall?name=Zo%C3%AB&game=x": {Server: "http://a", Name: "great hall", Player: "Zoë", Game: "x"},
	} {
		got, err := ParseLink(link)
		if got != want || err != nil {
			t.Errorf("%q: got %+v, %v", link, got, err)
		}
		if again, _ := ParseLink(got.Link()); again.Name != want.Name {
			t.Errorf("%q does not lead back to its room", got.Link())
		}
	}
	for _, link := range []string{"", "hall", "http://a", "http://a/r/", "http://a/r/%20", "http://a/room/b", "http://a/r/b/c", "ftp://a/r/b", "http:///r/b", "http://a/r/%zz", "http://a/room.htm", "http://a/room.htm?room="} {
		if room, err := ParseLink(link); err == nil {
			t.Errorf("%q is taken for %+v", link, room)
		}
	}
}
