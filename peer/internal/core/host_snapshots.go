package core

import (
	"slices"
	"time"

	"github.com/roundtable/roundtable/peer/internal/codec"
)

const (
	// A guest that has been silent for this long gets no snapshots, so that none pile up on the way to it.
	streamFor = time.Second
	// Snapshots to one guest, with their IP, UDP, DTLS and SCTP headers, get about 65 kbit/s.
	// Bigger ones are sent less often, but at least every longestGap ticks.
	budgetPerTick  = 136
	packetOverhead = 95
	budgetBurst    = 1500
	longestGap     = 3
)

// follower is what the host keeps of one guest.
type follower struct {
	peer *peer
	// session is chosen by the guest, and changes when it wants to start over from a keyframe.
	session            uint8
	startedAt, heardAt time.Duration
	// followed says that the guest has acknowledged a frame of this reign.
	followed, removed bool

	// base is the guest's view of a frame that it has, or will have before any later
	// one. It is a copy, so it outlasts an outage of any length.
	base frame
	// awaited is the tick of the frame that is on its way reliably, or 0.
	awaited  int32
	sentTick int32
	// skippedTick is the last time that the budget cost this guest a snapshot.
	skippedTick int32
	budget      int

	inputs      inputs
	last        input
	newestInput int32
	scratch     codec.Value
	// missedTaps are the buttons that came too late for tick missedAt.
	missedTaps codec.Value
	missedAt   int32
	// report is the clock offset that its latest packet since the last snapshot needed.
	report, firstOffset uint16
	reporting           bool
	arrivals            pace

	commands     []command
	commandBytes int
}

func (h *host) follower(id ID) *follower {
	for _, g := range h.followers {
		if g.peer.ID == id {
			return g
		}
	}
	return nil
}

func (h *host) dropFollower(id ID) {
	h.followers = slices.DeleteFunc(h.followers, func(g *follower) bool { return g.peer.ID == id })
}

func (h *host) seniorTo(id ID) bool {
	g := h.follower(id)
	return g != nil && g.followed
}

func (g *follower) restart(h *host, session uint8) {
	g.session, g.startedAt = session, h.n.now
	g.base.tick, g.awaited, g.budget = 0, 0, budgetBurst
	g.arrivals, g.reporting = pace{}, false
	g.commands, g.commandBytes = nil, 0
	g.resetInputs(h.n.newest.game)
}

// widestGap is the most ticks between two of g's snapshots lately.
func (g *follower) widestGap() int32 {
	if g.sentTick-g.skippedTick < paceWindow*longestGap {
		return longestGap
	}
	return 1
}

// streamsTo reports whether a peer gets snapshots often enough to show that this host lives.
func (h *host) streamsTo(id ID) bool {
	g := h.follower(id)
	return g != nil && h.n.newest.tick-g.sentTick <= longestGap
}

func (h *host) acknowledge(g *follower, tick int32) {
	if tick > g.sentTick || tick < h.start {
		return
	}
	g.followed, h.n.standing.provisional = true, false
	if tick > h.stalledAt {
		h.n.standing.stalled = false
	}
	if tick >= g.awaited {
		g.awaited = 0
	}
	if f := h.n.history.at(tick); f != nil && tick > g.base.tick {
		h.n.setView(&g.base, f, f.seatOf(g.peer.ID))
	}
}

// sendSnapshots sends the last committed frame to each guest whose budget allows, or with flush to all.
func (h *host) sendSnapshots(flush bool) {
	f := h.n.history.at(h.n.newest.tick)
	for _, g := range h.followers {
		if !g.peer.linked || g.peer.farewell != staying || h.n.now-g.heardAt > streamFor || !f.room.holds(g.peer.ID) {
			continue
		}
		g.budget = min(g.budget+budgetPerTick, budgetBurst)
		if g.budget >= 0 || f.tick-g.sentTick >= longestGap || flush {
			h.sendSnapshot(g, f)
		} else {
			g.skippedTick = f.tick
		}
	}
}

func (h *host) sendSnapshot(g *follower, f *frame) {
	n, base := h.n, &g.base
	if f.game.Hide != nil {
		n.setView(&h.view, f, f.seatOf(g.peer.ID))
		f = &h.view
	}
	w := n.begin(msgSnapshot)
	w.Bits(uint64(g.session), 8)
	// The guest finds a baseline by 16 bits of its tick, which is not enough for a very old one.
	if w.Bool(base.tick != 0 && f.tick-base.tick < 1<<14) {
		w.Bits(uint64(base.tick), 16)
		w.Uint(uint64(f.tick - base.tick))
	} else {
		base = &emptyFrame
		w.Bits(uint64(f.tick), 32)
	}
	if w.Bool(g.reporting) {
		w.Bits(uint64(g.report), 16)
	}
	f.encode(w, base)

	size := len(w.Bytes())
	switch {
	case size <= maxLossy:
		n.send(g.peer)
	case g.awaited == 0:
		// It is sure to arrive, so later snapshots build on it without waiting a round trip.
		n.sendReliably(g.peer)
		g.base.set(f)
		g.awaited = f.tick
	default:
		return
	}
	g.sentTick, g.reporting = f.tick, false
	g.budget = max(g.budget-size-packetOverhead, -longestGap*budgetPerTick)
}
