package castle

import (
	"strings"

	"github.com/roundtable/roundtable/peer"
)

const (
	pickerHeight = 112
	pickerTime   = 3 * peer.Second
)

var pickerHintFor = map[peer.Device]string{
	peer.Keyboard: "Choose your hero: click, or press H. Move to begin.",
	peer.Touch:    "Tap a hero, or move to begin.",
	peer.Gamepad:  "Choose your hero with X. Move to begin.",
}

func read(s *State, c peer.Controls) Input {
	x, y := c.Steps()
	in := Input{X: x, Jump: c.Held("jump"), Drop: y > 0, Swing: c.Held("swing")}
	if c.Using() == peer.Keyboard {
		in.Jump = in.Jump || y < 0
	} else {
		// A thumb that runs wanders up and down too, so it takes a firm lean.
		const firm = 4 * peer.Px / 5
		in.Jump, in.Drop = in.Jump || c.Stick().Y < -firm, c.Stick().Y > firm
	}
	v := peer.Remember[view](c)
	if in != (Input{}) && v.movedAt == 0 {
		v.movedAt, v.pickerUntil = c.Now(), 0
	}
	v.pick(s, c)
	return in
}

// picking reports whether the hero picker is on screen. It never holds up play.
func (v *view) picking(s *State, now peer.Time) bool {
	return v.movedAt == 0 || now < v.pickerUntil || s.Round.Over
}

func (v *view) chosen(s *State, m peer.Viewer) uint8 {
	if m.Now()-v.pickedAt < peer.Second {
		return v.hero
	}
	return s.Players[m.Seat()].Hero
}

func (v *view) pick(s *State, c peer.Controls) {
	choose := func(hero uint8) {
		v.hero, v.pickedAt, v.pickerUntil = hero, c.Now(), c.Now()+pickerTime
		c.Send(heroChoice{hero})
	}
	if c.Pressed("hero") {
		choose((v.chosen(s, c.Viewer) + 1) % heroCount)
	}
	pointer := c.Pointer()
	if !pointer.Pressed {
		return
	}
	for hero := range uint8(heroCount) {
		if v.picking(s, c.Now()) && v.card(hero).Contains(pointer.Screen) {
			choose(hero)
		}
	}
	if statusArea.Contains(pointer.Screen) {
		v.pickerUntil = c.Now() + pickerTime
	}
}

func (v *view) card(hero uint8) peer.Rect {
	cardWidth := (v.panel(0, 0).Size().X.Int() - 12) / heroCount
	return peer.R(v.width/2+cardWidth*(int(hero)-heroCount/2)+1, v.pickerTop+22, cardWidth-2, pickerHeight-28)
}

// place keeps the picker below the results, or else out of the player's way.
func (v *view) place(s *State, me *Player) {
	high, low := v.bar+6, v.height-pickerHeight-24
	y := v.height/2 + int(float64(me.Pos.Y.Int()-v.center.Y.Int())*v.zoom)
	switch {
	case s.Round.Over:
		v.pickerTop = min(high+resultsHeight+6, v.height-pickerHeight)
	case y < high+pickerHeight+30:
		v.pickerTop = low
	case y > low-30 || v.pickerTop != low:
		v.pickerTop = high
	}
}

func drawPicker(s *State, c peer.Canvas, v *view) {
	v.place(s, &s.Players[c.Seat()])
	area := v.panel(v.pickerTop, pickerHeight)
	drawPanel(c, area)
	hint := "Choose your hero"
	if v.movedAt == 0 && !s.Round.Over {
		hint = pickerHintFor[c.Using()]
	}
	c.Text(hint, peer.V(v.width/2, v.pickerTop+12), label(13, parchment, peer.AlignCenter).Within(area.Size().X.Int()-20))
	for hero := range uint8(heroCount) {
		card, pose, color := v.card(hero), poseIdle+int(c.Now()/32%2), faded
		if hero == v.chosen(s, c.Viewer) {
			c.Rect(card, slate)
			c.Outline(card, 0, peer.Px, gold)
			pose, color = poseRun+int(c.Now()/6%6), gold
		} else if pointer := c.Pointer(); pointer.Present && card.Contains(pointer.Screen) {
			c.Rect(card, slate.Alpha(0.6))
		}
		feet := peer.Vec{X: card.Center().X, Y: card.Min.Y + 56*peer.Px}
		drawFigure(c, int(hero), pose, true, feet, peer.Look{Scale: 2})
		lines := nameLines(heroNames[hero])
		for i, line := range lines {
			c.Text(line, feet.Add(peer.V(0, 20-5*len(lines)+10*i)), label(10, color, peer.AlignCenter).Within(card.Size().X.Int()-4))
		}
	}
	if v.pickedAt > v.soundedAt {
		v.soundedAt = v.pickedAt
		c.Sound("pick", 0.8)
	}
}

// nameLines breaks a name that is too long for a card at the last space in its first half.
func nameLines(name string) []string {
	if len(name) <= 12 {
		return []string{name}
	}
	at := strings.LastIndexByte(name[:len(name)/2], ' ')
	return []string{name[:at], name[at+1:]}
}
