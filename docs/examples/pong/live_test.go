//go:build !js

package main

import (
	"testing"

	"github.com/roundtable/roundtable/peer/peertest"
)

func TestPlayGoesOnOverRealWebRTC(t *testing.T) {
	room := peertest.Loopback(t, Game, 2)
	room.Await(func(s *State) bool { return s.Players[0].Ball.Vel.X > 0 }) // served
	room.CheckAgreement()

	room.CrashHost()
	room.Await(func(s *State) bool { return s.Players[0].Ball.Vel.X < 0 }) // returned
}
