// Package assets holds each game's sprite sheets and sounds, a folder a game,
// with the text sources they are compiled from in GAME/src. It exports
// nothing: the server finds the files by folder.
package assets

//go:generate go run ./internal/compile .
