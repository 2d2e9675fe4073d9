package core_test

import (
	"slices"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/internal/core"
	messages "github.com/roundtable/roundtable/peer/internal/core/wire"
	"github.com/roundtable/roundtable/peer/internal/draw"
	"github.com/roundtable/roundtable/peer/internal/driver/sim"
)

// These tests are of what a peer brings back to a match after a break.

func TestWhatALeaderDidAloneIsNotDoneToTheGroup(t *testing.T) {
	for name, act := range map[string]func(player){
		"removes an absent player": func(leader player) { leader.Remove(1) },
		"starts a new match":       func(leader player) { leader.PlayGame("track", "") },
	} {
		t.Run(name, func(t *testing.T) {
			tb, players := lan(t, 4)
			tb.state().Marks[1] = 1
			tb.Run(100 * ms)
			tb.Partition(players[0].Peer)
			tb.Run(5 * time.Second)
			act(players[0])
			players[0].say(t, "anyone there?")
			tb.Run(time.Second)
			tb.Heal()
			tb.Run(3 * time.Second)
			equalLists(t, "players", namesOf(tb.host()), "P1", "P2", "P3", "P4")
			equal(t, "the group's state", tb.state().Marks[1], 1)
			equal(t, "its chat arrives", slices.Contains(chatOf(tb.host()), "P1: anyone there?"), true)
		})
	}
}

func TestACommandIsNotRepeatedByAPlayerWhoLostTheSeat(t *testing.T) {
	tb, players := lan(t, 3)
	host, guest := players[0], players[1]
	tb.Cut(host.Peer, guest.Peer)
	guest.marks = []uint16{7}
	tb.Run(core.Grace + 10*time.Second)
	equalLists(t, "players", namesOf(host.Peer), "P1", "P3")
	guest.say(t, "back soon")
	tb.Heal()
	tb.within(12*time.Second, "the guest is back", tb.united)
	tb.Run(time.Second)
	equal(t, "times applied", tb.state().Marks[7], 1)
	equal(t, "what it had yet to send arrives", slices.Contains(chatOf(host.Peer), "P2: back soon"), true)
}

func TestTheEventsOfAnOutageAreNotPlayedAllAtOnce(t *testing.T) {
	noisy, heard := trackGame, 0
	noisy.Draw = func(_ *track, c peer.Canvas) {
		for e := range c.Events() {
			if e.New {
				heard++
			}
		}
	}
	tb := newTable(t, 1, sim.Conditions{RoundTrip: 20 * ms})
	tb.games = compile(t, noisy)
	players := tb.seat(3)
	tb.Partition(players[2].Peer)
	var list draw.List
	for frame := range 600 {
		if frame == 300 {
			tb.Heal()
		}
		players[1].keys.Tap = frame%10 >= 5
		before := heard
		if players[2].Draw(players[2].Now(), &list); heard > before+2 {
			t.Fatalf("frame %d has %d new events", frame, heard-before)
		}
		tb.Run(core.TickLength)
	}
	if heard < 25 {
		t.Fatalf("%d of the 30 taps since the outage were heard", heard)
	}
}

func TestAHostsHiccupCostsAGuestNoMovement(t *testing.T) {
	for _, hiccup := range []time.Duration{100 * ms, 280 * ms, 400 * ms, 550 * ms} {
		tb := newTable(t, 1, sim.Conditions{RoundTrip: 20 * ms})
		players := tb.seat(3)
		host, guest := players[0], players[1]
		guest.keys.X = 1
		tb.Run(time.Second)
		before := guest.Stats().Corrections
		host.Freeze()
		tb.Run(hiccup / 2)
		guest.keys.X = -1
		tb.Run(hiccup / 2)
		host.Thaw()
		guest.keys.X = 1
		tb.Run(2 * core.TickLength)
		if uneven := unevenFrames(tb, guest, 1, 60); uneven > 0 || guest.Stats().Corrections != before {
			t.Errorf("after %v: %d uneven frames, %d corrections", hiccup, uneven, guest.Stats().Corrections-before)
		}
	}
}

func TestOldKeysAreNotPlayedAfterAHostMovesItsClock(t *testing.T) {
	// Loss lengthens the timeout, so the guests sit out a pause that is too long to make up.
	tb := newTable(t, 1, sim.Conditions{RoundTrip: 60 * ms, Loss: 0.15})
	players := tb.seat(3)
	host, guest := players[0], players[1]
	guest.keys.X = 1
	tb.Run(5 * time.Second)
	host.Freeze()
	tb.Run(900 * ms)
	host.Thaw()
	guest.keys.X = -1
	tb.within(400*ms, "the host has the new keys", func() bool { return tb.state().Runners[1].Vel.X < 0 })
	for range 90 {
		tb.Run(core.TickLength)
		equal(t, "velocity", stateOf(host.Peer).Runners[1].Vel.X, -speed)
	}
}

func TestAHandoverOfAnotherGameIsSafeToDraw(t *testing.T) {
	tb := arcade(t, map[string]int{"first": 3})
	players := []player{tb.join(core.Config{Game: "duel"}), tb.join(core.Config{})}
	headless := tb.join(core.Config{Kind: core.Headless})
	tb.Run(time.Second)
	host, guest := players[0], players[1]
	tb.Cut(host.Peer, guest.Peer)
	host.PlayGame("track", "")
	tb.Run(60 * ms)
	handover := headless.ForgeHandover()
	tb.Run(time.Second)
	headless.Inject(guest.Peer, false, handover)
	tb.Run(50 * ms)
	equal(t, "the game handed over", guest.Status().Game, "track")
	tb.Heal()
	guest.keys.X = 1
	tb.Run(2 * time.Second)
	if tb.state().Runners[1].Pos.X < 50*speed {
		t.Fatal("the guest does not move in the new game")
	}
}

func TestAHostThatGivesWayDrawsNoSecret(t *testing.T) {
	secretive := trackGame
	secretive.Rules = func(s *track, _ peer.Tick) { s.Bulk[0] = 1 }
	secretive.Hide = func(s *track, _ int) { s.Bulk[0] = 0 }
	tb := newTable(t, 1, sim.Conditions{RoundTrip: 50 * ms})
	tb.games = compile(t, secretive)
	players := tb.seat(3)
	tb.Partition(players[0].Peer)
	tb.Run(3 * time.Second)
	tb.Heal()
	tb.within(2*time.Second, "one host", func() bool {
		equal(t, "the secret on its screen", players[0].screen().Bulk[0], 0)
		return tb.united()
	})
}

func TestAHeadlessPeerThatNeverReturnsIsForgotten(t *testing.T) {
	tb, players := lan(t, 1)
	tb.join(core.Config{Kind: core.Headless}).Crash()
	tb.Run(core.Grace + 5*time.Second)
	_, known := players[0].Held()
	equal(t, "peers known", known, 0)
}

// lastSent keeps a copy of the latest lossy message of a kind that p sends to another.
func lastSent(p, other player, kind messages.Kind) *[]byte {
	var last []byte
	p.Sending = func(to core.ID, reliable bool, message []byte) {
		if to == other.ID && !reliable && messages.Kind(message[0]) == kind {
			last = slices.Clone(message)
		}
	}
	return &last
}

func TestAGoodbyeFromBeforeAReloadDoesNotEndTheNewVisit(t *testing.T) {
	tb, players := lan(t, 2)
	goodbye := lastSent(players[1], players[0], messages.KindGoodbye)
	players[1].Quit(true)
	again := players[1].reload()
	tb.within(time.Second, "it plays again", again.playing)
	again.Inject(players[0].Peer, false, *goodbye)
	tb.Run(2 * time.Second)
	equal(t, "united", tb.united(), true)
	equal(t, "host", tb.host(), players[0].Peer)
}

func TestALoneHostDoesNotGiveWayToAHeartbeatThatWasLongOnItsWay(t *testing.T) {
	tb, players := lan(t, 3)
	heartbeat := lastSent(players[0], players[1], messages.KindHeartbeat)
	tb.Run(time.Second)
	players[2].Vanish() // the guest then believes that the host has a follower
	players[0].Freeze()
	tb.Run(5 * time.Second)
	players[0].Inject(players[1].Peer, false, *heartbeat)
	if _, gaveWay := tb.RunUntil(time.Second, func() bool { return !players[1].Hosting() }); gaveWay {
		t.Fatal("it gave five seconds of play up for a host that had stalled")
	}
}
