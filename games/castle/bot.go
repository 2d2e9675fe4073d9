package castle

import "github.com/roundtable/roundtable/peer"

const (
	replanTime = 12
	shunTime   = 6 * peer.Second // how long a goal that is out of reach is ignored
	lineUpTime = peer.Second     // a leap that cannot be started in this time is given up
)

// A mind is what a bot keeps between ticks.
type mind struct {
	atlas   atlas
	shunned map[int]peer.Time // by goal id, until when
	goal    goal

	from      cell // where the route starts
	route     []leap
	replanAt  peer.Time
	waited    int // ticks spent lining up for route[0]
	leap      leap
	leapTicks int // into leap; 0 when there is none
	swingAt   peer.Time
}

// A goal is a foe to fight or a place to go.
type goal struct {
	id      int
	pos     peer.Vec
	foe     bool
	swungAt peer.Time // a rival's last swing
}

func bot(s *State, b peer.Brain) Input {
	m, me := peer.Remember[mind](b), &s.Players[b.Seat()]
	if m.atlas == nil {
		m.atlas, m.shunned = atlas{}, map[int]peer.Time{}
	}
	if me.Dead || s.Round.Over {
		m.leapTicks = 0
		return Input{}
	}
	m.goal = m.choose(s, b)
	in := m.travel(me, b)
	in.Swing = m.wantsToSwing(s, b)
	return in
}

// choose picks the nearest thing worth going to.
func (m *mind) choose(s *State, b peer.Brain) goal {
	me, now, ground := &s.Players[b.Seat()], b.Now(), terrainOf(b.Level())
	best, least := goal{id: nobody, pos: me.Pos}, peer.Fixed(1<<31-1)
	id := 0
	consider := func(available bool, pos peer.Vec, foe bool, reluctance peer.Fixed) {
		id++
		if !available || now < m.shunned[id] {
			return
		}
		cost := (pos.X - me.Pos.X).Abs() + 2*(pos.Y-me.Pos.Y).Abs() + reluctance
		if id == m.goal.id {
			cost -= 60 * peer.Px // or it would dither between two
		}
		if cost < least {
			best, least = goal{id: id, pos: pos, foe: foe}, cost
		}
	}
	armed := me.Uses > 0
	for seat := range s.Players {
		p := &s.Players[seat]
		consider(armed && seat != b.Seat() && b.Seated(seat) && p.vulnerable(now), p.Pos, true, 0)
		if best.id == id {
			best.swungAt = p.SwungAt
		}
	}
	for i := range s.Demons {
		consider(armed && s.Demons[i].alive(), s.Demons[i].Pos, true, 50*peer.Px)
	}
	// With nothing better to do, or no sword to do it with, it tours the spawn points.
	spawns := ground.ObjectsOf("spawn")
	haunt := spawns[(int(now)/(2*peer.Second)+b.Seat())%len(spawns)]
	consider(true, ground.start(haunt), false, 1<<28)
	for it := range pickups(s, b.Match) {
		consider(me.wants(it.kind), it.pos, false, 2*peer.Fixed(me.Health)*peer.Px)
	}
	return best
}

func (m *mind) travel(me *Player, b peer.Brain) Input {
	ground := terrainOf(b.Level())
	if m.leapTicks > 0 {
		landed := me.Grounded && m.leapTicks > m.leap.style.runUp &&
			(m.leap.style != style{} || ground.below(me.Pos) != m.from || m.leapTicks > m.leap.ticks)
		if !landed && b.Now()-me.HurtAt > reelTime {
			m.leapTicks++
			return m.leap.input(me, m.leapTicks-1, ground)
		}
		m.leapTicks = 0
	}
	if !me.Grounded {
		return m.fallSafely(me, b.Now(), ground)
	}
	gap := m.goal.pos.Sub(me.Pos)
	if m.goal.foe && gap.X.Abs() < duelRange && gap.Y.Abs() < bodySize.Y/2 && ground.inSight(me.Pos, m.goal.pos) {
		if in, ok := duel(me, gap.X, m.goal.swungAt, b); ok {
			return in
		}
	}
	return m.follow(me, b.Now(), ground)
}

// follow takes the next step of the route to the goal.
func (m *mind) follow(me *Player, now peer.Time, ground terrain) Input {
	here := ground.below(me.Pos)
	if len(m.route) > 0 && m.route[0].to == here {
		m.from, m.route, m.waited = here, m.route[1:], 0
	}
	if here != m.from || now >= m.replanAt {
		m.plan(here, now, ground)
	}
	if len(m.route) == 0 {
		return m.arrive(me, here, ground)
	}
	next := m.route[0]
	if next.isStride(here) {
		return Input{X: int8(next.to.col - here.col)}
	}
	// Leap as soon as it would work from here, and until then line up where it was rehearsed.
	if try, safe := next.rehearse(*me, now, ground); safe && try.to == next.to {
		m.leap, m.leapTicks, m.waited = try, 1, 0
		return next.input(me, 0, ground)
	}
	if m.waited++; m.waited > lineUpTime {
		m.atlas.forget(here, next)
		m.route, m.waited = nil, 0
	}
	return Input{X: lineUp(me, ground.middle(here).X)}
}

// lineUp creeps to within a pixel of x.
func lineUp(me *Player, x peer.Fixed) int8 {
	if gap := x - me.Pos.X; me.Vel.X == 0 && gap.Abs() > peer.Px/2 {
		return int8(sign(gap))
	}
	return steer(me, x)
}

func (m *mind) plan(here cell, now peer.Time, ground terrain) {
	if here != m.from {
		m.waited = 0
	}
	var outOfReach bool
	m.route, outOfReach = m.atlas.route(here, ground.below(m.goal.pos), ground)
	m.from, m.replanAt = here, now+replanTime
	if outOfReach && len(m.route) == 0 {
		m.shunned[m.goal.id] = now + shunTime
	}
}

// arrive covers the last few pixels, and jumps for an item that hangs overhead.
func (m *mind) arrive(me *Player, here cell, ground terrain) Input {
	if ground.below(m.goal.pos) != here {
		return Input{}
	}
	if height := me.Pos.Y - m.goal.pos.Y; !m.goal.foe && height > bodySize.Y/2 && !me.JumpHeld {
		m.leap, m.leapTicks = leap{aim: here.col, style: style{jump: 30}}, 1
		m.shunned[m.goal.id] = m.replanAt + shunTime // one try: it may hang too high
		return Input{Jump: true}
	}
	return Input{X: steer(me, m.goal.pos.X)}
}

// fallSafely steers a fall that was not planned to the nearest safe floor.
func (m *mind) fallSafely(me *Player, now peer.Time, ground terrain) Input {
	col := ground.cellAt(me.Pos).col
	for _, aside := range [...]int{0, -1, 1, -2, 2, -3, 3} {
		if l, safe := (leap{aim: col + aside}).rehearse(*me, now, ground); safe {
			return l.input(me, 0, ground)
		}
	}
	return Input{X: int8(direction(me.Body))}
}
