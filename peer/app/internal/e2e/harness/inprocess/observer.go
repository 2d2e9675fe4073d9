// Package inprocess seats Go peers in a test's own process. It is apart from package harness
// because pion and the games double the time that a test takes to link.
package inprocess

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/roundtable/roundtable/games/blobs"
	"github.com/roundtable/roundtable/games/builder"
	"github.com/roundtable/roundtable/games/castle"
	"github.com/roundtable/roundtable/games/contagion"
	"github.com/roundtable/roundtable/games/football"
	"github.com/roundtable/roundtable/games/quips"
	"github.com/roundtable/roundtable/games/treasure"
	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
	"github.com/roundtable/roundtable/peer/internal/core"
	"github.com/roundtable/roundtable/peer/internal/driver/native"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

// An Observer is a castle bot in the test's own process, through which the test sees the room.
type Observer struct {
	*native.Peer
	T testing.TB
}

// Join seats a castle bot as a guest, and waits until it plays. The caller must make it leave.
func Join(ctx context.Context, link, name string, loopbackOnly bool) (*native.Peer, error) {
	room, err := native.ParseLink(link)
	if err != nil {
		return nil, err
	}
	game, err := engine.Compile(castle.Game)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, harness.Patience)
	defer cancel()
	config := core.Config{Games: []*engine.Game{game}, Name: name, Kind: core.Bot, GuestOnly: true}
	peer, err := native.Join(ctx, native.Config{Room: room, Node: config, LoopbackOnly: loopbackOnly})
	if err != nil {
		return nil, err
	}
	if err := peer.AwaitPlaying(ctx); err != nil {
		_ = peer.Leave()
		return nil, err
	}
	return peer, nil
}

// Observe seats an Observer that links over loopback.
func Observe(t testing.TB, link string) Observer {
	t.Helper()
	return observeFrom(t, link, true)
}

// ObserveOverLAN seats an Observer that links over the machine's own network.
func ObserveOverLAN(t testing.TB, link string) Observer {
	t.Helper()
	return observeFrom(t, link, false)
}

func observeFrom(t testing.TB, link string, loopbackOnly bool) Observer {
	t.Helper()
	peer, err := Join(t.Context(), link, "Observer", loopbackOnly)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = peer.Leave() })
	return Observer{peer, t}
}

// PlayOn waits for that many more ticks.
func (o Observer) PlayOn(ticks int) {
	o.T.Helper()
	goal := o.Stats().Tick + ticks
	harness.Eventually(o.T, "the match to go on", func() bool { return o.Stats().Tick >= goal })
}

// Seated returns the player of that name, and whether there is one.
func (o Observer) Seated(name string) (core.Player, bool) {
	players := o.Status().Players
	if i := slices.IndexFunc(players, func(p core.Player) bool { return p.Name == name }); i >= 0 {
		return players[i], true
	}
	return core.Player{}, false
}

// HasHeard reports whether the room's chat has that line.
func (o Observer) HasHeard(text string) bool {
	return slices.ContainsFunc(o.Status().Chat, func(line core.Line) bool { return line.Text == text })
}

// Say returns once the host has put the text in the room's chat.
func (o Observer) Say(text string) {
	o.T.Helper()
	o.Do(func(node *core.Node, _ time.Duration) {
		if _, err := node.Chat(text); err != nil {
			o.T.Error(err)
		}
	})
	harness.Eventually(o.T, "the chat line", func() bool { return o.HasHeard(text) })
}

// ObserveAnyGame is Observe with all the stock games.
func ObserveAnyGame(t *testing.T, link string) Observer {
	t.Helper()
	room, err := native.ParseLink(link)
	if err != nil {
		t.Fatal(err)
	}
	config := core.Config{Name: "Cog", Kind: core.Bot, GuestOnly: true}
	for _, game := range []any{castle.Game, builder.Game, treasure.Game, blobs.Game, contagion.Game, football.Game, quips.Game} {
		compiled, err := engine.Compile(game)
		if err != nil {
			t.Fatal(err)
		}
		config.Games = append(config.Games, compiled)
	}
	peer, err := native.Join(t.Context(), native.Config{Room: room, Node: config, LoopbackOnly: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = peer.Leave() })
	return Observer{peer, t}
}
