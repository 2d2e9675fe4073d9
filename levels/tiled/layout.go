package tiled

import (
	"image"
	"math"

	"github.com/roundtable/roundtable/levels"
)

// layOut settles the level's size and copies each tile layer's chunks into one grid.
func (r *reader) layOut() error {
	l := r.level
	extent := image.Rect(0, 0, l.Width, l.Height)
	if r.infinite {
		extent = r.extent()
		l.Width, l.Height = extent.Dx(), extent.Dy()
		if err := checkSize(l.Width, l.Height); err != nil {
			return err
		}
		r.moveFreeThings(-extent.Min.X*l.TileWidth, -extent.Min.Y*l.TileHeight)
	}
	grids := newBudgets().cells
	for range r.chunks {
		if err := grids.spend(l.Width * l.Height); err != nil {
			return err
		}
	}
	for index, chunks := range r.chunks {
		l.Layers[index].Cells = join(chunks, extent)
	}
	return nil
}

func join(chunks []chunk, extent image.Rectangle) []levels.Cell {
	if len(chunks) == 1 && chunks[0].area == extent {
		return chunks[0].cells
	}
	cells := make([]levels.Cell, extent.Dx()*extent.Dy())
	for _, c := range chunks {
		for i, cell := range c.cells {
			if at := c.position(i); cell != 0 && at.In(extent) {
				at = at.Sub(extent.Min)
				cells[at.Y*extent.Dx()+at.X] = cell
			}
		}
	}
	return cells
}

// extent returns the least rectangle of cells that holds every tile and object of an infinite map.
func (r *reader) extent() image.Rectangle {
	var extent image.Rectangle
	for _, chunks := range r.chunks {
		for _, c := range chunks {
			for i, cell := range c.cells {
				if cell != 0 {
					at := c.position(i)
					extent = extent.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
				}
			}
		}
	}
	for _, o := range r.level.Objects {
		first, last := r.cellAt(o.X, o.Y), r.cellAt(o.X+max(o.W-1, 0), o.Y+max(o.H-1, 0))
		extent = extent.Union(image.Rect(first.X, first.Y, last.X+1, last.Y+1))
	}
	if extent.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return extent
}

func (r *reader) cellAt(x, y int) image.Point {
	return image.Pt(
		int(math.Floor(float64(x)/float64(r.level.TileWidth))),
		int(math.Floor(float64(y)/float64(r.level.TileHeight))))
}

// moveFreeThings moves what is placed in pixels and not in cells: objects and image layers.
func (r *reader) moveFreeThings(dx, dy int) {
	for i := range r.level.Objects {
		o := &r.level.Objects[i]
		o.X, o.Y = o.X+dx, o.Y+dy
		for j, p := range o.Points {
			o.Points[j] = levels.Point{X: p.X + dx, Y: p.Y + dy}
		}
	}
	for i := range r.level.Layers {
		if layer := &r.level.Layers[i]; layer.Picture != 0 {
			layer.OffsetX, layer.OffsetY = layer.OffsetX+dx, layer.OffsetY+dy
		}
	}
}
