package builder

import (
	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/ui"
)

const (
	// A press that strays further than this on the screen before it lifts is a drag, and not a click.
	mouseSlop, fingerSlop = 5 * peer.Px, 7 * peer.Px
	// A finger leaves no preview to remind of its first corner, so that does not wait for long.
	cornerWaits = 6 * peer.Second
)

// A pen is the rectangle that this player is drawing.
type pen struct {
	anchored   bool
	anchor     peer.Vec
	anchoredAt peer.Time
	tip        peer.Vec
	// screen is the screen's size at the first corner.
	screen peer.Rect
	// secondClick says that the press now held marks the opposite corner.
	secondClick bool
	// cutting is what the rectangle would do now. Shift at a corner holds for the
	// whole rectangle, and a gamepad's button is a switch.
	cutting, shifted, switched bool
	// sent stands in for the last edit until the host's answer can have arrived.
	sent   Edit
	sentAt peer.Time
	// remark says why the last rectangle came to nothing.
	remark   string
	remarkAt peer.Time
}

func (p *pen) chooseTool(c peer.Controls) {
	held := c.Held("cut")
	switch c.Using() {
	case peer.Gamepad:
		p.switched = p.switched != c.Pressed("cut")
		p.cutting = p.switched
	case peer.Touch:
		p.cutting = held
	default:
		p.shifted = p.shifted && p.anchored || held && c.Pointer().Pressed
		p.cutting = held || p.shifted
	}
}

// pressButtons acts on the keys and the buttons under the field, and reports whether one was pressed.
func (p *pen) pressButtons(c peer.Controls) bool {
	picked, ok := p.buttons([3]string{}).Read(c)
	switch {
	case p.anchored && (ok || c.Pressed("undo") || c.Pressed("redo")):
		p.anchored = false
		return true
	case ok:
		c.Send(undo{Redo: picked == 1})
	}
	return ok
}

func (p *pen) follow(s *State, c peer.Controls) {
	pointer, touch := c.Pointer(), c.Using() == peer.Touch
	slop := layoutFor(c.Screen()).WorldLength(ui.ForDevice(c, mouseSlop, fingerSlop, mouseSlop))
	p.tip = pointer.World
	moved := !p.tip.Near(p.anchor, slop)
	switch {
	case pointer.Pressed && p.anchored:
		p.secondClick = true
	case pointer.Pressed:
		p.anchored, p.anchor, p.anchoredAt, p.secondClick, p.remark = true, p.tip, c.Now(), false, ""
		p.screen = c.Screen()
	case !p.anchored:
	case pointer.Released && !pointer.Present, // the system took the finger, or the window lost the mouse
		p.screen != c.Screen(), // the field has moved under the pointer, as when a phone is turned
		pointer.Released && touch && p.secondClick && !moved,
		touch && !pointer.Held && !pointer.Released && c.Now()-p.anchoredAt > cornerWaits:
		p.anchored = false
	case pointer.Released && (p.secondClick || moved):
		p.finish(s, moved, c)
	}
}

func (p *pen) finish(s *State, moved bool, c peer.Controls) {
	p.anchored, p.remarkAt = false, c.Now()
	switch edit := p.edit(c.Match); {
	case !edit.Area.empty():
		c.Send(edit)
		p.sent, p.sentAt = edit, c.Now()
		if edit.Cut && !s.blocks(edit.Area) {
			p.remark = "Nothing there to cut"
		}
	case !moved: // a second click on the corner drops it
	case gridStep(c.Match) > 1:
		p.remark = "Too thin: cover a square of the grid"
	default:
		p.remark = "Too thin: draw a box, not a line"
	}
}

func (p *pen) edit(m peer.Match) Edit {
	from, to := snap(p.anchor, m), snap(p.tip, m)
	return Edit{between(from.X.Int(), from.Y.Int(), to.X.Int(), to.Y.Int()), p.cutting}
}

func gridStep(m peer.Match) int { return [...]int{1, 10, 20}[m.Setting("grid")] }

// snap returns the nearest point of the room's grid.
func snap(at peer.Vec, m peer.Match) peer.Vec {
	step := peer.Fixed(gridStep(m)) * peer.Px
	at = field.rect().Clamp(at)
	return peer.Vec{X: (at.X + step/2) / step * step, Y: (at.Y + step/2) / step * step}
}
