package football

import (
	"slices"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
)

const roundTrip = 100 * time.Millisecond

func TestAGuestsKickMovesTheBallInItsNextFrame(t *testing.T) {
	f := newFixture(t, 2, peertest.Options{RoundTrip: roundTrip})
	guest, rest := f.players[1], f.State().Players[1].Pos.Sub(peer.V(28, 0))
	f.roll(rest, peer.Vec{})
	f.Run(2 * peer.Second)
	guest.Keys("Space")
	f.Run(1)
	shown, _ := guest.Screen()
	equal(t, "the ball has left on the guest's screen", shown.Ball.Pos.X < rest.X, true)
	equal(t, "the host's ball", f.State().Ball.Pos, rest)
	f.RunUntil(10, func(s *State) bool { return s.Ball.Pos.X < rest.X })
}

func TestAGuestNeverRunsIntoTheBall(t *testing.T) {
	f := newFixture(t, 2, peertest.Options{RoundTrip: roundTrip})
	f.roll(peer.V(40, 0), peer.Vec{})
	f.Run(2 * peer.Second)
	f.players[1].Keys("KeyA")
	for range 80 {
		f.Run(1)
		if shown, _ := f.players[1].Screen(); shown.Players[1].Pos.Near(shown.Ball.Pos, playerRadius+ballRadius-peer.Px) {
			t.Fatalf("the player is at %v and the ball at %v", shown.Players[1].Pos, shown.Ball.Pos)
		}
	}
	equal(t, "the ball was pushed", f.State().Ball.Pos.X < 20*peer.Px, true)
}

// The guest's ball crosses the line before it can hear that the host's player has cleared it.
func TestABallThatIsWronglyPredictedToGoInIsNoGoal(t *testing.T) {
	f := newFixture(t, 2, peertest.Options{RoundTrip: roundTrip})
	s, guest := f.State(), f.players[1]
	s.Players[0].Pos = peer.V(395, 28)
	f.roll(peer.V(300, 0), peer.V(3, 0))
	guest.Drawn()
	seemedIn := false
	for range 2 * peer.Second {
		if s.Ball.Pos.X > 382*peer.Px {
			f.players[0].Hold(Input{Kick: true})
		}
		f.Run(1)
		shown, _ := guest.Screen()
		seemedIn = seemedIn || inNet(shown.Ball.Pos)
		if texts, sounds := guest.Drawn(); slices.Contains(texts, "GOAL!") || slices.Contains(sounds, "goal") || shown.Score != [2]uint8{} {
			t.Fatalf("the guest has %q and %q, and the host's score is %v", texts, sounds, s.Score)
		}
	}
	equal(t, "the guest saw the ball over the line", seemedIn, true)
}

func TestEveryScreenShowsTheHostsGoalsAndReplaysThemIntoTheNet(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws every frame of four screens")
	}
	// replayed has the first and the last ball of the replay on each seat's screen.
	var replayed [peer.Seats][]peer.Vec
	game := Game
	game.Draw = func(s *State, c peer.Canvas) {
		draw(s, c)
		if shown, seen := peer.Remember[view](c).tape.replay(s); seen && s.Phase == replaying {
			balls := replayed[c.Seat()]
			replayed[c.Seat()] = append(balls[:min(len(balls), 1)], shown.ball)
		}
	}
	room := peertest.New(t, game, peertest.Options{Seed: 1, RoundTrip: roundTrip, Jitter: 20 * time.Millisecond, Loss: 0.05})
	var bots []*player
	for range 4 {
		bots = append(bots, room.AddBot("Bot"))
	}
	cheers := 0
	watch := func(until phase) {
		room.RunUntil(60*peer.Second, func(s *State) bool {
			if s.Phase == inPlay && (room.Now()-s.Since)%(2*peer.Second) == peer.Second { // a shot that no guest can foresee
				s.Ball.Vel = theirGoal.Sub(s.Ball.Pos).WithLen(2 * kickSpeed)
			}
			for _, bot := range bots {
				shown, _ := bot.Screen()
				texts, sounds := bot.Drawn()
				if shown.Score[red] > s.Score[red] || shown.Score[blue] > s.Score[blue] || slices.Contains(texts, "GOAL!") && s.Phase == inPlay {
					t.Fatalf("seat %d shows %q while the host's score is %v", bot.Seat(), texts, s.Score)
				}
				if slices.Contains(sounds, "goal") {
					cheers++
				}
			}
			return s.Phase == until
		})
	}
	const goals = 2
	for range goals {
		watch(replaying)
		clear(replayed[:])
		watch(inPlay)
		for seat, balls := range replayed[:len(bots)] {
			if len(balls) != 2 || inNet(balls[0]) || !inNet(balls[1]) {
				t.Errorf("on seat %d's screen the replayed ball went %v", seat, balls)
			}
		}
	}
	equal(t, "cheers", cheers, goals*len(bots))
}

func TestANewcomerWaitsOutAReplayThatItDidNotSee(t *testing.T) {
	f := newFixture(t, 2, peertest.Options{})
	f.players[0].Drawn()
	f.Run(peer.Second)
	f.score(red)
	late := f.AddPlayer("Late")
	late.Drawn()
	f.RunUntil(celebrationTime, inPhase(replaying))
	f.Run(peer.Second)
	equal(t, "Ann has a replay", says(f.players[0], "Replay"), true)
	equal(t, "the newcomer has the goal", says(late, "GOAL!"), true)
}

func TestAGuestGetsSixtySnapshotsASecond(t *testing.T) {
	room := peertest.New(t, Game, peertest.Options{Seed: 1, RoundTrip: 30 * time.Millisecond})
	var guest *player
	for range peer.Seats {
		guest = room.AddBot("Bot")
	}
	room.Run(2 * peer.Second)
	ticks := map[peer.Time]bool{}
	for range 10 * peer.Second {
		room.Run(1)
		_, tick := guest.Received()
		ticks[tick] = true
	}
	equal(t, "snapshots in ten seconds", len(ticks), 10*peer.Second)
}
