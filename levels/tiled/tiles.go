package tiled

import (
	"errors"
	"fmt"
	"sort"

	"github.com/roundtable/roundtable/levels"
)

// A global tile id has the three flips in its top bits, as a Cell has, and below them a rotation
// that only hexagonal maps use.
const (
	flipMask = levels.FlipX | levels.FlipY | levels.FlipDiagonal
	idMask   = 1<<28 - 1
)

var errOutOfRange = errors.New("out of range")

// cellFor turns a global tile id into a cell of the level. The tileset is nil for an empty cell.
func (r *reader) cellFor(ranges tileRanges, gid uint32) (levels.Cell, *tileset, error) {
	id := int(gid & idMask)
	if id == 0 {
		return 0, nil, nil
	}
	after := sort.Search(len(ranges), func(i int) bool { return ranges[i].first > id })
	if after == 0 {
		return 0, nil, fmt.Errorf("tile id %d: %w: no tileset has it", id, errOutOfRange)
	}
	owner := ranges[after-1]
	index, err := r.useTile(owner.set, id-owner.first)
	if err != nil {
		return 0, nil, fmt.Errorf("tile id %d: %w", id, err)
	}
	return levels.Cell(index) | levels.Cell(gid)&flipMask, owner.set, nil
}

// useTile returns a tile's index in the level's table, adding it and its frames on first use.
func (r *reader) useTile(set *tileset, id int) (int, error) {
	if index, ok := set.indexes[id]; ok {
		return index, nil
	}
	from, area, err := set.source(id)
	if err != nil {
		return 0, err
	}
	index, err := r.addTile(from, levels.Tile{
		X: area.Min.X, Y: area.Min.Y, W: area.Dx(), H: area.Dy(),
		OffsetX: set.offset.X,
		OffsetY: set.offset.Y + r.level.TileHeight - area.Dy(),
	})
	if err != nil {
		return 0, err
	}
	set.indexes[id] = index // before the frames, which often include the tile itself

	e := set.tiles[id]
	if e == nil {
		return index, nil
	}
	frames, err := r.readFrames(set, e)
	if err != nil {
		return 0, err
	}
	tile := &r.level.Tiles[index]
	tile.Class, tile.Frames = e.class(), frames
	tile.Properties, err = r.readProperties(e, nil)
	return index, err
}

func (r *reader) addTile(from *picture, tile levels.Tile) (int, error) {
	if err := r.budget.tiles.spend(1); err != nil {
		return 0, err
	}
	tile.Image = from.key
	r.level.Tiles = append(r.level.Tiles, tile)
	return len(r.level.Tiles) - 1, r.usePicture(from)
}

func (r *reader) readFrames(set *tileset, tile *element) ([]levels.Frame, error) {
	var frames []levels.Frame
	for _, e := range tile.child("animation").all("frame") {
		id, millis := e.natural("tileid"), e.natural("duration")
		if e.err != nil {
			return nil, fmt.Errorf("animation frame: %w", e.err)
		}
		index, err := r.useTile(set, id)
		if err != nil {
			return nil, err
		}
		frames = append(frames, levels.Frame{Tile: index, Millis: max(millis, 1)})
	}
	return frames, r.budget.details.spend(len(frames))
}
