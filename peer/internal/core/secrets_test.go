package core_test

import (
	"bytes"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/core"
	"github.com/roundtable/roundtable/peer/internal/draw"
	"github.com/roundtable/roundtable/peer/internal/driver/sim"
)

// dealt has secrets of each kind. Each card that is played leaves a hand for the table, so their sum is constant.
type dealt struct {
	Deck   int32
	Hands  peer.PerSeat[hand]
	Played [peer.Seats]int32
	// Spy is one more than a seat that sees everything.
	Spy int8
	// Recovers counts the calls of Recover, and Kept is what the last was told, the deck first.
	Recovers int8
	Kept     [1 + peer.Seats]bool
	Bulk     [600]int32
}

type hand struct{ Mark, Cards int32 }

const handSize = 10000

var dealtGame = peer.Game[dealt, keys]{
	Name:  "dealt",
	Start: func(s *dealt, t peer.Tick) { s.Deck = int32(1 + t.Rand(1<<30)) },
	Join:  func(s *dealt, seat int, t peer.Tick) { s.Hands[seat] = hand{int32(1 + t.Rand(1<<30)), handSize} },
	Hide: func(s *dealt, seat int) {
		if seat >= 0 && int(s.Spy) == seat+1 {
			return
		}
		s.Deck, s.Bulk = 0, [600]int32{}
		for other := range s.Hands {
			if other != seat {
				s.Hands[other] = hand{}
			}
		}
	},
	Recover: func(s *dealt, t peer.Tick) {
		s.Recovers++
		for i := range s.Kept {
			s.Kept[i] = t.Kept(i - 1)
		}
	},
	Commands: []peer.Handler[dealt]{peer.Command(func(s *dealt, seat int, m mark, t peer.Tick) error {
		if m.Index == 0 {
			t.Emit(7, peer.Vec{}, 98)
			t.EmitTo(seat, 7, peer.Vec{}, 99)
			return errors.New("whispered refusal")
		}
		s.Hands[seat].Cards--
		s.Played[seat]++
		t.EmitTo(seat, 7, peer.Vec{}, int(m.Index))
		return nil
	})},
}

func dealtTable(t *testing.T, seed uint64, conditions sim.Conditions, count int) (*table, []player) {
	tb := newTable(t, seed, conditions)
	tb.games = compile(t, dealtGame)
	return tb, tb.seat(count)
}

func dealtOf(p *sim.Peer) *dealt {
	state, _ := p.Newest()
	return codec.As[dealt](state)
}

func (tb *table) settle() dealt {
	tb.t.Helper()
	tb.Run(100 * ms)
	tb.within(10*time.Second, "one host", tb.united)
	tb.Run(time.Second)
	return *dealtOf(tb.host())
}

var wifi = sim.Conditions{RoundTrip: 40 * ms, Jitter: 15 * ms}

func TestAHostThatGoesInGoodOrderHandsOverEverySecret(t *testing.T) {
	const pageLoad = 100 * ms
	ways := map[string]func(*table, player){
		"leaves":  func(_ *table, p player) { p.Quit(false) },
		"reloads": func(tb *table, p player) { p.Quit(true); tb.Run(pageLoad); p.reload() },
		"watches": func(_ *table, p player) { p.GiveUpSeat() },
	}
	for way, goes := range ways {
		for _, large := range []bool{false, true} {
			t.Run(fmt.Sprint(way, " large ", large), func(t *testing.T) {
				tb, players := dealtTable(t, 3, wifi, 4)
				for i := range dealtOf(tb.host()).Bulk {
					if large {
						dealtOf(tb.host()).Bulk[i] = int32(i * 2654435)
					}
				}
				tb.Run(time.Second)
				want := *dealtOf(tb.host())
				if way != "reloads" {
					want.Hands[0] = hand{}
				}
				for _, p := range players[2:] {
					p.Receiving = func(from core.ID, _ bool, message []byte) {
						if from == players[0].ID && len(message) > 500 {
							t.Error("the large secret went to a peer that is not the successor")
						}
					}
				}
				goes(tb, players[0])
				tb.Run(time.Second)
				equal(t, "the state is the same", tb.settle() == want, true)
				equal(t, "the successor", tb.host(), players[1].Peer)
			})
		}
	}
}

func TestTheHeirSucceedsEvenIfItIsNotFirstInLine(t *testing.T) {
	tb, players := dealtTable(t, 1, wifi, 3)
	deck := dealtOf(tb.host()).Deck
	tb.Cut(players[0].Peer, players[1].Peer)
	tb.Forwarding = false
	tb.Run(3 * time.Second)
	players[0].Quit(false)
	equal(t, "the deck", tb.settle().Deck, deck)
}

func TestEverySurvivorsHandOutlivesACrash(t *testing.T) {
	tb, players := dealtTable(t, 1, wifi, 4)
	players[0].SetBots(1)
	before := tb.settle()
	players[0].Crash()
	after := tb.settle()
	equalLists(t, "hands", after.Hands[:], hand{}, before.Hands[1], before.Hands[2], before.Hands[3], hand{})
	equalLists(t, "kept", after.Kept[:], false, false, true, true, true, false)
	equalLists(t, "deck and calls of Recover", []int32{after.Deck, int32(after.Recovers)}, 0, 1)
	equalLists(t, "what a guest sees", dealtOf(players[2].Peer).Hands[:4], hand{}, hand{}, before.Hands[2], hand{})
}

func TestNoCardIsLostOrDoubledWhenSurvivorsStoppedAtDifferentTicks(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	const seeds = 30
	fits := 0
	for seed := range uint64(seeds) {
		tb, players := dealtTable(t, seed, sim.Conditions{RoundTrip: 40 * ms, Jitter: 15 * ms, Loss: 0.1}, 4)
		for tick := range 40 {
			if p := players[1+tick%3]; tick%2 == 0 {
				p.marks = []uint16{1}
			}
			tb.Run(core.TickLength)
		}
		players[0].Crash()
		s, fit := tb.settle(), true
		for seat := 1; seat < 4; seat++ {
			fit = fit && s.Hands[seat].Cards+s.Played[seat] == handSize
		}
		if fit {
			fits++
		}
	}
	equal(t, "rooms whose hands fit the table", fits, seeds)
}

func TestAPlayerWhoReturnsBringsTheirOwnHand(t *testing.T) {
	meanwhile := map[string]struct {
		happens func(s *dealt)
		brings  bool
	}{
		"nothing":             {func(*dealt) {}, true},
		"another plays":       {func(s *dealt) { s.Hands[1].Cards-- }, true},
		"a new hand is dealt": {func(s *dealt) { s.Hands[3] = hand{5, 5} }, false},
		"the round ends":      {func(s *dealt) { s.Hands = peer.PerSeat[hand]{} }, false},
	}
	for name, test := range meanwhile {
		t.Run(name, func(t *testing.T) {
			tb, players := dealtTable(t, 1, wifi, 4)
			want := dealtOf(tb.host()).Hands[3]
			players[3].Quit(true)
			tb.Run(time.Second)
			players[0].Crash()
			equal(t, "Recover is told of the absent hand", tb.settle().Kept[1+3], false)
			if test.happens(dealtOf(tb.host())); !test.brings {
				want = dealtOf(tb.host()).Hands[3]
			}
			tb.Run(time.Second)
			players[3].reload()
			after := tb.settle()
			equal(t, "the hand", after.Hands[3], want)
			equalLists(t, "Recover ran again, and was told of the deck and the hand", []bool{after.Recovers == 2, after.Kept[0], after.Kept[1+3]}, test.brings, test.brings, test.brings)
		})
	}
}

func TestAHandThatTheBotHasPlayedSinceIsNotBroughtBack(t *testing.T) {
	tb, players := dealtTable(t, 1, wifi, 3)
	players[2].Quit(true)
	tb.Run(time.Second)
	dealtOf(tb.host()).Hands[2].Cards--
	tb.Run(time.Second)
	players[0].Crash()
	tb.settle()
	players[2].reload()
	equal(t, "the hand", tb.settle().Hands[2], hand{})
}

func TestAHostThatWasCutOffBringsItsOwnHandAndNoOther(t *testing.T) {
	tb, players := dealtTable(t, 1, wifi, 3)
	before := *dealtOf(tb.host())
	tb.Partition(players[0].Peer)
	tb.Run(time.Second)
	dealtOf(players[0].Peer).Hands[0].Cards-- // it plays on alone
	tb.Run(3 * time.Second)
	tb.Heal()
	after := tb.settle()
	equal(t, "hands", after.Hands, before.Hands)
	equal(t, "deck", after.Deck, 0)
}

func TestAForgedViewSetsOnlyTheForgersOwnSecrets(t *testing.T) {
	tb, players := dealtTable(t, 1, wifi, 4)
	before := *dealtOf(tb.host())
	players[3].Quit(true)
	tb.Run(time.Second)
	players[0].Crash()
	tb.settle()
	forged := codec.As[dealt](players[3].reload().ForgeCheckpoint())
	forged.Spy, forged.Deck, forged.Played[1], forged.Hands = 1+3, 9, 9, peer.PerSeat[hand]{{1, 1}, {2, 2}, {3, 3}, {4, 4}}
	after := tb.settle()
	equalLists(t, "hands", after.Hands[:4], hand{}, before.Hands[1], before.Hands[2], hand{4, 4})
	equalLists(t, "deck and table", []int32{after.Deck, after.Played[1]}, 0, 0)
}

func TestAPrivateEventAndARefusalReachOneSeatAlone(t *testing.T) {
	for _, hides := range []bool{true, false} {
		game, seen := dealtGame, map[int][]int{}
		if !hides {
			game.Hide = nil
		}
		game.Draw = func(_ *dealt, c peer.Canvas) {
			for e := range c.Events() {
				if e.New {
					seen[c.Seat()] = append(seen[c.Seat()], e.Value)
				}
			}
		}
		tb := newTable(t, 1, wifi)
		tb.games = compile(t, game)
		players := append(tb.seat(3), tb.join(core.Config{Watch: true}))
		players[3].Follow(1)
		refusals := make([]int, len(players))
		for i, p := range players {
			p.Receiving = func(_ core.ID, _ bool, message []byte) {
				if bytes.Contains(message, []byte("whispered")) {
					refusals[i]++
				}
			}
		}
		for tick := range 60 {
			if tick == 20 {
				players[0].marks, players[1].marks = []uint16{40}, []uint16{41, 0}
			}
			for _, p := range players {
				p.Draw(p.Now(), new(draw.List))
			}
			tb.Run(core.TickLength)
		}
		equal(t, "events shown", fmt.Sprint(seen), "map[0:[40] 1:[41 99]]")
		equalLists(t, "refusals received", refusals, 0, 1, 0, 0)
		equal(t, "the refusal", players[1].Status().Notice, "whispered refusal")
		for _, p := range players[2:] {
			for _, e := range p.Ledger().Events {
				equal(t, "an event that another peer holds", e.Value, 0)
			}
		}
	}
}
