package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/physics"
)

const px = peer.Px

type dice struct{ *rand.Rand }

func seeded(seed int) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 1))} }

func (d dice) upTo(most peer.Fixed) peer.Fixed { return peer.Fixed(d.Int32N(int32(most) + 1)) }
func (d dice) angle() peer.Angle               { return peer.Angle(d.Uint32()) }
func (d dice) within(r peer.Fixed) peer.Vec    { return d.angle().Vec(d.upTo(r)) }

// scale picks small values as often as large ones.
func (d dice) scale(bits int) peer.Fixed { return d.upTo(1 << d.IntN(bits+1)) }

func (d dice) circles(n int, centre peer.Vec, spread peer.Fixed, speedBits int) []physics.Circle {
	circles := make([]physics.Circle, n)
	for i := range circles {
		circles[i] = physics.Circle{
			Body:   &peer.Body{Pos: centre.Add(d.within(spread)), Vel: d.angle().Vec(d.scale(speedBits))},
			Radius: d.scale(12), Mass: int(d.scale(10)), Bounce: min(d.upTo(2*px), px),
		}
	}
	return circles
}

// room returns a polygon of thin walls, with its corners in clockwise order.
func (d dice) room(centre peer.Vec) (world physics.World) {
	sides, turn := 3+d.IntN(6), d.angle()
	corner := func(i int) peer.Vec { return centre.Add((turn + peer.Angle(i%sides*65536/sides)).Vec(120 * px)) }
	for i := range sides {
		world.Walls = append(world.Walls, physics.Wall{From: corner(i), To: corner(i + 1)})
	}
	return world
}

func energy(circles []physics.Circle) (sum float64) {
	for _, c := range circles {
		sum += float64(max(c.Mass, 1)) * (math.Pow(float64(c.Body.Vel.X), 2) + math.Pow(float64(c.Body.Vel.Y), 2))
	}
	return sum
}

func TestNothingLeavesARoomOrGainsEnergy(t *testing.T) {
	seeds := 300
	if testing.Short() {
		seeds = 50
	}
	for seed := range seeds {
		d := seeded(seed)
		centre := d.within(7_000_000 * px)
		world, circles := d.room(centre), d.circles(1+d.IntN(8), centre, 40*px, 22)
		for tick := range 40 {
			if tick%8 == 7 {
				circles[d.IntN(len(circles))].Body.Vel = d.angle().Vec(d.scale(30))
			}
			before := energy(circles)
			world.Step(circles, nil)
			if after := energy(circles); after > before {
				t.Fatalf("seed %d, tick %d: the energy rose from %g to %g", seed, tick, before, after)
			}
			for i, c := range circles {
				for _, wall := range world.Walls {
					way := wall.To.Sub(wall.From)
					if inside := way.Cross(c.Body.Pos.Sub(wall.From)) * int64(px) / int64(way.Len()); inside < int64(max(c.Radius-px/2, 1)) {
						t.Fatalf("seed %d, tick %d: circle %d of radius %d is %d inside a wall", seed, tick, i, c.Radius, inside)
					}
				}
			}
		}
	}
}

func TestAPathThatGrazesTheEndOfAWallDoesNotGoThroughIt(t *testing.T) {
	world := physics.World{Walls: []physics.Wall{{From: peer.V(0, 0), To: peer.V(0, 5000)}}}
	for seed := range 5000 {
		d := seeded(seed)
		radius, vel := px/4+d.scale(12), peer.Vec{X: 40*px + d.upTo(100*px), Y: 4000 * px}
		touch := peer.Vec{X: -radius + d.upTo(8), Y: -d.upTo(64)}
		body := peer.Body{Pos: touch.Sub(vel.Scale(1, 10)), Vel: vel}
		world.Step([]physics.Circle{{Body: &body, Radius: radius}}, nil)
		if body.Pos.X >= 0 {
			t.Fatalf("seed %d: a circle of radius %d is at %v", seed, radius, body.Pos)
		}
	}
}

func TestCirclesDoNotPassThroughEachOther(t *testing.T) {
	for seed := range 2000 {
		d := seeded(seed)
		circles := d.circles(2, peer.Vec{}, 0, 0)
		a, b := circles[0].Body, circles[1].Body
		a.Vel, b.Vel = d.angle().Vec(40*px+d.scale(19)), d.within(4*px)
		// Both would be at 0,0 after one tick, or before its end if they are fast.
		early := 1 + d.IntN(1+int(a.Vel.Len()/(80*px)))
		a.Pos, b.Pos = a.Vel.Scale(-1, early), b.Vel.Scale(-1, early)
		apart, hits := b.Pos.Sub(a.Pos), 0
		physics.World{}.Step(circles, func(physics.Hit) { hits++ })
		if hits != 1 || b.Pos.Sub(a.Pos).Dot(apart) <= 0 && circles[0].Radius > px {
			t.Fatalf("seed %d: %d hits, and the gap went from %v to %v", seed, hits, apart, b.Pos.Sub(a.Pos))
		}
	}
}

func TestCirclesInATubeKeepTheirOrder(t *testing.T) {
	world := physics.World{Walls: []physics.Wall{{From: peer.V(0, -50), To: peer.V(0, 50)}, {From: peer.V(240, -50), To: peer.V(240, 50)}}}
	for seed := range 200 {
		d := seeded(seed)
		circles := d.circles(5, peer.Vec{}, 0, 0)
		for i := range circles {
			*circles[i].Body = peer.Body{Pos: peer.V(40+40*i, 0)}
		}
		for tick := range 30 {
			circles[d.IntN(5)].Body.Vel.X = d.within(d.scale(20)).X
			world.Step(circles, nil)
			last := peer.Fixed(0)
			for i, c := range circles {
				if c.Body.Pos.X <= last || c.Body.Pos.X >= 240*px {
					t.Fatalf("seed %d, tick %d: circle %d is at %d, after one at %d", seed, tick, i, c.Body.Pos.X, last)
				}
				last = c.Body.Pos.X
			}
		}
	}
}

func TestCollisionsKeepMomentum(t *testing.T) {
	total := 0
	for seed := range 1000 {
		d := seeded(seed)
		circles := d.circles(2+d.IntN(6), peer.Vec{}, 15*px, 15)
		momentum := func() (x, y, mass int) {
			for _, c := range circles {
				m := max(c.Mass, 1)
				x, y, mass = x+m*int(c.Body.Vel.X), y+m*int(c.Body.Vel.Y), mass+m
			}
			return x, y, mass
		}
		for tick := range 5 {
			x0, y0, mass := momentum()
			hits := 0
			physics.World{}.Step(circles, func(physics.Hit) { hits++ })
			total += hits
			// Each impact rounds velocities to 1/256 px a tick.
			if x, y, _ := momentum(); max(x-x0, x0-x, y-y0, y0-y) > mass*(hits+1) {
				t.Fatalf("seed %d, tick %d: %d hits took the momentum from %d,%d to %d,%d", seed, tick, hits, x0, y0, x, y)
			}
		}
	}
	if total < 500 {
		t.Fatalf("only %d hits", total)
	}
}

func TestACircleSlidesOverJointsWithoutABump(t *testing.T) {
	var planks physics.World
	for x := 0; x < 4000; x += 16 {
		planks.Walls = append(planks.Walls, physics.Wall{From: peer.V(x, 32), To: peer.V(x+16, 32)})
	}
	tiles := physics.World{Tiles: physics.Tiles{Size: peer.V(16, 16), Solid: func(_, row int) bool { return row >= 2 }}}
	for name, world := range map[string]physics.World{"walls": planks, "tiles": tiles} {
		for seed := range 200 {
			d := seeded(seed)
			radius, speed := px+d.upTo(20*px), 1+d.scale(13)
			body := peer.Body{Pos: peer.Vec{X: 60*px + d.upTo(16*px), Y: 32*px - radius}, Vel: peer.Vec{X: speed}}
			for tick := range 100 {
				want := peer.Body{Pos: body.Pos.Add(body.Vel), Vel: body.Vel}
				body.Vel.Y += px / 3
				world.Step([]physics.Circle{{Body: &body, Radius: radius, Bounce: px / 2}}, nil)
				if body != want {
					t.Fatalf("%s, seed %d, tick %d: got %v, want %v", name, seed, tick, body, want)
				}
			}
		}
	}
}

func TestADroppedBallComesToRest(t *testing.T) {
	floor := physics.World{Walls: []physics.Wall{{From: peer.V(-50, 100), To: peer.V(50, 100)}}}
	for seed := range 100 {
		d := seeded(seed)
		ball, gravity, bounce := peer.Body{}, px/16+d.upTo(3*px/16), d.upTo(px*8/10)
		for tick := range 900 {
			before := ball
			ball.Vel.Y += gravity
			floor.Step([]physics.Circle{{Body: &ball, Radius: 10 * px, Bounce: bounce}}, nil)
			if tick > 800 && (ball != before || ball.Vel != peer.Vec{} || (ball.Pos.Y-90*px).Abs() > px/8) {
				t.Fatalf("gravity %d, bounce %d: from %v to %v", gravity, bounce, before, ball)
			}
		}
	}
}

func TestABallPressedAgainstAWallLiesStill(t *testing.T) {
	for name, c := range map[string]struct{ ball, push peer.Vec }{
		"line": {peer.V(0, 150), peer.V(0, 1)}, "corner": {peer.V(350, 150), peer.V(1, 1)},
	} {
		s := football{Playing: [peer.Seats]bool{true}, Ball: peer.Body{Pos: c.ball}}
		s.Players[0].Pos = c.ball.Sub(c.push.Scale(60, 1))
		for tick := range 300 {
			before := s
			s.run(0, c.push)
			s.step(nil)
			if tick > 150 && s != before {
				t.Fatalf("%s, tick %d: from %v to %v", name, tick, before, s)
			}
		}
		if s.Ball.Pos.Y < 159*px {
			t.Errorf("%s: the ball lies at %v", name, s.Ball.Pos)
		}
	}
}

// scrum has five players press the ball toward a corner.
func scrum(d dice) *football {
	s := &football{Ball: peer.Body{Pos: peer.V(350, 150)}}
	for seat := range s.Players {
		s.Playing[seat], s.Players[seat].Pos = true, peer.V(300, 100).Add(d.within(40*px))
	}
	return s
}

func (s *football) chase() {
	for seat, p := range s.Players {
		s.run(seat, s.Ball.Pos.Sub(p.Pos))
	}
	s.step(nil)
}

func TestAScrumNeverSqueezesTheBallOut(t *testing.T) {
	for seed := range 20 {
		d := seeded(seed)
		s := scrum(d)
		for tick := range 1000 {
			if d.IntN(10) == 0 {
				s.kick(d.IntN(peer.Seats))
			}
			s.chase()
			x, y := s.Ball.Pos.X.Abs(), s.Ball.Pos.Y.Abs()
			if y > 160*px+px/8 || x > 390*px+px/8 || x > 360*px+px/8 && y > 64*px {
				t.Fatalf("seed %d, tick %d: the ball is at %v", seed, tick, s.Ball.Pos)
			}
			for _, p := range s.Players {
				if tick > 10 && p.Pos.Near(s.Ball.Pos, playerRadius+ballRadius-px/2) {
					t.Fatalf("seed %d, tick %d: a player at %v is in the ball at %v", seed, tick, p.Pos, s.Ball.Pos)
				}
			}
		}
	}
}

func BenchmarkRollingBack15TicksOfAScrum(b *testing.B) {
	start := scrum(seeded(1))
	for range 60 {
		start.chase()
	}
	b.ReportAllocs()
	for b.Loop() {
		s := *start
		for range 15 {
			s.chase()
		}
	}
}
