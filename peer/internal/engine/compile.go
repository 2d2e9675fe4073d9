package engine

// Compile checks a peer.Playable and erases its types. Package peer sets it, so
// that the kit's packages can do this and authors see no method for it.
var Compile func(playable any) (*Game, error)
