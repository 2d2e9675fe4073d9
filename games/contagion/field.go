package contagion

import (
	"slices"

	"github.com/roundtable/roundtable/peer"
)

const fieldWidth, fieldHeight = 980, 750

var (
	field = peer.R(0, 0, fieldWidth, fieldHeight)
	// roaming is where the middle of a disc may be.
	roaming = field.Inset(radius)
)

// obstacle is all that lies within reach of its core: a pond around a point, or a hedge along a line.
type obstacle struct {
	core  peer.Rect
	reach peer.Fixed
}

func pond(x, y, size int) obstacle { return obstacle{peer.R(x, y, 0, 0), peer.Fixed(size) * peer.Px} }

func hedge(x, y, width, height int) obstacle {
	return obstacle{peer.R(x, y, width, height), 22 * peer.Px}
}

// places follow the options of the setting "place". Every gap is wider than a
// disc or closed, so being pushed out of one obstacle never means into another.
var places = [...][]obstacle{
	{pond(490, 375, 66), hedge(180, 180, 110, 0), hedge(690, 570, 110, 0), hedge(790, 170, 0, 90), hedge(190, 490, 0, 90)},
	{hedge(490, 0, 0, 250), hedge(490, 500, 0, 250), pond(230, 250, 44), pond(750, 500, 44)},
	{},
}

func obstacles(m peer.Match) []obstacle { return places[m.Setting("place")] }

// away returns the way from the obstacle's core to pos.
func (o obstacle) away(pos peer.Vec) peer.Vec { return pos.Sub(o.core.Clamp(pos)) }

func (o obstacle) blocks(pos peer.Vec) bool { return o.away(pos).Near(peer.Vec{}, o.reach+radius-1) }

// confine returns the nearest place to pos where a disc fits, and the way that it was pushed.
func confine(pos peer.Vec, among []obstacle) (free, pushed peer.Vec) {
	free = pos
	for _, o := range among {
		if o.blocks(free) {
			free = o.core.Clamp(free).Add(o.away(free).WithLen(o.reach + radius))
			pushed = o.away(free)
		}
	}
	return roaming.Clamp(free), pushed
}

// gap returns the distance between the rims of two discs, which is negative if they overlap.
func gap(a, b peer.Vec) peer.Fixed { return a.Sub(b).Len() - 2*radius }

// nearestGap returns the gap between a disc at pos and the nearest one, leaving out the disc numbered self.
func nearestGap(s *State, pos peer.Vec, self int) peer.Fixed {
	nearest := fieldWidth * peer.Px
	for i, d := range s.everyone {
		if i != self && d.Pos.Near(pos, nearest+2*radius) {
			nearest = gap(pos, d.Pos)
		}
	}
	return nearest
}

const (
	placeTries = 200
	elbowRoom  = 60 * peer.Px
)

// freePlace returns a random place with elbow room, or the roomiest of those that it tried.
func freePlace(s *State, among []obstacle, random func(n int) int) peer.Vec {
	best, bestGap := roaming.Min, -3*radius // no place has an obstacle in that corner
	for try := 0; try < placeTries && bestGap < elbowRoom; try++ {
		size := roaming.Size()
		pos := roaming.Min.Add(peer.V(random(size.X.Int()+1), random(size.Y.Int()+1)))
		if slices.ContainsFunc(among, func(o obstacle) bool { return o.blocks(pos) }) {
			continue
		}
		if room := nearestGap(s, pos, -1); room > bestGap {
			best, bestGap = pos, room
		}
	}
	return best
}
