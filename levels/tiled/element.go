package tiled

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/roundtable/roundtable/levels/internal/limit"
)

// An element is a TMX element, or the JSON object that stands for one. Its typed getters keep the
// first fault in err, so that a caller reads several attributes and checks once.
type element struct {
	name     string
	attrs    []attribute
	children []*element
	text     []byte
	err      error
}

type attribute struct{ name, value string }

var (
	errTooDeep = fmt.Errorf("nested too deeply: the limit is %d groups and %d elements within each other",
		maxGroupDepth, maxDepth)
	errTooWide = fmt.Errorf("too large: the limit is %d attributes on one element", maxAttributes)
)

func (e *element) lookup(name string) (string, bool) {
	for _, a := range e.attrs {
		if a.name == name {
			return a.value, true
		}
	}
	return "", false
}

func (e *element) attr(name string) string {
	value, _ := e.lookup(name)
	return value
}

// child returns the first child of that name, or nil.
func (e *element) child(name string) *element {
	for _, c := range e.children {
		if c.name == name {
			return c
		}
	}
	return nil
}

// all returns the children of that name. A nil element has none.
func (e *element) all(name string) []*element {
	if e == nil {
		return nil
	}
	var found []*element
	for _, c := range e.children {
		if c.name == name {
			found = append(found, c)
		}
	}
	return found
}

// class returns what Tiled 1.9 saves as "class", and other versions as "type".
func (e *element) class() string {
	if class := strings.TrimSpace(e.attr("class")); class != "" {
		return class
	}
	return strings.TrimSpace(e.attr("type"))
}

func (e *element) reject(name, want string) {
	if e.err == nil {
		e.err = fmt.Errorf("%s is %.40q, but must be %s", name, e.attr(name), want)
	}
}

func (e *element) number(name string, fallback float64) float64 {
	text, ok := e.lookup(name)
	if !ok {
		return fallback
	}
	n, ok := parseNumber(text)
	if !ok {
		e.reject(name, fmt.Sprintf("a number, of at most %d", limit.Coordinate))
	}
	return n
}

func parseNumber(text string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(n) || math.Abs(n) > limit.Coordinate {
		return 0, false
	}
	return n, true
}

func (e *element) integer(name string, fallback int) int {
	n := e.number(name, float64(fallback))
	if n != math.Trunc(n) {
		e.reject(name, "a whole number")
	}
	return int(n)
}

// natural returns an integer that may not be negative, and is 0 if left out.
func (e *element) natural(name string) int {
	n := e.integer(name, 0)
	if n < 0 {
		e.reject(name, "0 or more")
	}
	return n
}

// size returns an integer that must be there.
func (e *element) size(name string, most int) int {
	n := e.integer(name, 0)
	if n < 1 || n > most {
		e.reject(name, fmt.Sprintf("from 1 to %d", most))
	}
	return n
}

func (e *element) flag(name string, fallback bool) bool {
	text, ok := e.lookup(name)
	if !ok {
		return fallback
	}
	set, err := strconv.ParseBool(text)
	if err != nil {
		e.reject(name, "true or false")
	}
	return set
}

// colour turns #RRGGBB or #AARRGGBB into 0xRRGGBBAA. It is 0 if left out.
func (e *element) colour(name string) uint32 {
	digits := strings.TrimPrefix(e.attr(name), "#")
	if digits == "" {
		return 0
	}
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	argb, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		e.reject(name, "a colour such as #336699")
	}
	return uint32(argb<<8 | argb>>24)
}

// round takes halves upward on both sides of zero, so that moving a map does not change its shapes.
func round(pixels float64) int { return int(math.Floor(pixels + 0.5)) }
