package sim

import "time"

type entry struct {
	at time.Duration
	do func()
}

// agenda holds the events to come, the earliest last. Those of one instant happen in the order
// in which they were added. Most events are due soon, so a sorted list beats a heap.
type agenda []entry

func (a *agenda) add(at time.Duration, do func()) {
	list := append(*a, entry{})
	i := len(list) - 1
	for ; i > 0 && list[i-1].at <= at; i-- {
		list[i] = list[i-1]
	}
	list[i], *a = entry{at, do}, list
}

func (a *agenda) hasDue(by time.Duration) bool { return len(*a) > 0 && (*a)[len(*a)-1].at <= by }

func (a *agenda) take() entry {
	next := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return next
}
