package mesh

import (
	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/core/route"
	"github.com/roundtable/roundtable/peer/internal/core/wire"
	"github.com/roundtable/roundtable/peer/internal/time"
)

// A peer sends about 80 messages a second. The burst lets a backlog through after an outage.
const (
	messageEvery = 2 * time.Millisecond
	messageBurst = 2000
)

// Traffic is the totals over all routes, without the headers of IP and WebRTC.
type Traffic struct{ BytesIn, BytesOut, MessagesIn, MessagesOut int }

// packet is what a path carries, to or from a peer.
type packet struct {
	peer     match.ID
	path     route.Path
	reliable bool
	data     []byte
}

// Send sends a lossy message. It numbers the message in place, so that loss can be measured.
func (m *Mesh) Send(p *Peer, message []byte) {
	message[wire.SequenceByte] = p.sequence
	p.sequence++
	p.route.SendLossy(m.now(), message)
}

// SendReliably sends a message so that it arrives once and in order.
func (m *Mesh) SendReliably(p *Peer, message []byte) { p.route.SendReliable(m.now(), message) }

// Close says goodbye to everyone, and encloses the bequest for the heir. No message is taken in after it.
func (m *Mesh) Close(keepSeat bool, heir match.ID, bequest []byte) {
	var w codec.Writer
	for _, p := range m.peers {
		if !p.Linked {
			continue
		}
		goodbye := wire.Goodbye{Instance: m.instance, KeepSeat: keepSeat}
		if p.ID == heir {
			goodbye.Enclosed = bequest
		}
		// Both channels, as the reliable one may be stuck behind a loss, and no one stays to resend.
		message := wire.EncodeGoodbye(&w, goodbye)
		if len(message) <= wire.MaxLossy {
			m.Send(p, message)
			m.Send(p, message)
		}
		m.SendReliably(p, message)
	}
	m.closed = true
}

func (m *Mesh) transmit(out packet) {
	m.Traffic.BytesOut += len(out.data)
	m.Traffic.MessagesOut++
	if !m.impairment.take(m.now(), out, true) {
		m.handToDriver(out)
	}
}

func (m *Mesh) handToDriver(out packet) {
	if out.path == route.Server {
		m.driver.Forward(out.peer, out.reliable, out.data)
	} else {
		m.driver.Send(out.peer, out.reliable, out.data)
	}
}

// Receive takes one packet from a path. It does not keep the bytes.
func (m *Mesh) Receive(from match.ID, path route.Path, reliable bool, data []byte) {
	if in := (packet{from, path, reliable, data}); !m.impairment.take(m.now(), in, false) {
		m.receive(in)
	}
}

func (m *Mesh) receive(in packet) {
	now, p := m.now(), m.Peer(in.peer)
	if p == nil || p.Goodbye != Staying || m.closed {
		return
	}
	m.Traffic.BytesIn += len(in.data)
	m.Traffic.MessagesIn++
	allowed := p.allowance.Take(now, messageEvery, messageBurst)
	if !allowed && in.reliable {
		m.restartRoute(p)
	}
	if !allowed || !in.reliable && len(in.data) > wire.MaxLossy {
		return
	}
	m.suspectAt = now + suspectSocketAfter
	arrival := p.route.Receive(now, in.path, in.reliable, in.data)
	if arrival.Restarted {
		m.owner.LostMessages(p)
	}
	if len(arrival.Message) <= wire.SequenceByte {
		// A probe or a part of a message shows that p lives while its route changes
		// path. After a timeout it must not make p's old heartbeat count again.
		if now-p.HeardAt < p.Quality.Timeout() {
			p.HeardAt = now
		}
		return
	}
	if p.HeardAt, p.Via = now, in.path; !in.reliable {
		p.Quality.AddPacket(arrival.Message[wire.SequenceByte])
	}
	kind, r := wire.Open(arrival.Message)
	if kind != wire.KindGoodbye {
		m.owner.Received(p, in.reliable, arrival.Message)
		return
	}
	goodbye := wire.DecodeGoodbye(&r)
	if goodbye.Instance != p.Instance {
		return
	}
	if len(goodbye.Enclosed) > 0 {
		m.owner.Received(p, in.reliable, goodbye.Enclosed)
	}
	if p.Goodbye, p.GoodbyeAt = Gone, now; goodbye.KeepSeat {
		p.Goodbye = Returning
	}
}
