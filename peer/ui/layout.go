package ui

import "github.com/roundtable/roundtable/peer"

// Page returns a layout with the screen's shape that holds at least width by height pixels.
// Pass it to [peer.Canvas.Page]. It never shows at less than leastScale, so that its text
// stays readable: on a small screen it holds less than was asked for.
func Page(screen peer.Rect, width, height int, leastScale float64) peer.Rect {
	size := scaled(screen.Size(), 1/max(Fit(screen, peer.R(0, 0, width, height)).Zoom, leastScale))
	// Rounding up would show the page at a little under its scale, so only the division's error is made up.
	return peer.R(0, 0, (size.X + peer.Px/64).Int(), (size.Y + peer.Px/64).Int())
}

// QRSize returns the side of the square, in the bottom right corner of a shared screen
// or of a page that fills it, that the room's QR code may cover.
func QRSize(screen peer.Rect) peer.Fixed { return screen.Size().Y.Scale(16, 100) }

// Cut takes a strip of that thickness off one side of r, and returns the strip. It takes
// no more than r has. Cut panics unless side is just one side.
func Cut(r *peer.Rect, side peer.Sides, thickness peer.Fixed) peer.Rect {
	switch thickness = max(thickness, 0); side {
	case peer.SideTop:
		return cutTop(r, thickness)
	case peer.SideBottom:
		return cutBottom(r, thickness)
	case peer.SideLeft:
		return cutLeft(r, thickness)
	case peer.SideRight:
		return cutRight(r, thickness)
	}
	panic("Cut needs just one side")
}

// Grid divides area into count cells of one size, row by row, with that many columns.
// Use it for a row of coins or lives, or for cards on a table.
func Grid(area peer.Rect, count, columns int) []peer.Rect {
	columns = max(columns, 1)
	cells, rows, size := make([]peer.Rect, max(count, 0)), (count+columns-1)/columns, area.Size()
	corner := func(column, row int) peer.Vec {
		return area.Min.Add(peer.Vec{X: size.X.Scale(column, columns), Y: size.Y.Scale(row, rows)})
	}
	for i := range cells {
		cells[i] = peer.Rect{Min: corner(i%columns, i/columns), Max: corner(i%columns+1, i/columns+1)}
	}
	return cells
}

func cutTop(r *peer.Rect, height peer.Fixed) peer.Rect {
	strip := *r
	strip.Max.Y = min(r.Min.Y+height, r.Max.Y)
	r.Min.Y = strip.Max.Y
	return strip
}

func cutBottom(r *peer.Rect, height peer.Fixed) peer.Rect {
	strip := *r
	strip.Min.Y = max(r.Max.Y-height, r.Min.Y)
	r.Max.Y = strip.Min.Y
	return strip
}

func cutLeft(r *peer.Rect, width peer.Fixed) peer.Rect {
	strip := *r
	strip.Max.X = min(r.Min.X+width, r.Max.X)
	r.Min.X = strip.Max.X
	return strip
}

func cutRight(r *peer.Rect, width peer.Fixed) peer.Rect {
	strip := *r
	strip.Min.X = max(r.Max.X-width, r.Min.X)
	r.Max.X = strip.Min.X
	return strip
}

func times(f peer.Fixed, ratio float64) peer.Fixed { return peer.Fixed(float64(f) * ratio) }

func scaled(v peer.Vec, ratio float64) peer.Vec {
	return peer.Vec{X: times(v.X, ratio), Y: times(v.Y, ratio)}
}
