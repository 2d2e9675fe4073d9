package contagion

import "github.com/roundtable/roundtable/peer"

const (
	sickTime = 10 * peer.Second
	// lullTime passes with no one sick before the next outbreak, so that players see the last one end.
	lullTime = 2 * peer.Second
)

// immuneTimes follow the options of the setting "immunity".
var immuneTimes = [...]peer.Time{0, 5 * peer.Second, 20 * peer.Second}

func immuneTime(m peer.Match) peer.Time { return immuneTimes[m.Setting("immunity")] }

func start(s *State, t peer.Tick) { s.OutbreakAt = t.Now() + lullTime }

func rules(s *State, t peer.Tick) {
	keepPopulation(s, t)
	wander(s, t)
	wasSick := sickCount(s) > 0
	heal(s, t)
	spread(s, t)
	switch {
	case sickCount(s) > 0:
	case wasSick:
		s.OutbreakAt = t.Now() + lullTime
	case t.Now() >= s.OutbreakAt:
		breakOut(s, t)
	}
	keepRecords(s, t)
}

func sickCount(s *State) (count int) {
	for _, d := range s.everyone {
		if d.Sick {
			count++
		}
	}
	return count
}

func (d *Disc) fallSick(now peer.Time) { d.Sick, d.Immune, d.Since = true, false, now }

func breakOut(s *State, t peer.Tick) {
	var present []int
	for i := range s.everyone {
		present = append(present, i)
	}
	first := present[t.Rand(len(present))]
	s.disc(first).fallSick(t.Now())
	t.Emit(eventOutbreak, s.disc(first).Pos, first)
}

func heal(s *State, t peer.Tick) {
	for i, d := range s.everyone {
		if d.Sick && t.Now()-d.Since >= sickTime {
			d.Sick, d.Immune, d.Since = false, true, t.Now()
			t.Emit(eventRecovery, d.Pos, i)
		}
		d.Immune = d.Immune && t.Now()-d.Since < immuneTime(t.Match)
	}
}

// spread judges a touch by what a player saw: the one who stands to catch it, or
// else the one who gives it. So a dodge that was clean on screen is clean.
func spread(s *State, t peer.Tick) {
	for seat := range t.Players() {
		me, seen := &s.Players[seat].Disc, peer.Seen(s, seat, t)
		for i, other := range s.everyone {
			shown := seen.disc(i)
			switch {
			case i == seat || !shown.Present || !touching(me, shown):
			case !me.Sick && shown.Sick:
				infect(s, i, seat, t)
			case i >= peer.Seats && !other.Sick:
				infect(s, seat, i, t)
			}
		}
	}
	for giver := peer.Seats; giver < discs; giver++ {
		for catcher := peer.Seats; catcher < discs; catcher++ {
			if touching(s.disc(giver), s.disc(catcher)) {
				infect(s, giver, catcher, t)
			}
		}
	}
}

// infect passes the illness on, if the one has it and the other can catch it.
func infect(s *State, giver, catcher int, t peer.Tick) {
	from, to := s.disc(giver), s.disc(catcher)
	if !from.Sick || !to.Present || to.Sick || to.Immune {
		return
	}
	to.fallSick(t.Now())
	if giver < peer.Seats {
		s.Players[giver].Infected++
	}
	t.Emit(eventInfection, from.Pos.Add(to.Pos).Scale(1, 2), giver*discs+catcher)
}
