package builder

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
)

func TestEditsGiveTheSameAreaAsAPixelGrid(t *testing.T) {
	seeds := uint64(100)
	if testing.Short() {
		seeds = 24
	}
	const side = 24 // small, so that edges often meet
	for seed := range seeds {
		random := rand.New(rand.NewPCG(seed, 0))
		var w World
		var grid [side][side]bool
		for step := range 60 {
			x, y := random.IntN(side), random.IntN(side)
			area := between(x, y, min(x+1+random.IntN(1+int(seed)%side), side), min(y+1+random.IntN(8), side))
			building, change := random.IntN(3) > 0, w.cut
			if building {
				change = w.build
			}
			if err := change(area); err != nil {
				t.Fatal(err)
			}
			paint := func(grid *[side][side]bool, p Platform, solid bool) {
				for y := p.Top; y < p.Bottom; y++ {
					for x := p.Left; x < p.Right; x++ {
						grid[y][x] = solid
					}
				}
			}
			paint(&grid, area, building)

			var got [side][side]bool
			list := listOf(&w)
			for _, p := range list {
				if paint(&got, p, true); slices.ContainsFunc(list, p.sharesEdge) {
					t.Fatalf("seed %d, step %d: %v is not merged in %v", seed, step, p, list)
				}
			}
			if got != grid || checkSave(&State{World: w}) != nil {
				t.Fatalf("seed %d, step %d: %v differs from the grid", seed, step, list)
			}
		}
	}
}

func TestPiecesMergeUntilNoneShareAWholeEdge(t *testing.T) {
	w := worldOf([]Platform{{0, 0, 10, 10}, {20, 0, 30, 10}, {0, 10, 30, 20}, {30, 0, 40, 20}, {40, 0, 50, 19}})
	expect(t, "error", w.build(Platform{10, 0, 20, 10}), nil)
	expectPlatforms(t, listOf(w), Platform{0, 0, 40, 20}, Platform{40, 0, 50, 19})
}

func TestFillingAHoleGivesBackOnePlatform(t *testing.T) {
	whole, hole := Platform{100, 100, 200, 200}, Platform{120, 130, 140, 150}
	w := worldOf([]Platform{whole})
	expect(t, "error", w.cut(hole), nil)
	expect(t, "pieces", w.count(), 4)
	expect(t, "error", w.build(hole), nil)
	expectPlatforms(t, listOf(w), whole)
}

func TestAnEditTouchesOnlyItsOwnSlots(t *testing.T) {
	w := worldOf(specks(2000))
	before := *w
	expect(t, "error", errors.Join(w.cut(specks(1)[0]), w.cut(Platform{10, 0, 11, 6}), w.build(Platform{0, 400, 9, 409})), nil)
	changed := 0
	for i := range w.Platforms {
		if w.Platforms[i] != before.Platforms[i] {
			changed++
		}
	}
	expect(t, "slots changed", changed, 3)
}

func TestPastTheLimitAnEditIsRefusedAndChangesNothing(t *testing.T) {
	s := newSite(t, specks(maxPlatforms)...)
	full := s.State().World
	for _, edit := range []Edit{{Platform{0, 400, 50, 410}, false}, {Platform{2, 0, 3, 6}, true}} {
		bob := s.AddPlayer("Bob")
		bob.Send(edit)
		s.Run(20)
		expect(t, "message", bob.Refusal(), errFull.Error())
		expect(t, "unchanged", s.State().World == full, true)
	}
	s.ann.Send(Edit{Area: Platform{6, 0, 8, 6}})
	s.Run(5)
	expect(t, "platforms after joining two", len(s.platforms()), maxPlatforms-1)
}

func TestAnyNumbersInAnEditStayInTheField(t *testing.T) {
	s := newSite(t)
	s.ann.Send(Edit{Area: Platform{32767, 40, -32768, -5}})
	s.ann.Send(Edit{Area: Platform{900, 40, 1000, 80}})
	s.Run(5)
	expectPlatforms(t, s.platforms(), Platform{0, 0, 800, 40})
}

func row(x1, y1, x2, y2 float64) map[string]float64 {
	return map[string]float64{"x1": x1, "y1": y1, "x2": x2, "y2": y2}
}

func TestImportFlipsRoundsClipsAndMerges(t *testing.T) {
	var s State
	expect(t, "error", importRows(&s, []map[string]float64{
		row(50.4, 30, 10.5, 20), row(50.4, 20, 70, 30), // any order, and they meet
		row(100, 100.1, 200, 100.3), // a sliver
		row(790, 490, 1e300, 600),
		row(5, 5, 5, 50),
	}), nil)
	expectPlatforms(t, listOf(&s.World), Platform{11, 470, 70, 480}, Platform{100, 399, 200, 400}, Platform{790, 0, 800, 10})
}

func TestBadFilesAreRefused(t *testing.T) {
	var many []map[string]float64
	for _, p := range specks(maxPlatforms + 1) {
		many = append(many, row(float64(p.Left), float64(p.Top), float64(p.Right), float64(p.Bottom)))
	}
	for want, rows := range map[string][]map[string]float64{
		`platform 2 has no number "y1"`:                                  {row(0, 0, 9, 9), {"x1": 1}},
		"it has 2501 platforms, and a world holds 2,500":                 many,
		"none of its platforms has any area inside the 800 by 500 field": {row(900, 0, 990, 9)},
	} {
		if err := importRows(new(State), rows); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for _, p := range []Platform{{0, 0, 801, 5}, {-1, 0, 5, 5}, {5, 5, 5, 9}, {9, 9, 1, 1}} {
		if checkSave(&State{World: *worldOf([]Platform{p})}) == nil {
			t.Errorf("a save with %v was accepted", p)
		}
	}
}

// BenchmarkEdit includes copying the world, to start from the same one each time.
func BenchmarkEdit(b *testing.B) {
	for _, count := range []int{200, 2000} {
		var posts []Platform // of five heights at each x, all standing on the top edge
		for i := range count {
			posts = append(posts, between(i%400*2, 0, i%400*2+1, 50+i/400))
		}
		start := worldOf(posts)
		for name, edit := range map[string]func(w *World) error{
			"build":       func(w *World) error { return w.build(Platform{0, 492, 9, 499}) },
			"cut-through": func(w *World) error { return w.cut(Platform{0, 0, fieldWidth, 10}) },
		} {
			b.Run(name+"/"+strconv.Itoa(count), func(b *testing.B) {
				for b.Loop() {
					if w := *start; edit(&w) != nil {
						b.Fatal("refused")
					}
				}
			})
		}
	}
}

// BenchmarkRoomTick is a tick of the host, four guests and the simulated network together.
func BenchmarkRoomTick(b *testing.B) {
	for _, count := range []int{200, 2000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			room := peertest.New(b, Game, peertest.Options{})
			for range peer.Seats {
				room.AddBot("Bot")
			}
			room.State().World = *worldOf(specks(count))
			room.Run(peer.Second)
			for b.Loop() {
				room.Run(1)
			}
		})
	}
}
