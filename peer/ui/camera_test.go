package ui_test

import (
	"testing"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/ui"
)

var world = peer.R(0, 0, 2000, 1000)

func expectNear(t *testing.T, what string, got, want peer.Vec) {
	t.Helper()
	if !got.Near(want, peer.Px) {
		t.Errorf("%s: got %d,%d, want %d,%d", what, got.X.Int(), got.Y.Int(), want.X.Int(), want.Y.Int())
	}
}

func TestAViewPutsTheWorldOnItsStage(t *testing.T) {
	view := ui.Fit(peer.R(200, 0, 200, 250), world)
	view.Page = peer.R(0, 0, 400, 250)
	expectNear(t, "the stage's corner", view.Stage.Min, peer.V(200, 75))
	expectNear(t, "the world's far corner", view.OnStage(world.Max), peer.V(400, 175))
	var visible peer.Rect
	_, ann := newRoom(t, nil, func(c peer.Canvas) {
		view.Aim(c)
		visible = c.Visible()
	})
	ann.Drawn()
	expectNear(t, "the screen's corner", visible.Min, peer.V(-2000, -750))
	expectNear(t, "its far corner", visible.Max, peer.V(2000, 1750))
}

func TestFollowLagsStopsAtTheEdgesAndJumpsForANewShot(t *testing.T) {
	camera, target, zoom := ui.Camera{World: world, LagY: 0.5}, peer.V(-50, -50), 2.0
	var view ui.View
	r, ann := newRoom(t, nil, func(c peer.Canvas) { view = camera.Follow(c, target, zoom) })
	ann.Drawn()
	expectNear(t, "in a corner", view.Visible().Min, peer.Vec{})

	target = peer.V(1000, 725)
	r.Run(peer.Second / 2)
	if view.Center.X != target.X || view.Center.Y < 480*peer.Px || view.Center.Y > 530*peer.Px {
		t.Errorf("after one lag, the camera is at %d,%d", view.Center.X.Int(), view.Center.Y.Int())
	}
	camera.Shot++
	r.Run(1)
	expectNear(t, "in a new shot", view.Center, target)

	zoom = 0.1
	r.Run(5 * peer.Second)
	expectNear(t, "on a world smaller than the stage", view.Center, world.Center())
}

func TestFrameOpensQuicklyAndClosesSlowly(t *testing.T) {
	near, far := peer.R(100, 100, 50, 50), peer.R(1800, 800, 50, 50)
	areas := []peer.Rect{near}
	var view ui.View
	r, ann := newRoom(t, nil, func(c peer.Canvas) { view = ui.Camera{World: world, MaxZoom: 2}.Frame(c, areas...) })
	ann.Drawn()
	expect(t, "the zoom on one player", view.Zoom, 2)
	holdsBoth := func() bool { return view.Visible().Contains(near.Center()) && view.Visible().Contains(far.Center()) }

	areas = []peer.Rect{near, far}
	r.Run(peer.Second / 2)
	expect(t, "both are framed", holdsBoth(), true)
	areas = areas[:1]
	r.Run(peer.Second / 2)
	expect(t, "still far out", view.Zoom < 1, true)
	areas = nil
	r.Run(2 * peer.Second)
	expectNear(t, "the width with no areas", peer.Vec{X: view.Visible().Size().X}, peer.Vec{X: world.Max.X})
}

func TestAShakeStaysWithinItsDistanceAndEnds(t *testing.T) {
	var offset peer.Vec
	jolt := 10 * peer.Px
	r, ann := newRoom(t, nil, func(c peer.Canvas) {
		if jolt > 0 {
			ui.Shake(c, jolt)
		}
		jolt, offset = 0, ui.Camera{}.Follow(c, peer.Vec{}, 1).Center
	})
	ann.Drawn()
	var most peer.Fixed
	for range peer.Second / 4 {
		r.Run(1)
		most = max(most, offset.X.Abs())
	}
	if most < 4*peer.Px || most > 10*peer.Px || offset != (peer.Vec{}) {
		t.Errorf("it shook by %d px, and ended at %v", most.Int(), offset)
	}
}
