package core

import (
	"slices"

	"github.com/roundtable/roundtable/peer/internal/core/mesh"
	"github.com/roundtable/roundtable/peer/internal/time"
)

const (
	// A pause in snapshots shorter than this is not worth a message.
	worthSaying = time.Second
	// After this long without a link to anyone, the network is the likely cause.
	unreachableAfter = 7 * time.Second
	warningShownFor  = 10 * time.Second
)

// Phase is where a peer stands.
type Phase string

// The phases. All but Playing come with a Problem in plain words.
const (
	Connecting  Phase = "connecting"  // to the signaling server
	Joining     Phase = "joining"     // linking to the others, or asking for a seat
	Waiting     Phase = "waiting"     // for someone to open the room, or on a watcher, for players to come back
	Unreachable Phase = "unreachable" // no link to the room could be made; still trying
	Loading     Phase = "loading"     // the level
	Playing     Phase = "playing"
	Electing    Phase = "electing" // the host is gone
	CutOff      Phase = "cutoff"   // the host lives, but this peer does not hear it
	Ended       Phase = "ended"
)

func (n *Node) phase() (Phase, string) {
	r, e := n.replica, n.election
	starved := n.guest != nil && n.now-n.tally.frameAt > worthSaying
	switch {
	case n.ended != nil:
		return Ended, n.ended.Error()
	case r.Self.ID == 0:
		return Connecting, "Connecting to the server…"
	case r.Newest.Tick == 0:
		return n.joiningPhase()
	case n.deserted():
		return Waiting, "The players have left. Waiting for someone to play…"
	case !r.Ready() && r.Levels.Failure() != nil:
		return Loading, r.Levels.Failure().Error()
	case !r.Ready():
		return Loading, "Loading the level…"
	case starved && (e.HearsHost() || e.Witnessed(r.Newest.Room)):
		return CutOff, "Your link to the host is down, and the others are playing on. Trying to reconnect…"
	case starved && e.AwaitsServer(n.own()):
		return CutOff, "You play through the server, which is out of reach. Trying to reconnect…"
	case starved && r.Self.OnlyWatches() && !e.HearsAnyPlayer():
		return CutOff, "The players are out of reach. Waiting for them…"
	case starved:
		return Electing, "The host is gone. Choosing a new one…"
	}
	return Playing, n.warning()
}

// deserted reports whether this watcher's match is over, as all who could host it have left or have been away for too long.
func (n *Node) deserted() bool {
	if !n.replica.Self.OnlyWatches() || n.election.HearsAnyPlayer() {
		return false
	}
	expected := func(p *mesh.Peer) bool { return n.replica.Newest.Room.MayHost(p.ID) && p.Goodbye != mesh.Gone }
	return !slices.ContainsFunc(n.mesh.Peers(), expected) || n.now-n.tally.frameAt > Grace && n.mesh.ServerUp()
}

// warning says what is amiss in a match that goes on, or is empty.
func (n *Node) warning() string {
	if n.election.Alone() {
		return "You cannot reach the other players, so you are hosting alone. You rejoin their match if it comes back."
	}
	if fault, at := n.replica.Runner.Fault(); fault != "" && n.now-at < warningShownFor {
		return fault
	}
	for _, since := range n.otherBuilds {
		if n.now-since < warningShownFor {
			return "Someone here runs another build of the game, so play may be uneven. The older one should reload or restart."
		}
	}
	return ""
}

func (n *Node) joiningPhase() (Phase, string) {
	unlinked := slices.ContainsFunc(n.mesh.Peers(), func(p *mesh.Peer) bool {
		_, heard := n.election.Heard(p.ID)
		return p.Present && !heard && (p.Earlier || n.follows(p.ID))
	})
	switch stuck := unlinked && n.now-n.welcomedAt > unreachableAfter; {
	case stuck && n.mesh.Forwarding():
		return Unreachable, "The others are in the room, but do not answer, not even through the server. " +
			"Ask them to wake their devices, or to reload. Still trying…"
	case stuck:
		return Unreachable, "The server answers, but no direct link to the host could be made. " +
			"Use the same network as the others (not a guest Wi-Fi), turn off any VPN, and let UDP through the firewall. " +
			"Or start the server without --no-forward. Still trying…"
	case n.guest == nil && !unlinked && (n.config.GuestOnly || n.replica.Self.OnlyWatches()):
		return Waiting, "Waiting for someone to open the room…"
	case n.guest == nil && !unlinked && n.replica.Levels.Asked():
		return Loading, "Loading the level…"
	}
	return Joining, "Connecting to the other players…"
}
