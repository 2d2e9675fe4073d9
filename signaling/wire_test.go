package signaling

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
)

// The page depends on these exact shapes.
func TestWireFormat(t *testing.T) {
	s := start(t, Options{})
	hears := func(c rawClient, want string) {
		t.Helper()
		if got := c.hear(); got != want {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
	}
	// The ids are from `printf aaaaaaaaaaaaaaaa | sha256sum`, and the same with b.
	ann, bob := s.connect(nil), s.connect(nil)
	ann.say(`{"type":"hello","protocol":1,"room":" Den ","secret":"aaaaaaaaaaaaaaaa","instance":4294967295,"game":"tag","new":1}`)
	hears(ann, `{"type":"welcome","id":"0c0beacef8877bbf","room":"den","game":"tag","locked":false,"unlisted":false,"members":[],"iceServers":[]}`)
	bob.say(`{"type":"hello","protocol":1,"room":"DEN","secret":"bbbbbbbbbbbbbbbb","instance":7,"headless":true,"game":"castle"}`)
	hears(bob, `{"type":"welcome","id":"2e61afd25d3ca76a","room":"den","game":"tag","locked":false,"unlisted":false,`+
		`"members":[{"id":"0c0beacef8877bbf","instance":4294967295,"headless":false}],"iceServers":[]}`)
	hears(ann, `{"type":"joined","id":"2e61afd25d3ca76a","instance":7,"headless":true}`)

	ann.say(`{"type":"signal","to":"2e61afd25d3ca76a","payload":{"any":["<thing>"]}}`)
	hears(bob, `{"type":"signal","from":"0c0beacef8877bbf","payload":{"any":["<thing>"]}}`)
	bob.say(`{ "payload": 5, "to": "0c0beacef8877bbf", "type": "signal" }`)
	hears(ann, `{"type":"signal","from":"2e61afd25d3ca76a","payload":5}`)

	ann.say(`{"type":"ping"}`)
	hears(ann, `{"type":"pong"}`)
	bob.Close()
	hears(ann, `{"type":"left","id":"2e61afd25d3ca76a"}`)
	ann.say(`{"type":"dance"}`)
	hears(ann, `{"type":"error","code":"bad-message","message":"unknown message type","retry":false}`)
	if _, _, err := ann.ReadMessage(); !websocket.IsCloseError(err, websocket.CloseNormalClosure) {
		t.Fatalf("after the error: %v, want a close frame", err)
	}
}

func TestBadHelloNamesItsCause(t *testing.T) {
	s := start(t, Options{})
	const good = `{"type":"hello","protocol":1,"room":"den","secret":"0123456789abcdef","instance":1`
	for text, want := range map[string]string{
		`hello`:           "JSON object",
		`{"type":"ping"}`: "must be a hello",
		`{"type":"hello","protocol":2,"room":{"new":"shape"}}`:   "another version",
		good + `,"secret":"short"}`:                              "a secret has 16 to 256 bytes",
		good + `,"instance":0}`:                                  "instance cannot be zero",
		good + `,"instance":-1}`:                                 "JSON object",
		good + `,"room":"  "}`:                                   "room name cannot be blank",
		good + `,"game":"a\u001b[2J"}`:                           "game's name",
		good + `,"password":"` + strings.Repeat("x", 129) + `"}`: "password has at most 128",
	} {
		c := s.connect(nil)
		c.say(text)
		if err := c.refusal(); !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q, want %q", text, err, want)
		}
	}
	if rooms := s.rooms(); len(rooms) != 0 {
		t.Errorf("refused clients opened %v", rooms)
	}
}

func TestMalformedMessageEndsOnlyItsSender(t *testing.T) {
	s := start(t, Options{})
	ann := s.join("ann", "den")
	for _, text := range []string{
		``, `null`, `[]`, `{"type":7}`, `{"type":"hello"}`, `{"type":"left","id":"0000000000000001"}`,
		`{"type":"signal","payload":1}`,
		`{"type":"signal","to":"ann","payload":1}`,
		`{"type":"signal","to":"` + ann.ID.String() + `"}`,
		`{"type":"describe","game":"` + strings.Repeat("x", 65) + `"}`,
		signalText(ann.ID, `{"cut":`),
		signalText(ann.ID, `1}{"type":"left"`),
		signalText(ann.ID, "\"\xff\""),
	} {
		bob := s.joinRaw(helloOf("bob", "den"))
		bob.say(text)
		if got, ok := errors.AsType[*Refusal](bob.refusal()); !ok || got.Code != CodeBadMessage {
			t.Errorf("%q: got %+v", text, got)
		}
		ann.expect(TypeJoined, idOf("bob"))
		ann.expect(TypeLeft, idOf("bob"))
	}
}

func TestPayloadOfAnotherShapeDoesNotEndItsReceiver(t *testing.T) {
	s := start(t, Options{})
	ann := s.join("ann", "den")
	bob := s.joinRaw(helloOf("bob", "den"))
	deepest := (maxMessage - len(signalText(ann.ID, ""))) / 2
	bob.say(signalText(ann.ID, `"text"`))
	bob.say(signalText(ann.ID, `{"link":-1}`))
	bob.say(signalText(ann.ID, strings.Repeat("[", deepest)+strings.Repeat("]", deepest)))
	bob.say(signalText(ann.ID, `{"link":9,"kind":"candidate","candidate":"c"}`))
	ann.expect(TypeJoined, idOf("bob"))
	if got := ann.expect(TypeSignal, idOf("bob")).Signal; got != (Signal{Link: 9, Kind: KindCandidate, Candidate: "c"}) {
		t.Errorf("got %+v", got)
	}
}

func TestSenderCannotBeForged(t *testing.T) {
	s := start(t, Options{})
	ann := s.joinRaw(helloOf("ann", "den"))
	bob := s.joinRaw(helloOf("bob", "den"))
	ann.hear()
	bob.say(signalText(idOf("ann"), `1,"from":"`+idOf("cat").String()+`"`))
	if got, want := ann.hear(), `{"type":"signal","from":"`+idOf("bob").String()+`","payload":1}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPongsMayComeAnywhereInTheStream(t *testing.T) {
	// Frames with a mask of zeros, which leaves their text readable.
	frame := func(head byte, text string) string {
		return string([]byte{head, 0x80 | byte(len(text)), 0, 0, 0, 0}) + text
	}
	pong, fullPong, ping := frame(0x8a, ""), frame(0x8a, "hi"), frame(0x81, `{"type":"ping"}`)
	stream := pong + ping + pong + pong + fullPong + ping + frame(0x01, `{"type":`) + pong + frame(0x80, `"ping"}`) + pong
	s := start(t, Options{})
	for _, piece := range []int{1, 5, len(stream)} {
		c := s.joinRaw(helloOf("ann", strconv.Itoa(piece)))
		for data := range slices.Chunk([]byte(stream), piece) {
			if _, err := c.NetConn().Write(data); err != nil {
				t.Fatal(err)
			}
		}
		for range 3 {
			if got := c.hear(); got != `{"type":"pong"}` {
				t.Fatalf("in pieces of %d: got %s", piece, got)
			}
		}
	}
}
