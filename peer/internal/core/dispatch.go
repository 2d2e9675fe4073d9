package core

import (
	"errors"

	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/core/election"
	"github.com/roundtable/roundtable/peer/internal/core/guest"
	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/core/mesh"
	"github.com/roundtable/roundtable/peer/internal/core/wire"
	"github.com/roundtable/roundtable/peer/internal/engine"
	"github.com/roundtable/roundtable/peer/internal/time"
)

// meshOwner passes what the mesh reports to whichever part it concerns.
type meshOwner struct{ *Node }

func (n meshOwner) Met(p *mesh.Peer)    { n.election.Meet(p) }
func (n meshOwner) Linked(p *mesh.Peer) { n.election.Greet(p.ID) }

func (n meshOwner) Forgot(p *mesh.Peer) {
	n.election.Forget(p.ID)
	n.replica.Worlds.PeerGone(p.ID)
	n.faces.Forget(p.ID)
	delete(n.otherBuilds, p.ID)
	if n.host != nil {
		n.host.Forget(p.ID)
	}
}

func (n meshOwner) LostMessages(p *mesh.Peer) {
	n.faces.SendAgain(p.ID)
	if n.follows(p.ID) {
		n.follow(p.ID)
	} else if n.host != nil {
		n.host.LostMessages(p.ID)
	}
}

func (n meshOwner) Awaits(p *mesh.Peer) bool {
	f := &n.replica.Newest
	return f.Tick != 0 && f.Room.Holds(p.ID) || n.follows(p.ID)
}

func (n meshOwner) Patience(p *mesh.Peer) time.Duration {
	return n.election.Patience(p.ID, n.streamsTo(p.ID))
}

func (n meshOwner) Received(p *mesh.Peer, reliable bool, message []byte) {
	switch kind, r := wire.Open(message); {
	case kind == wire.KindHeartbeat:
		n.receiveHeartbeat(p, &r)
	case kind == wire.KindJoin && n.host != nil:
		n.host.ReceiveJoin(p, &r)
	case kind == wire.KindInputs && n.host != nil:
		n.host.ReceiveInputs(p, &r)
	case kind == wire.KindInputs && n.guest != nil:
		n.guest.ReceiveInputs(p.ID, &r)
	case kind == wire.KindCommand && n.host != nil && reliable:
		n.host.ReceiveCommand(p, &r)
	case kind == wire.KindWorld:
		n.receiveWorld(p.ID, &r)
	case kind == wire.KindFace:
		n.faces.Receive(p.ID, wire.DecodeFace(&r))
	case kind == wire.KindSnapshot && n.follows(p.ID):
		n.receiveSnapshot(&r, len(message))
	case kind == wire.KindPiece && n.follows(p.ID):
		whole := n.guest.ReceivePiece(&r)
		if kind, r := wire.Open(whole); kind == wire.KindSnapshot {
			n.receiveSnapshot(&r, len(whole))
		}
	case kind == wire.KindReceipt && n.host != nil:
		n.host.ReceiveReceipt(p, &r)
	case kind == wire.KindRefusal && n.follows(p.ID):
		if cause := n.guest.ReceiveRefusal(&r); cause != nil {
			n.end(cause, false)
		}
	case kind == wire.KindNotice && n.follows(p.ID):
		if text, ok := wire.DecodeNotice(&r); ok {
			n.replica.Notices.Add(match.Notice(text))
		}
	case engine.HideLinked && kind == wire.KindBequest && n.follows(p.ID):
		n.guest.ReceiveBequest(&r)
	case engine.HideLinked && kind == wire.KindViews && n.host != nil:
		n.host.ReceiveViews(p, &r)
	case kind == wire.KindHandover && n.guest != nil && !n.election.HearsHost():
		n.guest.ReceiveHandover(p.ID, &r, election.MostLostTicks)
	}
}

func (n *Node) receiveHeartbeat(p *mesh.Peer, r *codec.Reader) {
	heartbeat, err := wire.DecodeHeartbeat(r)
	if errors.Is(err, wire.ErrOtherVersion) && n.replica.Newest.Tick == 0 && n.guest == nil && p.Earlier {
		n.end(err, false)
	}
	if err != nil {
		return
	}
	n.election.Receive(p.ID, heartbeat)
	if n.otherBuilds[p.ID] == 0 && min(heartbeat.Build, n.config.Build) != 0 && heartbeat.Build != n.config.Build {
		n.otherBuilds[p.ID] = n.now
	}
}

func (n *Node) sendHeartbeat(p *mesh.Peer, heartbeat wire.Heartbeat) {
	heartbeat.Build = n.config.Build
	n.mesh.Send(p, wire.EncodeHeartbeat(&n.writer, heartbeat))
}

func (n *Node) receiveSnapshot(r *codec.Reader, size int) {
	switch err := n.guest.ReceiveSnapshot(r, size); {
	case err == nil:
		n.election.Synced()
	case errors.Is(err, guest.ErrLostBaseline):
		n.follow(n.guest.Host())
	case !errors.Is(err, wire.ErrMalformed):
		n.end(err, false)
	}
}
