package contagion

import "github.com/roundtable/roundtable/peer"

const screenWidth = fieldWidth + panelWidth + 36

// block is a panel's place on the page, and how much it is magnified there.
type block struct {
	corner peer.Vec
	scale  float64
}

// layout places the panels on a page that has the field in its top left corner.
type layout struct {
	page                 peer.Rect
	chart, records, help block
	// legend, if it has no place of its own, takes that of missing players.
	legend block
}

var (
	wide = layout{
		page:  peer.R(0, 0, screenWidth, fieldHeight),
		chart: block{peer.V(998, 0), 1}, records: block{peer.V(998, 224), 1}, help: block{peer.V(998, 726), 1},
	}
	upright = layout{
		page:  peer.R(0, 0, fieldWidth, 1500),
		chart: block{peer.V(22, 764), 1.4}, records: block{peer.V(490, 796), 1.5}, help: block{peer.V(22, 1440), 1.4},
		legend: block{peer.V(22, 1090), 1.4},
	}
)

func layoutFor(c peer.Canvas) *layout {
	if size := c.Screen().Size(); size.X < size.Y {
		return &upright
	}
	return &wide
}

// aim fits the page to the window, and draws what follows in a block of it.
func (l *layout) aim(c peer.Canvas, b block) {
	c.Page(l.page, b.corner, b.scale)
}
