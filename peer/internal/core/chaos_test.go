package core_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer/internal/core"
	"github.com/roundtable/roundtable/peer/internal/driver/sim"
)

var (
	schedules = flag.Uint64("schedules", 200, "how many random schedules TestChaos runs; -short runs a twentieth")
	firstSeed = flag.Uint64("seed", 0, "the seed of TestChaos's first schedule")
)

// TestChaos runs random schedules of joins, leaves, crashes, freezes, sleeps,
// partitions, blocked UDP, new addresses and loss, and checks the room's promises after each step.
func TestChaos(t *testing.T) { runSchedules(t, *schedules, (*chaos).run) }

func runSchedules(t *testing.T, count uint64, run func(*chaos)) {
	if testing.Short() {
		count = (count + 19) / 20
	}
	test := t.Name()
	for seed := *firstSeed; seed < *firstSeed+count; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			defer func() {
				if t.Failed() {
					t.Logf("reproduce with: go test ./peer/internal/core -run '%s$' -seed %d -schedules 1", test, seed)
				}
			}()
			run(newChaos(t, seed))
		})
	}
}

type chaos struct {
	*table
	random *rand.Rand
	// players are all who may host.
	players, watchers []player
	// clean links have stated recovery times; lossy ones only have to recover.
	clean, serverDown bool
	// marks are the commands sent so far, by sender.
	marks []player
	seats map[core.ID]int
	// witness is a value in the state that only the rightful match has.
	witness int32
	// alsoCheck, if set, runs after each step.
	alsoCheck func()
}

func newChaos(t *testing.T, seed uint64) *chaos {
	c := &chaos{random: rand.New(rand.NewPCG(seed, 99)), seats: map[core.ID]int{}, marks: make([]player, 1)}
	conditions := sim.Conditions{RoundTrip: c.upTo(10 * ms), Jitter: c.upTo(4 * ms)}
	if c.clean = c.random.IntN(3) > 0; !c.clean {
		conditions = sim.Conditions{RoundTrip: c.upTo(250 * ms), Jitter: c.upTo(40 * ms), Loss: c.random.Float64() / 5, Duplicates: 0.02}
	}
	c.table = newTable(t, seed, conditions)
	c.Forwarding = c.random.IntN(4) > 0
	return c
}

func (c *chaos) upTo(d time.Duration) time.Duration { return time.Duration(c.random.Int64N(int64(d))) }

func (c *chaos) anyone() player { return c.players[c.random.IntN(len(c.players))] }

// victim is the host more often than chance would have it.
func (c *chaos) victim() player {
	if c.random.IntN(2) == 0 {
		return c.anyone()
	}
	host := c.host()
	return c.players[slices.IndexFunc(c.players, func(p player) bool { return p.Peer == host })]
}

func (c *chaos) run() { c.runWith() }

func (c *chaos) runWith(more ...func()) {
	for range 2 + c.random.IntN(3) {
		c.arrive()
	}
	c.settle(time.Second)
	steps := []func(){
		c.arrive, c.arrive, c.depart, c.depart, c.reload, c.freeze, c.partition, c.partition, c.breakLink, c.toggleServer, c.pileUp,
		c.sleep, c.blockUDP, c.changeAddress, c.hiccup,
	}
	steps = append(steps, more...)
	for range 6 {
		c.stamp()
		c.sendMarks()
		steps[c.random.IntN(len(steps))]()
		c.check()
		if c.alsoCheck != nil {
			c.alsoCheck()
		}
	}
}

// stamp makes the match as it stands recognisable, and waits until every peer has that.
func (c *chaos) stamp() {
	c.witness++
	c.state().Bulk[0] = c.witness
	c.within(10*time.Second, "every peer has the stamp", func() bool {
		return !slices.ContainsFunc(c.players, func(p player) bool { return stateOf(p.Peer).Bulk[0] != c.witness })
	})
	if c.games[0].Hide != nil {
		c.Run(core.MostViews * core.TickLength) // a new host may go back that far, to a tick whose secrets it knows
	}
}

// stampMeanwhile marks what a host plays while others are cut off, which must stand when they return.
// On a lossy link a successor may still be collecting secrets, and has then played nothing.
func (c *chaos) stampMeanwhile(host *sim.Peer) {
	if c.clean || host.Synced() {
		c.witness++
		stateOf(host).Bulk[0] = c.witness
	}
}

func (c *chaos) sendMarks() {
	for _, p := range c.players {
		if p.keys.X = int8(c.random.IntN(3) - 1); p.seat() >= 0 {
			p.marks = append(p.marks, uint16(len(c.marks)))
			c.marks = append(c.marks, p)
		}
	}
	c.Run(c.upTo(40*ms + c.RoundTrip))
}

// settle checks that the room is united again within limit.
func (c *chaos) settle(limit time.Duration) {
	c.t.Helper()
	if !c.clean {
		limit = 20 * time.Second
	}
	c.within(limit, "one host that all follow", c.united)
}

// check waits for every link and command, and then looks at what must always hold.
func (c *chaos) check() {
	c.t.Helper()
	c.players = slices.DeleteFunc(c.players, func(p player) bool { return !p.Running() })
	if !c.clean {
		c.Run(500 * ms) // so that no heartbeat from before the last fault counts below
	}
	hearsAll := map[core.ID]bool{}
	c.within(30*time.Second, "the mesh is whole and every command is applied", func() bool {
		for _, p := range c.players {
			// With loss, there may be no instant at which the last heartbeat on every link has arrived.
			hearsAll[p.ID] = p.Heard() >= len(c.players)-1 || hearsAll[p.ID] && !c.clean
		}
		return c.united() &&
			!slices.ContainsFunc(c.players, func(p player) bool { return !hearsAll[p.ID] }) &&
			!slices.ContainsFunc(c.marks[1:], func(p player) bool { return p.Running() && len(p.marks)+p.Unconfirmed() > 0 })
	})
	equal(c.t, "the match's stamp", c.state().Bulk[0], c.witness)
	for index, sender := range c.marks[1:] {
		if count := c.state().Marks[index+1]; count > 1 || count == 0 && sender.Running() {
			c.t.Fatalf("command %d was applied %d times", index+1, count)
		}
	}
	for _, p := range c.players {
		equal(c.t, p.Stats().Name+"'s seat", p.seat(), c.seats[p.ID])
	}
	c.within(5*time.Second, "those who are gone are shown as away, and no one else", func() bool {
		return len(c.Hosts()) == 1 && !slices.ContainsFunc(c.host().Status().Players, func(seated core.Player) bool {
			return seated.Away == slices.ContainsFunc(c.players, func(p player) bool { return p.ID == seated.ID })
		})
	})
	// The stated times are for one fault at a time; pileUp overlaps them.
	c.Run(time.Second)
	c.settle(0)
}

func (c *chaos) arrive() {
	kind := []core.Kind{core.Laptop, core.Phone, core.Bot, core.Headless}[c.random.IntN(4)]
	if c.serverDown || kind == core.Headless && slices.ContainsFunc(c.players, func(p player) bool { return p.place() < 0 }) {
		return
	}
	var hosts []*sim.Peer
	if len(c.players) > 0 {
		hosts = c.Hosts()
	}
	p := c.start(core.Config{Kind: kind})
	c.t.Log(c.Now(), "arrives:", p.Stats().Name, kind)
	c.within(30*time.Second, "the newcomer plays or is refused", func() bool { return p.playing() || !p.Running() })
	if p.Running() {
		c.players, c.seats[p.ID] = append(c.players, p), p.seat()
	}
	if hosts != nil {
		equalLists(c.t, "hosts after a join", c.Hosts(), hosts...)
	}
}

func (c *chaos) depart() {
	if len(c.players) == 1 {
		return
	}
	p, how := c.victim(), c.random.IntN(4)
	c.t.Log(c.Now(), "departs:", p.Stats().Name, how)
	played, limit := c.state().Ticks, time.Second
	switch how {
	case 0, 1:
		p.Quit(how == 0)
		limit = 150 * ms
	case 2:
		p.Crash()
	default:
		p.Vanish()
	}
	c.settle(limit)
	if lost := played - c.state().Ticks; c.clean && lost > 9 {
		c.t.Fatalf("%d ticks of play were lost", lost)
	}
}

func (c *chaos) reload() {
	if len(c.players) == 1 || c.serverDown {
		return
	}
	p := c.victim()
	c.t.Log(c.Now(), "reloads:", p.Stats().Name)
	if c.random.IntN(2) == 0 {
		p.Quit(true)
	} else {
		p.Crash()
	}
	c.Run(c.upTo(2 * time.Second))
	p.marks = nil
	c.players = append(c.players, p.reload())
	c.settle(10 * time.Second)
}

func (c *chaos) freeze() {
	p, d := c.victim(), c.upTo(4*time.Second)
	c.t.Log(c.Now(), "freezes:", p.Stats().Name, d)
	p.Freeze()
	c.Run(d)
	if others := c.Hosts(); d > 3*time.Second && len(others) == 1 {
		c.stampMeanwhile(others[0])
	}
	p.Thaw()
	c.settle(2 * time.Second)
}

// hiccup pauses or cuts off a peer for about as long as a steady link's timeout, so that its return races the election.
func (c *chaos) hiccup() {
	c.Run(untilSteady)
	c.settle(0)
	p, d, cut := c.victim(), 200*ms+c.upTo(400*ms), c.random.IntN(2) == 0
	if c.t.Log(c.Now(), "hiccup:", p.Stats().Name, d, cut); cut {
		c.Partition(p.Peer)
	} else {
		p.Freeze()
	}
	c.Run(d)
	c.Heal()
	p.Thaw()
	c.Run(100 * ms)
	c.settle(2 * time.Second)
}

// sleep stops a peer's clock and takes it off the network, to which it returns a while after waking.
func (c *chaos) sleep() {
	p, d := c.victim(), c.upTo(20*time.Second)
	c.t.Log(c.Now(), "sleeps:", p.Stats().Name, d)
	p.Sleep()
	c.Partition(p.Peer)
	c.Run(d)
	if others := c.Hosts(); d > 3*time.Second && len(others) == 1 {
		c.stampMeanwhile(others[0])
	}
	p.Thaw()
	c.Run(c.upTo(2 * time.Second))
	c.Heal()
	c.settle(2 * time.Second)
}

// blockUDP takes all of one peer's links away, in one direction or both, while it still reaches the server.
func (c *chaos) blockUDP() {
	if !c.Forwarding || c.serverDown {
		return
	}
	p, ways, host := c.victim(), 1+c.random.IntN(3), c.host()
	c.t.Log(c.Now(), "no UDP:", p.Stats().Name, ways)
	for _, other := range c.Peers() {
		if ways&1 != 0 {
			c.Block(p.Peer, other)
		}
		if ways&2 != 0 {
			c.Block(other, p.Peer)
		}
	}
	c.Run(c.upTo(3 * time.Second))
	c.sendMarks()
	if c.clean { // with heavy loss, TCP seldom has every peer up to date at the same moment
		c.settle(time.Second)
		equalLists(c.t, "hosts without UDP", c.Hosts(), host)
	}
	c.Heal()
	c.settle(time.Second)
}

func (c *chaos) changeAddress() {
	if c.serverDown || len(c.players) == 1 {
		return
	}
	p := c.victim()
	c.t.Log(c.Now(), "new address:", p.Stats().Name)
	p.ChangeAddress()
	c.Run(200 * ms)
	c.settle(2 * time.Second)
}

func (c *chaos) partition() {
	var side []*sim.Peer
	for _, i := range c.random.Perm(len(c.players))[:len(c.players)/2] {
		side = append(side, c.players[i].Peer)
	}
	d := c.upTo(6 * time.Second)
	c.t.Log(c.Now(), "partition:", len(side), "of", len(c.players), d)
	cutOff := slices.Clone(side)
	for _, w := range c.watchers {
		if c.random.IntN(4) > 0 {
			cutOff = append(cutOff, w.Peer)
		}
	}
	c.Partition(cutOff...)
	c.Run(d)
	if d > 4*time.Second && 2*len(side) < len(c.players) {
		larger := slices.DeleteFunc(c.Hosts(), func(p *sim.Peer) bool { return slices.Contains(side, p) })
		equal(c.t, "hosts on the larger side", len(larger), 1)
		c.stampMeanwhile(larger[0])
	}
	c.Heal()
	c.settle(2 * time.Second)
}

func (c *chaos) breakLink() {
	a, b, host := c.victim(), c.anyone(), c.host()
	if a.Peer == b.Peer || len(c.players) < 3 {
		return
	}
	c.t.Log(c.Now(), "cut:", a.Stats().Name, b.Stats().Name)
	c.Cut(a.Peer, b.Peer)
	if c.random.IntN(2) == 0 {
		c.Cut(b.Peer, a.Peer)
	}
	c.Run(c.upTo(5 * time.Second))
	equalLists(c.t, "hosts with one link broken", c.Hosts(), host)
	c.Heal()
	c.settle(2 * time.Second)
}

func (c *chaos) toggleServer() {
	c.t.Log(c.Now(), "server down:", !c.serverDown)
	if c.serverDown = !c.serverDown; c.serverDown {
		c.StopServer()
	} else {
		c.StartServer()
		c.Run(time.Second)
	}
}

// pileUp overlaps faults, each striking before the room has recovered from the last.
func (c *chaos) pileUp() {
	for range 4 {
		p, other, how := c.anyone(), c.anyone(), c.random.IntN(8)
		c.t.Log(c.Now(), "pile-up:", p.Stats().Name, other.Stats().Name, how)
		switch {
		case how == 0 && len(c.Peers()) > 1+len(c.watchers) && p.Running():
			p.Crash()
		case how == 1:
			p.Freeze()
		case how == 2:
			c.Partition(p.Peer)
		case how == 3:
			c.Cut(p.Peer, other.Peer)
		case how == 4 && len(c.Hosts()) > 0 && len(c.Peers()) > 1+len(c.watchers):
			c.Hosts()[0].Crash()
		case how == 5:
			p.Sleep()
		case how == 6:
			c.Block(p.Peer, other.Peer)
		default:
			c.Heal()
		}
		c.Run(c.upTo(1200 * ms))
	}
	c.Heal()
	for _, p := range c.Peers() {
		p.Thaw()
	}
	c.settle(2 * time.Second)
}
