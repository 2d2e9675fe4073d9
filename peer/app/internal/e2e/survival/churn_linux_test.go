package survival

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"
	"golang.org/x/sync/errgroup"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness/inprocess"
	"github.com/roundtable/roundtable/signaling"
)

func TestFiveHundredJoinsLeaveNothingBehind(t *testing.T) {
	harness.Slow(t)
	used, fresh := startGaugedRoom(t), startGaugedRoom(t)
	files := []int{used.server.openFiles(), used.host.openFiles()}

	watcher := inprocess.Observe(t, used.link)
	host := signaling.ID(watcher.Stats().Host)
	watcher.PlayOn(60) // the host's history of frames fills
	_ = watcher.Leave()

	var startUp []int
	var joins errgroup.Group
	joins.SetLimit(4)
	for i := range 500 {
		if i == 12 { // so that the early heap, like the late one, holds the joins in progress
			startUp = []int{len(used.server.liveHeapMB()), len(used.host.liveHeapMB())}
		}
		joins.Go(func() error {
			if i%2 == 1 {
				return abandonHandshake(t.Context(), used.link, host, stage(i/2)%stages)
			}
			peer, err := inprocess.Join(t.Context(), used.link, "Visitor", true)
			if err != nil {
				return err
			}
			return peer.Leave()
		})
	}
	if err := joins.Wait(); err != nil {
		t.Fatal(err)
	}

	for i, p := range []gauged{used.server, used.host} {
		harness.Eventually(t, "the sockets to be closed", func() bool { return p.openFiles() <= files[i] })
		name, heap := p.Cmd.Args[1], p.liveHeapMB()[startUp[i]:]
		if len(heap) < 6 {
			t.Fatalf("%s collected garbage only %d times", name, len(heap))
		}
		early, late := slices.Min(heap[:len(heap)/3]), slices.Min(heap[len(heap)*2/3:])
		if late > early+1 {
			t.Errorf("%s's live heap grew from %d MB to %d", name, early, late)
		}
		t.Logf("%s: %d open files, and a live heap of %d MB early and %d late", name, files[i], early, late)
	}
	// A ping's goroutine comes and goes, so each server's count is the least that it shows.
	ofFresh := fresh.metric("go_goroutines")
	harness.Eventually(t, "the used server to have no more goroutines than a new one", func() bool {
		ofFresh = min(ofFresh, fresh.metric("go_goroutines"))
		return ofFresh > 0 && used.metric("go_goroutines") <= ofFresh
	})
	if ofFresh, ofUsed := fresh.host.dumpGoroutines(), used.host.dumpGoroutines(); ofFresh == 0 || ofUsed > ofFresh {
		t.Errorf("a new host has %d goroutines, and the used one %d", ofFresh, ofUsed)
	}
}

// A stage is how far a handshake gets.
type stage int

const (
	welcomed stage = iota
	described
	iceConnected
	stages
)

// abandonHandshake offers the host a link, and vanishes at the given stage.
func abandonHandshake(ctx context.Context, link string, host signaling.ID, last stage) error {
	ctx, cancel := context.WithTimeout(ctx, harness.Patience)
	defer cancel()
	client, welcome, err := signaling.Dial(ctx, link, signaling.Hello{Room: "hall", Secret: secretBelow(host), Instance: 1})
	if err != nil {
		return err
	}
	defer client.Close()
	if last == welcomed || !slices.ContainsFunc(welcome.Members, func(m signaling.Member) bool { return m.ID == host }) {
		return nil
	}

	var settings webrtc.SettingEngine
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetIPFilter(net.IP.IsLoopback)
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.LoggerFactory = &logging.DefaultLoggerFactory{}
	connection, err := webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(webrtc.Configuration{})
	if err != nil {
		return err
	}
	defer connection.Close()
	reached, reach := context.WithCancel(ctx)
	defer reach()
	connection.OnICEConnectionStateChange(func(state webrtc.ICEConnectionState) {
		if state == webrtc.ICEConnectionStateConnected {
			reach()
		}
	})
	if _, err := connection.CreateDataChannel("unused", nil); err != nil {
		return err
	}
	offer, err := connection.CreateOffer(nil)
	if err != nil {
		return err
	}
	err = errors.Join(connection.SetLocalDescription(offer), client.Send(host, signaling.Signal{Kind: signaling.KindOffer, SDP: offer.SDP}))
	for err == nil {
		var event signaling.Event
		switch event, err = client.Receive(reached); {
		case event.Type == signaling.TypeLeft && event.ID == host:
			return nil // this many joins a second can take the host over the server's rate limit
		case err != nil, event.From != host:
		case event.Signal.Kind == signaling.KindAnswer && last == described:
			return nil
		case event.Signal.Kind == signaling.KindAnswer:
			err = connection.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: event.Signal.SDP})
		case event.Signal.Kind == signaling.KindCandidate:
			err = connection.AddICECandidate(webrtc.ICECandidateInit{Candidate: event.Signal.Candidate})
		}
	}
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return fmt.Errorf("%v did not reach stage %d, with ICE %v: %w", welcome.ID, last, connection.ICEConnectionState(), err)
}

// secretBelow returns one whose id is below the host's, since of two peers the lower id offers.
func secretBelow(host signaling.ID) string {
	for {
		if secret := rand.Text(); signaling.IDOf(secret) < host {
			return secret
		}
	}
}

// A gauged process collects garbage often, and says each time how much is live.
type gauged struct{ *harness.Process }

type gaugedRoom struct {
	server, host gauged
	link         string
	metric       func(name string) float64 // of the server
}

func startGaugedRoom(t *testing.T) (room gaugedRoom) {
	run := func(args ...string) gauged {
		command := exec.Command(harness.Binary(t), args...)
		command.Env = []string{"GODEBUG=gctrace=1", "GOGC=25"}
		return gauged{harness.Launch(t, command)}
	}
	room.server = run("serve", "--addr", "127.0.0.1:0", "--metrics-addr", "127.0.0.1:0")
	s := harness.AwaitServer(room.server.Process)
	room.link, room.metric = s.Link("hall"), s.Metric
	room.host = run("host", room.link)
	room.host.Await(`(?m)^Ready`)
	return room
}

func (g gauged) openFiles() int {
	files, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", g.Cmd.Process.Pid))
	if err != nil {
		g.T.Fatal(err)
	}
	return len(files)
}

func (g gauged) liveHeapMB() (sizes []int) {
	for _, match := range regexp.MustCompile(`\d+->\d+->(\d+) MB`).FindAllStringSubmatch(g.Stderr.String(), -1) {
		size, _ := strconv.Atoi(match[1])
		sizes = append(sizes, size)
	}
	return sizes
}

// dumpGoroutines has the process print its goroutines and die, and counts those that are not the runtime's.
func (g gauged) dumpGoroutines() int {
	g.Signal(syscall.SIGQUIT)
	g.Wait()
	dump := g.Stderr.String()
	return strings.Count(dump, "\ncreated by ") - strings.Count(dump, "\ncreated by runtime.")
}
