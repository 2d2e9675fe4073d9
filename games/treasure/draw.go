package treasure

import (
	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/ui"
)

const (
	mostMarks = 24
	hintTime  = 70 // for which a hint is written over the player
)

// trail is what this screen remembers of its player's search.
type trail struct {
	hidings  uint8
	marks    []hint
	markedAt peer.Time
	steps    uint16
	count    int // of the countdown, as last sounded

	// overheard are the latest open hints, for a screen that has no player.
	overheard   [peer.Seats]hint
	overheardAt [peer.Seats]peer.Time
}

func draw(s *State, c peer.Canvas) {
	c.FitWindow()
	t := peer.Remember[trail](c)
	t.follow(s, c)

	c.Clear(leather)
	l := layoutFor(c.Screen(), c.Shared())
	view := l.follow(s, c)
	view.Aim(c)
	drawLand(&s.Map, 0, c)
	drawRipples(&s.Map, c)
	t.drawMarks(c)
	t.drawOverheard(s, c)
	if s.Chest.Sighted {
		c.Glow(s.Chest.At.middle(), 40*peer.Px+c.Now().Wave(40, 5*peer.Px), 0xff8a2070)
	}
	for _, seat := range ui.Ranking(c.Match, func(seat int) int { return -int(s.Players[seat].Pos.Y) }) {
		drawExplorer(s, seat, c)
	}
	drawArrow(s, c)
	if h, age, ok := t.latest(s, c.Now()); ok {
		ring := ui.Ripple{Ticks: 24, From: 8 * peer.Px, To: 32 * peer.Px, Width: 2 * peer.Px}
		ring.Draw(c, peer.Event{At: h.At.middle(), Age: age}, heatColors[h.Heat])
	}
	drawTags(s, t, l, view, c)
	drawChest(s, c)
	for e := range c.Events() {
		drawEvent(e, c)
	}

	if l.overview != (peer.Rect{}) {
		drawOverview(s, t, l, view.Visible(), c)
	}
	c.Page(l.page, peer.Vec{}, 1)
	drawHUD(s, t, l, view, c)
	view.Aim(c) // the kit takes the last camera for the players', as for the Network panel's rings
	playSounds(s, t, c)
}

func drawOverview(s *State, t *trail, l *layout, seen peer.Rect, c peer.Canvas) {
	c.Page(l.page, l.overview.Min, ui.Fit(l.overview, mapArea).Zoom)
	drawLand(&s.Map, 1, c)
	c.Outline(mapArea.Inset(-5*peer.Px), 0, 5*peer.Px, ink)
	c.Outline(seen, 0, 6*peer.Px, parchment.Alpha(0.7))
	t.drawMarks(c)
	for seat := range c.Players() {
		box := s.Players[seat].Pos.Around(peer.V(28, 28))
		c.Rect(box, ink)
		c.Rect(box.Inset(4*peer.Px), peer.SeatColor(seat))
	}
	if s.Chest.Sighted {
		c.Sprite(propSheet, propChest, s.Chest.At.middle(), peer.Look{Scale: 2.5})
	}
}

// follow notes each new hint. Secret hints cannot come as events, which every peer would get.
func (t *trail) follow(s *State, c peer.Canvas) {
	if t.hidings != s.Chest.Hidings {
		t.hidings, t.marks, t.overheard = s.Chest.Hidings, nil, [peer.Seats]hint{}
	}
	if !c.Playing() {
		t.overhear(s, c)
		return
	}
	h := s.Hints[c.Seat()]
	if h.Heat == 0 || len(t.marks) > 0 && t.marks[len(t.marks)-1] == h {
		return
	}
	t.marks = append(t.marks[max(len(t.marks)+1-mostMarks, 0):], h)
	if h.At != h.Before && !s.Chest.Sighted {
		t.markedAt = c.Now()
		playHint(h, c)
	}
}

// drawMarks leaves a stone where each hint was given. It grows with the heat, for those who cannot tell the colours.
func (t *trail) drawMarks(c peer.Canvas) {
	for i, h := range t.marks {
		opacity := float64(mostMarks-len(t.marks)+i+1) / 10
		radius := 3*peer.Px + peer.Fixed(h.Heat)*peer.Px*3/4
		c.Circle(h.At.middle(), radius+peer.Px, ink.Alpha(0.7*min(opacity, 1)))
		c.Circle(h.At.middle(), radius, heatColors[h.Heat].Alpha(opacity))
	}
}

// latest returns the newest hint and its age, while that is news.
func (t *trail) latest(s *State, now peer.Time) (h hint, age int, ok bool) {
	if age = int(now - t.markedAt); len(t.marks) == 0 || age >= hintTime || s.Chest.Sighted {
		return hint{}, 0, false
	}
	return t.marks[len(t.marks)-1], age, true
}

// drawChest comes after the names, which would hide it just when everyone runs for it.
func drawChest(s *State, c peer.Canvas) {
	at := s.Chest.At.middle()
	switch {
	case s.Round.Over:
		at.Y = max(at.Y-23*peer.Px-hop(c.Now()), 8*peer.Px)
		c.Sprite(propSheet, propOpenChest, at, peer.Look{})
	case s.Chest.Sighted:
		c.Sprite(propSheet, propChest, at.Sub(peer.Vec{Y: hop(c.Now()) / 2}), peer.Look{})
	}
}

func hop(now peer.Time) peer.Fixed { return now.Wave(44, 5*peer.Px).Abs() }

// frame goes through the walk cycle once in two tiles.
func (p *Player) frame() int {
	const eighth = peer.Down / 2
	standing := int((p.Facing+eighth)/peer.Down) * walkFrames
	if p.Vel == (peer.Vec{}) {
		return standing
	}
	return standing + (p.Pos.X+p.Pos.Y).Int()*2/tileSize%walkFrames
}

func drawExplorer(s *State, seat int, c peer.Canvas) {
	p := &s.Players[seat]
	at, frame := p.Pos.Sub(peer.V(0, 4)), p.frame()
	if won(s, seat) {
		frame = frameCheer
		at.Y -= hop(c.Now())
	}
	c.Sprite(explorerSheet, seat*explorerFrames+frame, at, peer.Look{})
}

// won checks the score too, since a newcomer may have taken the winner's seat.
func won(s *State, seat int) bool {
	return s.Round.Over && int(s.Round.Winner) == seat && s.Players[seat].Score > 0
}

// drawArrow points out the viewer's own explorer.
func drawArrow(s *State, c peer.Canvas) {
	if won(s, c.Seat()) || !c.Playing() {
		return
	}
	p := &s.Players[c.Seat()]
	at := p.Pos.Sub(peer.V(0, 23))
	if at.Y < 8*peer.Px {
		at = p.Pos.Add(peer.V(0, 18))
	}
	c.Sprite(propSheet, propArrow, at.Add(peer.Vec{Y: c.Now().Wave(50, peer.Px)}), peer.Look{FlipY: at.Y > p.Pos.Y})
	if p.Steps == 0 && !s.Round.Over {
		c.Ring(p.Pos, 18*peer.Px+c.Now().Wave(40, 2*peer.Px), 2*peer.Px, peer.White)
	}
}

func drawEvent(e peer.Event, c peer.Canvas) {
	switch e.Kind {
	case eventSighted:
		ui.Ripple{Ticks: 40, From: 10 * peer.Px, To: 130 * peer.Px, Width: 4 * peer.Px}.Draw(c, e, gold)
	case eventFound:
		coins := ui.Burst{Count: 18, Ticks: 70, Reach: 70 * peer.Px, Toss: 7 * peer.Px / 2, Gravity: peer.Px / 12}
		coins.Paint = func(i int, at peer.Vec, opacity float64) {
			c.Sprite(propSheet, propCoin+(i+e.Age/4)%4, at.Sub(peer.V(0, 20)), peer.Look{Fade: 1 - 2*opacity})
		}
		coins.Draw(c, e)
	}
}
