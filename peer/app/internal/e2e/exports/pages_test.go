package exports

import (
	"encoding/base64"
	"image/color"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

// manyColours holds for a canvas with its tiles and sprites, and not for one without.
func manyColours(canvas string) string {
	return `((c) => new Set(new Uint32Array(c.getContext("2d").getImageData(0, 0, c.width, c.height).data.buffer)).size)($("` + canvas + `")) > 200`
}

// scan reads the QR code in an image.
func scan(t *testing.T, p *harness.Tab, selector string) string {
	t.Helper()
	image := "document.querySelector(" + harness.Quote(selector) + ")"
	p.Until("the code", image+".naturalWidth > 0")
	picture, _ := base64.StdEncoding.DecodeString(harness.Read[string](p, `((image) => {
		const canvas = Object.assign(document.createElement("canvas"), { width: image.naturalWidth, height: image.naturalHeight });
		canvas.getContext("2d").drawImage(image, 0, 0);
		return canvas.toDataURL().split(",")[1];
	})(`+image+")"))
	file := filepath.Join(t.TempDir(), "code.png")
	harness.WriteFile(t, file, picture)
	text, err := exec.Command(harness.Need(t, "zbarimg"), "--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", file).Output()
	if err != nil {
		t.Fatalf("%s does not scan: %v", selector, err)
	}
	return strings.TrimSpace(string(text))
}

func TestAnExportedRoomIsPlayedFromItsLink(t *testing.T) {
	harness.Slow(t)
	site := startHost(t, httptest.NewServer)
	server := harness.StartServer(t, "--allow-origins", site.URL)
	site.upload(t, signalingOnly(t, server))
	link := site.link("Зал + 1/2?")
	harness.StartHost(t, link)
	harness.StartBot(t, server.Link("Зал + 1/2?"), "Stranger")

	ann := harness.StartChromium(t).Join(link, "Ann")
	ann.PlaysWith("Ann")
	ann.Until("the level and the sprites", manyColours("#stage canvas"))
	// With any other prefix, players would lose the worlds that they have stored.
	ann.Until("the stored game", `"roundtable:castle#last-games" in localStorage`)
	ann.Click("#invite")
	invitation := harness.Read[string](ann, `document.querySelector("#link").value`)
	if scanned := scan(t, ann, "#qr"); scanned != invitation {
		t.Errorf("the code says %q, and the link is %q", scanned, invitation)
	}
	harness.StartBot(t, invitation, "Cog")
	ann.PlaysWith("Ann", "Cog")
}

func TestAnExportHasLevelsWatchingTheTVAndReplays(t *testing.T) {
	harness.Slow(t)
	site, maps := startHost(t, httptest.NewServer), t.TempDir()
	harness.Pen("_Prés & <Verts>.tmx", "Meadow", 40, 20, color.RGBA{G: 200, A: 255}).Write(t, maps)
	server := harness.StartServer(t, "--allow-origins", site.URL)
	site.upload(t, signalingOnly(t, server), "--levels", maps)
	b := harness.StartChromium(t)
	ann := b.NewTab()
	ann.Before(harness.CatchDownloads)
	ann.Do(chromedp.Navigate(site.home()))
	ann.Until("the covers and a room's name", `$("img.cover")?.naturalWidth > 0 && /^[a-z]+-[a-z]+-\d\d$/.test($("#room").value)`)
	ann.Fill("#name", "Ann")
	ann.Submit("#room", "great hall")
	ann.AwaitPlaying()
	link := site.link("great hall")
	if listed := string(harness.Fetch(t, server.Origin+"/api/rooms")); strings.Contains(listed, "hall") {
		t.Errorf("the server's own home page lists %s", listed)
	}

	t.Log("a Go watcher records the match, with the level's pictures")
	file := filepath.Join(t.TempDir(), "match.replay")
	recorder := harness.Start(t, "watch", link, "--record", file)
	ann.Shows("#watchers", "Watcher")
	ann.Advances(120)
	recorder.Interrupt()
	if said := recorder.Stderr.String(); strings.Contains(said, "without one of its level's pictures") {
		t.Error(said)
	}
	ann.Click("#replay-again")
	ann.Until("the replay to play", `$(".replay-slider").valueAsNumber > 10 && `+manyColours(".replay canvas"))
	ann.Until("the replay to end", `!$("#replay-dialog")`)

	t.Log("another level reaches a bot, and a watcher whose browser cannot unpack")
	harness.StartBot(t, link, "Cog")
	ann.Choose("#choose-level", "Meadow")
	bob := b.NewTab()
	bob.Before("delete window.DecompressionStream")
	bob.Do(chromedp.Navigate(link + "?watch&name=Bob"))
	bob.Until("Bob to watch the new level", `s?.phase === "playing" && s.seat < 0 && s.level === "_Prés & <Verts>"`)
	bob.Leave(func() { bob.Run("location.reload()") })
	bob.Until("Bob to watch on after a reload", `s?.phase === "playing" && s.seat < 0`)
	ann.Until("the bot to have the level", `s.roster.some((p) => p.name === "Cog" && !p.loading && !p.away)`)
	bob.Close()

	t.Log("the TV, from a host that has the browser unpack the bundle")
	site.markGzip()
	tv := b.Open(link + "&tv")
	tv.Shows("#tv-players", "Ann")
	if scanned := scan(t, tv, "#tv-code"); scanned != link+"&pad" {
		t.Errorf("the TV's code says %q", scanned)
	}
	for _, length := range []int{1, 100, 180, 500, 1100} {
		text := strings.Repeat("a%20B", length)[:length]
		tv.Run(`const { qrPicture } = await import(document.querySelector("script[src]").src.replace(/common.*/, "export/qr.js"));
			const image = Object.assign(document.querySelector("#tv-code"), { src: qrPicture("` + text + `") });
			await image.decode();`)
		if scanned := scan(t, tv, "#tv-code"); scanned != text {
			t.Errorf("a code of %d bytes says %q", length, scanned)
		}
	}
	tv.Close()

	t.Log("the way home, and the page that plays a file")
	ann.Leave(func() { ann.Click("#leave") })
	ann.Shows("#rooms", "great hall")
	ann.Leave(func() { ann.ChooseFile("#open-replay", harness.ReadFile(t, file)) })
	ann.Until("the recorded match to play", `$(".replay-slider").valueAsNumber > 0 && `+manyColours(".replay canvas"))
	ann.Leave(func() { ann.Click(".brand") })
	ann.Shows("#rooms", "great hall")
}

func TestAnExportLoadsInEveryBrowser(t *testing.T) {
	harness.Slow(t)
	site := startHost(t, httptest.NewServer)
	site.upload(t, harness.StartServer(t, "--allow-origins", site.URL).Origin)
	harness.InEveryBrowser(t, func(t *testing.T, v harness.Visitor) {
		v.Navigate(harness.Named(site.link(t.Name()), "Ann"))
		v.AsPage().PlaysWith("Ann")
	})
}

func TestAnExportedPageComesBackToARestartedServer(t *testing.T) {
	harness.Slow(t)
	site := startHost(t, httptest.NewServer)
	server := harness.StartServer(t, "--allow-origins", site.URL)
	site.upload(t, server.Origin)
	ann := harness.StartChromium(t).Join(site.link("hall"), "Ann")
	server.Kill()
	ann.Shows("#server-note", "out of reach")
	server = harness.StartServer(t, "--addr", server.Addr)
	ann.Shows("#server-note", "--allow-origins "+site.URL)
	server.Kill()
	harness.StartServer(t, "--addr", server.Addr, "--allow-origins", site.URL)
	ann.Until("the server to be back", "s.online")
	harness.StartBot(t, site.link("hall"), "Cog")
	ann.PlaysWith("Ann", "Cog")
}

func TestAnExportedPageSaysWhyItCannotUseItsServer(t *testing.T) {
	harness.Slow(t)
	b := harness.LaunchChromium(t, chromedp.Headless, chromedp.IgnoreCertErrors, chromedp.Flag("host-resolver-rules", "MAP meet.test 127.0.0.1"))
	expect := func(site *staticHost, words string) {
		t.Helper()
		p := b.Open(site.home())
		p.Shows("#trouble", words)
		p.Navigate(harness.Named(site.link("hall"), "Ann"))
		p.Shows("#card-text", words)
	}
	server, site := harness.StartServer(t), startHost(t, httptest.NewServer)
	site.upload(t, server.Origin)
	expect(site, "can add --allow-origins "+site.URL)
	server.Await("origin=" + site.URL)

	dir := t.TempDir()
	harness.Start(t, "export", dir, "--server", server.Origin).Succeed()
	b.Open("file://"+filepath.ToSlash(dir)+"/index.html").Shows("#card-title", "needs a web server")

	secure := startHost(t, httptest.NewTLSServer)
	secure.upload(t, strings.Replace(server.Origin, "127.0.0.1", "meet.test", 1)).Await("will not work on an https site")
	expect(secure, "must export it with an https server")

	old := harness.AwaitServer(harness.Launch(t, exec.Command(harness.ReleaseBinary(t), "--addr", "127.0.0.1:0", "--allow-origins", site.URL)))
	site.upload(t, old.Origin)
	b.Open(harness.Named(site.link("hall"), "Ann")).Shows("#card-text", "too old")
	harness.ExpectOneLine(t, harness.Start(t, "bot", site.link("hall")), 1, "too old")
}
