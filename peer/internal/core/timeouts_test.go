package core_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer/internal/driver/sim"
)

var wifiFor = flag.Duration("wifi", 10*time.Minute, "how long TestWiFiDeposesNoHost plays in each room")

// untilSteady is how long a room must play on, once seated, for its links to get the fitted timeout.
const untilSteady = 8 * time.Second

func TestAKilledHostOnASteadyLinkFreezesPlayBriefly(t *testing.T) {
	var freezes []time.Duration
	for seed := range seedsOf(12) {
		tb := newTable(t, seed, sim.Conditions{RoundTrip: 2 * ms, Jitter: ms})
		players := tb.seat(2 + int(seed%4))
		if tb.Run(time.Duration(seed) * 3 * ms); seed%3 == 0 {
			players[0].Crash() // the server sees that, so it needs no history
		} else {
			tb.Run(untilSteady)
			players[0].Vanish()
		}
		tb.Run(time.Second)
		equal(t, "united", tb.united(), true)
		freezes = append(freezes, longestGap(players[1:]))
	}
	t.Log(freezes)
	if worst := slices.Max(freezes); worst > 300*ms {
		t.Fatalf("play froze for %v", worst)
	}
}

func TestAKilledHostFreezesPlayBrieflyHoweverItStalledBefore(t *testing.T) {
	tb, players := lan(t, 3)
	players[0].Freeze()
	tb.Run(200 * ms)
	players[0].Thaw()
	tb.Run(time.Second)
	players[0].Crash()
	tb.within(300*ms, "a guest hosts", players[1].Hosting)
}

// staysHost fails the test if anyone but the first player has hosted.
func staysHost(tb *table, players []player) {
	tb.t.Helper()
	for _, p := range players {
		if p.Hosting() != (p == players[0]) || p.Stats().HostChanges > 0 {
			tb.t.Fatalf("the host had changed by %v\n%s", tb.Now(), tb)
		}
	}
}

func TestAShortPauseChangesNoHost(t *testing.T) {
	for _, size := range []int{2, 4} {
		for _, c := range []struct {
			from, to int
			pause    time.Duration
		}{{0, 1, 150 * ms}, {0, 1, 240 * ms}, {1, 2, 450 * ms}, {0, size, 450 * ms}} {
			tb, players := lan(t, size)
			tb.Run(untilSteady)
			for _, p := range players[c.from:c.to] {
				p.Freeze()
			}
			tb.Run(c.pause)
			for _, p := range slices.Backward(players[c.from:c.to]) {
				p.Thaw()
				tb.Run(20 * ms)
			}
			tb.Run(time.Second)
			staysHost(tb, players)
		}
	}
}

func TestANewLinkGetsTheLongTimeout(t *testing.T) {
	tb, players := lan(t, 2)
	players[0].Freeze()
	tb.Run(550 * ms)
	players[0].Thaw()
	tb.Run(time.Second)
	staysHost(tb, players)
}

func TestALinkThatHasStalledGetsLongerUntilItIsSteadyAgain(t *testing.T) {
	skipIfShort(t)
	tb, players := lan(t, 2)
	tb.Run(untilSteady)
	for _, pause := range []time.Duration{150 * ms, 450 * ms, 550 * ms} {
		players[0].Freeze()
		tb.Run(pause)
		players[0].Thaw()
		tb.Run(10 * time.Second)
		staysHost(tb, players)
	}
	tb.Run(6 * time.Minute)
	players[0].Vanish()
	tb.within(300*ms, "the guest hosts", players[1].Hosting)
}

func TestWiFiDeposesNoHost(t *testing.T) {
	skipIfShort(t)
	spells := func(every, longest time.Duration) sim.Spells { return sim.Spells{Every: every, Longest: longest} }
	for _, room := range []struct {
		name    string
		players int
		link    sim.Conditions
		wifi    sim.WiFi
	}{
		{"busy", 2, sim.Conditions{RoundTrip: 10 * ms, Jitter: 8 * ms, Loss: 0.01}, sim.WiFi{Stalls: spells(10*time.Second, 250*ms), Bursts: spells(5*time.Second, 100*ms)}},
		{"busy", 3, sim.Conditions{RoundTrip: 10 * ms, Jitter: 8 * ms, Loss: 0.01}, sim.WiFi{Stalls: spells(10*time.Second, 250*ms), Bursts: spells(5*time.Second, 100*ms)}},
		{"quiet", 2, sim.Conditions{RoundTrip: 4 * ms, Jitter: 2 * ms}, sim.WiFi{Stalls: spells(2*time.Minute, 250*ms), Bursts: spells(time.Minute, 100*ms)}},
	} {
		t.Run(fmt.Sprint(room.name, "/", room.players), func(t *testing.T) {
			t.Parallel()
			tb := newTable(t, *firstSeed, room.link)
			players := tb.seat(room.players)
			for _, p := range players {
				p.WiFi = room.wifi
			}
			for start := tb.Now(); tb.Now()-start < *wifiFor; tb.Run(10 * time.Second) {
				staysHost(tb, players)
			}
			t.Log("the longest gap was", longestGap(players))
			if gap := longestGap(players); gap < 150*ms {
				t.Fatalf("the longest stall was only %v", gap)
			}
		})
	}
}

func TestAHostThatHearsItsGuestAgainIsNotReplacedForHavingSaidOtherwise(t *testing.T) {
	for unheard := 1300 * ms; unheard < 1700*ms; unheard += 50 * ms {
		tb := newTable(t, 1, sim.Conditions{RoundTrip: 200 * ms})
		players := tb.seat(2)
		tb.Cut(players[1].Peer, players[0].Peer)
		tb.Run(unheard)
		tb.Heal()
		if _, tookOver := tb.RunUntil(time.Second, players[1].Hosting); tookOver {
			t.Errorf("the guest took over after going unheard for %v", unheard)
		}
	}
}
