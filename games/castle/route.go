package castle

import "slices"

// These bound the work of one search, so that a bot never stalls its host.
const (
	surveysPerSearch = 3
	placesPerSearch  = 2000
	leapPenalty      = 12 // in ticks: a walk is better than a jump that is barely quicker
)

// An atlas holds the leaps from each place that a bot has surveyed so far.
type atlas map[cell][]leap

// A waypoint is a place that a search has reached.
type waypoint struct {
	at       cell
	ticks    int // from the start
	estimate int // ticks, plus a guess at the rest of the way
	via      leap
	previous *waypoint
}

// guess estimates the ticks from one cell to another.
func guess(from, to cell) int {
	return strideTicks*max(from.col-to.col, to.col-from.col) + strideTicks/2*max(from.row-to.row, to.row-from.row)
}

// route searches (A*) for the leaps from one place to another. Failing that, it
// leads to the most promising place not yet surveyed; and if there is none, it
// leads as near as can be and reports that the goal is out of reach.
func (a atlas) route(from, goal cell, ground terrain) (leaps []leap, outOfReach bool) {
	start := &waypoint{at: from}
	open, quickest := []*waypoint{start}, map[cell]int{from: 0}
	nearest, surveys := start, 0
	for len(open) > 0 {
		w := open[len(open)-1]
		open = open[:len(open)-1]
		if w.ticks > quickest[w.at] {
			continue
		}
		if guess(w.at, goal) < guess(nearest.at, goal) {
			nearest = w
		}
		if w.at == goal || len(quickest) > placesPerSearch {
			return nearest.leaps(), false
		}
		if _, known := a[w.at]; !known {
			if surveys++; surveys > surveysPerSearch {
				return w.leaps(), false
			}
			a[w.at] = leapsFrom(w.at, ground)
		}
		for _, l := range a[w.at] {
			ticks := w.ticks + l.ticks
			if !l.isStride(w.at) {
				ticks += leapPenalty
			}
			if known, ok := quickest[l.to]; ok && known <= ticks {
				continue
			}
			quickest[l.to] = ticks
			next := &waypoint{l.to, ticks, ticks + guess(l.to, goal), l, w}
			// The best waypoint is kept last.
			i, _ := slices.BinarySearchFunc(open, next, func(a, b *waypoint) int { return b.estimate - a.estimate })
			open = slices.Insert(open, i, next)
		}
	}
	return nearest.leaps(), true
}

func (w *waypoint) leaps() []leap {
	var leaps []leap
	for ; w.previous != nil; w = w.previous {
		leaps = append(leaps, w.via)
	}
	slices.Reverse(leaps)
	return leaps
}

// forget drops a leap that turned out not to work.
func (a atlas) forget(from cell, l leap) {
	a[from] = slices.DeleteFunc(a[from], func(known leap) bool { return known == l })
}
