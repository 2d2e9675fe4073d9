package core_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer/internal/core"
	"github.com/roundtable/roundtable/peer/internal/driver/sim"
)

// longestGap is the longest freeze that any of players has had.
func longestGap(players []player) (gap time.Duration) {
	for _, p := range players {
		gap = max(gap, p.Stats().LongestGap)
	}
	return gap
}

func TestTheMatchOutlivesEachHostInTurn(t *testing.T) {
	ways := []struct {
		name  string
		limit time.Duration
		end   func(tb *table, host player)
	}{
		{"leaves", 150 * ms, func(_ *table, host player) { host.Quit(false) }},
		{"closes its tab", 150 * ms, func(_ *table, host player) { host.Quit(true) }},
		{"is killed", time.Second, func(_ *table, host player) { host.Crash() }},
		{"loses power", time.Second, func(_ *table, host player) { host.Vanish() }},
		{"freezes", time.Second, func(_ *table, host player) { host.Freeze() }},
		{"dies with the server", time.Second, func(tb *table, host player) { tb.StopServer(); host.Crash() }},
	}
	for _, way := range ways {
		t.Run(way.name, func(t *testing.T) {
			tb, players := lan(t, 5)
			players[4].say(t, "remember me")
			players[4].marks = []uint16{7}
			tb.Run(time.Second)
			for len(players) > 1 {
				played := tb.state().Ticks
				way.end(tb, players[0])
				players = players[1:]
				tb.within(way.limit, "the next in line hosts", players[0].Hosting)
				if lost := played - tb.state().Ticks; lost > 1 {
					t.Fatalf("%d ticks were lost", lost)
				}
				tb.Run(3 * time.Second)
				equal(t, "united", tb.united(), true)
				if gap := longestGap(players); gap > way.limit {
					t.Fatalf("play froze for %v", gap)
				}
			}
			t.Logf("longest freeze: %v", longestGap(players))
			equal(t, "host changes", players[0].Stats().HostChanges, 4)
			equal(t, "seat", players[0].seat(), 4)
			equal(t, "mark", tb.state().Marks[7], 1)
			equal(t, "chat", slices.Contains(chatOf(players[0].Peer), "P5: remember me"), true)
		})
	}
}

func TestEveryoneElseDyingAtOnceLeavesOneHosting(t *testing.T) {
	tb, players := lan(t, 5)
	for _, p := range players[:4] {
		p.Vanish()
	}
	tb.within(time.Second, "the last one hosts", players[4].Hosting)
	status := players[4].Status()
	if !status.Provisional || !strings.Contains(status.Problem, "hosting alone") {
		t.Fatalf("it does not say so: %+v", status.Problem)
	}
}

func TestSuccessionIsHeadlessThenComputersThenPhones(t *testing.T) {
	tb, first := lan(t, 1)
	phone, laptop := tb.join(core.Config{Kind: core.Phone}), tb.join(core.Config{})
	headless := tb.join(core.Config{Kind: core.Headless})
	tb.Run(time.Second)
	equal(t, "a newcomer's host", headless.Stats().Host, first[0].ID)
	equal(t, "the headless seat", headless.seat(), -1)
	for _, successor := range []player{headless, laptop, phone} {
		tb.host().Quit(false)
		tb.Run(time.Second)
		equal(t, "successor", tb.host(), successor.Peer)
	}
}

func TestTheSuccessorStartsFromTheNewestStateThatSurvives(t *testing.T) {
	for _, behind := range []time.Duration{80 * ms, 2 * time.Second} {
		tb, players := lan(t, 3)
		tb.Cut(players[0].Peer, players[1].Peer)
		tb.Run(behind)
		stateOf(players[0].Peer).Marks[1] = 1
		tb.within(50*ms, "one guest has the last frame", func() bool { return stateOf(players[2].Peer).Marks[1] == 1 })
		players[0].Crash()
		tb.within(time.Second, "someone hosts", func() bool { return len(tb.Hosts()) == 1 })
		equal(t, "what only the last frame had", tb.state().Marks[1], 1)
		equal(t, "the first in line hosts", players[1].Hosting(), behind < 150*ms)
	}
}

func TestOneBrokenLinkDeposesNoOne(t *testing.T) {
	for _, ways := range [][2]bool{{true, true}, {true, false}, {false, true}} {
		tb, players := lan(t, 3)
		host, guest := players[0], players[1]
		if ways[0] {
			tb.Cut(host.Peer, guest.Peer)
		}
		if ways[1] {
			tb.Cut(guest.Peer, host.Peer)
		}
		for range 450 {
			tb.Run(100 * ms)
			equal(t, "host", tb.host(), host.Peer)
		}
		equal(t, "phase", guest.Status().Phase, core.CutOff)
		equalLists(t, "players", namesOf(host.Peer), "P1", "P2 (away)", "P3")
		tb.Heal()
		tb.within(2*time.Second, "the guest is back", tb.united)
		equal(t, "seat", guest.seat(), 1)
	}
}

func TestAHostThatHearsNoOneIsReplaced(t *testing.T) {
	tb, players := lan(t, 3)
	tb.Cut(players[1].Peer, players[0].Peer)
	tb.Cut(players[2].Peer, players[0].Peer)
	tb.within(2*time.Second, "the next in line hosts", players[1].Hosting)
}

func TestTheLargerSideOfAPartitionWins(t *testing.T) {
	t.Parallel()
	for _, minority := range [][]int{{0}, {1}, {4}, {0, 1}, {1, 2}, {0, 4}} {
		for _, apart := range casesOf(1500*ms, 12*time.Second, 45*time.Second) {
			tb, players := lan(t, 5)
			var side []*sim.Peer
			for _, i := range minority {
				side = append(side, players[i].Peer)
			}
			tb.Partition(side...)
			tb.Run(apart)
			equal(t, "hosts while apart", len(tb.Hosts()), 2)
			for _, host := range tb.Hosts() {
				if !slices.Contains(side, host) {
					stateOf(host).Marks[1] = 1
				}
			}
			players[minority[0]].marks = []uint16{2}
			tb.Run(100 * ms)
			tb.Heal()
			tb.within(2*time.Second, "one host", tb.united)
			tb.Run(time.Second)
			equal(t, "the larger side's state", tb.state().Marks[1], 1)
			equal(t, "the smaller side's command", tb.state().Marks[2], 1)
			equalLists(t, "players", namesOf(tb.host()), "P1", "P2", "P3", "P4", "P5")
		}
	}
}

func TestOnATieTheEarlierHostWinsUnlessItStalled(t *testing.T) {
	tb, players := lan(t, 2)
	tb.Partition(players[1].Peer)
	tb.Run(5 * time.Second)
	tb.Heal()
	tb.within(2*time.Second, "one host", tb.united)
	equal(t, "host after a partition", tb.host(), players[0].Peer)

	players[0].Freeze()
	tb.Run(5 * time.Second)
	players[0].Thaw()
	tb.within(2*time.Second, "one host", tb.united)
	equal(t, "host after a freeze", tb.host(), players[1].Peer)
}

// A host that wakes first reads old heartbeats, and for a moment counts followers that it has lost.
func TestAWakingHostsStaleCountIsNotBelieved(t *testing.T) {
	for delivered := 1; delivered <= 5; delivered++ {
		tb, players := lan(t, 3)
		sleeper, successor := players[0], players[1]
		players[2].Vanish()
		tb.Run(2 * time.Second)
		sleeper.Freeze()
		tb.Run(3 * time.Second)
		tb.state().Marks[7] = 1
		heartbeats := 0
		sleeper.Sending = func(to core.ID, _ bool, message []byte) {
			if to == successor.ID && message[0] == core.MsgHeartbeat {
				if heartbeats++; heartbeats == delivered+1 {
					tb.Cut(sleeper.Peer, successor.Peer)
				}
			}
		}
		sleeper.Thaw()
		tb.Run(200 * ms)
		tb.Heal()
		tb.within(2*time.Second, "one host", tb.united)
		equal(t, "what was played meanwhile", tb.state().Marks[7], 1)
	}
}

func TestAPhoneThatSleptNeverOverwritesTheMatch(t *testing.T) {
	tb, players := lan(t, 3)
	players[2].Freeze()
	tb.Partition(players[2].Peer)
	tb.Run(5 * time.Second)
	players[0].Quit(false)
	tb.Run(40 * time.Second)
	players[2].Thaw()
	tb.Run(2 * time.Second)
	tb.Heal()
	tb.within(2*time.Second, "one host", tb.united)
	equal(t, "host", tb.host(), players[1].Peer)
	equal(t, "seat", players[2].seat(), 2)
}

func TestPlayResumesSoonAfterABlackoutWithoutOldMovement(t *testing.T) {
	for _, size := range []int{2, 4} {
		for _, blackout := range []time.Duration{400 * ms, 1500 * ms, 5 * time.Second, 20 * time.Second} {
			tb, players := lan(t, size)
			guest := players[1]
			tb.Partition(guest.Peer)
			guest.keys.X = 1
			tb.Run(blackout)
			guest.keys.X = 0
			tb.Run(250 * ms)
			before := stateOf(players[0].Peer).Runners[1].Pos.X
			tb.Heal()
			tb.within(500*ms, "play resumes", tb.united)
			tb.Run(time.Second)
			if after := tb.state().Runners[1].Pos.X; after > before {
				t.Errorf("after %v, old keys moved the player from %d to %d", blackout, before, after)
			}
		}
	}
}

func TestARestartedServerAdmitsNewcomersToTheSameMatch(t *testing.T) {
	tb, players := lan(t, 1)
	tb.Run(20 * time.Second)
	tb.state().Marks[1] = 1
	tb.StopServer()
	tb.Run(time.Second)
	// The newcomers are back before the old host is, and outnumber it.
	tb.StartServer()
	tb.Partition(players[0].Peer)
	tb.seat(3)
	tb.Heal()
	tb.within(2*time.Second, "one host", tb.united)
	equal(t, "host", tb.host(), players[0].Peer)
	equal(t, "mark", tb.state().Marks[1], 1)
	equal(t, "players", len(namesOf(tb.host())), 4)
}

func TestNoOneNoticesAServerRestart(t *testing.T) {
	tb, players := lan(t, 4)
	tb.StopServer()
	tb.Run(90 * time.Second)
	tb.StartServer()
	tb.Run(5 * time.Second)
	if gap := longestGap(players); gap > 2*core.TickLength {
		t.Fatalf("a gap of %v", gap)
	}
	equal(t, "a newcomer's host", tb.join(core.Config{}).Stats().Host, players[0].ID)
}

func TestAHeadlessHostThatRestartsRejoins(t *testing.T) {
	tb := newTable(t, 1, sim.Conditions{RoundTrip: 2 * ms})
	headless := tb.join(core.Config{Kind: core.Headless})
	players := tb.seat(5)
	tb.state().Marks[1] = 1
	tb.Run(100 * ms)
	headless.Crash()
	again := tb.join(core.Config{Kind: core.Headless})
	tb.Run(time.Second)
	equal(t, "host", tb.host(), players[0].Peer)
	equal(t, "mark", stateOf(again.Peer).Marks[1], 1)
}

func TestANewcomerThatCannotLinkIsToldAndOpensNothing(t *testing.T) {
	tb, players := lan(t, 1)
	newcomer := tb.start(core.Config{})
	tb.Cut(newcomer.Peer, players[0].Peer)
	tb.within(10*time.Second, "it is told", func() bool { return newcomer.Status().Phase == core.Unreachable })
	tb.Run(time.Minute)
	equal(t, "host", tb.host(), players[0].Peer)
	tb.Heal()
	tb.within(2*time.Second, "it plays", newcomer.playing)
}

func TestCommandsApplyOnceAcrossAHostChange(t *testing.T) {
	t.Parallel()
	for seed := range seedsOf(20) {
		tb := newTable(t, seed, roughLink)
		players := tb.seat(3)
		for i := range uint16(200) {
			players[1+i%2].marks = append(players[1+i%2].marks, 1+i)
			if tb.Run(15 * ms); i == 100 {
				players[0].Crash()
			}
		}
		tb.Run(5 * time.Second)
		for i, count := range tb.state().Marks[1:201] {
			if count != 1 {
				t.Fatalf("seed %d: command %d was applied %d times", seed, i+1, count)
			}
		}
	}
}

func TestAPlayerWhoDroppedOutDuringTheSuccessorsPauseIsNotWaitedFor(t *testing.T) {
	tb, players := lan(t, 4)
	players[1].Freeze()
	tb.Run(time.Second)
	players[3].Crash()
	tb.Run(2 * time.Second)
	players[1].Thaw() // it reads the last heartbeats of players[3] only now
	tb.Run(time.Second)
	players[0].Quit(false)
	tb.within(50*ms, "the next in line hosts", players[1].Hosting)
}

func TestAPlayerWhoHasLongBeenSilentIsNotWaitedForWhenTheHostLeaves(t *testing.T) {
	tb, players := lan(t, 4)
	players[3].Vanish()
	tb.Run(time.Second)
	players[0].Quit(false)
	tb.within(50*ms, "the next in line hosts", players[1].Hosting)
}
