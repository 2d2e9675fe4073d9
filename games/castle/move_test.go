package castle

import (
	"testing"

	"github.com/roundtable/roundtable/peer"
)

// A runner is one fighter moving alone, from a sketch's spawn point.
type runner struct {
	Player
	ground terrain
	now    peer.Time
	start  peer.Vec
	rise   peer.Fixed // the highest it has been above start
	jumps  int
}

func newRunner(tile int, picture string) *runner {
	r := &runner{ground: terrainOf(sketch(tile, tile, picture)), now: rehearsalTime}
	r.start = r.ground.start(r.ground.ObjectsOf("spawn")[0])
	r.Pos, r.Grounded = r.start, true
	return r
}

func (r *runner) hold(in Input, ticks int) {
	for range ticks {
		r.now++
		if r.step(in, r.now, r.ground) {
			r.jumps++
		}
		r.rise = max(r.rise, r.start.Y-r.Pos.Y)
	}
}

const plain = "S............................... ################################"

func TestRunningSpeedAndFacing(t *testing.T) {
	r := newRunner(16, plain)
	r.hold(Input{X: 127}, 10) // any positive X is the same
	from := r.Pos.X
	r.hold(Input{X: 127}, peer.Second)
	if got := (r.Pos.X - from).Int(); got < 99 || got > 100 || r.Facing != peer.Right {
		t.Errorf("ran %d px in a second, facing %d", got, r.Facing)
	}
	r.hold(Input{X: -1}, 3*peer.Second)
	if r.Pos.X != bodySize.X/2 || r.Facing != peer.Left {
		t.Errorf("stopped at %d facing %d, want flush with the map's left side", r.Pos.X, r.Facing)
	}
}

func TestJumpHeightFollowsThePressOnAnyTileSize(t *testing.T) {
	for _, tile := range []int{8, 16, 70} {
		held, tapped := newRunner(tile, plain), newRunner(tile, plain)
		held.hold(Input{Jump: true}, 3*peer.Second)
		tapped.hold(Input{Jump: true}, 1)
		tapped.hold(Input{}, peer.Second)
		if held.rise.Int() != 57 || tapped.rise.Int() != 20 || held.jumps != 1 {
			t.Errorf("%d px tiles: held rose %d px in %d jumps, tapped %d", tile, held.rise.Int(), held.jumps, tapped.rise.Int())
		}
	}
}

func TestAJumpJustPastALedgeWorks(t *testing.T) {
	for late, want := range map[int]int{0: 1, ledgeGrace - 1: 1, ledgeGrace: 0} {
		r := newRunner(16, "S....... #....... ........ ........")
		for r.Grounded {
			r.hold(Input{X: 1}, 1)
		}
		r.hold(Input{}, late)
		r.hold(Input{Jump: true}, 1)
		r.hold(Input{}, 1)
		r.hold(Input{Jump: true}, 1) // and there is no second jump in the air
		if r.jumps != want {
			t.Errorf("%d ticks late: %d jumps, want %d", late, r.jumps, want)
		}
	}
}

func TestAJumpPressedJustBeforeLandingWorks(t *testing.T) {
	for height, want := range map[int]int{4: 1, 40: 0} {
		r := newRunner(16, plain)
		r.Pos.Y, r.Grounded = r.Pos.Y-peer.Fixed(height)*peer.Px, false
		r.hold(Input{Jump: true}, 1)
		r.hold(Input{}, peer.Second)
		if r.jumps != want {
			t.Errorf("pressed %d px up: %d jumps, want %d", height, r.jumps, want)
		}
	}
}

func TestAJumpSlipsRoundACorner(t *testing.T) {
	for overlap, clears := range map[int]bool{cornerGrace: true, cornerGrace + 1: false} {
		r := newRunner(16, "... ..# ... .S. ###")
		r.Pos.X = peer.Fixed(32-5+overlap) * peer.Px
		r.hold(Input{Jump: true}, peer.Second)
		if got := r.rise > 3*tileSize*peer.Px; got != clears {
			t.Errorf("%d px under a corner: rose %d px", overlap, r.rise.Int())
		}
	}
}

func TestPlatformsHoldFromAboveAndLetADropThrough(t *testing.T) {
	r := newRunner(16, "=== ... .S. ###")
	r.hold(Input{Jump: true}, peer.Second)
	if got := (r.start.Y - r.Pos.Y).Int(); got != 3*tileSize {
		t.Fatalf("landed %d px up, want on the platform", got)
	}
	r.hold(Input{Drop: true}, peer.Second)
	if r.Pos != r.start {
		t.Errorf("dropped to %v, want %v", r.Pos, r.start)
	}
}
