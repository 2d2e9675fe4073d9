package blobs

import (
	"math"
	"slices"
	"testing"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
)

type (
	room   = peertest.Room[State, Input]
	player = peertest.Player[State, Input]
)

const large = 1

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// emptyArena returns a large arena with no pellet, its viruses in a corner, and the host Ann at 2000,2000.
func emptyArena(t *testing.T, mass int32) (*room, *player, *Player) {
	r := peertest.New(t, Game, peertest.Options{})
	ann := r.AddPlayer("Ann")
	r.Set("arena", large)
	r.Run(2)
	s := r.State()
	s.PelletCount, s.Viruses = 0, [maxViruses]peer.Body{}
	s.Players[0].Cells[0] = cellAt(2000, 2000, mass)
	return r, ann, &s.Players[0]
}

func addBob(r *room, cell Cell) *player {
	bob := r.AddPlayer("Bob")
	r.State().PelletCount, r.State().Players[1].Cells[0] = 0, cell
	return bob
}

func cellAt(x, y int, mass int32) Cell { return Cell{Body: peer.Body{Pos: peer.V(x, y)}, Mass: mass} }

func cellCount(p *Player) int { return maxCells - p.freeCells() }

func tap(r *room, p *player, in Input) {
	p.Hold(in)
	r.Run(1)
	p.Hold(Input{})
	r.Run(1)
}

func TestRadius(t *testing.T) {
	for _, mass := range []int32{1, 10, 50, 100, 12345, 100000} {
		if got, want := float64(radius(mass))/256, 4+6*math.Sqrt(float64(mass)); math.Abs(got-want) > 0.01 {
			t.Errorf("mass %d has radius %v, want %v", mass, got, want)
		}
	}
}

func TestPlayersStartAtMassTenInRandomColors(t *testing.T) {
	var hues []peer.Angle
	for seed := range uint64(3) {
		r := peertest.New(t, Game, peertest.Options{Seed: seed})
		r.AddPlayer("Ann")
		equal(t, "mass", r.State().Players[0].mass(), 10)
		hues = append(hues, r.State().Players[0].Hue)
	}
	equal(t, "different hues", len(slices.Compact(hues)), 3)
}

func TestJoinersAddPelletsUpToTheCap(t *testing.T) {
	for option, counts := range [][]int16{{30, 50, 50, 50, 50, 50}, {200, 400, 600, 800, 1000, 1000}} {
		r := peertest.New(t, Game, peertest.Options{})
		last := r.AddPlayer("Ann")
		r.Set("arena", option)
		r.Run(2)
		for i, want := range counts {
			if i == peer.Seats {
				last.Leave()
				r.Run(peer.Second)
			}
			if i > 0 {
				last = r.AddPlayer("Guest")
			}
			equal(t, "pellets", r.State().PelletCount, want)
		}
	}
}

func TestAPelletGivesOneAndIsReplaced(t *testing.T) {
	r, _, ann := emptyArena(t, 10)
	s, covered, outside := r.State(), Pellet{2022, 2000}, Pellet{2000, 2026}
	s.Pellets[0], s.Pellets[1], s.PelletCount = covered, outside, 2
	r.Run(1)
	equal(t, "mass", ann.mass(), 11)
	equal(t, "pellets", s.PelletCount, 2)
	equal(t, "the eaten one moved", s.Pellets[0] != covered, true)
	equal(t, "the other", s.Pellets[1], outside)
}

func TestBiggerIsSlower(t *testing.T) {
	slowest := 1000 * px
	for _, mass := range []int32{10, 20, 99, 1000} {
		r, p, ann := emptyArena(t, mass)
		p.Hold(Input{X: 300})
		r.Run(peer.Second)
		gone := ann.center().X - 2000*px
		if gone <= 0 || gone >= slowest {
			t.Errorf("mass %d went %d px, and a lighter one %d", mass, gone.Int(), slowest.Int())
		}
		slowest = gone
	}
}

func TestNoInputLeavesTheLargeArenaOfFiveThousand(t *testing.T) {
	r, p, ann := emptyArena(t, 10)
	ann.Cells[0].Pos = peer.V(4900, 4900)
	p.Hold(Input{X: math.MaxInt16, Y: math.MaxInt16})
	r.Run(2 * peer.Second)
	edge := 5000*px - radius(10)/2
	equal(t, "place", ann.center(), peer.Vec{X: edge, Y: edge})
}

func TestEatingNeedsALeadOverFiveAndTheCentre(t *testing.T) {
	for _, test := range []struct {
		mass     int32
		distance int
		want     int32
	}{{16, 27, 26}, {16, 29, 16}, {15, 0, 15}, {5, 0, 5}, {4, 0, 0}} {
		r, _, ann := emptyArena(t, test.mass)
		addBob(r, cellAt(2000+test.distance, 2000, 10))
		r.Run(1)
		equal(t, "Ann's mass", ann.mass(), test.want)
		equal(t, "Bob's mass", r.State().Players[1].mass(), test.mass+10-test.want)
	}
}

func TestTheEatenSeeWhoDidItAndRespawn(t *testing.T) {
	r, _, _ := emptyArena(t, 40)
	bob := addBob(r, cellAt(2000, 2000, 10))
	r.Run(3 * peer.Second)
	if texts, _ := bob.Drawn(); !slices.Contains(texts, "Eaten by Ann") {
		t.Errorf("Bob sees %q", texts)
	}
	bob.Point(peer.V(5, 5), true)
	r.RunUntil(peer.Second, func(s *State) bool { return s.Players[1].alive() })
	equal(t, "mass", r.State().Players[1].mass(), 10)
}

func TestSplittingNeedsMassTwenty(t *testing.T) {
	for mass, want := range map[int32]int{19: 1, 20: 2, 21: 2} {
		r, p, ann := emptyArena(t, mass)
		p.Keys("Space")
		r.Run(peer.Second)
		equal(t, "cells", cellCount(ann), want)
		equal(t, "mass", ann.mass(), mass)
	}
}

func TestASplitThrowsHalfAheadAndStopsAtSixteenCells(t *testing.T) {
	r, p, ann := emptyArena(t, 3200)
	tap(r, p, Input{Y: -300, Split: true})
	equal(t, "thrown upward", ann.Cells[1].Pos.Y < ann.Cells[0].Pos.Y, true)
	for _, want := range []int{4, 8, 16, 16} {
		r.Run(splitPause)
		tap(r, p, Input{Split: true})
		equal(t, "cells", cellCount(ann), want)
	}
}

func TestCellsRejoinAfterFifteenSeconds(t *testing.T) {
	r, p, ann := emptyArena(t, 90)
	tap(r, p, Input{X: 300, Split: true})
	ticks := r.RunUntil(17*peer.Second, func(*State) bool { return cellCount(ann) == 1 })
	if ticks < 15*peer.Second {
		t.Errorf("they rejoined after %d ticks", ticks)
	}
	equal(t, "mass", ann.mass(), 90)
}

func TestWEjectsMassThatOthersEat(t *testing.T) {
	r, p, ann := emptyArena(t, 26)
	addBob(r, cellAt(2200, 2000, 10))
	p.Keys("KeyW")
	r.Run(2 * peer.Second)
	equal(t, "Ann's mass, too little to eject more", ann.mass(), 16)
	equal(t, "Bob's mass", r.State().Players[1].mass(), 18)
	equal(t, "Ann's place, since W does not steer", ann.center(), peer.V(2000, 2000))
}

func TestAVirusBurstsOnlyALargerCell(t *testing.T) {
	for mass, want := range map[int32]int{50: 1, 51: 5, 99: 8} {
		r, _, ann := emptyArena(t, mass)
		r.State().Viruses[0].Pos = peer.V(2010, 2000)
		r.Run(1)
		equal(t, "cells", cellCount(ann), want)
		equal(t, "mass", ann.mass(), mass)
		equal(t, "the virus stayed", r.State().Viruses[0].Pos == peer.V(2010, 2000), want == 1)
	}
}

func TestEjectedMassShovesAVirus(t *testing.T) {
	r, p, _ := emptyArena(t, 30)
	r.State().Viruses[0].Pos = peer.V(2150, 2000)
	tap(r, p, Input{Eject: true})
	r.RunUntil(peer.Second, func(s *State) bool { return s.Viruses[0].Pos.X > 2190*px })
}

func TestOnlyLargeCellsShrink(t *testing.T) {
	for mass, want := range map[int32]int32{99: 99, 150: 145, 590: 565} {
		r, _, ann := emptyArena(t, mass)
		r.Run(20 * peer.Second)
		equal(t, "mass after 20 s", ann.mass(), want)
	}
}
