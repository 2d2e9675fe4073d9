package devices

import (
	"testing"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

const fakeAudioSession = `navigator.audioSession = { type: "auto" };`

// watchAudio keeps the page's latest AudioContext in "audio", which counts the sounds started on it.
const watchAudio = `window.AudioContext = class extends AudioContext {
		started = 0;
		constructor() {
			super();
			window.audio = this;
		}
	};
	{
		const { start } = AudioBufferSourceNode.prototype;
		AudioBufferSourceNode.prototype.start = function () {
			this.context.started++;
			start.call(this);
		};
	}`

// expectSound swings the sword until that is heard.
func expectSound(p *harness.Tab, when string) {
	p.T.Helper()
	p.Run(`if (window.audio) audio.started = 0`)
	harness.Eventually(p.T, "a sound "+when, func() bool {
		p.Hold("KeyC")()
		p.Hold("Space")()
		return harness.Read[bool](p, `audio.state === "running" && audio.started > 0`)
	})
}

func theFirstSoundIsLoadedBeforeAnyGesture(t *testing.T, b *harness.Chromium, link string) {
	p := b.JoinWith(link, watchAudio+`window.Audio = class extends Audio {
		constructor(url) {
			super(url);
			window.primer = this;
		}
	};`)
	p.Until("an element to load a sound", "window.primer?.readyState >= HTMLMediaElement.HAVE_METADATA")
	if !harness.Read[bool](p, "primer.paused && !window.audio") {
		t.Error("the page tried to play before any gesture")
	}
}

func onlyAudibleGamesTakeTheAudioSession(t *testing.T, b *harness.Chromium, link string) {
	p := b.JoinWith(link, fakeHiding+fakeAudioSession+watchAudio)
	const heard, quiet = `navigator.audioSession.type === "playback" && audio.state === "running"`,
		`navigator.audioSession.type === "ambient" && audio.state === "suspended"`
	expectSound(p, "at first")
	p.Until("sound to pass the silent switch", heard)
	p.Click("#mute")
	p.Until("muting to make way for the player's music", quiet+` && $("#mute").getAttribute("aria-pressed") === "true"`)
	p.Click("#mute")
	p.Until("the sound to be back", heard)
	p.Run("setHidden(true)")
	p.Until("a hidden page to make way", quiet)
	p.Run("setHidden(false)")
	p.Until("the sound to be back", heard)

	endPlay(p)
	p.Click("#card-title")
	if kind := harness.Read[string](p, "navigator.audioSession.type"); kind != "ambient" {
		t.Errorf("with nothing to play, the session is %q", kind)
	}
}

func soundComesBackAfterAnInterruption(t *testing.T, b *harness.Chromium, link string) {
	p := b.JoinWith(link, watchAudio)
	expectSound(p, "at first")
	p.Run(`await audio.suspend()`)
	p.Until("a context that the system left suspended to resume with no gesture", `audio.state === "running"`)

	for fault, script := range map[string]string{
		"that stays interrupted": `Object.defineProperty(audio, "state", { value: "interrupted" });
			audio.resume = () => Promise.reject(new DOMException("interrupted", "InvalidStateError"));
			audio.dispatchEvent(new Event("statechange"));
			dispatchEvent(new Event("focus"));`,
		"whose clock has stopped": `Object.defineProperty(audio, "currentTime", { value: 1 });`,
	} {
		p.Run(`window.broken = audio;` + script)
		harness.Eventually(t, "a gesture to replace a context "+fault, func() bool {
			p.Hold("KeyC")()
			return harness.Read[bool](p, "audio !== broken")
		})
		expectSound(p, "after a context "+fault)
	}
}
