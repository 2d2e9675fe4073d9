package games_test

import (
	"crypto/sha256"
	"fmt"
	"testing"
	"time"

	"github.com/roundtable/roundtable/games/blobs"
	"github.com/roundtable/roundtable/games/builder"
	"github.com/roundtable/roundtable/games/castle"
	"github.com/roundtable/roundtable/games/contagion"
	"github.com/roundtable/roundtable/games/football"
	"github.com/roundtable/roundtable/games/quips"
	"github.com/roundtable/roundtable/games/treasure"
	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
)

// stock is every game, each behind the same checks.
var stock = map[string]suite{
	"blobs":     suiteOf(blobs.Game),
	"builder":   suiteOf(builder.Game),
	"castle":    suiteOf(castle.Game),
	"contagion": suiteOf(contagion.Game),
	"football":  suiteOf(football.Game),
	"quips":     suiteOf(quips.Game),
	"treasure":  suiteOf(treasure.Game),
}

type suite struct {
	check, survive func(*testing.T)
	hash           func(*testing.T) string
	bandwidth      func(*testing.T) (kbits float64)
}

func suiteOf[S comparable, I any](game peer.Game[S, I]) suite {
	return suite{
		check:     func(t *testing.T) { peertest.Check(t, game) },
		survive:   func(t *testing.T) { survive(t, game) },
		hash:      func(t *testing.T) string { return hashOfPlay(t, game) },
		bandwidth: func(t *testing.T) float64 { return bandwidth(t, game) },
	}
}

func TestNoGameMakesAClassicMistake(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays each game three times, and draws every frame")
	}
	for name, s := range stock {
		t.Run(name, s.check)
	}
}

func TestEveryGameSurvivesLossALateJoinAndAHostChange(t *testing.T) {
	for name, s := range stock {
		t.Run(name, s.survive)
	}
}

func TestEveryGameFitsItsBandwidth(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays half a minute of each game")
	}
	for name, s := range stock {
		t.Run(name, func(t *testing.T) {
			// The rest of 100 kbit/s is for SCTP's acknowledgements of the guest's own packets.
			kbits := s.bandwidth(t)
			if t.Logf("%.1f kbit/s", kbits); kbits > 80 {
				t.Fail()
			}
		})
	}
}

func addBots[S, I any](room *peertest.Room[S, I], count int) (bots []*peertest.Player[S, I]) {
	for range count {
		bots = append(bots, room.AddBot("Bot"))
	}
	if room.InLobby() {
		room.Start()
	}
	return bots
}

func survive[S comparable, I any](t *testing.T, game peer.Game[S, I]) {
	room := peertest.New(t, game, peertest.Options{Seed: 1, RoundTrip: 100 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05})
	bots := addBots(room, 4)
	room.Run(10 * peer.Second)
	bots = append(bots, room.AddBot("Late"))
	expectAgreement(t, room, game, bots[1:])

	before := room.Now()
	var seats []int
	for _, bot := range bots {
		seats = append(seats, bot.Seat())
	}
	bots[0].Crash()
	if room.Host() != bots[1] || room.Now() < before-9 {
		t.Fatalf("seat %d took over at %d, after %d", room.Host().Seat(), room.Now(), before)
	}
	room.Run(2 * peer.Second)
	expectAgreement(t, room, game, bots[2:])
	for i, bot := range bots[1:] {
		if bot.Seat() != seats[i+1] {
			t.Errorf("seat %d became %d", seats[i+1], bot.Seat())
		}
	}
}

// expectAgreement plays at least five seconds with every guest drawing, and checks that each
// ends with exactly its view of a state that the host had in the last half second.
func expectAgreement[S comparable, I any](t *testing.T, room *peertest.Room[S, I], game peer.Game[S, I], guests []*peertest.Player[S, I]) {
	t.Helper()
	for _, guest := range guests {
		guest.Drawn()
	}
	start := *room.State()
	room.Run(5 * peer.Second)
	// A round of quips stands still while it waits out its time for a player who has crashed.
	for giveUp := room.Now() + 60*peer.Second; *room.State() == start && room.Now() < giveUp; {
		room.Run(1)
	}
	recent := map[peer.Time]S{}
	for range peer.Second / 2 {
		room.Run(1)
		recent[room.Now()] = *room.State()
	}
	if *room.State() == start {
		t.Fatal("nothing happened")
	}
	for _, guest := range guests {
		got, at := guest.Received()
		want, ok := recent[at]
		if game.Hide != nil {
			game.Hide(&want, guest.Seat())
		}
		if !ok || *got != want {
			t.Errorf("seat %d's state, %d ticks old, is not the host's", guest.Seat(), room.Now()-at)
		}
	}
}

func bandwidth[S, I any](t *testing.T, game peer.Game[S, I]) (kbits float64) {
	const seconds, headers = 30, 95
	room := peertest.New(t, game, peertest.Options{Seed: 1, RoundTrip: 10 * time.Millisecond})
	guest := addBots(room, 5)[4]
	room.Run(5 * peer.Second)
	var bytes int
	guest.Wiretap(func(message []byte) { bytes += len(message) + headers })
	room.Run(seconds * peer.Second)
	return float64(bytes) * 8 / 1000 / seconds
}

// hashOfPlay digests the host's state, once a second, as three bots play.
func hashOfPlay[S, I any](t *testing.T, game peer.Game[S, I]) string {
	room := peertest.New(t, game, peertest.Options{Seed: 7})
	addBots(room, 3)
	digest := sha256.New()
	for range 15 {
		room.Run(peer.Second)
		fmt.Fprint(digest, *room.State())
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}
