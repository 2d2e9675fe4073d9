package draw

import (
	"cmp"
	"slices"

	"github.com/roundtable/roundtable/levels"
)

// These are the sides, in pixels, of the squares in which a level is recorded.
const (
	chunkSize      = 256
	leastChunkSize = 64
)

// Filter picks a level's layers and tile objects by class.
type Filter struct {
	Classes []string
	Only    bool // draw those of Classes, and not all the others
}

func (f Filter) passes(class string) bool { return slices.Contains(f.Classes, class) == f.Only }

func (f Filter) hash() uint64 {
	var h uint64
	if f.Only {
		h = 1
	}
	for _, class := range f.Classes {
		for i := range len(class) {
			h = mix(h, uint64(class[i]))
		}
		h = mix(h, 0)
	}
	return h
}

func mix(h, value uint64) uint64 {
	h = (h + value + 1) * 0x9e3779b97f4a7c15
	return h ^ h>>29
}

// box is a rectangle in whole pixels.
type box struct{ x0, y0, x1, y1 int }

func (b box) overlaps(o box) bool { return b.x0 < o.x1 && o.x0 < b.x1 && b.y0 < o.y1 && o.y0 < b.y1 }

func (b box) area() Area {
	return Area{int32(b.x0 << 8), int32(b.y0 << 8), int32(b.x1 << 8), int32(b.y1 << 8)}
}

// atlas is what has been worked out about the level last drawn.
type atlas struct {
	level   *levels.Level
	serial  uint64
	reach   box              // the most that any tile covers, from its cell's top left corner
	objects []*levels.Object // the tile objects that show, in the order of drawing
	chunks  map[chunkKey]chunk
}

type chunkKey struct {
	x, y, side int
	filter     uint64
}

type chunk struct {
	filled   bool
	animated []int // the tiles in it that have frames
}

// Level appends the part of a level that lies in view, as it looks millis into
// its animations. The cost follows the size of view and not that of the level.
func (l *List) Level(level *levels.Level, filter Filter, view Area, millis int64) {
	l.atlas.load(level)
	filterHash, seen := filter.hash(), box{int(view.X0 >> 8), int(view.Y0 >> 8), int(view.X1>>8) + 1, int(view.Y1>>8) + 1}
	for row := floorDiv(seen.y0, chunkSize); row*chunkSize < seen.y1; row++ {
		for col := floorDiv(seen.x0, chunkSize); col*chunkSize < seen.x1; col++ {
			l.chunk(chunkKey{col * chunkSize, row * chunkSize, chunkSize, filterHash}, filter, seen, millis)
		}
	}
}

// chunk appends one square of the level. Each phase of its animations is a record of its own, which
// the screen must paint. So an animated square is quartered, and most of it is then painted only once.
func (l *List) chunk(at chunkKey, filter Filter, seen box, millis int64) {
	a, level, square := &l.atlas, l.atlas.level, box{at.x, at.y, at.x + at.side, at.y + at.side}
	if !square.overlaps(seen) {
		return
	}
	c := a.survey(at, square, filter)
	if !c.filled {
		return
	}
	if half := at.side / 2; len(c.animated) > 0 && half >= leastChunkSize {
		for quarter := range 4 {
			l.chunk(chunkKey{at.x + quarter%2*half, at.y + quarter/2*half, half, at.filter}, filter, seen, millis)
		}
		return
	}
	key := mix(at.filter, a.serial)
	for _, tile := range c.animated {
		key = mix(key, uint64(shownTile(level, tile, millis)))
	}
	l.Static(Key{Chunk: true, Value: key, Area: square.area()}, func() {
		a.visit(square, filter, func(s stamp) {
			tile := &level.Tiles[shownTile(level, s.cell.Tile(), millis)]
			l.UseSheet(tile.Image)
			l.Add(Tile, s.to.X0, s.to.Y0, s.to.X1, s.to.Y1, int32(tile.X), int32(tile.Y), int32(tile.W), int32(tile.H),
				int32(s.cell/levels.FlipDiagonal), int32(s.opacity), s.angle)
		})
	})
}

func (a *atlas) load(level *levels.Level) {
	if a.level == level {
		return
	}
	*a = atlas{level: level, serial: a.serial + 1, chunks: map[chunkKey]chunk{}}
	for i := range level.Tiles {
		for _, flip := range [...]levels.Cell{0, levels.FlipDiagonal} {
			b := tileBox(level, levels.Cell(i)|flip, 0, 0)
			a.reach = box{min(a.reach.x0, b.x0), min(a.reach.y0, b.y0), max(a.reach.x1, b.x1), max(a.reach.y1, b.y1)}
		}
	}
	for i := range level.Objects {
		if o := &level.Objects[i]; o.Cell != 0 && !o.Hidden {
			a.objects = append(a.objects, o)
		}
	}
	slices.SortStableFunc(a.objects, func(a, b *levels.Object) int {
		return cmp.Or(b.Drawing.Depth-a.Drawing.Depth, a.Drawing.Order-b.Drawing.Order)
	})
}

func (a *atlas) survey(key chunkKey, square box, filter Filter) chunk {
	c, ok := a.chunks[key]
	if ok {
		return c
	}
	a.visit(square, filter, func(s stamp) {
		c.filled = true
		if tile := s.cell.Tile(); len(a.level.Tiles[tile].Frames) > 0 && !slices.Contains(c.animated, tile) {
			c.animated = append(c.animated, tile)
		}
	})
	a.chunks[key] = c
	return c
}

// A stamp is one tile as it is drawn.
type stamp struct {
	cell    levels.Cell
	to      Area
	opacity uint8
	angle   int32 // about the centre of to
}

// visit calls see for every tile that shows in square, bottom first.
func (a *atlas) visit(square box, filter Filter, see func(stamp)) {
	level, objects := a.level, a.objects
	offer := func(s stamp, covered box) {
		if s.cell.Tile() != 0 && level.Tiles[s.cell.Tile()].Image != "" && covered.overlaps(square) {
			see(s)
		}
	}
	offerObjects := func(depth int) {
		for ; len(objects) > 0 && objects[0].Drawing.Depth >= depth; objects = objects[1:] {
			if filter.passes(objects[0].Class) {
				offer(objectStamp(objects[0]))
			}
		}
	}
	for i := range level.Layers {
		offerObjects(len(level.Layers) - i)
		if layer := &level.Layers[i]; !layer.Hidden && filter.passes(layer.Class) {
			a.visitLayer(layer, square, func(cell levels.Cell, place box) {
				offer(stamp{cell: cell, to: place.area(), opacity: layer.Opacity}, place)
			})
		}
	}
	offerObjects(0)
}

// visitLayer calls see for every tile of a layer that may reach into square.
func (a *atlas) visitLayer(layer *levels.Layer, square box, see func(cell levels.Cell, place box)) {
	level := a.level
	local := box{square.x0 - layer.OffsetX, square.y0 - layer.OffsetY, square.x1 - layer.OffsetX, square.y1 - layer.OffsetY}
	if layer.Picture != 0 {
		tile := &level.Tiles[layer.Picture.Tile()]
		col0, col1 := repeats(layer.RepeatX, local.x0, local.x1, tile.W)
		row0, row1 := repeats(layer.RepeatY, local.y0, local.y1, tile.H)
		for row := row0; row <= row1; row++ {
			for col := col0; col <= col1; col++ {
				x, y := layer.OffsetX+col*tile.W, layer.OffsetY+row*tile.H
				see(layer.Picture, box{x, y, x + tile.W, y + tile.H})
			}
		}
	}
	if layer.Cells == nil {
		return
	}
	col0, col1 := (local.x0-a.reach.x1)/level.TileWidth, (local.x1-a.reach.x0)/level.TileWidth
	row0, row1 := (local.y0-a.reach.y1)/level.TileHeight, (local.y1-a.reach.y0)/level.TileHeight
	for row := max(row0, 0); row <= min(row1, level.Height-1); row++ {
		for col := max(col0, 0); col <= min(col1, level.Width-1); col++ {
			if cell := layer.Cells[row*level.Width+col]; cell != 0 {
				see(cell, tileBox(level, cell, layer.OffsetX+col*level.TileWidth, layer.OffsetY+row*level.TileHeight))
			}
		}
	}
}

// objectStamp returns a tile object's picture, and a box that holds all of it.
func objectStamp(o *levels.Object) (stamp, box) {
	d, covered := &o.Drawing, box{o.X, o.Y, o.X + o.W, o.Y + o.H}
	s := stamp{cell: o.Cell, to: covered.area(), opacity: 255 - d.Fade}
	if d.W == 0 {
		return s, covered
	}
	left, top := o.X<<8+d.X, o.Y<<8+d.Y
	s.to, s.angle = Area{int32(left), int32(top), int32(left + d.W), int32(top + d.H)}, int32(d.Turn)
	x, y, radius := (left+d.W/2)>>8, (top+d.H/2)>>8, (d.W+d.H)>>9+2
	return s, box{x - radius, y - radius, x + radius, y + radius}
}

// tileBox returns what cell covers if its top left corner is at x and y.
func tileBox(level *levels.Level, cell levels.Cell, x, y int) box {
	tile := &level.Tiles[cell.Tile()]
	left, bottom := x+tile.OffsetX, y+tile.OffsetY+tile.H
	if cell&levels.FlipDiagonal != 0 {
		return box{left, bottom - tile.W, left + tile.H, bottom}
	}
	return box{left, bottom - tile.H, left + tile.W, bottom}
}

// repeats returns the first and last copy of a picture that may lie between from and to.
func repeats(repeat bool, from, to, size int) (first, last int) {
	if !repeat || size <= 0 {
		return 0, 0
	}
	return floorDiv(from, size), floorDiv(to, size)
}

// shownTile returns the tile that stands in for tile at that time.
func shownTile(level *levels.Level, tile int, millis int64) int {
	frames := level.Tiles[tile].Frames
	var length int64
	for _, frame := range frames {
		length += int64(frame.Millis)
	}
	millis %= max(length, 1)
	for _, frame := range frames {
		if millis -= int64(frame.Millis); millis < 0 {
			return frame.Tile
		}
	}
	return tile
}

func floorDiv(a, b int) int {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}
