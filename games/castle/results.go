package castle

import (
	"strconv"

	"github.com/roundtable/roundtable/peer"
)

const (
	widestPanel   = 420
	resultsHeight = 190
)

// panel returns a box in the middle of the screen's width.
func (v *view) panel(top, height int) peer.Rect {
	width := min(widestPanel, v.width-8)
	return peer.R((v.width-width)/2, top, width, height)
}

func drawPanel(c peer.Canvas, area peer.Rect) {
	c.Rect(area, peer.RGB(0x1b1530).Alpha(0.94))
	c.Outline(area, 0, 2*peer.Px, ink)
	c.Outline(area.Inset(peer.Px), 0, peer.Px, peer.RGB(0xc98a2b))
}

func resultsTitle(s *State, c peer.Canvas) string {
	switch winner := int(s.Round.Winner); {
	case winner == c.Seat():
		return "The castle is yours!"
	case c.Seated(winner):
		return c.Name(winner) + " wins the castle"
	case winner != nobody:
		return "The victor has left the castle"
	}
	return "The demons keep the castle"
}

func drawResults(s *State, c peer.Canvas, v *view) {
	const rowHeight = 21
	area := v.panel(v.bar+6, resultsHeight)
	left, top, width := area.Min.X.Int(), area.Min.Y.Int(), area.Size().X.Int()
	c.Clear(ink.Alpha(0.45))
	drawVictor(s, c, area)
	drawPanel(c, area)
	c.Text(resultsTitle(s, c), peer.V(v.width/2, top+22), label(22, gold, peer.AlignCenter).Within(width-30))

	columnWidth := width / 8
	columns := func(y int, font peer.Font, texts ...string) {
		for i, text := range texts {
			c.Text(text, peer.V(left+width-34-columnWidth*(len(texts)-1-i), y), font.Within(columnWidth-2))
		}
	}
	columns(top+48, label(9, faded, peer.AlignCenter), "Knights", "Demons", "Deaths", "Score")
	for place, seat := range ranking(s, c.Match) {
		p, y, color := &s.Players[seat], top+66+rowHeight*place, parchment
		if seat == c.Seat() {
			c.Rect(peer.R(left+8, y-10, width-16, rowHeight-1), slate)
			color = gold
		}
		if seat == int(s.Round.Winner) {
			c.Sprite(iconSheet, iconCrown, peer.V(left+22, y+1), peer.Look{})
		}
		c.Sprite(portraitSheet, int(p.Hero), peer.V(left+44, y), peer.Look{})
		c.Text(c.Name(seat), peer.V(left+60, y), label(13, color, peer.AlignLeft).Within(width/2-60))
		columns(y, label(13, color, peer.AlignCenter),
			strconv.Itoa(int(p.Kills)), strconv.Itoa(int(p.Slain)), strconv.Itoa(int(p.Deaths)), strconv.Itoa(int(p.Score)))
	}
	next := "Next round in " + strconv.Itoa(seconds(int(s.Round.EndsAt-c.Now())))
	c.Text(next, peer.V(v.width/2, top+resultsHeight-14), label(11, faded, peer.AlignCenter))
}

// drawVictor has the winner leap for joy beside the results, if there is room.
func drawVictor(s *State, c peer.Canvas, results peer.Rect) {
	winner := int(s.Round.Winner)
	if !c.Seated(winner) || results.Min.X < 70*peer.Px {
		return
	}
	feet := peer.Vec{X: results.Min.X / 2, Y: results.Max.Y - 40*peer.Px}
	c.Glow(feet.Sub(peer.V(0, 40)), 80*peer.Px, gold.Alpha(0.4))
	feet.Y -= c.Now().Wave(60, 10*peer.Px).Abs()
	drawFigure(c, int(s.Players[winner].Hero), poseCheer, true, feet, peer.Look{Scale: 3})
}
