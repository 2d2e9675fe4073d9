package worlds

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/roundtable/roundtable/games/builder"
	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/app"
	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

// savedWorld is a file of builder's.
type savedWorld struct {
	World, Name string
	Revision    int
	Data        struct{ Platforms []savedPlatform }
}

type savedPlatform struct{ Left, Top, Right, Bottom int }

// newestWorld reads a data folder, in which every world must open.
func newestWorld(t *testing.T, data string) (newest savedWorld, path string) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(data, "*", "builder-*.json"))
	for _, file := range files {
		text, err := os.ReadFile(file)
		if os.IsNotExist(err) {
			continue // replaced just now
		}
		var world savedWorld
		if err := json.Unmarshal(text, &world); err != nil {
			t.Fatalf("%s does not open: %v", file, err)
		}
		if world.Revision > newest.Revision {
			newest, path = world, file
		}
	}
	return newest, path
}

func plant(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// layBricks builds a new platform twice a second.
func layBricks(s *builder.State, b peer.Brain) builder.Input {
	if next := peer.Remember[peer.Time](b); b.Now() >= *next {
		*next = b.Now() + peer.Second/2
		free := int16(slices.Index(s.World.Platforms[:], builder.Platform{}))
		left, top := free%40*20, free/40*20
		b.Send(builder.Edit{Area: builder.Platform{Left: left, Top: top, Right: left + 10, Bottom: top + 10}})
	}
	return builder.Input{}
}

// startMason seats a player of builder until stop is called, or the test ends.
func startMason(t *testing.T, link string, decide func(*builder.State, peer.Brain) builder.Input) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	left := make(chan struct{})
	go func() {
		defer close(left)
		err := app.Play(ctx, link, builder.Game, app.Player[builder.State, builder.Input]{Name: "Mason", Decide: decide})
		if err != nil && ctx.Err() == nil {
			t.Error(err)
		}
	}()
	stop = func() {
		cancel()
		<-left
	}
	t.Cleanup(stop)
	return stop
}

func TestAHostsWorldOutlivesKillsAndABadFileIsLeftAlone(t *testing.T) {
	harness.SkipIfShort(t)
	t.Parallel()
	link, data := harness.StartServer(t).Link(`..\Yard:`), t.TempDir()
	var last savedWorld
	var newer string
	for round, flags := range [][]string{{"--game", "builder"}, nil} {
		host := harness.StartHost(t, link, append(flags, "--data", data)...)
		stopMason := startMason(t, link, layBricks)
		harness.Eventually(t, "the bricks to be saved", func() bool {
			world, _ := newestWorld(t, data)
			return world.Revision > last.Revision
		})
		host.Kill()
		stopMason()
		world, path := newestWorld(t, data)
		if round == 0 {
			last, newer = world, plant(t, filepath.Join(filepath.Dir(path), "newer.json"), `{"format":2}`)
			continue
		}
		if world.World != last.World || !slices.Contains(world.Data.Platforms, last.Data.Platforms[0]) {
			t.Errorf("the world %v did not continue %v", world, last)
		}
		if log := host.Stderr.String(); !strings.Contains(log, "newer.json: it was saved by a newer version") {
			t.Errorf("the refusal is not in the log:\n%s", log)
		}
	}
	if text, _ := os.ReadFile(newer); string(text) != `{"format":2}` {
		t.Errorf("the refused file became %q", text)
	}
}

func TestAHostResumesTheLastGameUnlessItIsGivenOne(t *testing.T) {
	harness.SkipIfShort(t)
	link, data := harness.StartServer(t).Link("yard"), t.TempDir()
	for _, run := range [][2]string{{"?game=blobs", "blobs"}, {"", "blobs"}, {"?game=treasure", "treasure"}} {
		host := harness.Start(t, "host", link+run[0], "--data", data)
		if game := host.Await(`Ready: hosting (\w+) `); game != run[1] {
			t.Errorf("with %q it hosts %s, want %s", run[0], game, run[1])
		}
		host.Interrupt()
	}
}

func TestAHostThatCannotSaveSaysSoAndPlaysOn(t *testing.T) {
	harness.SkipIfShort(t)
	t.Parallel()
	link, data := harness.StartServer(t).Link("yard"), filepath.Join(t.TempDir(), "data")
	host := harness.StartHost(t, link, "--game", "builder", "--data", data)
	if err := os.RemoveAll(data); err != nil {
		t.Fatal(err)
	}
	plant(t, data, "a file where the folder was")
	startMason(t, link, layBricks)
	harness.Eventually(t, "the failure to be logged", func() bool { return strings.Contains(host.Stderr.String(), "could not be saved") })
	if status := harness.Start(t, "host", link, "--data", data).Wait(); status != 1 {
		t.Errorf("a host started on that folder exited with %d", status)
	}
	if err := os.Remove(data); err != nil {
		t.Fatal(err)
	}
	harness.Eventually(t, "saving to work again", func() bool {
		world, _ := newestWorld(t, data)
		return world.Revision > 0
	})
}
