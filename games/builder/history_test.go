package builder

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/ui"
)

var wipe = Edit{field, true}

func TestUndoBringsBackAWipedWorldAlsoUnderANewHost(t *testing.T) {
	s := newSite(t, specks(maxPlatforms)...)
	whole, bob := s.State().World, s.AddPlayer("Bob")
	bob.Send(wipe)
	s.Run(peer.Second)
	expectPlatforms(t, s.platforms())
	s.ann.Crash()
	bob.Send(undo{})
	s.RunUntil(peer.Second, func(state *State) bool { return state.World == whole })
	bob.Send(undo{Redo: true})
	s.RunUntil(peer.Second, func(state *State) bool { return state.World == World{} })
}

func TestKeysAndButtonsCancelUndoAndRedo(t *testing.T) {
	l := layoutFor(peer.R(0, 0, Game.Width, Game.Height))
	buttons := ui.Grid(l.buttons, 2, 2)
	first, second := Platform{100, 100, 200, 120}, Platform{300, 100, 400, 120}
	s := newSite(t)
	s.drag(100, 100, 200, 120)
	s.drag(300, 100, 400, 120)
	s.click(10, 10)
	s.expectText("Cancel [Q]")
	s.press(l.buttons)
	s.click(20, 20)
	s.tap("Escape")
	expectPlatforms(t, s.platforms(), first, second)

	s.tap("KeyZ")
	expectPlatforms(t, s.platforms(), first)
	s.press(buttons[0])
	expectPlatforms(t, s.platforms())
	s.tap("KeyZ")
	expect(t, "refusal", s.ann.Refusal(), errNoUndo.Error())
	s.press(buttons[1])
	expectPlatforms(t, s.platforms(), first)

	s.drag(500, 100, 600, 120)
	s.tap("KeyX")
	expect(t, "refusal", s.ann.Refusal(), errNoRedo.Error())
	expectPlatforms(t, s.platforms(), first, Platform{500, 100, 600, 120})
}

func TestANewcomerCannotUndoTheEditsOfTheirSeat(t *testing.T) {
	s := newSite(t)
	bob := s.AddPlayer("Bob")
	bob.Send(Edit{Area: Platform{1, 1, 9, 9}})
	s.Run(10)
	bob.Leave()
	s.Run(10)
	s.AddPlayer("Cat").Send(undo{})
	s.Run(10)
	expectPlatforms(t, s.platforms(), Platform{1, 1, 9, 9})
}

func TestTheWorldIsAlwaysAsIfUndoneEditsWereNeverMade(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the world anew after each of many edits")
	}
	type made struct {
		Edit
		seat         int
		undone, lost bool
	}
	pixels := func(w *World) (m mask) {
		for _, p := range listOf(w) {
			m.fill(p)
		}
		return m
	}
	s, random := newSite(t), rand.New(rand.NewPCG(1, 0))
	players := []*player{s.ann, s.AddPlayer("Bob")}
	var all []made
	for step := range 5 * keptEdits {
		seat, before := random.IntN(2), s.State().World
		recent := all[max(len(all)-keptEdits, 0):]
		x, y := random.IntN(60), random.IntN(60)
		var command any = Edit{between(x, y, x+1+random.IntN(30), y+1+random.IntN(30)), random.IntN(2) == 0}
		switch random.IntN(5) {
		case 0:
			command = undo{}
			for i, m := range slices.Backward(recent) {
				if m.seat == seat && !m.undone {
					recent[i].undone = true
					break
				}
			}
		case 1:
			command = undo{Redo: true}
			if i := slices.IndexFunc(recent, func(m made) bool { return m.seat == seat && m.undone && !m.lost }); i >= 0 {
				recent[i].undone = false
			}
		}
		players[seat].Send(command)
		s.Run(5)
		if e, ok := command.(Edit); ok && s.State().World != before {
			for i, m := range all {
				all[i].lost = m.lost || m.undone && m.seat == seat
			}
			all = append(all, made{Edit: e, seat: seat})
		}

		var want World
		for _, m := range all {
			if !m.undone {
				expect(t, "error", want.apply(m.Edit), nil)
			}
		}
		if pixels(&s.State().World) != pixels(&want) {
			t.Fatalf("step %d: got %v, want %v", step, s.platforms(), listOf(&want))
		}
	}
	expect(t, "the ring has gone round", len(all) > 2*keptEdits, true)
}
