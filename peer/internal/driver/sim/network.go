// Package sim runs real core nodes on a seeded, simulated network in virtual
// time: delay, jitter, loss, duplication, reordering and partitions, with a
// signaling server that can die. The same seed gives the same run.
package sim

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/roundtable/roundtable/peer/internal/core"
)

// Conditions describe every path between two peers.
type Conditions struct {
	RoundTrip time.Duration
	// Jitter is the width of the range that each packet's one-way delay is drawn from, which also reorders them.
	Jitter time.Duration
	// Loss and Duplicates are shares of the packets in each direction.
	Loss, Duplicates float64
}

// Network is one room: its peers, the paths between them, and its server.
type Network struct {
	Conditions
	// Level answers a peer's request for a level.
	Level func(core.LevelRequest) ([]byte, error)
	// Forwarding has the server carry packets. Set it before anyone joins.
	Forwarding bool
	// Fault is told of each panic in game code.
	Fault func(p *Peer, fault string)

	now    time.Duration
	random *rand.Rand
	agenda agenda
	peers  []*Peer
	// cutSince holds the directions that carry nothing.
	cutSince map[[2]core.ID]time.Duration
	// blockedSince holds the directions that drop UDP, so that only the server's path works.
	blockedSince map[[2]core.ID]time.Duration
	server       server
}

// New returns a network with a running server and no peers.
func New(seed uint64, conditions Conditions) *Network {
	return &Network{
		Conditions:   conditions,
		Fault:        func(_ *Peer, fault string) { panic(fault) },
		random:       rand.New(rand.NewPCG(seed, 0)),
		cutSince:     map[[2]core.ID]time.Duration{},
		blockedSince: map[[2]core.ID]time.Duration{},
	}
}

// Now returns the virtual time.
func (n *Network) Now() time.Duration { return n.now }

// Peers returns the peers that are still running, frozen or not.
func (n *Network) Peers() []*Peer { return slices.Clone(n.peers) }

// Hosts returns the peers that are awake and take themselves for the host.
func (n *Network) Hosts() (hosts []*Peer) {
	for _, p := range n.peers {
		if !p.frozen && p.Hosting() {
			hosts = append(hosts, p)
		}
	}
	return hosts
}

// Run lets d pass.
func (n *Network) Run(d time.Duration) {
	end := n.now + d
	for n.agenda.hasDue(end) {
		next := n.agenda.take()
		n.now = next.at
		next.do()
	}
	n.now = end
}

// RunUntil runs until done, which it asks every few milliseconds, or for at most limit.
func (n *Network) RunUntil(limit time.Duration, done func() bool) (took time.Duration, ok bool) {
	const step = 5 * time.Millisecond
	for ; !done(); took += step {
		if took >= limit {
			return took, false
		}
		n.Run(step)
	}
	return took, true
}

// Cut drops everything from one peer to another, until Heal.
func (n *Network) Cut(from, to *Peer) {
	if !n.isCut(from, to) {
		n.cutSince[[2]core.ID{from.ID, to.ID}] = n.now
	}
}

// Block drops UDP from one peer to another, until Heal.
func (n *Network) Block(from, to *Peer) {
	if _, blocked := n.blockedSince[[2]core.ID{from.ID, to.ID}]; !blocked {
		n.blockedSince[[2]core.ID{from.ID, to.ID}] = n.now
	}
}

// Partition cuts side off from all other peers, both ways, and from the server.
func (n *Network) Partition(side ...*Peer) {
	for _, inside := range side {
		inside.offline = true
		for _, outside := range n.peers {
			if !slices.Contains(side, outside) {
				n.Cut(inside, outside)
				n.Cut(outside, inside)
			}
		}
	}
}

// Heal undoes every Cut, Block and Partition.
func (n *Network) Heal() {
	clear(n.cutSince)
	clear(n.blockedSince)
	for _, p := range n.peers {
		p.offline = false
	}
}

func (n *Network) isCut(from, to *Peer) bool {
	_, cut := n.cutSince[[2]core.ID{from.ID, to.ID}]
	return cut
}

// noUDP reports whether UDP from one peer to another is lost, and for how long it has been.
func (n *Network) noUDP(from, to *Peer) (lost bool, duration time.Duration) {
	since, lost := n.cutSince[[2]core.ID{from.ID, to.ID}]
	if !lost {
		since, lost = n.blockedSince[[2]core.ID{from.ID, to.ID}]
	}
	if !lost {
		return from.NoUDP || to.NoUDP, 0
	}
	return true, n.now - since
}

func (n *Network) dropsUDP(from, to *Peer) bool {
	lost, _ := n.noUDP(from, to)
	return lost
}

// oneWay draws one packet's delay.
func (n *Network) oneWay() time.Duration {
	const wire = 100 * time.Microsecond
	return max(n.RoundTrip/2+time.Duration((n.random.Float64()-0.5)*float64(n.Jitter)), wire)
}

func (n *Network) after(d time.Duration, do func()) { n.agenda.add(n.now+d, do) }
