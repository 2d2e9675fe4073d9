package football

import (
	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/ui"
)

// leastZoom keeps the ball big enough to play. A screen too small for that shows a part of the pitch.
const leastZoom = 0.6

// view is how this screen shows the pitch. read and draw share it.
type view struct {
	ui.View
	// text is the size of ordinary text. The score bar and all margins are multiples of it.
	text peer.Fixed

	tape tape
}

func (v *view) barHeight() peer.Fixed { return v.text * 5 / 2 }

// frame fits the pitch to the screen. If it does not fit, the camera follows the ball but keeps own in sight.
func (v *view) frame(ball, own peer.Vec, c peer.Canvas) {
	screen := c.Screen()
	v.text = max(min(screen.Max.X, screen.Max.Y)/32, 12*peer.Px)
	stage, shown := screen, ground.Inset(-14*peer.Px)
	stage.Min.Y = v.barHeight()
	if c.Shared() {
		code := ui.QRSize(screen)
		stage.Min.X, stage.Max.X = code*3/4, screen.Max.X-code*3/4
	}
	zoom := ui.Fit(stage, shown).Zoom
	if !c.Shared() {
		zoom = max(zoom, leastZoom)
	}
	inSight := ui.View{Stage: stage, Center: own, Zoom: zoom}.Visible().Inset(3 * playerRadius)
	v.View = ui.Camera{Stage: stage, World: shown}.Follow(c, inSight.Clamp(ball.Scale(2, 3)), zoom)
}
