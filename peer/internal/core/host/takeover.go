package host

import (
	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/core/mesh"
	"github.com/roundtable/roundtable/peer/internal/core/replica"
	"github.com/roundtable/roundtable/peer/internal/core/wire"
	"github.com/roundtable/roundtable/peer/internal/engine"
	"github.com/roundtable/roundtable/peer/internal/time"
)

// A new host waits at most this long for what a survivor that it hears has to bring. The wait for inputs grows by the round trip.
const (
	waitForViews  = 3 * time.Second
	waitForInputs = 100 * time.Millisecond
)

// It looks again this often, so that the freeze lasts no longer than it must.
const gatherStep = 4 * time.Millisecond

// Takeover says what a new host takes over from.
type Takeover struct {
	// Lost is the last host. Resigned says that it is still here, as a watcher.
	Lost     match.ID
	Resigned bool
	// Whole is the frame that it bequeathed, or nil. Otherwise Views are this peer's last frames of it.
	Whole *match.Frame
	Views []match.Frame
	// Hears reports whether a peer is alive, and so worth waiting for.
	Hears func(match.ID) bool
	// Played returns what this peer has done as a guest, up to now.
	Played func() replica.Played
}

// gathering is the pause in which a new host collects the inputs that the last one never confirmed, and in a
// game with Hide the secrets. No tick runs and no one is admitted meanwhile, since the state may have holes in it.
type gathering struct {
	Takeover
	since time.Duration
	// given has each seat's views, or nil.
	given [engine.Seats][]match.Frame
}

// Succeed carries on the replica's newest frame, in place of the host that was lost.
func Succeed(c Config, t Takeover) *Host {
	h := begin(c)
	h.gathering, h.shared = &gathering{Takeover: t, since: h.Now()}, true
	h.History.Store(&h.Newest)
	h.gather()
	return h
}

// Started reports whether the gathering is over, so that the newest frame is whole and play goes on.
func (h *Host) Started() bool { return h.gathering == nil }

// gatherInputs takes the Join of a player who has kept their seat. Anyone else must wait to be admitted.
func (h *Host) gatherInputs(p *mesh.Peer, m wire.Join, r *codec.Reader) {
	f := &h.Newest
	if seat := f.SeatOf(p.ID); seat == engine.Nobody || f.Room.Seats[seat].Instance != p.Instance {
		return
	}
	if g := h.followerIn(p, m.Session); g != nil {
		g.heardAt = h.Now()
		h.readInputs(g, m.Unconfirmed, r)
	}
}

// gather reports whether play can go on.
func (h *Host) gather() (done bool) {
	g := h.gathering
	played := g.Played()
	if h.awaitsSurvivors(played.Ahead && !played.Stopped) {
		return false
	}
	h.gathering = nil
	if g.Whole != nil {
		h.takeUp(g.Whole)
	} else if engine.HideLinked && h.Newest.Game.Hide != nil {
		h.takeUp(h.agreedFrame(g))
		h.restoreSecrets(&g.given)
	}
	for i := range h.places {
		// The others get time to find their new host before a bot takes their seat.
		if s := h.Newest.Room.Place(i); s.AwaySince == 0 && s.ID != g.Lost {
			h.places[i].heardTick = max(h.start, played.Last)
		}
	}
	h.carryOn(g.Whole == nil)
	h.makeUp(played)
	return true
}

// awaitsSurvivors reports whether one has something to bring. While this peer's clock is ahead, each still has inputs.
func (h *Host) awaitsSurvivors(ahead bool) bool {
	g, f, waited := h.gathering, &h.Newest, h.Now()-h.gathering.since
	needsViews := f.Game.Hide != nil && g.Whole == nil && waited < waitForViews
	for seat := range f.Room.Seats {
		s := &f.Room.Seats[seat]
		if !s.Taken || s.AwaySince != 0 || s.ID == g.Lost || !g.Hears(s.ID) {
			continue
		}
		needsInputs := waited < waitForInputs+h.mesh.Peer(s.ID).Quality.RoundTrip
		if ahead || needsViews && !h.places[seat].gaveViews || needsInputs && h.follower(s.ID) == nil {
			return true
		}
	}
	return needsViews && g.Resigned
}

// makeUp runs the ticks that this peer had predicted as a guest, and shows the others the outcome at once.
func (h *Host) makeUp(played replica.Played) {
	f := &h.Newest
	for h.ownInputs = played.Inputs; f.Tick < played.Last; {
		if h.step(); f.Tick <= played.Shown {
			h.Screen.Predicted(h.Seat(), f.Ledger.EventCount)
		}
	}
	h.ownInputs, h.tickZeroAt = nil, played.TickZeroAt
	if played.Inputs == nil || played.Stopped {
		h.slip(f.Tick) // the guests learn of it with the next tick, and must get no frame before that
		return
	}
	h.sendSnapshots(false)
}
