package peer

// Rect is the area from Min up to, and not including, Max.
type Rect struct{ Min, Max Vec }

// R returns the rectangle with its top left corner at x and y, in whole pixels.
func R(x, y, width, height int) Rect { return Rect{V(x, y), V(x+width, y+height)} }

// Around returns the rectangle of that size with its centre at v.
func (v Vec) Around(size Vec) Rect {
	corner := v.Sub(size.Scale(1, 2))
	return Rect{corner, corner.Add(size)}
}

// Size returns the width and height of r.
func (r Rect) Size() Vec { return r.Max.Sub(r.Min) }

// Center returns the middle of r.
func (r Rect) Center() Vec { return r.Min.Add(r.Size().Scale(1, 2)) }

// Add returns r moved by v.
func (r Rect) Add(v Vec) Rect { return Rect{r.Min.Add(v), r.Max.Add(v)} }

// Inset returns r with each edge moved inward by margin, or outward if that is negative.
func (r Rect) Inset(margin Fixed) Rect {
	return Rect{r.Min.Add(Vec{margin, margin}), r.Max.Sub(Vec{margin, margin})}
}

// Contains reports whether v lies in r.
func (r Rect) Contains(v Vec) bool {
	return r.Min.X <= v.X && v.X < r.Max.X && r.Min.Y <= v.Y && v.Y < r.Max.Y
}

// Overlaps reports whether r and other share some area. Touching is not overlapping.
func (r Rect) Overlaps(other Rect) bool {
	return r.Min.X < other.Max.X && other.Min.X < r.Max.X && r.Min.Y < other.Max.Y && other.Min.Y < r.Max.Y
}

// Clamp returns the point of r, edges included, that is nearest to v.
func (r Rect) Clamp(v Vec) Vec {
	return Vec{min(max(v.X, r.Min.X), r.Max.X), min(max(v.Y, r.Min.Y), r.Max.Y)}
}
