package survival

import (
	"slices"
	"testing"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness/inprocess"
)

const keepsake = "said before the trouble"

// A gathering is a server, the bots Ann and Ben as processes of their own, and an observer.
type gathering struct {
	server   *harness.Server
	link     string
	ann, ben *harness.Process
	inprocess.Observer
}

// gather starts a match that has a past. first joins before all others; if it is nil, Ann hosts.
func gather(t *testing.T, first func(link string)) *gathering {
	g := &gathering{server: harness.StartServer(t)}
	g.link = g.server.Link("hall")
	if first != nil {
		first(g.link)
	}
	g.ann, g.ben = harness.StartBot(t, g.link, "Ann"), harness.StartBot(t, g.link, "Ben")
	g.Observer = inprocess.Observe(t, g.link)
	g.Say(keepsake)
	g.PlayOn(30)
	return g
}

// expectSameMatch has the match go on, and returns Ben's report of it.
func (g *gathering) expectSameMatch() harness.BotReport {
	g.T.Helper()
	g.PlayOn(60)
	if !g.HasHeard(keepsake) {
		g.T.Errorf("the chat is lost: %+v", g.Status().Chat)
	}
	seat, _ := g.Seated("Ben")
	tick := g.Stats().Tick
	report := g.ben.Finish()
	if report.Seat != seat.Seat || report.Tick < tick-30 {
		g.T.Errorf("Ben has %+v, and the observer had him in seat %d at tick %d", report, seat.Seat, tick)
	}
	g.T.Logf("Ben's longest pause was %v ms, over %d changes of host", report.LongestGapMs, report.HostChanges)
	return report
}

func (g *gathering) expectNewHost() {
	g.T.Helper()
	if report := g.expectSameMatch(); report.HostChanges == 0 {
		g.T.Errorf("Ben saw no new host: %+v", report)
	}
}

func TestTheMatchOutlivesAKilledHost(t *testing.T) {
	harness.SkipIfShort(t)
	t.Parallel()
	g := gather(t, nil)
	g.ann.Kill()
	harness.Eventually(t, "Ann's seat to be held for her", func() bool { ann, _ := g.Seated("Ann"); return ann.Away })
	g.expectNewHost()
}

func TestTheMatchOutlivesHostAndServerDownToOnePlayer(t *testing.T) {
	harness.SkipIfShort(t)
	t.Parallel()
	var host *harness.Process
	g := gather(t, func(link string) { host = harness.StartHost(t, link) })
	g.server.Kill()
	host.Kill()
	g.expectNewHost()
	g.ann.Kill()
	harness.Eventually(t, "the last player to host", func() bool { return g.Stats().IsHost })
	g.PlayOn(30)
}

func TestCtrlCHandsOverAndFreesTheSeat(t *testing.T) {
	harness.SkipIfShort(t)
	t.Parallel()
	g := gather(t, nil)
	if report := g.ann.Finish(); !report.IsHost {
		t.Errorf("Ann did not host: %+v", report)
	}
	harness.Eventually(t, "Ann's seat to be free", func() bool { _, seated := g.Seated("Ann"); return !seated })
	g.expectNewHost()
}

func TestTheOldLinkWorksAfterTheServerRestarts(t *testing.T) {
	harness.SkipIfShort(t)
	g := gather(t, nil)
	g.server.Kill()
	g.PlayOn(30)
	harness.StartServer(t, "--addr", g.server.Addr)
	// The newcomer may well reach the new server before the others are back.
	tick := g.Stats().Tick
	newcomer := harness.StartBot(t, g.link, "Cleo")
	harness.Eventually(t, "Cleo to be in the old match", func() bool { _, seated := g.Seated("Cleo"); return seated })
	if report := g.expectSameMatch(); report.HostChanges != 0 {
		t.Errorf("Ben noticed: %+v", report)
	}
	if report := newcomer.Finish(); report.Tick < tick || report.IsHost || !slices.Contains(report.Players, "Ann") {
		t.Errorf("Cleo has %+v, and the match was at tick %d before she came", report, tick)
	}
}

func TestARestartedHeadlessHostResetsNothing(t *testing.T) {
	harness.SkipIfShort(t)
	t.Parallel()
	var host *harness.Process
	g := gather(t, func(link string) { host = harness.StartHost(t, link) })
	host.Kill()
	host = harness.StartHost(t, g.link)
	host.Await(keepsake)
	g.expectNewHost()

	g.ann.Interrupt()
	_ = g.Leave()
	host.Await(`hosting=true`)
	if back := inprocess.Observe(t, g.link); !back.HasHeard(keepsake) || !back.Status().HeadlessHost {
		t.Errorf("a newcomer finds %+v", back.Status())
	}
}
