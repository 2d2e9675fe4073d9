package main

import "github.com/roundtable/roundtable/peer"

// plan is a bot's own memory. It is never sent.
type plan struct{ offCentre peer.Fixed }

// bot follows the ball, too slowly for a steep one.
func bot(s *State, b peer.Brain) Input {
	me, aim := s.Players[b.Seat()], peer.Remember[plan](b)
	target, _ := fold(me.Ball.Pos.Y)
	if me.Ball.Vel.X*forward[b.Seat()] >= 0 { // not coming this way
		target, aim.offCentre = height/2, peer.Fixed(b.Rand(81)-40)*peer.Px
	} else {
		target += aim.offCentre
	}
	return Input{
		Speed: (target - me.Paddle.Pos.Y).Clamp(-paddleSpeed/2, paddleSpeed/2),
		Serve: b.Now() > s.ServeAt+peer.Second/2,
	}
}
