package castle

import "github.com/roundtable/roundtable/peer"

const (
	leapColumns = 6
	longestLeap = 3 * peer.Second
	strideTicks = 10 // to run one tile
	// rehearsalTime is any moment long after the zero Time.
	rehearsalTime peer.Time = 1000
)

// A leap is a way from one standing place to another. Bots find leaps by
// rehearsing them with the game's own movement, so they work on any map.
type leap struct {
	to    cell
	aim   int // the column to steer for
	style style
	ticks int
}

// A style is how the keys are worked during a leap. The zero style walks.
type style struct {
	runUp int // ticks before the jump, to take off from a floor's very edge
	jump  int // ticks to hold the jump
	wait  int // ticks before steering, to rise past a ledge's lip
	drop  bool
}

var styles = [...]style{{}, {drop: true}, {jump: 6}, {jump: 30}, {jump: 30, wait: 12}, {runUp: 11, jump: 8}, {runUp: 11, jump: 30}}

// steer runs toward x, and lets go in time to stop there.
func steer(p *Player, x peer.Fixed) int8 {
	gap := x - p.Pos.X - 2*p.Vel.X
	if gap.Abs() <= 3*peer.Px/2 {
		return 0
	}
	return int8(sign(gap))
}

func (l leap) input(p *Player, tick int, ground terrain) Input {
	in := Input{Jump: tick >= l.style.runUp && tick < l.style.runUp+l.style.jump, Drop: l.style.drop && tick < 3}
	if tick >= l.style.wait {
		in.X = steer(p, ground.middle(cell{col: l.aim}).X)
	}
	return in
}

// rehearse returns l with where and when it lands if p starts it now, and whether that is safe.
func (l leap) rehearse(p Player, now peer.Time, ground terrain) (leap, bool) {
	for l.ticks = 0; l.ticks < longestLeap; l.ticks++ {
		inAir := !p.Grounded
		p.step(l.input(&p, l.ticks, ground), now+peer.Time(l.ticks), ground)
		switch {
		case ground.harmAt(p.Pos) > 0 || ground.fellOut(p.Pos):
			return l, false
		case p.Grounded && inAir:
			l.to = ground.below(p.Pos)
			return l, ground.standable(l.to)
		case p.Grounded && p.Vel.X == 0:
			return l, false
		}
	}
	return l, false
}

func (l leap) isStride(from cell) bool {
	return l.style == style{} && l.to.row == from.row
}

// leapsFrom returns the quickest leap to each place that one leap from c can reach.
func leapsFrom(c cell, ground terrain) []leap {
	var leaps []leap
	left, right := c.col, c.col // the ends of c's floor, which strides cover
	for left > c.col-leapColumns && ground.standable(cell{left - 1, c.row}) {
		left--
	}
	for right < c.col+leapColumns && ground.standable(cell{right + 1, c.row}) {
		right++
	}
	for _, col := range [...]int{c.col - 1, c.col + 1} {
		if left <= col && col <= right {
			leaps = append(leaps, leap{to: cell{col, c.row}, aim: col, ticks: strideTicks})
		}
	}
	standing := Player{Body: peer.Body{Pos: ground.standingIn(c)}, Grounded: true}
	for aim := c.col - leapColumns; aim <= c.col+leapColumns; aim++ {
		overOwnFloor := left <= aim && aim <= right
		for _, st := range styles {
			if st.runUp > 0 && (aim < c.col && left < c.col || aim > c.col && right > c.col) {
				continue // not at the edge
			}
			if overOwnFloor && !st.drop && (st.jump == 0 || st.runUp > 0 || !ledgeAbove(cell{aim, c.row}, ground)) {
				continue
			}
			l, safe := leap{aim: aim, style: st}.rehearse(standing, rehearsalTime, ground)
			if safe && (l.to.row != c.row || l.to.col < left || l.to.col > right) {
				leaps = keepQuickest(leaps, l)
			}
		}
	}
	return leaps
}

func ledgeAbove(c cell, ground terrain) bool {
	return ground.standable(cell{c.col, c.row - 1}) || ground.standable(cell{c.col, c.row - 2}) || ground.standable(cell{c.col, c.row - 3})
}

func keepQuickest(leaps []leap, l leap) []leap {
	for i, known := range leaps {
		if known.to == l.to {
			if l.ticks < known.ticks {
				leaps[i] = l
			}
			return leaps
		}
	}
	return append(leaps, l)
}
