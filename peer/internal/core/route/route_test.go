package route

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const (
	ms       = time.Millisecond
	patience = 150 * ms
)

type flight struct {
	due      time.Duration
	reliable bool
	packet   []byte
}

// A lane is one direction of one path. It keeps order.
type lane struct {
	delay time.Duration
	// perByte makes a queue. broken loses everything.
	perByte time.Duration
	broken  bool
	// most, if set, is the size of the largest packet that passes.
	most    int
	freeAt  time.Duration
	flights []flight
}

type end struct {
	*Route
	lanes           [Server + 1]lane
	reliable, lossy [][]byte
	restarts        int
}

// A pair is two ends that send each other a lossy message every 16 ms, which holds the time.
type pair struct {
	now  time.Duration
	a, b *end
}

func newPair() *pair {
	p := &pair{now: time.Hour, a: new(end), b: new(end)}
	for _, e := range []*end{p.a, p.b} {
		e.lanes[Link].delay, e.lanes[Server].delay = 5*ms, 20*ms
		p.start(e, 1)
	}
	return p
}

func (p *pair) start(e *end, name uint16) {
	e.Route = New(p.now, name, func(path Path, reliable bool, packet []byte) {
		if l := &e.lanes[path]; !l.broken && (l.most == 0 || len(packet) <= l.most) {
			l.freeAt = max(l.freeAt, p.now) + time.Duration(len(packet))*l.perByte
			l.flights = append(l.flights, flight{l.freeAt + l.delay, reliable, bytes.Clone(packet)})
		}
	})
	e.SetServer(p.now, true)
}

// link opens a new link in place of the old one.
func (p *pair) link() {
	for _, e := range []*end{p.a, p.b} {
		e.lanes[Link].broken, e.lanes[Link].flights = false, nil
		e.LinkUp(p.now)
	}
}

func (p *pair) run(d time.Duration) {
	for range d / ms {
		p.now += ms
		p.step(p.a, p.b)
		p.step(p.b, p.a)
	}
}

func (p *pair) step(from, to *end) {
	if p.now/ms%16 == 0 {
		from.SendLossy(p.now, append(appendNumbers([]byte{1}, stampOf(p.now)), make([]byte, 97)...))
	}
	for path := range from.lanes {
		for l := &from.lanes[path]; len(l.flights) > 0 && l.flights[0].due <= p.now; l.flights = l.flights[1:] {
			f := l.flights[0]
			arrival := to.Receive(p.now, Path(path), f.reliable, f.packet)
			if arrival.Restarted {
				to.restarts++
			}
			if arrival.Message != nil && f.reliable {
				to.reliable = append(to.reliable, arrival.Message)
			} else if arrival.Message != nil {
				to.lossy = append(to.lossy, appendNumbers(arrival.Message[:3], stampOf(p.now)))
			}
		}
	}
	to.Advance(p.now, patience)
}

// oldest is the longest time that any of the lossy messages so far was on its way.
func (e *end) oldest() (age time.Duration) {
	for _, message := range e.lossy {
		age = max(age, time.Duration(numberAt(message, 3)-numberAt(message, 1))*ms)
	}
	return age
}

func (p *pair) expect(t *testing.T, when string, path Path) {
	t.Helper()
	if p.a.Path() != path || p.b.Path() != path {
		t.Fatalf("%s the paths are %d and %d, want %d", when, p.a.Path(), p.b.Path(), path)
	}
}

func TestTheServerIsTriedOnlyAfterTheLinksHeadStart(t *testing.T) {
	p := newPair()
	p.run(linkHeadStart)
	p.expect(t, "during the head start", None)
	p.run(25 * ms)
	p.expect(t, "after it", Server)
	p.link()
	p.run(150 * ms)
	p.expect(t, "with a link", Link)
}

func TestALinkThatOpensAndThenPassesNothingIsNotTaken(t *testing.T) {
	p := newPair()
	p.run(time.Second)
	p.link()
	p.a.lanes[Link].broken = true
	for range 100 {
		p.run(10 * ms)
		p.expect(t, "with the new link dead", Server)
	}
}

func TestChunksGoRoundALinkThatLosesBigPackets(t *testing.T) {
	p := newPair()
	p.link()
	p.a.lanes[Link].most = 1000
	for count := 1; count <= 2; count++ {
		p.a.SendReliable(p.now, make([]byte, 300_000))
		if p.run(4 * time.Second); len(p.b.reliable) != count {
			t.Fatalf("message %d has not arrived", count)
		}
	}
	p.expect(t, "for lossy messages", Link)
}

func TestAnEndThatCanMakeNoLinkDoesNotWait(t *testing.T) {
	p := newPair()
	p.a.LinkDown(p.now)
	p.run(45 * ms)
	p.expect(t, "a round trip later", Server)
}

func TestAHealthyLinkSendsNothingThroughTheServer(t *testing.T) {
	p := newPair()
	p.link()
	p.a.SendReliable(p.now, []byte("news"))
	p.run(5 * time.Second)
	if p.a.lanes[Server].freeAt+p.b.lanes[Server].freeAt != 0 || len(p.a.out.kept) != 0 {
		t.Errorf("the server was used, or %d chunks are still kept", len(p.a.out.kept))
	}
}

func TestASilentLinkIsLeftAndTakenBack(t *testing.T) {
	for _, ways := range [][2]bool{{true, true}, {true, false}, {false, true}} {
		p := newPair()
		p.link()
		p.run(time.Second)
		p.a.lanes[Link].broken, p.b.lanes[Link].broken = ways[0], ways[1]
		p.run(350 * ms)
		for range 500 {
			p.expect(t, "with the link silent", Server)
			p.run(10 * ms)
		}
		p.a.lanes[Link].broken, p.b.lanes[Link].broken = false, false
		p.run(500 * ms)
		for range 500 {
			p.expect(t, "with the link back", Link)
			p.run(10 * ms)
		}
		if p.a.InDoubt(p.now)+p.b.InDoubt(p.now) != 0 {
			t.Error("the ends keep each other checking")
		}
	}
}

func TestABusyEndReturnsToTheLinkToo(t *testing.T) {
	p := newPair()
	p.link()
	p.a.lanes[Link].broken = true
	p.run(time.Second)
	p.expect(t, "with the link silent", Server)
	p.a.lanes[Link].broken = false
	for range 20 {
		p.now += 120 * ms
		p.run(ms)
	}
	p.expect(t, "with the link back", Link)
}

func TestAClosedLinkFallsBackOnlyOnAServerThatIsThere(t *testing.T) {
	p := newPair()
	p.link()
	p.a.LinkDown(p.now)
	p.b.LinkDown(p.now)
	p.expect(t, "with the link closed", Server)
	p.a.SetServer(p.now, false)
	p.b.SetServer(p.now, false)
	p.expect(t, "with the other end gone from the server too", None)
}

func TestLossyMessagesDoNotQueueOnASlowPath(t *testing.T) {
	p := newPair()
	p.run(2 * time.Second)
	p.a.lanes[Server].perByte = 400 * time.Microsecond // two fifths of what is sent
	p.b.lossy = nil
	p.run(30 * time.Second)
	if age, count := p.b.oldest(), len(p.b.lossy); age > time.Second || count < 500 {
		t.Errorf("%d messages arrived of the 750 that could, the oldest after %v", count, age)
	}
}

func TestAPathThatBecomesSlowerIsNotTakenForABacklog(t *testing.T) {
	p := newPair()
	p.run(2 * time.Second)
	p.a.lanes[Server].delay = 600 * ms
	p.run(4 * time.Second)
	p.b.lossy = nil
	if p.run(1600 * ms); len(p.b.lossy) != 100 {
		t.Errorf("%d of 100 messages arrived", len(p.b.lossy))
	}
}

func TestReliableMessagesArriveOnceAndInOrderWhateverThePathsDo(t *testing.T) {
	seeds := uint64(20)
	if testing.Short() {
		seeds = 4
	}
	for seed := range seeds {
		random, p := rand.New(rand.NewPCG(seed, 0)), newPair()
		sent := map[*end][][]byte{}
		for number := range 200 {
			e := []*end{p.a, p.b}[random.IntN(2)]
			switch random.IntN(12) {
			case 0:
				p.link()
			case 1:
				e.lanes[Link].broken = true // a real link resends by itself, so this one stays lost
			case 2:
				e.lanes[Server].broken = !e.lanes[Server].broken
			case 3:
				e.LinkDown(p.now)
			case 4:
				e.SetServer(p.now, random.IntN(2) == 0)
			default:
				message := bytes.Repeat([]byte{byte(number)}, []int{2, maxChunk, maxChunk + 1, 150_000}[random.IntN(4)])
				if !e.Broken() && e.out.keptBytes < mostKeptBytes/2 {
					e.SendReliable(p.now, message)
					sent[e] = append(sent[e], message)
				}
			}
			p.run(time.Duration(random.IntN(200)) * ms)
		}
		for _, e := range []*end{p.a, p.b} {
			e.lanes[Server].broken = false
			e.SetServer(p.now, true)
		}
		p.run(5 * time.Second)
		if !slices.EqualFunc(p.a.reliable, sent[p.b], bytes.Equal) || !slices.EqualFunc(p.b.reliable, sent[p.a], bytes.Equal) {
			t.Fatalf("seed %d: %d of %d and %d of %d arrived, or not as sent", seed, len(p.a.reliable), len(sent[p.b]), len(p.b.reliable), len(sent[p.a]))
		}
	}
}

func TestAnEndThatStartsOverIsNoticedAndTheStreamsGoOn(t *testing.T) {
	for _, linked := range []bool{false, true} {
		p := newPair()
		if linked {
			p.link()
		}
		p.a.SendReliable(p.now, []byte("one"))
		p.b.SendReliable(p.now, []byte("one"))
		p.run(time.Second)
		if p.start(p.b, 2); linked {
			p.link()
		}
		p.a.SendReliable(p.now, []byte("lost with the old stream"))
		p.run(time.Second)
		p.a.SendReliable(p.now, []byte("two"))
		p.b.SendReliable(p.now, []byte("two"))
		p.run(time.Second)
		for _, e := range []*end{p.a, p.b} {
			if got := string(bytes.Join(e.reliable, []byte(","))); got != "one,two" {
				t.Errorf("got %q", got)
			}
		}
		if p.a.restarts != 1 || p.b.restarts != 0 {
			t.Errorf("the ends noticed %d and %d restarts", p.a.restarts, p.b.restarts)
		}
	}
}

func TestALatePacketFromBeforeAReloadDoesNotNameTheOtherEnd(t *testing.T) {
	const earlierRoute, beforeReload = 999, 500
	p := newPair()
	p.a.Receive(p.now, Server, false, probe{from: beforeReload, to: earlierRoute}.appendTo(nil))
	p.link()
	p.b.SendReliable(p.now, []byte("one"))
	if p.run(100 * ms); len(p.a.reliable) != 1 {
		t.Fatalf("%d messages arrived, want 1", len(p.a.reliable))
	}

	// This one cannot be told from a restart, until the true end goes on talking.
	p.a.Receive(p.now, Server, false, probe{from: beforeReload}.appendTo(nil))
	p.b.SendReliable(p.now, []byte("two"))
	if p.run(time.Second); p.a.Broken() {
		t.Fatal("the route broke on what could be a few late packets")
	}
	if p.run(3 * time.Second); !p.a.Broken() {
		t.Fatal("the route ignores the other end for good")
	}
}

func TestLimitsBreakTheRoute(t *testing.T) {
	p := newPair()
	p.link()
	p.a.SendReliable(p.now, make([]byte, MaxMessage))
	if p.run(time.Second); p.b.Broken() || len(p.b.reliable) != 1 {
		t.Error("the largest message did not pass")
	}
	p.a.SendReliable(p.now, make([]byte, MaxMessage+1))
	if p.run(time.Second); !p.b.Broken() || p.b.Held() != 0 {
		t.Error("a message past the limit is taken")
	}
	for range mostKeptBytes/MaxMessage + 1 {
		p.a.SendReliable(p.now, make([]byte, MaxMessage))
	}
	if !p.a.Broken() {
		t.Error("any amount is kept for an end that does not acknowledge")
	}
}
