package core

import (
	"errors"
	"slices"
	"strconv"
	"strings"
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

	offers   []offer
	offering offering
}

type world struct {
	save.File
	game *engine.Game
	// slot is where it belongs. stored is where it was last put, and before that left.
	slot, stored, left string
	unstored           bool
	// brought marks the world of each game that this peer came with, until the room plays it.
	brought bool
}

func (s *shelf) latest(match func(*world) bool) *world {
	for _, w := range slices.Backward(s.worlds) {
		if match(w) {
			return w
		}
	}
	return nil
}

// find returns the world in a slot, which may be an offer's, or nil.
func (s *shelf) find(slot string) *world {
	if i := slices.IndexFunc(s.offers, func(o offer) bool { return o.slot == slot }); i >= 0 {
		return s.offers[i].world
	}
	return s.latest(func(w *world) bool { return w.slot == slot })
}

// toResume returns the game's last played world, or nil. If a later save of it
// is also held, as after a crash or a copy of the folder, it returns that.
func (s *shelf) toResume(game *engine.Game) (last *world) {
	for _, w := range slices.Backward(s.worlds) {
		if w.game == game && (last == nil || w.Lineage.Revision > last.Lineage.Revision && w.Lineage.Continues(&last.Lineage)) {
			last = w
		}
	}
	return last
}

// slotFor names a slot after the branch, so that what one slot holds over time is a single line of changes.
func (s *shelf) slotFor(w *world) string {
	slot := w.Game + "-" + strconv.FormatUint(w.Lineage.World, 16) + "-" + strconv.FormatUint(uint64(w.Lineage.Branches[0].ID), 16)
	same := func(other string) bool { return strings.EqualFold(other, slot) } // as a file system may see it
	for slices.ContainsFunc(s.refused, same) || s.latest(func(other *world) bool { return other != w && same(other.slot) }) != nil {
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
	w.slot, w.stored, w.brought = slot, slot, true
	for _, earlier := range n.shelf.worlds {
		earlier.brought = earlier.brought && earlier.game != w.game
	}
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
	w := s.nearestBefore(f)
	if w == nil && len(s.worlds) >= mostWorlds {
		n.screen.notify("This world is not being saved here: delete one of the 100 under Worlds.")
		return
	}
	if w == nil {
		w = &world{game: f.game, File: save.File{Game: f.game.Name, Data: f.game.Saved.Field(f.game.State.New())}}
	}
	// A store orders worlds by when they were put, so one that is taken up again is put again.
	resumed := w != s.latest(func(other *world) bool { return other.game == f.game })
	s.worlds = append(slices.DeleteFunc(s.worlds, func(other *world) bool { return other == w }), w)
	forked := w.Lineage.Branches[0] != lineage.Branches[0]
	w.unstored = w.unstored || resumed || w.Lineage != *lineage
	w.Lineage, w.brought = *lineage, false
	copy(w.Data, f.game.Saved.Field(f.state))
	if forked {
		w.slot = s.slotFor(w)
	}
}

// nearestBefore returns the most advanced world that f's continues, or nil.
func (s *shelf) nearestBefore(f *frame) (nearest *world) {
	for _, w := range s.worlds {
		if w.game == f.game && f.ledger.World.Continues(&w.Lineage) && (nearest == nil || w.Lineage.Revision >= nearest.Lineage.Revision) {
			nearest = w
		}
	}
	return nearest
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

// World describes a world of the room's game that this peer holds or was offered.
type World struct {
	Slot     string
	ID       uint64
	Revision int
	// Current says that it is the one being played.
	Current bool
	// Offered says that a peer came with it. From names that peer, unless it is this one.
	Offered bool
	From    string
}

// Worlds lists the worlds of the room's game: the most recently played first, and others' offers last.
func (n *Node) Worlds() (worlds []World) {
	f := &n.newest
	describe := func(w *world, offered bool, from string) {
		worlds = append(worlds, World{w.slot, w.Lineage.World, int(w.Lineage.Revision), w.Lineage == f.ledger.World, offered, from})
	}
	for _, w := range slices.Backward(n.shelf.worlds) {
		if w.game == f.game {
			describe(w, w.brought && w.apartFrom(f), "")
		}
	}
	for _, o := range n.shelf.offers {
		if o.game == f.game && !n.shelf.contains(o.world) {
			describe(o.world, true, o.name)
		}
	}
	return worlds
}

// Export returns the file of the world in a slot, or nil.
func (n *Node) Export(slot string) []byte {
	if w := n.shelf.find(slot); w != nil {
		return w.Marshal(w.game.Saved)
	}
	return nil
}

// Forget drops the world in a slot, which the caller then deletes from its Store.
func (n *Node) Forget(slot string) {
	s := &n.shelf
	s.worlds = slices.DeleteFunc(s.worlds, func(w *world) bool { return w.slot == slot })
	s.current = save.Lineage{} // the room's world may have been waiting for a place
}
