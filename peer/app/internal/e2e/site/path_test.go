package site

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

// behindNginx serves a program under each folder of one origin, and returns that origin. Under /whole/games/
// nginx keeps the prefix. Under /cut/ and /untold/ it strips it, and the last has no --public-url.
func behindNginx(t *testing.T, folders ...string) string {
	harness.Need(t, "nginx", "/usr/sbin/nginx")
	front := harness.FreeAddress(t)
	origin, locations := "http://"+front, ""
	for _, folder := range folders {
		back, upstreamPath := harness.FreeAddress(t), "/"
		if folder == "/whole/games/" {
			upstreamPath = ""
		}
		if folder == "/untold/" {
			harness.StartServer(t, "--addr", back)
		} else {
			harness.StartServer(t, "--addr", back, "--public-url", origin+folder, "--room", "den").Await("Ready to play at " + origin + folder + "r/den\n")
		}
		locations += fmt.Sprintf("location %s { proxy_pass http://%s%s; }\n", folder, back, upstreamPath)
	}
	harness.StartNginx(t, front, `server { listen `+front+`; proxy_http_version 1.1; proxy_set_header Host $http_host;
		proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;
		location / { return 404; } `+locations+`}`)
	return origin
}

func TestGoPeersPlayUnderAPath(t *testing.T) {
	folders := []string{"/whole/games/", "/cut/"}
	origin := behindNginx(t, folders...)
	for _, folder := range folders {
		link, file := origin+folder+"r/den", filepath.Join(t.TempDir(), "den.replay")
		harness.StartHost(t, link, "--game", "castle", "--data", t.TempDir())
		bot := harness.StartBot(t, link, "Cog")
		watcher := harness.Start(t, "watch", link, "--record", file, "--for", "300ms")
		watcher.Succeed()
		if said := watcher.Stderr.String(); strings.Contains(said, "WARN") {
			t.Errorf("under %s, watch said %s", folder, said)
		}
		if report := bot.Finish(); report.Snapshots == 0 || report.IsHost {
			t.Errorf("under %s, the bot reports %+v", folder, report)
		}
	}
}

// playUnder goes from the home page into a room and back, and wants every download to succeed under that folder.
func playUnder(t *testing.T, p *harness.Tab, home string) {
	p.Navigate(strings.TrimSuffix(home, "/"))
	p.Until("the covers and a room's name", `$("img.cover")?.naturalWidth > 0 && $("#room").value`)
	if name := harness.Read[string](p, `document.querySelector("#name").value`); name != "" {
		t.Errorf("%s knows the name %q from another program", home, name)
	}
	p.Fill("#room", "Café 1")
	p.Submit("#name", "Ann")
	p.AwaitPlaying()
	p.Click("#invite")
	link := home + "r/" + url.PathEscape("café 1")
	p.Until("the link "+link+" and its code", `$("#link").value === `+harness.Quote(link)+` && $("#qr").naturalWidth > 0 &&
		new URL($("#qr").src).searchParams.get("text") === $("#link").value`)
	p.Click("#invitation .icon-close")
	p.Until("the level's picture", `performance.getEntriesByType("resource").some(({ name }) => /levels.*png$/.test(name))`)
	astray := harness.Read[[]string](p, `performance.getEntriesByType("resource")
		.filter(({ name, responseStatus }) => !name.startsWith(`+harness.Quote(home)+`) || responseStatus >= 400).map(({ name }) => name)`)
	if len(astray) > 0 {
		t.Errorf("the page asked for %q", astray)
	}
	p.Click("#leave")
	p.Until("the home page, which knows the name", `location.href === `+harness.Quote(home)+` && $("#name").value === "Ann"`)
	// With any other prefix, players would lose the worlds that they have stored.
	p.Until("the stored name", `localStorage["roundtable" + location.pathname + "#name"] === '"Ann"'`)
}

func TestBrowserPlaysUnderAPath(t *testing.T) {
	origin := behindNginx(t, "/whole/games/")
	playUnder(t, harness.StartChromium(t).NewTab(), origin+"/whole/games/")
}

func TestBrowserKeepsProgramsUnderThreePathsApart(t *testing.T) {
	harness.Slow(t)
	folders := []string{"/cut/", "/untold/", "/whole/games/"}
	origin, p := behindNginx(t, folders...), harness.StartChromium(t).NewTab()
	for _, folder := range folders {
		playUnder(t, p, origin+folder)
	}

	file := filepath.Join(t.TempDir(), "den.replay")
	harness.StartBot(t, origin+"/cut/r/den", "Cog")
	harness.Start(t, "watch", origin+"/cut/r/den", "--record", file, "--for", "1s").Succeed()
	p.Navigate(origin + "/cut/")
	p.Shows("#open-replay", "")
	p.Do(chromedp.SetUploadFiles("#replay-opener input", []string{file}))
	p.Until("the replay", `location.pathname === "/cut/replay" && $("#overlay").hidden && $("canvas")`)
}
