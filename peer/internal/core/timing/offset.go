// Package timing measures links and limits rates: the offset between two
// peers' clocks, a link's round trip and loss, and a token bucket.
package timing

import (
	"slices"

	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/time"
)

const (
	// Margin is added to an offset to cover timers that fire late.
	Margin = 3 * time.Millisecond
	// Window is how many of the latest samples an Offset goes by.
	Window = 128
	// An Offset covers all but one in this many samples.
	oneMissIn = 50
	// A sample this far above the median is an outage and not jitter, unless such samples persist.
	outlierAbove   = 300 * time.Millisecond
	outliersLastAt = 500 * time.Millisecond
	// Samples closer than this are one burst. Only the first counts, as it was delayed most.
	burstWithin = 2 * time.Millisecond
)

// Offset finds the offset between two clocks that nearly every packet is in time
// for, which sizes a jitter buffer. Each sample is the offset that one packet needed.
// Samples do not depend on the offset in use, so there is no feedback loop to oscillate.
type Offset struct {
	// samples is a ring in order of arrival.
	samples, sorted [Window]time.Duration
	count           int
	sampledAt       time.Duration
	outliersSince   time.Duration

	least, median, target time.Duration
	// inUse follows target gently.
	inUse    time.Duration
	movedAt  time.Duration
	tracking bool
}

// Add takes the offset that a packet needed.
func (o *Offset) Add(now, sample time.Duration) {
	if o.count > 0 && now-o.sampledAt < burstWithin {
		return
	}
	o.sampledAt = now
	if o.count > 0 && (sample-o.median).Abs() > outlierAbove {
		if o.outliersSince == 0 {
			o.outliersSince = now
		}
		if sample > o.median && now-o.outliersSince < outliersLastAt {
			return
		}
		*o = Offset{sampledAt: now}
	}
	o.outliersSince = 0
	sorted := o.keep(sample)
	count := len(sorted)
	o.least, o.median, o.target = sorted[0], sorted[count/2], sorted[count-1-(count+oneMissIn/2)/oneMissIn]
}

// keep puts a sample in place of the oldest, and returns the window in ascending order.
func (o *Offset) keep(sample time.Duration) []time.Duration {
	sorted, oldest := o.sorted[:min(o.count+1, Window)], &o.samples[o.count%Window]
	gap := o.count
	if o.count >= Window {
		gap = slices.Index(sorted, *oldest)
	}
	for ; gap > 0 && sorted[gap-1] > sample; gap-- {
		sorted[gap] = sorted[gap-1]
	}
	for ; gap+1 < len(sorted) && sorted[gap+1] < sample; gap++ {
		sorted[gap] = sorted[gap+1]
	}
	sorted[gap], *oldest = sample, sample
	o.count++
	return sorted
}

// Known reports whether there has been a sample.
func (o *Offset) Known() bool { return o.count > 0 }

// Median returns the offset that a usual packet needs.
func (o *Offset) Median() time.Duration { return o.median }

// Spread returns how much jitter and loss add to the quickest packet.
func (o *Offset) Spread() time.Duration { return o.target - o.least }

// InUse returns the offset as of the last Slew.
func (o *Offset) InUse() time.Duration { return o.inUse }

// At returns the offset to use now.
func (o *Offset) At(now time.Duration) time.Duration {
	o.Slew(now)
	return o.inUse
}

// Slew moves the offset in use towards its target. It moves at 5% of real time, which no one sees,
// or at 25% when far off.
func (o *Offset) Slew(now time.Duration) {
	if !o.tracking {
		o.inUse, o.tracking = o.target, true
	}
	step := (now - o.movedAt) / 20
	if (o.target - o.inUse).Abs() > 2*match.TickLength {
		step *= 5
	}
	o.inUse, o.movedAt = min(max(o.target, o.inUse-step), o.inUse+step), now
}
