// Package election decides who hosts, from one peer's point of view. The other
// peers' heartbeats go in, and a Verdict comes out: stay, follow some host, or
// host. It sends nothing and runs no game. The caller acts on a verdict, and
// then says so by calling Follow, Open, Resume or Succeed.
//
// There is no quorum, because a game must go on with one player left. Both sides
// of a split room play on, and safety means that the right side's match is the one
// that remains when they meet again. docs/hosts.md gives the rules and why they are safe.
//
// heartbeats.go and detector.go find out who is alive. succession.go finds a host
// for a peer that hears none. rivals.go settles two hosts that meet.
package election

import (
	"slices"

	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/core/mesh"
	"github.com/roundtable/roundtable/peer/internal/core/timing"
	"github.com/roundtable/roundtable/peer/internal/core/wire"
	"github.com/roundtable/roundtable/peer/internal/time"
)

const (
	// A gap this long between two calls of NoticeStall may have cost this peer its followers.
	stallAfter = timing.ShortestTimeout
	// A shorter one is still a pause, in which this peer was not listening.
	pauseAfter = 2 * match.TickLength
	// For this long a newcomer's other links may still be opening.
	newFor = 10 * time.Second
)

// Own is what the election needs to know of this peer, at each call that takes one.
type Own struct {
	// Frame is this peer's newest, which is empty until it is in a match.
	Frame *match.Frame
	// Ready says that it has the frame's level, and so could host.
	Ready bool
	// Watcher says that it only watches. It then follows any host, and never opens, hosts or counts.
	Watcher bool
	// Heir says that its host has left it the match with all its secrets.
	Heir bool
	// Gathering says that it has just begun to host and waits for the others, so it must learn soon if one is gone.
	Gathering bool
	// Checkpoint is a match from before a reload that it could resume, or nil.
	Checkpoint *match.Frame
	// ServerAway says that the signaling server is lost, or has only just come back.
	ServerAway bool
}

// Action is what a peer should do about its role.
type Action uint8

// The actions.
const (
	Stay Action = iota
	// Follow starts a new session with Verdict.Host.
	Follow
	// Open starts a new match in an empty room.
	Open
	// Resume hosts the match in Own.Checkpoint.
	Resume
	// Succeed hosts the match in Own.Frame, in place of the lost host.
	Succeed
)

// Verdict is the outcome of Decide.
type Verdict struct {
	Action Action
	Host   match.ID
	// Provisional goes with Succeed. It says that this peer hears no one, so the host may still be alive.
	Provisional bool
	// Resigned goes with Succeed too. It says that the lost host is still here, as a watcher.
	Resigned bool
	// HandTo is a peer that should first be sent this peer's frame, or 0.
	HandTo match.ID
}

func follow(host match.ID) Verdict { return Verdict{Action: Follow, Host: host} }

// Election is one peer's side of it.
type Election struct {
	now       func() time.Duration
	self      match.ID
	guestOnly bool
	peers     []*peer

	// At most one of these is set. Neither is, until a host is known.
	following *following
	hosting   *hosting

	// term is the highest that this peer has hosted.
	term uint32
	// provisional and stalled are as in wire.Report.
	provisional, stalled bool
	// listeningSince is the end of this peer's last pause.
	advancedAt, listeningSince time.Duration
	// After waking from a stall, this peer takes nothing over until patientUntil.
	wokeAt, patientUntil time.Duration
	// Until newUntil, a newcomer may still change its mind about its first host.
	newUntil time.Duration

	// told is the last report that was sent. It has been urgent since urgentSince, and is repeated until eagerUntil.
	told                    wire.Report
	urgentSince, eagerUntil time.Duration
	// stampedAt is the time that heartbeats bear.
	stampedAt time.Duration
	// line is scratch space for the succession.
	line []candidate
}

// following is the election's state while this peer is a guest.
type following struct {
	host  match.ID
	epoch match.Epoch
	// timeout is that of the link with the host, when it was last heard.
	timeout time.Duration
	// heardAt is the host's HeardAt when its silence was last measured, or 0.
	heardAt time.Duration
	// vacantSince is when no one was left who hears the host, or 0.
	vacantSince time.Duration
	handedTo    match.ID
}

// hosting is the election's state while this peer hosts.
type hosting struct {
	// predecessor is the host that this one succeeded, at the tick start.
	predecessor match.ID
	start       int32
	startedAt   time.Duration
	// stalledAt is the last tick before this host was frozen.
	stalledAt int32
	// contested says that another host is alive. rival is one that has been ahead since rivalSince.
	contested  bool
	rival      match.ID
	rivalSince time.Duration
	// uncontestedAt is when no other host was last seen.
	uncontestedAt time.Duration
}

// peer is another member, with its latest heartbeat.
type peer struct {
	*mesh.Peer
	// says counts only while hasSpoken is set.
	says            wire.Heartbeat
	hasSpoken       bool
	spokeAt, toldAt time.Duration
	// delayed says that the heartbeat was long on its way, so its sender may have stalled since.
	delayed bool
	// followed says that it has acknowledged a frame of this peer's present epoch.
	followed bool
	// resignedAt is when it stopped hosting in order to watch, or 0.
	resignedAt time.Duration
	// Until excusedUntil, a host is not given up for saying that it is deaf to this peer.
	excusedUntil time.Duration
}

func (p *peer) hosts() bool { return p.hasSpoken && p.says.Host == p.ID }

// New returns a peer's election. With guestOnly it never opens the room.
func New(guestOnly bool, now func() time.Duration) *Election {
	return &Election{now: now, guestOnly: guestOnly}
}

// Welcome says that the server has admitted this peer, at first or again. Nothing is decided before it.
func (e *Election) Welcome(self match.ID) {
	if e.self == 0 {
		e.advancedAt = e.now()
	}
	e.self = self
}

// Meet adds a peer. The caller keeps its fields current. The election only adds
// to its Quality, with the round trips and silences that it measures.
func (e *Election) Meet(p *mesh.Peer) { e.peers = append(e.peers, &peer{Peer: p}) }

// Forget removes a peer.
func (e *Election) Forget(id match.ID) {
	e.peers = slices.DeleteFunc(e.peers, func(p *peer) bool { return p.ID == id })
}

func (e *Election) peer(id match.ID) *peer {
	for _, p := range e.peers {
		if p.ID == id {
			return p
		}
	}
	return nil
}

func (e *Election) follows(id match.ID) bool { return e.following != nil && e.following.host == id }

// NoticeStall keeps a peer that wakes from blaming others for the silence. Call
// it before anything else, each time that the peer runs. tick is its newest frame's.
func (e *Election) NoticeStall(tick int32) {
	now := e.now()
	if now-e.advancedAt > stallAfter {
		e.stalled, e.wokeAt, e.patientUntil = tick != 0, now, now+timing.CleanTimeout
		if e.hosting != nil {
			e.hosting.stalledAt = tick
			for _, p := range e.peers {
				p.hasSpoken = false // its followers may have moved on
			}
		}
	}
	if now-e.advancedAt > pauseAfter {
		e.listeningSince = now
	}
	e.advancedAt = now
}

// Decide says what this peer should do now.
func (e *Election) Decide(own Own) Verdict {
	if e.hosting != nil {
		return e.meetRivals(own.Frame)
	}
	if e.following != nil {
		e.noteSilence()
		if verdict, hasHost := e.checkHost(own.Frame.Room); hasHost {
			return verdict
		}
	}
	best := e.partitionToJoin(own)
	switch {
	case best.host == 0 && own.Watcher:
		return Verdict{}
	case best.host == 0 && own.Frame.Tick == 0:
		return e.considerOpening(own)
	case best.host == 0:
		return e.considerSucceeding(own)
	case e.following == nil && own.Checkpoint != nil && !own.Watcher && outranks(own.Checkpoint, best):
		return Verdict{Action: Resume} // the two then meet as rivals
	case e.following == nil:
		e.newUntil = e.now() + newFor
	}
	return follow(best.host)
}

// checkHost gives a guest's verdict, unless its host seems to be lost.
func (e *Election) checkHost(room *match.Room) (verdict Verdict, hasHost bool) {
	g, host := e.following, e.peer(e.following.host)
	switch {
	case e.HearsHost():
		if id := e.betterFirstHost(); id != 0 {
			e.newUntil = e.now()
			return follow(id), true
		}
		if g.epoch != host.says.Epoch {
			return follow(host.ID), true
		}
		g.timeout = host.Quality.Timeout()
	case host != nil && e.hears(host) && host.says.Hears && e.plausibleHost(host.says.Host) && !host.hosts():
		return follow(host.says.Host), true // the host gave way to another
	case !e.Witnessed(room):
		return verdict, false
	}
	g.vacantSince = 0
	return verdict, true
}

// Follow makes this peer a guest of host, or of no one yet if that is 0. It returns the host's term, or 0 if that is not known yet.
func (e *Election) Follow(host match.ID) (term uint32) {
	e.following, e.hosting = &following{host: host}, nil
	if p := e.peer(host); p != nil && p.hosts() {
		e.following.epoch, e.following.timeout = p.says.Epoch, p.Quality.Timeout()
	}
	return e.following.epoch.Term
}

// Open makes this peer the host of a new room, and returns its term.
func (e *Election) Open() (term uint32) { return e.beginHosting(0, match.FirstTick, 0) }

// Resume makes this peer the host of its checkpoint, and returns its term. Like
// a host that was frozen, it gives way to one that has played on meanwhile.
func (e *Election) Resume(checkpoint *match.Frame) (term uint32) {
	term = e.beginHosting(0, checkpoint.Tick, checkpoint.Room.Epoch.Term)
	e.stalled, e.hosting.stalledAt = true, checkpoint.Tick
	return term
}

// Succeed makes this guest the host of its newest frame, and returns its term.
func (e *Election) Succeed(f *match.Frame, provisional bool) (term uint32) {
	lost := e.following.host
	// Those who were given up on must speak again to count, or the lost host would seem a rival.
	for _, p := range e.peers {
		p.hasSpoken = e.hears(p) && p.ID != lost
	}
	e.provisional = provisional
	return e.beginHosting(lost, f.Tick, f.Room.Epoch.Term)
}

func (e *Election) beginHosting(predecessor match.ID, tick int32, lastTerm uint32) uint32 {
	e.following, e.hosting = nil, &hosting{predecessor: predecessor, start: tick, startedAt: e.now(), uncontestedAt: e.now()}
	for _, p := range e.peers {
		p.followed = false
	}
	e.term = max(e.term, lastTerm) + 1
	return e.term
}

// Acknowledged says that a guest has this host's frame of a tick, so the host is not alone with its state.
func (e *Election) Acknowledged(guest match.ID, tick int32) {
	p := e.peer(guest)
	if p.says.Watcher {
		return // it could not carry the match on
	}
	p.followed, e.provisional = true, false
	if tick > e.hosting.stalledAt {
		e.stalled = false
	}
}

// Synced says that this guest has taken in a snapshot.
func (e *Election) Synced() {
	// Snapshots that waited through a stall do not make up for it.
	e.provisional, e.stalled = false, e.stalled && e.now() < e.patientUntil
}

// Alone reports whether this peer hosts provisionally, and still expects the others back.
func (e *Election) Alone() bool {
	return e.hosting != nil && e.provisional && e.now()-e.hosting.startedAt < match.Grace
}
