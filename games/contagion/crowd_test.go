package contagion

import (
	"testing"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
)

func TestKeysMoveADiscUpToTheEdges(t *testing.T) {
	r, players := quiet(t, openSquare, peertest.Options{}, "Ann")
	for _, test := range []struct {
		key  string
		want peer.Vec
	}{{"KeyD", peer.V(930, 60)}, {"KeyS", peer.V(930, 700)}, {"KeyA", peer.V(50, 700)}, {"KeyW", peer.V(50, 50)}} {
		players[0].Keys(test.key)
		r.Run(5 * peer.Second)
		if got := r.State().Players[0].Pos; got != test.want {
			t.Errorf("%s leads to %v, want %v", test.key, got, test.want)
		}
	}
}

func TestObstaclesBlockPlayers(t *testing.T) {
	for name, test := range map[string]struct {
		from, want peer.Vec
		key        string
	}{
		"the pond": {peer.V(300, 375), peer.V(490-66-50, 375), "KeyD"},
		"a hedge":  {peer.V(230, 60), peer.V(230, 180-22-50), "KeyS"},
	} {
		r, players := quiet(t, park, peertest.Options{}, "Ann")
		r.State().Players[0].Pos = test.from
		players[0].Keys(test.key)
		r.Run(2 * peer.Second)
		if got := r.State().Players[0].Pos; !got.Near(test.want, peer.Px/16) {
			t.Errorf("%s: stopped at %v, want %v", name, got, test.want)
		}
	}
}

func TestNoInputGetsADiscIntoAnObstacleOrOverTopSpeed(t *testing.T) {
	for place, among := range places {
		r := peertest.New(t, Game, peertest.Options{Seed: uint64(place)})
		ann := r.AddPlayer("Ann")
		r.Set("place", place)
		random := peer.Random(place)
		for tick := range 180 * peer.Second {
			if tick%70 == 0 {
				ann.Hold(Input{int8(random.Int(256)), int8(random.Int(256))})
			}
			r.Run(1)
			for i, d := range r.State().everyone {
				if !fits(d.Pos, among) || d.Vel.Len() > topSpeed+peer.Px/16 {
					t.Fatalf("place %d, tick %d: disc %d is %+v", place, tick, i, d.Body)
				}
			}
		}
		for i, w := range r.State().Wanderers[:population-1] {
			if speed := w.Vel.Len(); speed < slowestWanderer*3/4 || speed > fastestWanderer*5/4 {
				t.Errorf("place %d: the bounces have brought wanderer %d to a speed of %d", place, i, speed)
			}
		}
	}
}

func TestWanderersBounce(t *testing.T) {
	for name, test := range map[string]struct{ from, vel, want peer.Vec }{
		"the left wall": {peer.V(60, 300), peer.V(-1, 1), peer.V(1, 1)},
		"the top wall":  {peer.V(500, 60), peer.V(1, -1), peer.V(1, 1)},
		"a corner":      {peer.V(920, 60), peer.V(1, -1), peer.V(-1, 1)},
		"the pond":      {peer.V(364, 375), peer.V(1, 0), peer.V(-1, 0)},
		"a hedge":       {peer.V(220, 262), peer.V(1, -1), peer.V(1, 1)},
		"another":       {peer.V(820, 700), peer.V(1, 0), peer.V(-1, 0)},
	} {
		r, _ := quiet(t, park, peertest.Options{}, "Ann")
		w := &r.State().Wanderers[0]
		w.Pos, w.Vel = test.from, test.vel
		if r.Run(20); w.Vel != test.want {
			t.Errorf("off %s: velocity %v, want %v", name, w.Vel, test.want)
		}
	}
}

func TestWanderersKeepThePopulationAtTen(t *testing.T) {
	r := peertest.New(t, Game, peertest.Options{})
	expect := func(players int) {
		t.Helper()
		count, velocities := 0, map[peer.Vec]bool{}
		for i, d := range r.State().everyone {
			if count++; i >= peer.Seats && d.Vel != (peer.Vec{}) {
				velocities[d.Vel] = true
			}
		}
		if count != 10 || len(velocities) != 10-players {
			t.Fatalf("with %d players: %d discs, and %d different wanderers' velocities", players, count, len(velocities))
		}
	}
	var players []*player
	for _, name := range []string{"A", "B", "C", "D", "E"} {
		players = append(players, r.AddPlayer(name))
		expect(len(players))
	}
	for ; len(players) > 1; players = players[1:] { // each is the host when it leaves
		players[0].Leave()
		r.Run(peer.Second)
		expect(len(players) - 1)
	}
}

func TestNewDiscsAppearInFreeSpace(t *testing.T) {
	for seed := range 300 {
		var s State
		random, among := peer.Random(seed), places[seed%len(places)]
		for i := range s.Wanderers {
			pos := freePlace(&s, among, random.Int)
			if !fits(pos, among) || nearestGap(&s, pos, -1) <= 0 {
				t.Fatalf("seed %d: disc %d appears at %v", seed, i, pos)
			}
			s.Wanderers[i] = Disc{Body: peer.Body{Pos: pos}, Present: true}
		}
	}
}

func TestOnACrowdedFieldTheSearchEndsWithTheBestPlace(t *testing.T) {
	// Only the left of the field is open, and a column of discs fills it.
	among := []obstacle{{core: peer.R(200, 0, 780, 750)}}
	var s State
	for i := range 7 {
		s.Wanderers[i] = Disc{Body: peer.Body{Pos: peer.V(80, 50+108*i)}, Present: true}
	}
	var drawn []int
	random := peer.Random(1)
	got := freePlace(&s, among, func(n int) int {
		drawn = append(drawn, random.Int(n))
		return drawn[len(drawn)-1]
	})
	if len(drawn) != 2*placeTries || !fits(got, among) || nearestGap(&s, got, -1) >= 0 {
		t.Fatalf("took %v after %d draws", got, len(drawn))
	}
	for ; len(drawn) > 0; drawn = drawn[2:] {
		if tried := roaming.Min.Add(peer.V(drawn[0], drawn[1])); fits(tried, among) && nearestGap(&s, tried, -1) > nearestGap(&s, got, -1) {
			t.Errorf("took %v, and %v has more room", got, tried)
		}
	}
	for place, among := range places {
		if !fits(roaming.Min, among) {
			t.Errorf("place %d blocks the corner of last resort", place)
		}
	}
}
