package treasure

import (
	"testing"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
)

func TestATapGlidesOneTile(t *testing.T) {
	for key, want := range map[string]struct {
		to     cell
		facing peer.Angle
	}{
		"KeyW": {cell{10, 9}, peer.Up}, "KeyA": {cell{9, 10}, peer.Left},
		"KeyS": {cell{10, 11}, peer.Down}, "KeyD": {cell{11, 10}, peer.Right},
	} {
		r, ann := meadow(t)
		me, frames := &r.State().Players[0], map[int]bool{}
		ann.Keys(key)
		ann.Keys()
		for range 3 * stepTime {
			before := me.Pos
			if r.Run(1); !me.Pos.Near(before, 2*peer.Px) {
				t.Fatalf("%s: jumped from %v to %v", key, before, me.Pos)
			}
			frames[me.frame()] = true
		}
		if me.Pos != want.to.middle() || me.Facing != want.facing {
			t.Errorf("%s: at %v facing %v, want %v", key, me.Pos, me.Facing, want)
		}
		for frame := range frames {
			if frame/walkFrames != int(want.facing/peer.Down) || len(frames) < 2 {
				t.Errorf("%s: the walk shows frames %v", key, frames)
			}
		}
	}
}

func TestATapInMidStepIsKept(t *testing.T) {
	r, ann := meadow(t)
	for _, key := range []string{"KeyD", "KeyW"} {
		ann.Keys(key)
		r.Run(2)
		ann.Keys()
		r.Run(1)
	}
	r.Run(4 * stepTime)
	if got := r.State().Players[0].Tile; got != (cell{11, 9}) {
		t.Errorf("at %v, want 11,9", got)
	}
}

func TestTheNewerKeyLeadsAndTheOlderSlidesAlongABank(t *testing.T) {
	r, ann := meadow(t)
	for x := range 13 {
		r.State().Map.Tiles[9][x] = water
	}
	ann.Keys("KeyD")
	r.Run(2)
	ann.Keys("KeyD", "KeyW")
	r.Run(5*stepTime - 2)
	if got := r.State().Players[0].Tile; got != (cell{13, 8}) {
		t.Errorf("at %v, want 13,8", got)
	}
}

func TestWhatBlocks(t *testing.T) {
	for name, test := range map[string]struct {
		build func(l *land)
		way   way
		want  cell
	}{
		"a river":             {func(l *land) { l.Tiles[10][13] = water }, east, cell{12, 10}},
		"not a bridge":        {func(l *land) { l.Tiles[10][13] = bridge }, east, cell{22, 10}},
		"a tree's top left":   {func(l *land) { l.plant(cell{13, 10}) }, east, cell{12, 10}},
		"a tree's lower left": {func(l *land) { l.plant(cell{13, 9}) }, east, cell{12, 10}},
		"a tree's right":      {func(l *land) { l.plant(cell{9, 3}) }, north, cell{10, 5}},
		"the top edge":        {func(*land) {}, north, cell{10, 0}},
		"the left edge":       {func(*land) {}, west, cell{0, 10}},
		"no way at all":       {func(*land) {}, 200, cell{10, 10}},
	} {
		r, ann := meadow(t)
		test.build(&r.State().Map)
		walk(r, ann, test.way, 12)
		if got := r.State().Players[0].Pos; got != test.want.middle() {
			t.Errorf("%s: stopped on %v, want %v", name, cellAt(got), test.want)
		}
	}
}

func TestNoOneLeavesDuringTheCountdown(t *testing.T) {
	r := peertest.New(t, Game, peertest.Options{})
	r.AddPlayer("Ann").Hold(Input{Way: east})
	r.RunUntil(countdownTime, func(s *State) bool { return s.Players[0].Steps > 0 })
	if r.Now() != r.State().Round.StartsAt {
		t.Errorf("set off at %d, and the round starts at %d", r.Now(), r.State().Round.StartsAt)
	}
}
