package builder

import (
	"slices"
	"strconv"

	"github.com/roundtable/roundtable/peer"
)

const (
	starReach  = 22 * peer.Px
	starPause  = 3 * peer.Second / 2
	starsToWin = 5
)

func join(s *State, seat int, t peer.Tick) {
	start := peer.V(fieldWidth/2+[...]int{0, -120, 120, -240, 240}[seat], fieldHeight-playerSide/2)
	s.Players[seat].Body = t.BodyAt(s.World.roomNear(start))
}

func leave(s *State, seat int, _ peer.Tick) {
	for _, plank := range s.Players[seat].Planks {
		s.World.takeDown(plank)
	}
}

func applyEdit(s *State, _ int, e Edit, t peer.Tick) error {
	area := e.Area.tidy()
	if area.empty() || e.Cut && !s.World.blocks(area) {
		return nil
	}
	change, event := s.World.build, uint8(eventBuild)
	if e.Cut {
		change, event = s.World.cut, eventCut
	}
	if err := change(area); err != nil {
		return err
	}
	t.Emit(event, area.rect().Min, area.width()<<16|area.height())
	unbury(s, t)
	return nil
}

// unbury moves players and the star out of platforms.
func unbury(s *State, t peer.Tick) {
	for seat := range t.Players() {
		p := &s.Players[seat]
		if room := s.World.roomNear(p.Pos); room != p.Pos {
			p.Body, p.Grounded = t.BodyAt(room), false
		}
	}
	if s.Star.ShownAt != 0 {
		s.Star.Pos = s.World.roomNear(s.Star.Pos)
	}
}

// plank is the command by which a bot builds a step. It can harm nothing: it
// goes only into free air, and takes the place of that bot's oldest plank.
type plank struct{ X, Y int16 }

const plankWidth, plankHeight = 56, 6

func (p plank) area() Platform {
	return between(int(p.X)-plankWidth/2, int(p.Y), int(p.X)+plankWidth/2, int(p.Y)+plankHeight)
}

// fits reports whether the plank is whole and would touch no platform or player.
func (p plank) fits(s *State, m peer.Match) bool {
	area := p.area()
	margin := area.rect().Inset(-peer.Px)
	for seat := range m.Players() {
		if s.Players[seat].box().Overlaps(margin) {
			return false
		}
	}
	return area.width() == plankWidth && area.height() == plankHeight && !s.World.blocks(pixelsOf(margin))
}

func layPlank(s *State, seat int, p plank, t peer.Tick) error {
	// The last slots are left for people.
	if !p.fits(s, t.Match) || s.World.count() > maxPlatforms-100 {
		return nil
	}
	planks := &s.Players[seat].Planks
	s.World.takeDown(planks[0])
	copy(planks[:], planks[1:])
	planks[len(planks)-1] = p.area()
	return applyEdit(s, seat, Edit{Area: p.area()}, t)
}

// takeDown removes a plank, unless someone has since cut it or built on to it.
func (w *World) takeDown(plank Platform) {
	if i := slices.Index(w.Platforms[:], plank); i >= 0 {
		w.Platforms[i] = Platform{}
	}
}

func rules(s *State, t peer.Tick) {
	switch {
	case t.Setting("star") != 0:
		s.Star = Star{}
	case s.Star.ShownAt == 0:
		placeStar(s, t)
	case t.Now() == s.Star.ShownAt:
		showStar(s, t)
	case s.starShown(t.Match):
		catchStar(s, t)
	}
}

// placeStar picks, of a few places too high for a jump from the floor, the one furthest from any player.
func placeStar(s *State, t peer.Tick) {
	var best peer.Vec
	bestGap := peer.Fixed(-1)
	for range 3 {
		at, gap := peer.V(40+t.Rand(fieldWidth-80), 70+t.Rand(fieldHeight-220)), far
		for seat := range t.Players() {
			gap = min(gap, s.Players[seat].Pos.Sub(at).Len())
		}
		if gap > bestGap {
			best, bestGap = at, gap
		}
	}
	s.Star = Star{s.World.roomNear(best), t.Now() + starPause}
}

// showStar also begins a new race, if the last star won one.
func showStar(s *State, t peer.Tick) {
	t.Emit(eventStarShown, s.Star.Pos, 0)
	if s.winner() >= 0 {
		for seat := range s.Players {
			s.Players[seat].Stars = 0
		}
	}
}

func catchStar(s *State, t peer.Tick) {
	for seat := range t.Players() {
		p := &s.Players[seat]
		if !p.Pos.Near(s.Star.Pos, starReach) {
			continue
		}
		p.Stars++
		t.Emit(eventStar, s.Star.Pos, seat)
		placeStar(s, t)
		if p.Stars == starsToWin {
			t.Announce(t.Name(seat) + " is first to " + strconv.Itoa(starsToWin) + " stars")
			s.Star.ShownAt += 2 * starPause
		}
		return
	}
}

// winner returns the seat that has just won the race, or -1.
func (s *State) winner() int {
	return slices.IndexFunc(s.Players[:], func(p Player) bool { return p.Stars >= starsToWin })
}
