package wire

import (
	"errors"

	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/time"
)

// StampUnit is that of a heartbeat's Stamp and Echo.
const StampUnit = 100 * time.Microsecond

// Report is the part of a heartbeat that others must learn at once when it changes.
type Report struct {
	// Host is the peer that the sender follows, or the sender if it hosts, or 0.
	Host match.ID
	// Hears is true while that host is alive, as far as the sender can tell.
	Hears bool
	// Epoch is that of the sender's newest frame.
	Epoch match.Epoch
	// Ready says that the sender could host from that frame.
	Ready bool
	// Opens says that the sender would open an empty room.
	Opens bool
	// Provisional says that the sender began to host when it heard no one. Stalled says
	// that it was frozen. Both last until it shares its state with another peer again.
	Provisional, Stalled bool
	// Urgent asks for heartbeats at the urgent rate.
	Urgent bool
	// ServerOnly says that the sender has no working link, so it would be a poor host.
	ServerOnly bool
	// Watcher says that the sender only watches, and so has no say in who hosts.
	Watcher bool
	// Heir says that its host has left it the match with all its secrets.
	Heir bool
}

// Heartbeat is what every peer keeps telling every other.
type Heartbeat struct {
	Report
	// Tick is that of the sender's newest frame.
	Tick int32
	// A host says which host it took over from, at which tick, and how many peers its partition has.
	Predecessor   match.ID
	Start         int32
	PartitionSize uint8
	// Senior says that the receiver has followed the sender in this epoch.
	Senior bool
	// Deaf says that the sender does not hear the receiver.
	Deaf bool
	// Stamp is the sender's clock. Echo is the last Stamp that it got, plus the time that it has held it.
	Stamp, Echo uint32
	// Build names the source that the sender was compiled from, or is 0.
	Build uint32
}

var heartbeatLayout = codec.MustDescribe[Heartbeat]()

// ErrOtherVersion is for a heartbeat of another Version.
var ErrOtherVersion = errors.New("the room runs another version of Roundtable: reload the page, or use the host's build")

// EncodeHeartbeat writes the version first. Those three bytes keep their form in every version.
func EncodeHeartbeat(w *codec.Writer, m Heartbeat) []byte {
	begin(w, KindHeartbeat)
	w.Bits(Version, 8)
	heartbeatLayout.Encode(w, match.Zeros(heartbeatLayout.Size), codec.Of(&m), codec.Span{})
	return w.Bytes()
}

// DecodeHeartbeat fails with ErrOtherVersion or ErrMalformed.
func DecodeHeartbeat(r *codec.Reader) (m Heartbeat, err error) {
	if version := r.Bits(8); version != Version && !r.Failed() {
		return m, ErrOtherVersion
	}
	if heartbeatLayout.Decode(r, codec.Of(&m), codec.Span{}); r.Failed() {
		return m, ErrMalformed
	}
	return m, nil
}

// Goodbye is a peer's last message.
type Goodbye struct {
	// Instance is the sender's. Through the server, a goodbye can arrive after its page has reloaded.
	Instance uint32
	KeepSeat bool
	// Enclosed is another message, or is empty. Sent apart, it could be overtaken by the goodbye.
	Enclosed []byte
}

// EncodeGoodbye writes a Goodbye.
func EncodeGoodbye(w *codec.Writer, m Goodbye) []byte {
	begin(w, KindGoodbye)
	w.Bits(uint64(m.Instance), 32)
	w.Bool(m.KeepSeat)
	w.Blob(m.Enclosed)
	return w.Bytes()
}

// DecodeGoodbye reads it. The enclosed message shares the goodbye's memory.
func DecodeGoodbye(r *codec.Reader) Goodbye {
	return Goodbye{Instance: uint32(r.Bits(32)), KeepSeat: r.Bool(), Enclosed: r.Blob()}
}

// EncodeHandover writes the frame that a survivor hands to the successor of their lost host.
func EncodeHandover(w *codec.Writer, f *match.Frame) []byte {
	begin(w, KindHandover)
	EncodeKeyframe(w, f)
	return w.Bytes()
}

// DecodeHandover reads it into f.
func DecodeHandover(r *codec.Reader, f *match.Frame, games match.Games) error {
	return DecodeKeyframe(r, f, games)
}
