package page

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

const (
	aModule      = "/client/room/main.js"
	aStyleSheet  = "/client/room/page.css"
	theWorker    = "/client/net/alarm-worker.js"
	startScript  = "/client/common/start.js"
	blockStorage = `for (const area of ["localStorage", "sessionStorage"]) {
		Object.defineProperty(window, area, { get() { throw new DOMException("blocked", "SecurityError"); } });
	}
	BroadcastChannel = function () { throw new DOMException("blocked", "SecurityError"); };`
)

func (p *faultyProxy) expectDownloads(t testing.TB, path string, want int) {
	t.Helper()
	if got := p.downloads(path); got != want {
		t.Errorf("%s was downloaded %d times, want %d", path, got, want)
	}
}

// expectKnocks waits for that many knocks, and wants nothing else said.
func (p *faultyProxy) expectKnocks(t testing.TB, count int, room, reason string) {
	t.Helper()
	harness.Eventually(t, "the page to knock", func() bool { return len(p.overheard()) >= count })
	want, messages := `{"type":"knock","room":`+harness.Quote(room)+`,"reason":"`+reason+`"}`, p.overheard()
	for i, message := range messages {
		if message.text != want || i >= count {
			t.Errorf("message %d is %s, want %d of %s", i, message.text, count, want)
		}
		if i > 0 && message.at.Sub(messages[i-1].at) < 10*time.Second {
			t.Errorf("two knocks were %v apart", message.at.Sub(messages[i-1].at))
		}
	}
}

func TestASecondVisitAndAReplayDoNotAskForTheBundle(t *testing.T) {
	var asked atomic.Int32
	proxy := startFaultyProxy(t, harness.StartServer(t)).spoil("/game.wasm", always, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Method == http.MethodGet {
			asked.Add(1)
		}
		server.ServeHTTP(w, r)
	})
	b := harness.StartChromium(t)
	b.Open(proxy.link()).AwaitPlaying()
	b.Open(proxy.link()).AwaitPlaying()
	viewer := b.Open(proxy.origin + "/replay")
	viewer.Shows("#card-title", "Watch a replay")
	viewer.Run(`const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File(["not a replay"], "notes.txt"));
		document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }))`)
	viewer.Shows("#card-title", "cannot be played") // which only the bundle can tell
	if asked.Load() != 1 {
		t.Errorf("three pages asked for the bundle %d times", asked.Load())
	}
}

// Chromium drops a bundle's compiled code when its address gives an answer that is not the cached one.
func TestTheCheckForANewerBundleHasAnAddressOfItsOwn(t *testing.T) {
	var check, download atomic.Pointer[string]
	proxy := startFaultyProxy(t, harness.StartServer(t)).spoil("/game.wasm", always, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Method == http.MethodHead {
			check.Store(&r.RequestURI)
		} else {
			download.Store(&r.RequestURI)
		}
		server.ServeHTTP(w, r)
	})
	harness.StartChromium(t).Open(proxy.link()).AwaitPlaying()
	harness.Eventually(t, "the check", func() bool { return check.Load() != nil })
	if address := *check.Load(); address == *download.Load() || address == "/game.wasm" {
		t.Errorf("the page checks at %s, from which pages download", address)
	}
}

func TestBrowsersDownloadTheBundleOnceAndRetryWhatFails(t *testing.T) {
	harness.Slow(t)
	s := harness.StartServer(t)
	harness.InEveryBrowser(t, func(t *testing.T, v harness.Visitor) {
		p := v.AsPage()
		visit := func(proxy *faultyProxy) {
			t.Helper()
			v.Navigate(proxy.link())
			p.AwaitPlaying()
		}

		t.Log("a direct link")
		proxy := startFaultyProxy(t, s)
		visit(proxy)
		proxy.expectDownloads(t, "/game.wasm", 1)

		t.Log("a reload asks for the files whose addresses name no version")
		var asked atomic.Int32
		for _, path := range []string{"/r/", "/wasm_exec.js", aModule} {
			proxy.spoil(path, 1, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
				asked.Add(1)
				server.ServeHTTP(w, r)
			})
		}
		p.Leave(func() { p.Run("setTimeout(() => location.reload())") })
		p.AwaitPlaying()
		if asked.Load() != 3 {
			t.Errorf("of three files, the page asked for %d again", asked.Load())
		}
		if !strings.HasSuffix(t.Name(), "WebKit") { // which under WebDriver fetches it again on a reload
			proxy.expectDownloads(t, "/game.wasm", 1)
		}

		t.Log("the home page, then a room")
		proxy = startFaultyProxy(t, s)
		v.Navigate(proxy.origin)
		p.Shows("#games", "Castle")
		p.Until("the home page's downloads", `document.readyState === "complete" && $("#room").value`)
		if strings.HasSuffix(t.Name(), "Chromium") { // the others ignore the prefetch
			p.Until("the prefetch", `performance.getEntriesByName($("link[rel=prefetch]").href).length`)
		}
		visit(proxy)
		proxy.expectDownloads(t, "/game.wasm", 1)

		t.Log("a module fails")
		proxy = startFaultyProxy(t, s).spoil(startScript, 1, refused).spoil(aModule, 2, refused)
		visit(proxy)
		if address := harness.Read[string](p, "location.href"); strings.Contains(address, "?") {
			t.Errorf("the address is left as %s", address)
		}

		t.Log("all else fails")
		proxy = startFaultyProxy(t, s).spoil("/game.wasm", 2, cutHalfWay)
		for _, path := range []string{aStyleSheet, "/wasm_exec.js", "/api/info", "/levels/castle/", "/assets/castle/fighters", theWorker} {
			proxy.spoil(path, 1, refused)
		}
		visit(proxy)
		p.Until("the style sheet", `getComputedStyle(document.body).margin === "0px"`)
		harness.Eventually(t, "the picture", func() bool { return proxy.downloads("/assets/castle/fighters") > 0 })
		harness.Eventually(t, "the worker", func() bool { return proxy.downloads(theWorker) > 0 })
		proxy.expectDownloads(t, "/r/", 1)
	})
}

// A troubledTab gets its files through a proxy that spoils some.
type troubledTab struct {
	*harness.Tab
	proxy *faultyProxy
}

// startStillChromium stops the spinner, which with no GPU would keep every waiting tab painting.
func startStillChromium(t testing.TB) *harness.Chromium {
	t.Helper()
	return harness.LaunchChromium(t, chromedp.Headless, chromedp.Flag("force-prefers-reduced-motion", true))
}

// The tabs load side by side, since each spends most of its time waiting for the page's own timeouts.
func TestBrowserExplainsAndOutlastsDownloadsThatHang(t *testing.T) {
	harness.Slow(t)
	t.Parallel()
	b, s := startStillChromium(t), harness.StartServer(t)
	home := troubledTab{b.NewTab(), startFaultyProxy(t, s).spoil("/api/info", always, hung).spoil("/assets/castle/cover", 1, refused)}
	home.Navigate(home.proxy.origin)
	home.Shows("#games", "Asking the server")

	cases := []struct {
		path  string
		fault fault
		words string
		troubledTab
	}{
		{path: "/levels/castle/", fault: hung, words: "Loading the level"},
		{path: "/game.wasm", fault: hungHalfWay, words: "% of the game has come so far"},
		{path: "/wasm_exec.js", fault: hung, words: "keeps trying"},
		{path: aModule, fault: hung, words: "is slow"},
		{path: aStyleSheet, fault: hung, words: "is slow"},
	}
	for i := range cases {
		c := &cases[i]
		c.troubledTab = troubledTab{b.NewTab(), startFaultyProxy(t, s).spoil(c.path, always, c.fault)}
		c.Navigate(c.proxy.link())
	}
	for _, c := range cases {
		c.Shows("#card-text", c.words)
		c.Until("the page to be painted", `performance.getEntriesByType("paint").length`)
		c.proxy.mend(c.path)
	}
	home.Shows("#trouble", "does not answer")
	home.proxy.mend("/api/info")
	for _, c := range cases {
		c.AwaitPlaying()
		c.Close()
	}
	home.Until("the cover", `$("img.cover")?.naturalWidth > 0`)
}

func TestBrowserTellsTheRoomWhileItsDownloadsKeepFailing(t *testing.T) {
	harness.Slow(t)
	t.Parallel()
	b, s := startStillChromium(t), harness.StartServer(t)
	open := func(path string, fault fault) troubledTab {
		c := troubledTab{b.NewTab(), startFaultyProxy(t, s).overhear().spoil(path, always, fault)}
		c.Before(blockStorage)
		c.Navigate(c.proxy.origin + "/r/Caf%C3%A9%201")
		return c
	}
	mended := open("/api/info", refused)
	mended.proxy.expectKnocks(t, 1, "Café 1", "download")
	mended.proxy.mend("/api/info")
	bundle, module := open("/game.wasm", damaged), open(aModule, refused)

	module.Shows("#card-title", "This page did not load")
	module.proxy.expectKnocks(t, 1, "Café 1", "download")
	bundle.proxy.expectKnocks(t, 2, "Café 1", "download")
	mended.proxy.expectKnocks(t, 1, "Café 1", "download")
	module.proxy.expectDownloads(t, "/r/", 4)

	module.proxy.mend(aModule)
	module.Click("#card-submit")
	module.Shows("#card-title", "What shall we call you?")
	bundle.Submit("#answer", "Ann")
	bundle.Shows("#card-text", "arrived damaged")
}

func TestBrowserSaysWhyItWaitsOrStops(t *testing.T) {
	harness.Slow(t)
	b, s := startStillChromium(t), harness.StartServer(t)

	t.Run("both start scripts fail", func(t *testing.T) {
		proxy, p := startFaultyProxy(t, s).spoil(startScript, 2, refused), b.For(t).NewTab()
		p.Navigate(proxy.link())
		p.Until("the style sheets", `document.readyState === "complete"`)
		p.Run(`document.getAnimations().filter((a) => a.animationName === "stuck").forEach((a) => a.finish())`)
		p.Until("the advice to reload", `$("#stuck").checkVisibility({ visibilityProperty: true })`)
		p.Click("#stuck a")
		p.AwaitPlaying()
	})

	t.Run("the server goes as the page loads", func(t *testing.T) {
		proxy, p := startFaultyProxy(t, s), b.For(t).NewTab()
		proxy.spoil(aModule, always, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			proxy.spoil("/r/", always, refused)
			refused(w, r, server)
		})
		p.Navigate(proxy.link())
		p.Shows("#card-text", "does not answer")
		proxy.mend(aModule)
		proxy.mend("/r/")
		p.AwaitPlaying()
	})

	t.Run("the server is compiling", func(t *testing.T) {
		proxy, p, compiled := startFaultyProxy(t, s), b.For(t).NewTab(), make(chan struct{})
		proxy.spoil("/healthz", always, func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			http.Error(w, "compiling the game", http.StatusServiceUnavailable)
		})
		proxy.spoil("/game.wasm", 1, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			<-compiled
			server.ServeHTTP(w, r)
		})
		p.Navigate(proxy.link())
		p.Shows("#card-text", "compiling the game")
		proxy.mend("/healthz")
		close(compiled)
		p.AwaitPlaying()
	})

	t.Run("WebRTC throws", func(t *testing.T) {
		p := b.For(t).NewTab()
		p.Before(`RTCPeerConnection = function () { throw new DOMException("forbidden", "NotAllowedError"); }`)
		p.Navigate(startFaultyProxy(t, s).link())
		p.AwaitPlaying()
	})

	t.Run("a module throws", func(t *testing.T) {
		p := b.For(t).NewTab()
		p.Before(`ResizeObserver = undefined; addEventListener("error", (event) => event.preventDefault())`)
		p.Navigate(startFaultyProxy(t, s).link())
		p.Shows("#card-title", "could not start")
		p.Shows("#card-text", "ResizeObserver")
	})

	t.Run("the bundle never comes", func(t *testing.T) {
		proxy, p := startFaultyProxy(t, s).spoil("/game.wasm", always, refused), b.For(t).NewTab()
		p.Before(`const later = setTimeout; setTimeout = (action, ms) => later(action, ms === 10000 ? ms : ms / 100)`) // all but the patience for a stall
		p.Navigate(proxy.link())
		p.Shows("#card-title", "The game did not load")
		p.Shows("#card-text", "error 502")
	})

	for _, c := range []struct{ name, script, title, text string }{
		{"Lockdown Mode", `delete window.WebAssembly; Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." })`, "need WebAssembly", "Lockdown Mode"},
		{"WebAssembly forbidden", `WebAssembly.Module = function () { throw new Error("forbidden"); }`, "need WebAssembly", "another browser"},
		{"no Worker", `delete window.Worker`, "need Web Workers", "another browser"},
		{"no WebSocket", `delete window.WebSocket`, "need WebSocket", "another browser"},
		{"old", `delete CanvasRenderingContext2D.prototype.roundRect`, "too old", "Safari 16, Chrome 100, Firefox 115"},
	} {
		t.Run(c.name, func(t *testing.T) {
			proxy, p := startFaultyProxy(t, s).overhear(), b.For(t).NewTab()
			p.Before(c.script)
			for _, path := range []string{"/", "/r/den"} {
				p.Navigate(proxy.origin + path)
				p.Shows("#card-title", c.title)
				p.Shows("#card-text", c.text)
			}
			if c.name != "no WebSocket" {
				proxy.expectKnocks(t, 1, "den", "browser")
			}
		})
	}
}
