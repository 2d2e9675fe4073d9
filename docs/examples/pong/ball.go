package main

import "github.com/roundtable/roundtable/peer"

const (
	radius               = 10 * peer.Px
	serveSpeed, topSpeed = 6 * peer.Px, 14 * peer.Px
	goal                 = 7
)

// The kinds of event.
const (
	hit = iota
	point
)

var (
	// contactX is where the ball's centre is when it touches each seat's paddle.
	contactX = [2]peer.Fixed{paddleX[0] + 17*peer.Px, paddleX[1] - 17*peer.Px}
	// forward is the sign of X from each seat toward the net.
	forward = [2]peer.Fixed{1, -1}
)

// gap is how far the ball is in front of a seat's paddle. It is negative behind it.
func gap(ball peer.Body, seat int) peer.Fixed { return (ball.Pos.X - contactX[seat]) * forward[seat] }

// half returns the seat in whose half the ball is.
func half(ball peer.Body) int {
	if ball.Pos.X < width/2 {
		return 0
	}
	return 1
}

// fold turns a straight flight into one that bounces between the walls. It returns
// the height on screen, and -1 while the flight is mirrored there, else 1.
func fold(y peer.Fixed) (onScreen, mirror peer.Fixed) {
	const span = height - 2*radius
	y = ((y-radius)%(2*span) + 2*span) % (2 * span)
	if y > span {
		return radius + 2*span - y, -1
	}
	return radius + y, 1
}

// moveBall moves a seat's copy of the ball, which only that seat's paddle can hit.
func moveBall(s *State, seat int, in Input, t peer.Tick) {
	paddle, ball := s.Players[seat].Paddle, &s.Players[seat].Ball
	if ball.Vel.X == 0 && half(*ball) == seat { // it waits on this paddle
		ball.Pos.Y, ball.Vel.Y = paddle.Pos.Y, paddle.Vel.Y
		if in.Serve && t.Now() >= s.ServeAt {
			ball.Vel = peer.Vec{X: serveSpeed * forward[seat], Y: paddle.Vel.Y / 2}
			t.Emit(hit, ball.Pos, seat)
		}
		return
	}

	wasInFront := gap(*ball, seat) >= 0
	ball.Pos = ball.Pos.Add(ball.Vel)
	y, mirror := fold(ball.Pos.Y)
	offCentre := y - paddle.Pos.Y
	if wasInFront && gap(*ball, seat) < 0 && offCentre.Abs() <= paddleReach+radius {
		speed := min(ball.Vel.X.Abs()+peer.Px/2, topSpeed)
		ball.Pos.X = contactX[seat]
		ball.Vel = peer.Vec{X: speed * forward[seat], Y: speed.Mul(offCentre).Div(paddleReach+radius) * mirror}
		t.Emit(hit, peer.Vec{X: ball.Pos.X, Y: y}, seat)
	}
}

// rules keeps the copy of the player in whose half the ball is, and the score.
func rules(s *State, t peer.Tick) {
	seat := half(s.Players[0].Ball)
	ball, other := s.Players[seat].Ball, 1-seat
	s.Players[other].Ball = ball

	if ball.Vel.X != 0 && max(s.Scores[0], s.Scores[1]) == goal {
		s.Scores = [2]int8{}
	}
	if gap(ball, seat) < -100*peer.Px {
		s.Scores[other]++
		t.Emit(point, peer.Vec{}, other)
		giveServe(s, seat, t)
		if s.Scores[other] == goal {
			t.Announce(t.Name(other) + " wins!")
			s.ServeAt += 2 * peer.Second
		}
	}
}

func giveServe(s *State, seat int, t peer.Tick) {
	ball := t.BodyAt(peer.Vec{X: contactX[seat], Y: s.Players[seat].Paddle.Pos.Y})
	s.Players[0].Ball, s.Players[1].Ball = ball, ball
	s.ServeAt = t.Now() + peer.Second/2
}

// shownBall is where to draw the ball: at each paddle it is that player's
// copy, and on the way it slides from one to the other.
func shownBall(s *State) peer.Vec {
	left, right := s.Players[0].Ball, s.Players[1].Ball
	fromLeft, fromRight := int(max(gap(left, 0), 0)), int(max(gap(right, 1), 1))
	at := left.Pos.Add(right.Pos.Sub(left.Pos).Scale(fromLeft, fromLeft+fromRight))
	at.Y, _ = fold(at.Y)
	return at
}
