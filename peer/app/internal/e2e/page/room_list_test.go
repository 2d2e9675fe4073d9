package page

import (
	"fmt"
	"testing"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
	"github.com/roundtable/roundtable/signaling"
)

func TestRoomListCountsWatchersAndOffersToWatchAFullRoom(t *testing.T) {
	b, s := harness.StartChromium(t), harness.StartServer(t)
	for hello, count := range map[signaling.Hello]int{
		{Room: "big hall", Game: "castle"}:             5,
		{Room: "big hall", Watcher: true}:              3,
		{Room: "lounge", Game: "blobs", Watcher: true}: 1,
	} {
		for range count {
			if _, _, err := harness.JoinAsMember(t, s.Origin, hello); err != nil {
				t.Fatal(err)
			}
		}
	}
	home := b.Open(s.Origin)
	home.Shows(`#rooms li:has([aria-label="Join lounge"])`, "Blobs · 0 of 5 players1 watchingJoin")
	home.Shows(`#rooms li:has([aria-label="Watch big hall"])`, "5 of 5 players3 watchingWatch")

	t.Log("the list follows a page's role, which a new socket states again")
	home.Run(`window.welcomes = 0`)
	home.Until("the page's socket", `import("/client/net/signaling.js").then(({ Signaling }) => {
		const hello = () => ({ room: "lounge", secret: "0123456789abcdef", instance: 1, intent: "open", watcher: true });
		return Boolean(window.socket = new Signaling({ hello, message: ({ type }) => (welcomes += type === "welcome"), lost() {} }));
	})`)
	loungeHas := func(players, watchers int) {
		t.Helper()
		home.Until("the counts", fmt.Sprintf(`fetch("/api/rooms").then((r) => r.json()).then((rooms) =>
			rooms.some((room) => room.name === "lounge" && room.players === %d && room.watchers === %d))`, players, watchers))
	}
	loungeHas(0, 2)
	home.Run(`socket.setWatcher(false)`)
	loungeHas(1, 1)
	home.Run(`socket.send({ type: "unknown" })`)
	home.Until("a second welcome", "welcomes === 2")
	loungeHas(1, 1)

	home.Leave(func() { home.Click(`[aria-label="Watch big hall"]`) })
	home.Until("the link for watchers", `performance.getEntriesByType("navigation")[0].name.endsWith("/r/big%20hall?watch")`)
}

func TestALateSuggestionLeavesTheRoomsFieldToWhoeverIsInIt(t *testing.T) {
	b, s := harness.StartChromium(t), harness.StartServer(t)
	p := b.NewTab()
	p.Before(`const realFetch = fetch, held = new Promise((resolve) => (window.release = resolve));
		window.fetch = async (url, options) => {
			if (String(url).includes("room-name")) await held;
			window.listed ||= String(url).includes("api/rooms");
			return realFetch(url, options);
		};`)
	p.Navigate(s.Origin)
	p.Click("#room")
	p.Run("release()")
	p.Until("the list of rooms, which follows the suggestion", "window.listed")
	if got := harness.Read[string](p, `document.querySelector("#room").value`); got != "" {
		t.Errorf("the field was filled with %q", got)
	}
}
