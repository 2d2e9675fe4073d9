package contagion

import "github.com/roundtable/roundtable/peer"

const (
	reactionTime = peer.Second / 5
	lookAhead    = peer.Second / 2
	botLean      = peer.Px * 3 / 4 // slower than a person, who can thus outrun it
	// A bot minds the sick, and the well, that are within these gaps.
	sickBerth = 220 * peer.Px
	wellBerth = 70 * peer.Px
	// In one illness out of this many, a bot goes after the players who are well.
	spiteOdds = 3
)

// mind is what a bot keeps between ticks.
type mind struct {
	input    Input
	decideAt peer.Time
	wasSick  bool
	spiteful bool
}

// bot tries standing still and twelve ways to go, and takes the one that looks best.
func bot(s *State, b peer.Brain) Input {
	m, me := peer.Remember[mind](b), &s.Players[b.Seat()]
	if b.Now() < m.decideAt {
		return m.input
	}
	m.decideAt = b.Now() + peer.Time(reactionTime+b.Rand(reactionTime))
	if me.Sick != m.wasSick {
		m.wasSick, m.spiteful = me.Sick, me.Sick && b.Rand(spiteOdds) == 0
	}

	const ways, restlessness = 12, 600
	best, least := peer.Vec{}, m.unease(s, peer.Vec{}, b)-restlessness
	for way := range ways {
		for _, length := range [...]peer.Fixed{botLean / 3, botLean} {
			lean := peer.Angle(way << 16 / ways).Vec(length)
			if unease := m.unease(s, lean, b); unease < least {
				best, least = lean, unease
			}
		}
	}
	m.input = leaning(best)
	return m.input
}

// unease rates the next moments of leaning one way, with everyone else going on as they are.
func (m *mind) unease(s *State, lean peer.Vec, b peer.Brain) (sum int) {
	const stages = 3
	me, among := &s.Players[b.Seat()], obstacles(b.Match)
	pos, stride := me.Pos, lean.Scale(int(topSpeed)*lookAhead/stages, int(peer.Px))
	for stage := 1; stage <= stages; stage++ {
		pos, _ = confine(pos.Add(stride), among)
		nearestPrey := 0
		for i, other := range s.everyone {
			if i == b.Seat() {
				continue
			}
			apart := gap(pos, roaming.Clamp(other.Pos.Add(other.Vel.Scale(stage*lookAhead, stages))))
			switch {
			case !m.spiteful && me.Sick != other.Sick && !me.Immune:
				sum += crowding(apart, sickBerth) + 20*crowding(apart, wellBerth)
			case m.spiteful && !other.Sick && !other.Immune:
				nearestPrey = max(nearestPrey, appeal(i, apart))
			default:
				sum += crowding(apart, wellBerth) / 2
			}
		}
		sum -= nearestPrey
	}
	return sum
}

// crowding grows with the square of how far a gap falls short of a berth.
func crowding(gap, berth peer.Fixed) int {
	short := max(berth-gap, 0).Int()
	return short * short
}

// appeal rates a disc as prey: the nearer the better, and players before wanderers.
func appeal(disc int, gap peer.Fixed) int {
	closeness := 2*fieldWidth - gap.Int()
	if disc < peer.Seats {
		closeness += fieldWidth / 2
	}
	return 100 * closeness
}
