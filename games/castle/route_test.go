package castle

import "testing"

// fullRoute searches until the atlas knows enough for a whole answer.
func fullRoute(a atlas, from, goal cell, ground terrain) (reaches bool) {
	for {
		leaps, outOfReach := a.route(from, goal, ground)
		if outOfReach || len(leaps) > 0 && leaps[len(leaps)-1].to == goal || from == goal {
			return !outOfReach
		}
	}
}

func TestEveryFloorOfAStockMapLeadsToEveryOther(t *testing.T) {
	for _, name := range stockMaps {
		ground, known := terrainOf(stockMap(t, name)), atlas{}
		hub := ground.below(ground.start(ground.ObjectsOf("spawn")[0]))
		for row := 2; row < ground.Height; row++ {
			for col := range ground.Width {
				c := cell{col, row}
				if ground.standable(c) && (!fullRoute(known, hub, c, ground) || !fullRoute(known, c, hub, ground)) {
					t.Errorf("%s: no way between %v and %v", name, hub, c)
				}
			}
		}
	}
}

func BenchmarkSurveyOnePlace(b *testing.B) {
	ground := terrainOf(stockMap(b, "hall"))
	for b.Loop() {
		leapsFrom(cell{9, 15}, ground)
	}
}
