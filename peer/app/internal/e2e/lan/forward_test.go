package lan

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"testing"

	"github.com/chromedp/chromedp"
	"golang.org/x/image/colornames"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness/roam"
)

// dropUDPHere drops all UDP that reaches the test's own machine, from itself too.
func dropUDPHere(t testing.TB) {
	t.Helper()
	harness.Launch(t, exec.Command("nft", "table inet noudp { chain in { type filter hook input priority 0; "+harness.AllUDP+" drop; }; }")).Succeed()
	t.Cleanup(func() { _ = exec.Command("nft", "delete table inet noudp").Run() }) // at worst the next test says so
}

func TestLANEveryBrowserAndABotFinishARoundWithNoUDP(t *testing.T) {
	levels := t.TempDir()
	harness.Pen("pen.tmx", "Pen", 14, 6, colornames.Black).Write(t, levels) // so small that a bot soon wins its round
	link := harness.StartLANServer(t, "--levels", levels).Link("walled")
	dropUDPHere(t)
	harness.Left.Drop(t, harness.AllUDP)
	harness.Right.Drop(t, harness.AllUDP)
	fox, kit := harness.StartFirefox(t), harness.StartWebKit(t)
	chrome := harness.Left.Chromium(t).Join(link, "Chrome")
	bot := harness.Right.Bot(t, link, "Go")
	fox.Join(link, "Fox")
	kit.Join(link, "Kit")
	pages := []*harness.Page{chrome.AsPage(), fox.AsPage(), kit.AsPage()}
	chrome.Say("marker")
	for _, p := range pages {
		p.PlaysWith("Chrome", "Fox", "Go", "Kit")
		p.Takes("server")
		p.Shows("#players .relayed", "relayed")
		p.Shows("#chat-lines", "marker")
	}
	harness.ExpectKeysMove(t, kit, fox)
	harness.ExpectKeysMove(t, fox, chrome)

	chrome.Choose("#choose-level", "Pen")
	for _, p := range pages {
		p.Until("the new round", `s.phase === "playing" && s.level === "pen"`)
	}
	before := fox.Status()
	chrome.Do(chromedp.Reload())
	for _, p := range pages {
		harness.ExpectSameMatch(p, before.Tick)
		p.PlaysWith("Chrome", "Fox", "Go", "Kit")
	}
	harness.ExpectKeysMove(t, chrome, kit)

	// A round lasts three minutes at most. Each wait for it is short, so that a stall is seen at once.
	const won = `.chat.some((line) => line.text.endsWith("wins the castle"))`
	for !harness.Read[bool](fox, "roundtable.status()"+won) {
		fox.Until("the round to go on", fmt.Sprint("s"+won+" || s.tick > ", fox.Status().Tick+300))
		if tick := fox.Status().Tick; tick > before.Tick+200*60 {
			t.Fatalf("no one has won by tick %d", tick)
		}
	}
	for _, p := range pages {
		p.Until("the result", "s"+won)
	}
	report := bot.Finish()
	t.Logf("the bot has %+v", report)
	if report.Path != "server" || report.HostChanges == 0 {
		t.Error("the bot had a link, or saw no change of host")
	}
}

func TestLANTheServerTakesOverFromALinkAndGivesItBack(t *testing.T) {
	link := harness.StartLANServer(t).Link("flaky")
	ann, bob := harness.Left.Chromium(t).Join(link, "Ann"), harness.Right.Chromium(t).Join(link, "Bob")
	cog := harness.Right.Bot(t, link, "Cog")
	relayed := func(count int) {
		t.Helper()
		ann.Until(fmt.Sprint(count, " relayed players"), fmt.Sprint(`document.querySelectorAll("#players .relayed").length === `, count))
		ann.PlaysWith("Ann", "Bob", "Cog")
	}
	relayed(0)
	for _, fault := range []string{harness.AllUDP, "ip saddr 10.77.0.2 " + harness.AllUDP} { // both ways, and then one
		mend := harness.Right.Drop(t, fault)
		relayed(2)
		bob.Takes("server")
		harness.ExpectKeysMove(t, bob, ann)
		mend()
		relayed(0)
		bob.Takes("direct")
	}
	page, bot := bob.Status(), cog.Finish()
	t.Logf("the longest gap was %v ms for the page and %v ms for the bot", page.LongestGapMs, bot.LongestGapMs)
	if page.HostChanges+bot.HostChanges > 0 || bot.Path != "direct" {
		t.Errorf("the page has %+v, and the bot %+v", page.BotReport, bot)
	}
}

// As with Docker's -p 9000:8034, or an HTTP tunnel: one TCP port, with another number, is all that there is.
func TestLANOneForwardedPortIsEnough(t *testing.T) {
	s := harness.StartLANServer(t)
	listener, err := net.Listen("tcp", os.Getenv("ROUNDTABLE_LAN")+":0")
	if err != nil {
		t.Fatal(err)
	}
	tunnel := &http.Server{Handler: &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(&url.URL{Scheme: "http", Host: s.Addr}) // with the Host header changed, as some tunnels do
		r.SetXForwarded()
	}}}
	go func() { _ = tunnel.Serve(listener) }() // ends with Close
	defer tunnel.Close()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	for _, m := range []harness.Machine{harness.Left, harness.Right} {
		m.Drop(t, fmt.Sprintf("th sport != { 1, %[1]s } th dport != { 1, %[1]s }", port)) // nft would merge two plain comparisons
	}

	link := "http://" + listener.Addr().String() + "/r/tunnel"
	ann := harness.Left.Chromium(t).Join(link, "Ann")
	cog := harness.Right.Bot(t, link, "Cog")
	ann.PlaysWith("Ann", "Cog")
	ann.Click("#invite")
	if shared, report := harness.Read[string](ann, `document.querySelector("#link").value`), cog.Finish(); shared != link || report.Path != "server" {
		t.Errorf("the link to share is %s, and the bot has %+v", shared, report)
	}
}

func TestLANPlayGoesOnAtANewAddress(t *testing.T) {
	for _, kind := range []string{"Chromium", "Go"} {
		t.Run(kind, func(t *testing.T) {
			moves := 0
			times := roam.Measure(t, kind, func() bool { moves++; return moves == 1 })
			// Without the check of its socket, a peer would wait for the server's silence to last this long.
			if t.Logf("back after %v ms", times[0]); times[0] > 5000 {
				t.Error("the peer waited for its old socket to time out")
			}
		})
	}
}
