package treasure

import (
	"strconv"

	"github.com/roundtable/roundtable/peer"
)

const noticeTime = 4 * peer.Second

var helpFor = map[peer.Device]string{
	peer.Keyboard: "WASD or arrows walk",
	peer.Touch:    "The stick walks",
	peer.Gamepad:  "Stick or d-pad walks",
}

func drawHUD(s *State, l *layout, c peer.Canvas) {
	across := peer.Rect{Min: peer.Vec{X: c.Visible().Min.X}, Max: peer.Vec{X: c.Visible().Max.X, Y: 2 * peer.Px}}
	c.Rect(across.Add(peer.Vec{Y: l.view.Min.Y - 2*peer.Px}), ink)
	c.Rect(across.Add(peer.Vec{Y: l.view.Max.Y}), ink)
	drawScores(s, l, c)
	drawThermometer(s.Hints[c.Seat()], l.thermometer, c)

	until := c.Now()
	if s.Round.Over {
		until = s.Round.FoundAt
	}
	y, right := l.footer, l.page.Max.X.Int()
	c.Text("Level "+strconv.Itoa(int(s.Round.Level)+1), peer.V(10, y), label(18, parchment, peer.AlignLeft).Within(84))
	c.Text(stopwatch(max(int(until-s.Round.StartsAt), 0)), peer.V(170, y), label(18, faded, peer.AlignRight).Within(68))
	c.Text(helpFor[c.Using()], peer.V(right-10, y), label(17, faded, peer.AlignRight).Within(200))

	if showsScoreboard(s, c.Now()) {
		drawScoreboard(s, l, c)
	} else {
		drawNews(s, l, c)
	}
}

func drawScores(s *State, l *layout, c peer.Canvas) {
	x, width, height := 0, l.page.Max.X.Int()/peer.Seats, l.view.Min.Y.Int()
	for seat := range c.Players() {
		if seat == c.Seat() {
			c.RoundRect(peer.R(x+2, 2, width-4, height-6), 4*peer.Px, tan)
		}
		name := label(16, peer.SeatColor(seat), peer.AlignLeft)
		if l == &upright {
			c.Text(c.Name(seat), peer.V(x+6, 14), name.Within(width-12))
			drawPortrait(seat, peer.V(x+17, 38), 1, c)
			drawCoins(s.Players[seat].Score, peer.V(x+35, 40), 12, c)
		} else {
			drawPortrait(seat, peer.V(x+20, 20), 1.3, c)
			c.Text(c.Name(seat), peer.V(x+38, 13), name.Within(width-46))
			drawCoins(s.Players[seat].Score, peer.V(x+44, 31), 15, c)
		}
		x += width
	}
}

func drawPortrait(seat int, at peer.Vec, scale float64, c peer.Canvas) {
	c.Sprite(explorerSheet, seat*explorerFrames+int(south-east)*walkFrames, at, peer.Look{Scale: scale})
}

// drawCoins shows a score as coins, in a row of the slots that win the game.
func drawCoins(score uint8, first peer.Vec, spacing int, c peer.Canvas) {
	for i := range winningScore {
		at := first.Add(peer.V(i*spacing, 0))
		if i < int(score) {
			c.Sprite(propSheet, propCoin, at, peer.Look{Scale: float64(spacing) / 13})
		} else {
			c.Circle(at, peer.Fixed(spacing)*peer.Px/4, ink)
		}
	}
}

func drawThermometer(h hint, middle peer.Vec, c peer.Canvas) {
	const width = 26
	left, y := middle.X.Int()-width*int(burning)/2, middle.Y.Int()
	for level := freezing; level <= burning; level++ {
		height, color := 6+4*int(level), heatColors[level]
		if level > h.Heat {
			color = color.Mix(leather, 0.8)
		}
		bar := peer.R(left+width*int(level-freezing), y+15-height, width-3, height)
		c.Rect(bar, color)
	}
	if h.Heat == 0 {
		return
	}
	c.Text(heatNames[h.Heat], peer.V(left-10, y), label(20, heatColors[h.Heat], peer.AlignRight))
	if h.At != h.Before {
		word, color := h.Trend.look()
		c.Text(word, peer.V(left+width*int(burning)+8, y), label(20, color, peer.AlignLeft))
	}
}

// countdown returns 3, 2 or 1 before a player may set off, and then 0.
func countdown(p *Player, now peer.Time) int {
	const beat = countdownTime / 3
	return min((max(int(p.ReadyAt-now), 0)+beat-1)/beat, 3)
}

func levelName(level uint16) string {
	if int(level) < len(drawnMaps) {
		return drawnMaps[level].name
	}
	return "Uncharted land"
}

func drawNews(s *State, l *layout, c peer.Canvas) {
	const width, height = 460, 66
	me, middle := &s.Players[c.Seat()], l.view.Center().X.Int()
	banner := func(headline, detail string) {
		top := l.view.Min.Y.Int() + 6
		if me.Pos.Y < mapArea.Max.Y*2/5 { // never over the player
			top = l.view.Max.Y.Int() - 6 - height
		}
		drawPanel(peer.R(middle-width/2, top, width, height), c)
		c.Text(headline, peer.V(middle, top+22), label(24, gold, peer.AlignCenter).Within(width-24))
		c.Text(detail, peer.V(middle, top+48), label(18, parchment, peer.AlignCenter).Within(width-24))
	}
	switch count := countdown(me, c.Now()); {
	case s.Round.Over || s.Chest.Sighted:
	case c.Now()-s.Round.HiddenAnewAt < noticeTime:
		banner("The chest is hidden anew!", "The host changed, so search again")
	case count > 0:
		banner(levelName(s.Round.Level), "Ready… "+strconv.Itoa(count))
	case me.Steps == 0:
		banner("Go! Find the hidden chest", "Every third step says warmer or colder")
	}
}

func drawPanel(area peer.Rect, c peer.Canvas) {
	c.RoundRect(area, 6*peer.Px, leather.Alpha(0.94))
	c.Outline(area, 6*peer.Px, 2*peer.Px, ink)
	c.Outline(area.Inset(2*peer.Px), 4*peer.Px, peer.Px, peer.RGB(0xc98a2b))
}
