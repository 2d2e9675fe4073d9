package core_test

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/roundtable/roundtable/games/football"
	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/internal/core"
)

// distant is five bots at football, on a wire with a round trip of about 250 ms. It times the last guest.
type distant struct {
	*wired
	// onTheWay has the mail of each of the last few ticks.
	onTheWay [8]struct {
		mail  []letter
		bytes []byte
	}
	ticks int
	// steps counts the calls of Physics on every node. guestSteps and guestTime are the timed guest's share.
	steps, guestSteps int
	guestTime         time.Duration
}

func newDistant(t testing.TB) *distant {
	d, game := new(distant), football.Game
	game.Draw = func(*football.State, peer.Canvas) {}
	game.Physics = func(s *football.State, t peer.Tick) {
		d.steps++
		football.Game.Physics(s, t)
		if t.Now()%peer.Second == 0 && d.ticks < 10*peer.Second {
			for range 16 { // a burst grows the buffers of events now, and not in a later goalmouth scramble
				t.Emit(0, s.Ball.Pos, 0)
			}
		}
	}
	d.wired = newWired(t, game, nil, 0)
	for i := range d.onTheWay {
		d.onTheWay[i].mail, d.onTheWay[i].bytes = make([]letter, 0, 256), make([]byte, 0, 1<<16)
	}
	d.mail, d.bytes = slices.Grow(d.mail, 256), slices.Grow(d.bytes, 1<<16)
	for range 20 * peer.Second { // the guests adapt to the delay
		d.tick()
	}
	d.guestSteps, d.guestTime = 0, 0
	return d
}

func (d *distant) tick() {
	d.now += core.TickLength
	d.ticks++
	due := &d.onTheWay[d.ticks%len(d.onTheWay)]
	for i, node := range d.nodes {
		start, steps := time.Now(), d.steps
		for _, l := range due.mail {
			if l.to == core.ID(i+1) {
				node.Receive(d.now, l.from, l.reliable, due.bytes[l.start:l.end])
			}
		}
		node.Advance(d.now)
		d.list.Reset()
		node.Draw(d.now, &d.list)
		if i == len(d.nodes)-1 {
			d.guestTime, d.guestSteps = d.guestTime+time.Since(start), d.guestSteps+d.steps-steps
		}
	}
	due.mail, d.mail = d.mail, due.mail[:0]
	due.bytes, d.bytes = d.bytes, due.bytes[:0]
}

func TestRollingBackFootballAllocatesNothing(t *testing.T) {
	skipIfShort(t)
	const ticks = 5 * peer.Second
	d := newDistant(t)
	// One run of many ticks, as the average of many would round a rare allocation away.
	allocations := testing.AllocsPerRun(1, func() {
		d.guestSteps = 0
		for range ticks {
			d.tick()
		}
	})
	equal(t, "allocations", allocations, 0)
	if depth := d.guestSteps / ticks; depth < 15 {
		t.Errorf("the guest ran only %d ticks in a frame", depth)
	}
}

// BenchmarkRollback times all that a guest does in a frame but draw: it decodes a snapshot,
// rolls back, and runs five players and the ball up to its present again.
func BenchmarkRollback(b *testing.B) {
	d := newDistant(b)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range b.N {
		d.tick()
	}
	runtime.ReadMemStats(&after)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(d.guestTime.Microseconds())/float64(b.N), "µs/frame")
	b.ReportMetric(float64(d.guestSteps)/float64(b.N), "ticks/frame")
	b.ReportMetric(float64(after.Mallocs-before.Mallocs), "allocations")
}
