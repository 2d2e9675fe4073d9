package contagion

import (
	"strconv"

	"github.com/roundtable/roundtable/peer"
)

const (
	panelWidth = 304
	rowHeight  = 84

	pixelsPerMetre = 100 // a disc is a metre wide
)

var helpFor = map[peer.Device]string{
	peer.Keyboard: "WASD or arrows move",
	peer.Touch:    "The stick moves",
	peer.Gamepad:  "Stick or d-pad moves",
}

func drawPanels(s *State, l *layout, c peer.Canvas) {
	// The frame covers the glows and splashes that spill from the field.
	const frame = 300 * peer.Px
	c.Outline(field.Inset(-frame), 0, frame, panel)
	c.Outline(field.Inset(-3*peer.Px), 0, 3*peer.Px, ink)

	l.aim(c, l.chart)
	sick, color := sickCount(s), fever
	if sick == 0 {
		color = shield
	}
	c.Text(strconv.Itoa(sick)+" of "+strconv.Itoa(population)+" sick", peer.V(0, 34), label(38, color, peer.AlignLeft))
	drawChart(s, peer.R(0, 64, panelWidth, 130), c)

	l.aim(c, l.records)
	spare := drawRecords(s, c)
	if l.legend != (block{}) {
		l.aim(c, l.legend)
		drawLegend(0, c)
	} else if spare >= 2 {
		drawLegend(52+3*rowHeight, c)
	}

	l.aim(c, l.help)
	c.Text(helpFor[c.Using()], peer.V(panelWidth/2, 0), label(25, faded, peer.AlignCenter).Within(panelWidth))
}

func drawLegend(top int, c peer.Canvas) {
	for row, entry := range [...]struct {
		disc         Disc
		name, remark string
	}{
		{Disc{}, "Wanderer", "goes anywhere"},
		{Disc{Sick: true, Since: c.Now()}, "Sick, for 10 s", "a touch infects"},
	} {
		y := top + row*rowHeight + rowHeight/2
		figure{c, peer.V(34, y), 30 * peer.Px}.draw(&entry.disc, peer.Seats, false)
		c.Text(entry.name, peer.V(80, y-14), label(26, paper, peer.AlignLeft).Within(panelWidth-80))
		c.Text(entry.remark, peer.V(80, y+15), label(23, faded, peer.AlignLeft).Within(panelWidth-80))
	}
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

// drawRecords returns how many of its rows it left empty.
func drawRecords(s *State, c peer.Canvas) (spare int) {
	const infectedAt, wellAt, sickAt = 46, 152, 256
	heading := label(21, faded, peer.AlignCenter).Within(96)
	c.Text("People", peer.V(infectedAt, 4), heading)
	c.Text("infected", peer.V(infectedAt, 30), heading)
	c.Text("Distance kept", peer.V((wellAt+sickAt)/2, 4), heading.Within(180))
	c.Text("well", peer.V(wellAt, 30), heading)
	c.Text("sick", peer.V(sickAt, 30), heading)

	y, spare := 52, peer.Seats
	for seat := range c.Players() {
		p, card := &s.Players[seat], peer.R(-6, y, panelWidth+12, rowHeight-6)
		c.RoundRect(card, 10*peer.Px, slate.Alpha(0.6))
		if seat == c.Seat() {
			c.Outline(card, 10*peer.Px, 2*peer.Px, paper)
		}
		figure{c, peer.V(18, y+23), 16 * peer.Px}.draw(&p.Disc, seat, false)
		c.Text(c.Name(seat), peer.V(42, y+23), label(26, peer.SeatColor(seat), peer.AlignLeft).Within(145))
		status, color := condition(&p.Disc, c.Now())
		c.Text(status, peer.V(panelWidth-4, y+23), label(21, color, peer.AlignRight).Within(108))
		number := label(26, paper, peer.AlignCenter).Within(92)
		c.Text(strconv.Itoa(int(p.Infected)), peer.V(infectedAt, y+57), number)
		c.Text(metres(p.KeptWell), peer.V(wellAt, y+57), number)
		c.Text(metres(p.KeptSick), peer.V(sickAt, y+57), number)
		y += rowHeight
		spare--
	}
	return spare
}

// condition says how long a disc has stayed well, or has yet to be sick.
func condition(d *Disc, now peer.Time) (string, peer.Color) {
	if d.Sick {
		return "sick " + peer.Minutes(int(d.Since+sickTime-now+peer.Second-1)), fever
	}
	return "well " + peer.Minutes(int(now-d.Since)), faded
}

func metres(kept average) string {
	if kept.Samples == 0 {
		return "–"
	}
	tenths := (kept.pixels()*10 + pixelsPerMetre/2) / pixelsPerMetre
	return strconv.Itoa(tenths/10) + "." + strconv.Itoa(tenths%10) + " m"
}
