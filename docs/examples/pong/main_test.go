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

func TestAGuestSeesWhatTheHostDecides(t *testing.T) {
	room := peertest.New(t, Game, peertest.Options{RoundTrip: 100 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02})
	room.AddBot("Ann")
	ben := room.AddBot("Ben")

	var misses [2]int8 // as Ben's screen showed them
	wasBehind := false
	room.RunUntil(600*peer.Second, func(s *State) bool {
		screen, _ := ben.Screen()
		ball := peer.Body{Pos: shownBall(screen)}
		behind := gap(ball, half(ball)) < -peer.Px
		if behind && !wasBehind {
			misses[half(ball)]++
		}
		wasBehind = behind
		return max(s.Scores[0], s.Scores[1]) == goal
	})
	if scores := room.State().Scores; scores != [2]int8{misses[1], misses[0]} {
		t.Errorf("the score is %v, and Ben saw the ball pass the paddles %v times", scores, misses)
	}
}
