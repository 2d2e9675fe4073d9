package tiled

import (
	"fmt"

	"github.com/roundtable/roundtable/levels/internal/limit"
)

const (
	maxFileBytes  = 64 << 20 // of a map, its tilesets, templates and used images together
	maxFiles      = 5000
	maxPixels     = 8192 * 8192 // of the used images together
	maxElements   = 500_000     // XML elements or JSON objects, not counting cells
	maxValues     = 2_000_000   // their attributes
	maxAttributes = 256         // of one element
	maxGroupDepth = 32
	maxDepth      = 100 // of elements: groups, and then classes within properties
)

// A budget is a limit on a total, so that nothing can be multiplied past it by being referred to
// many times.
type budget struct {
	spent, most int
	what        string
}

func (b *budget) spend(n int) error {
	if n > b.most-b.spent {
		return fmt.Errorf("too large: the limit is %d %s", b.most, b.what)
	}
	b.spent += n
	return nil
}

type budgets struct {
	files, bytes, pixels, elements, values, layers, cells, tiles, objects, details, text budget
}

func newBudgets() budgets {
	return budgets{
		files:    budget{most: maxFiles, what: "files for one map"},
		bytes:    budget{most: maxFileBytes, what: "bytes in a map and the files that it uses"},
		pixels:   budget{most: maxPixels, what: "pixels in all the images of a map"},
		elements: budget{most: maxElements, what: "elements in a map and the files that it uses"},
		values:   budget{most: maxValues, what: "attributes in a map and the files that it uses"},
		layers:   budget{most: limit.Layers, what: "layers"},
		cells:    budget{most: limit.Cells, what: "cells in all layers together"},
		tiles:    budget{most: limit.Tiles, what: "different tiles"},
		objects:  budget{most: limit.Objects, what: "objects"},
		details:  budget{most: limit.Details, what: "properties, animation frames and polygon corners"},
		text:     budget{most: limit.TextBytes, what: "bytes of properties"},
	}
}

func checkSize(width, height int) error {
	if width < 1 || height < 1 {
		return fmt.Errorf("its size is %d x %d tiles, but width and height must be at least 1", width, height)
	}
	if width > limit.Side || height > limit.Side || width*height > limit.Area {
		return fmt.Errorf("too large: it is %d x %d tiles, and the limit is %d on a side and %d in all",
			width, height, limit.Side, limit.Area)
	}
	return nil
}
