//go:build unix

package survival

import (
	"syscall"
	"testing"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

func TestAFrozenHostWakesAsAGuest(t *testing.T) {
	harness.SkipIfShort(t)
	t.Parallel()
	g := gather(t, nil)
	before, _ := g.Seated("Ann")
	g.ann.Signal(syscall.SIGSTOP)
	harness.Eventually(t, "another host", func() bool { return g.Stats().HostChanges > 0 })
	g.Say("said while Ann slept")
	harness.Eventually(t, "Ann to be away", func() bool { ann, _ := g.Seated("Ann"); return ann.Away })
	g.ann.Signal(syscall.SIGCONT)
	harness.Eventually(t, "Ann to be back", func() bool { ann, seated := g.Seated("Ann"); return seated && !ann.Away })
	g.PlayOn(30)
	if report := g.ann.Finish(); report.IsHost || report.Seat != before.Seat || !g.HasHeard("said while Ann slept") {
		t.Errorf("Ann had seat %d and woke to %+v; the chat is %+v", before.Seat, report, g.Status().Chat)
	}
	g.expectNewHost()
}

func TestAFrozenGuestSlowsNoOne(t *testing.T) {
	harness.SkipIfShort(t)
	g := gather(t, nil)
	g.ben.Signal(syscall.SIGSTOP)
	g.PlayOn(120)
	if changes := g.Stats().HostChanges; changes != 0 {
		t.Errorf("the host changed %d times", changes)
	}
	g.ben.Signal(syscall.SIGCONT)
	g.expectSameMatch()
}
