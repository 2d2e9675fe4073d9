package bench

import (
	"slices"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

// BenchmarkFrames has a browser host four bots for five seconds of each game.
func BenchmarkFrames(b *testing.B) { timeStockGames(b, 1) }

// BenchmarkSlowFrames is BenchmarkFrames with the page's processor slowed four times, as in a cheap phone.
func BenchmarkSlowFrames(b *testing.B) { timeStockGames(b, 4) }

func timeStockGames(b *testing.B, slowdown float64) {
	link := harness.StartServer(b).Link("frames")
	ann := joinTimingFrames(harness.StartChromium(b), link)
	harness.StartBot(b, link, "Cog", "--count", "4")
	harness.DevTools(ann, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: slowdown})
	for _, title := range harness.StockGames {
		ann.Choose("#choose-game", title)
		if title == "Blobs" {
			ann.Shows("#choose-setting-arena", "")
			ann.Choose("#choose-setting-arena", "Large")
		}
		if title == "Quips" {
			harness.StartFromLobby(ann)
		}
		ann.Advances(120)
		figures := timeFrames(ann)
		if slowdown > 1 {
			figures["unpainted-p95-ms"] = timeUnpaintedFrames(ann)["script-p95-ms"]
		}
		if status := ann.Status(); !status.IsHost || status.HostChanges > 0 {
			b.Fatal("a bot took over by the end of", title, "so the page's frames were not all a host's")
		}
		b.Run(title, func(b *testing.B) { report(b, figures) })
	}
}

func joinTimingFrames(browser *harness.Chromium, link string) *harness.Tab {
	ann := browser.NewTab()
	ann.Before(`const request = requestAnimationFrame;
		window.spent = [];
		requestAnimationFrame = (frame) => request((at) => { const start = performance.now(); frame(at); spent.push(performance.now() - start); });`)
	ann.Do(chromedp.EmulateViewport(1280, 760), chromedp.Navigate(harness.Named(link, "Ann")))
	ann.AwaitPlaying()
	return ann
}

// timeFrames measures the next five seconds.
func timeFrames(ann *harness.Tab) map[string]float64 {
	spent := harness.Read[[]float64](ann, `new Promise((done) => { spent = []; setTimeout(() => done(spent), 5000); })`)
	slices.Sort(spent)
	return map[string]float64{"frames/s": float64(len(spent)) / 5, "script-median-ms": spent[len(spent)/2], "script-p95-ms": spent[len(spent)*95/100]}
}

// timeUnpaintedFrames is the floor for any painter: the page runs its ticks and the game's Draw, and drops the draw list.
func timeUnpaintedFrames(ann *harness.Tab) map[string]float64 {
	ann.Run(`const { prototype } = (await import("/client/screen/painter.js")).Painter, { frame } = prototype;
		prototype.frame = () => {};
		window.paintAgain = () => { prototype.frame = frame; };`)
	defer ann.Run(`paintAgain();`)
	return timeFrames(ann)
}
