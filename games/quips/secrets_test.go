package quips

import (
	"bytes"
	"slices"
	"testing"

	"github.com/roundtable/roundtable/peer"
)

// overhear returns all that Dan and a TV are sent before the reveal, while Bob and Cat type those answers letter by letter.
func overhear(t *testing.T, bobs, cats, bobsVote string) (messages [][]byte) {
	p := gather(t, 5)
	bob, cat := p.people[1], p.people[2]
	for _, spy := range []person{p.people[3], p.AddTV()} {
		spy.Wiretap(func(message []byte) { messages = append(messages, bytes.Clone(message)) })
	}
	p.reach(writing)
	for letters := 1; letters <= longestAnswer; letters++ {
		for who, text := range map[person]string{bob: bobs, cat: cats} {
			if letters <= len(text) {
				who.Type(text[:letters], false)
			}
		}
		p.Run(peer.Second / 4)
	}
	p.answer("Ann's", bobs, cats, "Dan's", "Eve's")
	p.vote(bob, bobsVote)
	p.Run(int(p.State().EndsAt - p.Now()))
	return messages
}

func TestTheBytesAreTheSameWhoeverWroteWhat(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes too long for -short")
	}
	const short, long = "No", "A much longer answer, which takes many more keys"
	one, other := overhear(t, short, long, "Ann's"), overhear(t, long, short, "Eve's")
	if len(one) < 1000 || !slices.EqualFunc(one, other, bytes.Equal) {
		t.Errorf("the %d messages differ from the %d sent when two players swap answers", len(one), len(other))
	}
	if slices.EqualFunc(one, overhear(t, "Yes", long, "Ann's"), bytes.Equal) {
		t.Error("the wiretap misses the ballot")
	}
}

func TestOnlyItsAuthorsScreenMarksAnAnswer(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes too long for -short")
	}
	p := gather(t, 2)
	ann, bob, tv := p.people[0], p.people[1], p.AddTV()
	for _, screen := range []person{ann, bob, tv} {
		screen.Drawn()
	}
	p.reach(writing)
	ann.Type("Marmalade", true)
	if p.Run(peer.Second); !shows(ann, "Marmalade") || shows(bob, "Marmalade") || shows(tv, "Marmalade") {
		t.Error("only Ann should see her answer")
	}
	p.reach(voting)
	if !shows(ann, "Yours|Marmalade") || shows(bob, "Yours|Marmalade") || shows(tv, "Yours") || !shows(tv, "Marmalade") {
		t.Error("only Ann should see that the answer is hers")
	}
}

func TestALostHostAndItsBotsStillGetCreditForTheirAnswers(t *testing.T) {
	p := gather(t, 2)
	p.answer("Ann's", "Bob's")
	ann := p.people[0].Seat()
	p.people[0].Crash()
	p.reach(revealing)
	s, authors := p.State(), map[entry]bool{}
	for seat, player := range s.Players {
		if !player.OnBallot {
			continue
		}
		if authors[player.Wrote] = true; player.Wrote == noEntry || !player.Greeted && player.Backed == noEntry {
			t.Errorf("seat %d is %+v", seat, player)
		}
	}
	if len(authors) != 4 || s.Players[ann].Wrote != p.entry("Ann's") {
		t.Errorf("the players are %+v", s.Players)
	}
}
