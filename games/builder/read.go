package builder

import "github.com/roundtable/roundtable/peer"

// A press that strays further than this before it lifts is a drag, and not a click.
const mouseSlop, fingerSlop = 5 * peer.Px, 14 * peer.Px

// A pen is the rectangle that this player is drawing.
type pen struct {
	anchored bool
	anchor   peer.Vec
	tip      peer.Vec
	// second says that the press now held is the second click.
	second bool
	// cutting is what the rectangle would do now. Shift at a corner holds for the
	// whole rectangle, and a gamepad's button is a switch.
	cutting, shifted, switched bool
	// sent stands in for the last edit until the host's answer can have arrived.
	sent   Edit
	sentAt peer.Time
}

func read(_ *State, c peer.Controls) Input {
	x, y := c.Steps()
	in := Input{X: x, Up: y < 0 || c.Held("jump"), Down: y > 0, Person: true}
	pen := peer.Remember[pen](c)
	pen.chooseTool(c)
	pen.follow(c)
	if pen.anchored {
		in.Draft = pen.edit(c.Match)
	}
	return in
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

func (p *pen) follow(c peer.Controls) {
	pointer, slop := c.Pointer(), mouseSlop
	if c.Using() == peer.Touch {
		slop = fingerSlop
	}
	p.tip = pointer.World
	switch {
	case c.Pressed("cancel"):
		p.anchored = false
	case pointer.Pressed && p.anchored:
		p.second = true
	case pointer.Pressed:
		p.anchored, p.anchor, p.second = true, p.tip, false
	case pointer.Released && p.anchored && (p.second || !p.tip.Near(p.anchor, slop)):
		p.anchored = false
		if edit := p.edit(c.Match); !edit.Area.empty() {
			c.Send(edit)
			p.sent, p.sentAt = edit, c.Now()
		}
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
