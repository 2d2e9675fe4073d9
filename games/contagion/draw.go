package contagion

import (
	"slices"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/ui"
)

const (
	ink    peer.Color = 0x10161fff
	panel  peer.Color = 0x18212eff
	slate  peer.Color = 0x2b394dff
	faded  peer.Color = 0x9fb0c4ff
	paper  peer.Color = 0xf2f6faff
	stone  peer.Color = 0xb4bfccff
	fever  peer.Color = 0xff4d6aff
	queasy peer.Color = 0xb5d63cff
	shield peer.Color = 0x8fe3ffff
)

var theme = ui.Style{Size: smallText * peer.Px, Radius: 8 * peer.Px, Text: paper, Faint: faded, Card: slate.Alpha(0.6), Raised: slate}

func draw(s *State, c peer.Canvas) {
	c.FitWindow()
	c.Clear(panel)
	l := layoutFor(c.Screen())
	if c.Shared() {
		l.records.Max.Y = min(l.records.Max.Y, l.Page.Max.Y-ui.QRSize(l.Page))
	}
	l.Aim(c)
	drawPlace(c)
	if !c.Shared() {
		drawThreats(s, c)
	}
	for i := peer.Seats; i < discs; i++ {
		if s.disc(i).Present {
			drawDisc(s, i, c)
		}
	}
	for _, seat := range slices.Backward(ui.YouFirst(c)) {
		drawDisc(s, seat, c)
	}
	for e := range c.Events() {
		drawEvent(e, c)
	}
	// The frame covers the glows and splashes that spill from the field.
	const frame = 300 * peer.Px
	c.Outline(field.Inset(-frame), 0, frame, panel)
	c.Outline(field.Inset(-3*peer.Px), 0, 3*peer.Px, ink)

	c.Page(l.Page, peer.Vec{}, 1)
	drawNews(s, &l, c)
	drawPanels(s, &l, c)
	l.Aim(c) // the kit takes the last camera for the players', as for the Network panel's rings
	drawNames(s, l.View, c)
	playSounds(s, c)
}

// drawThreats dots the gaps to nearby discs that could give the viewer the illness, or catch it.
func drawThreats(s *State, c peer.Canvas) {
	const within, dotSpacing = 200 * peer.Px, 14 * peer.Px
	me := &s.Players[c.Seat()]
	for _, other := range s.everyone {
		apart := gap(me.Pos, other.Pos)
		if other.Sick == me.Sick || other.Immune || me.Immune || apart > within {
			continue
		}
		way := other.Pos.Sub(me.Pos)
		for along := dotSpacing / 2; along < apart; along += dotSpacing {
			c.Circle(me.Pos.Add(way.WithLen(radius+along)), 3*peer.Px, fever.Alpha(1.2-1.2*float64(apart)/float64(within)))
		}
	}
}

func drawNames(s *State, view ui.View, c peer.Canvas) {
	width := view.Stage.Size().X
	size := (width / 35).Clamp(smallText*peer.Px, 28*peer.Px)
	for _, seat := range ui.YouFirst(c) {
		font := view.Font(peer.Font{Size: size, Color: peer.SeatColor(seat), Outline: ink, MaxWidth: width * 2 / 5})
		name := c.ShortName(seat, font)
		if ui.IsYou(c, seat) {
			name, font.Color = "You", paper
		}
		view.Tag(c, name, s.Players[seat].Pos, radius+2*peer.Px, font)
	}
}

func drawEvent(e peer.Event, c peer.Canvas) {
	const lasts = 40
	switch e.Kind {
	case eventOutbreak:
		ui.Ripple{Ticks: lasts, From: radius, To: radius + 160*peer.Px, Width: 10 * peer.Px}.Draw(c, e, fever)
	case eventRecovery:
		ui.Ripple{Ticks: lasts, From: radius, To: radius + 40*peer.Px, Width: 6 * peer.Px}.Draw(c, e, shield)
	case eventDeparture:
		ui.Ripple{Ticks: lasts, From: radius, Width: radius}.Draw(c, e, stone)
	case eventInfection:
		ui.Burst{Count: 14, Ticks: lasts, Reach: 70 * peer.Px, Size: 7 * peer.Px}.Draw(c, e, queasy)
	}
}

// drawNews tells of what has just happened to the viewer, or to everyone.
func drawNews(s *State, l *layout, c peer.Canvas) {
	font := peer.Font{Size: (l.Stage.Size().X / 26).Clamp(smallText*peer.Px, 38*peer.Px), MaxWidth: l.Stage.Size().X * 2 / 5}
	nameOf := func(disc int) string {
		if disc < peer.Seats && c.Seated(disc) {
			return c.ShortName(disc, font)
		}
		return "a wanderer"
	}
	news, color := "", fever
	for e := range c.Events() {
		giver, catcher := e.Value/discs, e.Value%discs
		switch {
		case e.Kind == eventOutbreak && ui.IsYou(c, e.Value):
			news, color = "Outbreak: it starts with you", fever
		case e.Kind == eventOutbreak:
			news, color = "Outbreak: it starts with "+nameOf(e.Value), fever
		case e.Kind == eventRecovery && ui.IsYou(c, e.Value):
			news, color = "You are well again", shield
		case e.Kind == eventInfection && ui.IsYou(c, catcher):
			news, color = "You caught it from "+nameOf(giver), fever
		case e.Kind == eventInfection && ui.IsYou(c, giver):
			news, color = "You infected "+nameOf(catcher), queasy
		case e.Kind == eventInfection && catcher < peer.Seats && c.Seated(catcher) && !c.Playing():
			news, color = nameOf(catcher)+" caught it from "+nameOf(giver), fever
		}
	}
	if sickCount(s) == 0 {
		news, color = "No one is sick, for now", shield
	}
	// It may spill over the margins of a small field, but not over a panel beside it.
	stage, avoid := l.Stage, l.OnStage(s.Players[c.Seat()].Pos)
	stage.Min.X, stage.Max.X = 0, stage.Max.X+stage.Min.X
	if c.Shared() {
		avoid = stage.Max
	}
	ui.Style{TitleSize: font.Size, Accent: color, Outline: ink}.Banner(c, stage, avoid, news, "")
}

func playSounds(s *State, c peer.Canvas) {
	c.Music("music", 0.25)
	// The room hears each player as they would hear themselves.
	near := func(disc int) bool { return disc == c.Seat() || c.Shared() && disc < peer.Seats }
	for e := range c.Events() {
		if !e.New {
			continue
		}
		// Each disc has its own voice.
		pitch := 0.85 + float64(e.Value%discs%7)*0.06
		switch {
		case e.Kind == eventOutbreak:
			c.Sound("outbreak", 0.8)
		case e.Kind == eventInfection && near(e.Value%discs):
			c.Sound("caught", 0.9)
		case e.Kind == eventInfection && near(e.Value/discs):
			c.SoundPitched("sneeze", 0.9, pitch)
		case e.Kind == eventInfection:
			c.SoundPitched("sneeze", 0.35, pitch)
		case e.Kind == eventRecovery && sickCount(s) == 0:
			c.Sound("clear", 0.8)
		case e.Kind == eventRecovery && near(e.Value):
			c.Sound("recover", 0.8)
		case e.Kind == eventRecovery:
			c.SoundPitched("recover", 0.15, pitch)
		}
	}
}
