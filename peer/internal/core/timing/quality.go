package timing

import (
	"cmp"

	"github.com/roundtable/roundtable/peer/internal/short"
	"github.com/roundtable/roundtable/peer/internal/time"
)

const (
	// CleanTimeout is the timeout of a link with no delay or loss. It leaves room for an
	// election within a second, and outlasts a busy tab's hiccup.
	CleanTimeout = 600 * time.Millisecond
	// LongestTimeout is that of the worst link.
	LongestTimeout = 2500 * time.Millisecond
	// At 20% loss Chromium's sending was seen to pause for 1.7 s, so that loss earns 2 s.
	timeoutPerLoss = 8 * time.Second
	cleanLoss      = 0.02
	// ShortestTimeout is how long any link with a host may stall on top of the silences that it has shown, as Wi-Fi does while it scans.
	ShortestTimeout = 250 * time.Millisecond
	// A host sends at least this often. A longer silence shows an unsteady link, so the excess counts twice.
	steadySilence = 50 * time.Millisecond
	// A link's silences are known once it has been listened to for this long.
	knownAfter = 10 * time.Second
	// The longest silence fades to a third in this time.
	silenceFades = 90 * time.Second
	// Heartbeats that waited out a freeze or an outage come in a burst. Those closer than this count as one.
	tripsApart = 25 * time.Millisecond
)

// Quality is what has been measured of one link.
type Quality struct {
	// RoundTrip is the median of the last few, so that one late answer does not move it.
	RoundTrip time.Duration
	// Loss is the share of recent lossy packets that did not arrive.
	Loss float64

	// silence is the longest that a host has lately left between two packets, in the time listened.
	silence, listened time.Duration

	trips     [5]time.Duration
	tripCount int
	tripAt    time.Duration
	expected  uint8
	counting  bool
}

// AddRoundTrip takes one measured round trip.
func (q *Quality) AddRoundTrip(now, trip time.Duration) {
	if q.tripCount > 0 && now-q.tripAt < tripsApart {
		return
	}
	q.tripAt = now
	q.trips[q.tripCount%len(q.trips)] = trip
	q.tripCount++
	sorted := q.trips
	count := min(q.tripCount, len(sorted))
	short.Sort(sorted[:count], cmp.Compare)
	q.RoundTrip = sorted[(count-1)/2]
}

// AddPacket counts the gap before a lossy packet's sequence number as loss.
func (q *Quality) AddPacket(sequence uint8) {
	// A longer gap is an outage, which says nothing of the link that has come back.
	const weight, longestGap, mostOvertaken = 1.0 / 128, 3, 16
	gap := int(int8(sequence - q.expected))
	if q.counting && -mostOvertaken <= gap && gap < 0 {
		q.Loss = max(q.Loss-weight, 0) // reordered, not lost after all
		return
	}
	if q.counting && gap <= longestGap {
		for range gap {
			q.Loss += (1 - q.Loss) * weight
		}
	}
	q.Loss -= q.Loss * weight
	q.expected, q.counting = sequence+1, true
}

// AddSilence takes the time between two packets from a host.
func (q *Quality) AddSilence(silence time.Duration) {
	silence = min(silence, CleanTimeout)
	q.listened += silence
	q.silence = max(q.silence-q.silence*silence/silenceFades, silence)
}

// SilencesKnown reports whether there have been enough of them to trust FittedTimeout.
func (q *Quality) SilencesKnown() bool { return q.listened >= knownAfter }

// FittedTimeout is Timeout for a host, which sends so often that a steady link can do with less.
func (q *Quality) FittedTimeout() time.Duration {
	return min(q.LeastTimeout()+q.silence+max(q.silence-steadySilence, 0), q.Timeout())
}

// LeastTimeout is FittedTimeout with no allowance for past silences.
func (q *Quality) LeastTimeout() time.Duration { return q.Timeout() - CleanTimeout + ShortestTimeout }

// Timeout returns how long the link may be silent before the peer counts as gone.
func (q *Quality) Timeout() time.Duration {
	return min(CleanTimeout+q.RoundTrip/2+time.Duration(max(q.Loss-cleanLoss, 0)*float64(timeoutPerLoss)), LongestTimeout)
}
