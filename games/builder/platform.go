package builder

import "github.com/roundtable/roundtable/peer"

// Platform is the whole pixels from Left and Top up to, and not including,
// Right and Bottom. The origin is the field's top left corner.
type Platform struct{ Left, Top, Right, Bottom int16 }

var field = Platform{0, 0, fieldWidth, fieldHeight}

// between returns the part of the field between two corners, in any order.
func between(x1, y1, x2, y2 int) Platform {
	x := func(x int) int16 { return int16(min(max(x, 0), fieldWidth)) }
	y := func(y int) int16 { return int16(min(max(y, 0), fieldHeight)) }
	return Platform{x(min(x1, x2)), y(min(y1, y2)), x(max(x1, x2)), y(max(y1, y2))}
}

// pixelsOf returns the pixels of the field that r covers any part of.
func pixelsOf(r peer.Rect) Platform {
	return between(r.Min.X.Int(), r.Min.Y.Int(), (r.Max.X + peer.Px - 1).Int(), (r.Max.Y + peer.Px - 1).Int())
}

// tidy makes any four numbers, such as a guest may send, a rectangle in the field.
func (p Platform) tidy() Platform {
	return between(int(p.Left), int(p.Top), int(p.Right), int(p.Bottom))
}

func (p Platform) rect() peer.Rect {
	return peer.Rect{Min: peer.V(int(p.Left), int(p.Top)), Max: peer.V(int(p.Right), int(p.Bottom))}
}

func (p Platform) width() int  { return int(p.Right - p.Left) }
func (p Platform) height() int { return int(p.Bottom - p.Top) }
func (p Platform) empty() bool { return p.Left >= p.Right || p.Top >= p.Bottom }

func (p Platform) overlaps(q Platform) bool {
	return q.Left < p.Right && p.Left < q.Right && q.Top < p.Bottom && p.Top < q.Bottom
}

func (p Platform) covers(q Platform) bool { return p.union(q) == p }

func (p Platform) union(q Platform) Platform {
	return Platform{min(p.Left, q.Left), min(p.Top, q.Top), max(p.Right, q.Right), max(p.Bottom, q.Bottom)}
}

// sharesEdge reports whether a whole edge of p is a whole edge of q.
func (p Platform) sharesEdge(q Platform) bool {
	return p.Top == q.Top && p.Bottom == q.Bottom && (p.Right == q.Left || q.Right == p.Left) ||
		p.Left == q.Left && p.Right == q.Right && (p.Bottom == q.Top || q.Bottom == p.Top)
}

// around returns what is left of p on each side of a hole that overlaps it. Some sides may be empty.
func (p Platform) around(hole Platform) [4]Platform {
	top, bottom := max(p.Top, hole.Top), min(p.Bottom, hole.Bottom)
	return [4]Platform{
		{p.Left, p.Top, p.Right, top},
		{p.Left, top, hole.Left, bottom},
		{hole.Right, top, p.Right, bottom},
		{p.Left, bottom, p.Right, p.Bottom},
	}
}
