package tv

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

// names are the players, in the order of their coming. The first three have phones, and the others have the TV's gamepads.
var names = []string{"Ann", "Bob", "Cat", "Pad 1", "Pad 2"}

// fewFrames lets five pages paint on two cores with no GPU. Ticks and input do not wait for frames.
const fewFrames = `window.requestAnimationFrame = (paint) => setTimeout(() => paint(performance.now()), 150);`

// A party is a TV with two gamepads, three phones, and a fourth phone that watches.
type party struct {
	*testing.T
	game        string
	tv, watcher *harness.Tab
	phones      []*harness.Tab
	// names has the players by seat. Those who replace fill-in bots do not sit in order.
	names []string
}

// A round is how a party plays one game.
type round struct {
	// play returns when the round has a result.
	play func(p *party)
	// result reads a saved replay, and returns patterns for the words with which a shared screen shows that result.
	result func(p *party, replay []byte) []string
}

// TestAWholeParty takes about ten minutes, and needs two cores to itself.
// With ROUNDTABLE_SCREENSHOTS set to a folder, it saves each screen there.
func TestAWholeParty(t *testing.T) {
	harness.Slow(t)
	server := harness.StartServer(t)
	for _, game := range []string{"blobs", "builder", "castle", "contagion", "football", "quips", "treasure"} {
		t.Run(game, func(t *testing.T) {
			p := gather(t, server.Link(game), game)
			beforeCrash, afterCrash := p.expectEveryoneSteers, p.expectEveryoneSteers
			if game == "quips" { // in which no one runs
				beforeCrash, afterCrash = p.beginToAnswer, p.finishAnswering
			}
			beforeCrash()
			p.crashTheTV()
			afterCrash()
			p.photograph(p.tv, "tv")
			rounds[game].play(p)

			tap(p.watcher, "#replay-save")
			_, replay := p.watcher.Download()
			p.photograph(p.tv, "tv-result")
			result := rounds[game].result(p, replay)
			t.Logf("the result is %q", result)
			expectWords(p.tv, result)
			if r := reportOn[any](p, replay); r.HostChanges == 0 || !slices.Equal(r.Players, p.names) {
				t.Errorf("the replay has %d changes of host, and the players %q", r.HostChanges, r.Players)
			}

			p.seatTheWatcher()
			p.openReplay(server.Origin, replay)
			expectWords(p.tv, result)
			p.photograph(p.tv, "replay")
		})
	}
}

func tvScreen(pixelRatio float64) chromedp.Action[chromedp.Void] {
	return chromedp.EmulateViewport(1280, 720, chromedp.EmulateScale(pixelRatio))
}

func gather(t *testing.T, link, game string) *party {
	b := harness.StartChromium(t)
	p := &party{T: t, game: game, tv: b.NewTab()}
	p.tv.Before(fakeGamepads + fewFrames)
	p.tv.Do(tvScreen(0.3))
	p.tv.Navigate(link + "?tv&game=" + game)
	awaitTV(p.tv)
	for _, name := range names[:3] {
		phone := scan(b, link, name, fewFrames)
		phone.AwaitPlaying()
		p.phones = append(p.phones, phone)
	}
	for seated := 4; seated <= 5; seated++ {
		p.tv.Run(`await tap(plug(), A)`)
		p.tv.Until(names[seated-1]+" to have a seat", `s.roster.some(({ name }) => name === `+harness.Quote(names[seated-1])+`)`)
	}
	p.tv.PlaysWith(names...)
	for _, player := range p.tv.Status().Roster {
		p.names = append(p.names, player.Name)
	}

	p.watcher = scan(b, link, "Wes", fewFrames)
	p.watcher.Shows("#card-title", "full")
	p.watcher.Leave(func() { tap(p.watcher, "#card-role") })
	awaitPicture(p.watcher)
	p.watcher.Run(harness.CatchDownloads)
	tap(p.watcher, "#play-next")
	p.watcher.Shows("#play-next", "Leave queue (1)")
	p.tv.Shows("#tv-watchers", "1 watching")
	for index, phone := range p.phones {
		p.photograph(phone, "phone-"+names[index])
	}
	p.photograph(p.watcher, "watcher")
	tap(p.watcher, "#toggle-panel")
	p.watcher.Say("marker")
	p.tv.Shows("#toasts", "marker")
	p.watcher.Run("document.activeElement.blur()") // a phone shows only the chat while its keyboard is up
	p.photograph(p.watcher, "panel")
	return p
}

// device returns the phone that steers a seat, or else the script for its gamepad.
func (p *party) device(seat int) (phone *harness.Tab, gamepad string) {
	index := slices.Index(names, p.names[seat])
	if index < len(p.phones) {
		return p.phones[index], ""
	}
	return nil, fmt.Sprintf("pads[%d]", index-len(p.phones))
}

// lean pushes a player's stick, to x and y from -1 to 1.
func (p *party) lean(seat int, x, y float64) (release func()) {
	phone, gamepad := p.device(seat)
	if phone == nil {
		axes := gamepad + ".axes = "
		p.tv.Run(axes + fmt.Sprintf("[%v, %v, 0, 0]", x, y))
		return func() { p.tv.Run(axes + "[0, 0, 0, 0]") }
	}
	finger := phone.Finger(1, ".screen-base")
	finger.X, finger.Y = finger.X+35*x, finger.Y+35*y
	phone.Touch(input.DispatchTouchEventTypeTouchStart, finger)
	return func() { phone.Touch(input.DispatchTouchEventTypeTouchEnd) }
}

// expectEveryoneSteers has each player run to one side, as the watcher sees it.
func (p *party) expectEveryoneSteers() {
	p.Helper()
	for seat, name := range p.names {
		side := 1.0
		harness.Eventually(p, name+" to run", func() bool {
			side = -side // a wall may be in the way
			from := p.watcher.Sees(seat).X
			defer p.lean(seat, side, 0)()
			for range 8 {
				p.watcher.Advances(12)
				if (p.watcher.Sees(seat).X-from)*side >= 12 {
					return true
				}
			}
			return false
		})
	}
}

// crashTheTV kills the host, and its gamepads' players with it. The phones play on until someone reloads it.
func (p *party) crashTheTV() {
	p.Helper()
	before := p.tv.Status()
	if !before.IsHost {
		p.Fatal("the TV is not the host")
	}
	p.tv.Crash()
	for _, phone := range p.phones {
		harness.ExpectSameMatch(phone, before.Tick)
		awaitPicture(phone)
	}
	p.photograph(p.phones[0], "phone-without-tv")

	harness.DevTools(p.tv, cdppage.Reload, cdppage.ReloadParams{})
	awaitTV(p.tv)
	p.tv.Run(`plug(); plug();` + noteWords)
	for _, page := range append([]*harness.Tab{p.tv, p.watcher}, p.phones...) {
		page.PlaysWith(names...)
		harness.ExpectSameMatch(page, before.Tick)
	}
}

func (p *party) seatTheWatcher() {
	p.Helper()
	tap(p.watcher, "#toggle-panel")
	p.tv.Run(`pads[1].buttons[SELECT].pressed = true`)
	p.watcher.AwaitPlaying()
	p.tv.PlaysWith("Ann", "Bob", "Cat", "Pad 1", "Wes")
	p.watcher.Until("a player's page with no reload", `window.saved && location.search === "?pad" && $("#toggle-pad").checkVisibility()`)
	p.photograph(p.watcher, "watcher-seated")
}

// openReplay ends the party, and shows the replay's last moment on the TV.
func (p *party) openReplay(origin string, replay []byte) {
	p.Helper()
	for _, phone := range append(p.phones, p.watcher) {
		phone.Close()
	}
	p.tv.Navigate(origin)
	p.tv.Leave(func() { p.tv.ChooseFile("#open-replay", replay) })
	p.tv.Until("the replay to play", `$(".replay-slider").valueAsNumber > 0`)
	p.tv.Run(noteWords)
	p.tv.Do(chromedp.KeyEvent("0" + kb.End))
	p.tv.Until("the replay's end", `$(".replay-slider").value === $(".replay-slider").max`)
}

// noteWords keeps the words of each frame that a page paints in the set "painted", as "|one|two|".
// Builder has no words for its result, so its rectangles count too, as "left,top,right,bottom".
const noteWords = `window.painted = new Set();
	const { Op, PX, startsOf, text } = await import("/client/screen/format.js");
	const { prototype } = (await import("/client/screen/painter.js")).Painter, { frame } = prototype;
	prototype.frame = function (context, words, size) {
		const texts = startsOf(Op.Text, words).map((at) => text(words, at + 8, at + 1 + (words[at] >>> 8)));
		const boxes = context.canvas.ariaLabel !== "Builder" ? [] : startsOf(Op.Rect, words).map((at) => words.slice(at + 1, at + 5).map((length) => length / PX));
		painted.add(["", ...texts, ...boxes, ""].join("|"));
		frame.call(this, context, words, size);
	};`

func (p *party) tvHasShown(text string) bool {
	return harness.Read[bool](p.tv, `[...painted].some((words) => words.includes(`+harness.Quote(text)+`))`)
}

// expectWords waits until a page has painted one frame that matches all the patterns.
func expectWords(page *harness.Tab, patterns []string) {
	page.T.Helper()
	list, _ := json.Marshal(patterns) // strings always encode
	page.Until(fmt.Sprintf("a frame with %q", patterns), fmt.Sprintf(`[...painted].some((words) => %s.every((pattern) => words.match(pattern)))`, list))
}

// A report is what replay --state prints.
type report[State any] struct {
	Players     []string
	HostChanges int
	State       State
}

func reportOn[State any](p *party, replay []byte) (r report[State]) {
	p.Helper()
	file := filepath.Join(p.TempDir(), "party.replay")
	harness.WriteFile(p, file, replay)
	// Not harness.Start, which would log hundreds of states when the test fails.
	output, err := exec.Command(harness.Binary(p), "replay", file, "--state").CombinedOutput()
	if err != nil || json.Unmarshal(output, &r) != nil {
		p.Fatalf("replay --state: %v: %.500s", err, output)
	}
	return r
}

// present returns the state that the watcher has now.
func present[State any](p *party) State {
	p.Helper()
	p.watcher.Run(`document.querySelector("#replay-save").click()`)
	_, replay := p.watcher.Download()
	return reportOn[State](p, replay).State
}

func (p *party) photograph(page *harness.Tab, name string) {
	p.Helper()
	folder := os.Getenv("ROUNDTABLE_SCREENSHOTS")
	if folder == "" {
		return
	}
	if page == p.tv {
		page.Do(tvScreen(1))
		defer page.Do(tvScreen(0.3))
	}
	page.AwaitFit()
	picture, err := chromedp.Run(page.Ctx, chromedp.CaptureScreenshot())
	if err != nil {
		p.Fatal(err)
	}
	harness.WriteFile(p, filepath.Join(folder, p.game+"-"+name+".png"), picture)
}
