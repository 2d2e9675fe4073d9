package core_test

import (
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/core"
	"github.com/roundtable/roundtable/peer/internal/draw"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

// wired is a room on a perfect wire that itself allocates nothing, unlike the simulated network.
type wired struct {
	nodes []*core.Node
	now   time.Duration
	mail  []letter
	bytes []byte
	list  draw.List
}

type letter struct {
	from, to   core.ID
	reliable   bool
	start, end int
}

type wire struct {
	*wired
	self core.ID
}

func (w wire) Send(to core.ID, reliable bool, message []byte) {
	w.mail = append(w.mail, letter{w.self, to, reliable, len(w.bytes), len(w.bytes) + len(message)})
	w.bytes = append(w.bytes, message...)
}
func (wire) Dial(core.ID)                 {}
func (wire) Hangup(core.ID)               {}
func (wire) FetchLevel(core.LevelRequest) {}
func (wire) Report(fault string)          { panic(fault) }

func newWired(t testing.TB) *wired {
	w := new(wired)
	var members []core.Member
	for id := core.ID(1); id <= 5; id++ {
		pilot := func(_, input codec.Value, c *engine.Context) {
			*codec.As[keys](input) = keys{X: int8(c.Now/7%3 - 1), Tap: c.Now%30 == 0}
		}
		node, err := core.New(core.Config{Games: compile(t, trackGame), Name: "P", Pilot: pilot, Driver: wire{w, id}})
		if err != nil {
			t.Fatal(err)
		}
		node.Welcome(0, id, members)
		for i, other := range w.nodes {
			other.Joined(0, core.Member{ID: id})
			other.LinkUp(0, id)
			node.LinkUp(0, members[i].ID)
		}
		w.nodes, members = append(w.nodes, node), append(members, core.Member{ID: id})
	}
	for range 600 {
		w.tick()
	}
	return w
}

func (w *wired) tick() {
	w.now += core.TickLength
	for _, node := range w.nodes {
		node.Advance(w.now)
		node.Draw(w.now, &w.list)
		for _, l := range w.mail {
			w.nodes[l.to-1].Receive(w.now, l.from, l.reliable, w.bytes[l.start:l.end])
		}
		w.mail, w.bytes = w.mail[:0], w.bytes[:0]
	}
}

func TestASteadyRoomAllocatesNothing(t *testing.T) {
	w := newWired(t)
	before := w.nodes[4].Stats(w.now).Snapshots
	// One run of many ticks, as the average of many would round a rare allocation away.
	allocations := testing.AllocsPerRun(1, func() {
		for range 600 {
			w.tick()
		}
	})
	equal(t, "allocations", allocations, 0)
	equal(t, "snapshots", w.nodes[4].Stats(w.now).Snapshots-before, 1200)
}

// BenchmarkRoomTick is a tick of a host and four guests together.
func BenchmarkRoomTick(b *testing.B) {
	w := newWired(b)
	b.ReportAllocs()
	for b.Loop() {
		w.tick()
	}
}
