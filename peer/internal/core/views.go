package core

import (
	"slices"

	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/core/wire"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

const longViews = 64 << 10

// keepViews copies this peer's last frames of a game with Hide before it changes role, since the next host may lack their secrets.
func (n *Node) keepViews() {
	r := n.replica
	switch {
	case !engine.HideLinked:
	case n.guest != nil && n.guest.Synced():
		n.views = wire.Views{}
		for tick := r.Newest.Tick; tick > r.Newest.Tick-wire.MostViews; tick-- {
			if f := r.History.At(tick); f != nil && f.SameMatch(&r.Newest) && sameSeats(f.Room, r.Newest.Room) {
				n.keepView(f, false)
			}
		}
	case n.host != nil && n.relieved && r.Self.OnlyWatches():
		n.views = wire.Views{Whole: true}
		n.keepView(n.host.Committed(), false)
	case n.host != nil && n.host.LastShared().Tick != 0:
		n.views = wire.Views{}
		n.keepView(n.host.LastShared(), true)
	case n.views.Frames == nil && n.checkpoint != nil:
		n.keepView(&n.checkpoint.frame, n.checkpoint.whole)
	}
}

// keepView puts a copy of f before the other views. With hide it keeps only what this peer's seat may see.
func (n *Node) keepView(f *match.Frame, hide bool) {
	if f.Game.Hide == nil {
		return
	}
	var view match.Frame
	if view.Set(f); hide {
		n.replica.Runner.Hide(&view, f.SeatOf(n.replica.Self.ID))
	}
	n.views.Frames = slices.Insert(n.views.Frames, 0, view)
}

func sameSeats(a, b *match.Room) bool {
	return slices.EqualFunc(a.Seats[:], b.Seats[:], func(a, b match.Seat) bool { return a.Arrival == b.Arrival })
}

// giveViews sends them to a later host of the same room. A whole state goes only to the one that succeeded this peer.
func (n *Node) giveViews(host ID) {
	says, _ := n.election.Heard(host)
	if !engine.HideLinked || n.views.Frames == nil || says.Host != host || host == 0 {
		return
	}
	self, f := n.replica.Self.ID, &n.views.Frames[0]
	later := says.Epoch != f.Room.Epoch && says.Epoch.Origin == f.Room.Epoch.Origin
	if later && (n.views.Whole && says.Predecessor == self || !n.views.Whole && f.SeatOf(self) >= 0) {
		// The host waits for this message, so the older frames are left out if they would make it long.
		views := n.views
		for len(views.Frames) > 1 && len(wire.EncodeViews(&n.writer, views)) > longViews {
			views.Frames = views.Frames[len(views.Frames)/2:]
		}
		n.mesh.SendReliably(n.mesh.Peer(host), wire.EncodeViews(&n.writer, views))
	}
}
