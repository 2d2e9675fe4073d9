package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/roundtable/roundtable/levels"
)

// A group is what a layer has once those around it are taken into account.
type group struct {
	name, class      string
	hidden           bool
	opacity          float64
	offsetX, offsetY float64
	properties       levels.Properties
	depth            int
}

func (r *reader) readLayers(parent *element, outer group) error {
	for _, e := range parent.children {
		var read func(*element, group) error
		switch e.name {
		case "layer":
			read = r.readTileLayer
		case "imagelayer":
			read = r.readImageLayer
		case "objectgroup":
			read = r.readObjectLayer
		case "group":
			read = r.readGroup
		default:
			continue
		}
		inner, err := r.inherit(e, outer)
		if err == nil {
			err = read(e, inner)
		}
		if errors.Is(err, errTooDeep) {
			return err // the names of all those groups would bury the cause
		}
		if err != nil {
			return fmt.Errorf("%s: %w", describe("layer", e.attr("name")), err)
		}
	}
	return nil
}

func (r *reader) inherit(e *element, outer group) (group, error) {
	properties, err := r.readProperties(e, outer.properties)
	inner := group{
		name:       e.attr("name"),
		class:      cmp.Or(strings.TrimSpace(e.attr("class")), outer.class),
		hidden:     outer.hidden || !e.flag("visible", true),
		opacity:    outer.opacity * min(max(e.number("opacity", 1), 0), 1),
		offsetX:    outer.offsetX + e.number("offsetx", 0),
		offsetY:    outer.offsetY + e.number("offsety", 0),
		properties: properties,
		depth:      outer.depth + 1,
	}
	return inner, cmp.Or(err, e.err, r.budget.layers.spend(1))
}

func (g group) layer() levels.Layer {
	return levels.Layer{
		Name:       g.name,
		Class:      cmp.Or(g.class, strings.ToLower(strings.TrimSpace(g.name))),
		Hidden:     g.hidden,
		Opacity:    uint8(round(255 * g.opacity)),
		OffsetX:    round(g.offsetX),
		OffsetY:    round(g.offsetY),
		Properties: g.properties,
	}
}

func (r *reader) readGroup(e *element, g group) error {
	if g.depth > maxGroupDepth {
		return errTooDeep
	}
	return r.readLayers(e, g)
}

func (r *reader) readImageLayer(e *element, g group) error {
	source := e.child("image")
	if source == nil || source.attr("source") == "" && source.child("data") == nil {
		return nil // no image has been chosen yet
	}
	from, err := r.readPicture(source, r.folder)
	if err != nil {
		return err
	}
	index, err := r.addTile(from, levels.Tile{W: from.width, H: from.height})
	layer := g.layer()
	layer.Picture = levels.Cell(index)
	layer.RepeatX, layer.RepeatY = e.flag("repeatx", false), e.flag("repeaty", false)
	r.level.Layers = append(r.level.Layers, layer)
	return cmp.Or(err, e.err)
}

// A chunk is a rectangle of a tile layer. A layer of a finite map is one chunk.
type chunk struct {
	area  image.Rectangle
	cells []levels.Cell
}

func (c chunk) position(i int) image.Point {
	return c.area.Min.Add(image.Pt(i%c.area.Dx(), i/c.area.Dx()))
}

func (r *reader) readTileLayer(e *element, g group) error {
	data := e.child("data")
	if data == nil {
		return errors.New("it has no data")
	}
	pieces := data.all("chunk")
	if pieces == nil && (!r.infinite || strings.TrimSpace(string(data.text)) != "") {
		pieces = []*element{{attrs: e.attrs, text: data.text}}
	}
	var chunks []chunk
	for _, piece := range pieces {
		c, err := r.readChunk(data, piece)
		if err != nil {
			return err
		}
		chunks = append(chunks, c)
	}
	r.chunks[len(r.level.Layers)] = chunks
	r.level.Layers = append(r.level.Layers, g.layer())
	r.counts.TileLayers++
	return nil
}

func (r *reader) readChunk(data, e *element) (chunk, error) {
	x, y := e.integer("x", 0), e.integer("y", 0)
	width, height := e.integer("width", r.counts.Width), e.integer("height", r.counts.Height)
	if err := cmp.Or(e.err, checkSize(width, height)); err != nil {
		return chunk{}, err
	}
	if err := r.budget.cells.spend(width * height); err != nil {
		return chunk{}, err
	}
	ids, err := r.decodeIDs(data, e.text, width*height)
	if err != nil {
		return chunk{}, err
	}
	c := chunk{image.Rect(x, y, x+width, y+height), make([]levels.Cell, len(ids))}
	for i, id := range ids {
		if i > 0 && id == ids[i-1] {
			c.cells[i] = c.cells[i-1]
		} else if c.cells[i], err = r.layerCell(id); err != nil {
			return chunk{}, fmt.Errorf("column %d, row %d: %w", c.position(i).X, c.position(i).Y, err)
		}
		if c.cells[i] != 0 {
			r.counts.Tiles++
		}
	}
	return c, nil
}

func (r *reader) layerCell(id uint32) (levels.Cell, error) {
	cell, set, err := r.cellFor(r.ranges, id)
	if set != nil && set.fitsGrid {
		if tile := &r.level.Tiles[cell.Tile()]; tile.W != r.level.TileWidth || tile.H != r.level.TileHeight {
			return 0, fmt.Errorf("%s is scaled to the map's grid, which is not supported; "+
				"resize its image, or set its Tile Render Size to Tile Size", set.label)
		}
	}
	return cell, err
}
