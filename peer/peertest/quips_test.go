package peertest

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/roundtable/roundtable/games/quips"
	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/internal/draw"
)

// These tests of a stock game lie here since they reload a page and read the draw list, which no game's own test can.

type quipper = *Player[quips.State, quips.Input]

// The phases of quips.
const quipsWrites, quipsVotes, quipsReveals, quipsEnds = 1, 2, 3, 4

func reachInQuips(r *Room[quips.State, quips.Input], phase int) {
	r.t.Helper()
	r.RunUntil(10*60*peer.Second, func(s *quips.State) bool { return int(s.Phase) == phase })
	r.Run(peer.Second)
}

func voteInQuips(p quipper, text string) {
	p.Keys("Digit" + strconv.Itoa(1+slices.IndexFunc(p.room.State().Ballot[:], func(l quips.Line) bool { return l.String() == text })))
	p.room.Run(2)
	p.Keys()
	p.room.Run(peer.Second / 2)
}

func TestQuipsLosesNoAnswerOrVoteInAnyPhase(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays a round for each mishap in each phase")
	}
	const host, guest = 0, 1
	reload := func(p quipper) {
		p.peer.Quit(true)
		p.room.Run(3 * peer.Second)
		p.peer, p.device = p.peer.Reload(), draw.Device{}
	}
	for name, mishap := range map[string]struct {
		victim  int
		strike  func(quipper)
		returns bool
	}{
		"the host leaves":  {host, quipper.Leave, false},
		"the host crashes": {host, quipper.Crash, false},
		"the host reloads": {host, reload, true},
		"a guest reloads":  {guest, reload, true},
		"the host is cut off and returns": {host, func(p quipper) {
			p.peer.Freeze()
			p.room.Run(8 * peer.Second)
			p.peer.Thaw()
		}, true},
	} {
		for _, moment := range []string{"announcement", "drafts", "answers", "ballot", "votes", "reveal", "results"} {
			t.Run(name+" at the "+moment, func(t *testing.T) {
				r := New(t, quips.Game, Options{Seed: 2, RoundTrip: 80 * time.Millisecond, Loss: 0.02})
				people := []quipper{r.AddPlayer("Ann"), r.AddPlayer("Bob"), r.AddPlayer("Cat")}
				texts := []string{"Ann's answer", "Bob's answer", "Cat's answer"}
				here := []int{0, 1, 2}
				at := func(now string) {
					if r.Run(peer.Second); now != moment {
						return
					}
					mishap.strike(people[mishap.victim])
					if r.Run(3 * peer.Second); !mishap.returns {
						here = slices.Delete(here, mishap.victim, mishap.victim+1)
					}
				}
				// Cat always acts last, and so holds each phase open.
				act := func(do func(i int), before, between string) {
					at(before)
					for _, i := range here[:len(here)-1] {
						do(i)
					}
					at(between)
					do(2)
				}
				r.Start()
				at("announcement")
				reachInQuips(r, quipsWrites)
				for _, i := range here {
					people[i].Type(texts[i], false)
				}
				act(func(i int) {
					if draft := r.State().Secrets[people[i].Seat()].Answer.String(); draft != texts[i] {
						t.Errorf("the draft of %q is %q", texts[i], draft)
					}
					people[i].Type(texts[i], true)
				}, "drafts", "answers")
				reachInQuips(r, quipsVotes)
				picks := []string{texts[2], texts[2], texts[1]}
				act(func(i int) { voteInQuips(people[i], picks[i]) }, "ballot", "votes")
				reachInQuips(r, quipsReveals)
				scored := *r.State()
				for _, i := range here {
					p := scored.Players[people[i].Seat()]
					if p.Wrote == 0 || p.Backed == 0 ||
						scored.Ballot[p.Wrote-1].String() != texts[i] || scored.Ballot[p.Backed-1].String() != picks[i] {
						t.Errorf("%q is entry %d of %q, and its author voted for %d", texts[i], p.Wrote, scored.Ballot, p.Backed)
					}
				}
				if moment == "results" {
					reachInQuips(r, quipsEnds)
					scored = *r.State()
				}
				at("reveal")
				at("results")
				for _, i := range here {
					if seen, _ := people[i].Screen(); seen.Players[people[i].Seat()].Score != scored.Players[people[i].Seat()].Score {
						t.Errorf("the author of %q has lost points", texts[i])
					}
				}
			})
		}
	}
}

func TestQuipsIsReadableInEveryWindow(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays a whole match")
	}
	r, p := fullRoom(t, quips.Game)
	tv := r.AddTV()
	r.players[4].UseGamepad()
	p.watched = false // to draw every tick of a match would take seconds
	expect := func(scene string) {
		t.Helper()
		p.watched, tv.watched = true, true
		defer func() { p.watched, tv.watched = false, false }()
		r.Run(2)
		for _, window := range []draw.Window{{Width: 1, Height: 900}, {Width: 900, Height: 1}} {
			p.list.Window = window // nothing can be read there, but a panic fails the test
			p.draw()
		}
		for _, p.list.Window = range windows {
			p.draw()
			for _, fault := range show(&p.list).faults() {
				t.Errorf("%s in %v: %s", scene, p.list.Window, fault)
			}
		}
		for _, tv.list.Window = range televisions {
			tv.draw()
			frame := show(&tv.list)
			width, height := frame.screen.right, frame.screen.bottom
			for _, w := range frame.texts {
				if w.size < height/45 || w.overlaps(box{width - 0.155*height, 0.845 * height, width, height}) ||
					slices.Contains([]string{"Yours", "Your answer", "You win!"}, w.text) {
					t.Errorf("%s on a TV: %q is %.0f px high at %v", scene, w.text, w.size, w.box)
				}
			}
		}
	}
	r.Start()
	r.Run(peer.Second)
	expect("the announcement")
	reachInQuips(r, quipsWrites)
	expect("the prompt")
	for i, p := range r.players[:4] {
		p.Type(fmt.Sprint(i, " is an answer that is as long as any can be, by far"), true)
	}
	r.Run(peer.Second)
	expect("an answer")
	reachInQuips(r, quipsVotes)
	for _, p := range r.players[:4] {
		voteInQuips(p, r.State().Ballot[4].String())
	}
	expect("the ballot")
	reachInQuips(r, quipsReveals)
	r.Run(9 * peer.Second)
	expect("the reveal")
	reachInQuips(r, quipsEnds)
	expect("the results")
}
