package signaling

import (
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// BenchmarkRelay times one signal, the client's share of the work included: an
// offer of 450 bytes, then four candidates.
func BenchmarkRelay(b *testing.B) {
	s := start(b, Options{Limits: Limits{MessagesPerSecond: 1e8}})
	ann, bob := s.joinRaw(helloOf("ann", "den")), s.joinRaw(helloOf("bob", "den"))
	go func() { // answers pings
		for err := error(nil); err == nil; _, _, err = ann.NextReader() {
		}
	}()
	_ = ann.SetReadDeadline(time.Time{})
	offer := encode(signalMessage{TypeSignal, idOf("bob"), Signal{Kind: KindOffer, SDP: strings.Repeat("x", 450)}})
	candidate := encode(signalMessage{TypeSignal, idOf("bob"), Signal{Kind: KindCandidate, Candidate: strings.Repeat("x", 100)}})
	burst := [][]byte{offer, candidate, candidate, candidate, candidate}
	b.ReportAllocs()
	b.ResetTimer()
	for sent := 0; sent < b.N; sent += len(burst) {
		for _, message := range burst {
			if err := ann.WriteMessage(websocket.TextMessage, message); err != nil {
				b.Fatal(err)
			}
		}
		for range burst {
			bob.hear()
		}
	}
}
