// Package app turns games into a program.
//
//	func main() { app.Main(Game) }
//
// Run natively, the program has the commands serve, host, bot, level check and
// build. Compiled to wasm, which serve does by itself, it is the game in the
// page. A game's pictures and sounds go in the module's assets/GAME folder, and
// its Tiled maps in levels/GAME.
package app

import (
	"errors"
	"slices"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

// Main runs the program and never returns. Call it from func main, in every build.
// The first game is the one that a new room plays unless another is asked for.
// A game that the kit cannot run ends the program at once, with the reason.
func Main(games ...peer.Playable) {
	start(enginesOf(games))
}

func enginesOf(games []peer.Playable) ([]*engine.Game, error) {
	if len(games) == 0 {
		return nil, errors.New("app.Main needs a game")
	}
	var engines []*engine.Game
	for _, game := range games {
		checked, err := engine.Compile(game)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(engines, func(other *engine.Game) bool { return other.Name == checked.Name }) {
			return nil, errors.New("two games are named " + checked.Name)
		}
		engines = append(engines, checked)
	}
	return engines, nil
}
