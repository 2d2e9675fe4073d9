package election

import (
	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/core/mesh"
	"github.com/roundtable/roundtable/peer/internal/time"
)

const (
	// A host gives way only to a rival that stays ahead for this long, so that heartbeats in flight can land.
	settleFor = 250 * time.Millisecond
	// For this long a new host also counts the survivors who have yet to notice it.
	gatherFor = time.Second
	// Two hosts that are still tied after this long disagree about whether their matches are of the same age.
	stalemateAfter = time.Second
)

// ownSize counts this host and its live followers.
func (e *Election) ownSize() int {
	h, size := e.hosting, 1
	for _, p := range e.peers {
		gathering := h.predecessor != 0 && p.says.Host == h.predecessor && !p.says.Hears && e.now()-h.startedAt < gatherFor
		if e.counts(p) && (p.says.Host == e.self && p.says.Hears || gathering) {
			size++
		}
	}
	return size
}

// meetRivals has a host give way to a partition that has the better right.
func (e *Election) meetRivals(f *match.Frame) Verdict {
	h := e.hosting
	var best partition
	h.contested = false
	for other := range e.partitions {
		h.contested = true
		if other.size > best.size && e.losesTo(other, f) {
			best = other
		}
	}
	if !h.contested {
		h.uncontestedAt = e.now()
	}
	if best.host != h.rival {
		h.rival, h.rivalSince = best.host, e.now()
	}
	settle := settleFor
	if e.provisional {
		settle = urgentInterval // it has no followers whose heartbeats could be late
	}
	if h.rival != 0 && e.now()-h.rivalSince >= settle {
		return follow(h.rival)
	}
	return Verdict{}
}

func (e *Election) losesTo(other partition, f *match.Frame) bool {
	size, senior := e.ownSize(), e.peer(other.host).followed
	if age := byAge(f, other); age != 0 && !senior {
		return age > 0
	}
	if other.direct == nil {
		return other.size > size
	}
	if other.direct.delayed {
		return false
	}
	theirs := &other.direct.says
	if size == 1 && !theirs.Stalled {
		// A lone host may not be linked to the rival's followers yet. It believes in as many as it
		// is missing, unless the rival has just woken and may be counting old heartbeats.
		other.size = max(other.size, min(int(theirs.PartitionSize), other.size+e.missing()))
	}
	// Both hosts must see a tie, or both might give way.
	if other.size != size || int(theirs.PartitionSize) != size {
		return other.size > size
	}
	return e.losesTie(other.direct, f)
}

// missing counts the peers that have fallen silent without a goodbye.
func (e *Election) missing() (count int) {
	for _, p := range e.peers {
		if !e.hears(p) && !p.says.Watcher && p.Goodbye == mesh.Staying {
			count++
		}
	}
	return count
}

func (e *Election) losesTie(rival *peer, f *match.Frame) bool {
	own, theirs := f.Room.Epoch, &rival.says
	ahead, within := theirs.Tick-f.Tick, int32(sameAgeTicks)
	if e.now()-e.hosting.uncontestedAt > stalemateAfter {
		within /= 2 // each sees the other's tick late, so at the very limit they judge it differently
	}
	sameAge := -within <= ahead && ahead <= within
	switch {
	case e.stalled != theirs.Stalled:
		return e.stalled
	case e.stalled && !sameAge:
		return ahead > 0
	case rival.followed || theirs.Senior:
		return !rival.followed
	case e.provisional != theirs.Provisional:
		return e.provisional
	case own.Origin == theirs.Epoch.Origin && own.Term != theirs.Epoch.Term:
		return theirs.Epoch.Term < own.Term
	case !sameAge:
		return ahead > 0
	}
	return rival.ID < e.self
}
