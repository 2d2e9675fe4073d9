package worlds

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

// joinBuilder uses a window that is wide enough to show the panel.
func joinBuilder(b *harness.Chromium, link, name string) *harness.Tab {
	b.T.Helper()
	p := b.NewTab()
	p.Do(chromedp.EmulateViewport(1000, 700, chromedp.EmulateScale(0.5)))
	enterBuilder(p, link, name)
	return p
}

func enterBuilder(p *harness.Tab, link, name string) {
	p.T.Helper()
	p.Do(chromedp.Navigate(harness.Named(link, name) + "&game=builder"))
	p.AwaitPlaying()
	p.Advances(10)
}

// buildAt clicks two corners of a platform, of about 100 by 40 pixels.
func buildAt(p *harness.Tab, x, y float64) {
	p.T.Helper()
	p.Do(chromedp.MouseClickXY(p.OnCanvas(x/820, y/554)), chromedp.MouseClickXY(p.OnCanvas((x+100)/820, (y+40)/554)))
}

// importText hands the page's file picker a file made of a JavaScript expression.
func importText(p *harness.Tab, expression string) {
	p.T.Helper()
	p.Run(`const files = new DataTransfer(), picker = document.querySelector("#world-file");
		files.items.add(new File([` + expression + `], "<b> 世界.json"));
		picker.files = files.files;
		picker.dispatchEvent(new Event("change"));`)
}

const fillStorage = `for (let size = 1 << 22, i = 0; size >= 1; i++) try { localStorage.setItem("filler" + i, "x".repeat(size)) } catch { size >>= 1 }`

const storedFiles = `Object.keys(localStorage).filter((key) => key.startsWith("roundtable.world/") && !key.includes("/earlier/")).map((key) => localStorage[key]).sort()`

// awaitStored waits until the browser holds worlds with these numbers of platforms, the oldest first, and returns the last.
func awaitStored(p *harness.Tab, counts ...int) (last savedWorld) {
	p.T.Helper()
	harness.Eventually(p.T, fmt.Sprint("stored worlds of ", counts, " platforms"), func() bool {
		var got []int
		for _, entry := range harness.Read[[]string](p, storedFiles) {
			_, file, _ := strings.Cut(entry, "\n")
			last = savedWorld{}
			if err := json.Unmarshal([]byte(file), &last); err != nil {
				p.T.Fatal(err)
			}
			got = append(got, len(last.Data.Platforms))
		}
		return slices.Equal(got, counts)
	})
	return last
}

func TestBrowsersKeepTheirWorldsAndOfferThem(t *testing.T) {
	harness.SkipIfShort(t)
	s := harness.StartServer(t)
	link := s.Link("Yard")
	ann := joinBuilder(harness.StartChromium(t), link, "Ann")
	buildAt(ann, 100, 100)
	buildAt(ann, 300, 200)
	ann.Shows("#world-list", "2\u00a0changes")
	ann.Do(chromedp.Navigate(s.Origin)) // sooner than the next timed save
	awaitStored(ann, 2)

	// A newcomer opens the room first, and builds.
	bob := joinBuilder(harness.StartChromium(t), link, "Bob")
	buildAt(bob, 500, 100)
	awaitStored(bob, 1)
	enterBuilder(ann, s.Link("yard"), "Ann")
	awaitStored(ann, 2, 1)
	ann.Shows("#world-note", "another is offered")
	bob.Shows("#world-list", "Ann has it")
	bob.Click("#world-list > li:last-child button")
	awaitStored(bob, 1, 2)
	awaitStored(ann, 1, 2)

	// A headless host that joins keeps the room's world too, and flushes it on leaving.
	data := filepath.Join(t.TempDir(), "data")
	host := harness.StartHost(t, link, "--data", data)
	buildAt(ann, 100, 300)
	bob.Shows("#world-list", "4\u00a0changes")
	bob.Advances(30)
	host.Interrupt()
	host.Succeed()
	if world, _ := newestWorld(t, data); len(world.Data.Platforms) != 3 {
		t.Errorf("the host saved %v", world)
	}
}

func TestABrowserImportsFilesAsPeopleSaveThemAndReportsTrouble(t *testing.T) {
	harness.Slow(t)
	link := harness.StartServer(t).Link("import")
	ann := joinBuilder(harness.StartChromium(t), link, "Ann")
	const rows = `'\uFEFF[\r\n {"x1": 50.4, "y1": 30, "x2": 10, "y2": 20}\r\n]\r\n'`
	importText(ann, rows)
	if got, want := awaitStored(ann, 1).Data.Platforms[0], (savedPlatform{10, 470, 50, 480}); got != want {
		t.Errorf("imported %v, want %v", got, want)
	}
	importText(ann, `Uint16Array.from(`+rows+`, (letter) => letter.charCodeAt(0))`)
	awaitStored(ann, 1, 1)
	importText(ann, `JSON.stringify(Array.from({length: 2500}, (_, i) => ({x1: i % 100 * 8, x2: i % 100 * 8 + 5, y1: 100 + (i / 100 | 0) * 8, y2: 105 + (i / 100 | 0) * 8})))`)
	awaitStored(ann, 1, 1, 2500)

	ann.Run(`const { worlds } = roundtableCore, { continueImport } = worlds;
		let turned = true;
		window.slices = 0;
		worlds.continueImport = (name) => {
			if (turned) queueMicrotask(() => (turned = ++slices > 0));
			turned = false;
			return continueImport(name);
		};`)
	importText(ann, `JSON.stringify(Array(25000).fill({x1: 1.5, y1: 2, x2: 3, y2: 4}))`)
	ann.Shows("#world-error", "it has 25000 platforms")
	if slices := harness.Read[int](ann, "slices"); slices < 2 {
		t.Errorf("a large file was read in %d slice, with no turn for the match", slices)
	}

	for file, want := range map[string]string{
		`"{"`:         "import <b> 世界.json: it is cut short",
		`'[{x1: 1}]'`: "not valid JSON at line 1, character 3",
		`'{"format":1,"game":"' + "x".repeat(4e6) + '"}'`: `xxx…", which this program`,
		`'{"format":2}'`:                     "newer version",
		`'[{"x1":1}]'`:                       `platform 1 has no number "y1"`,
		`"[".repeat(40) + "]".repeat(40)`:    "nested more than 32 deep",
		`JSON.stringify(Array(6e5).fill(0))`: "more than 500,000 values",
		`" ".repeat(9 << 20)`:                "larger than 8 MB",
	} {
		importText(ann, file)
		ann.Shows("#world-error", want)
	}

	ann.Run(fillStorage)
	ann.Click("#world-new")
	ann.Shows("#world-unsaved", "storage is full")
	ann.Shows("#world-reminder", "Export")
	importText(ann, `""`)
	ann.Shows("#world-error", "it is empty")
	ann.Shows("#world-unsaved", "storage is full")
	ann.Click("#world-complaint button")
	ann.Until("the error to go", `!$("#world-complaint").checkVisibility()`)
	ann.Click("#world-list > li:nth-child(2) span.row button")
	ann.Click("#world-list .sure:not([aria-disabled])")
	awaitStored(ann, 1, 1, 0)

	ann.Run(`localStorage.clear(); localStorage["roundtable.world/import/builder-1-1"] = '1\n{"format'`)
	enterBuilder(ann, link, "Ann")
	ann.Shows("#world-list", "It is damaged")
}

func TestATabThatIsBehindKeepsWhatAnotherStored(t *testing.T) {
	harness.SkipIfShort(t)
	s, b := harness.StartServer(t), harness.StartChromium(t)
	ann, bob := joinBuilder(b, s.Link("tabs"), "Ann"), joinBuilder(b, s.Link("tabs"), "Bob")
	buildAt(ann, 100, 100)
	awaitStored(bob, 1)
	// Bob's saves are held back, as a sleeping tab's are.
	bob.Run(`window.attempts = [];
		const { WorldStore } = await import("/client/room/world-store.js"), { put } = WorldStore.prototype;
		WorldStore.prototype.put = function (...args) { attempts.push(() => put.apply(this, args)); };`)
	buildAt(ann, 300, 200)
	bob.Until("a save", "attempts.length > 0")
	buildAt(ann, 500, 100)
	awaitStored(ann, 3)
	awaitStored(bob, 3)
	bob.Run(`attempts[0]()`)
	awaitStored(bob, 3)
}
