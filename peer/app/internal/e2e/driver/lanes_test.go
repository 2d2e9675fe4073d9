package driver

import (
	"testing"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness/inprocess"
)

func TestLanesCarryABrowsersBigSnapshots(t *testing.T) {
	harness.Slow(t)
	browser := harness.StartChromium(t)
	link := harness.StartServer(t, "--no-forward").Link("lanes")
	ann := browser.NewTab()
	ann.Before(`const { createDataChannel } = RTCPeerConnection.prototype;
		window.links = [], window.lanes = [];
		RTCPeerConnection.prototype.createDataChannel = function (label, options) {
			const channel = createDataChannel.call(this, label, options);
			if (label === "lossy") lanes.push(channel);
			if (label === "lanes") links.push(lanes.pop());
			return channel;
		};`)
	ann.Navigate(harness.Named(link, "Ann"))
	ann.AwaitPlaying()
	bob, bot := browser.Join(link, "Bob"), inprocess.Observe(t, link)
	bot.PlayOn(60)
	if count := harness.Read[int](ann, "lanes.length"); count != 0 {
		t.Fatalf("a game with small snapshots opened %d lanes", count)
	}

	ann.Run(`const { Lanes } = await import("/client/net/lanes.js"), { carrierFor } = Lanes.prototype;
		Lanes.prototype.carrierFor = function () { return carrierFor.call(this, 1000); };`)
	ann.Until("three lanes to each guest", `lanes.filter((lane) => lane.readyState === "open").length === 6`)
	ann.Run(`for (const link of links) link.send = () => {};`)
	before := bob.Status().HostChanges + bot.Stats().HostChanges
	bot.PlayOn(60)
	bob.Advances(1)
	if changes := bob.Status().HostChanges + bot.Stats().HostChanges - before; changes > 0 {
		t.Fatalf("with only the lanes, the guests saw %d changes of host", changes)
	}

	bob.Click("#leave")
	ann.Until("Bob's lanes to close", `lanes.filter((lane) => lane.readyState === "closed").length === 3`)
}
