package contagion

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

// Options of the setting "place".
const park, openSquare = 0, 2

// quiet returns a room with those players, in which no outbreak is due and the
// wanderers stand still, piled in the bottom right corner.
func quiet(t *testing.T, place int, options peertest.Options, names ...string) (*room, []*player) {
	t.Helper()
	r := peertest.New(t, Game, options)
	var players []*player
	for _, name := range names {
		players = append(players, r.AddPlayer(name))
	}
	r.Set("place", place)
	s := r.State()
	s.OutbreakAt = r.Now() + 3600*peer.Second
	for i, d := range s.everyone {
		d.Pos, d.Vel, d.Sick = roaming.Max, peer.Vec{}, false
		if i < peer.Seats {
			d.Pos = peer.V(60+200*i, 60)
		}
	}
	return r, players
}

func expectText(t *testing.T, p *player, want string) {
	t.Helper()
	if texts, _ := p.Drawn(); !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, want) }) {
		t.Errorf("the screen has %q, and not %q", texts, want)
	}
}

// fits reports whether a disc is on the field and clear of the obstacles, but for rounding.
func fits(pos peer.Vec, among []obstacle) bool {
	return roaming.Clamp(pos) == pos && !slices.ContainsFunc(among, func(o obstacle) bool {
		return o.away(pos).Len() < o.reach+radius-peer.Px/16
	})
}
