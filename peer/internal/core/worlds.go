package core

import (
	"bytes"
	"errors"

	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/engine"
	"github.com/roundtable/roundtable/peer/internal/save"
)

// This file moves saved worlds into and out of the match; shelf.go keeps them, and
// offers.go passes them between peers.

var lineageLayout = codec.MustDescribe[save.Lineage]()

func (w *world) encode(to *codec.Writer) {
	to.Bits(w.game.Hash, 64)
	lineageLayout.Encode(to, zeros(lineageLayout.Size), codec.Of(&w.Lineage), codec.Span{})
	w.game.Saved.Encode(to, zeros(len(w.Data)), w.Data, codec.Span{})
}

// decodeWorld reads and checks a world of the room's game.
func (n *Node) decodeWorld(r *codec.Reader) (*world, error) {
	game := n.newest.game
	if r.Bits(64) != game.Hash || game.Saved == nil {
		return nil, errMalformed
	}
	state := game.State.New()
	w := &world{game: game, File: save.File{Game: game.Name, Data: game.Saved.Field(state)}}
	lineageLayout.Decode(r, codec.Of(&w.Lineage), codec.Span{})
	if game.Saved.Decode(r, w.Data, codec.Span{}); r.Failed() {
		return nil, errMalformed
	}
	return w, n.checkWorld(game, state)
}

// OpenWorld has the room play the world in a slot, or a new one if slot is empty.
// It is the leader's. The world being played stays on every shelf.
func (n *Node) OpenWorld(slot string) error {
	game := n.newest.game
	if game == nil || game.Saved == nil {
		return errors.New("this game has no saved worlds")
	}
	w := n.shelf.find(slot)
	if slot == "" {
		w = &world{game: game, File: save.File{Data: zeros(game.Saved.Size)}}
	} else if w == nil || w.game != game {
		return errors.New("there is no such world")
	}
	return n.postWorld(w)
}

// Import is OpenWorld for a parsed file: a save, or a bare array that the game can read.
func (n *Node) Import(tree any) error {
	game := n.newest.game
	if game == nil || game.Saved == nil {
		return errors.New("this game has no saved worlds")
	}
	if list, bare := tree.([]any); bare && game.Import != nil {
		return n.importRows(game, list)
	}
	w, err := n.readWorld(tree)
	if err != nil {
		return err
	}
	if w.game != game {
		return errors.New("it is a world of " + w.game.Title + ": switch to that game first")
	}
	return n.postWorld(w)
}

func (n *Node) importRows(game *engine.Game, list []any) error {
	rows, err := save.Rows(list)
	if err != nil {
		return err
	}
	state := game.State.New()
	err = errors.New("the game cannot read it")
	if n.guard("Import", n.newest.tick, engine.Nobody, func() { err = game.Import(state, rows) }); err != nil {
		return err
	}
	return n.postWorld(&world{game: game, File: save.File{Data: game.Saved.Field(state)}})
}

func (n *Node) postWorld(w *world) error {
	w.encode(n.outbox.begin(doOpenWorld))
	return n.outbox.post()
}

// tendWorld counts a change to the saved field as a revision, and adopts an offered world.
func (h *host) tendWorld() {
	f := &h.n.newest
	if f.game == nil || f.game.Saved == nil {
		return
	}
	if data := f.game.Saved.Field(f.state); !bytes.Equal(data, h.world) {
		copy(h.world, data)
		h.revise()
	}
	if w := h.adopting; w != nil {
		if h.adopting = nil; w.game == f.game && w.Lineage.Continues(&f.ledger.World) {
			h.editRoom().say(engine.Nobody, "Opened the saved world that a player brought")
			h.restartMatch(w)
		}
	}
}

func (h *host) revise() {
	lineage := &h.n.newest.ledger.World
	if !h.branched {
		lineage.Fork(h.n.random.Uint64())
	}
	h.branched = true
	lineage.Revision++
	h.n.noteWorld()
}

// loadWorld puts w, or else this peer's latest world of the game, into a state that is about to start.
func (h *host) loadWorld(w *world) {
	f := &h.n.newest
	if w == nil {
		w = h.n.shelf.toResume(f.game)
	}
	f.ledger.World, h.branched = save.Lineage{}, false
	if w != nil {
		f.ledger.World = w.Lineage
		copy(f.game.Saved.Field(f.state), w.Data)
	}
}

// watchWorld takes the saved field as it stands for unchanged.
func (h *host) watchWorld() {
	if f := &h.n.newest; f.game.Saved != nil {
		h.world = bytes.Clone(f.game.Saved.Field(f.state))
	}
}

func (h *host) applyOpenWorld(r *codec.Reader) error {
	w, err := h.n.decodeWorld(r)
	if err != nil {
		return err
	}
	h.editRoom().say(engine.Nobody, "Now playing another world")
	h.restartMatch(w)
	// A new branch, or peers who hold a later save of this world would offer it straight back.
	h.revise()
	return nil
}
