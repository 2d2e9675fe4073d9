package page

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

// listRequests notes each address that the page fetches, and those that came before its first frame.
const listRequests = `window.requests = [];
	const { fetch: realFetch } = window;
	window.fetch = (url, options) => (requests.push(String(url)), realFetch(url, options));
	new MutationObserver(() => {
		if (document.querySelector(".screen-root")?.hidden === false) window.beforeFrame ??= [...requests];
	}).observe(document, { subtree: true, attributeFilter: ["hidden"] });`

func TestAPageFetchesTheRoomsLevelAndPicturesButNoSoundWhileANameIsTyped(t *testing.T) {
	b, s := harness.StartChromium(t), harness.StartServer(t)
	for _, game := range []string{"castle", "treasure"} { // one has levels, and the other is not the default
		t.Run(game, func(t *testing.T) {
			harness.StartHost(t, s.Link(game), "--game", game)
			p := b.For(t).NewTab(chromedp.WithNewBrowserContext())
			p.Before(listRequests)
			p.Navigate(s.Link(game))
			p.Fill("#answer", "Ann") // the click allows sound
			p.Until("a picture of the room's game", `requests.some((url) => /assets.`+game+`.*as=picture/.test(url))`)
			if stored := harness.Read[[]string](p, `Object.keys(localStorage)`); len(stored) > 0 {
				t.Errorf("the rehearsal stored %v", stored)
			}

			p.Click("#card-submit")
			p.Until("a sound", `window.beforeFrame && requests.some((url) => url.includes("as=sound"))`)
			pictures := harness.Read[[]string](p, `requests.filter((url) => url.includes("as=picture")).sort()`)
			if len(slices.Compact(slices.Clone(pictures))) != len(pictures) {
				t.Errorf("a picture was fetched twice: %v", pictures)
			}
			if needless := harness.Read[[]string](p, `beforeFrame.filter((url) => /as=sound|levels.*v=/.test(url))`); len(needless) > 0 {
				t.Errorf("the first frame waited for %v", needless)
			}
		})
	}
}
