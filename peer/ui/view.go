package ui

import (
	"cmp"

	"github.com/roundtable/roundtable/peer"
)

// View says which part of the world shows on which part of the screen. Get one from [Fit] or a [Camera].
type View struct {
	// Stage is the part of the screen that shows the world. Nothing is clipped to it,
	// so draw the bars and panels around it last.
	Stage peer.Rect
	// Page, if set, is a layout that is fitted to the screen as by [peer.Canvas.Page]. Stage is then a part of it.
	Page peer.Rect
	// The point Center of the world shows in the middle of Stage, magnified by Zoom.
	Center peer.Vec
	Zoom   float64
}

// leastZoom keeps a view usable on a stage that a tiny window has left no room for.
const leastZoom = 0.01

// Fit returns the view that shows all of world in the middle of room, as large as it can be.
// Its Stage is the part of room that world fills.
func Fit(room, world peer.Rect) View {
	have, need := room.Size(), world.Size()
	zoom := max(min(float64(have.X)/float64(max(need.X, 1)), float64(have.Y)/float64(max(need.Y, 1))), leastZoom)
	return View{Stage: room.Center().Around(scaled(need, zoom)), Center: world.Center(), Zoom: zoom}
}

// Aim makes later calls draw in the world, as [peer.Canvas.Camera] does.
func (v View) Aim(c peer.Canvas) {
	page := cmp.Or(v.Page, c.Screen())
	c.Camera(v.Center.Add(scaled(page.Center().Sub(v.Stage.Center()), 1/v.Zoom)), v.Zoom*Fit(c.Screen(), page).Zoom)
}

// Visible returns the part of the world that the stage shows.
func (v View) Visible() peer.Rect { return v.Center.Around(scaled(v.Stage.Size(), 1/v.Zoom)) }

// OnStage returns where a point of the world shows.
func (v View) OnStage(at peer.Vec) peer.Vec {
	return v.Stage.Center().Add(scaled(at.Sub(v.Center), v.Zoom))
}

// WorldLength returns the length in the world that shows as that length on the stage.
func (v View) WorldLength(length peer.Fixed) peer.Fixed { return times(length, 1/v.Zoom) }

// Font returns a font for the world that shows at font's size, whatever the zoom.
func (v View) Font(font peer.Font) peer.Font {
	font.Size, font.MaxWidth = v.WorldLength(cmp.Or(font.Size, 16*peer.Px)), v.WorldLength(font.MaxWidth)
	return font
}

// Tag draws a [peer.Canvas.Tag] above a thing of that radius, or below it at the top of
// the stage. Call it while the view is aimed.
func (v View) Tag(c peer.Canvas, text string, thing peer.Vec, radius peer.Fixed, font peer.Font) {
	half := cmp.Or(font.Size, 16*peer.Px) * 3 / 5
	offset := peer.Vec{Y: -radius - half}
	if thing.Y+offset.Y-half < v.Visible().Min.Y {
		offset.Y = -offset.Y
	}
	c.Tag(text, thing.Add(offset), font, v.Visible())
}
