package pieces

import (
	"github.com/roundtable/roundtable/peer/internal/core/wire"
	"github.com/roundtable/roundtable/peer/internal/time"
)

// Rates are in bytes a second, with the packets' headers.
const (
	// slowest is the 65 kbit/s that small snapshots may take on any link.
	slowest = 8160
	// At the fastest, pieces stay well under the 500 messages a second that a peer accepts.
	mostPerSecond = 360
	fastest       = mostPerSecond * (wire.MaxLossy + wire.PacketOverhead)
	// A late timer is made up for by this much. That is three pieces at once at most, which fit the server's 4 KiB queue.
	longestBurst = 6 * time.Millisecond

	// A round trip that is longer than the quickest by this much, beyond its jitter, shows a queue.
	queueAbove = 45 * time.Millisecond
	// Radio links lose packets at any rate. Only more than this share, in two rounds in a row, shows a queue too short to measure.
	mostRandomLoss = 1.0 / 3
	// The rate is judged once a round trip, but on no less time than this.
	shortestRound = 200 * time.Millisecond
	// Nor on fewer receipts, so that a guest which stood still for a moment does not pass for a queue.
	fewestReceipts = 3
	// Behind a queue the rate falls to this share of what arrives, so that the queue drains.
	drainingShare = 0.85
	// In each calm round in a row, the rate grows by this share more than in the last.
	growthStep = 0.02
	// A queue that outlasts this many cuts of the rate is a longer path, or someone else's queue.
	mostVainCuts = 4
	// Pieces go at the slowest rate while more is unanswered than the link carries in a round trip and this time.
	mostUnanswered = 200 * time.Millisecond
	// remembered is how many of the latest pieces a receipt can name.
	remembered = 512
)

// flow finds the rate that a link can carry. It goes by delay, as loss says little on Wi-Fi.
type flow struct {
	// rate is 0 until the first piece.
	rate           float64
	freeAt, idleAt time.Duration
	// serial is that of the next piece, and bytes is the total so far.
	serial  uint16
	bytes   int64
	history [remembered]sentPiece

	// latest is the newest receipt, and opening the one that began this round.
	latest, opening answer
	// quickest is the round trip with no queue, and rise how much longer the latest was than the one before.
	quickest, rise, jitter time.Duration
	// roundTrip is the quickest of this round, and lastRoundTrip that of the round before.
	roundTrip, lastRoundTrip time.Duration
	calmRounds, vainCuts     int
	wasLossy                 bool
	loss                     lossCount
}

type sentPiece struct {
	at time.Duration
	// bytes is the total up to and with this piece.
	bytes int64
}

// An answer is a receipt, with what is known of its piece. bytes is 0 if there is none.
type answer struct {
	wire.Receipt
	number   int
	at, trip time.Duration
	bytes    int64
}

func (f *flow) dueAt() time.Duration {
	if float64(f.bytes-f.latest.bytes) > f.rate*(f.quickest+mostUnanswered).Seconds()+2*wire.MaxLossy {
		return f.idleAt
	}
	return f.freeAt
}

func takes(size int, rate float64) time.Duration {
	return time.Duration(float64(size) / rate * float64(time.Second))
}

// send counts a piece of that size, and returns its serial.
func (f *flow) send(now time.Duration, size int) uint16 {
	if f.rate == 0 {
		f.rate = fastest
	}
	size += wire.PacketOverhead
	f.freeAt = max(f.freeAt, now-longestBurst) + max(takes(size, f.rate), time.Second/mostPerSecond)
	f.idleAt = now + takes(size, slowest)
	f.bytes += int64(size)
	f.history[f.serial%remembered] = sentPiece{now, f.bytes}
	f.serial++
	return f.serial - 1
}

func (f *flow) receive(now time.Duration, m wire.Receipt, yields bool) {
	piece := f.history[m.Serial%remembered]
	if f.serial-1-m.Serial >= remembered || piece.bytes <= f.latest.bytes {
		return
	}
	last := f.latest
	f.latest = answer{Receipt: m, number: last.number + 1, at: now, trip: now - piece.at, bytes: piece.bytes}
	trip := f.latest.trip
	// After a pause or an outage, a round would count time and pieces that say nothing of the link as it is now.
	if last.bytes == 0 || now-last.at > 2*shortestRound {
		if last.bytes == 0 {
			f.quickest = trip
		}
		f.opening, f.roundTrip = f.latest, time.Hour
		return
	}
	// A queue grows or drains over many trips, so only a single one that sticks out counts as jitter.
	spike := min(max(min(f.rise, last.trip-trip), 0), 2*queueAbove)
	f.rise = trip - last.trip
	f.jitter += (spike - f.jitter) / time.Duration(min(f.latest.number+2, 32))
	f.quickest, f.roundTrip = min(f.quickest, trip), min(f.roundTrip, trip)
	if now-f.opening.at >= max(f.roundTrip, shortestRound) && f.latest.number-f.opening.number >= fewestReceipts {
		f.judgeRound(yields)
		f.opening, f.lastRoundTrip, f.roundTrip = f.latest, f.roundTrip, time.Hour
	}
}

func (f *flow) judgeRound(yields bool) {
	sent, arrived := float64(f.latest.Serial-f.opening.Serial), float64(f.latest.Arrived-f.opening.Arrived)
	f.loss.add(sent, arrived)
	length := f.latest.at - f.opening.at
	delivered := float64(f.latest.bytes-f.opening.bytes) * min(arrived/sent, 1) / length.Seconds()

	// On a narrow line, a piece's own time is longer than queueAbove.
	tolerated, share, growth := max(queueAbove, takes(wire.MaxLossy+wire.PacketOverhead, f.rate)), drainingShare, growthStep
	if yields {
		tolerated, share, growth = tolerated/3, share*share, growth/4
	}
	queued := f.roundTrip-f.quickest > tolerated+12*f.jitter
	lossy := arrived < sent*(1-mostRandomLoss)
	overflows := lossy && f.wasLossy
	f.wasLossy = lossy
	switch {
	case !queued && !overflows:
		// At a low rate a round waits long for its receipts, and counts as two.
		rounds := 1
		if length >= max(f.roundTrip, shortestRound)*3/2 {
			rounds = 2
		}
		for range rounds {
			f.calmRounds++
			f.rate *= 1 + growth*float64(f.calmRounds)
		}
		f.vainCuts = 0
	case queued && f.roundTrip < f.lastRoundTrip-queueAbove/4:
		// It is draining already.
	case queued && f.vainCuts >= mostVainCuts:
		f.quickest, f.vainCuts = f.roundTrip, 0
	default:
		f.rate, f.calmRounds, f.vainCuts = min(f.rate, share*delivered), 0, f.vainCuts+1
	}
	f.rate = min(max(f.rate, slowest), fastest)
}

// lossCount measures the loss of the last few hundred pieces.
type lossCount struct{ sent, lost float64 }

func (c *lossCount) add(sent, arrived float64) {
	const memory = 400
	kept := memory / (memory + sent)
	c.sent, c.lost = (c.sent+sent)*kept, (c.lost+max(sent-arrived, -sent))*kept
}

// share begins at 5%, as if 20 pieces had been counted.
func (c *lossCount) share() float64 { return max(c.lost+1, 0) / (c.sent + 20) }
