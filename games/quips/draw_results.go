package quips

import (
	"strconv"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/ui"
)

func (v *view) drawResults(area peer.Rect) {
	s := v.s
	ranking := ui.Ranking(v.Match, func(seat int) int { return int(s.Players[seat].Score) })
	title := ui.Cut(&area, peer.SideTop, min(4*v.em, area.Size().Y/6))
	v.Paragraph(v.verdict(ranking), title, v.font(2*v.em, gold))
	if v.Shared() {
		ui.Cut(&area, peer.SideBottom, ui.QRSize(v.Screen()))
	}

	style := v.style
	style.Size, style.Card = v.em, style.Fill
	var table peer.Rect
	if size := area.Size(); size.X > size.Y*3/2 && size.X > 28*v.em {
		table = ui.Cut(&area, peer.SideLeft, size.X/2)
		ui.Cut(&area, peer.SideLeft, v.em)
		style.Size = min(max(size.Y/(2*peer.Seats), v.em), v.em*3/2)
	} else {
		table = ui.Cut(&area, peer.SideTop, peer.Fixed(len(ranking))*2*v.em+v.em/2)
	}
	ui.Scores{Style: style, Seats: ranking, Icon: v.drawPlayer, Score: func(seat int) (string, peer.Color) {
		return strconv.Itoa(int(s.Players[seat].Score)), 0
	}}.Table(v.Canvas, table)

	best := ui.Ranking(v.Match, func(seat int) int { return int(s.Players[seat].Best.Worth) })[0]
	if s.Players[best].Best.Worth > 0 && area.Size().Y >= 9*v.em {
		v.drawBestQuip(ui.Cut(&area, peer.SideTop, 14*v.em), best)
	}
	for e := range v.Events() {
		if e.Kind == eventPhase && phase(e.Value) == finished {
			v.drawConfetti(e, title.Center())
		}
	}
}

func (v *view) verdict(ranking []int) string {
	switch first := ranking[0]; {
	case len(ranking) > 1 && v.s.Players[ranking[1]].Score == v.s.Players[first].Score:
		return "A tie at the top!"
	case ui.IsYou(v.Canvas, first):
		return "You win!"
	}
	return v.Name(ranking[0]) + " wins!"
}

func (v *view) drawBestQuip(area peer.Rect, author int) {
	quip := &v.s.Players[author].Best
	v.Paragraph("Quip of the match", ui.Cut(&area, peer.SideTop, 3*v.em/2), v.font(v.em*5/6, gold))
	v.Paragraph(promptText(quip.Prompt), ui.Cut(&area, peer.SideTop, area.Size().Y/4), v.font(v.em, paper))
	credit := ui.Cut(&area, peer.SideBottom, 9*v.em/4)
	v.drawBubble(area, quip.Answer.String(), v.em*5/4)
	ui.Cut(&credit, peer.SideTop, 3*v.em/4)
	v.drawLabel(&credit, credit.Size().X, author)
}
