package signaling

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"github.com/roundtable/roundtable/signaling/internal/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience bounds every wait. It is met only when a test fails.
const patience = 20 * time.Second

type testServer struct {
	*Server
	t   testing.TB
	url string
}

func start(t testing.TB, options Options) *testServer {
	t.Helper()
	server := NewServer(options)
	mux := http.NewServeMux()
	mux.Handle(Path, server)
	mux.HandleFunc("/rooms", server.ServeRooms)
	web := httptest.NewServer(mux)
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		if err := server.Shutdown(ctx); err != nil {
			t.Errorf("Shutdown: %v", err)
		}
		web.Close()
	})
	return &testServer{server, t, web.URL}
}

func helloOf(name, room string) Hello {
	return Hello{Room: room, Secret: "the secret of player " + name, Instance: 1}
}

func idOf(name string) ID { return IDOf(helloOf(name, "").Secret) }

type testClient struct {
	*Client
	Welcome
	t testing.TB
}

func (s *testServer) try(hello Hello) (*testClient, error) {
	client, welcome, err := Dial(s.t.Context(), s.url, hello)
	if err != nil {
		return nil, err
	}
	s.t.Cleanup(client.Close)
	return &testClient{client, welcome, s.t}, nil
}

func (s *testServer) enter(hello Hello) *testClient {
	s.t.Helper()
	client, err := s.try(hello)
	if err != nil {
		s.t.Fatalf("joining %q: %v", hello.Room, err)
	}
	return client
}

func (s *testServer) join(name, room string) *testClient {
	s.t.Helper()
	return s.enter(helloOf(name, room))
}

func (s *testServer) refuses(hello Hello, want *Refusal) {
	s.t.Helper()
	_, err := s.try(hello)
	wantRefusal(s.t, err, want)
}

func wantRefusal(t testing.TB, err error, want *Refusal) {
	t.Helper()
	if got, ok := errors.AsType[*Refusal](err); !ok || *got != *want {
		t.Fatalf("got %v, want the refusal %q", err, want)
	}
}

func (s *testServer) rooms() []Listing {
	s.t.Helper()
	response, err := http.Get(s.url + "/rooms")
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	var rooms []Listing
	if err := json.NewDecoder(response.Body).Decode(&rooms); err != nil || rooms == nil {
		s.t.Fatalf("room list: %v, %v", rooms, err)
	}
	return rooms
}

func (c *testClient) next() (Event, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return c.Receive(ctx)
}

// expect fails unless the very next event is of that type and about that peer.
func (c *testClient) expect(kind string, who ID) Event {
	c.t.Helper()
	event, err := c.next()
	if err != nil || event.Type != kind || (event.ID != who && event.From != who) {
		c.t.Fatalf("got %+v, %v; want %s of %v", event, err, kind, who)
	}
	return event
}

// end skips events and returns the error that ends the connection.
func (c *testClient) end() error {
	for {
		if _, err := c.next(); err != nil {
			return err
		}
	}
}

func (c *testClient) offer(to ID, sdp string) {
	c.t.Helper()
	if err := c.Send(to, Signal{Link: 1, Kind: KindOffer, SDP: sdp}); err != nil {
		c.t.Fatal(err)
	}
}

// rawClient speaks the protocol as text, as a page does. It answers pings only
// while it reads.
type rawClient struct {
	*websocket.Conn
	t testing.TB
}

func (s *testServer) connect(header http.Header) rawClient {
	s.t.Helper()
	conn, _, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(s.url, "http")+Path, header)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { conn.Close() })
	return rawClient{conn, s.t}
}

func (s *testServer) joinRaw(hello Hello) rawClient {
	s.t.Helper()
	c := s.connect(nil)
	if _, err := c.hello(hello); err != nil {
		s.t.Fatal(err)
	}
	return c
}

func (c rawClient) hello(hello Hello) (Welcome, error) {
	c.t.Helper()
	c.say(string(encode(helloMessage{typeHello, Protocol, hello})))
	return decodeWelcome([]byte(c.hear()))
}

func (c rawClient) say(text string) {
	c.t.Helper()
	if err := c.WriteMessage(websocket.TextMessage, []byte(text)); err != nil {
		c.t.Fatal(err)
	}
}

func (c rawClient) hear() string {
	c.t.Helper()
	_ = c.SetReadDeadline(time.Now().Add(patience))
	_, data, err := c.ReadMessage()
	if err != nil {
		c.t.Fatal(err)
	}
	return string(data)
}

// refusal skips messages up to the refusal, and hangs up.
func (c rawClient) refusal() error {
	c.t.Helper()
	defer c.Close()
	for {
		if _, err := decodeType([]byte(c.hear())); err != nil {
			return err
		}
	}
}

func signalText(to ID, payload string) string {
	return signalToHead + to.String() + payloadHead + payload + "}"
}

var eventually = testkit.Eventually
