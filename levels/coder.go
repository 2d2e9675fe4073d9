package levels

import (
	"math/bits"

	"github.com/roundtable/roundtable/levels/internal/limit"
)

// A coder reads or writes the compact form, checking the same bounds either way. While writing it
// never stores through the pointers that it is given, as other goroutines may be using the level.
// Runs of equal cells are left to HTTP compression, so a small input cannot claim much memory.
type coder struct {
	reading bool
	data    []byte // what is left to read, or what has been written
	err     error

	tiles                     int // the length of the level's tile table
	cells, details, textBytes int // running totals, held against the limits
}

func (c *coder) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// varint writes n and returns it, or returns the next number read. After a failure it returns 0.
func (c *coder) varint(n uint32) uint32 {
	if c.err != nil {
		return 0
	}
	if !c.reading {
		rest := n
		for ; rest >= 0x80; rest >>= 7 {
			c.data = append(c.data, byte(rest)|0x80)
		}
		c.data = append(c.data, byte(rest))
		return n
	}
	n = 0
	for i, b := range c.data[:min(len(c.data), 5)] {
		n |= uint32(b&0x7f) << (7 * i)
		if b < 0x80 {
			c.data = c.data[i+1:]
			return n
		}
	}
	c.fail(errDamaged)
	return 0
}

func unsigned[T uint8 | uint32](c *coder, v *T) {
	if n := c.varint(uint32(*v)); c.reading {
		*v = T(n)
	}
}

func (c *coder) within(low, high int, values ...*int) {
	for _, v := range values {
		zigzag := c.varint(uint32(*v<<1) ^ uint32(int32(*v)>>31))
		if c.reading {
			*v = int(int32(zigzag>>1) ^ -int32(zigzag&1))
		}
		if *v < low || *v > high {
			c.fail(errRange)
		}
	}
}

func (c *coder) position(x, y *int) { c.within(-limit.Coordinate, limit.Coordinate, x, y) }

func (c *coder) flags(values ...*bool) {
	var set uint32
	for i, v := range values {
		if *v {
			set |= 1 << i
		}
	}
	if set = c.varint(set); c.reading {
		for i, v := range values {
			*v = set>>i&1 == 1
		}
	}
}

func (c *coder) cell(v *Cell) {
	// With the flags in the low bits, a flipped tile is as short as a plain one.
	if n := c.varint(bits.RotateLeft32(uint32(*v), 3)); c.reading {
		*v = Cell(bits.RotateLeft32(n, -3))
	}
	if *v != 0 && v.Tile() >= c.tiles {
		c.fail(errRange)
	}
}

// count codes the number of things that follow, each of at least a byte, and adds it to a total that
// may not pass most. After a failure it returns 0.
func (c *coder) count(n int, total *int, most int) int {
	coded := uint64(c.varint(uint32(n)))
	if c.reading && coded > uint64(len(c.data)) {
		c.fail(errDamaged)
	}
	if coded > uint64(most-*total) {
		c.fail(errTooLarge)
	}
	if c.err != nil {
		return 0
	}
	*total += int(coded)
	return int(coded)
}

// length codes the length of a slice, as count does, and makes the slice when reading.
func length[S ~[]E, E any](c *coder, s *S, total *int, most int) int {
	n := c.count(len(*s), total, most)
	if c.reading && n > 0 {
		*s = make(S, n)
	}
	return n
}

func (c *coder) text(values ...*string) {
	for _, v := range values {
		n := c.count(len(*v), &c.textBytes, limit.TextBytes)
		if c.reading {
			*v, c.data = string(c.data[:n]), c.data[n:]
		} else {
			c.data = append(c.data, (*v)[:n]...)
		}
	}
}
