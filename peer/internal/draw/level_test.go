package draw

import (
	"slices"
	"testing"

	"github.com/roundtable/roundtable/levels"
)

const (
	stone levels.Cell = iota + 1
	tree
	flame
)

func testLevel(side int) *levels.Level {
	return &levels.Level{
		Width: side, Height: side, TileWidth: 16, TileHeight: 16,
		Tiles: []levels.Tile{
			{},
			stone: {Image: "/a.png", X: 100, W: 16, H: 16},
			tree:  {Image: "/a.png", X: 200, W: 16, H: 48, OffsetY: -32},
			flame: {Image: "/a.png", X: 300, W: 16, H: 16, Frames: []levels.Frame{{Tile: 3, Millis: 100}, {Tile: 1, Millis: 50}}},
		},
		Layers: []levels.Layer{{Class: "ground", Opacity: 255, Cells: make([]levels.Cell, side*side)}},
	}
}

type drawnTile struct {
	place                   box
	sourceX, flips, opacity int32
}

func drawTiles(l *List, level *levels.Level, filter Filter, view box, millis int64) []drawnTile {
	l.Reset()
	l.Level(level, filter, view.area(), millis)
	var tiles []drawnTile
	for _, instruction := range l.Instructions() {
		if a := instruction.Args; instruction.Op == Tile {
			tiles = append(tiles, drawnTile{box{int(a[0] >> 8), int(a[1] >> 8), int(a[2] >> 8), int(a[3] >> 8)}, a[4], a[8], a[9]})
		}
	}
	return tiles
}

func TestLevelPlacesTiles(t *testing.T) {
	view := box{0, 0, 200, 200}
	first := box{0, 0, 16, 16}
	tests := map[string]struct {
		edit   func(*levels.Level, *levels.Layer)
		filter Filter
		want   []drawnTile
	}{
		"flips, offset and opacity": {
			edit: func(_ *levels.Level, l *levels.Layer) {
				l.Cells[0], l.OffsetX, l.OffsetY, l.Opacity = stone|levels.FlipX|levels.FlipDiagonal, 3, -4, 99
			},
			want: []drawnTile{{box{3, -4, 19, 12}, 100, FlipX | FlipDiagonal, 99}},
		},
		"a tall tile reaches in from the chunk below": {
			edit: func(_ *levels.Level, l *levels.Layer) { l.Cells[17*40] = tree },
			want: []drawnTile{{box{0, 240, 16, 288}, 200, 0, 255}},
		},
		"a tall tile on its side": {
			edit: func(_ *levels.Level, l *levels.Layer) { l.Cells[0] = tree | levels.FlipDiagonal },
			want: []drawnTile{{box{0, 0, 48, 16}, 200, FlipDiagonal, 255}},
		},
		"a hidden layer": {edit: func(_ *levels.Level, l *levels.Layer) { l.Cells[0], l.Hidden = stone, true }},
		"a repeating picture": {
			edit: func(level *levels.Level, l *levels.Layer) {
				level.Tiles[stone].W = 200
				l.Cells, l.Picture, l.RepeatX, l.OffsetX = nil, stone, true, 100
			},
			want: []drawnTile{{box{-100, 0, 100, 16}, 100, 0, 255}, {box{100, 0, 300, 16}, 100, 0, 255}},
		},
		"objects lie over layers, but for those left out": {
			edit: func(level *levels.Level, l *levels.Layer) {
				l.Cells[0] = stone
				level.Objects = []levels.Object{{Cell: tree, W: 5, H: 6}, {Cell: tree, W: 9, H: 9, Class: "spawn"}, {Cell: tree, W: 9, H: 9, Hidden: true}}
			},
			filter: Filter{Classes: []string{"spawn"}},
			want:   []drawnTile{{first, 100, 0, 255}, {box{0, 0, 5, 6}, 200, 0, 255}},
		},
		"objects lie between layers, by depth and then by order": {
			edit: func(level *levels.Level, l *levels.Layer) {
				l.Cells[0] = stone
				level.Objects = []levels.Object{
					{Cell: tree, W: 1, H: 1, Drawing: levels.Drawing{Order: 2}},
					{Cell: tree, W: 2, H: 2, Drawing: levels.Drawing{Order: 1, Fade: 55}},
					{Cell: tree, W: 3, H: 3, Drawing: levels.Drawing{Order: 3, Depth: 1}},
				}
			},
			want: []drawnTile{{box{0, 0, 3, 3}, 200, 0, 255}, {first, 100, 0, 255}, {box{0, 0, 2, 2}, 200, 0, 200}, {box{0, 0, 1, 1}, 200, 0, 255}},
		},
		"only one class": {
			edit: func(level *levels.Level, l *levels.Layer) {
				l.Cells[0] = stone
				level.Objects = []levels.Object{{Cell: tree, W: 5, H: 6}}
			},
			filter: Filter{Classes: []string{"ground"}, Only: true},
			want:   []drawnTile{{first, 100, 0, 255}},
		},
	}
	for name, test := range tests {
		level := testLevel(40)
		test.edit(level, &level.Layers[0])
		if got := drawTiles(new(List), level, test.filter, view, 0); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestEachPhaseOfAnAnimationIsRecordedOnce(t *testing.T) {
	level := testLevel(4)
	level.Layers[0].Cells[0] = flame
	var l List
	for _, step := range []struct {
		millis int64
		want   []int32
	}{{0, []int32{300}}, {99, nil}, {100, []int32{100}}, {150, nil}, {260, nil}} {
		var got []int32
		for _, tile := range drawTiles(&l, level, Filter{}, box{0, 0, 64, 64}, step.millis) {
			got = append(got, tile.sourceX)
		}
		if !slices.Equal(got, step.want) {
			t.Errorf("at %d ms, recorded %v, want %v", step.millis, got, step.want)
		}
	}
}

func TestAHugeLevelCostsOnlyWhatIsVisible(t *testing.T) {
	level := testLevel(1000)
	for i := range level.Layers[0].Cells {
		level.Layers[0].Cells[i] = stone
	}
	var l List
	view := box{8000, 8000, 8400, 8100}
	if got := len(drawTiles(&l, level, Filter{}, view, 0)); got != 2*16*16 {
		t.Errorf("%d tiles were recorded, want those of two chunks", got)
	}
	if got := len(drawTiles(&l, level, Filter{}, view, 0)); got != 0 {
		t.Errorf("%d tiles were recorded again", got)
	}
	other := testLevel(1000)
	other.Layers[0].Cells = level.Layers[0].Cells
	if len(drawTiles(&l, other, Filter{}, view, 0)) == 0 {
		t.Error("another level reused the records of the first")
	}
}

func TestANewPhaseRecordsOnlyTheTilesNearTheAnimation(t *testing.T) {
	level := testLevel(16)
	for i := range level.Layers[0].Cells {
		level.Layers[0].Cells[i] = stone
	}
	level.Layers[0].Cells[5*16+9] = flame
	var l List
	view := box{0, 0, 255, 255}
	first, second := drawTiles(&l, level, Filter{}, view, 0), drawTiles(&l, level, Filter{}, view, 100)
	if len(first) != 16*16 || len(second) != 4*4 {
		t.Errorf("the first phase recorded %d tiles and the second %d, want 256 and 16", len(first), len(second))
	}
}
