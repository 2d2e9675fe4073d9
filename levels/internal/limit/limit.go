// Package limit states how large a level may be, for the map reader and the compact form alike.
package limit

const (
	Side       = 10_000     // cells along one edge
	Area       = 4_000_000  // cells in one layer
	Cells      = 16_000_000 // cells in all layers together
	TileSide   = 4096       // pixels along one edge of a cell
	Layers     = 1000
	Tiles      = 65_536 // different tiles in use
	Objects    = 50_000
	Details    = 500_000 // properties, animation frames and polygon corners, all together
	TextBytes  = 16 << 20
	Coordinate = 1 << 30 // pixels from the origin
)
