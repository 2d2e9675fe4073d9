package replay

import (
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/draw"
	"github.com/roundtable/roundtable/peer/internal/driver/sim"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

func kilobytesAMinute(data []byte) float64 {
	return float64(len(data)) / 1000 / match.TimeOf(int32(must(Open(data)).Ticks)).Minutes()
}

func TestCastleWithFivePlayersTakesAtMost60kBAMinute(t *testing.T) {
	if size := kilobytesAMinute(recordFive("castle", 30*time.Second)); size > 60 {
		t.Errorf("it takes %.1f kB", size)
	}
}

func BenchmarkSize(b *testing.B) {
	for _, game := range stock {
		b.Run(game.Name, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(kilobytesAMinute(recordFive(game.Name, 5*time.Minute)), "kB/min")
			}
		})
	}
}

// BenchmarkSeek draws random moments of an hour's replay. Each starts from a stretch's first frame,
// and counts with the fastest of three players, so that other work on the machine does not.
func BenchmarkSeek(b *testing.B) {
	for _, game := range stock {
		hour := sync.OnceValue(func() []byte { return recordFive(game.Name, time.Hour) })
		b.Run(game.Name, func(b *testing.B) {
			data := hour()
			start := time.Now()
			file, p := playerOf(b, data, stock...)
			opening := time.Since(start)
			players := []*Player{p, must(NewPlayer(file, stock)), must(NewPlayer(file, stock))}
			random := rand.New(rand.NewPCG(1, 2))
			var list draw.List
			var worst time.Duration
			for b.Loop() {
				at, fastest := match.MomentOf(random.Int32N(int32(file.Ticks))), time.Hour
				for _, p := range players {
					start := time.Now()
					list.Reset()
					// Quips goes back to its lobby between matches, and a seek may land there.
					if _, err := p.Draw(at, 0, &list); err != nil && err.Error() != "the players are in the lobby" {
						b.Fatal(err)
					}
					fastest = min(fastest, time.Since(start))
				}
				worst = max(worst, fastest)
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
			b.ReportMetric(opening.Seconds()*1000, "open-ms")
		})
	}
}

// A cost is the time that one second of play took.
type cost struct {
	// frames are timed singly, since a busy machine interrupts every whole second of them.
	frames [engine.TickRate]time.Duration
	// recording is the recorder's part of them all, and clock is one reading of the clock a frame.
	recording, clock time.Duration
}

const timedSeconds = 30

// timeRecording plays as a host with four fill-in bots, and draws each tick. Every call plays the same match.
func timeRecording(game string) (costs [timedSeconds]cost) {
	memory, origin, spent := NewMemory(), time.Now(), &cost{}
	net, peers := playRoom(game, sim.Conditions{}, 1, func(f *match.Frame, seat int, level []byte) {
		_ = time.Since(origin) // the first reading is slow, as its code has left the cache
		before, start := time.Since(origin), time.Since(origin)
		memory.Record(f, seat, level)
		spent.recording += time.Since(origin) - start
		spent.clock += start - before
	})
	peers[0].SetBots(4)
	net.Run(5 * time.Second)
	var list draw.List
	for second := range costs {
		spent = &costs[second]
		for frame := range spent.frames {
			start := time.Since(origin)
			net.Run(match.TickLength)
			list.Reset()
			peers[0].Draw(peers[0].Now(), &list)
			spent.frames[frame] = time.Since(origin) - start
		}
	}
	return costs
}

// BenchmarkRecording compares the recorder with the rest of a frame's Go code. A page's frame also has its
// painting. Each part of the match counts with its fastest run, so that other work on the machine does not.
func BenchmarkRecording(b *testing.B) {
	for _, game := range stock {
		b.Run(game.Name, func(b *testing.B) {
			fastest := timeRecording(game.Name)
			for b.Loop() {
				for second, c := range timeRecording(game.Name) {
					best := &fastest[second]
					best.recording, best.clock = min(best.recording, c.recording), min(best.clock, c.clock)
					for frame, took := range c.frames {
						best.frames[frame] = min(best.frames[frame], took)
					}
				}
			}
			var recording, rest time.Duration
			for _, c := range fastest {
				for _, took := range c.frames {
					rest += took
				}
				// Five readings of the clock fall in a frame's time, and one of those in the recorder's.
				recording, rest = recording+c.recording-c.clock, rest-c.recording-4*c.clock
			}
			b.ReportMetric(recording.Seconds()*1e6/(timedSeconds*engine.TickRate), "µs/frame")
			b.ReportMetric(100*recording.Seconds()/rest.Seconds(), "%added")
		})
	}
}
