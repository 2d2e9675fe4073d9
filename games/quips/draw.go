package quips

import (
	"math"
	"slices"
	"strconv"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/ui"
)

const (
	ink   peer.Color = 0x21143fff
	paper peer.Color = 0xfff7e8ff
	gold  peer.Color = 0xffd75eff
	rose  peer.Color = 0xff5d8fff
	mint  peer.Color = 0x5fe3b0ff
	lilac peer.Color = 0xcdbff5ff
	plum  peer.Color = 0x4a338cff
)

// skies has the top of the background for each round.
var skies = [rounds]peer.Color{0x432a8aff, 0x1b4b86ff, 0x7a2463ff}

// A view draws one frame.
type view struct {
	peer.Canvas
	s *State
	// em is the height of ordinary text, by which all else is measured.
	em    peer.Fixed
	style ui.Style
	// cramped is set in a window with no room for more than the task at hand, such as above a phone's keyboard.
	cramped bool
	// mine is the player's own secret. It is empty on any screen but one player's own.
	mine Secret
}

func draw(s *State, c peer.Canvas) {
	c.FitWindow()
	size := c.Screen().Size()
	em := (min(size.X, size.Y) / 25).Clamp(13*peer.Px, 18*peer.Px)
	// Above a phone's keyboard the screen is shrunk, and the page enlarges the smallest text.
	em = max(em, c.TextSize("x", peer.Font{Size: peer.Px}).Y*14/15)
	v := &view{Canvas: c, s: s, em: em, cramped: size.Y < 300*peer.Px}
	v.style = ui.Style{Size: max(em*5/6, 12*peer.Px), Radius: em / 2, Faint: lilac, Fill: ink.Alpha(0.7), Raised: plum}
	if c.Playing() {
		v.mine = s.Secrets[c.Seat()]
	}
	v.drawBackground()
	v.playSounds()

	area := c.Screen().Inset(em / 2)
	if s.Phase == finished {
		v.drawResults(area)
		return
	}
	v.drawHeader(ui.Cut(&area, peer.SideTop, 2*em))
	if s.Phase == writing {
		v.drawWriting(area)
		return
	}
	if c.Shared() {
		bar := ui.Cut(&area, peer.SideBottom, ui.QRSize(c.Screen())-em/2)
		ui.Cut(&bar, peer.SideRight, ui.QRSize(c.Screen()))
		ui.Cut(&bar, peer.SideTop, em/3)
		v.drawScores(bar)
	} else if !v.cramped || s.Phase == announcing {
		v.drawScores(ui.Cut(&area, peer.SideBottom, 3*em))
	}
	if s.Phase == announcing {
		v.drawAnnouncement(area)
	} else {
		v.drawBallot(area)
	}
}

func (v *view) font(size peer.Fixed, color peer.Color) peer.Font {
	return peer.Font{Size: max(size, 11*peer.Px), Color: color, Align: peer.AlignCenter}
}

// arrival rises from 0 to 1 in the quarter second after a moment, slowing as it goes.
func (v *view) arrival(at peer.Time) float64 {
	rest := 1 - min(max(float64(v.Now()-at)/(peer.Second/4), 0), 1)
	return 1 - rest*rest
}

func times(f peer.Fixed, ratio float64) peer.Fixed { return peer.Fixed(float64(f) * ratio) }

func (v *view) drawBackground() {
	screen := v.Screen()
	v.Gradient(screen, skies[min(max(v.s.Round, 1), rounds)-1], ink)
	random := peer.Random(3)
	for range 12 {
		across, down := float64(random.Int(100))/100, float64(random.Int(100))/100
		_, risen := math.Modf(down + v.Clock()/float64(60+random.Int(60)))
		at := peer.Vec{X: times(screen.Max.X, across), Y: times(screen.Max.Y, 1.2-1.4*risen)}
		v.Circle(at, v.em*peer.Fixed(2+random.Int(4))/2, peer.White.Alpha(0.035))
	}
}

func (v *view) playSounds() {
	if v.s.Phase == writing {
		v.Music("music", 0.35)
	}
	for e := range v.Events() {
		switch {
		case !e.New:
		case e.Kind == eventPhase && phase(e.Value) == finished:
			v.Sound("fanfare", 0.9)
		case e.Kind == eventPhase && phase(e.Value) == revealing:
			v.Sound("drums", 0.7)
		case e.Kind == eventPhase:
			v.SoundPitched("chime", 0.85, 1+float64(e.Value)/8) // loud enough to buzz a pad
		case e.Kind == eventDone:
			v.SoundPitched("pop", 0.6, 1+float64(e.Value)/8)
		case e.Kind == eventTick:
			v.Sound("tick", 0.6)
		case entry(e.Value) == v.s.winner():
			v.Sound("fanfare", 0.7)
		default:
			v.SoundPitched("pop", 0.8, 0.6+float64(slices.Index(v.s.ranking(), entry(e.Value)))/8)
		}
	}
}

func (v *view) drawHeader(area peer.Rect) {
	s := v.s
	if s.Phase == announcing {
		return
	}
	meter := ui.Cut(&area, peer.SideBottom, v.em/4)
	round, font := "Round "+strconv.Itoa(int(s.Round))+" of "+strconv.Itoa(rounds), v.font(v.em, lilac)
	if s.stakes() > 1 {
		round = "Last round: double points"
	}
	font.Align = peer.AlignLeft
	v.Text(round, peer.Vec{X: area.Min.X, Y: area.Center().Y}, font)
	if !s.awaitsPlayers() {
		return
	}
	left, font := int(s.EndsAt-v.Now()), v.font(v.em*5/4, gold)
	if font.Align = peer.AlignRight; left <= hurryTime {
		font.Color = rose
	}
	v.Text(strconv.Itoa(ui.Seconds(left)), peer.Vec{X: area.Max.X, Y: area.Center().Y}, font)
	v.style.Meter(v.Canvas, meter, left, int(s.EndsAt-s.Since), font.Color)
}

func (v *view) drawAnnouncement(area peer.Rect) {
	notes := [rounds]string{
		"Finish the sentence, then vote for the best answer.",
		"A vote is worth 100, and a bot's 50. Vote for the winner to earn 50 more.",
		"The last one. All points are doubled!",
	}
	round := min(max(int(v.s.Round), 1), rounds)
	title := ui.Cut(&area, peer.SideTop, area.Size().Y/2)
	v.Paragraph("Round "+strconv.Itoa(round), ui.Cut(&title, peer.SideBottom, 5*v.em), v.font(times(v.em, 2+1.5*v.arrival(v.s.Since)), gold))
	v.Paragraph(notes[round-1], ui.Cut(&area, peer.SideTop, 5*v.em), v.font(v.em*5/4, paper))
}

// drawBubble draws a speech bubble whose tail is below its left end.
func (v *view) drawBubble(area peer.Rect, text string, size peer.Fixed) {
	tail := peer.Vec{X: area.Min.X + 2*v.em, Y: area.Max.Y - peer.Px}
	v.RoundRect(area, v.em, paper)
	v.Polygon([]peer.Vec{tail, tail.Add(peer.Vec{X: v.em * 3 / 2}), tail.Add(peer.Vec{X: -v.em / 3, Y: v.em * 2 / 3})}, paper)
	v.Paragraph(text, area.Inset(v.em/2), v.font(size, ink))
}
