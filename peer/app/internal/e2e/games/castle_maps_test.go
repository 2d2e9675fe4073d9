package games

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

func TestLevelCheckPointsOutANearMissAndPassesTheStockMaps(t *testing.T) {
	harness.SkipIfShort(t)
	file := gallery("gallery.tmx", "sheet.png", `<objectgroup name="props"><object gid="1" type="solid"/></objectgroup>`).Write(t, t.TempDir())
	harness.Edit(t, file, `name="first"`, `name="Platforms"`)
	expect := func(file string, wanted ...string) {
		t.Helper()
		check := harness.Start(t, "level", "check", file, "--game", "castle")
		check.Succeed()
		for _, want := range wanted {
			if got := check.Stdout.String(); !strings.Contains(got, want) {
				t.Errorf("got\n%swant %q", got, want)
			}
		}
	}
	expect(file, "Cells: 20 solid, 0 platform, 0 spikes, 0 lava", `6 tiles on layer "Platforms" for scenery: name the layer "platform"`,
		`1 object on layer "props"`, "may not play as you meant")
	for _, name := range []string{"hall", "dungeon", "ramparts"} {
		expect(filepath.Join(harness.Checkout, "levels/castle", name+".tmj"), "Ready to play in castle.")
	}
}

func TestBrowserShowsATorchThatIsPlacedAsAPoint(t *testing.T) {
	dir := t.TempDir()
	gallery("gallery.tmx", "sheet.png", `<objectgroup><object type="torch" x="40" y="230"><point/></object></objectgroup>`).Write(t, dir)
	p := harness.StartChromium(t).Join(harness.StartServer(t, "--levels", dir).Link("lit"), "Ann")
	// The gallery has its own sheet, so only the torch can come from the fourth row of castle's.
	p.Run(`const drawImage = CanvasRenderingContext2D.prototype.drawImage;
		window.flames = new Set();
		CanvasRenderingContext2D.prototype.drawImage = function (image, x, y, ...rest) {
			if (image instanceof ImageBitmap && image.width === 256 && y === 48 && rest[0] === 16) flames.add(x);
			drawImage.call(this, image, x, y, ...rest);
		};`)
	p.Until("the torch's four frames", `[0, 16, 32, 48].every((x) => flames.has(x))`)
}
