package commands

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness/inprocess"
	"github.com/roundtable/roundtable/peer/internal/core"
)

func TestEachFailureIsOneClearLine(t *testing.T) {
	server := harness.StartServer(t)
	link, locked := server.Link("hall"), server.Link("vault")
	harness.StartHost(t, locked, "--password", "sesame")
	stranger := httptest.NewServer(http.NotFoundHandler())
	defer stranger.Close()
	notAMap := filepath.Join(t.TempDir(), "notes.tmj")
	if err := os.WriteFile(notAMap, []byte("notes"), 0o600); err != nil {
		t.Fatal(err)
	}

	for _, c := range []struct {
		status int
		cause  string
		args   []string
	}{
		{2, "dance", []string{"dance"}},
		{2, "<link>", []string{"bot"}},
		{2, "--colour", []string{"host", link, "--colour"}},
		{2, `unknown game "chess": the games are castle`, []string{"bot", link, "--game", "chess"}},
		{2, `unknown game "chess"`, []string{"host", link + "?game=chess"}},
		{2, `unknown game "chess"`, []string{"level", "check", notAMap, "--game", "chess"}},
		{2, "is not a room link", []string{"bot", server.Origin}},
		{2, "is not a room link", []string{"host", "\x1b[2J\nhall"}},
		{2, "name is blank", []string{"bot", link, "--name", " "}},
		{2, "name is blank", []string{"bot", link, "--name", ""}},
		{2, "name is too long", []string{"bot", link, "--name", strings.Repeat("名", 25)}},
		{2, "--count", []string{"bot", link, "--count", "0"}},
		{2, "--for", []string{"bot", link, "--for", "soon"}},
		{2, "--loss", []string{"bot", link, "--loss", "20"}},
		{2, "--addr", []string{"serve", "--addr", "127.0.0.1:99999"}},
		{1, "cannot listen on " + server.Addr, []string{"--addr", server.Addr}},
		{1, "levels folder", []string{"serve", "--addr", "127.0.0.1:0", "--levels", notAMap + ".d"}},
		{1, "cannot reach the server", []string{"bot", "http://" + harness.FreeAddress(t) + "/r/hall", "--count", "3"}},
		{1, "no Roundtable server", []string{"host", stranger.URL + "/r/hall"}},
		{1, "cannot load the level", []string{"host", link, "--level", "nowhere"}},
		{1, "room needs a password", []string{"bot", locked}},
		{1, "wrong password", []string{"bot", locked, "--password", "barley"}},
		{1, "already has a headless host", []string{"host", locked, "--password", "sesame"}},
		{1, "notes.tmj", []string{"level", "check", notAMap}},
		{1, "is not empty", []string{"new", filepath.Dir(notAMap)}},
	} {
		harness.ExpectOneLine(t, harness.Start(t, c.args...), c.status, c.cause)
	}

	noGo := exec.Command(harness.Binary(t), "--addr", "127.0.0.1:0", "--cache", t.TempDir())
	noGo.Env = []string{"PATH="}
	harness.ExpectOneLine(t, harness.Launch(t, noGo), 1, "install Go")
}

func TestBotsReportAndTheSixthIsRefused(t *testing.T) {
	harness.SkipIfShort(t)
	t.Parallel()
	link := harness.StartServer(t).Link("Große Halle")
	host := harness.StartHost(t, link)
	bots := harness.Start(t, "bot", link, "--name", "Ann", "--count", "6", "--for", "1s", "--json")
	bots.Await("error: room is full\n")
	reports := bots.Reports()
	if bots.Wait() != 1 || len(reports) != 5 {
		t.Fatalf("status %d and %d reports, want 1 and 5", bots.Wait(), len(reports))
	}
	seats := map[int]bool{}
	for _, r := range reports {
		seats[r.Seat] = true
		if r.Game != "castle" || len(r.Players) != 5 || r.JoinMs <= 0 || r.Snapshots == 0 || r.Tick < r.Snapshots ||
			r.BytesPerSnapshot <= 0 || r.LongestGapMs <= 0 || r.IsHost || !strings.HasPrefix(r.Name, "Ann ") {
			t.Errorf("got %+v", r)
		}
	}
	if len(seats) != 5 {
		t.Errorf("the seats are %v", seats)
	}
	host.Signal(syscall.SIGTERM)
	host.Succeed()
}

func TestAGuestBotWaitsForAHost(t *testing.T) {
	harness.SkipIfShort(t)
	t.Parallel()
	link := harness.StartServer(t).Link("hall")
	impatient := harness.Start(t, "bot", link, "--guest", "--wait", "300ms")
	if impatient.Await("error: gave up joining the room"); impatient.Wait() != 1 {
		t.Errorf("status %d, want 1", impatient.Wait())
	}
	bot := harness.Start(t, "bot", link+"?name=Ann", "--guest", "--for", "1s", "--json", "--delay", "100ms", "--verbose")
	bot.Await("waiting for someone to open the room")
	harness.StartHost(t, link).Await("Ann joined")
	bot.Succeed()
	var report struct {
		harness.BotReport
		RoundTripMs int
	}
	if err := json.Unmarshal([]byte(bot.Stdout.String()), &report); err != nil || report.IsHost || report.RoundTripMs < 90 {
		t.Errorf("got %+v (%v), want a guest 100 ms away", report, err)
	}
	for _, logged := range []string{"kind=offer", "kind=answer", "typ host", "state=connected"} {
		bot.Await(logged)
	}
}

func TestNamesAndChatStayTextInTheLog(t *testing.T) {
	link := harness.StartServer(t).Link("hall")
	host := harness.StartHost(t, link)
	harness.StartBot(t, link, "\x1b[2JZoë\n\u202e李")
	inprocess.Observe(t, link).Do(func(node *core.Node, _ time.Duration) {
		_, _ = node.Chat("\x1b]0;title\a<b>\"hi\"</b>\r\nlevel=ERROR")
	})
	host.Await(`Zoë 李 joined`)
	host.Await(`name=Observer text="\]0;title<b>\\"hi\\"</b>  level=ERROR"`)
	if log := host.Stderr.String(); strings.ContainsAny(log, "\x1b\a\r\u202e") {
		t.Errorf("the log holds a control character: %q", log)
	}
}

func TestFlagsComeFromTheEnvironment(t *testing.T) {
	command := exec.Command(harness.Binary(t))
	address := harness.FreeAddress(t)
	command.Env = []string{"PORT=1", "ROUNDTABLE_ADDR=" + address, "ROUNDTABLE_ROOM=Great Hall"}
	server := harness.AwaitServer(harness.Launch(t, command))
	if first, _, _ := strings.Cut(server.Stdout.String(), "\n"); first != "Ready to play at http://"+address+"/r/great%20hall" {
		t.Errorf("the first line is %q", first)
	}
	server.Interrupt()
}

func TestLevelCheckCounts(t *testing.T) {
	check := harness.Start(t, "level", "check", filepath.Join(harness.Checkout, "levels/castle/hall.tmj"), "--game", "castle", "--json")
	check.Succeed()
	var counts struct{ Width, Height, TileLayers, Tiles, Objects int }
	if err := json.Unmarshal([]byte(check.Stdout.String()), &counts); err != nil || min(counts.Width, counts.Height, counts.TileLayers, counts.Tiles, counts.Objects) == 0 {
		t.Errorf("got %+v (%v)", counts, err)
	}
}
