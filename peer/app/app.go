// Package app turns games into a program.
//
//	func main() { app.Main(Game) }
//
// Built natively, the program has commands such as serve, host, bot and
// build. The serve command also compiles the same program to wasm, and that build runs
// the games in the browser. Put a game's pictures and sounds in the module's
// assets/GAME folder, and its Tiled maps in levels/GAME.
//
// A program that has an HTTP server of its own mounts [Handler] on it.
package app

import (
	"errors"
	"slices"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

// Main runs the program and never returns. Call it from func main, in both the native
// and the wasm build. A new room plays the first game unless its link names another.
// If a game is invalid, the program prints the reason and exits at once.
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
