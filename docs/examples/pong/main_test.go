package main

import (
	"slices"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
)

func TestTheGameIsFitForTheNetwork(t *testing.T) { peertest.Check(t, Game) }

func TestAMissedServeScores(t *testing.T) {
	room := peertest.New(t, Game, peertest.Options{})
	ann, ben := room.AddPlayer("Ann"), room.AddPlayer("Ben")
	ben.Point(peer.V(700, 0), true) // he drags his paddle to the top
	room.Run(peer.Second)
	ben.Drawn() // from now on he draws, and so plays sounds

	ann.Keys("Space")
	room.Run(3 * peer.Second)
	if scores := room.State().Scores; scores != [2]int8{1, 0} {
		t.Errorf("the score is %v, want 1 to 0", scores)
	}
	if _, sounds := ben.Drawn(); !slices.Equal(sounds, []string{"hit", "point"}) {
		t.Errorf("Ben heard %v, want the serve and the point", sounds)
	}
}

func TestTheBallNeverPassesThroughAGuestsPaddle(t *testing.T) {
	room := peertest.New(t, Game, peertest.Options{RoundTrip: 100 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02})
	room.AddBot("Ann")
	ben := room.AddPlayer("Ben")
	ben.Script(func(s *State, b peer.Brain) Input { // he lunges at the last moment
		in := bot(s, b)
		if in.Speed *= 2; gap(s.Players[1].Ball, 1) > 80*peer.Px {
			in.Speed = 0
		}
		return in
	})

	var misses int8
	wasBehind := false
	room.RunUntil(600*peer.Second, func(s *State) bool {
		screen, _ := ben.Screen()
		ball, paddle := shownBall(screen), screen.Players[1].Paddle.Pos
		behind := ball.X > contactX[1]+peer.Px
		if behind && !wasBehind {
			misses++
			if (ball.Y - paddle.Y).Abs() < paddleReach {
				t.Errorf("Ben saw the ball pass at height %d, with his paddle at %d", ball.Y.Int(), paddle.Y.Int())
			}
		}
		wasBehind = behind
		return max(s.Scores[0], s.Scores[1]) == goal
	})
	if points := room.State().Scores[0]; points != misses || misses == 0 {
		t.Errorf("Ben saw %d misses, and Ann has %d points", misses, points)
	}
}
