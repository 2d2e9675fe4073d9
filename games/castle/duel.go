package castle

import "github.com/roundtable/roundtable/peer"

const (
	duelRange   = 48 * peer.Px
	duelSpacing = 20 * peer.Px
)

// duel keeps a sword's length from a foe. It reports false if a brink is in the way.
func duel(me *Player, gap peer.Fixed, foeSwungAt peer.Time, b peer.Brain) (Input, bool) {
	ground, toward := terrainOf(b.Level()), sign(gap)
	if toward == 0 {
		toward = direction(me.Body)
	}
	open := func(side peer.Fixed) bool {
		return ground.standable(ground.cellAt(me.Pos.Add(peer.Vec{X: side * bodySize.X, Y: 4 * peer.Px})))
	}
	recovering := b.Now()-me.SwungAt > strikeEnd && b.Now()-me.SwungAt < swingTime
	// A foe who swings without pause is safe to approach only just after a blow.
	foeSwing := b.Now() - foeSwungAt
	blowIsDue := foeSwing < strikeStart || foeSwing > swingTime-strikeEnd && foeSwing <= swingTime
	switch {
	case blowIsDue && gap.Abs() > swordReach+bodySize.X:
		return Input{}, true
	case recovering && open(-toward):
		return Input{X: int8(-toward)}, true
	case gap.Abs() > duelSpacing:
		return Input{X: int8(toward)}, open(toward)
	case direction(me.Body) != toward:
		return Input{X: int8(toward)}, true
	}
	return Input{}, true
}

// wantsToSwing strikes at a foe that is about in reach, after a person's reaction time.
func (m *mind) wantsToSwing(s *State, b peer.Brain) bool {
	me, now, ground := &s.Players[b.Seat()], b.Now(), terrainOf(b.Level())
	near := func(foe peer.Body) bool {
		const lookAhead = 8
		soon := foe.Pos.Add(peer.Vec{X: (foe.Vel.X - me.Vel.X) * lookAhead})
		return me.reaches(foe.Pos, 0, now, ground) || me.reaches(soon, 0, now, ground)
	}
	threatened := false
	for seat := range b.Players() {
		p := &s.Players[seat]
		threatened = threatened || seat != b.Seat() && p.vulnerable(now) && near(p.Body)
	}
	for i := range s.Demons {
		threatened = threatened || s.Demons[i].alive() && near(s.Demons[i].Body)
	}
	if m.swingAt == 0 && threatened && now-me.SwungAt >= swingTime {
		m.swingAt = now + peer.Time(2+b.Rand(12))
	}
	if m.swingAt == 0 || now < m.swingAt {
		return false
	}
	m.swingAt = 0
	return true
}
