package peer

import "github.com/roundtable/roundtable/peer/internal/draw"

// Controls is given to Read.
type Controls struct {
	Viewer
	device *draw.Device
}
