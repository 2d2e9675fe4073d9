package castle

import (
	"math"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/ui"
)

const (
	touchZoom = 1.5 // a phone shows part of the map, or the fighters would be specks
	mostZoom  = 2

	// Without touch, a map of up to this many tiles shows whole.
	wholeColumns, wholeRows = 40, 22
)

var wholeMap = peer.R(0, 0, wholeColumns*tileSize, wholeRows*tileSize)

// A view is what one screen remembers. Read and Draw share it.
type view struct {
	ui.View
	touched       bool // the game has been played by touch, and so the camera is close
	width, height int
	fires         fires

	movedAt     peer.Time // when the player first played; 0 until then
	pickerUntil peer.Time
	pickerTop   int  // where the picker was last drawn
	heroSent    bool // this match has been told the player's favourite
	hero        uint8
	pickedAt    peer.Time // hero is shown for a moment from then, ahead of the host's answer
	soundedAt   peer.Time // the last pickedAt whose sound was played
}

// fit sizes the screen, and moves the camera. That shows the whole map if it is small, and else the player or all the players.
func (v *view) fit(s *State, whole peer.Rect, c peer.Canvas) {
	c.FitWindow()
	v.touched = v.touched || c.Using() == peer.Touch
	v.width, v.height = c.Screen().Max.X.Int(), c.Screen().Max.Y.Int()
	stage, me := c.Screen(), &s.Players[c.Seat()]
	if c.Shared() {
		var around []peer.Rect
		for seat := range c.Players() {
			if !wholeMap.Contains(whole.Max.Sub(peer.V(1, 1))) {
				around = append(around, s.Players[seat].Pos.Around(peer.V(280, 200)))
			}
		}
		stage.Max.Y -= max(ui.QRSize(stage), leastCardsHeight)
		v.View = ui.Camera{Stage: stage, World: whole, MaxZoom: mostZoom}.Frame(c, around...)
		return
	}
	stage.Min.Y = statusHeight * peer.Px
	if v.width < statusWidth+peer.Seats*narrowestScore {
		stage.Min.Y *= 2
	}
	zoom := max(ui.Fit(stage, whole).Zoom, ui.Fit(stage, wholeMap).Zoom)
	if v.touched {
		shrunk := math.Sqrt(float64(v.width*v.height) / (screenWidth * screenHeight))
		fills := 1 / ui.Fit(whole, stage).Zoom
		zoom = max(fills, touchZoom*shrunk, 1)
	}
	// Across, it is locked to the player, who would judder against a camera that lags.
	v.View = ui.Camera{Stage: stage, World: whole, LagY: 0.16, MaxZoom: mostZoom, Shot: int(me.Life)}.Follow(c, me.Pos, zoom)
}

// onMap keeps a font on the shared screen readable from a sofa, whatever the zoom.
func (v *view) onMap(font peer.Font, c peer.Canvas) peer.Font {
	if c.Shared() {
		font.Size = v.WorldLength(smallText * peer.Px)
	}
	return font
}
