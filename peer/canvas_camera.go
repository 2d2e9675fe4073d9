package peer

import "github.com/roundtable/roundtable/peer/internal/draw"

// Camera draws what follows in world space, with center in the middle of the
// screen and magnified by zoom. It panics if zoom is not above 0.
func (c Canvas) Camera(center Vec, zoom float64) {
	if !(zoom > 0) {
		panic("a camera's zoom must be above 0")
	}
	c.look(center, zoom)
	*Remember[draw.View](c.Viewer) = c.list.View
}

// HUD draws what follows in screen space again.
func (c Canvas) HUD() { c.look(c.Screen().Center(), 1) }

func (c Canvas) look(center Vec, zoom float64) {
	if c.list.Recording() {
		panic("the camera cannot change inside Static")
	}
	c.list.View = draw.View{X: int32(center.X), Y: int32(center.Y), Zoom: zoom}
	c.list.Add(draw.Camera, int32(center.X), int32(center.Y), draw.Ratio(zoom))
}

// Visible returns the part of the present space that is on screen.
func (c Canvas) Visible() Rect {
	return Rect{c.unproject(c.list.View, Vec{}), c.unproject(c.list.View, c.Screen().Max)}
}

// Screen returns the rectangle from 0,0 to the game's Width and Height.
func (v Viewer) Screen() Rect { return R(0, 0, v.ctx.Game.Width, v.ctx.Game.Height) }

// unproject returns the point of the world that view shows at a point of the screen.
func (v Viewer) unproject(view draw.View, at Vec) Vec {
	if view.Zoom == 0 {
		return at
	}
	offset := at.Sub(v.Screen().Center())
	return Vec{Fixed(view.X) + Fixed(float64(offset.X)/view.Zoom), Fixed(view.Y) + Fixed(float64(offset.Y)/view.Zoom)}
}

// Using returns what the player last played with, so that help can name the right controls.
func (c Canvas) Using() Device { return Device(c.list.Method) }

// Pointer returns the pointer, for hover and previews. Only [Controls.Pointer] reports Pressed and Released.
func (c Canvas) Pointer() Pointer { return c.pointer(c.list.Pointer, false) }
