package worlds

import (
	"os"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

// The second release wrote these samples: beside a host --data, Zoë built two platforms, came back for a third,
// named the world and exported it. They stand for users' files, so never change them.
const (
	secondSamples   = "testdata/release2"
	secondWorldName = `Zoë's "Fort"`
)

var secondPlatforms = []savedPlatform{{90, 57, 190, 108}, {290, 184, 390, 235}, {490, 57, 590, 108}}

func expectBuiltOnSecondRelease(t *testing.T, builder *harness.Tab) {
	t.Helper()
	builder.Shows("#world-list bdi", secondWorldName)
	buildAt(builder, 100, 300)
	if world := awaitStored(builder, 4); world.Name != secondWorldName || !slices.Equal(world.Data.Platforms[:3], secondPlatforms) {
		t.Errorf("got %+v, and the release saved %v", world, secondPlatforms)
	}
}

func TestWhatTheSecondReleaseStoredOpens(t *testing.T) {
	browser := harness.StartChromium(t) // each subtest has a server, and so a storage, of its own

	t.Run("a host's data folder", func(t *testing.T) {
		link, data := harness.StartServer(t).Link(releaseRoom), t.TempDir()
		if err := os.CopyFS(data, os.DirFS(secondSamples+"/data")); err != nil {
			t.Fatal(err)
		}
		harness.StartHost(t, link, "--data", data)
		expectBuiltOnSecondRelease(t, joinBuilder(browser.For(t), link, "Ann"))
	})

	t.Run("an export", func(t *testing.T) {
		ann := joinBuilder(browser.For(t), harness.StartServer(t).Link("elsewhere"), "Ann")
		importText(ann, harness.Quote(string(harness.ReadFile(t, secondSamples+"/export.json"))))
		awaitStored(ann, len(secondPlatforms))
		expectBuiltOnSecondRelease(t, ann)
	})

	t.Run("a browser's storage, with an earlier version", func(t *testing.T) {
		s := harness.StartServer(t)
		zoe := joinBuilder(browser.For(t), s.Link("elsewhere"), "Ann")
		zoe.Run(`localStorage.clear(); Object.assign(localStorage, ` + string(harness.ReadFile(t, secondSamples+"/local-storage.json")) + `)`)
		zoe.Do(chromedp.Navigate(harness.Named(s.Link(releaseRoom), "Zoë")))
		zoe.AwaitPlaying()
		zoe.Advances(10)
		expectBuiltOnSecondRelease(t, zoe)

		zoe.Click("#world-list summary")
		zoe.Click("#world-list details li:last-child button") // the oldest version
		if got := awaitStored(zoe, 2).Data.Platforms; !slices.Equal(got, secondPlatforms[:2]) {
			t.Errorf("the earlier version has %v, want %v", got, secondPlatforms[:2])
		}
	})
}
