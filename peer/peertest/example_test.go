package peertest_test

import (
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
)

type State struct{ Steps peer.PerSeat[int32] }

type Input struct{ Walk bool }

var Game = peer.Game[State, Input]{
	Name: "walk",
	Move: func(s *State, seat int, in Input, _ peer.Tick) {
		if in.Walk {
			s.Steps[seat]++
		}
	},
}

// t stands for the argument of your test function.
var t *testing.T

// A guest on a poor network sees its own steps at once, and keeps them when the host crashes.
func Example() {
	room := peertest.New(t, Game, peertest.Options{RoundTrip: 100 * time.Millisecond, Loss: 0.05})
	ann, ben := room.AddPlayer("Ann"), room.AddPlayer("Ben")

	ben.Hold(Input{Walk: true})
	room.Run(2)
	if screen, _ := ben.Screen(); screen.Steps[ben.Seat()] == 0 {
		t.Error("Ben's step was not predicted")
	}

	room.RunUntil(2*peer.Second, func(s *State) bool { return s.Steps[ben.Seat()] == 60 })
	ann.Crash()
	if room.Host() != ben || room.State().Steps[ben.Seat()] < 50 {
		t.Error("Ben should host, with the steps that he had heard of")
	}
}

func TestTheExample(test *testing.T) {
	t = test
	Example()
}
