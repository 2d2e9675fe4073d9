package election

import (
	"slices"

	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/core/mesh"
	"github.com/roundtable/roundtable/peer/internal/core/route"
	"github.com/roundtable/roundtable/peer/internal/core/timing"
	"github.com/roundtable/roundtable/peer/internal/core/wire"
	"github.com/roundtable/roundtable/peer/internal/time"
)

const (
	// For this long after a host's goodbye, a peer that says it still hears that host is believed.
	goodbyeDoubt = time.Second
	// A killed host's last packet may come this long after the server's word that it has left.
	lastPacketWithin = 50 * time.Millisecond
)

// Heard returns a peer's latest heartbeat, and whether that can be taken as current.
func (e *Election) Heard(id match.ID) (says wire.Heartbeat, current bool) {
	if p := e.peer(id); p != nil {
		return p.says, e.hears(p)
	}
	return says, false
}

// hears reports whether p's heartbeat can be taken as current. A peer that has been
// asked for urgent heartbeats is given up on sooner than a resting one.
func (e *Election) hears(p *peer) bool {
	if !p.Open() || !p.hasSpoken {
		return false
	}
	timeout := p.Quality.Timeout()
	if e.following != nil {
		// The link with the host carries the most packets, so it knows this peer's loss best.
		timeout = max(timeout, e.following.timeout)
	}
	answerWithin := timeout * 2 / 3
	if e.hostThatLeft() != nil {
		// Nothing is in doubt, so a peer that is slow to answer is not waited for.
		answerWithin = timeout - timing.CleanTimeout + p.Quality.RoundTrip + 2*urgentInterval
	}
	if e.told.Urgent && e.now()-max(p.HeardAt, e.urgentSince) > answerWithin {
		return false
	}
	return e.now()-p.HeardAt < 2*restingInterval+timeout
}

// counts reports whether p is heard, and has a say in who hosts.
func (e *Election) counts(p *peer) bool { return e.hears(p) && !p.says.Watcher }

// HearsAnyPlayer reports whether this peer hears anyone but watchers.
func (e *Election) HearsAnyPlayer() bool { return slices.ContainsFunc(e.peers, e.counts) }

// HearsHost reports whether this peer follows a host that is in reach, and that still hosts.
func (e *Election) HearsHost() bool {
	if e.following == nil {
		return false
	}
	p := e.peer(e.following.host)
	return p != nil && p.hosts() && e.reaches(p)
}

// reaches reports whether the link with a host works both ways. A host is never quiet for long.
func (e *Election) reaches(host *peer) bool {
	deaf := host.says.Deaf && e.now() >= host.excusedUntil
	return host.Open() && !deaf && e.now() < e.givesUpAt(host)
}

// givesUpAt returns when a host that stays silent counts as lost. The fitted timeout
// counts only the time for which this peer has listened, as packets may wait out its own pause. It
// does not matter whether this peer follows the host, or it would swing between two dead ones.
func (e *Election) givesUpAt(host *peer) time.Duration {
	at, silentSince := host.HeardAt+host.Quality.Timeout(), max(host.HeardAt, e.listeningSince)
	switch {
	// A stall closes no socket. So a host that left the server as it fell silent has been killed, whatever its link was like.
	case !host.Present && host.HeardAt <= host.LeftAt+lastPacketWithin:
		return min(at, silentSince+host.Quality.LeastTimeout())
	case host.Quality.SilencesKnown():
		return min(at, silentSince+host.Quality.FittedTimeout())
	}
	return at
}

// noteSilence measures the followed host's silences, as far as this peer has listened.
func (e *Election) noteSilence() {
	g := e.following
	if host := e.peer(g.host); host != nil && host.HeardAt != g.heardAt {
		if g.heardAt != 0 {
			host.Quality.AddSilence(max(host.HeardAt-max(g.heardAt, e.listeningSince), 0))
		}
		g.heardAt = host.HeardAt
	}
}

// Wake returns next, or the time at which the followed host would count as lost if that is sooner.
func (e *Election) Wake(next time.Duration) time.Duration {
	if e.HearsHost() {
		return min(next, e.givesUpAt(e.peer(e.following.host)))
	}
	return next
}

// hostThatLeft returns the followed host if it has said goodbye or resigned, or else nil.
func (e *Election) hostThatLeft() *peer {
	if e.following != nil {
		if p := e.peer(e.following.host); p != nil && (p.Goodbye != mesh.Staying || p.resignedAt != 0) {
			return p
		}
	}
	return nil
}

// lossAllowance is what a timeout for p adds for loss. The link with the host carries the most packets, so it knows this peer's loss best.
func (e *Election) lossAllowance(p *peer) time.Duration {
	return max(max(p.Quality.Timeout(), e.following.timeout)-timing.CleanTimeout-p.Quality.RoundTrip, 0)
}

// Witnessed reports whether some other guest that this one hears still hears their host.
func (e *Election) Witnessed(room *match.Room) bool {
	host, left := e.following.host, e.hostThatLeft()
	if left != nil && e.now()-max(left.GoodbyeAt, left.resignedAt) > goodbyeDoubt {
		return false
	}
	return slices.ContainsFunc(e.peers, func(p *peer) bool {
		missedTwo := e.now()-p.HeardAt > 2*restingInterval+e.lossAllowance(p)
		if left != nil && (room.Away(p.ID) || missedTwo) {
			return false // it was gone before the host, so the room need not wait for its answer
		}
		return p.ID != host && e.counts(p) && p.says.Host == host && p.says.Hears
	})
}

// AwaitsServer reports whether this guest's host may be silent only because the server is away.
// If such guests took over, they could meet first when it returns, and outnumber their host.
func (e *Election) AwaitsServer(own Own) bool {
	return own.ServerAway && e.hostThatLeft() == nil && e.serverOnly()
}

// serverOnly reports whether this peer reaches the others through the server alone.
// A lost host still counts: the path to it shows what this peer's network can do.
func (e *Election) serverOnly() (only bool) {
	for _, p := range e.peers {
		if p.Via != route.None && (e.counts(p) || e.follows(p.ID)) {
			if p.Via == route.Link {
				return false
			}
			only = true
		}
	}
	return only
}
