package peer_test

import (
	"errors"
	"fmt"

	"github.com/roundtable/roundtable/peer"
)

// A whole game, in which each player steers a disc. app.Main(game) would serve it.
func Example() {
	type State struct{ Discs peer.PerSeat[peer.Body] }
	type Input struct{ Stick peer.Vec }

	game := peer.Game[State, Input]{
		Name: "discs",
		Join: func(s *State, seat int, t peer.Tick) { s.Discs[seat] = t.BodyAt(peer.V(100+150*seat, 250)) },
		Read: func(_ *State, c peer.Controls) Input { return Input{c.Stick()} },
		Move: func(s *State, seat int, in Input, _ peer.Tick) {
			disc := &s.Discs[seat]
			disc.Vel = in.Stick.WithLen(4 * peer.Px)
			disc.Pos = disc.Pos.Add(disc.Vel)
		},
		Draw: func(s *State, c peer.Canvas) {
			for seat := range c.Players() {
				c.Circle(s.Discs[seat].Pos, 20*peer.Px, peer.SeatColor(seat))
			}
		},
	}
	_ = game
}

// A click claims a square. It is a command because it must not be lost, and the host may refuse it.
func ExampleCommand() {
	type State struct{ Taken [8]bool }
	type Claim struct{ Square uint8 }

	game := peer.Game[State, struct{}]{
		Name: "claim",
		Read: func(_ *State, c peer.Controls) (none struct{}) {
			if pointer := c.Pointer(); pointer.Pressed {
				c.Send(Claim{uint8(pointer.Screen.X.Int() / 100)})
			}
			return none
		},
		Commands: []peer.Handler[State]{
			peer.Command(func(s *State, _ int, claim Claim, _ peer.Tick) error {
				if int(claim.Square) >= len(s.Taken) || s.Taken[claim.Square] {
					return errors.New("that square is not free")
				}
				s.Taken[claim.Square] = true
				return nil
			}),
		},
	}
	_ = game
}

// A punch lands if the victim was within reach on the attacker's screen.
func ExampleSeen() {
	type Boxer struct {
		peer.Body
		PunchedAt peer.Time // set by Move
		Hits      int16
	}
	type State struct{ Boxers peer.PerSeat[Boxer] }

	rules := func(s *State, t peer.Tick) {
		for seat := range t.Players() {
			attacker := &s.Boxers[seat]
			if attacker.PunchedAt != t.Now() {
				continue
			}
			seen := peer.Seen(s, seat, t)
			for victim := range t.Players() {
				if victim != seat && attacker.Pos.Near(seen.Boxers[victim].Pos, 30*peer.Px) {
					attacker.Hits++
				}
			}
		}
	}
	_ = rules
}

func ExampleFixed() {
	speed := 3 * peer.Px / 2                  // 1.5
	fmt.Println((speed * 4).Int())            // by a whole number, use *
	fmt.Println(speed.Mul(8 * peer.Px).Int()) // by a Fixed, use Mul
	// Output:
	// 6
	// 12
}

func ExampleBody_Slide() {
	floor := peer.R(0, 100, 800, 1)
	crate := peer.Body{Pos: peer.V(50, 0), Vel: peer.V(3, 500)}
	sides := crate.Slide(peer.V(20, 20), []peer.Rect{floor})
	fmt.Println(crate.Pos.X.Int(), crate.Pos.Y.Int(), sides == peer.SideBottom)
	// Output: 53 90 true
}
