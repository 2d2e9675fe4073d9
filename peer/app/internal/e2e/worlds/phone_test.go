package worlds

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/roundtable/roundtable/games/builder"
	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

// watchWriting keeps, by text, where and how large it was last written on the game, in CSS pixels.
const watchWriting = `window.written = new Map();
	const { fillText } = CanvasRenderingContext2D.prototype;
	CanvasRenderingContext2D.prototype.fillText = function (text, x, y, maxWidth) {
		const { left, top } = this.canvas.getBoundingClientRect(), size = parseFloat(this.font.match(/[\d.]+px/));
		const { width } = this.measureText(text);
		written.set(text, { x: left + x, y: top + y, size, width, squeezed: maxWidth < 0.8 * width });
		fillText.call(this, text, x, y, maxWidth);
	};`

func tap(p *harness.Tab, selector string) {
	p.T.Helper()
	p.Do(chromedp.TapXY(p.Middle(selector)))
}

// tapText taps the game where a text is next written.
func tapText(p *harness.Tab, text string) {
	p.T.Helper()
	p.Run("written.clear()")
	p.Until(text+" to be written", "written.has("+harness.Quote(text)+")")
	at := harness.Read[struct{ X, Y float64 }](p, "written.get("+harness.Quote(text)+")")
	p.Do(chromedp.TapXY(at.X, at.Y))
}

func tapField(p *harness.Tab, points ...[2]float64) {
	p.T.Helper()
	for _, at := range points {
		p.Do(chromedp.TapXY(p.OnCanvas(at[0], at[1])))
	}
}

func awaitPlatformCount(p *harness.Tab, count string) {
	p.T.Helper()
	p.Run("written.clear()")
	p.Until(count+" platforms", `written.has("`+count+` / 2500")`)
}

// colorsIn is the number of colours in the first picture under a selector.
func colorsIn(selector string) string {
	return `((c) => new Set(new Uint32Array(c.getContext("2d").getImageData(0, 0, c.width, c.height).data.buffer)).size)($("` + selector + ` canvas"))`
}

func TestBrowserOnAPhoneLosesNoWorld(t *testing.T) {
	harness.SkipIfShort(t)
	link, p := harness.StartServer(t).Link("phone"), harness.StartChromium(t).NewTab()
	p.Before(watchWriting + `Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
		HTMLAnchorElement.prototype.click = function () { window.exported = this.download; };`)
	p.Do(harness.PhoneScreen(320, 568))
	enterBuilder(p, link, "Annabel Lee")
	tapField(p, [2]float64{0.1, 0.2}, [2]float64{0.3, 0.3}, [2]float64{0.5, 0.2}, [2]float64{0.7, 0.3})
	awaitPlatformCount(p, "2")

	t.Log("a begun cut is dropped by Cancel, by a touch that the system takes, and when the field moves")
	tap(p, `[data-button="cut"]`)
	tapField(p, [2]float64{0.05, 0.15})
	tapText(p, "Cancel")
	finger := p.Finger(1, "#stage canvas")
	p.Touch(input.DispatchTouchEventTypeTouchStart, finger)
	finger.X, finger.Y = p.OnCanvas(0.05, 0.15)
	p.Touch(input.DispatchTouchEventTypeTouchMove, finger)
	p.Touch(input.DispatchTouchEventTypeTouchCancel)
	p.Advances(10)
	awaitPlatformCount(p, "2")
	tapField(p, [2]float64{0.05, 0.15})
	p.Until("a corner", `written.has("Cancel")`)
	p.Do(harness.PhoneScreen(320, 600))
	p.Until("the corner to go", `[written.has("Undo") && !written.has("Cancel"), written.clear()][0]`)

	t.Log("a wipe is undone, redone, and mended from an earlier version")
	tapField(p, [2]float64{0.05, 0.15}, [2]float64{0.95, 0.6})
	awaitPlatformCount(p, "0")
	tapText(p, "Undo")
	awaitPlatformCount(p, "2")
	tapText(p, "Redo")
	awaitStored(p, 0)
	enterBuilder(p, link, "Annabel Lee")
	tap(p, "#world-shortcut")
	p.Shows("#world-home", "deletes them after a week")
	tap(p, "#world-list summary")
	p.Until("a picture of the version", colorsIn("#world-list details")+" > 50")
	tap(p, "#world-list details button")
	awaitStored(p, 2)

	t.Log("a name is text, and the export is offered on leaving")
	tap(p, "#world-list button")
	p.Submit("#world-list input", "<b>Fort</b>")
	p.Shows("#world-list bdi", "<b>Fort</b>")
	tap(p, "#leave")
	p.Shows("#world-farewell", "Keep <b>Fort</b> in a file?")
	tap(p, "#world-farewell .primary")
	p.Until("the export", `window.exported === "builder-b-Fort-b.json"`)
	tap(p, "#world-farewell button")
	tap(p, "#toggle-panel")
	p.Until("only a numeric address to be called unsafe", `import("/client/room/world-safekeeping.js").then(({ riskOf }) =>
		["192.168.1.20", "[fd00::1]", "127.0.0.1", "[::1]", "play.example"].map((host) => +riskOf(host, "").includes("Wi-Fi")).join("") === "11000")`)

	t.Log("all text is legible, and the tags of two who stand together keep apart")
	startMason(t, link, standBeside)
	p.PlaysWith("Annabel Lee", "Mason")
	p.Until("the two to meet", `Math.abs(s.roster[0].x - s.roster[1].x) < 30`)
	for _, size := range [][2]int64{{320, 568}, {568, 320}} {
		p.Do(harness.PhoneScreen(size[0], size[1]))
		p.Advances(10)
		awaitPlatformCount(p, "2")
		if small := harness.Read[[]string](p, `[...written].filter(([, { size, squeezed }]) => size < 11 || squeezed).map(([text]) => text)`); len(small) > 0 {
			t.Errorf("at %v these are too small or too narrow: %q", size, small)
		}
		if !harness.Read[bool](p, `((a, b) => Math.abs(a.y - b.y) >= a.size)(written.get("Annabel Lee"), written.get("Mason"))`) {
			t.Errorf("at %v the name tags overprint", size)
		}
	}

	t.Log("in a full storage, earlier versions give way to the world")
	awaitStored(p, 2)
	p.Run(fillStorage)
	tapField(p, [2]float64{0.1, 0.45}, [2]float64{0.3, 0.5})
	awaitStored(p, 3)
}

// standBeside runs to the first player.
func standBeside(s *builder.State, b peer.Brain) builder.Input {
	me := &s.Players[b.Seat()]
	return builder.Input{X: int8(((s.Players[0].Pos.X - me.Pos.X - 10*me.Vel.X) / (10 * peer.Px)).Clamp(-1, 1))}
}
