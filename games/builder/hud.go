package builder

import (
	"strconv"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/ui"
)

func drawDraft(draft Edit, color peer.Color, strength float64, c peer.Canvas) {
	if draft.Area == (Platform{}) {
		return
	}
	if draft.Cut {
		color = red
	}
	area := draft.Area.rect()
	c.Rect(area, color.Alpha(0.35*strength))
	c.Outline(area.Inset(-peer.Px), 0, 3*peer.Px/2, color.Alpha(strength))
	if draft.Cut { // crossed out, so that it differs by more than colour
		c.Line(area.Min, area.Max, peer.Px, color.Alpha(strength))
		c.Line(peer.Vec{X: area.Min.X, Y: area.Max.Y}, peer.Vec{X: area.Max.X, Y: area.Min.Y}, peer.Px, color.Alpha(strength))
	}
}

func drawPen(p *pen, l *layout, c peer.Canvas) {
	const waits = peer.Second / 3
	if age := c.Now() - p.sentAt; age < waits {
		drawDraft(p.sent, paper, 1-float64(age)/waits, c)
	}
	color, now := paper, *p
	if p.cutting {
		color = red
	}
	if pointer := c.Pointer(); pointer.Present {
		now.tip = pointer.World // which is fresher than the last tick's
		if field.rect().Inset(-peer.Px).Contains(now.tip) {
			c.Ring(snap(now.tip, c.Match), 5*peer.Px, 3*peer.Px/2, color)
		}
	}
	if !p.anchored {
		return
	}
	draft := now.edit(c.Match)
	drawDraft(draft, paper, 1, c)
	c.Circle(snap(p.anchor, c.Match), l.WorldLength(4*peer.Px), color)
	if area := draft.Area; area.width()+area.height() > 0 {
		font := peer.Font{Size: l.textSize(13), Color: color, Outline: ink}
		at := peer.Vec{X: area.rect().Center().X, Y: max(area.rect().Min.Y-font.Size, 0)}
		c.Tag(strconv.Itoa(area.width())+" × "+strconv.Itoa(area.height()), at, font, field.rect())
	}
}

// drawNews shows the scores, and the one thing that most needs saying.
func drawNews(s *State, p *pen, l *layout, c peer.Canvas) {
	const remarkStays = 3 * peer.Second
	racing := s.Star.ShownAt != 0
	if racing && !c.Shared() {
		drawScores(s, c)
	}
	font := peer.Font{Size: l.textSize(24), Color: paper, Outline: ink, Align: peer.AlignCenter, MaxWidth: 760 * peer.Px}
	at := peer.V(fieldWidth/2, 340)
	if c.Shared() { // clear of players whose pads may never draw
		at.Y = 24 * peer.Px
	}
	switch seat := s.winner(); {
	case p.remark != "" && c.Now()-p.remarkAt < remarkStays:
		font.Color = gold
		c.Text(p.remark, at, font)
	case seat >= 0 && racing:
		font.Size, font.Color = l.textSize(36), peer.SeatColor(seat)
		c.Text(c.Name(seat)+" wins the race!", peer.V(fieldWidth/2, 200), font)
	case p.anchored || s.World.count() > 0 || !c.Playing() && !c.Shared():
	case racing:
		c.Text("Draw platforms and climb to the star", at, font)
	default:
		c.Text("Draw a platform anywhere", at, font)
	}
}

// drawScores shows each player's stars along the top of the field.
func drawScores(s *State, c peer.Canvas) {
	const pitch = 15
	card := peer.R(8, 8, 32+starsToWin*pitch, 24)
	for seat := range c.Players() {
		p := &s.Players[seat]
		c.Static(uint64(p.Stars)<<8|uint64(seat), card.Inset(-peer.Px), func() {
			c.RoundRect(card, 12*peer.Px, ink.Alpha(0.6))
			c.RoundRect(peer.R(8, 6, 12, 12).Add(card.Min), 2*peer.Px, peer.SeatColor(seat))
			drawStars(p, peer.R(26, 0, starsToWin*pitch, 24).Add(card.Min), c)
		})
		card = card.Add(peer.V(38+starsToWin*pitch, 0))
	}
}

// drawStars shows a player's stars, in a row of the slots that win the race.
func drawStars(p *Player, area peer.Rect, c peer.Canvas) {
	for i, slot := range ui.Grid(area, starsToWin, starsToWin) {
		color := paper.Alpha(0.2)
		if i < int(p.Stars) {
			color = gold
		}
		drawStar(c, slot.Center(), slot.Size().X/2, 0, color)
	}
}
