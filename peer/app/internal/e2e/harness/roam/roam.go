// Package roam times a guest's return to its match after its machine changes address.
package roam

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness/inprocess"
)

// A roamer is the test's own machine, changing between two addresses while the server is on the left.
type roamer struct {
	t        testing.TB
	from, to string
	link     string
}

func newRoamer(t testing.TB) *roamer {
	address := os.Getenv("ROUNDTABLE_LAN")
	if address == "" {
		t.Skip("scripts/lan runs this")
	}
	r := &roamer{t: t, from: address, to: "10.77.0.99"}
	r.link = harness.AwaitServer(harness.Left.Start(t, "serve", "--addr", "10.77.0.2:8034")).Link("roam")
	t.Cleanup(func() {
		if r.from != address {
			r.move()
		}
	})
	return r
}

func (r *roamer) move() {
	change := exec.Command("ip", "-batch", "-")
	change.Stdin = strings.NewReader("addr del " + r.from + "/24 dev lan\naddr add " + r.to + "/24 dev lan\n")
	if output, err := change.CombinedOutput(); err != nil {
		r.t.Fatalf("%v: %s", err, output)
	}
	r.from, r.to = r.to, r.from
}

// recovery moves, and returns how long a guest takes to get snapshots again.
func (r *roamer) recovery(status func() harness.BotReport) time.Duration {
	r.move()
	start, before := time.Now(), status().Snapshots
	harness.Eventually(r.t, "snapshots at the new address", func() bool { return status().Snapshots > before+5 })
	return time.Since(start)
}

// roamers join a room from the test's own machine, and return their figures.
var roamers = map[string]func(t testing.TB, link string) func() harness.BotReport{
	"Chromium": func(t testing.TB, link string) func() harness.BotReport {
		p := harness.LaunchChromium(t, chromedp.Headless).Join(link, "Roamer")
		return func() harness.BotReport { return p.Status().BotReport }
	},
	"Firefox": func(t testing.TB, link string) func() harness.BotReport {
		f := harness.StartFirefox(t)
		f.Join(link, "Roamer")
		return func() harness.BotReport { return f.Status().BotReport }
	},
	"WebKit": func(t testing.TB, link string) func() harness.BotReport {
		w := harness.StartWebKit(t)
		w.Join(link, "Roamer")
		return func() harness.BotReport { return w.Status().BotReport }
	},
	"Go": func(t testing.TB, link string) func() harness.BotReport {
		o := inprocess.ObserveOverLAN(t, link)
		return func() harness.BotReport {
			stats := o.Stats()
			return harness.BotReport{Seat: stats.Seat, Snapshots: stats.Snapshots, Path: stats.Path.String()}
		}
	},
}

// Measure seats a guest of that kind (Chromium, Firefox, WebKit or Go) on the test's own machine. While again
// returns true, it changes the machine's address and times the guest's return to the match.
func Measure(t testing.TB, kind string, again func() bool) (milliseconds []float64) {
	r := newRoamer(t)
	harness.Right.Bot(t, r.link, "Cog", "--count", "2").Await(`(?s)(?:msg=playing.*){2}`)
	status := roamers[kind](t, r.link)
	settle := func() {
		harness.Eventually(t, "a direct path", func() bool { return kind == "WebKit" || status().Path == "direct" })
		goal := status().Snapshots + 120
		harness.Eventually(t, "play", func() bool { return status().Snapshots > goal })
	}
	for settle(); again(); settle() {
		milliseconds = append(milliseconds, float64(r.recovery(status).Milliseconds()))
	}
	if seat := status().Seat; seat != 2 {
		t.Errorf("the seat is %d now", seat)
	}
	return milliseconds
}
