package castle

import "github.com/roundtable/roundtable/peer"

const (
	fullHealth  = 100
	swordDamage = 25
	swordUses   = 5
	swordReturn = 5 * peer.Second

	// A swing winds up, strikes, and recovers; these count ticks from its start.
	strikeStart = 3
	strikeEnd   = 9
	swingTime   = 24

	swordReach = 26 * peer.Px
	shoveReach = 16 * peer.Px
	// Frames fall between ticks, so a graze on screen can be this far off at every tick.
	grazeMargin = 3 * peer.Px
)

var knockback = peer.Vec{X: 3 * peer.Px, Y: -9 * peer.Px / 4}

// wield starts a swing when one is asked for. It is part of Move, so it shows at once.
func (p *Player) wield(held bool, seat int, t peer.Tick) {
	now := t.Now()
	if held && !p.SwingHeld {
		p.SwingBy = now + pressBuffer
	}
	p.SwingHeld = held
	if (!held && now > p.SwingBy) || now-p.SwungAt < swingTime {
		return
	}
	p.SwungAt, p.Struck, p.ProtectedUntil = now, 0, 0
	if p.Uses > 0 {
		t.Emit(eventSwing, p.Pos, seat)
	} else {
		t.Emit(eventShove, p.Pos, seat)
	}
}

func (p *Player) striking(now peer.Time) bool {
	return now-p.SwungAt >= strikeStart && now-p.SwungAt < strikeEnd
}

// armed reports whether p fights with a sword. One that breaks finishes its swing.
func (p *Player) armed(now peer.Time) bool {
	return p.Uses > 0 || p.Struck != 0 && p.SwordBackAt-swordReturn >= p.SwungAt && now-p.SwungAt < strikeEnd
}

// reaches reports whether p's blow would come within margin of a body at pos.
func (p *Player) reaches(pos peer.Vec, margin peer.Fixed, now peer.Time, ground terrain) bool {
	reach := shoveReach
	if p.armed(now) {
		reach = swordReach
	}
	middle := p.Pos.Add(peer.Vec{X: direction(p.Body) * reach / 2, Y: -3 * peer.Px})
	blow := middle.Around(peer.Vec{X: reach, Y: 26 * peer.Px})
	return blow.Overlaps(pos.Around(bodySize).Inset(-margin)) && ground.inSight(p.Pos, pos)
}

func (p *Player) vulnerable(now peer.Time) bool { return !p.Dead && now >= p.ProtectedUntil }

func (p *Player) hurt(damage int8, now peer.Time) {
	p.Health, p.HurtAt = max(p.Health-damage, 0), now
}

func (p *Player) knock(toward peer.Fixed) {
	p.Vel = peer.Vec{X: toward * knockback.X, Y: knockback.Y}
	p.Grounded, p.Rising = false, false
}

// strike judges one tick of seat's swing against the world that was on that
// player's screen. A broken sword leaves a shove, which knocks back and does no harm.
func strike(s *State, seat int, t peer.Tick) {
	p, now, ground := &s.Players[seat], t.Now(), terrainOf(t.Level())
	if p.Dead || !p.striking(now) {
		return
	}
	seen, struckBefore := peer.Seen(s, seat, t), p.Struck
	var damage int8
	if p.armed(now) {
		damage = swordDamage
	}
	lands := func(bit int, pos peer.Vec) bool {
		if p.Struck&(1<<bit) != 0 || !p.reaches(pos, grazeMargin, now, ground) {
			return false
		}
		p.Struck |= 1 << bit
		return true
	}
	for other := range t.Players() {
		victim, was := &s.Players[other], &seen.Players[other]
		if other != seat && victim.vulnerable(now) && victim.Life == was.Life && lands(other, was.Pos) {
			victim.hurt(damage, now)
			victim.knock(direction(p.Body))
			victim.Attacker, victim.AttackedAt = int8(seat), now
			t.Emit(eventHit, victim.Pos, int(damage))
		}
	}
	for i := range s.Demons {
		victim, was := &s.Demons[i], &seen.Demons[i]
		if victim.alive() && was.alive() && lands(peer.Seats+i, was.Pos) {
			victim.takeBlow(damage, direction(p.Body), seat, t)
		}
	}
	if struckBefore == 0 && p.Struck != 0 && p.Uses > 0 {
		p.wearSword(seat, t)
	}
}

func (p *Player) wearSword(seat int, t peer.Tick) {
	if p.Uses--; p.Uses > 0 {
		return
	}
	t.Emit(eventBreak, p.Pos.Add(peer.Vec{X: direction(p.Body) * swordReach / 2}), seat)
	// A use picked up while waiting for the sword does not make the wait longer.
	if p.SwordBackAt == 0 {
		p.SwordBackAt = t.Now() + swordReturn
	}
}

func (p *Player) mendSword(seat int, t peer.Tick) {
	if !p.Dead && p.SwordBackAt != 0 && t.Now() >= p.SwordBackAt {
		p.Uses, p.SwordBackAt = swordUses, 0
		t.Emit(eventMend, p.Pos, seat)
	}
}
