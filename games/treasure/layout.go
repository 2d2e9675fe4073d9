package treasure

import (
	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/ui"
)

const (
	mapWidth, mapHeight       = columns * tileSize, rows * tileSize
	screenWidth, screenHeight = mapWidth, mapHeight + 84

	// No text on the page is under smallText, which the smallest phone can still show. Below leastScale the page is narrow.
	smallText  = 18
	leastScale = 0.65
	// On the least screen, 280 wide, a page of this width shows smallText at 11 pixels.
	narrowest = 458
)

var mapArea = peer.R(0, 0, mapWidth, mapHeight)

// layout places the parts on a page, which is the screen at some scale.
type layout struct {
	page peer.Rect
	// narrow stacks what a wide page has side by side, above and below the map.
	narrow bool
	// stage lies between the scores and the footer. It holds view, where the map shows,
	// and overview, a small copy of the map that is empty if view shows it whole.
	stage, view, overview peer.Rect
}

// layoutFor gives the shared screen the whole map, and a footer as high as the page's QR code.
func layoutFor(screen peer.Rect, shared bool) *layout {
	l, top, bottom := &layout{page: ui.Page(screen, screenWidth, screenHeight, leastScale)}, 44, 40
	if l.narrow = !l.page.Contains(peer.V(screenWidth-1, screenHeight-1)) || screen.Max.X < screen.Max.Y; l.narrow {
		l.page, top, bottom = ui.Page(screen, 480, 480, min(leastScale, float64(screen.Max.X.Int())/narrowest)), 54, 68
	}
	if shared {
		bottom = max(bottom, ui.QRSize(l.page).Int())
	}
	l.stage = peer.R(0, top, l.page.Max.X.Int(), max(l.page.Max.Y.Int()-top-bottom, 1))

	// The whole map shows unless it would leave much of the stage empty.
	if l.view = ui.Fit(l.stage, mapArea).Stage; l.view.Size().Y <= l.stage.Size().Y*3/5 && !shared {
		l.view = l.stage
		below := ui.Cut(&l.view, peer.SideBottom, min(l.stage.Size().Y*3/10, l.stage.Size().X*2/5))
		l.overview = ui.Fit(below.Inset(5*peer.Px), mapArea).Stage
	}
	return l
}

// follow keeps the player in sight, but glides to a chest that someone has won. The map is as high as the view.
func (l *layout) follow(s *State, c peer.Canvas) ui.View {
	camera, target := ui.Camera{Stage: l.view, Page: l.page, World: mapArea}, s.Players[c.Seat()].Pos
	if s.Round.Over {
		camera.LagX, target = 0.25, s.Chest.At.middle()
	}
	return camera.Follow(c, target, float64(l.view.Size().Y)/float64(mapArea.Max.Y))
}
