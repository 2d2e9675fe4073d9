// Package mesh keeps a route to every other member of a room. It learns of members
// from the signaling server, decides when to dial and hang up, and carries messages
// to and from them. It does not know what the messages mean, or who hosts.
package mesh

import (
	"slices"

	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/time"
)

// A peer that is out of the room is forgotten once its link has been silent for this long.
const forgetAfter = 2500 * time.Millisecond

// Driver makes the links, and moves the packets. Its methods must neither block nor call back.
type Driver interface {
	// Send sends at most 16 kB on the link. The message is valid only during the call.
	Send(to match.ID, reliable bool, message []byte)
	// Forward sends the same through the server, and may drop it.
	Forward(to match.ID, reliable bool, message []byte)
	// CheckServer connects to the server anew, unless it soon answers on the old socket.
	CheckServer()
	// Dial offers a new connection. An open one is kept until the new one opens.
	Dial(to match.ID)
	// Hangup closes every connection with a peer.
	Hangup(with match.ID)
}

// Owner is what a Mesh reports to, and asks.
type Owner interface {
	// Met and Forgot mark the beginning and the end of a Peer. A member that reloads becomes a new Peer.
	Met(p *Peer)
	Forgot(p *Peer)
	// Linked says that a path to p has just been found.
	Linked(p *Peer)
	// Received hands over a message of at least two bytes. A lossy one is valid only during the call.
	Received(p *Peer, reliable bool, message []byte)
	// LostMessages says that reliable messages to or from p may never arrive.
	LostMessages(p *Peer)
	// Awaits reports whether p must be remembered though it is silent and has left the server.
	Awaits(p *Peer) bool
	// Patience returns the longest silence of p's that is normal.
	Patience(p *Peer) time.Duration
}

// Mesh is one peer's end of all its routes.
type Mesh struct {
	Traffic Traffic

	driver Driver
	owner  Owner
	now    func() time.Duration
	self   match.ID
	peers  []*Peer
	closed bool

	instance             uint32
	serverUp, forwarding bool
	// routeName is that of the newest route.
	routeName uint16
	// At suspectAt the socket is checked, unless someone is heard before.
	suspectAt time.Duration
	// By othersBackAt, all who lost the server with this peer should have it again.
	othersBackAt time.Duration
	impairment   impairment
}

// New returns a mesh that waits for Welcome. instance is this peer's, and seeds the names of its routes.
func New(driver Driver, owner Owner, now func() time.Duration, instance uint32) *Mesh {
	return &Mesh{driver: driver, owner: owner, now: now, instance: instance, routeName: uint16(instance)}
}

// Peers returns the others, in the order that they were met. The list must not be changed.
func (m *Mesh) Peers() []*Peer { return m.peers }

// Peer returns the one with that id, or nil.
func (m *Mesh) Peer(id match.ID) *Peer {
	for _, p := range m.peers {
		if p.ID == id {
			return p
		}
	}
	return nil
}

// Welcome says that the server admitted this peer, at first or again, who was
// there, and whether the server forwards packets.
func (m *Mesh) Welcome(self match.ID, members []match.Member, forwarding bool) {
	if m.self != 0 {
		m.othersBackAt = m.now() + returnWithin
	}
	m.self, m.serverUp, m.forwarding = self, true, forwarding
	for _, p := range m.peers {
		p.Present = false
	}
	for _, member := range members {
		m.meet(member, true)
	}
}

// Joined says that a member connected to the server, perhaps not for the first time.
func (m *Mesh) Joined(member match.Member) { m.meet(member, false) }

func (m *Mesh) meet(member match.Member, earlier bool) {
	if member.ID == m.self || member.ID == 0 {
		return
	}
	p := m.Peer(member.ID)
	if p != nil && p.Instance != member.Instance {
		m.forget(p)
		p = nil
	}
	if p == nil {
		p = &Peer{Member: member, MetAt: m.now()}
		m.newRoute(p)
		m.peers = append(m.peers, p)
		m.owner.Met(p)
	}
	p.Present, p.Earlier = true, earlier
	p.nextDial, p.dialWait = m.now(), firstDialWait
}

// Left says that a member lost or closed its connection to the server. Its link may live on.
func (m *Mesh) Left(id match.ID) {
	if p := m.Peer(id); p != nil {
		p.Present, p.LeftAt = false, m.now()
		if !p.route.LinkOpen() {
			m.driver.Hangup(id)
		}
	}
}

// ServerLost says that this peer's connection to the server broke.
func (m *Mesh) ServerLost() { m.serverUp = false }

// ServerUp reports whether this peer is connected to the server.
func (m *Mesh) ServerUp() bool { return m.serverUp }

// ServerAway reports whether the server is lost, or came back so lately that others may not have it yet.
func (m *Mesh) ServerAway() bool { return !m.serverUp || m.now() < m.othersBackAt }

// Forwarding reports whether the server forwards packets.
func (m *Mesh) Forwarding() bool { return m.forwarding }

func (m *Mesh) forget(p *Peer) {
	m.driver.Hangup(p.ID)
	m.peers = slices.DeleteFunc(m.peers, func(other *Peer) bool { return other == p })
	m.owner.Forgot(p)
}

// Advance keeps up the route to each peer, and forgets those that are gone.
// inMatch says that messages are expected, so that a silence casts doubt on the server's socket.
func (m *Mesh) Advance(inMatch bool) {
	for _, p := range slices.Backward(m.peers) {
		if p.Present || p.Open() && m.now()-p.HeardAt < forgetAfter || m.owner.Awaits(p) {
			m.tendRoute(p)
		} else {
			m.forget(p)
		}
	}
	if inMatch {
		m.suspectSocket()
	}
}
