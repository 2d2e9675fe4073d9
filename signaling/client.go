package signaling

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/url"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

const (
	dialTimeout = 10 * time.Second
	// clientTimeout is how long the server may be silent. It pings every 3 s.
	clientTimeout = 8 * time.Second
	// goodbyeTimeout is how long Close waits for the server to confirm the goodbye.
	goodbyeTimeout = time.Second
	// dropTimeout is short, as the connection that a peer drops is likely to be dead.
	dropTimeout = 100 * time.Millisecond
)

// Client is one peer's connection to a room. It does not reconnect by itself. Its methods are
// safe for concurrent use.
type Client struct {
	conn    *websocket.Conn
	timeout time.Duration
	writing sync.Mutex

	events  chan Event
	pongs   chan struct{}
	err     error // set before events is closed
	closing chan struct{}
	close   sync.Once
	reading sync.WaitGroup
}

// Dial connects to a server and joins the room that hello names. server is an http, https, ws
// or wss URL, such as a room link. For a server under a path, give a link such as
// https://example.org/games/r/ROOM or https://example.org/games/signal. Any other path is ignored.
//
// Dial gives up after 10 s, or when ctx ends. Once Dial has returned, ctx has no effect on the
// connection. If the server refuses the peer, the error is a [*Refusal].
func Dial(ctx context.Context, server string, hello Hello) (*Client, Welcome, error) {
	return dial(ctx, server, hello, clientTimeout)
}

func dial(ctx context.Context, server string, hello Hello, timeout time.Duration) (*Client, Welcome, error) {
	address, err := socketURL(server)
	if err != nil {
		return nil, Welcome{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	// The library does not watch ctx once it has connected, so this does.
	stopWatching := func() bool { return true }
	defer func() { stopWatching() }()
	dialer := *websocket.DefaultDialer
	dialer.NetDialContext = func(dialing context.Context, network, addr string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(dialing, network, addr)
		if err == nil {
			stopWatching = context.AfterFunc(ctx, func() { _ = conn.Close() })
		}
		return conn, err
	}
	conn, response, err := dialer.DialContext(ctx, address.String(), nil)
	switch {
	case errors.Is(err, websocket.ErrBadHandshake):
		return nil, Welcome{}, fmt.Errorf("no Roundtable server at %s: it answered with HTTP status %d", address.Host, response.StatusCode)
	case err != nil:
		return nil, Welcome{}, fmt.Errorf("cannot reach the server at %s: %w", address.Host, causeOf(ctx, err))
	}

	c := &Client{conn: conn, timeout: timeout, events: make(chan Event, 256), pongs: make(chan struct{}, 1), closing: make(chan struct{})}
	welcome, err := c.handshake(hello)
	if !stopWatching() {
		err = fmt.Errorf("no answer from the server at %s: %w", address.Host, ctx.Err())
	}
	if err != nil {
		_ = conn.Close()
		return nil, Welcome{}, err
	}
	c.reading.Go(func() {
		c.err = c.listen()
		select {
		case <-c.closing:
			c.err = net.ErrClosed
		default:
		}
		_ = conn.Close()
		close(c.events)
	})
	if welcome.App != hello.App {
		c.Close() // with a goodbye, or the server would keep a place in a stranger's room
		return nil, Welcome{}, errNoApps
	}
	return c, welcome, nil
}

// causeOf prefers the end of ctx to the closed connection that it leads to.
func causeOf(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func socketURL(server string) (*url.URL, error) {
	schemes := map[string]string{"http": "ws", "ws": "ws", "https": "wss", "wss": "wss"}
	link, err := url.Parse(server)
	if err != nil || schemes[link.Scheme] == "" || link.Host == "" {
		return nil, fmt.Errorf("%q is not a link such as http://HOST:PORT", server)
	}
	folder, last := path.Split(strings.TrimSuffix(cmp.Or(link.RawPath, link.EscapedPath()), "/"))
	folder, isRoom := strings.CutSuffix(folder, "/r/")
	if !isRoom && "/"+last != Path {
		folder = ""
	}
	return (&url.URL{Scheme: schemes[link.Scheme], Host: link.Host, Path: "/"}).JoinPath(folder, Path), nil
}

func (c *Client) handshake(hello Hello) (Welcome, error) {
	c.conn.SetReadLimit(2 * maxMessage)
	if err := c.write(helloMessage{typeHello, Protocol, hello}); err != nil {
		return Welcome{}, err
	}
	_, data, err := c.conn.ReadMessage()
	if err != nil {
		return Welcome{}, lostServer(err)
	}
	return decodeWelcome(data)
}

// listen reads all the time, so that pings are answered while the caller is busy.
func (c *Client) listen() error {
	wait := func() { _ = c.conn.SetReadDeadline(time.Now().Add(c.timeout)) }
	answer := c.conn.PingHandler()
	c.conn.SetPingHandler(func(data string) error {
		wait()
		return answer(data)
	})
	for {
		wait()
		_, data, err := c.conn.ReadMessage()
		if err != nil {
			return lostServer(err)
		}
		if bytes.Equal(data, pongMessage) {
			select {
			case c.pongs <- struct{}{}:
			default:
			}
		}
		event, ok, err := decodeEvent(data)
		if err != nil {
			return err
		}
		if !ok {
			continue
		}
		select {
		case c.events <- event:
		case <-c.closing: // read on to the server's echo of the goodbye
		}
	}
}

func lostServer(err error) error { return fmt.Errorf("lost the server: %w", err) }

var errGarbled = errors.New("the server's answer is not in Roundtable's protocol")

// decodeType returns a server message's type, or the refusal that it holds.
func decodeType(data []byte) (string, error) {
	var message errorMessage
	if json.Unmarshal(data, &message) != nil {
		return "", errGarbled
	}
	if message.Type == typeError {
		return "", &message.Refusal
	}
	return message.Type, nil
}

func decodeWelcome(data []byte) (Welcome, error) {
	var welcome Welcome
	kind, err := decodeType(data)
	if err == nil && (kind != typeWelcome || json.Unmarshal(data, &welcome) != nil) {
		err = errGarbled
	}
	return welcome, err
}

// decodeEvent skips messages of unknown types, and payloads that are no Signal:
// those come from another member, who must not be able to end this connection.
func decodeEvent(data []byte) (event Event, ok bool, err error) {
	if isPacket(data) {
		event.Type = TypePacket
		event.From, event.Packet = decodePacket(data)
		return event, true, nil
	}
	kind, err := decodeType(data)
	switch kind {
	case TypeJoined, TypeLeft, TypeSignal, TypeICE:
		ok = json.Unmarshal(data, &event) == nil
	}
	return event, ok, err
}

// Receive waits for the next event. If ctx ends first, it returns ctx's error and the
// connection stays open.
//
// Any other error means that the connection is over. The error is a [*Refusal] if the server
// gave a reason, and net.ErrClosed after Close. Receive also fails once the server has been
// silent for 8 s.
func (c *Client) Receive(ctx context.Context) (Event, error) {
	select {
	case event, open := <-c.events:
		if !open {
			return Event{}, c.err
		}
		return event, nil
	case <-ctx.Done():
		return Event{}, ctx.Err()
	}
}

// Send has the server relay a signal to another member. If that peer is not in the room, the
// signal is lost and no error is returned. Send blocks only if the network has stalled.
func (c *Client) Send(to ID, signal Signal) error {
	return c.write(signalMessage{TypeSignal, to, signal})
}

// Describe tells the server which game the room now plays. The server shows that name in the
// room list, and in the [Welcome] of each later member.
func (c *Client) Describe(game string) error {
	return c.write(describeMessage{typeDescribe, game})
}

// SetWatcher tells the server that this member has become a watcher, or a player. The server
// counts it as such from then on, and tells no other member.
func (c *Client) SetWatcher(watcher bool) error {
	return c.write(roleMessage{typeRole, watcher})
}

// SendPacket has the server forward a packet to another member. Call it only if
// [Welcome.Packets] is true. If the receiver is not in the room or did not ask for packets,
// the packet is lost and no error is returned. SendPacket blocks only if the network has
// stalled.
func (c *Client) SendPacket(to ID, packet Packet) error {
	return c.writeAs(websocket.BinaryMessage, encodePacket(to, packet))
}

// Ping asks the server for an answer. It returns nil when the answer comes, or ctx's error.
// With a short deadline it finds a dead connection sooner than Receive does. Call it from one
// goroutine at a time.
func (c *Client) Ping(ctx context.Context) error {
	select {
	case <-c.pongs: // a late answer to the last call
	default:
	}
	// If the network has stalled, the write lasts until Close, and ctx must not wait for it.
	go func() { _ = c.write(bareMessage{typePing}) }()
	select {
	case <-c.pongs:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (c *Client) write(message any) error { return c.writeAs(websocket.TextMessage, encode(message)) }

func (c *Client) writeAs(kind int, message []byte) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	_ = c.conn.SetWriteDeadline(time.Now().Add(c.timeout))
	if err := c.conn.WriteMessage(kind, message); err != nil {
		return lostServer(err)
	}
	return nil
}

// Close leaves the room for good and closes the connection. It waits up to a second for the
// server to confirm, and returns when the client's goroutine has ended. It may be called more
// than once.
func (c *Client) Close() {
	c.close.Do(func() {
		// Closing with input unread resets the connection, and the server could lose the goodbye.
		// So the reader closes it, on the server's echo.
		giveUp := time.AfterFunc(goodbyeTimeout, func() { _ = c.conn.Close() })
		defer giveUp.Stop()
		c.sendClose(websocket.CloseNormalClosure, goodbyeTimeout)
		c.reading.Wait()
	})
	c.reading.Wait() // in case Drop came first
}

// Drop closes the connection of a peer that means to reconnect. Unlike after Close, the server
// keeps the room open for a minute, with its password, even if no one else is in it.
func (c *Client) Drop() {
	c.close.Do(func() {
		c.sendClose(websocket.CloseGoingAway, dropTimeout)
		_ = c.conn.Close()
	})
	c.reading.Wait()
}

func (c *Client) sendClose(code int, timeout time.Duration) {
	close(c.closing)
	_ = c.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(timeout))
}
