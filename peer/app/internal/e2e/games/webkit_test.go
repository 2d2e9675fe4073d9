package games

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness/inprocess"
	"github.com/roundtable/roundtable/peer/internal/core"
)

func TestWebKitHomePageLeadsToARoom(t *testing.T) {
	harness.SkipIfShort(t)
	s, w := harness.StartServer(t), harness.StartWebKit(t)
	harness.StartBot(t, s.Link("open house"), "Cog")
	w.Navigate(s.Origin)
	w.Shows("#rooms", "open house")
	w.Until("every cover", `[...document.querySelectorAll("img.cover")].filter((cover) => cover.naturalWidth).length === `+fmt.Sprint(len(harness.StockGames)))
	w.Fill("#name", "Wendy")
	w.Click("[value=blobs] + .game")
	w.Shows("#play", "Play Blobs")
	for theme, colours := range [2]string{"rgb(38, 33, 47) on rgb(246, 242, 234)", "rgb(238, 235, 245) on rgb(20, 19, 27)"} {
		w.Until(colours, `((body) => body.color + " on " + body.backgroundColor)(getComputedStyle(document.body)) === `+harness.Quote(colours))
		w.Screenshot(fmt.Sprint("home", theme))
		w.Click("#theme")
	}
	w.Fill("#room", "den")
	w.Hold("Enter")()
	w.AwaitPlaying()
	w.Shows("#room-name", "den")
	w.Until("the choices to reach the room", `s.name === "Wendy" && s.game === "blobs"`)
}

// expectGameShown wants the stage of a screenshot to have the many colours of a drawn game.
func expectGameShown(w *harness.WebKit, name string) {
	w.T.Helper()
	box := harness.Read[struct{ Left, Top, Right, Bottom float64 }](w, `document.querySelector("#stage canvas").getBoundingClientRect()`)
	harness.Eventually(w.T, name+" to be drawn", func() bool {
		picture, err := png.Decode(bytes.NewReader(w.Screenshot(name)))
		if err != nil {
			w.T.Fatal(err)
		}
		colours := map[color.Color]bool{}
		for y := int(box.Top); y < int(box.Bottom); y += 3 {
			for x := int(box.Left); x < int(box.Right); x += 3 {
				colours[picture.At(x, y)] = true
			}
		}
		return len(colours) > 100
	})
}

// playInWebKit switches the room to a game, and shows that the keys steer the player on a Go peer's screen.
func playInWebKit(w *harness.WebKit, title string, watcher inprocess.Observer) {
	w.T.Helper()
	game := strings.ToLower(title)
	w.Choose("#choose-game", title)
	w.Until(title+" to be played", `s.phase === "playing" && s.game === `+harness.Quote(game))
	harness.Eventually(w.T, "the Go peer to play "+title, func() bool { s := watcher.Status(); return s.Phase == core.Playing && s.Game == game })
	if title == "Quips" {
		answerInQuips(w)
		return
	}
	seenX := func() float64 { player, _ := watcher.Seated("Wendy"); return player.Drawn.X }
	harness.ExpectRuns(w.T, func() int { return watcher.Stats().Tick }, seenX, wandering(w, func(direction float64) func() {
		return w.Hold(map[float64]string{-1: "KeyA", 1: "KeyD"}[direction])
	}))
}

func TestWebKitPlaysEveryGame(t *testing.T) {
	harness.Slow(t)
	s, w := harness.StartServer(t), harness.StartWebKit(t)

	host := harness.StartHost(t, s.Link("guest"))
	w.Join(s.Link("guest"), "Wendy")
	watcher := inprocess.ObserveAnyGame(t, s.Link("guest"))
	for _, title := range harness.StockGames {
		t.Log(title, "as a guest")
		playInWebKit(w, title, watcher)
		w.Until("a guest's path", `!s.isHost && s.path === "server"`)
		expectGameShown(w, title+"-guest")
	}
	_ = watcher.Leave()
	host.Kill()

	w.Join(s.Link("host"), "Wendy")
	watcher = inprocess.ObserveAnyGame(t, s.Link("host"))
	for _, title := range harness.StockGames {
		t.Log(title, "as the host")
		// On a busy machine the browser can stall for so long that its guest takes over, which spoils a try.
		for tries := 1; ; tries++ {
			if playInWebKit(w, title, watcher); w.Status().IsHost && watcher.Stats().HostChanges == 0 {
				break
			}
			if tries == 3 {
				t.Fatal("WebKit does not stay the host")
			}
			_ = watcher.Leave()
			w.Follows("Wendy")
			watcher = inprocess.ObserveAnyGame(t, s.Link("host"))
		}
		expectGameShown(w, title+"-host")
	}
}
