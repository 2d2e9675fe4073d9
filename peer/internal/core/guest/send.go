package guest

import (
	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/core/mesh"
	"github.com/roundtable/roundtable/peer/internal/core/replica"
	"github.com/roundtable/roundtable/peer/internal/core/wire"
	"github.com/roundtable/roundtable/peer/internal/engine"
	"github.com/roundtable/roundtable/peer/internal/time"
)

// Header returns what begins this session's lossy messages. due is when the message should have been sent.
func (g *Guest) Header(due time.Duration) wire.Header {
	return wire.Header{Session: g.session.Number, Term: uint8(g.session.Term), Stamp: uint16(due.Milliseconds())}
}

func (g *Guest) sendJoin(host *mesh.Peer) {
	join := wire.Join{Header: g.Header(g.Now()), Kind: g.Self.Kind, Watch: g.Self.Watching, Sent: g.Outbox.Sent(), Browser: g.Self.Browser, Name: g.Self.Name}
	join.Unconfirmed = g.unconfirmed()
	g.mesh.Send(host, fitPacket(&join.Unconfirmed, func() []byte { return wire.EncodeJoin(&g.writer, join, &g.inputs) }))
}

// fitPacket drops the older half of a message's inputs until it fits in one packet.
func fitPacket(run *wire.Run, encode func() []byte) []byte {
	for ; ; run.Count /= 2 {
		if message := encode(); len(message) <= wire.MaxLossy {
			return message
		}
	}
}

// inputsUpTo returns the unbroken run of inputs that ends at the tick last. It begins after the tick since, and has at most most.
func (g *Guest) inputsUpTo(last, since, most int32) wire.Run {
	run := wire.Run{Timeline: g.Newest.Timeline(), Last: last}
	for run.Count < min(most, last-since) && g.playing() && g.inputs.At(last-run.Count) != nil {
		run.Count++
	}
	return run
}

// sendInputs acknowledges the newest frame, and repeats the inputs that it does not cover.
func (g *Guest) sendInputs(host *mesh.Peer, due time.Duration) {
	if since := g.inputTick - g.sentTick; g.Self.OnlyWatches() && 0 <= since && since < match.WatcherGap {
		return
	}
	g.sentTick = g.inputTick
	m := wire.Inputs{Header: g.Header(due), Acked: g.Newest.Tick, Run: g.inputsUpTo(g.inputTick, g.Newest.Tick-2, wire.MostRepeated)}
	message := fitPacket(&m.Run, func() []byte { return wire.EncodeInputs(&g.writer, m, &g.inputs) })
	g.mesh.Send(host, message)
	g.shareInputs(m, message)
}

func (g *Guest) sendCommands(host *mesh.Peer) {
	for g.Place() != engine.Nobody && g.sentCommand < g.Outbox.Confirmed()+replica.CommandWindow {
		c := g.Outbox.After(g.sentCommand)
		if c == nil {
			return
		}
		g.mesh.SendReliably(host, wire.EncodeCommand(&g.writer, wire.Command{Session: g.session.Number, Number: c.Number, Body: c.Body}))
		g.sentCommand = c.Number
		g.Outbox.MarkSent(c.Number)
	}
}

// offerWorld sends the host a world that is ahead of the room's, once a match.
func (g *Guest) offerWorld(host *mesh.Peer) {
	f := &g.Newest
	if f.Game.Saved == nil || g.Self.OnlyWatches() || g.offeredIn == f.Room.Match {
		return
	}
	g.offeredIn = f.Room.Match
	if w := g.Worlds.Ahead(); w != nil {
		g.mesh.SendReliably(host, wire.EncodeWorld(&g.writer, w))
	}
}
