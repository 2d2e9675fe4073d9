package treasure

import (
	"strconv"

	"github.com/roundtable/roundtable/peer"
)

const noticeTime = 4 * peer.Second

var helpFor = map[peer.Device]string{
	peer.Keyboard: "W A S D or arrows walk",
	peer.Touch:    "The stick walks",
	peer.Gamepad:  "Stick or d-pad walks",
}

func drawHUD(s *State, c peer.Canvas) {
	c.Rect(peer.R(0, 0, screenWidth, barHeight), leather)
	c.Rect(peer.R(0, barHeight-2, screenWidth, 2), ink)
	c.Rect(peer.R(0, screenHeight-barHeight, screenWidth, barHeight), leather)
	c.Rect(peer.R(0, screenHeight-barHeight, screenWidth, 2), ink)
	drawScores(s, c)
	drawThermometer(s.Hints[c.Seat()], c)

	const y = screenHeight - barHeight/2 + 1
	until := c.Now()
	if s.Round.Over {
		until = s.Round.FoundAt
	}
	c.Text("Level "+strconv.Itoa(int(s.Round.Level)+1), peer.V(10, y), label(18, parchment, peer.AlignLeft))
	c.Text(stopwatch(max(int(until-s.Round.StartsAt), 0)), peer.V(176, y), label(18, faded, peer.AlignRight))
	c.Text(helpFor[c.Using()], peer.V(screenWidth-10, y), fitted(label(17, faded, peer.AlignRight), 220))

	if showsScoreboard(s, c.Now()) {
		drawScoreboard(s, c)
	} else {
		drawNews(s, c)
	}
}

func drawScores(s *State, c peer.Canvas) {
	const width = screenWidth / peer.Seats
	x := 0
	for seat := range c.Players() {
		if seat == c.Seat() {
			c.Rect(peer.R(x, 0, width, barHeight-2), tan)
		}
		drawPortrait(seat, peer.V(x+18, 19), c)
		c.Text(c.Name(seat), peer.V(x+36, 12), fitted(label(17, peer.SeatColor(seat), peer.AlignLeft), width-42))
		drawCoins(s.Players[seat].Score, peer.V(x+42, 29), 15, c)
		x += width
	}
}

func drawPortrait(seat int, at peer.Vec, c peer.Canvas) {
	c.Sprite(explorerSheet, seat*explorerFrames+int(south-east)*walkFrames, at, peer.Look{Scale: 1.3})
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

func drawThermometer(h hint, c peer.Canvas) {
	const left, width, y = 310, 28, screenHeight - barHeight/2 + 1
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

func drawNews(s *State, c peer.Canvas) {
	me := &s.Players[c.Seat()]
	banner := func(headline, detail string) {
		top := barHeight + 6
		if me.Pos.Y < mapHeight*peer.Px*2/5 { // never over the player
			top = barHeight + mapHeight - 76
		}
		drawPanel(peer.R(130, top, screenWidth-260, 70), c)
		c.Text(headline, peer.V(screenWidth/2, top+24), fitted(label(26, gold, peer.AlignCenter), 510))
		c.Text(detail, peer.V(screenWidth/2, top+51), fitted(label(18, parchment, peer.AlignCenter), 510))
	}
	const advice = "Every third step tells you: warmer or colder"
	switch count := countdown(me, c.Now()); {
	case s.Round.Over:
	case c.Now()-s.Round.HiddenAnewAt < noticeTime:
		banner("The chest is hidden anew!", "The host changed, so the search starts over")
	case count > 0:
		banner(levelName(s.Round.Level)+" in "+strconv.Itoa(count), advice)
	case s.Chest.Sighted:
		c.Text("There it is!", overhead(s.Chest.At.middle(), 44, 55).Add(peer.V(0, barHeight)), label(18, gold, peer.AlignCenter))
	case me.Steps == 0:
		banner("Go! Find the hidden chest", advice)
	}
}

func drawPanel(area peer.Rect, c peer.Canvas) {
	c.RoundRect(area, 6*peer.Px, leather.Alpha(0.94))
	c.Outline(area, 6*peer.Px, 2*peer.Px, ink)
	c.Outline(area.Inset(2*peer.Px), 4*peer.Px, peer.Px, peer.RGB(0xc98a2b))
}
