package core

import (
	"iter"
	"time"

	"github.com/roundtable/roundtable/peer/internal/engine"
)

const (
	// A host gives way only to a rival that stays ahead for this long, so that pulses in flight can land.
	settleFor = 250 * time.Millisecond
	// For this long a new host counts those who have yet to notice it.
	gatherFor = time.Second
	// A room this young gives way to an older one of the same name, whatever their
	// sizes: it was opened on a restarted server before the players were back.
	youngTicks = 15 * engine.TickRate
	// For this long a newcomer's other links may still be opening.
	newFor = 10 * time.Second
	// Two matches are of the same age if they differ by less than this, as pulses are not simultaneous.
	sameAgeTicks = 2 * engine.TickRate
)

// camp is a live host and its followers. Only peers that say so themselves are
// counted, so that one guest cannot make up a majority.
type camp struct {
	host ID
	size int
	// leader is the host, if this peer hears it directly.
	leader *peer
	// origin and tick are those of its match; tick is 0 if unknown.
	origin uint32
	tick   int32
}

// plausibleHost reports whether id is a known peer that has not itself denied hosting.
func (n *Node) plausibleHost(id ID) bool {
	p := n.peer(id)
	return p != nil && p.farewell == staying && (p.hosting() || !n.hears(p))
}

// camps yields the camps around this peer, but for that of the host it follows.
func (n *Node) camps() iter.Seq[camp] {
	return func(yield func(camp) bool) {
		for _, host := range n.peers {
			if !n.plausibleHost(host.ID) || n.guest != nil && n.guest.hostID == host.ID {
				continue
			}
			c, alive := camp{host: host.ID, size: 1}, false
			for _, p := range n.peers {
				if !n.hears(p) || p.pulse.Host != host.ID || !p.pulse.Hears || p == host && !n.reaches(p) {
					continue
				}
				alive = true
				if p == host {
					c.leader = p
				} else {
					c.size++
				}
				if p.pulse.Reign.Host == host.ID {
					c.origin, c.tick = p.pulse.Reign.Origin, p.pulse.Tick
				}
			}
			if alive && !yield(c) {
				return
			}
		}
	}
}

// elder is 1 if c's match is one that this peer's must give way to by age alone,
// -1 if it is the other way round, and otherwise 0.
func (n *Node) elder(c camp) int {
	mine := n.newest.tick
	switch {
	case c.tick == 0 || c.origin == n.newest.room.Reign.Origin:
		return 0
	case mine < firstTick+youngTicks && c.tick > mine+sameAgeTicks:
		return 1
	case c.tick < firstTick+youngTicks && mine > c.tick+sameAgeTicks:
		return -1
	}
	return 0
}

// campToJoin returns the host that a peer with none should follow, or 0. One that
// holds a match follows only its host's heir, or a camp that would win anyway.
func (n *Node) campToJoin() ID {
	group := 1
	for _, p := range n.peers {
		if n.mate(p) {
			group++
		}
	}
	var best camp
	for c := range n.camps() {
		welcome := n.newest.tick == 0 || n.heir(c) || n.elder(c) > 0 || n.elder(c) == 0 && c.size > group
		if welcome && c.size > best.size {
			best = c
		}
	}
	return best.host
}

// betterFirstHost returns the host that a newcomer should move to, or 0. It follows the
// first that it hears, to join quickly, and that may be a guest posing as the host.
func (n *Node) betterFirstHost() ID {
	if n.now >= n.standing.newUntil {
		return 0
	}
	size := 1
	for _, p := range n.peers {
		if n.hears(p) && p.ID != n.guest.hostID && p.pulse.Host == n.guest.hostID {
			size++
		}
	}
	for c := range n.camps() {
		if c.leader != nil && c.size > size {
			return c.host
		}
	}
	return 0
}

func (n *Node) heir(c camp) bool {
	if c.leader == nil || c.leader.pulse.Before != n.guest.hostID {
		return false
	}
	if n.newest.room.Reign.Host != n.guest.hostID {
		return !c.leader.pulse.Provisional // this peer never got the lost host's state, so has no tick to compare
	}
	return c.leader.pulse.Start >= n.newest.tick-mostLostTicks
}

// strength counts this host and its live followers.
func (h *host) strength() int {
	count := 1
	for _, p := range h.n.peers {
		gathering := h.before != 0 && p.pulse.Host == h.before && !p.pulse.Hears && h.n.now-h.startedAt < gatherFor
		if h.n.hears(p) && (p.pulse.Host == h.n.self && p.pulse.Hears || gathering) {
			count++
		}
	}
	return count
}

// meetRivals gives way to a camp that has the better right.
func (h *host) meetRivals() {
	n := h.n
	var contested bool
	var best camp
	for c := range n.camps() {
		contested = true
		if c.size > best.size && h.losesTo(c) {
			best = c
		}
	}
	h.contested = contested
	if best.host != h.rival {
		h.rival, h.rivalSince = best.host, n.now
	}
	settle := settleFor
	if n.standing.provisional {
		settle = urgentPulse // it has no followers whose pulses could be late
	}
	if h.rival != 0 && n.now-h.rivalSince >= settle {
		n.follow(h.rival)
	}
}

func (h *host) losesTo(c camp) bool {
	n, mine := h.n, h.strength()
	senior := h.seniorTo(c.host)
	if elder := n.elder(c); elder != 0 && !senior {
		return elder > 0
	}
	if c.leader == nil {
		return c.size > mine
	}
	theirs := &c.leader.pulse
	if mine == 1 && !theirs.Stalled {
		// A lone host may not be linked to the rival's followers yet. It believes in as many as it
		// is missing, unless the rival has just woken and may be counting old pulses.
		missing := 0
		for _, p := range n.peers {
			if !n.hears(p) && p.farewell == staying {
				missing++
			}
		}
		c.size = max(c.size, min(int(theirs.Strength), c.size+missing))
	}
	// A tie must be one to both, or both might give way.
	if c.size != mine || int(theirs.Strength) != mine {
		return c.size > mine
	}
	own, ahead := n.newest.room.Reign, theirs.Tick-n.newest.tick
	sameAge := -sameAgeTicks <= ahead && ahead <= sameAgeTicks
	switch {
	case n.standing.stalled != theirs.Stalled:
		return n.standing.stalled
	case n.standing.stalled && !sameAge:
		return ahead > 0
	case senior || theirs.Senior:
		return !senior
	case n.standing.provisional != theirs.Provisional:
		return n.standing.provisional
	case own.Origin == theirs.Reign.Origin && own.Term != theirs.Reign.Term:
		return theirs.Reign.Term < own.Term
	case !sameAge:
		return ahead > 0
	}
	return c.host < n.self
}
