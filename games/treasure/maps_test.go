package treasure

import (
	"strings"
	"testing"

	"github.com/roundtable/roundtable/peer"
)

// explore returns the tiles that a player's own steps can reach. It does not use
// land.walks, on which the generator relies.
func explore(l *land, from cell) (reached grid[bool]) {
	*reached.at(from) = true
	for open := []cell{from}; len(open) > 0; open = open[1:] {
		for _, w := range ways {
			p := Player{Tile: open[0]}
			if p.step(l, w); !*reached.at(p.Tile) {
				*reached.at(p.Tile) = true
				open = append(open, p.Tile)
			}
		}
	}
	return reached
}

func checkLand(t *testing.T, name any, l *land) {
	t.Helper()
	places := l.hidingPlaces()
	for seat := range peer.Seats {
		start := l.start(seat, 0)
		if l.terrain(start) != grass {
			t.Fatalf("map %v: the start %v is not on grass", name, start)
		}
		reached := explore(l, start)
		for _, place := range places {
			if !*reached.at(place) {
				t.Fatalf("map %v: a chest at %v cannot be reached from %v", name, place, start)
			}
		}
	}
	count := map[terrain]int{}
	for c := range allCells() {
		count[l.terrain(c)]++
		for _, part := range treeTiles[1:] {
			if l.terrain(c) == tree && l.terrain(c.plus(part)) != treeRest {
				t.Fatalf("map %v: the tree at %v is not 2 by 2", name, c)
			}
		}
	}
	if count[grass] != len(places) || count[grass] < rows*columns/2 {
		t.Fatalf("map %v: %d of its %d tiles of grass can be reached", name, len(places), count[grass])
	}
	if count[water] < rows || count[bridge] == 0 || count[tree] < 10 || count[treeRest] != 3*count[tree] {
		t.Fatalf("map %v has these counts of terrain: %v", name, count)
	}
}

func TestDrawnMapsCanBeWonFromEveryStart(t *testing.T) {
	for _, m := range drawnMaps {
		l := m.land()
		checkLand(t, m.name, &l)
		for c := range allCells() {
			row := m.rows[c.Y]
			if len(row) != columns || l.walkable(c) != strings.Contains(".=C", row[c.X:c.X+1]) {
				t.Fatalf("%s differs from its rows at %v", m.name, c)
			}
		}
	}
}

func TestGeneratedMapsCanBeWonFromEveryStart(t *testing.T) {
	seen := map[uint64]bool{}
	for seed := range 500 {
		l := generate(peer.Random(seed))
		checkLand(t, seed, &l)
		if seen[l.fingerprint()] {
			t.Fatalf("seed %d repeats a map", seed)
		}
		seen[l.fingerprint()] = true
	}
}

func BenchmarkGenerate(b *testing.B) {
	for seed := 0; b.Loop(); seed++ {
		generate(peer.Random(seed))
	}
}
