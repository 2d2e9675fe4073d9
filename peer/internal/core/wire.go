package core

import (
	"errors"
	"time"

	"github.com/roundtable/roundtable/peer/internal/codec"
)

// protocol is the version of everything that peers send each other.
const protocol = 1

// A message's first byte. docs/protocol.md has the formats.
const (
	msgPulse = iota + 1
	msgFarewell
	msgJoin
	msgRefusal
	msgInputs
	msgSnapshot
	msgCommand
	msgHandover
	msgWorld
)

const (
	// maxLossy keeps a message, with its headers, inside one UDP datagram.
	maxLossy   = 1100
	maxChunk   = 16000
	maxMessage = 1 << 20
	// A peer sends about 80 messages a second; the burst lets a backlog through after an outage.
	messageEvery = 2 * time.Millisecond
	messageBurst = 2000
)

// begin starts a message. Its second byte is filled in by send.
func (n *Node) begin(kind uint8) *codec.Writer {
	n.writer.Reset()
	n.writer.Bits(uint64(kind), 16)
	return &n.writer
}

// send sends the begun message on the lossy channel, numbered so that loss can be measured.
func (n *Node) send(p *peer) {
	message := n.writer.Bytes()
	message[1] = p.sequence
	p.sequence++
	n.transmit(p.ID, false, message)
}

// sendReliably sends the begun message in chunks, each after a byte that is 1 on the last.
func (n *Node) sendReliably(p *peer) {
	for rest := n.writer.Bytes(); len(rest) > 0; {
		size := min(len(rest), maxChunk)
		n.chunk = append(append(n.chunk[:0], 0), rest[:size]...)
		if rest = rest[size:]; len(rest) == 0 {
			n.chunk[0] = 1
		}
		n.transmit(p.ID, true, n.chunk)
	}
}

func (n *Node) transmit(to ID, reliable bool, message []byte) {
	n.tally.bytesOut += len(message)
	n.tally.messagesOut++
	if !n.delayImpaired(delayed{peer: to, outgoing: true, reliable: reliable, message: message}) {
		n.config.Driver.Send(to, reliable, message)
	}
}

// Receive takes one message from a link. It does not keep the bytes.
func (n *Node) Receive(now time.Duration, from ID, reliable bool, message []byte) {
	n.now = now
	if !n.delayImpaired(delayed{peer: from, reliable: reliable, message: message}) {
		n.receive(from, reliable, message)
	}
}

func (n *Node) receive(from ID, reliable bool, message []byte) {
	p := n.peer(from)
	if p == nil || !p.linked || p.farewell != staying || n.ended != nil || len(message) < 2 {
		return
	}
	n.tally.bytesIn += len(message)
	n.tally.messagesIn++
	allowed := p.allowance.take(n.now, messageEvery, messageBurst)
	if reliable {
		if !allowed || len(p.inbox)+len(message) > maxMessage {
			// A stream with a hole is of no use, so start over on a new link.
			p.linked, p.inbox = false, nil
			n.config.Driver.Hangup(from)
			return
		}
		if p.inbox = append(p.inbox, message[1:]...); message[0] == 0 {
			return
		}
		message, p.inbox = p.inbox, nil
	} else {
		if !allowed || len(message) > maxLossy {
			return
		}
		p.quality.addPacket(message[1])
	}
	p.heardAt = n.now
	if n.dispatch(p, reliable, message); !p.pulse.Deaf {
		p.soundAt = n.now
	}
}

func (n *Node) dispatch(p *peer, reliable bool, message []byte) {
	r := codec.NewReader(message)
	kind := uint8(r.Bits(16))
	fromHost := n.guest != nil && n.guest.hostID == p.ID
	switch {
	case kind == msgPulse:
		n.receivePulse(p, &r)
	case kind == msgFarewell:
		p.farewell, p.farewellAt = gone, n.now
		if r.Bool() {
			p.farewell = returning
		}
	case kind == msgJoin && n.host != nil:
		n.host.receiveJoin(p, &r)
	case kind == msgInputs && n.host != nil:
		n.host.receiveInputs(p, &r)
	case kind == msgCommand && n.host != nil && reliable:
		n.host.receiveCommand(p, &r)
	case kind == msgWorld:
		n.receiveWorld(p, &r)
	case kind == msgSnapshot && fromHost:
		n.guest.receiveSnapshot(&r, len(message))
	case kind == msgRefusal && fromHost:
		n.guest.receiveRefusal(&r)
	case kind == msgHandover && n.guest != nil:
		n.receiveHandover(p, &r)
	}
}

// farewell is what a peer said as it went.
type farewell uint8

const (
	staying farewell = iota
	returning
	gone
)

func (n *Node) sendFarewell(keepSeat bool) {
	for _, p := range n.peers {
		if p.linked {
			// Both channels, as the reliable one may be stuck behind a loss, and no one stays to resend.
			n.begin(msgFarewell).Bool(keepSeat)
			n.send(p)
			n.send(p)
			n.sendReliably(p)
		}
	}
}

// Why a host turns a peer away.
var (
	ErrFull    = errors.New("room is full")
	ErrRemoved = errors.New("the room's leader removed you")

	refusals = [...]error{ErrFull, ErrRemoved}
)

// unwrapTick returns the tick nearest to near that has those low 16 bits.
func unwrapTick(low uint64, near int32) int32 { return near + int32(int16(uint16(low)-uint16(near))) }
