package treasure

import (
	"slices"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
	"github.com/roundtable/roundtable/peer/ui"
)

func TestTheFirstToReachTheChestWinsTheRound(t *testing.T) {
	r, ann := meadow(t)
	bob := r.AddPlayer("Bob")
	r.State().Chest.At = cell{15, 10}
	put(r, bob, cell{18, 10})
	ann.Hold(Input{Way: east})
	bob.Hold(Input{Way: west})
	r.Run(3 * peer.Second)
	if s := r.State(); !s.Round.Over || s.Players[0].Score != 0 || s.Players[1].Score != 1 {
		t.Fatalf("the round is %+v, and the scores %d and %d", s.Round, s.Players[0].Score, s.Players[1].Score)
	}
	expectText(t, ann, "Bob found the chest")
	expectText(t, bob, "You found the chest!")
	expectText(t, ann, stopwatch(int(r.State().Players[1].Fastest)))
}

func TestADeadHeatHasOneWinnerAndFavoursNoSeat(t *testing.T) {
	var wins [2]int
	for seed := range uint64(16) {
		r := peertest.New(t, Game, peertest.Options{Seed: seed})
		ann, bob := r.AddPlayer("Ann"), r.AddPlayer("Bob")
		put(r, ann, r.State().Chest.At)
		find(r, bob)
		wins[0] += int(r.State().Players[0].Score)
		wins[1] += int(r.State().Players[1].Score)
	}
	if wins[0]+wins[1] != 16 || min(wins[0], wins[1]) < 3 {
		t.Errorf("wins by seat: %v", wins)
	}
}

func TestAGameIsThreeDrawnMapsThenRandomOnesUntilFiveFinds(t *testing.T) {
	r := peertest.New(t, Game, peertest.Options{})
	ann := r.AddPlayer("Ann")
	var played []land
	for level := range 5 {
		r.Run(countdownTime)
		s := r.State()
		if int(s.Round.Level) != level || slices.Contains(played, s.Map) || level < 3 && s.Map != drawnMaps[level].land() {
			t.Fatalf("round %d is on the wrong map, as level %d", level, s.Round.Level)
		}
		if s.Chest.Sighted || s.Players[0].Tile != s.Map.start(0, level) || int(s.Players[0].Score) != level {
			t.Fatalf("level %d starts with %+v and %+v", level, s.Chest, s.Players[0])
		}
		played = append(played, s.Map)
		if find(r, ann); level == 4 {
			expectText(t, ann, "You win the treasure hunt!")
		}
		r.RunUntil(finalTime, func(s *State) bool { return !s.Round.Over })
	}
	if s := r.State(); s.Round.Level != 0 || s.Players[0].Score != 0 || !slices.Contains(r.Chat(), "Ann wins the treasure hunt") {
		t.Errorf("after the game: level %d, score %d, chat %q", s.Round.Level, s.Players[0].Score, r.Chat())
	}
}

func TestTheScoreboardsButtons(t *testing.T) {
	_, area := layoutFor(peer.R(0, 0, screenWidth, screenHeight), false).boardAreas()
	buttons := ui.Grid(area, 2, 2)
	for name, test := range map[string]struct {
		choose       func(*player)
		level, score int
	}{
		"N":                 {func(p *player) { p.Keys("KeyN") }, 1, 1},
		"G":                 {func(p *player) { p.Keys("KeyG") }, 0, 0},
		"a tap, next level": {func(p *player) { p.Point(buttons[1].Center(), true) }, 1, 1},
		"a tap, new game":   {func(p *player) { p.Point(buttons[0].Center(), true) }, 0, 0},
	} {
		r, ann := meadow(t)
		r.AddBot("Bot")
		ann.Drawn()
		find(r, ann)
		test.choose(ann)
		r.Run(3)
		if s := r.State(); s.Round.Over || int(s.Round.Level) != test.level || int(s.Players[0].Score) != test.score {
			t.Errorf("%s: the round is %+v, and the score %d", name, s.Round, s.Players[0].Score)
		}
	}
}

func TestANewGameTakesMostPeopleAndAFinishedRound(t *testing.T) {
	r, ann := meadow(t)
	bob, cy := r.AddPlayer("Bob"), r.AddPlayer("Cy")
	bob.Hold(Input{Vote: forNewGame})
	cy.Hold(Input{Vote: forNewGame})
	r.Run(peer.Second)
	cy.Hold(Input{})
	r.Run(peer.Second)
	if find(r, ann); r.State().Players[0].Score != 1 {
		t.Fatal("one vote of three wiped the scores")
	}
	expectText(t, ann, "1 of 2")
	cy.Keys("KeyG")
	r.RunUntil(peer.Second, func(s *State) bool { return s.Players[0].Score == 0 && !s.Round.Over })
}

func TestALateJoinerSeesEveryoneWhoWasThere(t *testing.T) {
	r, ann := meadow(t)
	bob := r.AddPlayer("Bob")
	put(r, bob, cell{30, 3})
	walk(r, ann, north, 4)
	r.Run(5 * peer.Second) // they stand still, so no change tells of them
	cy := r.AddPlayer("Cy")
	screen, _ := cy.Screen()
	if screen.Players[0].Pos != (cell{10, 6}).middle() || screen.Players[1].Pos != (cell{30, 3}).middle() || screen.Map != r.State().Map {
		t.Errorf("Cy sees %+v", screen.Players)
	}
	expectText(t, cy, "Ann")
	expectText(t, cy, "Bob")
}

func TestAVoteOutlivesABadNetwork(t *testing.T) {
	for seed := range uint64(40) {
		r := peertest.New(t, Game, peertest.Options{Seed: seed, RoundTrip: 100 * time.Millisecond, Jitter: 80 * time.Millisecond, Loss: 0.6})
		r.AddPlayer("Bot").Hold(Input{Vote: abstain})
		bob := r.AddPlayer("Bob")
		r.Run(countdownTime)
		find(r, bob)
		r.Run(peer.Second)
		bob.Keys("KeyG")
		bob.Keys()
		r.RunUntil(2*peer.Second, func(s *State) bool { return !s.Round.Over })
	}
}

// searchTime returns how long a lone player takes to find a chest, on average.
func searchTime(t *testing.T, skill int, decide func(*State, peer.Brain) Input) int {
	const rounds = 30
	r := peertest.New(t, Game, peertest.Options{Seed: 1})
	r.AddPlayer("Bot").Script(decide)
	r.Set("bots", skill)
	sum := 0
	for range rounds {
		r.RunUntil(600*peer.Second, func(s *State) bool { return s.Round.Over })
		sum += int(r.State().Round.FoundAt - r.State().Round.StartsAt)
		r.State().Round.FoundAt -= finalTime + cheerTime
		r.Run(1)
	}
	return sum / rounds
}

func TestHintsMakeTheSearchASkill(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays many rounds")
	}
	steady, dreamy, sharp := searchTime(t, 0, bot), searchTime(t, 1, bot), searchTime(t, 2, bot)
	blind := searchTime(t, 2, func(s *State, b peer.Brain) Input {
		unhinted := *s
		unhinted.Hints = peer.PerSeat[hint]{}
		return bot(&unhinted, b)
	})
	t.Logf("sharp %s, steady %s, dreamy %s, sharp with no hints %s", stopwatch(sharp), stopwatch(steady), stopwatch(dreamy), stopwatch(blind))
	if sharp >= steady || steady >= dreamy || steady > 25*peer.Second || blind < 3*sharp {
		t.Error("the searches are not in order of skill")
	}
}
