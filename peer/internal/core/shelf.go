package core

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/engine"
	"github.com/roundtable/roundtable/peer/internal/save"
)

const (
	storeEvery = 2 * time.Second
	mostWorlds = 100
)

// Store keeps one room's saved worlds. Like a Driver's, its method must neither block nor call back.
type Store interface {
	// Put writes file to a slot, all or nothing, and then deletes the slot replaces
	// unless that is empty. A failure is answered with Node.StoreFailed. A slot's name
	// is safe as a file's.
	Put(slot string, file []byte, replaces string)
}

// shelf is the worlds that this peer holds, the most recently played last. Every
// peer keeps the room's world, so that whoever opens the room next has it.
type shelf struct {
	worlds []*world
	// refused are the slots whose files could not be read, and are never written.
	refused []string
	// current is the room's world, as last noted.
	current  save.Lineage
	storedAt time.Duration
}

type world struct {
	save.File
	game *engine.Game
	// slot is where it belongs. stored is where it was last put, and before that left.
	slot, stored, left string
	unstored           bool
}

func (s *shelf) latest(match func(*world) bool) *world {
	for _, w := range slices.Backward(s.worlds) {
		if match(w) {
			return w
		}
	}
	return nil
}

// slotFor names a slot after the branch, so that what one slot holds over time is a single line of changes.
func (s *shelf) slotFor(w *world) string {
	slot := w.Game + "-" + strconv.FormatUint(w.Lineage.World, 16) + "-" + strconv.FormatUint(uint64(w.Lineage.Branches[0].ID), 16)
	for slices.Contains(s.refused, slot) || s.latest(func(other *world) bool { return other != w && other.slot == slot }) != nil {
		slot += "x"
	}
	return slot
}

// Restore gives the node a stored world before Welcome, the most recently stored
// last. tree is the parsed JSON, or nil if the file could not be parsed. A slot
// that gives an error is never written.
func (n *Node) Restore(slot string, tree any) error {
	w, err := n.readWorld(tree)
	if err != nil {
		n.shelf.refused = append(n.shelf.refused, slot)
		return err
	}
	w.slot, w.stored = slot, slot
	n.shelf.worlds = append(n.shelf.worlds, w)
	return nil
}

func (n *Node) readWorld(tree any) (*world, error) {
	name, err := save.GameOf(tree)
	if err != nil {
		return nil, err
	}
	game := n.gameNamed(name)
	if game == nil || game.Saved == nil {
		return nil, errors.New("it is a world of " + strconv.Quote(name) + ", which this program does not save")
	}
	state := game.State.New()
	w := &world{game: game, File: save.File{Game: name, Data: game.Saved.Field(state)}}
	if err := w.Read(tree, game.Saved); err != nil {
		return nil, err
	}
	return w, n.checkWorld(game, state)
}

// checkWorld asks the game about a state in which only the saved field is set.
func (n *Node) checkWorld(game *engine.Game, state codec.Value) error {
	err := errors.New("the game cannot read it")
	n.guard("CheckSave", max(n.newest.tick, firstTick), engine.Nobody, func() { err = game.CheckSave(state) })
	return err
}

// noteWorld shelves the room's world if it has changed. It replaces only a world that it continues.
func (n *Node) noteWorld() {
	s, f := &n.shelf, &n.newest
	lineage := &f.ledger.World
	if f.game.Saved == nil || lineage.Revision == 0 || *lineage == s.current {
		return
	}
	s.current = *lineage
	if s.ahead(f) != nil {
		return // the room is behind this peer, which will offer its own
	}
	w := s.latest(func(w *world) bool { return w.game == f.game && lineage.Continues(&w.Lineage) })
	if w == nil && len(s.worlds) >= mostWorlds {
		n.screen.notify("This world is not being saved here: the room has 100 saved worlds already.")
		return
	}
	if w == nil {
		w = &world{game: f.game, File: save.File{Game: f.game.Name, Data: f.game.Saved.Field(f.game.State.New())}}
	}
	s.worlds = append(slices.DeleteFunc(s.worlds, func(other *world) bool { return other == w }), w)
	forked := w.Lineage.Branches[0] != lineage.Branches[0]
	w.unstored = w.unstored || w.Lineage != *lineage
	w.Lineage = *lineage
	copy(w.Data, f.game.Saved.Field(f.state))
	if forked {
		w.slot = s.slotFor(w)
	}
}

// storeWorlds stores what has changed, at most every storeEvery unless flush is set.
func (n *Node) storeWorlds(flush bool) {
	s := &n.shelf
	if n.config.Store == nil || !flush && n.now-s.storedAt < storeEvery {
		return
	}
	for _, w := range s.worlds {
		if !w.unstored {
			continue
		}
		w.left = ""
		if w.stored != w.slot {
			w.left = w.stored
		}
		w.stored, w.unstored, s.storedAt = w.slot, false, n.now
		n.config.Store.Put(w.slot, w.Marshal(w.game.Saved), w.left)
	}
}

// StoreFailed answers Store.Put. The player is told, play goes on, and the world is stored again later.
func (n *Node) StoreFailed(slot string, cause error) {
	n.screen.notify("The world could not be saved: " + plain(cause.Error()))
	if w := n.shelf.latest(func(w *world) bool { return w.stored == slot }); w != nil {
		if w.unstored = true; w.left != "" {
			w.stored = w.left
		}
	}
}

// World describes a world that this peer holds for the room's game.
type World struct {
	Slot     string
	Revision int
	// Current says that it is the one being played.
	Current bool
}

// Worlds lists the worlds of the room's game, the most recently played first.
func (n *Node) Worlds() (worlds []World) {
	for _, w := range slices.Backward(n.shelf.worlds) {
		if w.game == n.newest.game {
			worlds = append(worlds, World{w.slot, int(w.Lineage.Revision), w.Lineage == n.newest.ledger.World})
		}
	}
	return worlds
}

// Export returns the file of the world in a slot, or nil.
func (n *Node) Export(slot string) []byte {
	if w := n.shelf.latest(func(w *world) bool { return w.slot == slot }); w != nil {
		return w.Marshal(w.game.Saved)
	}
	return nil
}
