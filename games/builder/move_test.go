package builder

import (
	"math"
	"strings"
	"testing"

	"github.com/roundtable/roundtable/peer"
)

func inPixels(f peer.Fixed) float64 { return float64(f) / float64(peer.Px) }

func expectWithin5Percent(t *testing.T, what string, got, want float64) {
	t.Helper()
	if t.Logf("%s: %.1f", what, got); math.Abs(got-want) > want/20 {
		t.Errorf("%s: got %.1f, want %.1f within 5%%", what, got, want)
	}
}

func TestRunningSpeedsUpTo270AndCoastsToRest(t *testing.T) {
	for key, sign := range map[string]float64{"KeyD": 1, "ArrowRight": 1, "KeyA": -1, "ArrowLeft": -1} {
		s := newSite(t)
		speed := func() float64 { return sign * inPixels(s.body().Vel.X) * peer.Second }
		s.body().Pos.X -= peer.Fixed(sign*380) * peer.Px
		s.ann.Keys(key)
		s.Run(20)
		expectWithin5Percent(t, "speed after ten steps of 1/30 s", speed(), 270*(1-math.Pow(0.9, 10)))
		s.Run(120)
		expectWithin5Percent(t, "top speed", speed(), 270)
		s.ann.Keys()
		s.Run(20)
		expectWithin5Percent(t, "speed ten steps after letting go", speed(), 270*math.Pow(0.9, 10))
		s.Run(120)
		expect(t, "speed at rest", speed(), 0)
	}
}

func TestJumpHeights(t *testing.T) {
	for _, jump := range []struct {
		name, key, then string
		ticks           int
		height          float64
	}{
		{"a tap of one frame at 30 a second", "KeyW", "", 2, 45},
		{"a tap of one tick", "Space", "", 1, 45},
		{"held", "ArrowUp", "", 60, 85.5},
		{"a tap and then down", "KeyW", "KeyS", 2, 9 + 7.5 + 6 + 4.5 + 3 + 1.5},
	} {
		s := newSite(t)
		floor := s.body().Pos.Y
		peak := floor
		s.ann.Keys(jump.key)
		for tick := range 60 {
			if tick == jump.ticks {
				s.ann.Keys(strings.Fields(jump.then)...)
			}
			s.Run(1)
			peak = min(peak, s.body().Pos.Y)
		}
		expectWithin5Percent(t, jump.name, inPixels(floor-peak), jump.height)
	}
}

func TestUpDoesNotJumpInTheAir(t *testing.T) {
	s := newSite(t)
	s.body().Pos.Y = 100 * peer.Px
	s.Run(ledgeTicks + 2)
	s.ann.Keys("KeyW")
	s.Run(5)
	expect(t, "still falling", s.body().Vel.Y > 0, true)
}

func TestNoSpeedPassesAThinPlatformOrAWall(t *testing.T) {
	cage := []Platform{{300, 200, 500, 201}, {300, 300, 500, 301}, {300, 201, 301, 300}, {499, 201, 500, 300}}
	for inside, platforms := range map[Platform][]Platform{{301, 201, 499, 300}: cage, field: nil} {
		s := newSite(t, platforms...)
		room := inside.rect().Inset(playerSide / 2 * peer.Px)
		for _, speed := range []int{450, 3000, 1_000_000} {
			for _, to := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				p := s.body()
				p.Pos, p.Vel = peer.V(400, 250), peer.V(to[0]*speed, to[1]*speed)
				s.Run(1)
				want := room.Clamp(peer.V(400+1000*to[0], 250+1000*to[1]))
				if got := s.body().Pos; to[0] != 0 && got.X != want.X || to[1] != 0 && got.Y != want.Y {
					t.Errorf("at %d px a tick toward %v: stopped at %v, want flush at %v", speed, to, got, want)
				}
			}
		}
	}
}

func TestAWallStopsOneAxisOnlyAndLandingIsFlush(t *testing.T) {
	s := newSite(t, Platform{410, 0, 420, 333}, Platform{300, 333, 420, 334})
	s.body().Pos.Y = 100 * peer.Px
	s.ann.Keys("KeyD")
	s.Run(2 * peer.Second)
	expect(t, "the square", s.body().box(), peer.R(390, 313, 20, 20))
	expect(t, "grounded", s.body().Grounded, true)
}

func TestAPlatformBuiltOnAPlayerPutsThemBesideIt(t *testing.T) {
	for area, want := range map[Platform]peer.Vec{
		{300, 450, 500, 500}: peer.V(400, 440),
		{405, 100, 700, 500}: peer.V(395, 490),
		{0, 20, 800, 500}:    peer.V(400, 10),
	} {
		s := newSite(t)
		s.ann.Send(Edit{Area: area})
		s.Run(10)
		expect(t, "place", s.body().Pos, want)
		bob := s.AddPlayer("Bob")
		expect(t, "a newcomer is buried", s.State().Players[bob.Seat()].box().Overlaps(area.rect()), false)
	}
}

func TestInAFieldWithNoRoomPlayersStillMove(t *testing.T) {
	s := newSite(t, Platform{0, 0, 420, 499}, Platform{420, 0, 800, 500})
	s.ann.Keys("KeyD")
	s.Run(peer.Second)
	expect(t, "past the seam", s.body().Pos.X > 500*peer.Px, true)
	s.ann.Keys()
	s.ann.Send(Edit{Platform{100, 100, 120, 120}, true})
	s.Run(10)
	expect(t, "in the first room that is cut", s.body().Pos, peer.V(110, 110))
}
