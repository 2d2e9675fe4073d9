package survival

import (
	"testing"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

// watchOwnPlayer fills the page's array "drawn" with its own player's place in each frame, and the newest tick from a host.
const watchOwnPlayer = `const { Core } = await import("/client/room/core.js"), { draw } = Core.prototype;
	window.drawn = [];
	Core.prototype.draw = function (frameAt) {
		const list = draw.call(this, frameAt), { seat, roster } = this.call.status();
		drawn.push({ x: roster.find((p) => p.seat === seat).x, tick: this.call.stats().tick });
		return list;
	};`

func TestBrowserPlayersRunOnAsTheirHostIsKilled(t *testing.T) {
	harness.Slow(t)
	b, link := harness.StartChromium(t), harness.StartServer(t).Link("running")
	host := harness.StartHost(t, link, "--game", "builder") // in which nothing pushes a player
	guests := []*harness.Tab{b.Join(link, "Ann"), b.Join(link, "Bob")}
	for _, p := range guests {
		p.PlaysWith("Ann", "Bob")
		p.Until("the headless host to host", "s.headlessHost")
	}
	for _, p := range guests {
		p.Run(watchOwnPlayer)
		p.Until("the player to be drawn", "drawn.length > 0")
	}
	ways := make([]float64, len(guests))
	for i, p := range guests { // each runs toward the further wall
		key, way := "KeyD", 1.0
		if harness.Read[bool](p, "drawn[0].x > 400") {
			key, way = "KeyA", -1
		}
		ways[i] = way
		p.Hold(key)
	}
	for _, p := range guests {
		p.Until("the player to run", "Math.abs(drawn.at(-1).x - drawn[0].x) > 10")
	}
	host.Kill()

	for g, p := range guests { // one succeeds the host, and the other follows that one
		p.Until("another host", `s.phase === "playing" && s.roster.some((p) => p.isHost)`)
		p.Advances(30)
		frames := harness.Read[[]struct {
			X    float64
			Tick int
		}](p, "drawn")
		firstX, ranWithNoHost := map[int]float64{}, 0.0
		for i, frame := range frames {
			if i > 0 && ways[g]*(frame.X-frames[i-1].X) < 0 {
				t.Errorf("%s moved back from %.2f to %.2f at tick %d", p.Status().Name, frames[i-1].X, frame.X, frame.Tick)
			}
			if _, ok := firstX[frame.Tick]; !ok {
				firstX[frame.Tick] = frame.X
			}
			ranWithNoHost = max(ranWithNoHost, ways[g]*(frame.X-firstX[frame.Tick]))
		}
		if ranWithNoHost < 20 {
			t.Errorf("%s ran only %.0f px while no tick came", p.Status().Name, ranWithNoHost)
		}
	}
}
