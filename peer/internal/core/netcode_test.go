package core_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/core"
	"github.com/roundtable/roundtable/peer/internal/driver/sim"
)

var roughLink = sim.Conditions{RoundTrip: 100 * ms, Jitter: 20 * ms, Loss: 0.05, Duplicates: 0.01}

func TestOwnPlayerRespondsOnTheNextTick(t *testing.T) {
	tb := newTable(t, 1, roughLink)
	guest := tb.seat(2)[1]
	for press := range 50 {
		before := guest.screen().Runners[1].Pos.X
		guest.keys.X = 1
		// One tick, which pacing may stretch by 5%, and an instant to draw in.
		tb.Run(core.TickLength*105/100 + ms)
		if guest.screen().Runners[1].Pos.X <= before {
			t.Fatalf("press %d: the player has not moved", press)
		}
		guest.keys.X = 0
		tb.Run(time.Second + 3*ms)
	}
}

func TestUndisturbedMovementNeedsNoCorrection(t *testing.T) {
	t.Parallel()
	for seed := range seedsOf(5) {
		tb := newTable(t, seed, roughLink)
		guest := tb.seat(3)[1]
		random, before := rand.New(rand.NewPCG(seed, 1)), guest.Stats()
		for range 400 {
			guest.keys.X = int8(random.IntN(3) - 1)
			tb.Run(time.Duration(50+random.IntN(200)) * ms)
		}
		after := guest.Stats()
		corrections, ticks := after.Corrections-before.Corrections, after.Tick-before.Tick
		t.Logf("seed %d: %d corrections in %d ticks", seed, corrections, ticks)
		if corrections*100 > ticks {
			t.Errorf("seed %d: %d corrections in %d ticks", seed, corrections, ticks)
		}
	}
}

// unevenFrames counts the frames in which viewer sees a steady runner move less than half or more than one and a half steps.
func unevenFrames(tb *table, viewer player, seat, frames int) (uneven int) {
	last := viewer.screen().Runners[seat].Pos.X
	for range frames {
		tb.Run(core.TickLength)
		x := viewer.screen().Runners[seat].Pos.X
		if (x - last - speed).Abs() > speed/2 {
			uneven++
		}
		last = x
	}
	return uneven
}

func TestARemotePlayerMovesEvenly(t *testing.T) {
	t.Parallel()
	for seed := range seedsOf(5) {
		tb := newTable(t, seed, roughLink)
		players := tb.seat(3)
		players[1].keys.X = 1
		tb.Run(time.Second)
		uneven := unevenFrames(tb, players[2], 1, 3600)
		t.Logf("seed %d: %d uneven frames of 3600", seed, uneven)
		if uneven >= 36 {
			t.Errorf("seed %d: %d of 3600 frames stall or jump", seed, uneven)
		}
	}
}

func TestPlayableOnAVeryBadLink(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	tb := newTable(t, 1, sim.Conditions{RoundTrip: 250 * ms, Jitter: 30 * ms, Loss: 0.2})
	tb.Forwarding = false // the links alone must bear it
	players := tb.seat(5)
	players[1].keys.X = 1
	tb.Run(time.Second)
	if uneven := unevenFrames(tb, players[2], 1, 7200); uneven >= 72 {
		t.Errorf("%d of 7200 frames stall or jump", uneven)
	}
	for _, p := range players {
		if stats := p.Stats(); stats.HostChanges != 0 || stats.LongestGap > 400*ms {
			t.Errorf("%s: %d host changes, longest gap %v", stats.Name, stats.HostChanges, stats.LongestGap)
		}
	}
}

func TestSendingThreeTimesAsFastMovesNoFaster(t *testing.T) {
	tb := newTable(t, 1, roughLink)
	players := tb.seat(3)
	honest, cheat := players[1], newForger(tb, players[2])
	honest.keys.X, cheat.keys.X = 1, 1
	tb.Run(time.Second)
	before := *tb.state()
	_, tick := cheat.Newest()
	for range 3 * 600 {
		tick++
		cheat.sendInput(tick, keys{X: 1}, 0)
		tb.Run(core.TickLength / 3)
	}
	after := tb.state()
	for seat := 1; seat <= 2; seat++ {
		equal(t, "distance", after.Runners[seat].Pos.X-before.Runners[seat].Pos.X, speed*peer.Fixed(after.Ticks-before.Ticks))
	}
}

func TestAClockThatDriftsStaysInStep(t *testing.T) {
	for _, drift := range []float64{0.995, 1.005} {
		tb := newTable(t, 1, sim.Conditions{RoundTrip: 40 * ms})
		tb.seat(1)
		guest := tb.start(core.Config{})
		guest.Speed = drift
		tb.Run(3 * time.Second)
		before := guest.Stats().Corrections
		for i := range 600 {
			guest.keys.X = int8(i%3 - 1)
			tb.Run(100 * ms)
		}
		equal(t, "corrections", guest.Stats().Corrections, before)
	}
}

func TestEveryTapCountsOnce(t *testing.T) {
	tb := newTable(t, 1, sim.Conditions{RoundTrip: 100 * ms, Jitter: 60 * ms, Loss: 0.2})
	guest := tb.seat(2)[1]
	for taps := range int32(300) {
		guest.keys.Tap = true
		tb.within(100*ms, "the tap is read", func() bool { return guest.screen().Runners[1].Taps > taps })
		guest.keys.Tap = false
		tb.Run(500 * ms)
		equal(t, "taps on the host", tb.state().Runners[1].Taps, taps+1)
	}
}

func TestACorrectionIsEasedAndARespawnSnaps(t *testing.T) {
	tb := newTable(t, 1, sim.Conditions{RoundTrip: 100 * ms})
	players := tb.seat(3)
	positions := func(viewer player) (xs []peer.Fixed) {
		for range 90 {
			if x := viewer.screen().Runners[1].Pos.X; len(xs) == 0 || x != xs[len(xs)-1] {
				xs = append(xs, x)
			}
			tb.Run(core.TickLength / 2)
		}
		return xs
	}
	tb.state().Runners[1].Pos.X = 40 * peer.Px
	eased := positions(players[1])
	for i := 1; i < len(eased); i++ {
		if step := eased[i] - eased[i-1]; step < 0 || step > 10*peer.Px {
			t.Fatalf("the correction jumps: %v", eased)
		}
	}
	equal(t, "where it ends", eased[len(eased)-1], 40*peer.Px)

	for i, viewer := range players {
		from, to := tb.state().Runners[1].Pos.X, peer.Fixed(50+10*i)*peer.Px
		body := codec.As[codec.BodyFields](codec.Of(&tb.state().Runners[1].Body))
		body.Pos[0], body.Placed = int32(to), body.Placed+1
		equalLists(t, "positions across a respawn", positions(viewer), from, to)
	}
}

func TestOwnTimesAreShiftedToTheScreensClock(t *testing.T) {
	tb := newTable(t, 1, sim.Conditions{RoundTrip: 200 * ms})
	guest := tb.seat(2)[1]
	equal(t, "a zero time", guest.screen().Runners[1].TappedAt, 0)
	guest.keys.Tap = true
	tb.within(20*ms, "the tap is read", func() bool { return guest.screen().Runners[1].Taps == 1 })
	for age := range int32(60) {
		view, now := guest.OnScreen(guest.Now())
		if got := now - int32(codec.As[track](view).Runners[1].TappedAt); got < age-1 || got > age+1 {
			t.Fatalf("the tap looks %d ticks old after %d", got, age)
		}
		tb.Run(core.TickLength)
	}
}

func TestABigChangeStallsNoOne(t *testing.T) {
	tb := newTable(t, 1, sim.Conditions{RoundTrip: 100 * ms})
	players := tb.seat(3)
	players[1].bulk = 2000
	tb.Run(time.Second)
	late := tb.join(core.Config{})
	tb.Run(time.Second)
	for _, p := range append(players, late) {
		if gap := p.Stats().LongestGap; gap > 4*core.TickLength {
			t.Errorf("%s had a gap of %v", p.Stats().Name, gap)
		}
		if got := stateOf(p.Peer).Bulk; got[1999] == 0 || got != tb.state().Bulk {
			t.Errorf("%s lacks the change", p.Stats().Name)
		}
	}
	var bytes, messages int
	late.Receiving = func(_ core.ID, _ bool, message []byte) { bytes, messages = bytes+len(message), messages+1 }
	tb.Run(time.Second)
	if bytes/messages > 20 {
		t.Errorf("a message takes %d bytes while 8 kB of state stands still", bytes/messages)
	}
}

func TestEveryPeerAgreesWithTheHost(t *testing.T) {
	tb := newTable(t, 1, sim.Conditions{RoundTrip: 150 * ms, Jitter: 80 * ms, Loss: 0.15, Duplicates: 0.1})
	players := tb.seat(5)
	random, compared := rand.New(rand.NewPCG(1, 1)), 0
	for range 1000 {
		p := players[random.IntN(5)]
		p.keys.X = int8(random.IntN(3) - 1)
		if random.IntN(20) == 0 {
			p.bulk = int16(random.IntN(600))
		}
		tb.Run(30 * ms)
		tick := p.Stats().Tick
		if truth := tb.host().StateAt(tick); truth != nil {
			equal(t, "difference", tb.games[0].State.Difference(truth, p.StateAt(tick)), "")
			compared++
		}
	}
	if compared < 900 {
		t.Fatalf("only %d of 1000 states were under a second old", compared)
	}
}

func TestOwnMovementIsEasedAndEvenOnALANToo(t *testing.T) {
	for _, roundTrip := range []time.Duration{2 * ms, 10 * ms, 100 * ms} {
		tb := newTable(t, 1, sim.Conditions{RoundTrip: roundTrip})
		guest := tb.seat(2)[1]
		steps := func(frame time.Duration) (least, most peer.Fixed) {
			least = 1000 * peer.Px
			for range 100 {
				before := guest.screen().Runners[1].Pos.X
				tb.Run(frame)
				step := guest.screen().Runners[1].Pos.X - before
				least, most = min(least, step), max(most, step)
			}
			return least, most
		}
		tb.state().Runners[1].Pos.X += 50 * peer.Px
		if _, most := steps(core.TickLength); most > 13*peer.Px || guest.Stats().Corrections != 1 {
			t.Errorf("%v: a push shows as a step of %v and %d corrections", roundTrip, most, guest.Stats().Corrections)
		}
		guest.keys.X = 1
		tb.Run(time.Second)
		if least, most := steps(time.Second / 144); most-least > speed/20 {
			t.Errorf("%v: steps at 144 Hz range from %v to %v", roundTrip, least, most)
		}
	}
}
