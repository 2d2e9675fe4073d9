// Package guest is a peer's role while it follows a host. It asks for a seat, takes
// in snapshots, sends inputs and commands, and predicts its own player.
// docs/netcode.md explains the timing.
package guest

import (
	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/core/mesh"
	"github.com/roundtable/roundtable/peer/internal/core/pieces"
	"github.com/roundtable/roundtable/peer/internal/core/replica"
	"github.com/roundtable/roundtable/peer/internal/core/screen"
	"github.com/roundtable/roundtable/peer/internal/core/timing"
	"github.com/roundtable/roundtable/peer/internal/engine"
	"github.com/roundtable/roundtable/peer/internal/time"
)

const (
	// A guest that gets no snapshots for this long asks to join, every joinEvery.
	rejoinAfter = 300 * time.Millisecond
	joinEvery   = 50 * time.Millisecond
	// A guest that is further behind than this skips those ticks.
	mostCatchUp = 15
)

// Session says whom a guest follows.
type Session struct {
	Host match.ID
	// Term is the host's. Number tells this session from the peer's earlier ones.
	Term   uint32
	Number uint8
}

// Tally counts over all of a peer's sessions.
type Tally struct{ Snapshots, SnapshotBytes, Corrections int }

// Guest is a peer's state for one session with one host.
type Guest struct {
	*replica.Replica
	mesh    *mesh.Mesh
	session Session
	tally   *Tally
	writer  codec.Writer

	// synced says that the newest frame came in this session, at receivedAt.
	synced             bool
	receivedAt, joinAt time.Duration
	// carried says that until then it plays on from the frame, clocks and inputs that it had with the last host.
	carried bool
	// base is the baseline that the host last used, kept for as long as it does.
	base, incoming match.Frame
	// bequest is the frame that the host left with its goodbye, or nil. It is never drawn or recorded, since nothing is hidden in it.
	bequest     *match.Frame
	pieces      pieces.Receiver
	sentCommand uint32
	// offeredIn is the match in which the library was last searched for a world to offer.
	offeredIn uint32

	// A tick's input is due at its time less the lead, and the screen shows the time less the delay.
	lead, delay timing.Offset
	// From fallsBackAt on, the lead shrinks by up to fallsBackBy.
	fallsBackAt, fallsBackBy time.Duration
	// inputTick is the last that was played, and sentTick the last at which inputs were sent.
	inputTick, sentTick int32
	inputs              match.Inputs
	// others are the inputs that other guests have sent straight here, in a game with Physics.
	others     [engine.Seats]directInputs
	prediction prediction
}

// New starts a session.
func New(r *replica.Replica, m *mesh.Mesh, session Session, tally *Tally) *Guest {
	g := &Guest{Replica: r, mesh: m, session: session, tally: tally, joinAt: r.Now()}
	g.prediction.events.screen = r.Screen
	return g
}

// Host returns the peer that is followed.
func (g *Guest) Host() match.ID { return g.session.Host }

// Synced reports whether the newest frame came in this session.
func (g *Guest) Synced() bool { return g.synced }

// Advance does all that is due, and returns the latest time for the next call. Call it only while the host is heard.
func (g *Guest) Advance() (next time.Duration) {
	now, host := g.Now(), g.mesh.Peer(g.session.Host)
	starved := now-g.receivedAt > rejoinAfter
	played, next := g.playDue()
	if (!g.synced || !g.lead.Known() || starved) && now >= g.joinAt || played && !g.synced {
		g.joinAt = now + joinEvery
		g.sendJoin(host)
	}
	if !g.synced || !g.lead.Known() {
		return next
	}
	if played {
		g.sendInputs(host, next-match.TickLength)
	}
	if !starved { // its seat may be gone, and the host would drop them
		g.sendCommands(host)
	}
	g.offerWorld(host)
	return next
}

// playDue plays the ticks that are due. It returns whether there were any, and when the next is.
func (g *Guest) playDue() (played bool, next time.Duration) {
	now := g.Now()
	if !g.live() || !g.lead.Known() {
		return false, now + match.TickLength
	}
	g.lead.Slew(now)
	lead := g.ahead()
	due := match.TicksIn(now + lead)
	if played = due > g.inputTick; played {
		g.play(due)
	}
	return played, match.TimeOf(g.inputTick+1) - lead
}

// ahead returns what is added to this peer's clock to get its own player's time.
func (g *Guest) ahead() time.Duration { return g.lead.InUse() + timing.Margin - g.fallenBack() }

// live reports whether this guest's clocks and inputs belong to its newest frame.
func (g *Guest) live() bool { return g.synced || g.carried }

// playing reports whether this guest moves a player.
func (g *Guest) playing() bool { return g.live() && g.Seat() != engine.Nobody && g.Ready() }

// play reads and predicts the inputs up to tick due.
func (g *Guest) play(due int32) {
	// After a pause, old ticks are skipped and not made up with today's keys.
	if due-g.inputTick > mostCatchUp || !g.playing() {
		g.inputTick = due - 1
		g.prediction.restart()
	}
	for g.inputTick < due {
		if !g.playing() {
			g.inputTick++
			continue
		}
		at := g.moment() - match.MomentOf(due-g.inputTick-1)
		view, shown := g.look(at), min(at, match.MomentOf(g.Newest.Tick+screen.MostExtrapolated))
		if g.predictsAll() {
			shown = match.MomentOf(view.Tick)
		}
		g.inputTick++
		in := g.inputs.Add(g.inputTick)
		in.Lag = int32((match.MomentOf(g.inputTick) - shown) / match.LagUnit)
		if view != nil {
			g.Screen.Read(view, g.Seat(), in.Value)
		}
		g.predict()
	}
}

// moment is the time of the world that this guest's screen shows.
func (g *Guest) moment() match.Moment {
	if !g.live() || !g.delay.Known() {
		return match.MomentOf(g.Newest.Tick)
	}
	return match.MomentAt(g.Now() - g.delay.At(g.Now()) - timing.Margin)
}

// look returns the world at a moment with the predicted player in it, or nil if the player is not in it yet.
func (g *Guest) look(at match.Moment) *match.Frame {
	if !g.playing() {
		return g.Look(&g.Newest, at)
	}
	g.predict()
	if g.predictsAll() {
		g.prediction.view.Set(&g.prediction.frame)
		return &g.prediction.view
	}
	view := g.Look(&g.Newest, at)
	if view != nil {
		g.overlay(view)
	}
	return view
}

// OnScreen returns what a frame that began that long ago shows, or nil.
func (g *Guest) OnScreen(ago time.Duration) *match.Frame {
	back := match.MomentAt(ago)
	view := g.look(g.moment() - back)
	if view != nil && g.playing() {
		g.smooth(view, back)
	}
	return view
}

// Buffering returns the jitter of the snapshots, and how far the screen runs behind one that took the usual time.
func (g *Guest) Buffering(now time.Duration) (jitter, buffer time.Duration) {
	// The offset moves only when it is asked for, which a peer with nothing to show never does. A copy leaves the screen's alone.
	delay := g.delay
	return delay.Spread(), max(delay.At(now)-delay.Median()+match.TickLength+timing.Margin, 0)
}
