package castle

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
)

// count returns how many times a text is on p's screen in a moment.
func (a *arena) count(p *player, text string) int {
	p.Drawn()
	a.Run(10)
	texts, _ := p.Drawn()
	return len(slices.DeleteFunc(slices.Clone(texts), func(drawn string) bool { return drawn != text }))
}

func (a *arena) shows(p *player, text string) bool { return a.count(p, text) > 0 }

func TestOthersAreNamelessSoldiersUnlessTheRoomShowsHeroes(t *testing.T) {
	a := newArena(t, yard, 10, 20)
	var looks [2]int
	a.ann.Script(func(s *State, b peer.Brain) Input {
		looks = [2]int{lookOf(s, 0, b.Viewer), lookOf(s, 1, b.Viewer)}
		return Input{}
	})
	expect(t, "Bob's name, in the scores alone", a.count(a.ann, "Bob"), 1)
	expect(t, "looks", looks, [2]int{0, heroCount + int(a.player(1).Disguise)})
	a.Set("rivals", 1)
	expect(t, "Bob's name, over his head too", a.count(a.ann, "Bob"), 2)
	expect(t, "looks", looks, [2]int{0, 1})
}

func TestThePickerTakesKeysAndPointerAndNeverBlocksPlay(t *testing.T) {
	a := newArena(t, yard, 10, 20)
	for _, name := range heroNames {
		expect(t, name+" on screen", a.shows(a.bob, name), true)
	}
	click := func(at peer.Vec) {
		a.bob.Point(at, true)
		a.Run(2)
		a.bob.Point(at, false)
		a.Run(15)
	}
	click(peer.V(490, 90))
	expect(t, "hero clicked", a.player(1).Hero, 5)
	a.bob.Keys("KeyH")
	a.Run(15)
	expect(t, "next hero", a.player(1).Hero, 0)

	from := a.player(1).Pos.X
	a.bob.Keys("KeyD")
	expect(t, "picker after a move", a.shows(a.bob, "Merlin"), false)
	expect(t, "moved", a.player(1).Pos.X > from, true)
	click(peer.V(490, 90))
	expect(t, "hero after a click on no picker", a.player(1).Hero, 0)
	click(statusArea.Center())
	expect(t, "picker after a click on the portrait", a.shows(a.bob, "Merlin"), true)

	a.bob.Send(heroChoice{255})
	a.Run(15)
	expect(t, "a hero that exists", a.player(1).Hero < heroCount, true)
}

func TestKeys(t *testing.T) {
	var got Input
	game := Game
	game.Move = func(_ *State, _ int, in Input, _ peer.Tick) { got = in }
	r := peertest.New(t, game, peertest.Options{})
	ann := r.AddPlayer("Ann")
	for key, want := range map[string]Input{
		"KeyA": {X: -1}, "ArrowLeft": {X: -1}, "KeyD": {X: 1}, "ArrowRight": {X: 1}, "KeyC": {Swing: true},
		"KeyW": {Jump: true}, "ArrowUp": {Jump: true}, "Space": {Jump: true}, "KeyS": {Drop: true}, "ArrowDown": {Drop: true},
	} {
		ann.Keys(key)
		r.Run(3)
		expect(t, key, got, want)
	}
}

func TestASwingAndItsHitSoundOnceOnEachScreen(t *testing.T) {
	a := newArena(t, yard, 10, 11)
	a.shows(a.ann, "")
	a.shows(a.bob, "")
	a.swing()
	for _, p := range []*player{a.ann, a.bob} {
		if _, sounds := p.Drawn(); !slices.Equal(sounds, []string{"swing", "hit"}) {
			t.Errorf("seat %d heard %v", p.Seat(), sounds)
		}
	}
}

func TestEverySoundAndSheetExists(t *testing.T) {
	var files []string
	for _, sound := range append(eventSounds[:], "music", "bonus", "pick") {
		files = append(files, sound+".mp3")
	}
	for _, sheet := range []peer.Sheet{fighterSheet, demonSheet, effectSheet, portraitSheet, iconSheet} {
		files = append(files, sheet.Name+".png")
	}
	for _, file := range files {
		if _, err := os.Stat("../../assets/castle/" + file); err != nil {
			t.Error(err)
		}
	}
}

func TestAHeroIsKeptFromMatchToMatch(t *testing.T) {
	game := Game
	game.Settings = append(slices.Clone(game.Settings), peer.Setting{Name: "map", Options: []string{"a", "b", "c"}, Restarts: true})
	r := peertest.New(t, game, peertest.Options{RoundTrip: 100 * time.Millisecond})
	for _, p := range []*player{r.AddPlayer("Ann"), r.AddPlayer("Bob")} {
		p.Keys("KeyH")
	}
	for option := range 3 {
		r.Set("map", option)
		r.Run(peer.Second)
		expect(t, "heroes", [2]uint8{r.State().Players[0].Hero, r.State().Players[1].Hero}, [2]uint8{1, 2})
	}
}

func TestTheBarHidesNoRowOfAMap(t *testing.T) {
	for _, rows := range []int{20, 21, wholeRows, 23, 30} {
		air, floor := strings.Repeat(".", wholeColumns)+" ", strings.Repeat("#", wholeColumns)+" "
		var shown peer.Rect
		game := Game
		game.Draw = func(s *State, c peer.Canvas) {
			draw(s, c)
			shown = peer.Remember[view](c).Visible().Inset(-peer.Px / 4)
		}
		level := sketch(16, 16, air+"S"+air[1:]+floor+strings.Repeat(air, rows-4)+floor)
		r := peertest.New(t, game, peertest.Options{Level: level})
		r.AddPlayer("Ann").Drawn()
		r.Run(2)
		what := strconv.Itoa(rows) + " rows: "
		expect(t, what+"the top shows", shown.Contains(peer.Vec{}), true)
		expect(t, what+"all of it shows", shown.Contains(terrainOf(level).size()), rows <= wholeRows)
	}
}

func TestTheResultsSayWhatTheyCount(t *testing.T) {
	a := newArena(t, yard, 10, 20)
	a.player(0).Score = winningScore
	for _, text := range []string{"Players", "Demons", "slain", "Player +3, demon +1 · Next round in 7"} {
		expect(t, text, a.shows(a.ann, text), true)
	}
}
