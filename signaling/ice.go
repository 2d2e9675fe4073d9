package signaling

import (
	"net/netip"
	"strings"
	"time"
)

// CredentialLifetime is how long an [ICESource]'s credentials must stay good for
// new links. Members are sent fresh ones well within it.
const CredentialLifetime = 15 * time.Minute

// An ICESource names an ICE server for a member who reaches this machine as
// host, a name or an IP address without brackets or port. It must not block.
type ICESource func(host string, member ID) ICEServer

func (s *Server) iceServers(host string, member ID) []ICEServer {
	// A STUN server on loopback would tell a browser only its loopback address,
	// which is of no use to the others.
	if s.options.LANAddress != nil && isLocalhost(host) {
		if lan := s.options.LANAddress(); lan.IsValid() {
			host = lan.String()
		}
	}
	servers := make([]ICEServer, len(s.options.ICE))
	for i, source := range s.options.ICE {
		servers[i] = source(host, member)
	}
	return servers
}

func isLocalhost(host string) bool {
	if addr, err := netip.ParseAddr(host); err == nil {
		return addr.IsLoopback() || addr.IsUnspecified()
	}
	return strings.HasSuffix("."+strings.ToLower(host), ".localhost")
}
