package builder

import (
	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/ui"
)

// In pixels of the screen, each of which is at least a CSS pixel.
const (
	toolRow, hintRow = 44, 18
	// A narrower screen has the hint on a row of its own.
	wideScreen = 760
	// FitWindow shrinks the screen no further, and then there is no room for that row.
	leastHeight = 230
)

// framedField is what the camera shows.
var framedField = peer.R(-wallWidth, -wallWidth, fieldWidth+2*wallWidth, fieldHeight+wallWidth)

// A layout fits the field to a screen, above the tools. The hint is empty if there is no room for it.
type layout struct {
	ui.View
	tool, hint, buttons, count peer.Rect
	wide                       bool
}

func layoutFor(screen peer.Rect) (l layout) {
	width, height := screen.Max.X.Int(), screen.Max.Y.Int()
	l.wide = width >= wideScreen
	below := toolRow
	if !l.wide && height > leastHeight {
		below += hintRow
	}
	l.View = ui.Fit(peer.R(0, 0, width, height-below), framedField)

	const margin = 6
	top, toolWidth, button, count := l.Stage.Max.Y.Int(), 58, 60, 80
	if l.wide {
		toolWidth, button, count = 72, 100, 104
	}
	redo := width - margin - count - button
	l.tool, l.count = peer.R(margin, top, toolWidth, toolRow), peer.R(redo+button, top, count, toolRow)
	l.buttons = peer.R(redo-button, top, 2*button, toolRow)
	if l.wide {
		l.hint = peer.R(2*margin+toolWidth, top, redo-button-3*margin-toolWidth, toolRow)
	} else if below > toolRow {
		l.hint = peer.R(margin, top+toolRow-2, width-2*margin, hintRow)
	}
	return l
}

// textSize enlarges a text in the field where the field is too small to read it.
func (l *layout) textSize(size peer.Fixed) peer.Fixed {
	return max(size*peer.Px, l.WorldLength((6+size*2/5)*peer.Px))
}
