package tiled

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/roundtable/roundtable/levels"
	"github.com/roundtable/roundtable/levels/internal/limit"
)

type vector struct{ x, y float64 }

func parseCorners(text string) ([]vector, error) {
	var corners []vector
	for pair := range strings.FieldsSeq(text) {
		left, right, _ := strings.Cut(pair, ",")
		x, okX := parseNumber(left)
		y, okY := parseNumber(right)
		if !okX || !okY {
			return nil, fmt.Errorf("a corner is %.40q, but must be two numbers", pair)
		}
		if corners = append(corners, vector{x, y}); len(corners) > limit.Details {
			return nil, fmt.Errorf("too large: the limit is %d polygon corners", limit.Details)
		}
	}
	return corners, nil
}

// anchors gives the point of a tile object that its position means, as a share of its size.
var anchors = map[string]vector{
	"topleft": {0, 0}, "top": {0.5, 0}, "topright": {1, 0},
	"left": {0, 0.5}, "center": {0.5, 0.5}, "right": {1, 0.5},
	"bottomleft": {0, 1}, "bottom": {0.5, 1}, "bottomright": {1, 1},
}

// place sets the box, points and picture of o, for the blueprint turned about origin.
func (b blueprint) place(o *levels.Object, origin vector, tile levels.Tile) {
	sin, cos := math.Sincos(b.rotation * math.Pi / 180)
	var points []levels.Point
	for _, c := range b.outline(tile) {
		points = append(points, levels.Point{
			X: round(origin.x + c.x*cos - c.y*sin),
			Y: round(origin.y + c.x*sin + c.y*cos),
		})
	}
	low, high := points[0], points[0]
	for _, p := range points {
		low = levels.Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}
		high = levels.Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	o.X, o.Y, o.W, o.H = low.X, low.Y, high.X-low.X, high.Y-low.Y
	if b.cell != 0 {
		o.Cell = turn(b.cell, round(b.rotation/90))
	} else if b.corners != nil {
		o.Points = points
	}
}

// outline returns the object's corners before rotation, from its position.
func (b blueprint) outline(tile levels.Tile) []vector {
	var x, y float64
	w, h := b.width, b.height
	if b.cell != 0 {
		anchor, ok := anchors[b.set.alignment]
		if !ok {
			anchor = anchors["bottomleft"]
		}
		w, h = cmp.Or(w, float64(tile.W)), cmp.Or(h, float64(tile.H))
		// The tileset's drawing offset stretches with the tile.
		x = w * (float64(b.set.offset.X)/float64(tile.W) - anchor.x)
		y = h * (float64(b.set.offset.Y)/float64(tile.H) - anchor.y)
	} else if b.corners != nil {
		return b.corners
	}
	return []vector{{x, y}, {x + w, y}, {x + w, y + h}, {x, y + h}}
}

// turn returns the flips that show a cell turned clockwise by some quarters.
func turn(cell levels.Cell, quarters int) levels.Cell {
	for range quarters & 3 {
		turned := cell&^(levels.FlipX|levels.FlipY) ^ levels.FlipDiagonal
		if cell&levels.FlipY == 0 {
			turned |= levels.FlipX
		}
		if cell&levels.FlipX != 0 {
			turned |= levels.FlipY
		}
		cell = turned
	}
	return cell
}
