package builder

import (
	"errors"
	"math"
	"strconv"
)

// maxRows bounds an import, whose rows may merge into fewer platforms.
const maxRows = 4 * maxPlatforms

func checkSave(s *State) error {
	for i, p := range &s.World.Platforms {
		if p != (Platform{}) && (p.empty() || !field.covers(p)) {
			return errors.New("platform " + strconv.Itoa(i+1) + " has no area or is not inside the 800 by 500 field")
		}
	}
	return nil
}

// importRows reads rectangles of x1, y1, x2 and y2, with the origin at the bottom left.
func importRows(s *State, rows []map[string]float64) error {
	tooMany := errors.New("it has " + strconv.Itoa(len(rows)) + " platforms, and a world holds 2,500")
	if len(rows) > maxRows {
		return tooMany
	}
	d := draftOf(&s.World)
	for i, row := range rows {
		for _, name := range [...]string{"x1", "y1", "x2", "y2"} {
			if _, ok := row[name]; !ok {
				return errors.New("platform " + strconv.Itoa(i+1) + ` has no number "` + name + `"`)
			}
		}
		left, right := wholePixels(row["x1"], row["x2"], fieldWidth)
		low, high := wholePixels(row["y1"], row["y2"], fieldHeight)
		d.add(between(left, fieldHeight-high, right, fieldHeight-low))
	}
	if d.commit(&s.World) != nil {
		return tooMany
	}
	if len(rows) > 0 && s.World.count() == 0 {
		return errors.New("none of its platforms has any area inside the 800 by 500 field")
	}
	return nil
}

// wholePixels rounds the part of a span that lies from 0 to limit. A sliver keeps one pixel.
func wholePixels(a, b, limit float64) (from, to int) {
	a, b = max(min(a, b), 0), min(max(a, b), limit)
	if !(a < b) {
		return 0, 0
	}
	if from, to = int(math.Round(a)), int(math.Round(b)); from == to {
		from = int((a + b) / 2)
		return from, from + 1
	}
	return from, to
}
