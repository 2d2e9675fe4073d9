package main

import (
	"bytes"
	"encoding/hex"
	"image"
	"image/color"
	"image/png"
	"strings"
)

// A sheet is a picture made of equal cells, numbered row by row from 0.
type sheet struct {
	name    string
	size    image.Point // of one cell
	columns int
	cells   []*image.NRGBA
}

func (s *sheet) fileName() string { return s.name + ".png" }

func (s *sheet) picture() *image.NRGBA {
	rows := (len(s.cells) + s.columns - 1) / s.columns
	picture := image.NewNRGBA(image.Rect(0, 0, s.columns*s.size.X, rows*s.size.Y))
	for i, cell := range s.cells {
		left, top := i%s.columns*s.size.X, i/s.columns*s.size.Y
		for p := range points(cell.Rect) {
			picture.SetNRGBA(left+p.X, top+p.Y, cell.NRGBAAt(p.X, p.Y))
		}
	}
	return picture
}

func (s *sheet) encode() ([]byte, error) {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	err := encoder.Encode(&file, s.picture())
	return file.Bytes(), err
}

func (s *sheet) matches(file []byte) bool {
	want := s.picture()
	got, err := png.Decode(bytes.NewReader(file))
	if err != nil || got.Bounds() != want.Rect {
		return false
	}
	for p := range points(want.Rect) {
		if color.NRGBAModel.Convert(got.At(p.X, p.Y)) != want.At(p.X, p.Y) {
			return false
		}
	}
	return true
}

// A painter runs a .pix source.
type painter struct {
	sheets  []asset
	sheet   *sheet
	cell    *image.NRGBA
	palette map[rune]color.NRGBA
	parts   map[string][][]rune
}

func compileSheets(path string) ([]asset, error) {
	p := &painter{palette: map[rune]color.NRGBA{eraser: {}}, parts: map[string][][]rune{}}
	err := runScript(path, map[string]func(*arguments){
		"sheet":   p.startSheet,
		"colors":  p.setColors,
		"part":    p.definePart,
		"cell":    p.startCell,
		"row":     p.finishRow,
		"draw":    p.inCell(p.draw),
		"rect":    p.inCell(p.rect),
		"line":    p.inCell(p.line),
		"disc":    p.inCell(p.disc),
		"glow":    p.inCell(p.glow),
		"speckle": p.inCell(p.speckle),
		"outline": p.inCell(p.outline),
		"tint":    p.inCell(p.tint),
		"move":    p.inCell(p.move),
	})
	return p.sheets, err
}

func (p *painter) inCell(command func(*arguments)) func(*arguments) {
	return func(a *arguments) {
		if p.cell == nil {
			a.fail("start a cell before drawing")
			return
		}
		command(a)
	}
}

func (p *painter) startSheet(a *arguments) {
	p.sheet = &sheet{name: a.word(), size: image.Pt(a.within(1, 2048), a.within(1, 2048)), columns: a.within(1, 256)}
	p.sheets = append(p.sheets, p.sheet)
	p.cell = nil
}

func (p *painter) startCell(a *arguments) {
	if p.sheet == nil {
		a.fail("start a sheet before its cells")
		return
	}
	p.cell = image.NewNRGBA(image.Rectangle{Max: p.sheet.size})
	p.sheet.cells = append(p.sheet.cells, p.cell)
	if len(a.words) > 0 {
		p.stamp(a, p.part(a), image.Point{})
	}
}

func (p *painter) finishRow(a *arguments) {
	for p.sheet != nil && len(p.sheet.cells)%p.sheet.columns != 0 {
		p.startCell(&arguments{})
	}
	p.cell = nil
}

func (p *painter) setColors(a *arguments) {
	for _, word := range a.rest() {
		key, value, _ := strings.Cut(word, "=")
		letters := []rune(key)
		rgba, err := hex.DecodeString(value)
		if len(letters) != 1 || err != nil || len(rgba) < 3 || len(rgba) > 4 {
			a.fail("%q is not LETTER=RRGGBB or LETTER=RRGGBBAA", word)
			return
		}
		rgba = append(rgba, 255)
		p.palette[letters[0]] = color.NRGBA{rgba[0], rgba[1], rgba[2], rgba[3]}
	}
}

// definePart reads one part, or several whose grids stand side by side.
func (p *painter) definePart(a *arguments) {
	names := append([]string{a.word()}, a.rest()...)
	grids := make([][][]rune, len(names))
	for _, row := range a.body {
		if len(row.words) != len(names) {
			a.fail("line %d has %d grids for %d names", row.line, len(row.words), len(names))
			return
		}
		for i, word := range row.words {
			pixels := []rune(word)
			if len(grids[i]) > 0 && len(pixels) != len(grids[i][0]) {
				a.fail("line %d of %s is %d wide, not %d", row.line, names[i], len(pixels), len(grids[i][0]))
				return
			}
			grids[i] = append(grids[i], pixels)
		}
	}
	for i, name := range names {
		p.parts[name] = grids[i]
	}
}

func (p *painter) part(a *arguments) [][]rune {
	name := a.word()
	grid := p.parts[name]
	if grid == nil {
		a.fail("unknown part %q", name)
	}
	return grid
}

func (p *painter) lookUp(a *arguments, letter rune) color.NRGBA {
	c, ok := p.palette[letter]
	if !ok {
		a.fail("no color is set for %q", letter)
	}
	return c
}

func (p *painter) color(a *arguments) color.NRGBA {
	word := a.word()
	letters := []rune(word)
	if len(letters) != 1 {
		a.fail("a color is one letter, not %q", word)
		return color.NRGBA{}
	}
	return p.lookUp(a, letters[0])
}
