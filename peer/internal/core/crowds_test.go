package core_test

import (
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/core"
	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/draw"
	"github.com/roundtable/roundtable/peer/internal/driver/sim"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

// swarm has a thousand flies that each swerve at random in every tick. A snapshot takes about 3 kB.
type swarm struct {
	Flies [1000]peer.Body
	// Burst is how many events the next tick emits, and Emitted how many there have been.
	Burst, Emitted int32
}

var swarmGame = peer.Game[swarm, keys]{
	Name: "swarm",
	Rules: func(s *swarm, t peer.Tick) {
		for i := range s.Flies {
			fly, dice := &s.Flies[i], t.Rand(15*15)
			fly.Vel = fly.Vel.Add(peer.Vec{X: peer.Fixed(dice%15 - 7), Y: peer.Fixed(dice/15 - 7)})
			fly.Pos = fly.Pos.Add(fly.Vel)
		}
		for ; s.Burst > 0; s.Burst-- {
			t.Emit(1, s.Flies[s.Burst%1000].Pos, int(s.Emitted))
			s.Emitted++
		}
	},
}

func swarmTable(t *testing.T, conditions sim.Conditions) *table {
	t.Parallel()
	tb := newTable(t, 1, conditions)
	tb.games = compile(t, swarmGame)
	return tb
}

// A reception is what a guest got over some time.
type reception struct {
	perSecond, kilobits float64
	longestGap          time.Duration
	// stalest is the greatest age of a snapshot when it came.
	stalest time.Duration
}

// receive runs for that long, and checks each snapshot of the guests against the host's state.
func (tb *table) receive(length time.Duration, guests ...player) []reception {
	tb.t.Helper()
	const step, headers = 5 * ms, 95
	host, got, before := tb.host(), make([]reception, len(guests)), make([]core.Stats, len(guests))
	ticks, waited := make([]int32, len(guests)), make([]time.Duration, len(guests))
	for i, p := range guests {
		before[i] = p.Stats()
		_, ticks[i] = p.Newest()
	}
	for range length / step {
		tb.Run(step)
		for i, p := range guests {
			waited[i] += step
			got[i].longestGap = max(got[i].longestGap, waited[i])
			state, tick := p.Newest()
			if tick == ticks[i] {
				continue
			}
			_, now := host.Newest()
			ticks[i], waited[i], got[i].stalest = tick, 0, max(got[i].stalest, match.TimeOf(now-tick))
			if truth := host.StateAt(int(tick - match.FirstTick)); truth != nil {
				equal(tb.t, "difference", tb.games[0].State.Difference(truth, state), "")
			}
		}
	}
	for i, p := range guests {
		after := p.Stats()
		bytes := after.BytesIn - before[i].BytesIn + headers*(after.MessagesIn-before[i].MessagesIn)
		got[i].perSecond = float64(after.Snapshots-before[i].Snapshots) / length.Seconds()
		got[i].kilobits = float64(bytes) * 8 / 1000 / length.Seconds()
		equal(tb.t, "host changes", after.HostChanges, before[i].HostChanges)
		tb.t.Logf("%s: %+v, round trip %v", after.Name, got[i], after.RoundTrip)
	}
	return got
}

func TestRandomLossAndJitterDoNotSlowACrowd(t *testing.T) {
	skipIfShort(t)
	for name, link := range map[string]sim.Conditions{
		"rough":    roughLink,
		"very bad": {RoundTrip: 250 * ms, Jitter: 30 * ms, Loss: 0.2},
		"jittery":  {RoundTrip: 150 * ms, Jitter: 80 * ms, Loss: 0.1, Duplicates: 0.1},
	} {
		t.Run(name, func(t *testing.T) {
			tb := swarmTable(t, link)
			tb.Forwarding = false
			if got := tb.receive(30*time.Second, tb.seat(2)[1])[0]; got.perSecond < 19 || got.longestGap > 200*ms {
				t.Errorf("the guest got %+v", got)
			}
		})
	}
}

func TestACrowdPassesThroughTheServer(t *testing.T) {
	skipIfShort(t)
	tb := swarmTable(t, sim.Conditions{RoundTrip: 100 * ms, Jitter: 10 * ms})
	host, guest := tb.seat(1)[0], tb.start(core.Config{})
	guest.NoUDP = true
	tb.Run(5 * time.Second)
	var sentAt time.Duration
	var atOnce int
	host.Sending = func(_ core.ID, _ bool, message []byte) {
		if tb.Now() != sentAt {
			sentAt, atOnce = tb.Now(), 0
		}
		if atOnce += len(message); atOnce > 4<<10 {
			t.Fatalf("%d bytes were sent at once, which the server would not queue", atOnce)
		}
	}
	if got := tb.receive(10*time.Second, guest)[0]; got.perSecond < 19.8 {
		t.Errorf("the guest got %+v", got)
	}
	equal(t, "path", guest.Stats().Path, match.ThroughServer)
}

func TestACrowdBacksOffOnANarrowLinkAndRecovers(t *testing.T) {
	skipIfShort(t)
	for name, c := range map[string]struct {
		line    sim.Bottleneck
		loss    float64
		stalest time.Duration
	}{
		"a long queue":  {sim.Bottleneck{BitsPerSecond: 400_000, Queue: 2 * time.Second}, 0, 350 * ms},
		"random loss":   {sim.Bottleneck{BitsPerSecond: 400_000, Queue: 300 * ms}, 0.05, 400 * ms},
		"a short queue": {sim.Bottleneck{BitsPerSecond: 400_000, Queue: 30 * ms}, 0, 350 * ms},
		"very narrow":   {sim.Bottleneck{BitsPerSecond: 150_000, Queue: time.Second}, 0, 800 * ms},
	} {
		t.Run(name, func(t *testing.T) {
			tb := swarmTable(t, sim.Conditions{RoundTrip: 100 * ms, Jitter: 5 * ms, Loss: c.loss})
			tb.Forwarding = false
			guest := tb.seat(2)[1]
			guest.Downlink = c.line
			tb.receive(5*time.Second, guest)
			got := tb.receive(20*time.Second, guest)[0]
			// Whole snapshots fill a third of the line at least. The rest is headers, parity and headroom.
			useful := 8 * got.perSecond * guest.Stats().BytesPerSnapshot
			if got.stalest > c.stalest || useful < float64(c.line.BitsPerSecond)/3 {
				t.Errorf("the guest got %+v", got)
			}
			guest.Downlink = sim.Bottleneck{}
			tb.Run(4 * time.Second)
			if got := tb.receive(5*time.Second, guest)[0]; got.perSecond < 19.5 {
				t.Errorf("once the link had widened the guest got %+v", got)
			}
		})
	}
}

func TestALongerPathIsNotTakenForAQueue(t *testing.T) {
	skipIfShort(t)
	tb := swarmTable(t, sim.Conditions{RoundTrip: 40 * ms})
	guest := tb.seat(2)[1]
	tb.RoundTrip = 200 * ms
	tb.Run(5 * time.Second)
	if got := tb.receive(5*time.Second, guest)[0]; got.perSecond < 19.8 {
		t.Errorf("the guest got %+v", got)
	}
}

func TestACrowdResumesAfterAnOutage(t *testing.T) {
	tb := swarmTable(t, sim.Conditions{RoundTrip: 100 * ms})
	tb.Forwarding = false
	players := tb.seat(2)
	tb.Cut(players[0].Peer, players[1].Peer)
	tb.Run(400 * ms)
	tb.Heal()
	tb.Run(100 * ms)
	if got := tb.receive(2*time.Second, players[1])[0]; got.perSecond < 19 {
		t.Errorf("the guest got %+v", got)
	}
}

func TestAGuestsHiccupIsNotTakenForAQueue(t *testing.T) {
	skipIfShort(t)
	tb := swarmTable(t, sim.Conditions{RoundTrip: 10 * ms})
	guest := tb.seat(2)[1]
	// The pause falls at each point of the sender's round in turn.
	for wait := time.Duration(0); wait < 300*ms; wait += 25 * ms {
		tb.Run(wait)
		guest.Freeze()
		tb.Run(280 * ms)
		guest.Thaw()
		tb.Run(100 * ms)
		if got := tb.receive(500*ms, guest)[0]; got.longestGap > 60*ms {
			t.Fatalf("after the pause the guest got %+v", got)
		}
	}
}

func TestACrowdOutlivesItsHost(t *testing.T) {
	skipIfShort(t)
	tb := swarmTable(t, roughLink)
	players := tb.seat(3)
	players[0].Crash()
	tb.within(3*time.Second, "the others have a new host", tb.united)
	guest := players[1]
	if guest.Hosting() {
		guest = players[2]
	}
	tb.Run(time.Second)
	if got := tb.receive(5*time.Second, guest)[0]; got.perSecond < 19.5 {
		t.Errorf("the guest got %+v", got)
	}
}

func TestASlowWatcherSlowsNoPlayer(t *testing.T) {
	skipIfShort(t)
	for name, narrow := range map[string]func(host, watcher player){
		"its own line":    func(_, w player) { w.Downlink = sim.Bottleneck{BitsPerSecond: 150_000, Queue: time.Second} },
		"the host's line": func(h, _ player) { h.Uplink = sim.Bottleneck{BitsPerSecond: 1_200_000, Queue: time.Second} },
	} {
		t.Run(name, func(t *testing.T) {
			tb := swarmTable(t, sim.Conditions{RoundTrip: 100 * ms})
			players, watcher := tb.seat(2), tb.start(core.Config{Watch: true})
			tb.Run(3 * time.Second)
			narrow(players[0], watcher)
			tb.Run(5 * time.Second)
			if got := tb.receive(15*time.Second, players[1], watcher); got[0].perSecond < 19.5 || got[1].perSecond < 1 {
				t.Errorf("the player got %+v, and the watcher %+v", got[0], got[1])
			}
		})
	}
}

func TestGuestsShareANarrowUplink(t *testing.T) {
	skipIfShort(t)
	tb := swarmTable(t, sim.Conditions{RoundTrip: 100 * ms, Jitter: 5 * ms})
	players := tb.seat(4)
	players[0].Uplink = sim.Bottleneck{BitsPerSecond: 1_500_000, Queue: time.Second}
	tb.Run(5 * time.Second)
	for _, got := range tb.receive(15*time.Second, players[1:]...) {
		if got.perSecond < 6 || got.stalest > 400*ms {
			t.Errorf("a guest got %+v", got)
		}
	}
}

func TestTheLargestStateArrivesUnderHeavyLoss(t *testing.T) {
	type noise struct{ Words [engine.MaxState / 4]int32 }
	tb := newTable(t, 1, sim.Conditions{RoundTrip: 100 * ms, Loss: 0.2})
	tb.Forwarding = false
	tb.games = compile(t, peer.Game[noise, keys]{Name: "noise", Start: func(s *noise, t peer.Tick) {
		for i := range s.Words {
			s.Words[i] = int32(t.Rand(1<<16)<<16 | t.Rand(1<<16))
		}
	}})
	if got := tb.receive(time.Second, tb.seat(2)[1])[0]; got.perSecond < 40 {
		t.Errorf("the guest got %+v", got)
	}
}

func TestASteadyCrowdAllocatesNothing(t *testing.T) {
	skipIfShort(t)
	w := newWired(t, swarmGame, zigzag, 0)
	before := w.nodes[4].Stats(w.now).Snapshots
	equal(t, "allocations", testing.AllocsPerRun(1, func() {
		for range 90 {
			w.tick()
		}
	}), 0)
	equal(t, "snapshots", w.nodes[4].Stats(w.now).Snapshots-before, 60)
}

func TestEveryEventOfABurstIsShownOnceAndInOrder(t *testing.T) {
	tb, game := swarmTable(t, roughLink), swarmGame
	var shown [peer.Seats]int
	game.Draw = func(_ *swarm, c peer.Canvas) {
		for event := range c.Events() {
			if event.New {
				equal(t, "the event's number", event.Value, shown[c.Seat()])
				shown[c.Seat()]++
			}
		}
	}
	tb.games = compile(t, game)
	players := tb.seat(2)
	state, _ := players[0].Newest()
	s := codec.As[swarm](state)
	var list draw.List
	// Some bursts overlap, and the screens draw only every fifth tick.
	bursts := map[int]int32{10: 33, 60: match.MostEvents, 120: 300, 121: 1, 127: 300, 140: 400}
	for tick := range 240 {
		s.Burst += bursts[tick]
		if tb.Run(core.TickLength); tick%5 == 0 {
			for _, p := range players {
				list.Reset()
				p.Draw(p.Now(), &list)
			}
		}
	}
	equalLists(t, "events shown", shown[:2], 2058, 2058)
	for _, p := range players {
		equal(t, "events held after the bursts", p.HeldEvents(), match.EventSlots)
	}
}

func TestAPiecesOwnTimeOnANarrowLineIsNotTakenForAQueue(t *testing.T) {
	skipIfShort(t)
	tb := swarmTable(t, sim.Conditions{RoundTrip: 4 * ms})
	guest := tb.seat(2)[1]
	// A piece takes over 45 ms to cross each of these lines.
	for bits := 100_000; bits <= 160_000; bits += 20_000 {
		guest.Downlink = sim.Bottleneck{}
		tb.Run(5 * time.Second)
		guest.Downlink = sim.Bottleneck{BitsPerSecond: bits, Queue: 300 * ms}
		tb.Run(2 * time.Second)
		if got := tb.receive(3*time.Second, guest)[0]; got.kilobits < 0.9*float64(bits)/1000 {
			t.Errorf("on a line of %d bit/s the guest got %+v", bits, got)
		}
	}
}

func TestACrowdRegainsMostOfItsRateInThreeSeconds(t *testing.T) {
	skipIfShort(t)
	tb := swarmTable(t, sim.Conditions{RoundTrip: 4 * ms})
	guest := tb.seat(2)[1]
	for narrowFor := 2 * time.Second; narrowFor <= 4*time.Second; narrowFor += 500 * ms {
		guest.Downlink = sim.Bottleneck{BitsPerSecond: 80_000, Queue: 300 * ms}
		tb.Run(narrowFor)
		guest.Downlink = sim.Bottleneck{}
		tb.Run(3 * time.Second)
		if got := tb.receive(time.Second, guest)[0]; got.perSecond < 12 {
			t.Errorf("after %v on a narrow line the guest got %+v", narrowFor, got)
		}
	}
}
