package core_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/internal/core"
	"github.com/roundtable/roundtable/peer/internal/draw"
	"github.com/roundtable/roundtable/peer/internal/driver/sim"
	"github.com/roundtable/roundtable/peer/ui"
)

// The things whose places a frame notes. In steady play each moves by speed in a tick.
var movingThings = [...]string{"the host's player", "the first guest", "the second guest", "the following camera", "the framing camera", "a particle"}

type places [len(movingThings)]peer.Fixed

// noting returns track with a Draw that notes where things are. One screen has one camera, so the second guest's frames its player.
func noting(noted *places, physics bool) peer.Game[track, keys] {
	game := trackGame
	if physics {
		game.Physics = func(*track, peer.Tick) {}
	}
	game.Draw = func(s *track, c peer.Canvas) {
		*noted = places{s.Runners[0].Pos.X, s.Runners[1].Pos.X, s.Runners[2].Pos.X}
		if own := s.Runners[c.Seat()].Pos; c.Seat() == 2 {
			noted[4] = ui.Camera{}.Frame(c, own.Around(peer.V(900, 900))).Center.X
		} else {
			noted[3] = ui.Camera{LagX: 0.1}.Follow(c, own, 1).Center.X
		}
		for e := range c.Events() {
			// A particle is thrown at a random share of Toss, which its place after one tick shows.
			height := func(e peer.Event) (y peer.Fixed) {
				ui.Burst{Count: 1, Ticks: 2 * peer.Second, Toss: 64 * peer.Px, Paint: func(_ int, at peer.Vec, _ float64) { y = e.At.Y - at.Y }}.Draw(c, e)
				return y
			}
			noted[5] = height(e).Scale(int(speed), int(height(peer.Event{At: e.At, Age: 1})))
		}
	}
	return game
}

func TestMovementIsEvenOnEveryDisplay(t *testing.T) {
	t.Parallel()
	links := map[string]sim.Conditions{"LAN": {RoundTrip: 2 * ms}, "Internet": {RoundTrip: 100 * ms, Jitter: 10 * ms}}
	for name, link := range links {
		for _, physics := range []bool{false, true} {
			for _, rate := range casesOf(60, 30, 144, 240) {
				t.Run(fmt.Sprintf("%s, physics %v, %d Hz", name, physics, rate), func(t *testing.T) { expectEvenMovement(t, link, physics, rate) })
			}
		}
	}
}

func expectEvenMovement(t *testing.T, link sim.Conditions, physics bool, rate int) {
	var noted places
	tb := newTable(t, 1, link)
	tb.games = compile(t, noting(&noted, physics))
	players := tb.seat(3)
	for _, p := range players {
		p.keys.X = 1
	}
	random, period := rand.New(rand.NewPCG(1, 1)), time.Second/time.Duration(rate)
	var list draw.List
	// A page gets to draw up to 4 ms after its frame began, and ticks and messages come meanwhile.
	frame := func(viewer player) places {
		began, late := viewer.Now(), time.Duration(random.Int64N(int64(4*ms)))
		tb.Run(late)
		viewer.Advance(viewer.Now())
		list.Reset()
		viewer.Draw(began, &list)
		tb.Run(period - late)
		return noted
	}
	step := float64(speed) * float64(period) / float64(core.TickLength)
	for seat, viewer := range players {
		for range 6 * rate { // the cameras get up to speed
			frame(viewer)
		}
		viewer.keys.Tap = true
		last, worst, moved := frame(viewer), [len(movingThings)]float64{}, 0
		for range 3 * rate / 2 {
			now := frame(viewer)
			for i := range now {
				if last[i] != 0 {
					worst[i] = max(worst[i], math.Abs(float64(now[i]-last[i])/step-1))
					moved |= 1 << i
				}
			}
			last = now
		}
		if want := [...]int{0b101111, 0b101111, 0b110111}[seat]; moved != want {
			t.Fatalf("seat %d saw the things %06b move, not %06b", seat, moved, want)
		}
		for i, off := range worst {
			// A guest's clocks slew by 5%, also while a frame is late, and a place has steps of 1/256 px.
			if off > 0.15 {
				t.Errorf("on the screen of seat %d, a step of %s is off by %.0f%%", seat, movingThings[i], 100*off)
			}
		}
	}
}

func TestAHostThatPaintsSlowlyStillSendsEveryTick(t *testing.T) {
	const seconds, frameLength = 20, 40 * ms
	tb := newTable(t, 1, sim.Conditions{RoundTrip: 250 * ms, Loss: 0.2})
	players := tb.seat(2)
	host, guest := players[0], players[1]
	before := guest.Stats().Snapshots
	for range seconds * time.Second / frameLength {
		host.Freeze()
		tb.Run(frameLength - 4*ms)
		host.Thaw()
		tb.Run(4 * ms)
	}
	stats := guest.Stats()
	if rate := (stats.Snapshots - before) / seconds; rate < 45 || stats.HostChanges > 0 {
		t.Errorf("the guest got %d snapshots a second, of the 48 that the link lets through, and saw %d changes of host", rate, stats.HostChanges)
	}
}
