package signaling

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// scripted is a server that answers a hello with reply, if any, and then nothing.
func scripted(t *testing.T, reply string, lastHeard func()) string {
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := upgrader.Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer conn.Close()
		for _, _, err = conn.ReadMessage(); err == nil; _, _, err = conn.ReadMessage() {
			if reply != "" {
				rawClient{conn, t}.say(reply)
			}
			lastHeard()
		}
	}))
	t.Cleanup(web.Close)
	return web.URL
}

func TestDialErrorsNameTheCause(t *testing.T) {
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	garbled := scripted(t, "<html>", func() {})
	gone := httptest.NewServer(http.NotFoundHandler())
	gone.Close()
	for server, want := range map[string]string{
		"den":              "is not a link",
		"ftp://host/r/den": "is not a link",
		gone.URL:           "cannot reach the server at 127.0.0.1",
		other.URL:          "HTTP status 404",
		garbled:            "not in Roundtable's protocol",
	} {
		if _, _, err := Dial(t.Context(), server, helloOf("ann", "den")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", server, err, want)
		}
	}
}

func TestDialEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if _, _, err := Dial(ctx, scripted(t, "", cancel), helloOf("ann", "den")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestClientOutlivesItsDialContextAndEndsWithClose(t *testing.T) {
	s := start(t, Options{})
	ctx, cancel := context.WithCancel(t.Context())
	client, welcome, err := Dial(ctx, s.url+"/r/den?name=Ann", helloOf("ann", "den"))
	cancel()
	if err != nil {
		t.Fatal(err)
	}
	ann := &testClient{client, welcome, t}
	ann.expect(TypeJoined, s.join("bob", "den").ID)
	ann.Close()
	ann.Close()
	if _, err := ann.next(); !errors.Is(err, net.ErrClosed) {
		t.Errorf("Receive after Close: %v", err)
	}
	if ann.Describe("tag") == nil {
		t.Error("Describe after Close did not fail")
	}
}

func TestClientNoticesASilentServer(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for seconds of real time")
	}
	t.Parallel()
	const silence = 2 * time.Second // on a busy machine the welcome, too, must come within it
	server := scripted(t, `{"type":"welcome"}`, func() {})
	client, welcome, err := dial(t.Context(), server, helloOf("ann", "den"), silence)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	if err := (&testClient{client, welcome, t}).end(); !strings.Contains(err.Error(), "i/o timeout") {
		t.Errorf("got %v", err)
	}
}

func TestClientThatOnlySendsStillHearsPings(t *testing.T) {
	options := Options{timing: defaultTiming}
	options.timing.ping = 100 * time.Millisecond
	c := start(t, options).joinRaw(helloOf("ann", "den"))
	pinged := false
	c.SetPingHandler(func(string) error { pinged = true; return nil })
	eventually(t, "a ping comes", func() bool {
		c.say(`{"type":"ping"}`)
		c.hear()
		return pinged
	})
}

// Close must not hang up while the server has yet to read the goodbye, whatever else arrives meanwhile.
func TestCloseReadsOnUntilTheServerConfirms(t *testing.T) {
	heard := make(chan error, 1)
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := upgrader.Upgrade(w, r, nil)
		if err != nil {
			heard <- err
			return
		}
		defer conn.Close()
		server := rawClient{conn, t}
		server.hear()
		server.say(`{"type":"welcome"}`)
		conn.SetCloseHandler(func(int, string) error { return nil })
		if _, _, err = conn.ReadMessage(); !websocket.IsCloseError(err, websocket.CloseNormalClosure) {
			heard <- fmt.Errorf("got %w, want a goodbye", err)
			return
		}
		for range 1000 { // more events than the client holds
			if err = conn.WriteJSON(leftMessage{TypeLeft, 1}); err != nil {
				break
			}
		}
		heard <- err
	}))
	defer web.Close()
	client, _, err := Dial(t.Context(), web.URL, helloOf("ann", "den"))
	if err != nil {
		t.Fatal(err)
	}
	began := time.Now()
	client.Close()
	if err := <-heard; err != nil && time.Since(began) < goodbyeTimeout {
		t.Error(err)
	}
}

func TestCloseGivesUpOnAServerThatDoesNotConfirm(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for a second of real time")
	}
	t.Parallel()
	stalled, resume := make(chan struct{}), make(chan struct{})
	defer close(resume)
	server := scripted(t, `{"type":"welcome"}`, func() { close(stalled); <-resume })
	client, welcome, err := dial(t.Context(), server, helloOf("ann", "den"), time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	<-stalled
	client.Close()
	if err := (&testClient{client, welcome, t}).end(); !errors.Is(err, net.ErrClosed) {
		t.Errorf("got %v", err)
	}
}
