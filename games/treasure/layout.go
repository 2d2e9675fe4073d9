package treasure

import "github.com/roundtable/roundtable/peer"

const (
	mapWidth, mapHeight       = columns * tileSize, rows * tileSize
	screenWidth, screenHeight = mapWidth, mapHeight + 84
	overviewShrink            = 0.4
)

var mapArea = peer.R(0, 0, mapWidth, mapHeight)

// layout places the parts on a page, which is then fitted to the window.
type layout struct {
	page, view  peer.Rect // view is where the map shows
	thermometer peer.Vec  // its middle
	footer      int       // the height of the line with the level and the help
	// overview is the corner of a small copy of the map, if view cannot show it whole.
	overview peer.Vec
}

var (
	wide = layout{
		page: peer.R(0, 0, screenWidth, screenHeight), view: peer.R(0, 44, mapWidth, mapHeight),
		thermometer: peer.V(385, 465), footer: 465,
	}
	upright = layout{
		page: peer.R(0, 0, 480, 716), view: peer.R(0, 58, 480, mapHeight),
		thermometer: peer.V(240, 483), footer: 697, overview: peer.V(80, 512),
	}
)

func layoutFor(v peer.Viewer) *layout {
	if size := v.Screen().Size(); size.X < size.Y {
		return &upright
	}
	return &wide
}

// aim draws what follows at that scale, with its 0,0 at a corner on the page.
func (l *layout) aim(c peer.Canvas, corner peer.Vec, scale float64) {
	c.Page(l.page, corner, scale)
}

// mapCorner scrolls a map that is wider than the view, to keep focus in sight.
func (l *layout) mapCorner(focus peer.Vec) peer.Vec {
	width := l.view.Size().X
	return l.view.Min.Sub(peer.Vec{X: min(max(focus.X-width/2, 0), mapArea.Max.X-width)})
}
