package guest

import (
	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/core/replica"
	"github.com/roundtable/roundtable/peer/internal/core/timing"
	"github.com/roundtable/roundtable/peer/internal/core/wire"
	"github.com/roundtable/roundtable/peer/internal/time"
)

// A guest plays on while its host is replaced. The successor keeps the lost host's clock, and
// runs the missing ticks with the inputs that each guest brings. So no one's own player moves back.

// A short sleep or outage looks like jitter, and the room would wait twice as long while a successor gave that up.
const mostJitterGivenUp = 50 * time.Millisecond

// PlayOn is Advance for a guest that hears no host. It stops where the prediction does.
func (g *Guest) PlayOn() (next time.Duration) {
	if g.inputTick >= g.predictionLimit() {
		return g.Now() + match.TickLength
	}
	_, next = g.playDue()
	return next
}

// Carry has a new session go on from old, whose host the new one has succeeded. old must not be used again.
func (g *Guest) Carry(old *Guest) {
	g.carried, g.receivedAt = old.live(), old.receivedAt
	if g.carried {
		g.lead, g.delay, g.inputTick, g.inputs, g.prediction = old.lead, old.delay, old.inputTick, old.inputs, old.prediction
	}
}

// FallBack has a guest that becomes the host give up its lead, by playing at half speed until it is on
// the lost host's clock. Otherwise the other guests' inputs would be late for it.
func (g *Guest) FallBack() {
	g.fallsBackAt, g.fallsBackBy = g.Now(), timing.Margin+min(max(g.lead.InUse()-g.lead.Median(), 0), mostJitterGivenUp)
	if host := g.mesh.Peer(g.session.Host); host != nil {
		g.fallsBackBy += host.Quality.RoundTrip / 2
	}
}

func (g *Guest) fallenBack() time.Duration { return min((g.Now()-g.fallsBackAt)/2, g.fallsBackBy) }

// Played returns what this guest has done past its newest frame.
func (g *Guest) Played() replica.Played {
	if !g.live() || !g.lead.Known() {
		return replica.Played{}
	}
	return replica.Played{
		Inputs: &g.inputs, Last: g.lastPredicted(), Shown: g.prediction.frame.Tick, TickZeroAt: -g.ahead(),
		Stopped: match.TicksIn(g.Now()+g.ahead()) > g.predictionLimit(), Ahead: g.fallenBack() < g.fallsBackBy,
	}
}

// predictionLimit returns the tick at which the prediction stops.
func (g *Guest) predictionLimit() int32 { return g.Newest.Tick + match.MostPredicted }

func (g *Guest) lastPredicted() int32 { return min(g.inputTick, g.predictionLimit()) }

// unconfirmed returns the inputs that a new host may lack. Its frame can be a little older than this guest's.
func (g *Guest) unconfirmed() wire.Run {
	if g.synced || !g.carried {
		return wire.Run{}
	}
	return g.inputsUpTo(g.lastPredicted(), g.Newest.Tick-wire.MostViews, wire.MostCarried)
}

// dropCarried forgets what this guest had with the last host, unless f, the new host's first frame, follows from it.
func (g *Guest) dropCarried(f *match.Frame) {
	if !g.carried || !f.SameMatch(&g.Newest) || f.Ledger.Slips != g.Newest.Ledger.Slips {
		g.carried = false
		g.forgetClocks()
		g.Screen.SkipEvents()
	}
}
