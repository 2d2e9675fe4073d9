package main

import (
	"slices"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
)

func TestTheGameIsSound(t *testing.T) {
	if testing.Short() {
		t.Skip("it checks half a minute of play")
	}
	peertest.CheckWith(t, cards, peertest.CheckOptions[State, struct{}]{Ticks: 30 * peer.Second, Unchanging: []string{"Won"}})
}

func TestHandsOutliveTheHostAndNoCardIsDealtTwice(t *testing.T) {
	room := peertest.New(t, cards, peertest.Options{RoundTrip: 60 * time.Millisecond})
	ann, ben, cy, dee := room.AddPlayer("Ann"), room.AddPlayer("Ben"), room.AddBot("Cy"), room.AddBot("Dee")
	room.Start()
	room.Run(peer.Second)
	before := *room.State()
	if got, _ := cy.Received(); got.Deck != [52]Card{} || got.Hands[0] != [fullHand]Card{} || got.Hands[2] != before.Hands[2] {
		t.Fatalf("Cy was sent %v", got)
	}

	ann.Leave()
	room.Run(peer.Second)
	if s := room.State(); s.Deck != before.Deck || s.Hands[1] != before.Hands[1] {
		t.Fatalf("after the host left, State is %v", s)
	}
	ben.Crash()
	room.Run(2 * peer.Second)
	s := room.State()
	if s.Hands[cy.Seat()] != before.Hands[2] || s.Hands[dee.Seat()] != before.Hands[3] {
		t.Errorf("after the crash, the hands are %v", s.Hands)
	}
	all := slices.Concat(s.Deck[:], s.Hands[1][:], s.Hands[2][:], s.Hands[3][:], []Card{s.Top})
	all = slices.DeleteFunc(all, func(c Card) bool { return c == 0 })
	if slices.Sort(all); len(all) != 52 || len(slices.Compact(all)) != 52 || s.Hands[1][firstHand-1] == 0 {
		t.Errorf("after the crash, State is %v", s)
	}

	room.RunUntil(600*peer.Second, func(s *State) bool { return s.Won })
	if !room.InLobby() {
		t.Error("no rematch is offered")
	}
}
