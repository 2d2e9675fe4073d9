package core

import (
	"slices"
	"time"
)

const (
	// cleanTimeout leaves room for an election within a second, and outlasts a busy tab's hiccup.
	cleanTimeout = 600 * time.Millisecond
	// At 20% loss Chromium's sending was seen to pause for 1.7 s, so that loss earns 2 s.
	timeoutPerLoss = 8 * time.Second
	cleanLoss      = 0.02
	longestTimeout = 2500 * time.Millisecond
)

// quality is what has been measured of one link.
type quality struct {
	trips     [5]time.Duration
	tripCount int
	tripAt    time.Duration
	// roundTrip is the median of trips, so that one late answer does not move it.
	roundTrip time.Duration

	expected uint8
	counting bool
	loss     float64
}

func (q *quality) addRoundTrip(now, trip time.Duration) {
	// Pulses that waited out a freeze or an outage come in a burst, and count as one.
	if q.tripCount > 0 && now-q.tripAt < urgentPulse/2 {
		return
	}
	q.tripAt = now
	q.trips[q.tripCount%len(q.trips)] = trip
	q.tripCount++
	sorted := q.trips
	count := min(q.tripCount, len(sorted))
	slices.Sort(sorted[:count])
	q.roundTrip = sorted[(count-1)/2]
}

// addPacket counts the gap before a lossy packet's sequence number as loss.
func (q *quality) addPacket(sequence uint8) {
	// A longer gap is an outage, which says nothing of the link that has come back.
	const weight, longestGap, mostOvertaken = 1.0 / 128, 3, 16
	gap := int(int8(sequence - q.expected))
	if q.counting && -mostOvertaken <= gap && gap < 0 {
		q.loss = max(q.loss-weight, 0) // reordered, not lost after all
		return
	}
	if q.counting && gap <= longestGap {
		for range gap {
			q.loss += (1 - q.loss) * weight
		}
	}
	q.loss -= q.loss * weight
	q.expected, q.counting = sequence+1, true
}

// timeout is how long the link may be silent before the peer counts as gone.
func (q *quality) timeout() time.Duration {
	return min(cleanTimeout+q.roundTrip/2+time.Duration(max(q.loss-cleanLoss, 0)*float64(timeoutPerLoss)), longestTimeout)
}

// bucket limits a rate. Its zero value is full.
type bucket struct{ fullAt time.Duration }

func (b *bucket) take(now, every time.Duration, burst int) bool {
	fullAt := max(b.fullAt, now) + every
	if fullAt-now > every*time.Duration(burst) {
		return false
	}
	b.fullAt = fullAt
	return true
}
