package peer

import "github.com/roundtable/roundtable/peer/internal/draw"

// Canvas is given to Draw.
type Canvas struct {
	Viewer
	list *draw.List
}
