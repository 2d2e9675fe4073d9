package worlds

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/roundtable/roundtable/games/builder"
	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness/inprocess"
)

// openTerminal returns a terminal's window, whose Close hangs up, and the device that programs use.
func openTerminal(t *testing.T) (window *os.File, device string) {
	t.Helper()
	window, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		harness.SkipOrFail(t, "needs a pseudo-terminal: %v", err)
	}
	t.Cleanup(func() { _ = window.Close() })
	number, err := unix.IoctlGetInt(int(window.Fd()), unix.TIOCGPTN)
	if err == nil {
		err = unix.IoctlSetPointerInt(int(window.Fd()), unix.TIOCSPTLCK, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	return window, fmt.Sprint("/dev/pts/", number)
}

// hostFromShell has a shell script start a host of builder, which is "$@" in it.
func hostFromShell(t *testing.T, script, link, data string) *harness.Process {
	t.Helper()
	// env undoes a nohup that the tests themselves may run under.
	shell := exec.Command("env", "--default-signal=HUP", "bash", "-c", script, "bash", harness.Binary(t), "host", link, "--game", "builder", "--data", data)
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // so that a terminal that it opens becomes its own
	return harness.Launch(t, shell)
}

// buildUntilUnsaved builds in the room until the world differs from the host's file, and returns that file.
func buildUntilUnsaved(t *testing.T, link, data string) (saved savedWorld) {
	t.Helper()
	var newest atomic.Pointer[savedPlatform]
	var before builder.World
	watch := func(s *builder.State, b peer.Brain) builder.Input {
		for _, p := range s.World.Platforms[:32] {
			if p != (builder.Platform{}) && !slices.Contains(before.Platforms[:32], p) {
				newest.Store(&savedPlatform{int(p.Left), int(p.Top), int(p.Right), int(p.Bottom)})
			}
		}
		before = s.World
		return layBricks(s, b)
	}
	startMason(t, link, watch)
	harness.Eventually(t, "a brick that is not saved yet", func() bool {
		brick := newest.Load()
		saved, _ = newestWorld(t, data)
		return saved.Revision > 0 && brick != nil && !slices.Contains(saved.Data.Platforms, *brick)
	})
	return saved
}

func expectSavedAfter(t *testing.T, earlier savedWorld, data string) {
	t.Helper()
	if world, _ := newestWorld(t, data); world.Revision <= earlier.Revision {
		t.Errorf("the file still has revision %d", world.Revision)
	}
}

func TestClosingTheTerminalLeavesAndSaves(t *testing.T) {
	harness.SkipIfShort(t)
	s := harness.StartServer(t)
	awaitRoom := func(t *testing.T, room string) {
		harness.Eventually(t, "the host to open the room", func() bool { return bytes.Contains(harness.Fetch(t, s.Origin+"/api/rooms"), []byte(room)) })
	}
	t.Run("with hangup after hangup", func(t *testing.T) {
		t.Parallel()
		window, device := openTerminal(t)
		link, data := s.Link("window"), t.TempDir()
		host := hostFromShell(t, `exec "$@" <>`+device+` >&0 2>&0`, link, data)
		awaitRoom(t, "window")
		saved := buildUntilUnsaved(t, link, data)
		_ = window.Close()
		for deadline := time.Now().Add(harness.Patience); host.Cmd.Process.Signal(syscall.SIGHUP) == nil && time.Now().Before(deadline); {
			runtime.Gosched()
		}
		host.Succeed()
		expectSavedAfter(t, saved, data)
	})
	t.Run("with its output piped to a program that has ended", func(t *testing.T) {
		t.Parallel()
		link, data := s.Link("pipe"), t.TempDir()
		host := hostFromShell(t, `exec > >(:) 2>&1; wait $!; exec "$@"`, link, data)
		awaitRoom(t, "pipe")
		saved := buildUntilUnsaved(t, link, data)
		host.Signal(syscall.SIGHUP)
		host.Succeed()
		expectSavedAfter(t, saved, data)
	})
}

func TestUnderNohupAHangupChangesNothing(t *testing.T) {
	harness.SkipIfShort(t)
	link := harness.StartServer(t).Link("hall")
	host := harness.Launch(t, exec.Command(harness.Need(t, "nohup"), harness.Binary(t), "host", link))
	host.Await(`(?m)^Ready`)
	room := inprocess.Observe(t, link)
	host.Signal(syscall.SIGHUP)
	room.PlayOn(60)
	if changes := room.Stats().HostChanges; changes != 0 {
		t.Errorf("the host changed %d times", changes)
	}
	host.Interrupt()
}
