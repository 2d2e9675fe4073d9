package core_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/core"
	"github.com/roundtable/roundtable/peer/internal/draw"
	"github.com/roundtable/roundtable/peer/internal/driver/sim"
)

const bumped, scored = 2, 3

// withBall makes track a game with Physics. The last runner is a ball, which the others push to the right.
func withBall(game peer.Game[track, keys]) peer.Game[track, keys] {
	game.MaxPlayers = 4
	game.Start = func(s *track, t peer.Tick) { ball(s).Body = t.BodyAt(peer.V(100, 0)) }
	game.Physics = pushBall
	return game
}

func pushBall(s *track, t peer.Tick) {
	b := ball(s)
	for seat := range t.Players() {
		if gap := b.Pos.X - s.Runners[seat].Pos.X; 0 <= gap && gap < 10*peer.Px && b.Vel.X < speed {
			b.Vel.X = 3 * speed
			b.Taps++
			t.Emit(bumped, b.Pos, t.Rand(100))
		}
	}
	b.Vel.X = b.Vel.X * 15 / 16
	b.Pos.X += b.Vel.X
}

func ball(s *track) *runner { return &s.Runners[4] }

// pitch is a room of that game whose host has no seat. Each player's screen counts the new events of each kind.
type pitch struct {
	*table
	players []player
	heard   [peer.Seats][4]int32
}

func newPitch(t *testing.T, conditions sim.Conditions, count int, change func(*peer.Game[track, keys])) *pitch {
	p, game := &pitch{table: newTable(t, 1, conditions)}, withBall(trackGame)
	game.Draw = func(_ *track, c peer.Canvas) {
		for e := range c.Events() {
			if e.New {
				p.heard[c.Seat()][e.Kind]++
			}
		}
	}
	if change != nil {
		change(&game)
	}
	p.games = compile(t, game)
	p.join(core.Config{Kind: core.Headless})
	p.players = p.seat(count)
	return p
}

// play draws every screen at each tick.
func (p *pitch) play(ticks int, each func()) {
	for range ticks {
		p.Run(core.TickLength)
		for _, player := range p.players {
			player.Draw(player.Now(), new(draw.List))
		}
		if each != nil {
			each()
		}
	}
}

// pressShowsAfter returns the mean time from one player's key press to movement on another's screen.
func (p *pitch) pressShowsAfter(presser, viewer player) (mean time.Duration) {
	const presses = 20
	for press := range presses {
		p.Run(time.Second + time.Duration(press)*7*ms)
		before := viewer.screen().Runners[presser.seat()].Pos.X
		presser.keys.X = -1
		mean += p.within(time.Second, "the press shows", func() bool { return viewer.screen().Runners[presser.seat()].Pos.X < before }) / presses
		presser.keys.X = 0
	}
	return mean
}

func TestAKeyPressReachesAnotherGuestInHalfARoundTrip(t *testing.T) {
	p := newPitch(t, sim.Conditions{RoundTrip: 100 * ms}, 2, nil)
	a, b := p.players[0], p.players[1]
	if took := p.pressShowsAfter(a, b); took > 70*ms {
		t.Errorf("with a link it takes %v", took)
	}
	p.Block(a.Peer, b.Peer)
	p.Block(b.Peer, a.Peer)
	if took := p.pressShowsAfter(a, b); took < 100*ms || took > 135*ms {
		t.Errorf("by way of the host it takes %v", took)
	}
}

func TestAnOwnTouchMovesTheBallAtOnce(t *testing.T) {
	p := newPitch(t, sim.Conditions{RoundTrip: 100 * ms}, 2, nil)
	kicker := p.players[0]
	kicker.keys.X = 1
	p.play(300, func() {
		if s := kicker.screen(); ball(s).Pos.X-s.Runners[0].Pos.X < 10*peer.Px-speed {
			t.Fatalf("the kicker is at %v, inside the ball at %v", s.Runners[0].Pos.X, ball(s).Pos.X)
		}
	})
	equal(t, "the kicker's corrections", kicker.Stats().Corrections, 0)
	if touches := ball(p.state()).Taps; touches < 5 {
		t.Fatalf("only %d touches", touches)
	}
}

func TestEveryBodyIsEasedAndEndsWhereTheHostHasIt(t *testing.T) {
	skipIfShort(t)
	p := newPitch(t, roughLink, 4, nil)
	viewer, random := p.players[3], rand.New(rand.NewPCG(1, 1))
	last := *viewer.screen()
	p.play(1800, func() {
		if random.IntN(10) == 0 {
			p.players[random.IntN(3)].keys.X = int8(min(random.IntN(4)-1, 1))
		}
		s := viewer.screen()
		for i := range s.Runners {
			// With no easing, a late turn of seven ticks would be a jump of 14 steps.
			if step := (s.Runners[i].Pos.X - last.Runners[i].Pos.X).Abs(); step > 7*speed {
				t.Fatalf("body %d jumps by %v", i, step)
			}
		}
		last = *s
	})
	for _, player := range p.players {
		player.keys.X = 0
	}
	p.play(180, nil)
	equal(t, "the screen at rest", viewer.screen().Runners, p.state().Runners)
}

func TestEachPredictedEventShowsOnce(t *testing.T) {
	p := newPitch(t, roughLink, 3, func(game *peer.Game[track, keys]) {
		game.Rules = func(s *track, t peer.Tick) {
			if s.Ticks++; s.Ticks%100 == 0 {
				t.Emit(scored, peer.Vec{}, 0)
			}
		}
	})
	p.Block(p.players[0].Peer, p.players[2].Peer) // one screen learns of those taps from the host alone
	p.play(110-int(p.state().Ticks%100)+40, nil)
	p.heard = [peer.Seats][4]int32{}
	tick := 0
	p.players[0].keys.X = 1
	p.play(1700, func() {
		tick++
		p.players[0].keys.Tap, p.players[1].keys.Tap = tick%31 < 3, tick%37 < 3
	})
	// The runner stops just after a bump, or the others might rightly guess at one more.
	bumps := ball(p.state()).Taps
	p.players[0].keys.Tap, p.players[1].keys.Tap = false, false
	p.play(100, func() {
		if ball(p.state()).Taps > bumps {
			p.players[0].keys.X = 0
		}
	})
	s := p.state()
	for seat := range p.players {
		equal(t, "taps, bumps and goals", p.heard[seat], [4]int32{0, s.Runners[0].Taps + s.Runners[1].Taps, ball(s).Taps, 18})
	}
}

// tapsSeen returns a room in which each tap emits the same event, and the seats whose taps each screen has shown.
func tapsSeen(t *testing.T, players int) (*pitch, *[peer.Seats][]int) {
	var seen [peer.Seats][]int
	p := newPitch(t, sim.Conditions{RoundTrip: 100 * ms}, players, func(game *peer.Game[track, keys]) {
		game.Move = func(s *track, seat int, in keys, t peer.Tick) {
			if r := &s.Runners[seat]; in.Tap && !r.Down {
				t.Emit(1, peer.V(0, seat), 0)
			}
			s.Runners[seat].Down = in.Tap
		}
		game.Draw = func(_ *track, c peer.Canvas) {
			for e := range c.Events() {
				if e.New {
					seen[c.Seat()] = append(seen[c.Seat()], e.At.Y.Int())
				}
			}
		}
	})
	p.play(60, nil)
	return p, &seen
}

func TestTwoPlayersLikeEventsAreNotTakenForEachOther(t *testing.T) {
	p, seen := tapsSeen(t, 2)
	p.players[0].keys.Tap = true
	p.play(1, nil)
	p.players[1].keys.Tap = true
	p.play(60, nil)
	equalLists(t, "the later player's screen", seen[1], 1, 0)
}

func TestAnEventDoesNotShowAgainAfterAGapInSnapshots(t *testing.T) {
	for _, gap := range []int{12, 22, 30} {
		p, seen := tapsSeen(t, 1)
		p.players[0].keys.Tap = true
		p.play(1, nil)
		p.Cut(p.host(), p.players[0].Peer)
		p.play(gap, nil)
		p.Heal()
		p.play(60, nil)
		equalLists(t, "taps shown", seen[0], 0)
	}
}

func TestAHiddenPlayerIsLeftOutOfThePrediction(t *testing.T) {
	p := newPitch(t, sim.Conditions{RoundTrip: 100 * ms}, 2, func(game *peer.Game[track, keys]) {
		game.Hide = func(s *track, seat int) {
			if s.Bulk[0]++; seat != 0 {
				s.Runners[0] = runner{}
			}
		}
	})
	s := p.state()
	s.Runners[0].Pos.X, s.Runners[1].Pos.X, ball(s).Pos.X = -500*peer.Px, -400*peer.Px, 5*peer.Px
	p.play(120, nil)
	screen := p.players[1].screen()
	equal(t, "a ball beside 0,0", ball(screen).Pos.X, 5*peer.Px)
	equal(t, "the times that Hide has run on the screen's state", screen.Bulk[0], 1)
}

func TestWhatRulesDecideIsNeverTakenBack(t *testing.T) {
	p := newPitch(t, sim.Conditions{RoundTrip: 200 * ms, Jitter: 40 * ms, Loss: 0.1}, 3, func(game *peer.Game[track, keys]) {
		game.Rules = func(s *track, t peer.Tick) {
			if ball(s).Pos.X > 150*peer.Px {
				s.Ticks++
				ball(s).Body, s.Runners[0].Body = t.BodyAt(peer.V(100, 0)), t.BodyAt(peer.V(70, 0))
			}
		}
	})
	random, shown := rand.New(rand.NewPCG(2, 2)), int32(0)
	p.play(3000, func() {
		if random.IntN(6) == 0 {
			p.players[0].keys.X = int8(min(random.IntN(5)-1, 1))
		}
		goals := p.players[1].screen().Ticks
		if goals < shown || goals > p.state().Ticks {
			t.Fatalf("the screen shows %d goals after %d, and the host has %d", goals, shown, p.state().Ticks)
		}
		shown = goals
	})
	if shown < 10 {
		t.Fatalf("only %d goals", shown)
	}
}

func TestPredictionStopsAtTwentyTicksAndStaysEven(t *testing.T) {
	p := newPitch(t, sim.Conditions{RoundTrip: 600 * ms, Jitter: 30 * ms}, 2, nil)
	viewer := p.players[1]
	p.players[0].keys.X = -1
	p.Run(5 * time.Second)
	last := viewer.screen().Runners[0].Pos.X
	p.play(600, func() {
		_, newest := viewer.Newest()
		view, shown := viewer.OnScreen(viewer.Now())
		x := codec.As[track](view).Runners[0].Pos.X
		if shown-newest > 20 || shown-newest < 10 || (last-x-speed).Abs() > speed/2 {
			t.Fatalf("the screen is %d ticks ahead, and the runner moved by %v", shown-newest, x-last)
		}
		last = x
	})
}

func TestALieToOneGuestCausesOnlyCorrections(t *testing.T) {
	p := newPitch(t, sim.Conditions{RoundTrip: 100 * ms}, 2, nil)
	liar, victim := p.players[0], p.players[1]
	p.Fault = func(peer *sim.Peer, _ string) { equal(t, "who sees a panic", peer, victim.Peer) }
	var farthest peer.Fixed
	lie := keys{X: 1}
	p.play(300, func() {
		_, tick := victim.OnScreen(victim.Now())
		lie.Poison = tick%50 == 0
		victim.Receive(victim.Now(), liar.ID, false, liar.ForgeInput(tick+1, codec.Of(&lie), 0))
		victim.Receive(victim.Now(), liar.ID, false, liar.ForgeInput(tick+5000, codec.Of(&lie), 0))
		farthest = max(farthest, victim.screen().Runners[0].Pos.X)
	})
	if farthest == 0 || farthest > 20*speed {
		t.Errorf("the liar was shown %v away", farthest)
	}
	p.play(120, nil)
	equal(t, "the host's liar", p.state().Runners[0].Pos.X, 0)
	equal(t, "the victim's screen", victim.screen().Runners, p.state().Runners)
}

func TestAHiddenPlayersInputsStaySecret(t *testing.T) {
	p := newPitch(t, sim.Conditions{RoundTrip: 100 * ms}, 2, func(game *peer.Game[track, keys]) {
		game.Hide = func(s *track, seat int) {
			if s.SeenX = [peer.Seats]peer.Fixed{}; seat != 0 && s.Runners[0].Pos.X < -200*peer.Px {
				s.Runners[0] = runner{}
			}
		}
	})
	sneak, other := p.players[0], p.players[1]
	if took := p.pressShowsAfter(other, sneak); took > 70*ms {
		t.Errorf("while no one is hidden a press takes %v", took)
	}
	sneak.keys.X = -1
	p.Run(4 * time.Second)
	other.Receiving = func(from core.ID, _ bool, message []byte) {
		if from == sneak.ID && message[0] == core.MsgInputs {
			t.Fatal("the hidden player sent its inputs")
		}
	}
	p.play(120, func() {
		sneak.keys.Tap = !sneak.keys.Tap
		equal(t, "the hidden player on screen", other.screen().Runners[0], runner{})
		if input := other.InputOf(0); slices.Max(input) != 0 {
			t.Fatalf("the host passed on the input %v", input)
		}
	})
}

func TestAWatcherSeesOnlyWhatHappened(t *testing.T) {
	p := newPitch(t, sim.Conditions{RoundTrip: 100 * ms}, 2, nil)
	watcher := p.watch(1)[0]
	p.Run(time.Second)
	p.players[0].keys.X = 1
	p.Run(300 * ms)
	p.players[0].keys.X = 0
	p.play(60, func() {
		if shown, truth := watcher.screen().Runners[0].Pos.X, p.state().Runners[0].Pos.X; shown > truth {
			t.Fatalf("the watcher sees %v, and the host has %v", shown, truth)
		}
	})
}

func TestRollingBackAllocatesNothing(t *testing.T) {
	game := withBall(trackGame)
	game.MaxPlayers = 5
	w := newWired(t, game, zigzag, 0)
	equal(t, "allocations", testing.AllocsPerRun(1, func() {
		for range 600 {
			w.tick()
		}
	}), 0)
}

// TestChaosWithPhysics is TestChaos in a game that every guest predicts as a whole.
func TestChaosWithPhysics(t *testing.T) {
	runSchedules(t, (*schedules+7)/8, func(c *chaos) {
		game := trackGame
		game.Physics = func(s *track, _ peer.Tick) { s.Bulk[1] += int32(s.Runners[0].Vel.X) }
		c.games = compile(c.t, game)
		c.runWith(func() {
			for _, p := range c.players {
				p.keys.X = 0
			}
			c.within(20*time.Second, "every screen comes to rest on the host's state", func() bool {
				return !slices.ContainsFunc(c.players, func(p player) bool {
					return p.seat() >= 0 && (p.screen().Runners[p.seat()] != c.state().Runners[p.seat()] || c.state().Runners[p.seat()].Vel.X != 0)
				})
			})
		})
	})
}

func TestAPredictedTurretTurnsBetweenTicks(t *testing.T) {
	type turret struct {
		Angle peer.Angle `peer:"blend"`
	}
	type tanks struct{ Turrets peer.PerSeat[turret] }
	for _, physics := range []func(*tanks, peer.Tick){nil, func(*tanks, peer.Tick) {}} {
		tb := newTable(t, 1, sim.Conditions{RoundTrip: 100 * ms})
		tb.games = compile(t, peer.Game[tanks, struct{}]{
			Name: "tanks", Physics: physics,
			Move: func(s *tanks, seat int, _ struct{}, _ peer.Tick) { s.Turrets[seat].Angle += 1000 },
		})
		guest := tb.seat(2)[1]
		shown := func() peer.Angle {
			view, _ := guest.OnScreen(guest.Now())
			return codec.As[tanks](view).Turrets[1].Angle
		}
		for range 240 {
			before := shown()
			tb.Run(core.TickLength / 4)
			if turned := shown() - before; turned < 225 || turned > 275 {
				t.Fatalf("it turned by %d in a quarter of a tick", turned)
			}
		}
	}
}
