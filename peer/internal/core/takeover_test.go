package core_test

import (
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/internal/core"
	"github.com/roundtable/roundtable/peer/internal/draw"
	"github.com/roundtable/roundtable/peer/internal/driver/sim"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

// tracks are the track game in each of the forms that change hosts in their own way.
func tracks(t *testing.T) map[string][]*engine.Game {
	hidden, physical := trackGame, trackGame
	hidden.Hide = func(s *track, _ int) { s.Marks[1] = 0 }
	physical.Physics = func(*track, peer.Tick) {}
	return map[string][]*engine.Game{"plain": compile(t, trackGame), "Hide": compile(t, hidden), "Physics": compile(t, physical)}
}

func eachTakeover(t *testing.T, test func(t *testing.T, tb *table, survivors []player, endHost func())) {
	for name, games := range tracks(t) {
		for _, trip := range casesOf(100*ms, 2*ms) {
			for way, end := range map[string]func(*sim.Peer){"killed": (*sim.Peer).Crash, "vanishes": (*sim.Peer).Vanish, "leaves": func(p *sim.Peer) { p.Quit(false) }} {
				t.Run(name+"/"+trip.String()+"/"+way, func(t *testing.T) {
					tb := newTable(t, 1, sim.Conditions{RoundTrip: trip, Jitter: trip / 10})
					tb.games = games
					players := tb.seat(4)
					test(t, tb, players[1:], func() { end(players[0].Peer) })
				})
			}
		}
	}
}

func TestNoPlayerMovesBackWhenTheHostGoes(t *testing.T) {
	eachTakeover(t, func(t *testing.T, tb *table, survivors []player, endHost func()) {
		for _, p := range survivors {
			p.keys.X = 1
		}
		tb.Run(time.Second)
		shown := make([]peer.Fixed, len(survivors))
		endHost()
		for frame := range 120 {
			for i, p := range survivors {
				x := p.screen().Runners[p.seat()].Pos.X
				if frame > 0 && x < shown[i] {
					t.Fatalf("in frame %d, player %d moved back from %d to %d", frame, i, shown[i]/peer.Px, x/peer.Px)
				}
				// With Physics the prediction is short, so the picture stops and then catches up.
				if step := x - shown[i]; frame > 0 && p.Game().Physics == nil && (step < speed/2 || step > speed*3/2) {
					t.Fatalf("in frame %d, player %d moved by %d, not by about %d", frame, i, step, speed)
				}
				shown[i] = x
			}
			tb.Run(core.TickLength)
		}
		equal(t, "host", tb.host(), survivors[0].Peer)
	})
}

func TestTheNewHostAppliesEachUnconfirmedTapOnce(t *testing.T) {
	eachTakeover(t, func(t *testing.T, tb *table, survivors []player, endHost func()) {
		const taps = 12
		corrections := survivors[1].Stats().Corrections
		for tap := range taps {
			if tap == 3 {
				endHost()
			}
			for _, down := range []bool{true, false} {
				for _, p := range survivors {
					p.keys.Tap = down
				}
				tb.Run(3 * core.TickLength)
			}
		}
		tb.Run(2 * time.Second)
		for _, p := range survivors {
			equal(t, "taps", tb.state().Runners[p.seat()].Taps, taps)
		}
		equal(t, "a guest's corrections", survivors[1].Stats().Corrections, corrections)
	})
}

// On such links the timeout outlasts the prediction, so the player stops before the new host goes on.
func TestNoPlayerMovesBackOnALossyLink(t *testing.T) {
	for _, loss := range []float64{0.1, 0.2} {
		for seed := range uint64(2) {
			tb := newTable(t, seed, sim.Conditions{RoundTrip: 100 * ms, Jitter: 20 * ms, Loss: loss})
			players := tb.seat(3)
			survivors, furthest := players[1:], make([]peer.Fixed, 2)
			for _, p := range survivors {
				p.keys.X = 1
			}
			tb.Run(3 * time.Second)
			players[0].Vanish()
			for range 300 {
				for i, p := range survivors {
					x := p.screen().Runners[p.seat()].Pos.X
					if furthest[i] = max(furthest[i], x); furthest[i]-x > speed {
						t.Fatalf("at a loss of %v, seed %d, player %d moved back by %d px", loss, seed, i, (furthest[i]-x)/peer.Px)
					}
				}
				tb.Run(core.TickLength)
			}
			equal(t, "host", tb.host(), survivors[0].Peer)
		}
	}
}

// tapTwenty has the players tap 20 times in 2 s and draw each frame, and then lets the room settle. It calls each before a frame.
func tapTwenty(tb *table, players []player, each func(frame int)) {
	var list draw.List
	for frame := range 240 {
		each(frame)
		for _, p := range players {
			p.keys.Tap = 6 <= frame && frame < 126 && frame%6 < 3
			p.Draw(p.Now(), &list)
		}
		tb.Run(core.TickLength)
	}
}

func TestEachSoundIsHeardOnceAcrossAChangeOfHost(t *testing.T) {
	for _, physics := range []func(*track, peer.Tick){nil, func(*track, peer.Tick) {}} {
		for _, trip := range []time.Duration{2 * ms, 100 * ms} {
			game, heard := trackGame, [peer.Seats]int{}
			game.Physics, game.Draw = physics, func(_ *track, c peer.Canvas) {
				for e := range c.Events() {
					if e.New {
						heard[c.Seat()]++
					}
				}
			}
			tb := newTable(t, 1, sim.Conditions{RoundTrip: trip, Jitter: trip / 10})
			tb.games = compile(t, game)
			players := tb.seat(3)
			tapTwenty(tb, players[1:], func(frame int) {
				if frame == 30 {
					players[0].Crash()
				}
			})
			equalLists(t, "the sounds on the new host and on its guest", heard[1:3], 40, 40)
		}
	}
}

func TestAHostsLongerPauseCostsItsGuestNoTap(t *testing.T) {
	for _, pause := range []time.Duration{300 * ms, 450 * ms} {
		tb, players := lan(t, 2)
		tb.Run(untilSteady)
		players[0].Freeze()
		tapTwenty(tb, players[1:], func(frame int) {
			if frame == int(pause/core.TickLength) {
				players[0].Thaw()
			}
		})
		equal(t, "taps", tb.state().Runners[1].Taps, 20)
	}
}

func TestASuccessorThatHasJustSleptDoesNotProlongTheFreeze(t *testing.T) {
	for paused := 100 * ms; paused <= 300*ms; paused += 40 * ms {
		tb, players := lan(t, 3)
		players[1].Sleep()
		tb.Run(paused)
		players[1].Thaw()
		tb.Run(time.Second)
		players[0].Quit(false)
		tb.Run(time.Second)
		if gap := longestGap(players[2:]); gap > 150*ms {
			t.Errorf("after the successor had slept for %v, play froze for %v", paused, gap)
		}
	}
}
