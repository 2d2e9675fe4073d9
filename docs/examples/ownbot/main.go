//go:build !js

// Ownbot joins a room of castle and plays by its own logic: it runs at the
// nearest player and swings.
//
//	go run ./docs/examples/ownbot http://localhost:8034/r/ROOM
package main

import (
	"context"
	"log"
	"os"
	"os/signal"

	"github.com/roundtable/roundtable/games/castle"
	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/app"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: ownbot LINK")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	player := app.Player[castle.State, castle.Input]{Name: "Chaser", Decide: chase}
	if err := app.Play(ctx, os.Args[1], castle.Game, player); err != nil {
		log.Fatal(err)
	}
}

func chase(s *castle.State, b peer.Brain) (in castle.Input) {
	here := s.Players[b.Seat()].Pos
	var nearest peer.Vec
	for seat := range b.Players() {
		way := s.Players[seat].Pos.Sub(here)
		if seat != b.Seat() && (nearest == peer.Vec{} || way.Len() < nearest.Len()) {
			nearest = way
		}
	}
	in.X = int8(min(max(nearest.X.Int()/8, -1), 1))
	// A held button acts once, so let go now and then.
	pressing := b.Now()%30 < 20
	in.Jump = pressing && nearest.Y < -16*peer.Px
	in.Swing = pressing && nearest.Len() < 32*peer.Px
	return in
}
