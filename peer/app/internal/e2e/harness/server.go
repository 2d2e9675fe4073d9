package harness

import (
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"testing"
)

// FreeAddress returns a loopback address at which nothing listens.
// Its port is below those that a system hands out by itself, so only a test that draws the same one can take it.
func FreeAddress(t testing.TB) string {
	for range 100 {
		address := "127.0.0.1:" + strconv.Itoa(20000+rand.N(12000))
		if listener, err := net.Listen("tcp", address); err == nil {
			listener.Close()
			return address
		}
	}
	t.Fatal("no port is free")
	return ""
}

// Metric reads one figure of a server that has --metrics-addr.
func (s *Server) Metric(name string) float64 {
	s.T.Helper()
	all := string(Fetch(s.T, s.Await(`http://[0-9.:]+/metrics`)))
	match := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(name) + ` (\S+)$`).FindStringSubmatch(all)
	if match == nil {
		s.T.Fatalf("no %s in %s", name, all)
	}
	value, _ := strconv.ParseFloat(match[1], 64)
	return value
}

// Fetch returns the body of a URL, which must answer with status 200.
func Fetch(t testing.TB, address string) []byte {
	t.Helper()
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s, %v", address, response.Status, err)
	}
	return body
}

// A Server is a serve process that is ready.
type Server struct {
	*Process
	Origin string // such as http://127.0.0.1:40123
	Addr   string // 127.0.0.1:40123, to start another on
}

// StartServer runs serve on a free port of loopback, unless args give --addr.
func StartServer(t testing.TB, args ...string) *Server {
	t.Helper()
	return AwaitServer(Start(t, append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...))
}

// AwaitServer waits for any program's serve command to be ready.
func AwaitServer(p *Process) *Server {
	p.T.Helper()
	addr := p.AwaitFor(CompilePatience, `Ready to play at https?://([^/]+)/`)
	return &Server{Process: p, Origin: p.Await(`Ready to play at (https?://[^/]+)/`), Addr: addr}
}

// Link returns the URL of a room.
func (s *Server) Link(room string) string { return s.Origin + "/r/" + url.PathEscape(room) }
