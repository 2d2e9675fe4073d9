package games

import (
	"path/filepath"
	"testing"

	"golang.org/x/image/colornames"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness/inprocess"
)

func TestBrowserAndBotPlayAUsersMap(t *testing.T) {
	harness.SkipIfShort(t)
	dir, meadow := t.TempDir(), harness.Pen("Prés Verts.TMX", "Meadow", 30, 8, colornames.Lime)
	meadow.Sheet = "herbe verte.png"
	meadow.Write(t, dir)
	harness.WriteFile(t, filepath.Join(dir, "broken.tmx"), []byte(`<map orientation="isometric"`))
	s := harness.StartServer(t, "--levels", dir)
	s.Await(`broken\.tmx`)
	ann := harness.StartChromium(t).Join(s.Link("own"), "Ann")
	bot := inprocess.Observe(t, s.Link("own"))
	ann.Shows("#choose-level", "Meadow")
	ann.Choose("#choose-level", "Meadow")
	harness.Eventually(t, "the bot to play the map", func() bool {
		status := bot.Status()
		return status.Level == "Prés Verts" && status.Phase == "playing"
	})
	ann.Until("the map's own tiles to be drawn", `((c) => new Uint32Array(c.getContext("2d").getImageData(0, 0, c.width, c.height).data.buffer)
		.filter((abgr) => (abgr >> 8 & 255) > 60 + (abgr & 255) + (abgr >> 16 & 255)).length > c.width * c.height / 50)($("#stage canvas"))`)
	start := ann.Sees(1).X
	harness.Eventually(t, "the bot to run on the page", func() bool { x := ann.Sees(1).X; return max(x-start, start-x) > 32 })

	stays := func(selector, option, cause string) {
		t.Helper()
		ann.Choose(selector, option)
		ann.Shows("#banner", cause)
		ann.Until("the match and its lists to stay", `s.game === "castle" && s.level === "Prés Verts" &&
			s.chat.filter((line) => line.text.startsWith("Now playing")).length === 1 && $(`+harness.Quote(selector)+`).selectedOptions[0].text !== `+harness.Quote(option))
	}
	stays("#choose-level", "broken.tmx", "broken.tmx: the file is truncated")
	s.Kill()
	ann.Until("the server to be lost", "!s.online")
	stays("#choose-game", "Treasure", "cut off from the server")
}
