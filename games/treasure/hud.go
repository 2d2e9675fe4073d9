package treasure

import (
	"strconv"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/ui"
)

const noticeTime = 4 * peer.Second

func drawHUD(s *State, t *trail, l *layout, view ui.View, c peer.Canvas) {
	across := peer.Rect{Min: peer.Vec{X: c.Visible().Min.X}, Max: peer.Vec{X: c.Visible().Max.X, Y: 2 * peer.Px}}
	c.Rect(across.Add(peer.Vec{Y: l.view.Min.Y - 2*peer.Px}), ink)
	c.Rect(across.Add(peer.Vec{Y: l.view.Max.Y}), ink)
	drawScores(s, t, l, c)
	if c.Shared() {
		drawSharedFooter(s, l, c)
	} else {
		drawFooter(s, l, c)
	}
	if showsScoreboard(s, c.Now()) {
		drawScoreboard(s, l, c)
	} else if !c.Shared() {
		headline, detail := news(s, c)
		theme.Banner(c, l.stage, view.OnStage(s.Players[c.Seat()].Pos), headline, detail)
	}
}

func drawFooter(s *State, l *layout, c peer.Canvas) {
	right, y := l.page.Max.X.Int(), l.page.Max.Y.Int()-19
	thermometer := peer.V(right/2-15, y)
	if l.narrow {
		thermometer, y = peer.V(right/2, y-28), y+4
	}
	c.Text("Level "+strconv.Itoa(int(s.Round.Level)+1), peer.V(10, y), theme.Font(smallText, parchment, peer.AlignLeft).Within(84))
	c.Text(roundClock(s, c.Now()), peer.V(170, y), theme.Font(smallText, faded, peer.AlignRight).Within(68))
	if c.Playing() {
		drawThermometer(s.Hints[c.Seat()], thermometer, c)
		help := ui.ForDevice(c, "WASD or arrows walk", "The stick walks", "Stick or d-pad walks")
		c.Text(help, peer.V(right-10, y), theme.Font(smallText, faded, peer.AlignRight).Within(200))
	} else if !hintsAreOpen(c.Match) {
		c.Text("Hints are secret", peer.V(right-10, y), theme.Font(smallText, faded, peer.AlignRight))
	}
}

// drawSharedFooter holds the news too, which would cover someone on the map. Its right end is left for the page's QR code.
func drawSharedFooter(s *State, l *layout, c peer.Canvas) {
	footer := peer.Rect{Min: peer.Vec{Y: l.stage.Max.Y}, Max: l.page.Max.Sub(peer.Vec{X: ui.QRSize(l.page)})}
	at := ui.Cut(&footer, peer.SideLeft, 110*peer.Px).Center().Sub(peer.V(41, 0))
	c.Text("Level "+strconv.Itoa(int(s.Round.Level)+1), at.Sub(peer.V(0, 14)), theme.Font(22, parchment, peer.AlignLeft).Within(90))
	c.Text(roundClock(s, c.Now()), at.Add(peer.V(0, 14)), theme.Font(smallText, faded, peer.AlignLeft).Within(90))

	headline, detail := news(s, c)
	switch {
	case headline != "" || s.Round.Over:
	case s.Chest.Sighted:
		headline = "Run for the chest!"
	case hintsAreOpen(c.Match):
		headline, detail = "Find the hidden chest", "Every third step says warmer or colder"
	default:
		headline, detail = "Hints show on each player's own screen", "With only a pad? The leader can set Hints to On the TV"
	}
	ui.Style{Size: theme.Size, TitleSize: 24 * peer.Px, Text: parchment, Accent: gold}.Banner(c, footer, peer.Vec{}, headline, detail)
}

func roundClock(s *State, now peer.Time) string {
	if s.Round.Over {
		now = s.Round.FoundAt
	}
	return stopwatch(max(int(now-s.Round.StartsAt), 0))
}

func drawScores(s *State, t *trail, l *layout, c peer.Canvas) {
	ui.Scores{Style: theme, Icon: portraits(c), Detail: func(seat int, area peer.Rect) {
		drawCoins(s.Players[seat].Score, ui.Cut(&area, peer.SideLeft, 14*winningScore*peer.Px), c)
		if heat := t.overheard[seat].Heat; heat != 0 && c.Shared() && !l.narrow {
			c.Text(heatNames[heat], area.Center(), theme.Font(15, heatColors[heat], peer.AlignCenter).Within(area.Size().X.Int()+4))
		}
	}}.Bar(c, peer.Rect{Max: peer.Vec{X: l.page.Max.X, Y: l.stage.Min.Y - 2*peer.Px}})
}

func portraits(c peer.Canvas) func(int, peer.Vec, peer.Fixed) {
	return func(seat int, at peer.Vec, radius peer.Fixed) {
		if !c.Face(seat, at, radius) {
			c.Sprite(explorerSheet, seat*explorerFrames+int(south-east)*walkFrames, at, peer.Look{Scale: min(float64(radius.Int())/11, 1.3)})
		}
	}
}

// drawCoins shows a score as coins, in a row of the slots that win the game.
func drawCoins(score uint8, area peer.Rect, c peer.Canvas) {
	for i, slot := range ui.Grid(area, winningScore, winningScore) {
		if i < int(score) {
			c.Sprite(propSheet, propCoin, slot.Center(), peer.Look{Scale: float64(slot.Size().X) / float64(13*peer.Px)})
		} else {
			c.Circle(slot.Center(), slot.Size().X/4, ink)
		}
	}
}

func drawThermometer(h hint, middle peer.Vec, c peer.Canvas) {
	bars := middle.Around(peer.V(26*int(burning), 30))
	for i, cell := range ui.Grid(bars, int(burning), int(burning)) {
		level, color := freezing+heat(i), heatColors[freezing+heat(i)]
		if level > h.Heat {
			color = color.Mix(leather, 0.8)
		}
		c.Rect(peer.Rect{Min: cell.Max.Sub(peer.V(23, 6+4*int(level))), Max: cell.Max}, color)
	}
	if h.Heat == 0 {
		return
	}
	c.Text(heatNames[h.Heat], peer.Vec{X: bars.Min.X - 8*peer.Px, Y: middle.Y}, theme.Font(20, heatColors[h.Heat], peer.AlignRight))
	if h.At != h.Before {
		word, color := h.Trend.look()
		c.Text(word, peer.Vec{X: bars.Max.X + 10*peer.Px, Y: middle.Y}, theme.Font(20, color, peer.AlignLeft))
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

// news returns what most needs saying, if anything does.
func news(s *State, c peer.Canvas) (headline, detail string) {
	me := &s.Players[c.Seat()]
	switch count := countdown(me, c.Now()); {
	case s.Round.Over || s.Chest.Sighted:
	case c.Now()-s.Round.HiddenAnewAt < noticeTime:
		return "The chest is hidden anew!", "The host changed, so search again"
	case count > 0:
		return levelName(s.Round.Level), "Ready… " + strconv.Itoa(count)
	case me.Steps == 0 && c.Playing(), c.Shared() && c.Now()-s.Round.StartsAt < countdownTime:
		return "Go! Find the hidden chest", "Every third step says warmer or colder"
	}
	return "", ""
}
