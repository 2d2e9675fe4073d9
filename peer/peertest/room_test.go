package peertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/roundtable/roundtable/peer"
)

// fatal is a test whose failure is a panic with its message.
type fatal struct{ testing.TB }

func (fatal) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

func TestASlipInATestIsNamed(t *testing.T) {
	game := walkGame()
	game.Settings = []peer.Setting{{Name: "pace", Options: []string{"slow", "fast"}}}
	room := New(fatal{t}, game, Options{})
	ann := room.AddPlayer("Ann")
	for want, slip := range map[string]func(){
		`no use for the key "w"`:  func() { ann.Keys("KeyD", "w") },
		`"pace" has no option 2`:  func() { room.Set("pace", 2) },
		`no setting named "Pace"`: func() { room.Set("Pace", 1) },
		"five percent is 0.05":    func() { New(fatal{t}, game, Options{Loss: 5}) },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q", got)
				}
			}()
			slip()
		})
	}
}
