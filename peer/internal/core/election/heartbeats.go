package election

import (
	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/core/mesh"
	"github.com/roundtable/roundtable/peer/internal/core/timing"
	"github.com/roundtable/roundtable/peer/internal/core/wire"
	"github.com/roundtable/roundtable/peer/internal/time"
)

const (
	// Heartbeats are rare while all is well, since each costs about 140 bytes on the wire.
	restingInterval = 500 * time.Millisecond
	hostInterval    = 100 * time.Millisecond
	urgentInterval  = 50 * time.Millisecond
	// A changed report is repeated at the urgent rate for this long, in case of loss.
	eagerFor = 300 * time.Millisecond
	// A guest starts asking around when its host has been silent for this long.
	worryAfter = 150 * time.Millisecond
)

func (e *Election) report(own Own) wire.Report {
	r := wire.Report{Ready: own.Ready, Watcher: own.Watcher, Heir: own.Heir, Opens: !e.guestOnly && !own.Watcher}
	r.Provisional, r.Stalled, r.ServerOnly = e.provisional, e.stalled, e.serverOnly()
	if own.Frame.Tick != 0 {
		r.Epoch = own.Frame.Room.Epoch
	}
	switch {
	case e.hosting != nil:
		r.Host, r.Hears, r.Urgent = e.self, true, e.hosting.contested || own.Gathering
	case e.following != nil:
		r.Host, r.Hears = e.following.host, e.HearsHost()
		host := e.peer(r.Host)
		r.Urgent = !r.Hears || host.says.Deaf || e.now()-host.HeardAt > worryAfter
	}
	r.Urgent = r.Urgent || e.now() < e.patientUntil
	return r
}

// Heartbeats calls send for each heartbeat that is due. streamsTo reports whether a
// peer gets this host's snapshots, which show well enough that it lives.
func (e *Election) Heartbeats(own Own, streamsTo func(match.ID) bool, send func(*mesh.Peer, wire.Heartbeat)) {
	now, report := e.now(), e.report(own)
	changed := report != e.told
	if changed {
		// Two reports of one instant must differ in their stamps, or the first could overtake the second unseen.
		e.stampedAt += wire.StampUnit
		if report.Urgent && !e.told.Urgent {
			e.urgentSince = now
		}
		e.told, e.eagerUntil = report, now+eagerFor
	}
	e.stampedAt = max(e.stampedAt, now)
	for _, p := range e.peers {
		if p.Open() && (changed || now-p.toldAt >= e.interval(p, streamsTo(p.ID))) {
			send(p.Peer, e.heartbeatFor(p, own.Frame.Tick))
			p.toldAt = now
		}
	}
}

func (e *Election) interval(p *peer, streaming bool) time.Duration {
	silent := e.now()-p.HeardAt > 3*restingInterval
	switch {
	case silent:
		return hostInterval // finds the link's return soon, and piles little up behind an outage
	case e.told.Urgent || p.says.Urgent || e.now() < e.eagerUntil:
		return urgentInterval
	case e.hosting != nil && !streaming:
		return hostInterval
	}
	return restingInterval
}

func (e *Election) heartbeatFor(p *peer, tick int32) wire.Heartbeat {
	now := e.now()
	out := wire.Heartbeat{Report: e.told, Tick: tick, Stamp: uint32(e.stampedAt / wire.StampUnit)}
	out.Deaf = now-p.HeardAt > max(3*restingInterval, p.Quality.Timeout())
	if p.hasSpoken {
		out.Echo = p.says.Stamp + uint32((now-p.spokeAt)/wire.StampUnit)
	}
	if h := e.hosting; h != nil {
		out.Predecessor, out.Start, out.PartitionSize, out.Senior = h.predecessor, h.start, uint8(e.ownSize()), p.followed
	}
	return out
}

// Greet has a heartbeat go at once to a peer to which a path has just been found.
func (e *Election) Greet(id match.ID) {
	e.peer(id).toldAt, e.eagerUntil = e.now()-time.Hour, e.now()+eagerFor
}

// Receive takes a peer's heartbeat.
func (e *Election) Receive(from match.ID, in wire.Heartbeat) {
	now, p := e.now(), e.peer(from)
	// A reload restarts the sender's clock, so a late heartbeat from before it must not outrank the new ones for long.
	if overtaken := p.hasSpoken && int32(in.Stamp-p.says.Stamp) < 0 && now-p.spokeAt < timing.LongestTimeout; overtaken {
		return
	}
	if in.Urgent && !p.says.Urgent {
		p.toldAt = now - restingInterval // answer at once
	}
	if in.Deaf && !p.says.Deaf && e.follows(from) && e.told.Hears {
		// An outage may have ended since it said so. This leaves time to ask again.
		p.excusedUntil = now + p.Quality.RoundTrip + 2*hostInterval
	}
	if !in.Watcher {
		p.resignedAt = 0
	} else if p.hosts() && in.Host != p.ID {
		p.resignedAt = now
	}
	p.says, p.hasSpoken, p.spokeAt = in, true, now
	trip := time.Duration(int32(uint32(now/wire.StampUnit)-in.Echo)) * wire.StampUnit
	p.delayed = in.Echo != 0 && trip >= timing.LongestTimeout
	if in.Deaf || in.Echo == 0 || trip < -wire.StampUnit || trip >= timing.LongestTimeout {
		return
	}
	p.Quality.AddRoundTrip(now, max(trip, 0))
	if now-trip > e.wokeAt && e.follows(from) {
		e.patientUntil = 0 // the host has answered since the stall, so what this peer hears is current again
	}
}

// Patience returns the longest silence of a peer's that is normal. Between a host and its
// guest it is short, so that the path through the server can take over well within the timeout.
func (e *Election) Patience(id match.ID, streaming bool) time.Duration {
	if e.told.Urgent || e.follows(id) || streaming {
		return worryAfter
	}
	return 2*restingInterval + worryAfter
}
