package core

import (
	"bytes"
	"time"

	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

const (
	// A missing input is taken to be the last one for this many ticks, and then no keys.
	mostGuessed = 12
	// longestRewind bounds how far back a hit is judged.
	longestRewind = 400 * time.Millisecond
	// rewindSlack is what an honest screen lags beyond the link and the gap between snapshots: a frame, and both margins.
	rewindSlack = TickLength + 2*paceMargin
)

func (h *host) receiveInputs(p *peer, r *codec.Reader) {
	f, g := &h.n.newest, h.follower(p.ID)
	session, term, stamp := uint8(r.Bits(8)), uint8(r.Bits(8)), uint16(r.Bits(16))
	acked := unwrapTick(r.Bits(16), f.tick)
	count := int32(r.Below(mostRepeated + 1))
	if r.Failed() || g == nil || session != g.session || term != uint8(h.n.standing.term) || !f.room.holds(p.ID) {
		return
	}
	h.acknowledge(g, acked)
	var fresh int32
	if count > 0 && uint8(r.Bits(8)) == f.era() {
		last := unwrapTick(r.Bits(16), f.tick)
		fresh = min(last-g.newestInput, count)
		g.readInputs(r, f, last, count)
	}
	if count == 0 || fresh > 0 {
		// The oldest input that is news was first sent that many ticks before this packet.
		h.heard(g, stamp, timeOf(max(fresh-1, 0)))
	}
}

// heard notes a sign of life from g, and how late it came on this host's clock.
// stamp is g's clock in milliseconds when the packet was due to be sent.
func (h *host) heard(g *follower, stamp uint16, missed time.Duration) {
	n := h.n
	g.heardAt = n.now
	if seat := n.newest.seatOf(g.peer.ID); seat != engine.Nobody {
		h.chairs[seat].heardTick = n.newest.tick
	}
	offset := uint16((n.now-h.epoch+missed+time.Millisecond-1)/time.Millisecond) - stamp
	if g.arrivals.count == 0 {
		g.firstOffset = offset
	}
	g.arrivals.add(n.now, time.Duration(int16(offset-g.firstOffset))*time.Millisecond)
	if !g.reporting || int16(offset-g.report) > 0 {
		g.report, g.reporting = offset, true
	}
}

// readInputs files each input under its own tick, so that sending more or sooner moves no one faster.
func (g *follower) readInputs(r *codec.Reader, f *frame, last, count int32) {
	in := input{tick: last - count, value: g.scratch}
	clear(in.value)
	for range count {
		if in.decodeNext(r, f.game); r.Failed() || in.tick >= f.tick+inputSlots-mostGuessed {
			return
		}
		if in.tick <= f.tick-mostGuessed || g.inputs.at(in.tick) != nil {
			continue
		}
		filed := g.inputs.add(in.tick)
		filed.lag = in.lag
		copy(filed.value, in.value)
		g.newestInput = max(g.newestInput, in.tick)
		if in.tick <= f.tick {
			g.keepLate(filed)
		}
	}
}

// keepLate makes use of an input whose tick has run: it is the best guess at the
// next, and a button that it shows was missed is pressed once, late rather than never.
func (g *follower) keepLate(in *input) {
	if in.tick <= g.last.tick {
		return
	}
	for _, offset := range g.inputs.game.Shape.Taps {
		if in.value[offset] > g.last.value[offset] {
			g.missedTaps[offset], g.missedAt = 1, in.tick
		}
	}
	g.last.tick, g.last.lag = in.tick, in.lag
	copy(g.last.value, in.value)
}

func (g *follower) resetInputs(game *engine.Game) {
	g.inputs.reset(game)
	g.last = input{value: game.Input.New()}
	g.scratch, g.missedTaps, g.missedAt, g.newestInput = game.Input.New(), game.Input.New(), 0, 0
}

// inputOf returns the input that seat moves by in this tick.
func (h *host) inputOf(seat int) codec.Value {
	n, f, c := h.n, &h.n.newest, &h.chairs[seat]
	s := &f.room.Seats[seat]
	clear(h.input)
	c.lag = 0
	if s.ID == n.self || s.Kind == filler || s.AwaySince != 0 {
		n.setView(&h.view, f, seat)
		h.view.tick-- // the view is of the last tick, as a guest's is
		if s.ID == n.self {
			n.pilot(&h.view, seat, h.input)
		} else {
			h.askBot(seat)
		}
	} else if g := h.follower(s.ID); g != nil {
		c.lag = g.spend(f.tick, h.input)
	}
	return h.input
}

// spend puts g's input for tick in dst, and returns how far back its hits are judged.
func (g *follower) spend(tick int32, dst codec.Value) moment {
	if in := g.inputs.at(tick); in != nil {
		g.last.tick, g.last.lag = tick, in.lag
		copy(g.last.value, in.value)
	}
	if tick-g.last.tick > mostGuessed {
		clear(g.last.value)
	}
	for i := range dst {
		dst[i] = g.last.value[i] | g.missedTaps[i]
	}
	lag := moment(g.last.lag) * lagUnit
	if g.missedAt != 0 {
		lag += momentOf(tick - g.missedAt) // it was aimed at what the screen showed then
	}
	clear(g.missedTaps)
	g.missedAt = 0
	// The guest buffers against jitter and loss once in each direction.
	measured := g.peer.quality.roundTrip + 2*g.arrivals.spread() + rewindSlack + timeOf(g.widestGap())
	return min(max(lag, 0), momentAt(min(measured, longestRewind)))
}

func (h *host) askBot(seat int) {
	n, chair := h.n, &h.chairs[seat]
	if chair.memory == nil {
		chair.memory = engine.Memory{}
	}
	h.botEffects.seat = seat
	c := n.context(&h.view, seat, &h.botEffects)
	c.Memory = chair.memory
	n.guard("Bot", h.view.tick, seat, func() { h.view.game.Bot(h.view.state, h.input, c) })
}

// botEffects lets the host's bots send commands.
type botEffects struct {
	engine.NoEffects
	h    *host
	seat int
}

func (e *botEffects) Send(index int, value codec.Value) {
	var w codec.Writer
	w.Uint(doGame)
	encodeGameCommand(&w, &e.h.n.newest, index, value)
	if c := &e.h.chairs[e.seat]; len(c.botCommands) < commandWindow {
		c.botCommands = append(c.botCommands, bytes.Clone(w.Bytes()))
	}
}
