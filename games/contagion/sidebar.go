package contagion

import (
	"strconv"

	"github.com/roundtable/roundtable/peer"
)

const (
	sidebarWidth = 340
	screenWidth  = fieldWidth + sidebarWidth
	textLeft     = fieldWidth + 18
	textWidth    = sidebarWidth - 36
	textRight    = textLeft + textWidth

	pixelsPerMetre = 100 // a disc is a metre wide
)

var helpFor = map[peer.Device]string{
	peer.Keyboard: "W A S D or arrows move",
	peer.Touch:    "The stick moves",
	peer.Gamepad:  "Stick or d-pad moves",
}

func drawSidebar(s *State, c peer.Canvas) {
	c.Rect(peer.R(fieldWidth, 0, sidebarWidth, fieldHeight), panel)
	c.Rect(peer.R(fieldWidth, 0, 3, fieldHeight), ink)

	sick, color := sickCount(s), fever
	if sick == 0 {
		color = shield
	}
	c.Text(strconv.Itoa(sick)+" of "+strconv.Itoa(population)+" sick", peer.V(textLeft, 34), label(38, color, peer.AlignLeft))
	drawChart(s, peer.R(textLeft, 64, textWidth, 130), c)
	drawRecords(s, 226, c)
	c.Text(helpFor[c.Using()], peer.V(textLeft+textWidth/2, fieldHeight-24), fitted(label(26, faded, peer.AlignCenter), textWidth))
}

// drawChart scrolls smoothly between samples, and ends in the present number.
func drawChart(s *State, area peer.Rect, c peer.Canvas) {
	const span = (chartSamples - 1) * sampleTime
	c.RoundRect(area, 8*peer.Px, ink)
	plot := area.Inset(10 * peer.Px)
	point := func(ticksAgo, sick int) peer.Vec {
		return plot.Max.Sub(peer.Vec{X: plot.Size().X.Scale(min(ticksAgo, span), span), Y: plot.Size().Y.Scale(sick, population)})
	}
	for sick := 0; sick <= population; sick += population / 2 {
		c.Line(point(span, sick), point(0, sick), peer.Px, slate)
	}
	line := append(make([]peer.Vec, 0, chartSamples+3), point(0, sickCount(s)))
	for i := range s.Chart.length() {
		line = append(line, point(i*sampleTime+int(c.Now()%sampleTime), s.Chart.ago(i)))
	}
	c.Polygon(append(line, peer.Vec{X: line[len(line)-1].X, Y: plot.Max.Y}, plot.Max), fever.Alpha(0.3))
	c.Lines(line, 3*peer.Px, fever)
	c.Circle(line[0], 6*peer.Px, paper)
	c.Text("last minute", plot.Min.Add(peer.V(2, 14)), outlined(label(20, faded, peer.AlignLeft)))
}

func drawRecords(s *State, top int, c peer.Canvas) {
	const rowHeight = 84
	const infectedAt, wellAt, sickAt = textLeft + 52, textLeft + 162, textLeft + 260
	heading := fitted(label(24, faded, peer.AlignCenter), 104)
	c.Text("People", peer.V(infectedAt, top), heading)
	c.Text("infected", peer.V(infectedAt, top+27), heading)
	c.Text("Distance kept", peer.V((wellAt+sickAt)/2, top), fitted(heading, 190))
	c.Text("well", peer.V(wellAt, top+27), heading)
	c.Text("sick", peer.V(sickAt, top+27), heading)

	y := top + 52
	for seat := range c.Players() {
		p, card := &s.Players[seat], peer.R(textLeft-6, y, textWidth+12, rowHeight-6)
		c.RoundRect(card, 10*peer.Px, slate.Alpha(0.6))
		if seat == c.Seat() {
			c.Outline(card, 10*peer.Px, 2*peer.Px, paper)
		}
		figure{c, peer.V(textLeft+18, y+23), 16 * peer.Px}.draw(&p.Disc, seat, false)
		c.Text(c.Name(seat), peer.V(textLeft+42, y+23), fitted(label(27, peer.SeatColor(seat), peer.AlignLeft), 145))
		status, color := condition(&p.Disc, c.Now())
		c.Text(status, peer.V(textRight-4, y+23), fitted(label(23, color, peer.AlignRight), 108))
		number := fitted(label(28, paper, peer.AlignCenter), 92)
		c.Text(strconv.Itoa(int(p.Infected)), peer.V(infectedAt, y+57), number)
		c.Text(metres(p.KeptWell), peer.V(wellAt, y+57), number)
		c.Text(metres(p.KeptSick), peer.V(sickAt, y+57), number)
		y += rowHeight
	}
}

// condition says how long a disc has stayed well, or has yet to be sick.
func condition(d *Disc, now peer.Time) (string, peer.Color) {
	if d.Sick {
		return "sick " + clock(d.Since+sickTime-now+peer.Second-1), fever
	}
	return "well " + clock(now-d.Since), faded
}

func metres(kept average) string {
	if kept.Samples == 0 {
		return "–"
	}
	tenths := (kept.pixels()*10 + pixelsPerMetre/2) / pixelsPerMetre
	return strconv.Itoa(tenths/10) + "." + strconv.Itoa(tenths%10) + " m"
}
