package castle

import (
	"testing"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
)

type player = peertest.Player[State, Input]

// An arena is a room on a sketched level. Ann hosts in seat 0, and Bob is her guest.
type arena struct {
	*peertest.Room[State, Input]
	t        *testing.T
	ground   terrain
	ann, bob *player
}

const yard = "S......................................S ########################################"

// newArena starts Ann and Bob unprotected, on the floor below those columns.
func newArena(t *testing.T, picture string, annColumn, bobColumn int) *arena {
	level := sketch(16, 16, picture)
	a := &arena{Room: peertest.New(t, Game, peertest.Options{Level: level}), t: t, ground: terrainOf(level)}
	a.ann, a.bob = a.AddPlayer("Ann"), a.AddPlayer("Bob")
	a.put(0, annColumn)
	a.put(1, bobColumn)
	a.Run(20)
	return a
}

func (a *arena) player(seat int) *Player { return &a.State().Players[seat] }

func (a *arena) put(seat, column int) {
	p := a.player(seat)
	floor, _ := a.ground.landing(cell{column, 0})
	p.Pos, p.Vel, p.Facing, p.ProtectedUntil = a.ground.standingIn(floor), peer.Vec{}, peer.Right, 0
}

// swing has Ann swing once, and waits until she could again.
func (a *arena) swing() {
	a.ann.Hold(Input{Swing: true})
	a.Run(1)
	a.ann.Hold(Input{})
	a.Run(swingTime)
}

// hitBob puts Bob in front of Ann, who swings.
func (a *arena) hitBob() {
	a.put(0, 10)
	a.put(1, 11)
	a.Run(8)
	a.swing()
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
