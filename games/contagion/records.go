package contagion

import "github.com/roundtable/roundtable/peer"

const (
	// Records change only this often, since every change is sent to every guest.
	sampleTime   = peer.Second / 2
	chartSamples = 120
)

// chart is a ring of the number sick, so that a new sample changes one element and not all.
type chart struct {
	Sick  [chartSamples]uint8
	Taken int32
}

// ago returns the sample from that many samples before the latest.
func (c *chart) ago(samples int) int { return int(c.Sick[(int(c.Taken)-1-samples)%chartSamples]) }

func (c *chart) length() int { return min(int(c.Taken), chartSamples) }

// average is of the gap, in pixels, to the nearest other disc.
type average struct{ Sum, Samples uint32 }

func (a average) pixels() int { return int(a.Sum / max(a.Samples, 1)) }

func keepRecords(s *State, t peer.Tick) {
	if t.Now()%sampleTime != 0 {
		return
	}
	s.Chart.Sick[s.Chart.Taken%chartSamples] = uint8(sickCount(s))
	s.Chart.Taken++
	for seat := range t.Players() {
		p := &s.Players[seat]
		kept := &p.KeptWell
		if p.Sick {
			kept = &p.KeptSick
		}
		kept.Sum += uint32(max(nearestGap(s, p.Pos, seat).Int(), 0))
		kept.Samples++
	}
}
