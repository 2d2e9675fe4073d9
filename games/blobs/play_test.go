package blobs

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
)

// headers is what the network adds to a message, in bytes.
const headers = 95

func TestSteersTowardThePointerOrByTheArrows(t *testing.T) {
	r, p, ann := emptyArena(t, 10)
	p.Drawn()
	r.Run(peer.Second) // the camera settles
	p.Point(peer.V(Game.Width/2-200, Game.Height/2+200), false)
	r.Run(3 * peer.Second)
	// It keeps going only if the camera follows.
	if gone := ann.center().Sub(peer.V(2000, 2000)); gone.X > -400*px || (gone.X+gone.Y).Abs() > 5*px {
		t.Errorf("it went %d,%d px", gone.X.Int(), gone.Y.Int())
	}
	p.Keys("ArrowUp")
	r.Run(peer.Second)
	equal(t, "velocity", ann.Cells[0].Vel, peer.Vec{Y: -topSpeed(10)})
}

func TestTheCameraZoomsOutWithMassAndSpread(t *testing.T) {
	zoom := func(cells ...Cell) float64 {
		var p Player
		copy(p.Cells[:], cells)
		return zoomFor(&p, peer.V(screenWidth, screenHeight))
	}
	equal(t, "zoom at the start", zoom(cellAt(0, 0, 10)), 1)
	if heavy := zoom(cellAt(0, 0, 400)); heavy > 0.5 {
		t.Errorf("zoom at mass 400 is %v", heavy)
	}
	if spread := zoom(cellAt(0, 0, 10), cellAt(0, 2000, 10)); spread*2000 > screenHeight {
		t.Errorf("at zoom %v a cell is off the screen", spread)
	}
}

func TestTheLeaderboardIsLive(t *testing.T) {
	r, p, _ := emptyArena(t, 30)
	addBob(r, cellAt(4000, 4000, 10))
	p.Drawn()
	for mass, want := range map[int32][]string{20: {"Ann", "30", "Bob", "20"}, 40: {"Bob", "40", "Ann", "30"}} {
		r.State().Players[1].Cells[0].Mass = mass
		r.Run(3)
		texts, _ := p.Drawn()
		if end := slices.Index(texts, "Mass 30"); end < 4 || !slices.Equal(texts[end-4:end], want) {
			t.Errorf("got %q, want the board %q", texts, want)
		}
	}
}

func TestABotFleesTheLargerAndCatchesTheSmaller(t *testing.T) {
	r, p, ann := emptyArena(t, 30)
	addBob(r, cellAt(2120, 2000, 90))
	p.Script(bot)
	r.Run(peer.Second)
	if x := ann.center().X.Int(); x > 1920 {
		t.Errorf("it fled only to %d", x)
	}
	r.State().Players[1].Cells[0].Mass = 10
	ticks := r.RunUntil(mercy+2*peer.Second, func(s *State) bool { return !s.Players[1].alive() })
	if ticks < mercy-2*peer.Second {
		t.Errorf("it ate a newcomer after %d ticks", ticks)
	}
}

func TestBotsPlayALivelyMatchInLittleBandwidth(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays 90 seconds in each arena")
	}
	const seconds = 90
	for option, name := range Game.Settings[0].Options {
		r := peertest.New(t, Game, peertest.Options{RoundTrip: 60 * time.Millisecond, Loss: 0.02})
		var guest *player
		for i := range peer.Seats {
			guest = r.AddBot("Bot " + strconv.Itoa(i))
		}
		r.Set("arena", option)
		bytes := 0
		guest.Wiretap(func(message []byte) { bytes += len(message) + headers })
		r.Run(seconds * peer.Second)

		rate, eaten := bytes*8/seconds/1000, 0
		for seat, p := range &r.State().Players {
			if p.Best < 30 {
				t.Errorf("%s: seat %d never passed mass %d", name, seat, p.Best)
			}
			if p.DiedAt != 0 {
				eaten++
			}
		}
		t.Logf("%s arena: %d kbit/s to a guest", name, rate)
		if rate >= 100 || option != large && eaten == 0 {
			t.Errorf("%s: %d kbit/s, and %d bots were eaten", name, rate, eaten)
		}
	}
}

// BenchmarkFullArena runs five whole peers for a tick, with 1,000 pellets and 80 moving cells.
func BenchmarkFullArena(b *testing.B) {
	r := peertest.New(b, Game, peertest.Options{RoundTrip: 10 * time.Millisecond})
	var guest *player
	for i := range peer.Seats {
		guest = r.AddPlayer("Player " + strconv.Itoa(i))
		guest.Script(func(_ *State, brain peer.Brain) Input { return toward(peer.Angle(brain.Now() * 150).Vec(300 * px)) })
	}
	r.Set("arena", large)
	r.Run(2)
	for seat := range peer.Seats {
		for i := range maxCells {
			cell := cellAt(600+900*seat+50*(i%4), 2500+50*(i/4), 20)
			cell.RejoinAt = r.Now() + 3600*peer.Second
			r.State().Players[seat].Cells[i] = cell
		}
	}
	bytes := 0
	guest.Wiretap(func(message []byte) { bytes += len(message) + headers })
	for b.Loop() {
		r.Run(1)
	}
	b.ReportMetric(float64(bytes)*8*peer.Second/1000/float64(b.N), "kbit/s")
}

func TestANewcomerInTheEatersSeatIsNotBlamed(t *testing.T) {
	r, p, ann := emptyArena(t, 10)
	bob := addBob(r, cellAt(2000, 2000, 40))
	r.RunUntil(peer.Second, func(*State) bool { return !ann.alive() })
	bob.Leave()
	r.Run(10)
	r.AddPlayer("Cy")
	if texts, _ := p.Drawn(); !slices.Contains(texts, "You were eaten") {
		t.Errorf("the screen has %q", texts)
	}
}
