package page

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness/inprocess"
)

// watchConnections lists the page's hellos and its links. The test ends a head start itself, with expire.
const watchConnections = `window.hellos = []; window.links = new Set();
	const { send } = WebSocket.prototype, { setLocalDescription } = RTCPeerConnection.prototype, later = setTimeout;
	WebSocket.prototype.send = function (message) {
		if (String(message).includes('"hello"')) hellos.push(this);
		send.call(this, message);
	};
	RTCPeerConnection.prototype.setLocalDescription = function () {
		links.add(this);
		return setLocalDescription.call(this);
	};
	setTimeout = (action, ms, ...rest) => (ms === 2500 ? void (window.expire = action) : later(action, ms, ...rest));`

// heldAtTheEnd sends all but the last of a file, and the rest once released is closed.
func heldAtTheEnd(released <-chan struct{}) fault {
	return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		whole := httptest.NewRecorder()
		server.ServeHTTP(whole, r)
		maps.Copy(w.Header(), whole.Header())
		_, _ = w.Write(whole.Body.Next(whole.Body.Len() - 1000)) // the page shows what came of it
		_ = http.NewResponseController(w).Flush()
		select {
		case <-released:
			_, _ = w.Write(whole.Body.Bytes())
		case <-r.Context().Done():
		}
	}
}

func TestAPageOpensItsLinksWhileTheBundleComesAndNoOneSeesIt(t *testing.T) {
	harness.Slow(t)
	b, s := harness.StartChromium(t), harness.StartServer(t)
	for _, c := range []struct {
		room, name string
		meanwhile  func(*harness.Tab)
		hellos     int
	}{
		{"kept", "Ann", func(*harness.Tab) {}, 1},
		{"expired", "Ann", func(p *harness.Tab) {
			p.Run("expire()")
			p.Until("the page to leave the room", "hellos[0].readyState === WebSocket.CLOSED")
		}, 2},
		{"misnamed", strings.Repeat("Ann", 20), func(*harness.Tab) {}, 2},
	} {
		t.Run(c.room, func(t *testing.T) {
			harness.StartHost(t, s.Link(c.room))
			observer, released := inprocess.Observe(t, s.Link(c.room)), make(chan struct{})
			proxy, p := startFaultyProxy(t, s).spoil("/game.wasm", 1, heldAtTheEnd(released)), b.For(t).NewTab()
			p.Before(watchConnections)
			p.Navigate(proxy.origin + "/r/" + c.room)
			p.Fill("#answer", c.name)
			p.Until("most of the bundle", `$("#progress").value > 0.9`)
			if harness.Read[int](p, "hellos.length") != 0 {
				t.Error("the page entered the room before it had a name")
			}
			p.Click("#card-submit")
			p.Shows("#progress", "")
			p.Until("two links", `[...links].filter((link) => link.connectionState === "connected").length === 2`)
			observer.PlayOn(10)
			if status := observer.Status(); len(status.Players) != 1 || len(status.Watchers) != 0 {
				t.Errorf("the room shows a page that cannot play yet: %+v", status)
			}

			c.meanwhile(p)
			close(released)
			if c.name != "Ann" {
				p.Shows("#card-error", "24")
				p.Submit("#answer", "Ann")
			}
			p.PlaysWith("Ann", "Observer")
			p.Takes("direct")
			if got := harness.Read[int](p, "hellos.length"); got != c.hellos {
				t.Errorf("the page said hello %d times, want %d", got, c.hellos)
			}
			if c.hellos == 1 && harness.Read[bool](p, `[...links].slice(0, 2).some((link) => link.connectionState === "closed")`) {
				t.Error("the page replaced a link that it had opened ahead")
			}
		})
	}
}
