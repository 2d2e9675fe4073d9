package native

import (
	"net"
	"time"

	"github.com/pion/transport/v5"
	"github.com/pion/transport/v5/stdnet"
)

// relayDialTime allows for one lost SYN.
const relayDialTime = 2 * time.Second

// machineNet is the machine's network, with a limit on reaching a TURN server
// over TCP. pion sets none, and a link cannot close until that call returns: a
// silent server would hold up its closing, and the peer's exit, for two minutes.
type machineNet struct{ *stdnet.Net }

func (machineNet) DialTCP(network string, _, remote *net.TCPAddr) (transport.TCPConn, error) {
	conn, err := net.DialTimeout(network, remote.String(), relayDialTime)
	if err != nil {
		return nil, err
	}
	return conn.(*net.TCPConn), nil
}

// Interfaces looks each time, as a laptop changes networks.
func (machineNet) Interfaces() ([]*transport.Interface, error) {
	now, err := stdnet.NewNet()
	if err != nil {
		return nil, err
	}
	return now.Interfaces()
}
