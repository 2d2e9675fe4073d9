package core

import (
	"slices"
	"time"
)

const (
	// A link that has carried nothing both ways for this long is dialled anew. The old one stays meanwhile.
	redialAfter = 2500 * time.Millisecond
	// A handshake on a bad link takes seconds, so each attempt gets longer than the last.
	firstDialWait = 3 * time.Second
	lastDialWait  = 10 * time.Second
)

// peer is another member of the room, and the link to it.
type peer struct {
	Member
	// present means connected to the signaling server; earlier, since before this peer was.
	present, earlier bool
	farewell         farewell
	farewellAt       time.Duration

	linked   bool
	nextDial time.Duration
	dialWait time.Duration
	// heardAt is the last message; soundAt, the last sign that the link works both ways.
	heardAt, soundAt time.Duration
	quality          quality
	allowance        bucket
	offers           bucket
	inbox            []byte

	// pulse is its latest, if pulsed.
	pulse    pulse
	pulsed   bool
	pulseAt  time.Duration
	toldAt   time.Duration
	sequence uint8
}

func (n *Node) peer(id ID) *peer {
	for _, p := range n.peers {
		if p.ID == id {
			return p
		}
	}
	return nil
}

// Welcome says that the signaling server admitted this peer, at first or again,
// and who was there.
func (n *Node) Welcome(now time.Duration, self ID, members []Member) {
	if n.self == 0 {
		n.standing.advancedAt, n.standing.waitingSince = now, now
	}
	n.now, n.self, n.serverUp = now, self, true
	for _, p := range n.peers {
		p.present = false
	}
	for _, member := range members {
		n.meet(member, true)
	}
}

// Joined says that a member connected to the server, perhaps not for the first time.
func (n *Node) Joined(now time.Duration, member Member) {
	n.now = now
	n.meet(member, false)
}

func (n *Node) meet(member Member, earlier bool) {
	if member.ID == n.self || member.ID == 0 {
		return
	}
	p := n.peer(member.ID)
	if p != nil && p.Instance != member.Instance {
		n.forget(p)
		p = nil
	}
	if p == nil {
		p = &peer{Member: member}
		n.peers = append(n.peers, p)
	}
	p.present, p.earlier = true, earlier
	p.nextDial, p.dialWait = n.now, firstDialWait
}

// Left says that a member lost or closed its connection to the server. Its link may live on.
func (n *Node) Left(now time.Duration, id ID) {
	n.now = now
	if p := n.peer(id); p != nil {
		p.present = false
		if !p.linked {
			n.config.Driver.Hangup(id)
		}
	}
}

// ServerLost says that the connection to the signaling server broke.
func (n *Node) ServerLost() { n.serverUp = false }

// LinkUp says that both channels of a new connection are open. It replaces any older one.
func (n *Node) LinkUp(now time.Duration, id ID) {
	n.now = now
	p := n.peer(id)
	if p == nil {
		n.config.Driver.Hangup(id)
		return
	}
	p.linked, p.heardAt, p.soundAt, p.dialWait = true, now, now, firstDialWait
	p.inbox, p.toldAt = nil, now-time.Hour
	n.standing.eagerUntil = now + eagerFor
	if n.guest != nil && n.guest.hostID == id {
		n.follow(id) // reliable messages on the old connection are lost
	}
}

// LinkDown says that the open connection closed for good.
func (n *Node) LinkDown(now time.Duration, id ID) {
	n.now = now
	if p := n.peer(id); p != nil {
		p.linked = false
	}
}

func (n *Node) forget(p *peer) {
	n.config.Driver.Hangup(p.ID)
	n.peers = slices.DeleteFunc(n.peers, func(other *peer) bool { return other == p })
	if n.host != nil {
		n.host.dropFollower(p.ID)
	}
}

// tendLinks dials missing links and forgets peers that are gone. Of each pair
// only the lower id dials, so offers never cross.
func (n *Node) tendLinks() {
	for i := len(n.peers) - 1; i >= 0; i-- {
		p := n.peers[i]
		if p.linked && p.farewell == staying && n.now-p.soundAt < redialAfter {
			continue
		}
		awaited := n.newest.tick != 0 && n.newest.room.holds(p.ID) || n.guest != nil && n.guest.hostID == p.ID
		switch {
		case !p.present && !awaited:
			n.forget(p)
		case p.present && n.serverUp && p.farewell == staying && n.self < p.ID && n.now >= p.nextDial:
			n.config.Driver.Dial(p.ID)
			p.nextDial, p.dialWait = n.now+p.dialWait, min(2*p.dialWait, lastDialWait)
		}
	}
}
