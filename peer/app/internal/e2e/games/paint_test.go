package games

import (
	"testing"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

func TestBrowserSpritesMeetWithNoSeamAtAnyQuarterTurn(t *testing.T) {
	p := harness.StartChromium(t).Open(harness.StartServer(t).Origin)
	// A grid of opaque 16 px sprites, at 1.52 device pixels to each of theirs, covers a 96 px canvas.
	p.Run(`const { Brush } = await import("/client/screen/brush.js"), { Sprites } = await import("/client/screen/sprites.js");
		const image = await createImageBitmap(new ImageData(new Uint8ClampedArray(16 * 16 * 4).fill(255), 16));
		const one = new Int32Array(Float32Array.of(1).buffer)[0], middle = (cell) => (16 * cell + 8) * 256;
		window.gaps = [0, 0x4000, 0x8000, 0xc000].flatMap((angle) => [true, false].map((still) => {
			const brush = Object.assign(new Brush(new OffscreenCanvas(96, 96).getContext("2d"), false), { still });
			brush.aim(1.52 / 256, 0, 0);
			for (let cell = 0; cell < 16; cell++) {
				new Sprites().draw(brush, Int32Array.of(middle(cell % 4), middle(cell >> 2), 16, 16, 0, 0, angle, one, 255, 0), 0, "tile", image);
			}
			return brush.context.getImageData(0, 0, 96, 96).data.filter((value, i) => i % 4 === 3 && value < 255).length;
		}));`)
	if gaps := harness.Read[[8]int](p, "gaps"); gaps != [8]int{} {
		t.Errorf("pixels left bare, still and moving, at each turn: %v", gaps)
	}
}

// What a painter keeps from frame to frame saves it work, and must not show.
func TestBrowserPainterRepeatsNoWork(t *testing.T) {
	p := harness.StartChromium(t).Open(harness.StartServer(t).Origin)
	p.Run(`const { Painter } = await import("/client/screen/painter.js"), { Op } = await import("/client/screen/format.js");
		const size = { width: 256, height: 256 }, px = (...lengths) => lengths.map((length) => length * 256);
		const op = (name, ...words) => [Op[name] | (words.length << 8), ...words];
		const canvas = () => Object.assign(document.createElement("canvas"), size).getContext("2d");
		const white = canvas();
		white.fillStyle = "#fff";
		white.fillRect(0, 0, 256, 256);
		const file = await new Promise((done) => white.canvas.toBlob(done));
		let copies = 0;
		const { drawImage } = CanvasRenderingContext2D.prototype;
		CanvasRenderingContext2D.prototype.drawImage = function (...args) { copies++; drawImage.apply(this, args); };
		// A screen paints a list, and returns its pixels and how many images that took.
		const newScreen = () => {
			const painter = new Painter({ name: "any", ...size }, undefined, undefined, async () => file), context = canvas();
			return (...ops) => {
				copies = 0;
				painter.frame(context, Int32Array.from(ops.flat()), size);
				const { data } = context.getImageData(0, 0, 256, 256);
				return { data, copies, at: (x, y) => data.slice(4 * (256 * y + x)).slice(0, 3).join() };
			};
		};
		Object.assign(window, { op, px, newScreen, one: new Int32Array(Float32Array.of(1).buffer)[0] });`)

	p.Run(`const lit = (color, ...places) => [op("Clear", -1), ...places.map((at) => op("Light", ...px(...at, 30), one)), op("Darkness", color)];
		const screen = newScreen(), torches = [[40, 40], [200, 200]];
		window.darkness = [
			lit(0xc0, ...torches), lit(0xc0, ...torches), lit(0xc0, ...torches, [60.5, 50]), lit(0xc0, ...torches, [-10, 130]),
			lit(0xc0, torches[1]), lit(0x80, torches[1]),
		].map((list) => {
			const kept = screen(...list), fresh = newScreen()(...list);
			return kept.data.every((value, i) => Math.abs(value - fresh.data[i]) <= 8) ? kept.copies - 1 : -1;
		});`)
	if got, want := harness.Read[[6]int](p, "darkness"), [6]int{2, 0, 2, 2, 1, 1}; got != want {
		t.Errorf("lights painted in each frame, or -1 where it differs from a new painter's: %v, want %v", got, want)
	}

	p.Run(`const screen = newScreen(), sprite = (sheet, x) => [...op("Sheet", sheet.codePointAt(0)), ...op("Sprite", ...px(x, 8), 16, 16, 0, 0, 0, one, 255, 0)];
		const replay = op("Replay", 1, ...px(0, 0, 16, 16), 0);
		const awaitWhite = async (x, ...ops) => {
			for (;; await new Promise((done) => setTimeout(done))) {
				const frame = screen(...ops);
				if (frame.at(x, 8) === "255,255,255") return frame;
			}
		};
		screen(op("Record", 1, sprite("a", 8).length), sprite("a", 8), replay);
		await awaitWhite(8, replay);
		window.copiesAfterArrival = (await awaitWhite(100, replay, sprite("b", 100))).copies;`)
	if got := harness.Read[int](p, "copiesAfterArrival"); got != 2 {
		t.Errorf("scenery and a sprite took %d images as the sprite's sheet arrived, want 2", got)
	}

	p.Run(`const screen = newScreen(), red = (x) => op("Rect", ...px(x, 0, x + 10, 10), 0xff0000ff | 0, 0, 0);
		const first = screen(op("Clear", -1), red(0), op("Gradient", ...px(10, 0, 20, 10), 0xffff, 0xffff), red(20));
		window.colors = [first.at(15, 5), first.at(25, 5), screen(op("Clear", 0x80)).at(100, 100), screen(op("Clear", -1)) && screen(red(0)).at(100, 100)];`)
	if got, want := harness.Read[[4]string](p, "colors"), [4]string{"0,0,255", "255,0,0", "0,0,0", "0,0,0"}; got != want {
		t.Errorf("a gradient, the shape after it, and two frames that do not cover the last: %v, want %v", got, want)
	}
}
