package native

import (
	"context"
	"errors"
	"net"
	"strconv"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/stun/v2"
	"github.com/pion/transport/v5"

	"github.com/roundtable/roundtable/signaling"
)

const stunTime = 5 * time.Second

// A fixedPort is one UDP port, open on each of the machine's addresses, that carries every
// direct link. It is empty when each link takes ports of its own.
type fixedPort []*ice.UniversalUDPMuxDefault

func openFixedPort(network transport.Net, number int, log logging.LeveledLogger) (fixedPort, error) {
	interfaces, err := network.Interfaces()
	if err != nil {
		return nil, err
	}
	var port fixedPort
	for _, each := range interfaces {
		addresses, _ := each.Addrs() // its one error is that there are none
		for _, address := range addresses {
			subnet, ok := address.(*net.IPNet)
			if !ok || each.Flags&net.FlagUp == 0 || subnet.IP.To4() == nil && subnet.IP.IsLinkLocalUnicast() {
				continue
			}
			socket, err := network.ListenUDP("udp", &net.UDPAddr{IP: subnet.IP, Port: number})
			if err != nil {
				return nil, errors.Join(err, port.Close())
			}
			port = append(port, ice.NewUniversalUDPMuxDefault(ice.UniversalUDPMuxParams{Logger: log, UDPConn: socket, Net: network}))
		}
	}
	return port, nil
}

func (p fixedPort) mux() ice.UDPMux {
	muxes := make([]ice.UDPMux, len(p))
	for i, socket := range p {
		muxes[i] = socket
	}
	return ice.NewMultiUDPMuxDefault(muxes...)
}

func (p fixedPort) Close() error { return p.mux().Close() }

// gather asks the servers how the port looks from outside, and sends each answer as a candidate. It never waits.
func (p fixedPort) gather(ctx context.Context, servers []signaling.ICEServer, found chan<- string) {
	for _, server := range servers {
		for _, url := range server.URLs {
			uri, err := stun.ParseURI(url)
			if err != nil || uri.Proto != stun.ProtoTypeUDP || uri.IsSecure() {
				continue
			}
			for _, socket := range p {
				go func() {
					if line, err := reflexiveCandidate(ctx, socket, net.JoinHostPort(uri.Host, strconv.Itoa(uri.Port))); err == nil {
						select {
						case found <- line:
						case <-ctx.Done():
						}
					}
				}()
			}
		}
	}
}

func reflexiveCandidate(ctx context.Context, socket *ice.UniversalUDPMuxDefault, server string) (string, error) {
	network := "udp6"
	if socket.LocalAddr().(*net.UDPAddr).IP.To4() != nil {
		network = "udp4"
	}
	address, err := net.ResolveUDPAddr(network, server)
	if err != nil {
		return "", err
	}
	seen, err := socket.GetXORMappedAddrContext(ctx, address, stunTime)
	if err != nil {
		return "", err
	}
	candidate, err := ice.NewCandidateServerReflexive(&ice.CandidateServerReflexiveConfig{
		Network: network, Address: seen.IP.String(), Port: seen.Port, Component: ice.ComponentRTP, RelAddr: "0.0.0.0", RelPort: 9,
	})
	if err != nil {
		return "", err
	}
	return "candidate:" + candidate.Marshal(), nil
}

// noOtherPorts keeps pion from opening a new socket for each STUN server, which it does even
// with a fixed port, and then links through. Its sockets for TURN come from ListenPacket.
type noOtherPorts struct{ transport.Net }

func (noOtherPorts) ListenUDP(string, *net.UDPAddr) (transport.UDPConn, error) {
	return nil, errors.New("the port is fixed")
}
