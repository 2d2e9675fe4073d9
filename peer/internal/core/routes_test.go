package core_test

import (
	"strings"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer/internal/core"
	"github.com/roundtable/roundtable/peer/internal/driver/sim"
)

func (tb *table) joinWithoutUDP(config core.Config) player {
	tb.t.Helper()
	p := tb.start(config)
	p.NoUDP = true
	tb.within(time.Second, "a newcomer with no UDP plays", p.playing)
	return p
}

func pathsOf(p player) (paths []core.Path) {
	for _, seated := range p.Status().Players {
		paths = append(paths, seated.Path)
	}
	return paths
}

func TestAPeerWithNoUDPPlaysThroughTheServer(t *testing.T) {
	tb, players := lan(t, 2)
	players[1].bulk = 2000
	walled := tb.joinWithoutUDP(core.Config{})
	walled.marks, walled.keys.X = []uint16{7}, 1
	before := walled.Stats().Snapshots
	tb.Run(10 * time.Second)
	if got := walled.Stats().Snapshots - before; got < 590 {
		t.Errorf("%d snapshots in 10 s", got)
	}
	equal(t, "its command", tb.state().Marks[7], 1)
	equal(t, "its path", walled.Stats().Path, core.ThroughServer)
	equal(t, "another guest's path", players[1].Stats().Path, core.Direct)
	equalLists(t, "the roster", pathsOf(players[1]), core.Direct, core.Direct, core.ThroughServer)
	equal(t, "uneven frames", unevenFrames(tb, players[1], 2, 60), 0)
}

func TestALinkTakesOverFromTheServerWithNoFreeze(t *testing.T) {
	tb := newTable(t, 1, sim.Conditions{RoundTrip: 60 * ms})
	tb.seat(1)
	walled := tb.joinWithoutUDP(core.Config{})
	walled.keys.X = 1
	tb.Run(time.Minute)
	before := walled.Stats()
	walled.NoUDP = false
	for mark := uint16(1); walled.Stats().Path != core.Direct; mark++ {
		if mark == 200 {
			t.Fatal("WebRTC is no longer tried")
		}
		walled.marks = []uint16{mark}
		tb.Run(20 * ms)
		defer func() { equal(t, "times that a command was applied", tb.state().Marks[mark], 1) }()
	}
	tb.Run(time.Second)
	if after := walled.Stats(); after.LongestGap > max(before.LongestGap, 2*core.TickLength) || after.Corrections != before.Corrections {
		t.Errorf("a gap of %v and %d corrections", after.LongestGap, after.Corrections-before.Corrections)
	}
}

func TestASilentLinkCostsNoChangeOfHost(t *testing.T) {
	t.Parallel()
	for _, trip := range casesOf(100*ms, 2*ms, 250*ms) {
		for _, size := range casesOf(2, 5) {
			for victim := range 2 {
				for ways := 1; ways <= 3; ways++ {
					tb := newTable(t, 1, sim.Conditions{RoundTrip: trip})
					players := tb.seat(size)
					for _, other := range players {
						if ways&1 != 0 {
							tb.Block(players[victim].Peer, other.Peer)
						}
						if ways&2 != 0 {
							tb.Block(other.Peer, players[victim].Peer)
						}
					}
					players[1].marks = []uint16{7}
					tb.Run(40 * time.Second) // past the time in which the link fails for good
					equal(t, "the path", players[1].Stats().Path, core.ThroughServer)
					equal(t, "the command", tb.state().Marks[7], 1)
					tb.Heal()
					tb.within(12*time.Second, "the link is back", func() bool { return players[1].Stats().Path == core.Direct })
					for _, p := range players {
						if stats := p.Stats(); stats.HostChanges != 0 || stats.LongestGap > 300*ms+2*trip {
							t.Fatalf("trip %v, %d players, ways %d: %d host changes, a gap of %v", trip, size, ways, stats.HostChanges, stats.LongestGap)
						}
					}
				}
			}
		}
	}
}

func TestLossOrAPauseMovesNoOneToTheServer(t *testing.T) {
	skipIfShort(t)
	tb := newTable(t, 1, sim.Conditions{RoundTrip: 250 * ms, Jitter: 30 * ms, Loss: 0.2})
	players := tb.seat(5)
	for i := range 3000 {
		if i%300 == 100 {
			players[0].Freeze()
			tb.Run(400 * ms)
			players[0].Thaw()
		}
		tb.Run(20 * ms)
		equal(t, "the host's worst path", players[0].Stats().Path, core.Direct)
	}
}

func TestAPeerWithOnlyTheServerHostsLast(t *testing.T) {
	for _, leave := range []func(*sim.Peer){func(p *sim.Peer) { p.Quit(false) }, (*sim.Peer).Crash} {
		tb, _ := lan(t, 1)
		headless, laptop := tb.joinWithoutUDP(core.Config{Kind: core.Headless}), tb.joinWithoutUDP(core.Config{})
		phone := tb.join(core.Config{Kind: core.Phone})
		tb.state().Marks[1] = 1
		for _, successor := range []player{phone, headless, laptop} {
			tb.Run(2 * time.Second)
			leave(tb.host())
			tb.within(time.Second, "one host", tb.united)
			equal(t, "successor", tb.host(), successor.Peer)
			equal(t, "the match", tb.state().Marks[1], 1)
		}
	}
}

func TestAPeerOnTheServerRidesOutAQuickRestart(t *testing.T) {
	tb, players := lan(t, 2)
	walled := tb.joinWithoutUDP(core.Config{})
	tb.Run(time.Second)
	walled.marks = []uint16{7}
	tb.Run(core.TickLength)
	tb.StopServer()
	tb.Run(100 * ms)
	tb.StartServer()
	tb.Run(3 * time.Second)
	equal(t, "host", walled.Stats().Host, players[0].ID)
	equal(t, "its command", tb.state().Marks[7], 1)
}

func TestRelayedGuestsWaitForTheServerAndKeepTheirHost(t *testing.T) {
	skipIfShort(t)
	for _, outage := range []time.Duration{400 * ms, 3 * time.Second, 30 * time.Second} {
		tb, players := lan(t, 1)
		for range 4 {
			players = append(players, tb.joinWithoutUDP(core.Config{}))
		}
		tb.Run(20 * time.Second)
		tb.StopServer()
		tb.Run(outage)
		if outage > time.Second {
			equal(t, "a guest's phase", players[1].Status().Phase, core.CutOff)
		}
		tb.Partition(players[0].Peer) // the host is the last to be back
		tb.StartServer()
		tb.Run(time.Second)
		tb.Heal()
		tb.within(2*time.Second, "one host", tb.united)
		equal(t, "host", tb.host(), players[0].Peer)

		tb.StopServer()
		players[0].Crash()
		tb.Run(outage)
		tb.StartServer()
		tb.within(4*time.Second, "a new host, as the old one has not come back", tb.united)
	}
}

func TestAKeyframeIsNotLostWithARouteThatStartsOver(t *testing.T) {
	for _, forwarding := range []bool{true, false} {
		tb := newTable(t, 1, sim.Conditions{RoundTrip: 20 * ms})
		tb.Forwarding = forwarding
		players := tb.seat(2)
		players[1].bulk = 2000
		tb.Run(time.Second)
		// Only the guest hears that the other has left the server, and in time forgets it.
		tb.Partition(players[0].Peer)
		tb.Run(core.Grace + 10*time.Second)
		tb.Heal()
		tb.within(5*time.Second, "one host", tb.united)
	}
}

func TestPlayResumesWithinTwoSecondsOfANewAddress(t *testing.T) {
	for _, forwarding := range []bool{true, false} {
		for mover := range 2 {
			tb := newTable(t, 1, sim.Conditions{RoundTrip: 10 * ms})
			tb.Forwarding = forwarding
			players := tb.seat(3)
			players[mover].ChangeAddress()
			tb.Run(200 * ms)
			tb.within(1800*ms, "one host", tb.united)
			tb.within(time.Second, "a direct path", func() bool { return tb.host().Stats().Path == core.Direct })
		}
	}
}

func TestAHostThatSleptGivesWayToThePlayerWhoPlayedOn(t *testing.T) {
	skipIfShort(t)
	for _, sleep := range []time.Duration{2 * time.Second, 100 * time.Second, time.Hour / 4} {
		tb, players := lan(t, 2)
		tb.Run(time.Minute)
		players[0].Sleep()
		tb.Partition(players[0].Peer)
		tb.Run(sleep)
		played := players[1].Stats().Tick
		players[0].Thaw()
		tb.Run(3 * time.Second) // Wi-Fi takes a while
		tb.Heal()
		tb.within(3*time.Second, "one host", tb.united)
		if tick := players[0].Stats().Tick; tb.host() != players[1].Peer || tick < played {
			t.Errorf("after %v the match went from tick %d to %d", sleep, played, tick)
		}
	}
}

func TestClockAddsSleepAndNeverGoesBack(t *testing.T) {
	var clock core.Clock
	for _, step := range []struct{ monotonic, wall, want time.Duration }{
		{5 * time.Second, 1000 * time.Hour, 5 * time.Second},
		{6 * time.Second, 1000*time.Hour + 1100*ms, 6 * time.Second},         // a coarse wall clock
		{7 * time.Second, 999 * time.Hour, 7 * time.Second},                  // set back
		{8 * time.Second, 999*time.Hour + 31*time.Second, 38 * time.Second},  // a sleep of 30 s
		{9 * time.Second, 2000 * time.Hour, 39*time.Second + 10*time.Minute}, // a very long one
	} {
		equal(t, "the time", clock.Now(step.monotonic, step.wall), step.want)
	}
}

func TestPeersOfDifferentBuildsAreToldAndPlay(t *testing.T) {
	tb := newTable(t, 1, sim.Conditions{RoundTrip: 2 * ms})
	host, same, unknown := tb.join(core.Config{Build: 1}), tb.join(core.Config{Build: 1}), tb.join(core.Config{})
	tb.Run(time.Second)
	equal(t, "problems", host.Status().Problem+same.Status().Problem+unknown.Status().Problem, "")
	other := tb.join(core.Config{Build: 2})
	tb.Run(time.Second)
	for _, p := range []player{host, same, other} {
		equal(t, "told", strings.Contains(p.Status().Problem, "another build"), true)
	}
	tb.Run(10 * time.Second)
	equal(t, "the problem, later", host.Status().Problem, "")
	for i, seated := range host.Status().Players {
		equal(t, seated.Name+" is marked", seated.OtherBuild, i == 3)
	}
}

func TestTheHostSeesWhoIsFailingToGetIn(t *testing.T) {
	tb, players := lan(t, 1)
	newcomer := tb.start(core.Config{})
	tb.Cut(newcomer.Peer, players[0].Peer)
	tb.Run(2 * time.Second)
	equal(t, "stuck while joining may take that long", players[0].Status().Stuck, 0)
	tb.Run(2 * time.Second)
	equal(t, "stuck", players[0].Status().Stuck, 1)
	tb.Heal()
	tb.within(2*time.Second, "it plays", newcomer.playing)
	equal(t, "stuck once it is in", players[0].Status().Stuck, 0)
}
