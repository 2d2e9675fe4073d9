package mesh

import (
	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/core/route"
	"github.com/roundtable/roundtable/peer/internal/core/timing"
	"github.com/roundtable/roundtable/peer/internal/time"
)

// Peer is another member of the room, with what is known of the way to it.
type Peer struct {
	match.Member
	// Present means connected to the signaling server. Earlier means since before this peer was.
	Present, Earlier bool
	MetAt, LeftAt    time.Duration
	Goodbye          Goodbye
	GoodbyeAt        time.Duration

	// Linked says that the route has a path. Via is the path that the last message came by, at HeardAt.
	Linked  bool
	Via     route.Path
	HeardAt time.Duration
	Quality timing.Quality

	route              *route.Route
	turn               bool
	nextDial, dialWait time.Duration
	allowance          timing.Bucket
	sequence           uint8
}

// Goodbye is what a peer said as it went.
type Goodbye uint8

// A peer that is Returning wants its seat kept. One that is Gone does not.
const (
	Staying Goodbye = iota
	Returning
	Gone
)

// Open reports whether p has a path, and has not said goodbye.
func (p *Peer) Open() bool { return p.Linked && p.Goodbye == Staying }

// Path returns the one that p's last message came by.
func (p *Peer) Path() match.Path {
	switch {
	case p.Via == route.Server:
		return match.ThroughServer
	case p.turn:
		return match.ThroughTURN
	}
	return match.Direct
}

// Route returns the route to p, for a look at its state.
func (p *Peer) Route() *route.Route { return p.route }
