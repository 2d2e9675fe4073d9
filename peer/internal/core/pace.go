package core

import (
	"slices"
	"time"
)

const (
	paceWindow = 128
	// The pace covers all but one in this many samples.
	paceMisses = 50
	// A sample this far above the median is an outage and not jitter, unless such samples persist.
	outlierAbove   = 300 * time.Millisecond
	outliersLastAt = 500 * time.Millisecond
	// Samples closer than this are one burst, and its first is the latest.
	burstWithin = 2 * time.Millisecond
)

// pace finds the offset between two clocks that nearly every packet is in time
// for. Each sample is the offset that one packet needed. Samples do not depend on
// the offset in use, so there is no feedback loop to oscillate.
type pace struct {
	samples       [paceWindow]time.Duration
	count         int
	sampledAt     time.Duration
	outliersSince time.Duration

	least, median, target time.Duration
	// offset follows target gently.
	offset   time.Duration
	movedAt  time.Duration
	tracking bool
}

func (p *pace) add(now, sample time.Duration) {
	if p.count > 0 && now-p.sampledAt < burstWithin {
		return
	}
	p.sampledAt = now
	if p.count > 0 && (sample-p.median).Abs() > outlierAbove {
		if p.outliersSince == 0 {
			p.outliersSince = now
		}
		if sample > p.median && now-p.outliersSince < outliersLastAt {
			return
		}
		*p = pace{sampledAt: now}
	}
	p.outliersSince = 0
	p.samples[p.count%paceWindow] = sample
	p.count++
	if p.count%8 != 0 && p.count > 1 && sample <= p.target {
		return // sorting for every sample would cost more than a tick does
	}
	sorted := p.samples
	count := min(p.count, paceWindow)
	slices.Sort(sorted[:count])
	p.least, p.median, p.target = sorted[0], sorted[count/2], sorted[count-1-(count+paceMisses/2)/paceMisses]
}

// spread is how much jitter and loss add to the quickest packet.
func (p *pace) spread() time.Duration { return p.target - p.least }

// at returns the offset to use. It moves at 5% of real time, which no one sees,
// or at 25% when far off.
func (p *pace) at(now time.Duration) time.Duration {
	if !p.tracking {
		p.offset, p.tracking = p.target, true
	}
	step := (now - p.movedAt) / 20
	if (p.target - p.offset).Abs() > 2*TickLength {
		step *= 5
	}
	p.offset, p.movedAt = min(max(p.target, p.offset-step), p.offset+step), now
	return p.offset
}
