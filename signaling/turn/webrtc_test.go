package turn

import (
	"net"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/webrtc/v4"

	"github.com/roundtable/roundtable/signaling"
	"github.com/roundtable/roundtable/signaling/internal/testkit"
)

// link sends a message between two WebRTC peers that may use only the relay, each
// by the URL with the given ending.
func link(t *testing.T, source signaling.ICESource, annWay, bobWay string) {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	newPeer := func(id signaling.ID, way string) *webrtc.PeerConnection {
		server := source("127.0.0.1", id)
		urls := slices.DeleteFunc(slices.Clone(server.URLs), func(url string) bool { return !strings.HasSuffix(url, way) })
		settings := webrtc.SettingEngine{LoggerFactory: quiet}
		settings.SetRelayAcceptanceMinWait(0)
		settings.SetIncludeLoopbackCandidate(true)
		settings.SetIPFilter(net.IP.IsLoopback)
		settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
		peer, err := webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(webrtc.Configuration{
			ICEServers:         []webrtc.ICEServer{{URLs: urls, Username: server.Username, Credential: server.Credential}},
			ICETransportPolicy: webrtc.ICETransportPolicyRelay,
		})
		check(err)
		return peer
	}
	tell := func(from, to *webrtc.PeerConnection, description webrtc.SessionDescription, err error) {
		check(err)
		gathered := webrtc.GatheringCompletePromise(from)
		check(from.SetLocalDescription(description))
		<-gathered
		check(to.SetRemoteDescription(*from.LocalDescription()))
	}

	ann, bob := newPeer(1, annWay), newPeer(2, bobWay)
	defer ann.Close()
	defer bob.Close()
	heard := make(chan string, 1)
	bob.OnDataChannel(func(channel *webrtc.DataChannel) {
		channel.OnMessage(func(message webrtc.DataChannelMessage) { heard <- string(message.Data) })
	})
	channel, err := ann.CreateDataChannel("game", nil)
	check(err)
	keyframe := strings.Repeat("state", 4000)
	channel.OnOpen(func() { _ = channel.SendText(keyframe) })
	offer, err := ann.CreateOffer(nil)
	tell(ann, bob, offer, err)
	answer, err := bob.CreateAnswer(nil)
	tell(bob, ann, answer, err)
	select {
	case got := <-heard:
		if got != keyframe {
			t.Errorf("got %d bytes that differ from the %d sent", len(got), len(keyframe))
		}
	case <-time.After(patience):
		t.Fatal("no message came through the relay")
	}
}

func TestPeersLinkThroughTheRelay(t *testing.T) {
	s := start(t, Options{})
	link(t, s.ICE, "transport=udp", "transport=udp")
	link(t, s.ICE, "transport=udp", "transport=tcp")
	eventually(t, "the allocations are given back", func() bool { return s.Stats().Allocations == 0 })
	if relayed := s.Stats().RelayedBytes; relayed < 40000 {
		t.Errorf("only %d bytes were relayed", relayed)
	}
}

func TestCoturnAcceptsOurCredentials(t *testing.T) {
	if testing.Short() {
		t.Skip("-short uses no coturn")
	}
	t.Parallel()
	address := testkit.FreeAddress(t).String()
	_, port, _ := net.SplitHostPort(address)
	dir := t.TempDir()
	testkit.Start(t, "turnserver", "-n", "--no-cli", "--no-tls", "--no-dtls", "--allow-loopback-peers",
		"--listening-ip=127.0.0.1", "--relay-ip=127.0.0.1", "--listening-port="+port,
		"--realm=test", "--use-auth-secret", "--static-auth-secret=sesame",
		"--log-file=stdout", "--pidfile="+filepath.Join(dir, "pid"), "--db="+filepath.Join(dir, "db"))
	eventually(t, "coturn listens", func() bool {
		conn, err := net.Dial("tcp", address)
		if err == nil {
			conn.Close()
		}
		return err == nil
	})
	urls := []string{"turn:" + address, "turn:" + address + "?transport=tcp"}
	source, err := Outside(urls, "sesame")
	if err != nil {
		t.Fatal(err)
	}
	link(t, source, port, "transport=tcp")
	outlivesItsCredentials(t, urls, "sesame")
}
