package castle

import "github.com/roundtable/roundtable/peer"

const (
	maxDemons   = 16
	demonHealth = 2 * swordDamage
	clawDamage  = 15

	patrolSpeed = peer.Px / 2
	chaseSpeed  = 9 * peer.Px / 8 // slower than a fighter, who can always run
	sightRange  = 112 * peer.Px
	sightHeight = 30 * peer.Px
	pounceRange = 44 * peer.Px

	crouchTime  = 26
	restTime    = 40
	clawPause   = 30 // a player who was just hurt is not clawed again
	demonReturn = 12 * peer.Second
)

var pounce = peer.Vec{X: 5 * peer.Px / 2, Y: -2 * peer.Px}

type mood uint8

const (
	absent mood = iota
	patrolling
	chasing
	crouching // the warning before a pounce
	pouncing
	reeling
	resting
)

type demon struct {
	peer.Body
	Health   int8
	Attacker int8 // the seat that gets the point if a hazard finishes it
	Mood     mood
	Since    peer.Time
}

func (d *demon) alive() bool { return d.Mood != absent }

func (d *demon) become(m mood, now peer.Time) {
	if d.Mood != m {
		d.Mood, d.Since = m, now
	}
}

func (d *demon) rise(index int, t peer.Tick) {
	ground := terrainOf(t.Level())
	pos := ground.start(ground.ObjectsOf("demon")[index])
	*d = demon{Body: t.BodyAt(pos), Health: demonHealth, Attacker: nobody, Mood: resting, Since: t.Now()}
	face(&d.Body, ground.size().X/2-pos.X)
}

func (d *demon) takeBlow(damage int8, toward peer.Fixed, seat int, t peer.Tick) {
	d.Health, d.Attacker = max(d.Health-damage, 0), int8(seat)
	d.Mood, d.Since = reeling, t.Now()
	d.Vel = peer.Vec{X: toward * knockback.X / 2, Y: knockback.Y}
	face(&d.Body, -toward)
	t.Emit(eventHit, d.Pos, int(damage))
}

func runDemons(s *State, t peer.Tick) {
	ground := terrainOf(t.Level())
	for i := range ground.ObjectsOf("demon") {
		d := &s.Demons[i]
		switch {
		case !d.alive():
			if t.Now()-d.Since >= demonReturn {
				d.rise(i, t)
			}
		case d.Health == 0 || ground.harmAt(d.Pos) > 0 || ground.fellOut(d.Pos):
			d.perish(s, t)
		default:
			d.think(s, t)
			d.Vel.Y = min(d.Vel.Y+gravity, fallSpeed)
			landed := ground.slide(&d.Body, false)&peer.SideBottom != 0
			if landed && (d.Mood == pouncing || d.Mood == reeling) {
				d.become(resting, t.Now())
			}
			claw(s, i, t)
		}
	}
}

func (d *demon) perish(s *State, t peer.Tick) {
	if d.Attacker != nobody {
		slayer := &s.Players[d.Attacker]
		slayer.Slain++
		slayer.score(demonPoints, t.Now())
	}
	t.Emit(eventSlay, d.Pos, int(d.Attacker))
	d.Vel = peer.Vec{}
	d.become(absent, t.Now())
}

func (d *demon) think(s *State, t peer.Tick) {
	now := t.Now()
	switch d.Mood {
	case patrolling, chasing:
		d.hunt(s, t)
	case crouching:
		if now-d.Since >= crouchTime {
			d.Vel = peer.Vec{X: direction(d.Body) * pounce.X, Y: pounce.Y}
			d.become(pouncing, now)
		}
	case pouncing:
		// It pulls up at a brink, or every demon would end up on the lowest floor.
		if !d.canAdvance(terrainOf(t.Level()), 1) {
			d.Vel.X = 0
		}
	case resting:
		d.Vel.X = 0
		if now-d.Since >= restTime {
			d.Attacker = nobody
			d.become(patrolling, now)
		}
	}
}

func (d *demon) hunt(s *State, t peer.Tick) {
	ground := terrainOf(t.Level())
	prey := d.prey(s, t)
	if prey == nil {
		d.become(patrolling, t.Now())
		if !d.canAdvance(ground, 0) {
			face(&d.Body, -direction(d.Body))
		}
		d.walk(patrolSpeed, ground)
		return
	}
	face(&d.Body, prey.Pos.X-d.Pos.X)
	if d.Pos.Near(prey.Pos, pounceRange) {
		d.Vel.X = 0
		d.become(crouching, t.Now())
		t.Emit(eventGrowl, d.Pos, 0)
		return
	}
	d.become(chasing, t.Now())
	d.walk(chaseSpeed, ground)
}

func (d *demon) walk(speed peer.Fixed, ground terrain) {
	d.Vel.X = 0
	if d.canAdvance(ground, 0) {
		d.Vel.X = direction(d.Body) * speed
	}
}

// canAdvance reports whether there is safe floor just ahead, at most drop rows down.
func (d *demon) canAdvance(ground terrain, drop int) bool {
	ahead := ground.cellAt(d.Pos.Add(peer.Vec{X: direction(d.Body) * (bodySize.X/2 + peer.Px), Y: bodySize.Y/2 - peer.Px}))
	return ground.standable(ahead) || ground.standable(cell{ahead.col, ahead.row + drop})
}

// prey returns the nearest player that d can see, or nil.
func (d *demon) prey(s *State, t peer.Tick) (nearest *Player) {
	distance := sightRange
	for seat := range t.Players() {
		p := &s.Players[seat]
		gap := p.Pos.Sub(d.Pos)
		if p.vulnerable(t.Now()) && gap.X.Abs() < distance && gap.Y.Abs() < sightHeight && terrainOf(t.Level()).inSight(d.Pos, p.Pos) {
			nearest, distance = p, gap.X.Abs()
		}
	}
	return nearest
}

// claw hurts those whom a demon pounced on. That is judged on the victim's
// screen, so a pounce that was seen to miss does miss.
func claw(s *State, index int, t peer.Tick) {
	d, now := &s.Demons[index], t.Now()
	if d.Mood != pouncing && d.Mood != resting {
		return
	}
	for seat := range t.Players() {
		p := &s.Players[seat]
		if !p.vulnerable(now) || now-p.HurtAt < clawPause || !p.Pos.Near(d.Pos, sightRange) {
			continue
		}
		was := &peer.Seen(s, seat, t).Demons[index]
		if was.Mood == pouncing && was.Pos.Around(bodySize).Inset(-2*peer.Px).Overlaps(p.Pos.Around(bodySize)) {
			p.hurt(clawDamage, now)
			p.knock(direction(was.Body))
			t.Emit(eventHit, p.Pos, clawDamage)
		}
	}
}
