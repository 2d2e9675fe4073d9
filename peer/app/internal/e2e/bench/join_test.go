package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/roundtable/roundtable/peer/app/internal/bundle"
	"github.com/roundtable/roundtable/peer/app/internal/deflate"
	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
	"github.com/roundtable/roundtable/peer/app/internal/web"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

// noteFirstFrame sets readyAt when the game's first frame has been drawn, and submittedAt when a form is sent.
const noteFirstFrame = `new MutationObserver(() => {
		if (document.querySelector(".screen-root")?.hidden === false) window.readyAt ??= performance.now();
	}).observe(document, { subtree: true, attributeFilter: ["hidden"] });
	addEventListener("submit", (event) => (window.submittedAt = event.timeStamp), true);`

// BenchmarkLANJoin times a link to a headless host's castle, up to the first frame. Each round also times a
// baseline: a page that only starts an empty Go program and opens a data channel to such a host.
// The floor is that page with the real bundle, which it starts and no more.
func BenchmarkLANJoin(b *testing.B) {
	server := harness.StartLANServer(b)
	link := server.Link("join")
	harness.StartHost(b, link)
	baseline := startBarePage(b, server, "8035", emptyProgram(b))
	floor := startBarePage(b, server, "8036", deflate.Gzip(harness.Fetch(b, server.Origin+"/game.wasm")))
	browser := harness.Left.Chromium(b)
	newTab := func(b *testing.B, options ...chromedp.ContextOption) *harness.Tab {
		p := unobserved(browser.For(b).NewTab(options...))
		time.Sleep(300 * time.Millisecond) // the browser is still drawing the new window
		return p
	}
	newcomer := func(b *testing.B) *harness.Tab { return newTab(b, chromedp.WithNewBrowserContext()) }
	compare := func(newTab func(*testing.B) *harness.Tab) func(*testing.B) {
		return func(b *testing.B) {
			var ours, bare, empty samples
			for b.Loop() {
				empty = append(empty, visit(newTab(b), baseline))
				bare = append(bare, visit(newTab(b), floor))
				ours = append(ours, visit(newTab(b), harness.Named(link, "Ann")))
			}
			ours.report(b, "frame")
			bare.report(b, "floor")
			empty.report(b, "baseline")
			b.ReportMetric(ours[len(ours)/2]/empty[len(empty)/2], "ratio")
		}
	}

	b.Run("empty-cache", compare(newcomer))
	b.Run("slow", func(b *testing.B) {
		limitRate(b)
		compare(func(b *testing.B) *harness.Tab { return slowDown(newcomer(b)) })(b)
	})
	// The browser's own profile has a cache on the disk, which a new context lacks.
	regular := func(b *testing.B) *harness.Tab { return newTab(b) }
	comeBackAfter := func(play time.Duration) func(*testing.B) {
		return func(b *testing.B) {
			visit(regular(b), baseline)
			visit(regular(b), floor)
			p := regular(b)
			open(p, harness.Named(link, "Ann"))
			readyAt(p)
			time.Sleep(play)
			leave(p)
			compare(regular)(b)
		}
	}
	b.Run("after-a-glance", comeBackAfter(0)) // first, since Chromium keeps compiled code only after some play
	b.Run("second-visit", comeBackAfter(30*time.Second))
	b.Run("typed-name", func(b *testing.B) {
		var waits samples
		for b.Loop() {
			p := newcomer(b)
			open(p, link)
			p.Fill("#answer", "Ann")
			time.Sleep(time.Second) // a quick typist, from the first letter to Enter
			p.Do(chromedp.KeyEvent(kb.Enter))
			waits = append(waits, readyAt(p)-harness.Read[float64](p, "submittedAt"))
			leave(p)
		}
		waits.report(b, "frame")
	})
}

// visit returns the milliseconds that a page takes to be ready, and closes its tab.
func visit(p *harness.Tab, address string) float64 {
	defer leave(p)
	open(p, address)
	return readyAt(p)
}

func open(p *harness.Tab, address string) {
	p.Before(noteFirstFrame)
	p.Do(chromedp.Navigate(address))
}

// readyAt waits inside the page, since asking it again and again would slow it.
func readyAt(p *harness.Tab) float64 {
	return harness.Read[float64](p, `new Promise((resolve) => setInterval(() => window.readyAt && resolve(readyAt), 50))`)
}

// leave frees the page's seat, if it has one, for the next round.
func leave(p *harness.Tab) {
	if harness.Read[bool](p, `"roundtable" in window`) {
		p.Leave(func() { p.Run(`document.querySelector("#leave").click()`) })
	}
	p.Close()
}

// unobserved stops DevTools from copying a tab's downloads, call stacks, nodes and style sheets, which no player's browser does.
func unobserved(p *harness.Tab) *harness.Tab {
	harness.DevTools(p, network.Disable, cdp.Empty{})
	harness.DevTools(p, runtime.Disable, cdp.Empty{})
	harness.DevTools(p, css.Disable, cdp.Empty{})
	harness.DevTools(p, dom.Disable, cdp.Empty{})
	return p
}

// slowDown gives a tab a quarter of the processor's speed.
func slowDown(p *harness.Tab) *harness.Tab {
	harness.DevTools(p, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 4})
	return p
}

// limitRate lets 10 Mbit/s through to the browser's machine until the benchmark ends.
func limitRate(b *testing.B) {
	tc := func(verb string, args ...string) {
		command := append([]string{"qdisc", verb, "dev", "to-" + string(harness.Left), "root"}, args...)
		harness.Launch(b, exec.Command(harness.Need(b, "tc"), command...)).Succeed()
	}
	tc("add", "tbf", "rate", "10mbit", "burst", "16kb", "latency", "50ms")
	b.Cleanup(func() { tc("delete") })
}

const baselineSource = "testdata/baseline/"

func emptyProgram(b testing.TB) (gzipped []byte) {
	wasm := filepath.Join(b.TempDir(), "empty.wasm")
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", wasm, "./"+baselineSource)
	build.Env = slices.Concat(os.Environ(), []string{"GOOS=js", "GOARCH=wasm"})
	harness.Launch(b, build).Succeed()
	return bundle.Gzip(harness.ReadFile(b, wasm))
}

// startBarePage serves testdata/baseline with a gzipped program from the kit's own server code,
// puts a host in its room, and returns its address.
func startBarePage(b testing.TB, stock *harness.Server, port string, program []byte) string {
	files := fstest.MapFS{}
	for _, name := range []string{"index.html", "page.js"} {
		files["assets/empty/"+name] = &fstest.MapFile{Data: harness.ReadFile(b, baselineSource+name)}
	}
	addr := os.Getenv("ROUNDTABLE_LAN") + ":" + port
	server, err := web.Listen(web.Config{Addr: addr, Games: []*engine.Game{{Name: "empty"}}, Files: files})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(server.Close)
	server.SetBundle(&bundle.Bundle{Wasm: program, Loader: harness.Fetch(b, stock.Origin+"/wasm_exec.js")})

	harness.StartHost(b, "http://"+addr+"/r/join", "--game", "blobs") // which needs no level from the server
	return "http://" + addr + "/assets/empty/index.html"
}
