// Poll shows package ui. Everyone picks an excuse, and scores a point for each player who picked the same.
package main

import (
	"strconv"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/app"
	"github.com/roundtable/roundtable/peer/ui"
)

const voteTime, resultsTime = 15 * peer.Second, 5 * peer.Second

var excuses = [...]string{
	"A swan was sitting on my bicycle, and I did not like to ask it to move",
	"I was on time, but in another time zone",
	"My horoscope told me to avoid doors before noon",
	"The lift and I had a long disagreement about which floor was best",
	"Late? I am very early for tomorrow",
}

type State struct {
	Players peer.PerSeat[Player]
	Voting  bool
	Until   peer.Time
}

// Player's Vote is the number of an excuse, counted from 1.
type Player struct{ Vote, Score uint16 }

type vote struct{ Excuse uint8 }

var poll = peer.Game[State, struct{}]{
	Name:     "poll",
	Help:     "Click an answer, or choose with the arrows and press Space",
	NoStick:  true,
	Buttons:  []peer.Button{{Name: "ok", Keys: []string{"Space"}}},
	Read:     read,
	Rules:    rules,
	Draw:     draw,
	Commands: []peer.Handler[State]{peer.Command(castVote)},
}

var style = ui.Style{Radius: 8 * peer.Px, TitleSize: 20 * peer.Px}

func main() { app.Main(poll) }

func ballot(s *State, v peer.Viewer) ui.Menu {
	menu := ui.Menu{Style: style, Confirm: "ok"}
	for i, excuse := range excuses {
		menu.Items = append(menu.Items, ui.Item{Label: excuse, Chosen: !v.Shared() && int(s.Players[v.Seat()].Vote) == i+1})
	}
	return menu
}

func read(s *State, c peer.Controls) (none struct{}) {
	if s.Voting {
		if picked, ok := ballot(s, c.Viewer).Read(c); ok {
			c.Send(vote{uint8(picked)})
		}
	}
	return none
}

func castVote(s *State, seat int, v vote, _ peer.Tick) error {
	if s.Voting && int(v.Excuse) < len(excuses) {
		s.Players[seat].Vote = uint16(v.Excuse) + 1
	}
	return nil
}

func rules(s *State, t peer.Tick) {
	if t.Now() < s.Until {
		return
	}
	if s.Voting = !s.Voting; s.Voting {
		for seat := range t.Players() {
			s.Players[seat].Vote = 0
		}
		s.Until = t.Now() + voteTime
		return
	}
	for seat := range t.Players() {
		for other := range t.Players() {
			if p := &s.Players[seat]; p.Vote != 0 && p.Vote == s.Players[other].Vote {
				p.Score++
			}
		}
	}
	s.Until = t.Now() + resultsTime
	t.Emit(0, peer.Vec{}, 0)
}

func draw(s *State, c peer.Canvas) {
	c.FitWindow()
	rest := c.Screen()
	if c.Shared() {
		ui.Cut(&rest, peer.SideRight, ui.QRSize(rest))
	}
	score := func(seat int) int { return int(s.Players[seat].Score) }
	scores := ui.Scores{Style: style, Score: func(seat int) (string, peer.Color) { return strconv.Itoa(score(seat)), 0 }}
	if s.Voting {
		scores.Style.Size = 12 * peer.Px
		scores.Bar(c, ui.Cut(&rest, peer.SideTop, 24*peer.Px))
		style.Meter(c, ui.Cut(&rest, peer.SideTop, 4*peer.Px), int(s.Until-c.Now()), voteTime, peer.White)
		ballot(s, c.Viewer).Draw(c, style.Panel(c, rest, "Why are you late?"))
		return
	}
	panel := rest.Center().Around(peer.V(280, 230))
	scores.Seats = ui.Ranking(c.Match, score)
	scores.Table(c, style.Panel(c, panel, "Scores", "Next round soon"))
	for e := range c.Events() {
		e.At = panel.Center()
		ui.Burst{Count: 60, Ticks: 90, Reach: 250 * peer.Px, Size: 6 * peer.Px}.Draw(c, e, peer.SeatColor(0), peer.SeatColor(1), peer.White)
	}
}
