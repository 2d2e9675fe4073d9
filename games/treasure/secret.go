package treasure

import (
	"cmp"
	"slices"

	"github.com/roundtable/roundtable/peer"
)

const (
	stepsPerHint = 3
	// The chest lies at least this many tiles from the camp and from every player,
	// as long as that leaves fewestPlaces to choose from.
	clearance    = 9
	fewestPlaces = 60
)

type chest struct {
	At      cell
	Sighted bool // someone has been next to it, so everyone sees it
	// Hidings counts the times that it was hidden: hints from an earlier one are void.
	Hidings uint8
}

// hint is the latest that a player was told.
type hint struct {
	At, Before cell   // where it was given, and where the one before was
	Steps      uint16 // the player's count at the time
	Heat       heat
	Trend      trend
}

// heat tells roughly how far the chest is. The zero heat is no hint.
type heat uint8

const (
	freezing heat = iota + 1
	cold
	cool
	warm
	hot
	burning
)

// heatWithin is the distance in tiles up to which each heat is felt.
var heatWithin = [...]int{cold: 22, cool: 15, warm: 10, hot: 6, burning: 3}

type trend int8

const (
	colder trend = -1
	same   trend = 0
	warmer trend = 1
)

// feel returns h with the heat and trend that a chest there would give.
func (h hint) feel(chest cell) hint {
	apart := h.At.apart(chest)
	h.Trend = trend(cmp.Compare(h.Before.apart(chest), apart))
	h.Heat = burning
	for h.Heat > freezing && apart > heatWithin[h.Heat]*heatWithin[h.Heat] {
		h.Heat--
	}
	return h
}

// giveHint tells of the tile that a player is stepping to, and not the one
// reached, so that the answer has the length of a step to get to a guest.
func giveHint(s *State, seat int) {
	p, last := &s.Players[seat], &s.Hints[seat]
	switch {
	case last.Heat == 0:
		*last = hint{At: p.Tile, Before: p.Tile, Steps: p.Steps}.feel(s.Chest.At)
	case p.Steps-last.Steps >= stepsPerHint:
		*last = hint{At: p.Tile, Before: last.At, Steps: p.Steps}.feel(s.Chest.At)
	}
}

// hide leaves a seat its own hint, and nothing else that follows from the chest's place.
func hide(s *State, seat int) {
	if !s.Chest.Sighted {
		s.Chest.At = cell{}
	}
	for other := range s.Hints {
		if other != seat {
			s.Hints[other] = hint{}
		}
	}
}

// hideChest draws on Tick.Rand, which no guest can foretell, and not on the map's seed.
func hideChest(s *State, t peer.Tick) {
	watched := []cell{s.Map.Camp}
	for seat := range t.Players() {
		watched = append(watched, s.Players[seat].Tile)
	}
	everywhere := s.Map.hidingPlaces()
	var places []cell
	for tiles := clearance; tiles >= 0 && len(places) < fewestPlaces; tiles-- {
		places = slices.DeleteFunc(slices.Clone(everywhere), func(place cell) bool {
			return slices.ContainsFunc(watched, func(c cell) bool { return c.apart(place) < tiles*tiles })
		})
	}
	s.Chest = chest{At: places[t.Rand(len(places))], Hidings: s.Chest.Hidings + 1}
	s.Hints = peer.PerSeat[hint]{}
}

// hideAnew runs on a new host, which never knew where the chest was.
func hideAnew(s *State, t peer.Tick) {
	if s.Round.Over {
		return
	}
	hideChest(s, t)
	s.Round.HiddenAnewAt = t.Now()
	t.Announce("The host changed, so the chest is hidden anew")
	t.Emit(eventHiddenAnew, peer.Vec{}, 0)
}
