package ui

import (
	"cmp"
	"math"

	"github.com/roundtable/roundtable/peer"
)

// Camera moves a [View] smoothly. Call [Camera.Follow] or [Camera.Frame] once a frame, and
// aim the view that it returns. A screen has one camera, whose place the package remembers.
type Camera struct {
	// Stage and Page are as in [View]. By default the stage is the whole screen or page.
	Stage, Page peer.Rect
	// World, if set, is what there is to see. The camera stops at its edges, and centres it if it is smaller than the stage.
	World peer.Rect
	// The lags are the seconds in which Follow covers about two thirds of the way. At 0 it is locked to its target.
	LagX, LagY, LagZoom float64
	// MaxZoom, if set, is the closest that the camera goes.
	MaxZoom float64
	// When Shot changes, the camera jumps to its target. Use a count of lives or rounds.
	Shot int
}

const (
	// A frame moves outward quickly, so that no one outruns it, and inward slowly.
	outwardLag, inwardLag = 0.1, 1.3
	shakeSeconds          = 0.2
)

type cameraMemory struct {
	view   View
	framed peer.Rect
	shot   int
	clock  float64

	shake    peer.Fixed
	shakenAt float64
}

// advance returns the memory, and the part of the way that a move with some lag covers in this frame.
func (cam *Camera) advance(c peer.Canvas) (*cameraMemory, func(lag float64) float64) {
	m := peer.Remember[cameraMemory](c)
	cam.Stage, cam.MaxZoom = cmp.Or(cam.Stage, cam.Page, c.Screen()), cmp.Or(cam.MaxZoom, math.Inf(1))
	elapsed, jumps := max(c.Clock()-m.clock, 0), m.view.Zoom == 0 || cam.Shot != m.shot || cam.Stage != m.view.Stage
	m.clock, m.shot, m.view.Stage, m.view.Page = c.Clock(), cam.Shot, cam.Stage, cam.Page
	return m, func(lag float64) float64 {
		if jumps || lag <= 0 {
			return 1
		}
		return 1 - math.Exp(-elapsed/lag)
	}
}

// Follow moves the camera toward target and zoom.
func (cam Camera) Follow(c peer.Canvas, target peer.Vec, zoom float64) View {
	m, share := cam.advance(c)
	v := &m.view
	wanted := max(min(zoom, cam.MaxZoom), leastZoom)
	v.Zoom = wanted + (v.Zoom-wanted)*(1-share(cam.LagZoom))
	way := cam.confine(target, *v).Sub(v.Center)
	v.Center = v.Center.Add(peer.Vec{X: times(way.X, share(cam.LagX)), Y: times(way.Y, share(cam.LagY))})
	m.framed = v.Visible()
	return m.shaken(c)
}

// Frame moves and zooms the camera to hold all of the areas, as a shared screen needs. Give
// each player an area with room to see what is coming. With no areas, Frame shows the whole World.
func (cam Camera) Frame(c peer.Canvas, areas ...peer.Rect) View {
	m, share := cam.advance(c)
	wanted := cmp.Or(cam.World, cam.Stage)
	for i, area := range areas {
		if cam.World != (peer.Rect{}) {
			area = peer.Rect{Min: cam.World.Clamp(area.Min), Max: cam.World.Clamp(area.Max)}
		}
		if i == 0 {
			wanted = area
		}
		wanted.Min = peer.Vec{X: min(wanted.Min.X, area.Min.X), Y: min(wanted.Min.Y, area.Min.Y)}
		wanted.Max = peer.Vec{X: max(wanted.Max.X, area.Max.X), Y: max(wanted.Max.Y, area.Max.Y)}
	}
	move := func(edge *peer.Fixed, to peer.Fixed, outward bool) {
		lag := inwardLag
		if outward {
			lag = outwardLag
		}
		*edge = to + times(*edge-to, 1-share(lag))
	}
	f := &m.framed
	move(&f.Min.X, wanted.Min.X, wanted.Min.X < f.Min.X)
	move(&f.Min.Y, wanted.Min.Y, wanted.Min.Y < f.Min.Y)
	move(&f.Max.X, wanted.Max.X, wanted.Max.X > f.Max.X)
	move(&f.Max.Y, wanted.Max.Y, wanted.Max.Y > f.Max.Y)
	m.view.Zoom = min(Fit(cam.Stage, *f).Zoom, cam.MaxZoom)
	m.view.Center = cam.confine(f.Center(), m.view)
	return m.shaken(c)
}

// confine returns the point nearest to center from which v shows nothing beyond the World.
func (cam Camera) confine(center peer.Vec, v View) peer.Vec {
	if cam.World == (peer.Rect{}) {
		return center
	}
	slack := cam.World.Size().Sub(v.Visible().Size())
	return cam.World.Center().Around(peer.Vec{X: max(slack.X, 0), Y: max(slack.Y, 0)}).Clamp(center)
}

// Shake jolts the [Camera] by up to that distance in the world, and dies away in a fifth
// of a second. Call it for an Event whose New field is true.
func Shake(c peer.Canvas, distance peer.Fixed) {
	m := peer.Remember[cameraMemory](c)
	m.shake, m.shakenAt = max(m.shakeLeft(c), distance), c.Clock()
}

func (m *cameraMemory) shakeLeft(c peer.Canvas) peer.Fixed {
	return times(m.shake, min(max(1-(c.Clock()-m.shakenAt)/shakeSeconds, 0), 1))
}

func (m *cameraMemory) shaken(c peer.Canvas) View {
	v, distance := m.view, m.shakeLeft(c)
	v.Center = v.Center.Add(peer.Vec{X: c.Now().Wave(3, distance), Y: c.Now().Wave(4, distance/2)})
	return v
}
