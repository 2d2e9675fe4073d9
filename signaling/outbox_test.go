package signaling

import (
	"io"
	"net"
	"testing"
)

// resetConn is a connection whose far end has sent its last bytes and hung up.
type resetConn struct{ net.Conn }

func (resetConn) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestAFailedWriteLeavesTheClientsGoodbyeToBeRead(t *testing.T) {
	near, far := net.Pipe()
	defer near.Close()
	go func() {
		_, _ = io.WriteString(far, "goodbye")
		far.Close()
	}()
	o := &outbox{Conn: resetConn{near}}
	_, _ = io.WriteString(o, "an event")
	o.flushed.Wait()
	if got, err := io.ReadAll(o); string(got) != "goodbye" || err != nil {
		t.Errorf("read %q, %v", got, err)
	}
}
