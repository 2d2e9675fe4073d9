package peertest

import (
	"regexp"
	"strconv"
	"testing"

	"github.com/roundtable/roundtable/peer"
)

type rink struct {
	Skaters      peer.PerSeat[peer.Body]
	Puck         peer.Body
	Wind         peer.Fixed
	Goals, Laps  int16
	TicksElapsed int32
}

func rinkGame() peer.Game[rink, stride] {
	return peer.Game[rink, stride]{
		Name: "rink",
		Move: func(s *rink, seat int, in stride, _ peer.Tick) { s.Skaters[seat].Pos.X += peer.Fixed(in.Length) },
		Physics: func(s *rink, t peer.Tick) {
			s.Puck.Pos.X += peer.Px + s.Wind + peer.Fixed(t.Rand(3))
			if s.TicksElapsed++; s.TicksElapsed%200 == 0 {
				s.Laps++ // seldom, but never shown
			}
		},
		Rules: func(s *rink, t peer.Tick) {
			if s.Wind = 9; s.Puck.Pos.X > 100*peer.Px {
				s.Puck = t.BodyAt(peer.Vec{})
				s.Skaters[0].Vel.Y++ // now and then
				s.Goals++
			}
		},
		Bot: func(_ *rink, b peer.Brain) stride { return stride{int8(b.Rand(5))} },
		Draw: func(s *rink, c peer.Canvas) {
			c.Text(strconv.Itoa(int(s.Goals))+" at "+strconv.Itoa(int(s.TicksElapsed)), peer.V(9, 9), peer.Font{})
		},
	}
}

func TestCheckPassesASoundGameWithPhysics(t *testing.T) { Check(t, rinkGame()) }

func TestCheckNamesEachMistakeWithPhysics(t *testing.T) {
	if testing.Short() {
		t.Skip("it checks five games")
	}
	type game = peer.Game[rink, stride]
	var global peer.Fixed
	inPhysics := func(more func(*rink, peer.Tick)) func(*game) {
		return func(g *game) {
			physics := g.Physics
			g.Physics = func(s *rink, t peer.Tick) {
				physics(s, t)
				more(s, t)
			}
		}
	}
	for name, c := range map[string]struct {
		spoil func(*game)
		want  string
	}{
		"a global": {inPhysics(func(s *rink, _ peer.Tick) { global++; s.Puck.Pos.Y = global }), `^tick 1: rink.Puck.Pos.Y: \d+ and \d+: Physics gave two results`},
		"a goal": {inPhysics(func(s *rink, _ peer.Tick) {
			if s.TicksElapsed%300 == 0 {
				s.Goals++
			}
		}), `^tick \d+: rink.Goals: Physics changes this and Draw writes it as text`},
		"an announcement": {inPhysics(func(_ *rink, t peer.Tick) { t.Announce("Goal!") }), `^tick 1: Physics calls Announce`},
		"movement in Rules": {func(g *game) {
			g.Rules = func(s *rink, _ peer.Tick) { s.Puck.Pos.Y += peer.Px }
		}, `^rink.Puck: Rules moved this body in 899 of 900 ticks`},
		"a hidden force": {func(g *game) { g.Hide = func(s *rink, _ int) { s.Wind = 0 } }, `^rink.Puck: guests predict this body wrongly in 900 of 900 ticks`},
	} {
		t.Run(name, func(t *testing.T) {
			g := rinkGame()
			c.spoil(&g)
			if got := check(t, g); !regexp.MustCompile(c.want).MatchString(got) {
				t.Fatalf("got %q", got)
			}
		})
	}
}
