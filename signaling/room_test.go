package signaling

import (
	"fmt"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// quickProbe shortens the wait for another node's members.
func quickProbe() Options {
	options := Options{timing: defaultTiming}
	options.timing.probe = time.Second
	return options
}

func headless(name, room string) Hello {
	hello := helloOf(name, room)
	hello.Headless = true
	return hello
}

func TestMembersHearOfEachOther(t *testing.T) {
	onEachStore(t, Options{}, func(t *testing.T, a, b *testServer) {
		ann := a.join("ann", "Замок")
		bob := b.enter(headless("bob", " замок "))
		cat := a.join("cat", "ЗАМОК")
		if want := []Member{{ann.ID, 1, false}, {bob.ID, 1, true}}; !slices.Equal(cat.Members, want) || cat.Room != "замок" {
			t.Errorf("welcome %+v, want members %v", cat.Welcome, want)
		}
		ann.expect(TypeJoined, bob.ID)
		ann.expect(TypeJoined, cat.ID)
		bob.expect(TypeJoined, cat.ID)
		bob.Close()
		ann.expect(TypeLeft, bob.ID)
		cat.expect(TypeLeft, bob.ID)
	})
}

func TestSignalsKeepTheirOrderAndFollowTheJoin(t *testing.T) {
	onEachStore(t, Options{}, func(t *testing.T, a, b *testServer) {
		ann, bob := a.join("ann", "den"), b.join("bob", "den")
		for i := range 200 {
			bob.offer(ann.ID, strconv.Itoa(i))
		}
		ann.expect(TypeJoined, bob.ID)
		for i := range 200 {
			if got := ann.expect(TypeSignal, bob.ID).Signal.SDP; got != strconv.Itoa(i) {
				t.Fatalf("signal %d is %q", i, got)
			}
		}
	})
}

func TestRelayStaysInTheRoom(t *testing.T) {
	onEachStore(t, Options{}, func(t *testing.T, a, b *testServer) {
		ann, spy := a.join("ann", "den"), b.join("spy", "attic")
		spy.offer(ann.ID, "from outside")
		spy.offer(spy.ID, "to itself")
		// Once a later message has been handled, so have those.
		if err := spy.Describe("tag"); err != nil {
			t.Fatal(err)
		}
		eventually(t, "the attic plays tag", func() bool { return a.rooms()[0].Game == "tag" })
		ann.expect(TypeJoined, b.join("bob", "den").ID)
		spy.expect(TypeJoined, a.join("cat", "attic").ID)
	})
}

func TestTwelveAtOnceSeatExactlyFive(t *testing.T) {
	onEachStore(t, Options{}, func(t *testing.T, a, b *testServer) {
		var seated, refused atomic.Int32
		var joins sync.WaitGroup
		for i := range 12 {
			joins.Go(func() {
				switch _, err := []*testServer{a, b}[i%2].try(helloOf(strconv.Itoa(i), "den")); {
				case err == nil:
					seated.Add(1)
				case err.Error() == "room is full":
					refused.Add(1)
				default:
					t.Error(err)
				}
			})
		}
		joins.Wait()
		if rooms := b.rooms(); seated.Load() != 5 || refused.Load() != 7 || rooms[0].Players != 5 {
			t.Errorf("%d seated, %d refused, listed as %v", seated.Load(), refused.Load(), rooms)
		}
	})
}

func TestOneHeadlessHostBesideFivePlayers(t *testing.T) {
	onEachStore(t, quickProbe(), func(t *testing.T, a, b *testServer) {
		for i := range 5 {
			a.join(strconv.Itoa(i), "den")
		}
		b.enter(headless("host", "den"))
		b.refuses(headless("rival", "den"), errHeadlessTaken)
		a.refuses(helloOf("host", "den"), errFull) // changing its kind gains no place
	})
}

func TestAnIDReplacesItsOldSocketInAFullRoom(t *testing.T) {
	onEachStore(t, Options{}, func(t *testing.T, a, b *testServer) {
		old := a.join("ann", "den")
		var last *testClient
		for i := range 4 {
			last = a.join(strconv.Itoa(i), "den")
		}
		hello := helloOf("ann", "den")
		hello.Instance = 2
		ann := b.enter(hello)
		wantRefusal(t, old.end(), errReplaced)
		if got := last.expect(TypeJoined, ann.ID); got.Instance != 2 {
			t.Errorf("joined as %+v", got.Member)
		}
		eventually(t, "the old socket is gone", func() bool {
			return a.Stats().Sockets == 4 || (a == b && a.Stats().Sockets == 5)
		})
		ann.offer(last.ID, "no left came before this")
		last.expect(TypeSignal, ann.ID)
		last.offer(ann.ID, "for the new socket")
		ann.expect(TypeSignal, last.ID)
		if first := a.join("0", "den").Members[0]; first.ID != ann.ID {
			t.Errorf("ann lost her place in the order to %v", first.ID)
		}
	})
}

func TestVanishedMemberYieldsItsPlace(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for a probe to time out")
	}
	options := quickProbe()
	options.timing.silence = time.Hour
	onEachStore(t, options, func(t *testing.T, a, b *testServer) {
		a.joinRaw(headless("ghost", "den")) // never reads again, so answers no ping
		if members := b.enter(headless("host", "den")).Members; len(members) != 0 {
			t.Errorf("the host found %v", members)
		}
		a.joinRaw(helloOf("ghost", "den"))
		for i := range 4 {
			a.join(strconv.Itoa(i), "den")
		}
		members := b.join("ann", "den").Members
		if len(members) != 5 || slices.ContainsFunc(members, func(m Member) bool { return m.ID == idOf("ghost") }) {
			t.Errorf("ann found %v, want the host and the four who live", members)
		}
	})
}

func TestRoomList(t *testing.T) {
	onEachStore(t, Options{}, func(t *testing.T, a, b *testServer) {
		for i := range 5 {
			a.join(strconv.Itoa(i), "full")
		}
		a.enter(headless("host", "empty"))
		hello := helloOf("ann", "vault")
		hello.Game, hello.Password = "castle", "sesame"
		ann := a.enter(hello)
		hello = helloOf("bob", "hidden")
		hello.Unlisted = true
		b.enter(hello)
		if !a.join("cat", "hidden").Unlisted {
			t.Error("a newcomer was not told that the room is unlisted")
		}
		want := []Listing{{"vault", "castle", 1, true}, {"empty", "", 0, false}, {"full", "", 5, false}}
		if got := b.rooms(); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		if err := ann.Describe("tag"); err != nil {
			t.Fatal(err)
		}
		eventually(t, "the new game is listed", func() bool { return b.rooms()[0].Game == "tag" })
		ann.Close()
		eventually(t, "the empty room is gone", func() bool { return len(b.rooms()) == 2 })
		if welcome := b.join("dan", "vault").Welcome; welcome.Locked || welcome.Game != "" {
			t.Errorf("a new room inherited %+v", welcome)
		}
	})
}

func TestRoomListIsBounded(t *testing.T) {
	s := start(t, Options{})
	for i := range maxListed + 1 {
		s.join("ann", fmt.Sprint("room ", i))
	}
	if got := len(s.rooms()); got != maxListed {
		t.Errorf("%d rooms listed", got)
	}
}

func withPassword(name, password string) Hello {
	hello := helloOf(name, "vault")
	hello.Password = password
	return hello
}

func TestPassword(t *testing.T) {
	onEachStore(t, Options{}, func(t *testing.T, a, b *testServer) {
		ann := a.enter(withPassword("ann", "sésame"))
		b.refuses(withPassword("bob", ""), errPasswordNeeded)
		b.refuses(withPassword("bob", "Sésame"), errPasswordWrong)
		b.refuses(withPassword("ann", "wrong"), errPasswordWrong)
		cat := b.enter(withPassword("cat", "sésame"))
		ann.expect(TypeJoined, cat.ID)
		if !ann.Locked || !cat.Locked {
			t.Error("the welcome does not say that the room is locked")
		}
	})
}

func TestPasswordDoesNotEnterAnOpenRoom(t *testing.T) {
	onEachStore(t, Options{}, func(t *testing.T, a, b *testServer) {
		a.join("stranger", "vault")
		b.refuses(withPassword("ann", "sesame"), errNotLocked)
	})
}

func TestRoomLimit(t *testing.T) {
	onEachStore(t, Options{Limits: Limits{Rooms: 2}}, func(t *testing.T, a, b *testServer) {
		ann := a.join("ann", "one")
		b.join("bob", "two")
		a.refuses(helloOf("cat", "three"), errTooManyRooms)
		a.join("cat", "two")
		ann.Close()
		eventually(t, "a room has closed", func() bool { return len(b.rooms()) == 1 })
		b.join("dan", "three")
	})
}
