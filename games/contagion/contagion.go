// Package contagion is a social experiment with no winner: an illness goes round
// a crowd, and each player may keep their distance or not.
//
// It shows a crowd that the host runs (crowd.go) around predicted players, and
// statistics that cost almost nothing to send (records.go).
package contagion

import "github.com/roundtable/roundtable/peer"

// Game is contagion, to hand to app.Main.
var Game = peer.Game[State, Input]{
	Name:   "contagion",
	Title:  "Contagion",
	About:  "Something is going round. Will you keep your distance?",
	Help:   "W A S D or arrows move · the spiky ones are sick, and a touch passes it on",
	Width:  screenWidth,
	Height: fieldHeight,
	Settings: []peer.Setting{
		{Name: "place", Label: "Place", Options: []string{"Park", "Two gardens", "Open square"}, Restarts: true},
		{Name: "immunity", Label: "Immunity", Options: []string{"None", "5 seconds", "20 seconds"}},
	},
	Start: start,
	Join:  join,
	Read:  read,
	Bot:   bot,
	Move:  move,
	Rules: rules,
	Draw:  draw,
}

const (
	population = 10
	radius     = 50 * peer.Px
)

// State is a match of contagion.
type State struct {
	Players   peer.PerSeat[Player]
	Wanderers [population]Disc
	// OutbreakAt is when someone falls sick, if no one is by then.
	OutbreakAt peer.Time
	Chart      chart
}

// Input is the lean of a player's stick, from -fullLean to fullLean on each axis.
type Input struct{ X, Y int8 }

// Disc is a player or a wanderer.
type Disc struct {
	peer.Body
	Present, Sick, Immune bool
	// Since is when it appeared, fell sick or recovered.
	Since peer.Time
}

// Player is one seat's disc, and how it has behaved.
type Player struct {
	Disc
	Infected           uint16 // how many it has passed the illness to
	KeptSick, KeptWell average
}

// discs counts the places for a disc in State: first the seats, then the wanderers.
const discs = peer.Seats + population

func (s *State) disc(i int) *Disc {
	if i < peer.Seats {
		return &s.Players[i].Disc
	}
	return &s.Wanderers[i-peer.Seats]
}

// everyone yields the discs that are on the field, with their numbers.
func (s *State) everyone(yield func(int, *Disc) bool) {
	for i := range discs {
		if d := s.disc(i); d.Present && !yield(i, d) {
			return
		}
	}
}

// Kinds of event. A value is a disc's number unless it says otherwise.
const (
	eventOutbreak  = iota
	eventInfection // the giver's number times discs, plus the catcher's
	eventRecovery
	eventDeparture
)
