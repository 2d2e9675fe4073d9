package quips

import (
	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/ui"
)

func (v *view) drawWriting(area peer.Rect) {
	foot := ui.Cut(&area, peer.SideBottom, 5*v.em)
	if v.Shared() {
		ui.Cut(&foot, peer.SideLeft, ui.QRSize(v.Screen()))
		ui.Cut(&foot, peer.SideRight, ui.QRSize(v.Screen()))
	}
	v.drawOwnAnswer(foot)

	ui.Cut(&area, peer.SideTop, v.em*2/3)
	// The field repeats the prompt, so a small screen can do without it.
	if hasField := v.Playing() && !v.mine.entered(); !v.cramped || !hasField {
		bubble := ui.Cut(&area, peer.SideTop, max(area.Size().Y*11/20, 4*v.em))
		v.drawBubble(bubble.Inset(times(v.em, 1-v.arrival(v.s.Since))), promptText(v.s.Prompt), min(2*v.em, area.Size().X/14))
		ui.Cut(&area, peer.SideTop, v.em*2/3)
	}
	if area.Size().Y >= 3*v.em {
		v.drawWriters(area)
	}
}

func (v *view) drawOwnAnswer(area peer.Rect) {
	switch playing := v.Playing(); {
	case v.mine.entered():
		v.Paragraph("Your answer", ui.Cut(&area, peer.SideTop, 3*v.em/2), v.font(v.em*5/6, lilac))
		v.Paragraph(v.mine.Answer.String(), area, v.font(v.em*5/4, gold))
	case v.mine.Final:
		v.drawMoods(area, "Ordered! You can still type your own.", v.Using() == peer.Gamepad)
	case playing && v.mine.Answer == Line{}:
		v.drawMoods(area, "Type below, or order a ready answer:", v.Using() == peer.Gamepad)
	case playing:
		v.Paragraph(ui.ForDevice(v.Canvas, "Press Enter", "Tap Send", "Press Enter")+" when you are happy with it.", area, v.font(v.em, lilac))
	case v.blindPlayers():
		v.drawMoods(area, "Gamepads: order a surprise answer", true)
	default:
		v.Paragraph("Everyone is writing in secret.", area, v.font(v.em, lilac))
	}
}

// blindPlayers reports whether this is the shared screen, and a player who has no other has yet to finish.
func (v *view) blindPlayers() bool {
	for seat := range v.Players() {
		if p := &v.s.Players[seat]; v.Shared() && p.Blind && p.Progress != done {
			return true
		}
	}
	return false
}

func (v *view) drawMoods(area peer.Rect, caption string, forGamepad bool) {
	v.Paragraph(caption, ui.Cut(&area, peer.SideTop, 3*v.em/2), v.font(v.em*5/6, lilac))
	menu := moodMenu()
	menu.Style = v.style
	for i, label := range [...]string{"Something dry", "Something wild"} {
		menu.Items[i].Chosen = v.mine.Mood == dry+mood(i)
		menu.Items[i].Paint = func(_ peer.Canvas, face peer.Rect) {
			if forGamepad {
				v.drawGamepadButton(ui.Cut(&face, peer.SideLeft, 5*v.em/2).Center(), i)
			}
			v.Paragraph(label, face, v.font(v.em, paper))
		}
	}
	size := area.Size()
	menu.Draw(v.Canvas, area.Center().Around(peer.Vec{X: min(size.X, 26*v.em), Y: size.Y - v.em/6}))
}

// drawWriters shows who has finished. Those who have not all look equally busy, whatever they are doing.
func (v *view) drawWriters(area peer.Rect) {
	seats := ui.Ranking(v.Match, func(int) int { return 0 })
	size := area.Size()
	row := area.Center().Around(peer.Vec{X: min(size.X, peer.Fixed(len(seats))*7*v.em), Y: min(size.Y, 6*v.em)})
	for i, cell := range ui.Grid(row, len(seats), len(seats)) {
		seat, font := seats[i], v.font(v.em*5/6, peer.SeatColor(seats[i]))
		font.MaxWidth = max(cell.Size().X-v.em/3, peer.Px)
		v.Text(v.ShortName(seat, font), ui.Cut(&cell, peer.SideBottom, 3*v.em/2).Center(), font)
		at, radius := cell.Center(), min(cell.Size().X, cell.Size().Y)*2/5
		if v.s.Players[seat].Progress != done && !v.Away(seat) {
			at.Y += (v.Now() + peer.Time(17*seat)).Wave(80, radius/10)
		}
		v.drawPlayer(seat, at, radius)
		v.drawProgress(seat, at.Add(peer.Vec{X: radius * 4 / 5, Y: -radius * 3 / 4}), max(radius*2/5, v.em/2))
	}
}
