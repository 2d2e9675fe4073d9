package commands

import (
	"os/exec"
	"testing"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

func TestTheFirstReleasesPeersStillUseTheServer(t *testing.T) {
	harness.SkipIfShort(t)
	t.Parallel()
	s := harness.StartServer(t)
	old := func(room string, args ...string) *harness.Process {
		return harness.Launch(t, exec.Command(harness.ReleaseBinary(t), append([]string{"bot", s.Link(room), "--json"}, args...)...))
	}
	for _, report := range old("old", "--count", "2", "--for", "1s").Reports() {
		if len(report.Players) != 2 || !report.IsHost && report.Snapshots == 0 {
			t.Errorf("got %+v", report)
		}
	}

	// They cannot play with today's, and whichever comes second is told so.
	const told = "error: the room runs another version of Roundtable"
	old("first").Await("msg=playing")
	harness.Start(t, "bot", s.Link("first")).Await(told)
	harness.StartBot(t, s.Link("second"), "Cog")
	old("second").Await(told)
}
