package main

import (
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
)

func TestTheScoreOutlivesTheHost(t *testing.T) {
	room := peertest.New(t, Game, peertest.Options{RoundTrip: 100 * time.Millisecond, Loss: 0.05})
	ann, ben := room.AddPlayer("Ann"), room.AddPlayer("Ben")
	room.State().Scores = [2]int8{3, 5}
	room.Run(peer.Second)

	ann.Crash()
	if room.Host() != ben || room.State().Scores != [2]int8{3, 5} {
		t.Errorf("Ben should host at 3 to 5, and the score is %v", room.State().Scores)
	}
}
