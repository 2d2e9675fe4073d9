//go:build !js

package peertest_test

import (
	"testing"

	"go.uber.org/goleak"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
)

func TestLoopbackOutlivesItsHostAndLeavesNothingRunning(t *testing.T) {
	type State struct {
		Steps  peer.PerSeat[int32]
		Secret int32
	}
	game := peer.Game[State, struct{ Walk bool }]{
		Name: "walk",
		Bot:  func(*State, peer.Brain) (in struct{ Walk bool }) { in.Walk = true; return in },
		Move: func(s *State, seat int, in struct{ Walk bool }, _ peer.Tick) {
			if in.Walk {
				s.Steps[seat]++
			}
		},
		Rules: func(s *State, _ peer.Tick) { s.Secret = 7 },
		Hide:  func(s *State, _ int) { s.Secret = 0 },
	}
	running := goleak.IgnoreCurrent()
	t.Cleanup(func() { goleak.VerifyNone(t, running) })

	room := peertest.Loopback(t, game, 3)
	before := room.Await(func(s *State) bool { return min(s.Steps[0], s.Steps[1], s.Steps[2]) > 30 })
	room.CheckAgreement()
	room.CrashHost()
	if after := room.Await(func(*State) bool { return true }); after.Steps[0] < before.Steps[0] {
		t.Errorf("the new host has %d steps, and the old one had %d", after.Steps[0], before.Steps[0])
	}
	room.CheckAgreement()
}
