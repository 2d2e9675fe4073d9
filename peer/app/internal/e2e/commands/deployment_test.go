package commands

import (
	"encoding/json"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
	"github.com/roundtable/roundtable/signaling"
)

func TestBadDeploymentFlagsAreOneClearLine(t *testing.T) {
	harness.SkipIfShort(t)
	busy := harness.StartServer(t).Addr
	for _, c := range []struct {
		status       int
		flags, cause string
	}{
		{2, "--public-url play.example.org", "--public-url: must be a URL"},
		{2, "--public-url https://example.org/games?x", "--public-url: must be a URL"},
		{2, "--public-url https://example.org/a/../b", "--public-url: must be a URL"},
		{2, "--public-url https://example.org/r/", "cannot end in /r"},
		{2, "--allow-origins https://example.org/games", "with no path"},
		{2, "--allow-origins ftp://example.org", "--allow-origins"},
		{2, "--trusted-proxies 10.0.0.1,nginx", `not "nginx"`},
		{2, "--tls-cert cert.pem", "go together"},
		{1, "--tls-cert none.pem --tls-key none.key", "cannot use the certificate none.pem"},
		{2, "--turn --turn-ports 6000-5000", "--turn-ports: must be a range"},
		{2, "--turn --turn-ports 0-70000", "--turn-ports: must be a range"},
		{2, "--turn-ports 5000-6000", "need --turn"},
		{2, "--turn --turn-nodes 10.0.0.2", "needs this node's own --public-ip"},
		{2, "--public-ip ::1", "--public-ip: must be an IPv4 address"},
		{2, "--stun-addr localhost", "--stun-addr: must be HOST:PORT"},
		{1, "--stun-addr " + busy, "cannot use --stun-addr"},
		{1, "--turn --stun-addr " + busy, "cannot use --stun-addr"},
		{2, "--ice-servers example.org:3478", "not a URL such as stun:"},
		{2, "--ice-servers turn:example.org", "needs a shared secret"},
		{2, "--ice-secret sesame", "needs --ice-servers"},
		{2, "--forward-rate 0", "--forward-rate: must be a whole number above 0"},
		{2, "--max-rooms 0", "--max-rooms: must be a whole number above 0"},
		{2, "--max-message-rate 1e99", "--max-message-rate"},
		{1, "--metrics-addr " + busy, "cannot use --metrics-addr"},
		{2, "--drain=-1s", "--drain"},
		{2, "--log-format xml", "--log-format"},
		{1, "--redis localhost:6379", "bad Redis URL"},
		{1, "--redis redis://" + harness.FreeAddress(t), "cannot use Redis at"},
	} {
		args := append([]string{"serve", "--addr", "127.0.0.1:0"}, strings.Fields(c.flags)...)
		harness.ExpectOneLine(t, harness.Start(t, args...), c.status, c.cause)
	}
}

func TestAPublicServerIsSetUpFromItsEnvironment(t *testing.T) {
	harness.SkipIfShort(t)
	addr := harness.FreeAddress(t)
	command := exec.Command(harness.Binary(t), "--addr", addr)
	command.Env = []string{
		"ROUNDTABLE_PUBLIC_URL=HTTPS://Play.Example.test:443/", "ROUNDTABLE_TURN=true", "ROUNDTABLE_PUBLIC_IP=",
		"ROUNDTABLE_ICE_SERVERS=stun:a.test, turn:b.test?transport=tcp", "ROUNDTABLE_ICE_SECRET=sesame",
		"ROUNDTABLE_TRUSTED_PROXIES=10.0.0.0/8, 127.0.0.1", "ROUNDTABLE_ALLOW_ORIGINS=https://friend.test",
		"ROUNDTABLE_METRICS_ADDR=127.0.0.1:0", "ROUNDTABLE_LOG_FORMAT=json", "ROUNDTABLE_DRAIN=1m", "GOGC=",
	}
	s, direct := harness.AwaitServer(harness.Launch(t, command)), "http://"+addr
	const public = "https://play.example.test"
	if info := string(harness.Fetch(t, direct+"/api/info")); s.Origin != public || !strings.Contains(info, `"origin":"`+public+`"`) {
		t.Errorf("the link is at %s, and the page is told %s", s.Origin, info)
	}

	member, welcome, err := harness.JoinAsMember(t, direct, signaling.Hello{Room: "hall"})
	if err != nil {
		t.Fatal(err)
	}
	own := "play.example.test:" + strings.TrimPrefix(addr, "127.0.0.1:")
	if ice := welcome.ICEServers; len(ice) != 2 || !slices.Contains(ice[0].URLs, "turn:"+own+"?transport=tcp") ||
		!slices.Equal(ice[1].URLs, []string{"stun:a.test", "turn:b.test?transport=tcp"}) || ice[1].Credential == "" {
		t.Errorf("the ICE servers are %+v", ice)
	}
	if s.Metric("roundtable_sockets") != 1 || s.Metric("go_gc_gogc_percent") != 25 {
		t.Error("the metrics do not show one socket and GOGC=25")
	}
	if response, err := http.Get(direct + "/metrics"); err != nil || response.Body.Close() != nil || response.StatusCode != http.StatusNotFound {
		t.Errorf("the public address has metrics, or no answer (%v)", err)
	}

	for origin, want := range map[string]string{public: "welcome", "https://friend.test": "welcome", "https://foe.test": "error"} {
		header := http.Header{"Origin": {origin}, "X-Forwarded-For": {"192.0.2.7"}}
		if _, answer := harness.Greet(t, websocket.DefaultDialer, "ws://"+addr, "den", header); answer != want {
			t.Errorf("a page of %s got %q, want %q", origin, answer, want)
		}
	}
	s.Await(`"msg":"signaling: refused".*"address":"192.0.2.7"`)
	s.Await(`"level":"WARN".*add --stun-addr`)

	s.Signal(syscall.SIGTERM)
	_, err = member.Receive(t.Context())
	harness.ExpectRefusal(t, err, signaling.CodeUnavailable, "shutting down")
	s.Succeed()
	for line := range strings.Lines(s.Stderr.String()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("%q is no JSON", line)
		}
	}
}

func TestLimitFlagsAreMet(t *testing.T) {
	origin := harness.StartServer(t, "--max-rooms", "1", "--max-wrong-passwords", "1", "--max-message-rate", "1").Origin
	member, _, err := harness.JoinAsMember(t, origin, signaling.Hello{Room: "vault", Password: "sesame"})
	if err != nil {
		t.Fatal(err)
	}
	_, _, err = harness.JoinAsMember(t, origin, signaling.Hello{Room: "second"})
	harness.ExpectRefusal(t, err, signaling.CodeLimit, "another room")
	_, _, err = harness.JoinAsMember(t, origin, signaling.Hello{Room: "vault", Password: "barley"})
	harness.ExpectRefusal(t, err, signaling.CodePasswordWrong, "")
	_, _, err = harness.JoinAsMember(t, origin, signaling.Hello{Room: "vault", Password: "oats"})
	harness.ExpectRefusal(t, err, signaling.CodeLimit, "passwords")
	for range 50 { // a tenth of the default burst
		_ = member.Describe("castle")
	}
	_, err = member.Receive(t.Context())
	harness.ExpectRefusal(t, err, signaling.CodeLimit, "messages")

	origin = harness.StartServer(t, "--max-address-sockets", "1").Origin
	if _, _, err := harness.JoinAsMember(t, origin, signaling.Hello{Room: "hall"}); err != nil {
		t.Fatal(err)
	}
	_, _, err = harness.JoinAsMember(t, origin, signaling.Hello{Room: "hall"})
	harness.ExpectRefusal(t, err, signaling.CodeLimit, "connections")
}
