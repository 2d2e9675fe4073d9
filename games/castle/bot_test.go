package castle

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/roundtable/roundtable/levels"
	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
)

func TestBotsPlayWholeRoundsWithoutGettingStuck(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays whole rounds on every map")
	}
	for _, name := range stockMaps {
		for _, bots := range []int{2, 5} {
			t.Run(name+"/"+strconv.Itoa(bots), func(t *testing.T) {
				r := peertest.New(t, Game, peertest.Options{LevelName: name, RoundTrip: 40 * time.Millisecond})
				var last *player
				for i := range bots {
					last = r.AddBot("Bot " + strconv.Itoa(i))
				}
				received := 0
				last.Wiretap(func(message []byte) { received += len(message) })
				ticks := watchRound(t, r, bots)
				s := r.State()
				for seat := range bots {
					if s.Players[seat].Score == 0 {
						t.Errorf("seat %d never scored", seat)
					}
				}
				if s.Players[s.Round.Winner].Score < winningScore {
					t.Errorf("time ran out at a score of %d", s.Players[s.Round.Winner].Score)
				}
				t.Logf("a round of %d s, at %d bytes a tick", ticks/peer.Second, received/ticks)
				r.RunUntil(resultsTime, func(s *State) bool { return s.Round.Number == 2 })
			})
		}
	}
}

// watchRound plays a round, and fails if a living bot lingers for five seconds in one place.
func watchRound(t *testing.T, r *peertest.Room[State, Input], bots int) (ticks int) {
	var where [peer.Seats]peer.Vec
	var since [peer.Seats]int
	return r.RunUntil(roundTime, func(s *State) bool {
		ticks++
		for seat := range bots {
			if pos := s.Players[seat].Pos; s.Players[seat].Dead || !pos.Near(where[seat], 2*tileSize*peer.Px) {
				where[seat], since[seat] = pos, ticks
			} else if ticks-since[seat] > 5*peer.Second {
				t.Fatalf("seat %d is stuck at %d,%d", seat, pos.X.Int(), pos.Y.Int())
			}
		}
		return s.Round.Over
	})
}

// The way to the far end leads away from it first: over lava, up a shaft, back, and down.
const maze = `
	##############################
	#............................#
	#............................#
	#............................#
	#..#######..####...######==..#
	#..#######~~####^^^######....#
	#..######################....#
	#..######################..==#
	#..#.........................#
	#..#.........................#
	#..#......................####
	#..#..........#.........######
	#.S#.S........#....#....######
	########~~~###################
	##############################`

func TestABotCrossesUsersMaps(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays on five maps")
	}
	long := strings.Repeat(".", 300) + " S" + strings.Repeat(".", 298) + "S " + strings.Repeat("############...", 19) + strings.Repeat("#", 15)
	for name, level := range map[string]*levels.Level{
		"maze": sketch(16, 16, maze), "small tiles": sketch(8, 8, maze), "large tiles": sketch(70, 70, maze),
		"oblong tiles": sketch(18, 20, maze), "300 tiles long": sketch(32, 32, long),
	} {
		t.Run(name, func(t *testing.T) {
			r := peertest.New(t, Game, peertest.Options{Level: level})
			r.AddPlayer("Ann").Drawn()
			r.AddBot("Bot")
			ground := terrainOf(level)
			for seat, o := range level.ObjectsOf("spawn") {
				r.State().Players[seat].Pos, r.State().Players[seat].ProtectedUntil = ground.start(o), 0
			}
			ticks := r.RunUntil(70*peer.Second, func(s *State) bool { return s.Players[0].Health < fullHealth })
			bot := r.State().Players[1]
			if bot.Health != fullHealth || bot.Deaths > 0 {
				t.Errorf("arrived with %d health and %d deaths", bot.Health, bot.Deaths)
			}
			t.Logf("arrived in %d s", ticks/peer.Second)
		})
	}
}

func TestABotBeatsAPlayerWhoOnlyHoldsTheSwingKey(t *testing.T) {
	r := peertest.New(t, Game, peertest.Options{Level: sketch(16, 16, yard)})
	r.AddPlayer("Ann").Script(func(s *State, _ peer.Brain) Input {
		// She waits where she is, and turns to face the bot.
		if gap := s.Players[1].Pos.X - s.Players[0].Pos.X; sign(gap) != direction(s.Players[0].Body) {
			return Input{X: int8(sign(gap)), Swing: true}
		}
		return Input{Swing: true}
	})
	r.AddBot("Bot")
	r.RunUntil(roundTime, func(s *State) bool { return s.Round.Over })
	t.Logf("%d to %d", r.State().Players[1].Score, r.State().Players[0].Score)
	expect(t, "winner", r.State().Round.Winner, 1)
}
