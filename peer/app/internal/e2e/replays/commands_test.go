package replays

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
	"github.com/roundtable/roundtable/peer/internal/replay"
)

var castleSample = filepath.Join(harness.Checkout, "peer/internal/replay/testdata/castle.replay")

// report is what replay --json prints.
type report struct {
	Game, Level        string
	Players            []string
	Ticks, HostChanges int
	Complete           bool
	Chat               []struct{ Name, Text string }
	State              struct{ Players []any }
}

func reportOn(t *testing.T, file string, flag string) (r report) {
	t.Helper()
	p := harness.Start(t, "replay", file, flag)
	p.Succeed()
	if err := json.Unmarshal([]byte(p.Stdout.String()), &r); err != nil {
		t.Fatal(err)
	}
	return r
}

func awaitTicks(t *testing.T, file string, ticks int) (opened *replay.File) {
	t.Helper()
	harness.Eventually(t, "the replay to grow", func() bool {
		data, _ := os.ReadFile(file)
		opened, _ = replay.Open(data)
		return opened != nil && opened.Ticks >= ticks
	})
	return opened
}

func TestAHostAndAWatcherRecordThroughAKill(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays for some seconds")
	}
	link, dir := harness.StartServer(t).Link("recorded"), t.TempDir()
	hosted, watched, brief := filepath.Join(dir, "host.replay"), filepath.Join(dir, "watch.replay"), filepath.Join(dir, "brief.replay")
	harness.WriteFile(t, brief, make([]byte, 1<<20))
	host := harness.StartHost(t, link, "--record", hosted)
	harness.StartBot(t, link, "Ann")
	watcher := harness.Start(t, "watch", link, "--record", watched)

	figures := harness.Start(t, "watch", link, "--for", "1s", "--record", brief, "--json").Reports()
	if len(figures) != 1 || figures[0].Seat != -1 || figures[0].Snapshots == 0 || !slices.Contains(figures[0].Players, "Ann") {
		t.Errorf("watch --json printed %+v", figures)
	}
	if r := reportOn(t, brief, "--state"); r.Game != "castle" || r.Level != "hall" || !r.Complete || r.Ticks < 30 || len(r.State.Players) != 5 {
		t.Errorf("a second's watching gave %+v", r)
	}

	if pictures := awaitTicks(t, hosted, 60).Pictures; len(pictures) == 0 || !strings.HasPrefix(string(pictures[0].Data), "\x89PNG") {
		t.Error("the host's replay lacks its level's picture")
	}
	host.Kill()
	if r := reportOn(t, hosted, "--json"); r.Complete || r.Ticks < 60 || !slices.Contains(r.Players, "Ann") {
		t.Errorf("the killed host left %+v", r)
	}
	harness.Eventually(t, "the watcher to record the next host", func() bool { return awaitTicks(t, watched, 1).HostChanges > 0 })
	watcher.Interrupt()
	if r := reportOn(t, watched, "--json"); !r.Complete || r.HostChanges == 0 {
		t.Errorf("the watcher left %+v", r)
	}
}

func TestAWatcherLeavesWithTheLastPlayer(t *testing.T) {
	harness.SkipIfShort(t)
	link := harness.StartServer(t).Link("last")
	bot := harness.StartBot(t, link, "Ann")
	watcher := harness.Start(t, "watch", link)
	watcher.Await("msg=watching")
	bot.Interrupt()
	watcher.Await("the players have all left")
	watcher.Succeed()
}

func TestAFullDiskEndsAWatcherAndNotAHost(t *testing.T) {
	harness.SkipIfShort(t)
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	link := harness.StartServer(t).Link("full")
	host := harness.StartHost(t, link, "--record", "/dev/full")
	host.Await("the recording has stopped")
	watcher := harness.Start(t, "watch", link, "--record", "/dev/full")
	watcher.Await("error: .*no space left")
	host.Signal(os.Interrupt)
	if host.Await("error: the replay is not complete"); watcher.Wait() != 1 || host.Wait() != 1 {
		t.Error("a command that lost its recording exited with success")
	}
}

func TestBadFilesAndLinksAreRefusedInOneLine(t *testing.T) {
	harness.SkipIfShort(t)
	dir, sample := t.TempDir(), harness.ReadFile(t, castleSample)
	path := func(name string) string { return filepath.Join(dir, name) }
	damaged := slices.Clone(sample)
	damaged[len(damaged)/2] ^= 1
	for name, data := range map[string][]byte{"damaged": damaged, "text": []byte("hello"), "huge": sample, "old": sample} {
		harness.WriteFile(t, path(name), data)
	}
	if err := os.Truncate(path("huge"), replay.MaxFile+1); err != nil {
		t.Fatal(err)
	}
	for name, cause := range map[string]string{"damaged": "damaged at byte", "text": "not a Roundtable replay", "huge": "larger than 128 MB", "missing": "missing"} {
		harness.ExpectOneLine(t, harness.Start(t, "replay", path(name)), 1, cause)
	}

	nowhere := "http://" + harness.FreeAddress(t) + "/r/a"
	harness.ExpectOneLine(t, harness.Start(t, "watch", "hello"), 2, "not a room link")
	harness.ExpectOneLine(t, harness.Start(t, "watch", nowhere, "--for=-1s"), 2, "--for")
	harness.ExpectOneLine(t, harness.Start(t, "host", nowhere, "--record", path("no/folder")), 1, "cannot record")
	for _, name := range []string{"old", "new"} {
		harness.ExpectOneLine(t, harness.Start(t, "watch", nowhere, "--record", path(name)), 1, "error:")
	}
	if _, err := os.Stat(path("new")); err == nil || !slices.Equal(harness.ReadFile(t, path("old")), sample) {
		t.Error("a watcher that never got in has changed a file")
	}

	p := harness.Start(t, "replay", path("old"))
	if p.Succeed(); !strings.HasPrefix(p.Stdout.String(), "game:     castle\nplayers:  Bot 1, Bot 2, Bot 4, Bot 3\nticks:    395 (0:06)\n") {
		t.Errorf("replay printed %s", p.Stdout.String())
	}
}
