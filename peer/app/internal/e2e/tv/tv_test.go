package tv

import (
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

func TestAPhoneAndAGamepadPlayOnTheTV(t *testing.T) {
	b, link := harness.StartChromium(t), harness.StartServer(t).Link("den")
	tv := openTV(b, link, fakeGamepads)
	tv.Shows("#tv-link", strings.TrimPrefix(link, "http://"))
	expect(t, tv, "a large code and no panel", `$("#tv-code").offsetHeight > innerHeight / 2 && !$("#panel").checkVisibility()`)

	ann := scan(b, link, "Ann")
	awaitPad(ann)
	tv.Run(`await tap(plug(), A)`)
	tv.PlaysWith("Ann", "Pad 1")
	tv.Shows("#tv-players", "Pad 1")
	expect(t, tv, "a small code", `$("#tv-code").checkVisibility() && $("#tv-code").offsetHeight < innerHeight * 0.14`)
	harness.ExpectSteering(t, ann, tv, ann.SteerByTouch)
	expectGamepadSteers(t, tv, 0, "Pad 1", ann)

	leave(tv)
	ann.PlaysWith("Ann")
	awaitPicture(ann)
	ann.Shows("#mute", "")
}

func TestTheTVItsPadsAndGamepads(t *testing.T) {
	harness.Slow(t)
	harness.RunScenes(t, map[string]harness.Scene{
		"home":          theHomePageOpensAPrivateTV,
		"watch":         theHomePagesWatchKeepsTheName,
		"code":          theCodeScansUntilTheRoomIsFull,
		"idle":          theTVAsksForSoundAndHidesItsControls,
		"pad":           aPadIsSilentAndPaintsNothing,
		"pad games":     eachGameGetsThePadOrThePicture,
		"pad queue":     aLatePhoneWatchesAndThenIsAPad,
		"laptop":        aLaptopsFirstGamepadIsItsOwn,
		"gamepads only": gamepadsAloneRunATV,
		"kept seats":    gamepadsKeepTheirSeats,
		"no seat":       aGamepadIsToldOfAFullRoom,
		"cursor":        aGamepadBuildsWithItsCursor,
		"come back":     everyKindOfPageComesBack,
		"double click":  aDoubleClickOnTheTVPressesNothing,
		"refusal":       aGamepadLeaderIsToldOfARefusal,
		"watchers":      aGamepadLeaderSwapsAndRemovesWatchers,
		"update":        aHostUpdatesAfterItsTV,
	})
}

func theHomePageOpensAPrivateTV(t *testing.T, b *harness.Chromium, link string) {
	tv := b.NewTab()
	tv.Before(fakeGamepads)
	tv.Do(chromedp.Navigate(strings.TrimSuffix(link, "/r/home") + "/?game=blobs"))
	tv.Shows("#play", "Blobs")
	tv.Fill("#room", "home")
	tv.Click("#start summary")
	tv.Fill("#password", "sesame")
	tv.Click("#unlisted")
	tv.Click("#open-tv")
	awaitTV(tv)
	tv.Shows("#tv-game", "Blobs")
	tv.Shows("#tv-password", "password")
	expect(t, tv, "the wish in the address, and no password in the code", `location.search === "?tv" && !$("#tv-code").src.includes("sesame")`)
	expect(t, tv, "an unlisted room", `fetch("/api/rooms").then((r) => r.json()).then((rooms) => !rooms.some(({name}) => name === "home"))`)

	tv.Run(`await tap(plug(), A)`)
	tv.PlaysWith("Pad 1")
	tv.Shows("#tv-lock", "")
	ann := scan(b, link, "Ann")
	ann.Shows("#card-title", "password")
	ann.Submit("#answer", "sesame")
	awaitPad(ann)
}

func theHomePagesWatchKeepsTheName(t *testing.T, b *harness.Chromium, link string) {
	b.Join(link, "Ann")
	seatBots(t, link, 4)
	p := b.Open(strings.TrimSuffix(link, "/r/watch"))
	p.Fill("#name", "Fay")
	p.Click(`[aria-label="Watch watch"]`)
	p.Until("Fay to watch", `s?.watchers[0]?.name === "Fay" && location.search === "?watch"`)
}

func theCodeScansUntilTheRoomIsFull(t *testing.T, b *harness.Chromium, link string) {
	scanner := harness.Need(t, "zbarimg")
	// The server names its address on the network, which a test on loopback has to make up.
	const lan = "http://192.168.1.20:8034"
	tv := openTV(b, link, `const real = fetch;
		window.fetch = async (path, ...rest) => !path.endsWith("/api/info") ? real(path, ...rest)
			: Response.json({ ...(await (await real(path)).json()), origin: "`+lan+`" });`)
	tv.Do(chromedp.EmulateViewport(1280, 720))
	expectScan := func(when string) {
		tv.Until("the code to load", `$("#tv-code").naturalWidth > 0 && $("#tv-code").checkVisibility()`)
		picture, err := chromedp.Run(tv.Ctx, chromedp.CaptureScreenshot())
		if err != nil {
			t.Fatal(err)
		}
		file := filepath.Join(t.TempDir(), url.PathEscape(when)+".png")
		harness.WriteFile(t, file, picture)
		scanned, err := exec.Command(scanner, "--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", file).Output()
		if got, want := strings.TrimSpace(string(scanned)), lan+"/r/code?pad"; got != want {
			t.Errorf("%s, the screen scans as %q (%v), want %s", when, got, err, want)
		}
	}
	expectScan("in an empty room")

	ann := b.Join(link, "Ann")
	ann.Choose("#choose-bots", "Up to 4")
	tv.Until("bots to fill the seats", `$("#tv-players").children.length === 5`)
	expectScan("while bots fill in")
	ann.Say("<b>hello</b>")
	tv.Shows("#toasts", "<b>hello</b>")

	seatBots(t, link, 4)
	tv.Until("the code to go", `!$("#tv-code").checkVisibility()`)
}

func theTVAsksForSoundAndHidesItsControls(_ *testing.T, b *harness.Chromium, link string) {
	tv := openTV(b, link, "")
	tv.Shows("#tv-sound", "sound")
	tv.Until("the cursor and the bar to hide", `getComputedStyle($("#stage")).cursor === "none" && getComputedStyle($("#bar")).opacity === "0"`)
	tv.Click("#leave")
	tv.Until("a click to bring the sound and the bar, and press nothing", `s.place >= 0 && $("#tv-sound").hidden && getComputedStyle($("#bar")).opacity === "1"`)
}
