// Package e2e holds the tests that use the real command as its users do: as
// processes, with real WebRTC and real browsers. Each folder has one subject:
//
//   - commands: flags, messages and exit statuses, and the first release's peers
//   - authoring: installing the kit, and making, reloading and shipping a game
//   - survival: a match that loses its host, its server or a guest
//   - page: rooms, seats, the panel, paths to the host and failing downloads
//   - site: a program under a path, in a frame, on an author's own mux, and with its own look
//   - exports: a game as static files, with a server that has never seen it
//   - watchers: watching, the queue for a seat, and players' pictures
//   - tv: the TV, phones as pads, and gamepads with seats
//   - lobby: getting ready, teams and rematches, on every kind of device
//   - driver: the page as a driver of the core, under the suite in package drivertest
//   - devices: keyboards, gamepads, touch and sound
//   - screen: draw lists, fonts and pictures on the canvas
//   - frontends: games that draw themselves in JavaScript
//   - games: the stock games and Tiled maps, as browsers draw them
//   - worlds: saved worlds, on a host's disk and in a browser
//   - replays: recording a match, and watching it again
//   - lan: several machines, which scripts/lan makes
//   - internet: NATs, relays, a proxy and Redis, which scripts/internet makes
//   - pictures: the README's moving picture, which scripts/picture makes
//   - bench: the benchmarks, which scripts/bench/run runs
//
// They all start their processes and browsers with package harness.
package e2e
