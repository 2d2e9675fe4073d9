package bench

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness/roam"
)

// BenchmarkLANFreeze times the longest pause that a browser guest sees when its host goes.
// It also gives the longest pause before that, since the host's timeout grows with it.
func BenchmarkLANFreeze(b *testing.B) {
	const early = 2 * time.Second
	origin := harness.StartLANServer(b).Origin
	here, there := harness.Left.Chromium(b), harness.Right.Chromium(b)
	type opener func(b *testing.B, link string) (end, cleanUp func())
	inTab := func(end func(*harness.Tab)) opener {
		return func(b *testing.B, link string) (func(), func()) {
			host := here.For(b).Join(link, "Ann")
			return func() { end(host) }, host.Close
		}
	}
	headless := func(b *testing.B, link string) (func(), func()) {
		host := harness.Left.Start(b, "host", link)
		host.Await(`(?m)^Ready`)
		return host.Kill, func() {}
	}
	rooms := 0
	for _, way := range []struct {
		name  string
		after time.Duration
		open  opener
	}{
		{"killed", cleanFor, inTab((*harness.Tab).Crash)},
		{"killed-early", early, inTab((*harness.Tab).Crash)},
		{"headless-killed", cleanFor, headless},
		{"leaves", early, inTab(func(p *harness.Tab) { p.Click("#leave") })},
		{"closed", early, inTab(func(p *harness.Tab) { p.Close() })},
	} {
		b.Run(way.name, func(b *testing.B) {
			var freeze, before samples
			for b.Loop() {
				rooms++
				link := fmt.Sprint(origin, "/r/freeze", rooms)
				end, cleanUp := way.open(b, link)
				guest := there.For(b).Join(link, "Bob")
				watchPauses(guest.AsPage())
				time.Sleep(way.after)
				before = append(before, slices.Max(harness.Read[[]float64](guest, "pauses.splice(0)")))
				end()
				guest.Follows("Bob")
				guest.Advances(10)
				freeze = append(freeze, slices.Max(harness.Read[[]float64](guest, "pauses")))
				cleanUp()
				guest.Close()
			}
			freeze.report(b, "freeze")
			before.report(b, "earlier-pause")
		})
	}
}

// watchPauses fills the page's array "pauses" with the times between one authoritative tick and the next.
func watchPauses(p *harness.Page) {
	p.T.Helper()
	p.Run(`const { Core } = await import("/client/room/core.js"), { advance } = Core.prototype;
		let tick, at = performance.now();
		window.pauses = [];
		Core.prototype.advance = function (input) {
			const due = advance.call(this, input), now = performance.now(), newest = this.call.stats().tick;
			if (newest !== tick) pauses.push(now - at), tick = newest, at = now;
			return due;
		};`)
}

// BenchmarkLANBlackout times a browser guest's return to its host's match, from when the network is back.
func BenchmarkLANBlackout(b *testing.B) {
	link := harness.StartLANServer(b).Link("blackout")
	harness.Left.Chromium(b).Join(link, "Ann")
	harness.StartBot(b, link, "Cog")
	bob := harness.Right.Chromium(b).Join(link, "Bob")
	for _, length := range []time.Duration{1500 * time.Millisecond, 5 * time.Second, 20 * time.Second} {
		b.Run(length.String(), func(b *testing.B) {
			var resume samples
			for b.Loop() {
				bob.PlaysWith("Ann", "Bob", "Cog")
				bob.Advances(120)
				mend := harness.Right.Drop(b, harness.AllPackets)
				time.Sleep(length)
				before := bob.Status().Snapshots
				mend()
				start := time.Now()
				bob.Until("snapshots", fmt.Sprint(`s.phase === "playing" && s.snapshots > `, before))
				resume = append(resume, float64(time.Since(start).Milliseconds()))
			}
			resume.report(b, "resume")
		})
	}
}

// BenchmarkLANNewAddress times a guest's return to the match after its machine's address has changed.
func BenchmarkLANNewAddress(b *testing.B) {
	for _, kind := range []string{"Chromium", "Firefox", "WebKit", "Go"} {
		b.Run(kind, func(b *testing.B) { samples(roam.Measure(b, kind, b.Loop)).report(b, "resume") })
	}
}
