package page

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

const (
	noWebRTC = `delete window.RTCPeerConnection`
	// As a privacy extension does it.
	noCandidates = `RTCPeerConnection = class extends RTCPeerConnection { constructor() { super({ iceTransportPolicy: "relay" }); } }`
)

func TestBrowserWithoutUsableWebRTC(t *testing.T) {
	harness.Slow(t)
	without := func(script string) harness.Scene {
		return func(t *testing.T, b *harness.Chromium, link string) {
			ann, bob := b.Join(link, "Ann"), b.NewTab()
			bob.Before(script)
			bob.Do(chromedp.Navigate(harness.Named(link, "Bob")))
			bob.PlaysWith("Ann", "Bob")
			bob.Takes("server")
			harness.ExpectKeysMove(t, bob, ann)
		}
	}
	harness.RunScenes(t, map[string]harness.Scene{
		"missing": without(noWebRTC),
		"blocked": without(noCandidates),
		"throws":  without(`window.RTCPeerConnection = function () { throw new DOMException("not allowed", "NotAllowedError"); }`),
	})
}

// fussyAboutICE refuses a query in an ICE URL, as WebKit does.
const fussyAboutICE = `window.RTCPeerConnection = class extends RTCPeerConnection {
	constructor(config) {
		if (config?.iceServers.some(({ urls }) => String(urls).includes("?"))) throw new DOMException("bad URL", "SyntaxError");
		super(config);
	}
}`

func TestBrowserLinksPastAnICEURLThatItRefuses(t *testing.T) {
	harness.SkipIfShort(t)
	link := harness.StartServer(t, "--turn", "--no-forward").Link("fussy")
	harness.StartBot(t, link, "Cog")
	ann := harness.StartChromium(t).NewTab()
	ann.Before(fussyAboutICE)
	ann.Do(chromedp.Navigate(harness.Named(link, "Ann")))
	ann.Takes("direct")
}

func TestBrowserWithNoPathAtAllIsToldAndSoIsItsHost(t *testing.T) {
	harness.Slow(t)
	b, link := harness.StartChromium(t), harness.StartServer(t, "--no-forward").Link("stuck")
	ann, bob, dan := b.Join(link, "Ann"), b.NewTab(), b.NewTab()
	for p, script := range map[*harness.Tab]string{bob: noWebRTC, dan: noCandidates} {
		p.Before(script)
		p.Do(chromedp.Navigate(harness.Named(link, "Guest")))
	}
	ann.Shows("#players .stuck", "2 friends are trying to join")
	bob.Shows("#card-text", "no WebRTC")
	dan.Shows("#card-text", "extension that blocks WebRTC")
	bob.Close()
	dan.Close()
	ann.Until("the note to go", `!$("#players .stuck")`)

	link = harness.StartServer(t).Link("knocked")
	ann, cat := b.Join(link, "Ann"), b.NewTab()
	cat.Before(`delete window.WebAssembly`)
	cat.Do(chromedp.Navigate(link))
	ann.Shows("#players .stuck", "a browser that cannot play")
}

func TestBrowserHostThatSleptGivesWay(t *testing.T) {
	harness.SkipIfShort(t)
	link := harness.StartServer(t).Link("sleep")
	ann := harness.StartChromium(t).NewTab()
	ann.Before(`const now = performance.now.bind(performance);
		let slept = 0;
		performance.now = () => now() - slept;
		window.sleepFor = (ms) => {
			for (const start = now(); now() - start < ms; );
			slept += ms;
		};`)
	ann.Do(chromedp.Navigate(harness.Named(link, "Ann")))
	ann.AwaitPlaying()
	harness.StartBot(t, link, "Cog")
	ann.PlaysWith("Ann", "Cog")
	before := harness.Read[int](ann, "(({ tick }) => (sleepFor(4000), tick))(roundtable.status())")
	ann.Follows("Cog")
	if tick := ann.Status().Tick; tick < before+150 {
		t.Errorf("Ann slept for 240 ticks from tick %d, and the match is at %d", before, tick)
	}
}

// A slow phone spends all its time on frames. It must still take in every message that arrived during one.
func TestBrowserThatIsAlwaysDrawingKeepsUpThroughTheServer(t *testing.T) {
	harness.Slow(t)
	link := harness.StartServer(t).Link("slow")
	harness.StartHost(t, link, "--game", "treasure")
	ann := harness.StartChromium(t).NewTab()
	ann.Before(noWebRTC)
	ann.Do(chromedp.Navigate(harness.Named(link, "Ann")))
	ann.Takes("server")
	ann.Run(`window.frameCount = 0;
		(function drawSlowly() {
			requestAnimationFrame(drawSlowly);
			frameCount++;
			for (const start = performance.now(); performance.now() - start < 50; );
		})()`)
	harness.Eventually(t, "more than two snapshots a frame", func() bool {
		snapshots, frames := ann.Status().Snapshots, harness.Read[int](ann, "frameCount")
		ann.Advances(120)
		snapshots, frames = ann.Status().Snapshots-snapshots, harness.Read[int](ann, "frameCount")-frames
		t.Logf("%d snapshots in %d frames", snapshots, frames)
		return snapshots > 2*frames
	})
}
