package turn

import (
	"io"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pion/logging"
	pion "github.com/pion/turn/v5"
	"go.uber.org/goleak"

	"github.com/roundtable/roundtable/signaling"
	"github.com/roundtable/roundtable/signaling/internal/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience bounds every wait. It is met only when a test fails.
const patience = 20 * time.Second

var quiet = &logging.DefaultLoggerFactory{Writer: io.Discard}

func start(t *testing.T, options Options) *Server {
	t.Helper()
	if !options.PublicAddress.IsValid() {
		options.PublicAddress = loopback
	}
	s, err := Listen(options.PublicAddress.String()+":0", options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func listenUDP(t *testing.T, ip string) net.PacketConn {
	t.Helper()
	conn, err := net.ListenPacket("udp4", ip+":0")
	if err != nil {
		testkit.Skip(t, "this system does not have the loopback address "+ip)
	}
	t.Cleanup(func() { conn.Close() })
	return conn
}

// player is a TURN client, with its allocation once it has one.
type player struct {
	net.PacketConn
	client *pion.Client
	leave  func()
	t      *testing.T
}

func allocate(t *testing.T, server signaling.ICEServer) (*player, error) {
	t.Helper()
	_, address, _ := strings.Cut(server.URLs[0], ":")
	client, err := pion.NewClient(&pion.ClientConfig{
		TURNServerAddr: address, Username: server.Username, Password: server.Credential,
		Conn: listenUDP(t, "127.0.0.1"), LoggerFactory: quiet,
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := client.Listen(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	conn, err := client.Allocate()
	if err != nil {
		return nil, err
	}
	p := &player{conn, client, sync.OnceFunc(func() { conn.Close() }), t}
	t.Cleanup(p.leave)
	return p, nil
}

func mustAllocate(t *testing.T, server signaling.ICEServer) *player {
	t.Helper()
	p, err := allocate(t, server)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *player) send(to net.Addr, text string) {
	p.t.Helper()
	if _, err := p.WriteTo([]byte(text), to); err != nil {
		p.t.Fatal(err)
	}
}

// reaches fails unless the next packet that other gets is one from p.
func (p *player) reaches(other *player) {
	p.t.Helper()
	if err := other.client.CreatePermission(p.LocalAddr()); err != nil {
		p.t.Fatal(err)
	}
	p.send(other.LocalAddr(), "hello")
	if text, from := receive(p.t, other); text != "hello" || from != p.LocalAddr().String() {
		p.t.Fatalf("got %q from %s, want hello from %s", text, from, p.LocalAddr())
	}
}

func receive(t *testing.T, conn net.PacketConn) (text, from string) {
	t.Helper()
	packet := make([]byte, 1500)
	_ = conn.SetReadDeadline(time.Now().Add(patience))
	n, addr, err := conn.ReadFrom(packet)
	if err != nil {
		t.Fatal(err)
	}
	return string(packet[:n]), addr.String()
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

var eventually = testkit.Eventually
