package builder

import (
	"slices"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
)

func TestTwoClicksOrADragBuildFromAnyCorner(t *testing.T) {
	for _, c := range [][4]int{{100, 200, 180, 230}, {180, 230, 100, 200}, {100, 230, 180, 200}, {180, 200, 100, 230}} {
		s := newSite(t)
		s.click(c[0], c[1])
		s.click(c[2], c[3])
		s.drag(c[0]+300, c[1], c[2]+300, c[3])
		expectPlatforms(t, s.platforms(), Platform{100, 200, 180, 230}, Platform{400, 200, 480, 230})
	}
}

func TestZeroThicknessAndCancellingBuildNothing(t *testing.T) {
	s := newSite(t)
	s.drag(100, 100, 200, 100)
	s.click(50, 50)
	s.click(50, 90)
	s.click(300, 300)
	s.ann.Keys("KeyQ")
	s.Run(2)
	s.click(10, 10)
	expectPlatforms(t, s.platforms())
	s.click(40, 11)
	expectPlatforms(t, s.platforms(), Platform{10, 10, 40, 11})
}

func TestARectangleThatDoesNothingSaysWhy(t *testing.T) {
	s := newSite(t)
	s.drag(100, 100, 200, 100)
	s.expectText("Too thin: draw a box, not a line")
	s.Set("grid", 2)
	s.drag(100, 101, 200, 108)
	s.expectText("Too thin: cover a square of the grid")
	s.ann.Keys("ShiftLeft")
	s.drag(100, 100, 200, 200)
	s.expectText("Nothing there to cut")
}

func TestThePreviewShowsOnEveryScreen(t *testing.T) {
	s := newSite(t)
	bob := s.AddPlayer("Bob")
	s.click(100, 100)
	s.point(160, 120, false)
	s.Run(20)
	texts, _ := s.ann.Drawn()
	for _, want := range []string{"60 × 20", "Ann", "Bob", "BUILD"} {
		expect(t, want+" is drawn", slices.Contains(texts, want), true)
	}
	screen, _ := bob.Screen()
	expect(t, "Ann's draft on Bob's screen", screen.Players[0].Draft, Edit{Area: Platform{100, 100, 160, 120}})
	expectPlatforms(t, s.platforms())
}

func TestShiftCutsEveryPlatformThatItOverlaps(t *testing.T) {
	s := newSite(t, Platform{100, 100, 300, 110}, Platform{100, 150, 300, 160}, Platform{100, 200, 300, 210})
	s.ann.Keys("ShiftLeft")
	s.drag(200, 50, 350, 170)
	s.ann.Keys()
	s.drag(0, 0, 10, 10)
	expectPlatforms(t, s.platforms(), Platform{100, 100, 200, 110}, Platform{100, 150, 200, 160}, Platform{100, 200, 300, 210}, Platform{0, 0, 10, 10})
	_, sounds := s.ann.Drawn()
	expect(t, "the cut is heard", slices.Contains(sounds, "cut"), true)
}

func TestTheGridSnapsCorners(t *testing.T) {
	s := newSite(t)
	s.Set("grid", 2)
	s.drag(93, 108, 171, 135)
	expectPlatforms(t, s.platforms(), Platform{100, 100, 180, 140})
}

func TestTheFirstToFiveStarsWinsAndANewRaceBegins(t *testing.T) {
	s := newSite(t)
	for stars := range int16(starsToWin) {
		s.RunUntil(3*peer.Second, func(state *State) bool { return s.Now() > state.Star.ShownAt })
		s.body().Pos, s.body().Vel = s.State().Star.Pos, peer.Vec{}
		s.Run(1)
		expect(t, "stars", s.body().Stars, stars+1)
		s.body().Pos = peer.V(400, 490)
	}
	expect(t, "announced", slices.Contains(s.Chat(), "Ann is first to 5 stars"), true)
	s.RunUntil(6*peer.Second, func(state *State) bool { return state.Players[0].Stars == 0 })
	s.Set("star", 1)
	s.Run(1)
	expect(t, "the star when the race is off", s.State().Star, Star{})
}

func TestABotCatchesStarsAndLeavesTheWorldAsItFoundIt(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes too long for -short")
	}
	built := []Platform{{100, 420, 260, 430}, {500, 300, 520, 440}, {300, 200, 460, 215}, {600, 150, 780, 160}}
	for seed := range uint64(4) {
		room := peertest.New(t, Game, peertest.Options{Seed: seed, RoundTrip: time.Duration(seed%4) * 30 * time.Millisecond})
		room.AddPlayer("Ann")
		room.State().World = *worldOf(built)
		bot := room.AddBot("Bot")
		ticks := room.RunUntil(120*peer.Second, func(s *State) bool { return s.winner() == bot.Seat() })
		t.Logf("five stars in %d s", ticks/peer.Second)
		expect(t, "it has laid planks", room.State().Players[bot.Seat()].Planks != [3]Platform{}, true)
		expectPlatforms(t, listOf(&room.State().World), built...)
	}
}

func TestABotInAnAbsentPersonsSeatStandsStillAlsoInANewMatch(t *testing.T) {
	game := Game
	game.Settings = append(slices.Clone(Game.Settings), peer.Setting{Name: "match", Options: []string{"This", "Next"}, Restarts: true})
	room := peertest.New(t, game, peertest.Options{})
	room.AddPlayer("Ann")
	bob := room.AddPlayer("Bob")
	room.Run(peer.Second)
	bob.Crash()
	for match := range 2 {
		room.Set("match", match)
		start := room.State().Players[1].Pos
		room.Run(20 * peer.Second)
		expect(t, "its place", room.State().Players[1].Pos, start)
		expect(t, "its planks", room.State().Players[1].Planks, [3]Platform{})
		expectPlatforms(t, listOf(&room.State().World))
	}
}

func TestPlanksBearPlayersAndCanBeCut(t *testing.T) {
	s := newSite(t)
	s.ann.Send(plank{100, 300})
	s.Run(2)
	s.body().Pos = peer.V(100, 200)
	s.Run(peer.Second)
	expect(t, "feet", s.body().feet().Y, 300*peer.Px)
	s.ann.Send(Edit{Platform{90, 302, 92, 310}, true})
	s.Run(peer.Second)
	expect(t, "feet", s.body().feet().Y, fieldHeight*peer.Px)
}

func TestAnEditInALargeWorldCostsFewBytes(t *testing.T) {
	s := newSite(t, specks(2000)...)
	bob := s.AddPlayer("Bob")
	s.Run(peer.Second)
	largest := 0
	bob.Wiretap(func(message []byte) { largest = max(largest, len(message)) })
	s.ann.Send(Edit{Platform{2, 2, 4, 4}, true})
	s.Run(peer.Second)
	screen, _ := bob.Screen()
	expect(t, "platforms on Bob's screen", screen.World.count(), 2003)
	if t.Logf("largest message: %d bytes", largest); largest > 120 {
		t.Errorf("a message of %d bytes", largest)
	}
}
