package treasure

import (
	"slices"
	"strings"
	"testing"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
)

type (
	room   = peertest.Room[State, Input]
	player = peertest.Player[State, Input]
)

// meadow returns a room past its countdown, on a map of bare grass, with the
// chest in the bottom right corner. Its one player hosts, and stands at 10,10.
func meadow(t *testing.T) (*room, *player) {
	t.Helper()
	r := peertest.New(t, Game, peertest.Options{})
	ann := r.AddPlayer("Ann")
	r.Run(countdownTime)
	r.State().Map.Tiles = grid[terrain]{}
	r.State().Chest.At = cell{columns - 1, rows - 1}
	put(r, ann, cell{10, 10})
	return r, ann
}

// put stands a player on a tile, with no hint yet.
func put(r *room, p *player, at cell) {
	s := r.State()
	s.Players[p.Seat()].Tile, s.Players[p.Seat()].Pos, s.Hints[p.Seat()] = at, at.middle(), hint{}
}

// walk has the host's player hold a way for that many steps.
func walk(r *room, p *player, w way, steps int) {
	p.Hold(Input{Way: w})
	r.Run(steps * stepTime)
	p.Hold(Input{})
}

// find has a player win the round, and waits for the scoreboard.
func find(r *room, p *player) {
	put(r, p, r.State().Chest.At)
	r.Run(cheerTime + peer.Second/2)
}

func expectText(t *testing.T, p *player, want string) {
	t.Helper()
	if texts, _ := p.Drawn(); !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, want) }) {
		t.Errorf("the screen has %q, and not %q", texts, want)
	}
}
