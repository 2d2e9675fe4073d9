package main

import (
	"image"
	"image/color"
	"iter"
	"math/rand/v2"
	"slices"
)

const (
	seeThrough = '.'
	eraser     = '_'
)

func points(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

func (a *arguments) point() image.Point { return image.Pt(a.number(), a.number()) }

func (a *arguments) rectangle() image.Rectangle {
	corner := a.point()
	return image.Rectangle{corner, corner.Add(a.point())}
}

// over lays top on bottom. A wholly clear top erases.
func over(top, bottom color.NRGBA) color.NRGBA {
	if top.A == 0 {
		return color.NRGBA{}
	}
	upper, lower := int(top.A)*255, int(bottom.A)*(255-int(top.A))
	mix := func(t, b uint8) uint8 { return uint8((int(t)*upper + int(b)*lower) / (upper + lower)) }
	return color.NRGBA{mix(top.R, bottom.R), mix(top.G, bottom.G), mix(top.B, bottom.B), uint8((upper + lower) / 255)}
}

func (p *painter) plot(at image.Point, c color.NRGBA) {
	p.cell.SetNRGBA(at.X, at.Y, over(c, p.cell.NRGBAAt(at.X, at.Y)))
}

func (p *painter) copyOfCell() *image.NRGBA {
	return &image.NRGBA{Pix: slices.Clone(p.cell.Pix), Stride: p.cell.Stride, Rect: p.cell.Rect}
}

// orientation reads the flags turn, flipx and flipy, and returns where they
// send each pixel of a picture of that size.
func orientation(a *arguments, size image.Point) func(image.Point) image.Point {
	turn, flipX, flipY := a.flag("turn"), a.flag("flipx"), a.flag("flipy")
	if turn {
		size.X, size.Y = size.Y, size.X
	}
	return func(p image.Point) image.Point {
		if turn {
			p = image.Pt(size.X-1-p.Y, p.X)
		}
		if flipX {
			p.X = size.X - 1 - p.X
		}
		if flipY {
			p.Y = size.Y - 1 - p.Y
		}
		return p
	}
}

func (p *painter) draw(a *arguments) { p.stamp(a, p.part(a), a.point()) }

func (p *painter) stamp(a *arguments, grid [][]rune, corner image.Point) {
	if grid == nil {
		return
	}
	size := image.Pt(len(grid[0]), len(grid))
	place := orientation(a, size)
	for at := range points(image.Rectangle{Max: size}) {
		if letter := grid[at.Y][at.X]; letter != seeThrough {
			p.plot(corner.Add(place(at)), p.lookUp(a, letter))
		}
	}
}

func (p *painter) rect(a *arguments) {
	area, c := a.rectangle(), p.color(a)
	for at := range points(area) {
		p.plot(at, c)
	}
}

func (p *painter) line(a *arguments) {
	from, to, c := a.point(), a.point(), p.color(a)
	span := to.Sub(from)
	steps := max(span.X, -span.X, span.Y, -span.Y)
	p.plot(from, c)
	for i := 1; i <= steps; i++ {
		// Twice the offset less the offset, each truncated, is the offset rounded.
		p.plot(from.Add(span.Mul(2*i).Div(steps)).Sub(span.Mul(i).Div(steps)), c)
	}
}

// fromCentre returns the squared distance of a pixel from the middle of the
// ellipse that fills area, where 1000 is the rim.
func fromCentre(at image.Point, area image.Rectangle) int {
	d := at.Mul(2).Add(image.Pt(1, 1)).Sub(area.Min).Sub(area.Max)
	return d.X*d.X*1000/(area.Dx()*area.Dx()) + d.Y*d.Y*1000/(area.Dy()*area.Dy())
}

func (p *painter) disc(a *arguments) {
	area, c := a.rectangle(), p.color(a)
	for at := range points(area) {
		if fromCentre(at, area) < 1000 {
			p.plot(at, c)
		}
	}
}

func (p *painter) glow(a *arguments) {
	area, c, bands := a.rectangle(), p.color(a), a.option("bands", 8, 1, 255)
	for at := range points(area) {
		inside := max(0, 1000-fromCentre(at, area))
		band := (inside*inside/1000*bands + 500) / 1000
		if faded := uint8(int(c.A) * band / bands); faded > 0 {
			p.plot(at, color.NRGBA{c.R, c.G, c.B, faded})
		}
	}
}

func (p *painter) speckle(a *arguments) {
	area, c, percent := a.rectangle(), p.color(a), a.within(0, 100)
	random := rand.NewPCG(uint64(a.option("seed", 0, 0, 1<<30)), uint64(len(p.sheet.cells)))
	for at := range points(area) {
		if int(random.Uint64()%100) < percent {
			p.plot(at, c)
		}
	}
}

func (p *painter) outline(a *arguments) {
	c, before := p.color(a), p.copyOfCell()
	solid := func(x, y int) bool { return before.NRGBAAt(x, y).A == 255 }
	for at := range points(before.Rect) {
		x, y := at.X, at.Y
		if !solid(x, y) && (solid(x-1, y) || solid(x+1, y) || solid(x, y-1) || solid(x, y+1)) {
			p.plot(at, c)
		}
	}
}

func (p *painter) tint(a *arguments) {
	c := p.color(a)
	for at := range points(p.cell.Rect) {
		if old := p.cell.NRGBAAt(at.X, at.Y); old.A > 0 {
			tinted := over(c, color.NRGBA{old.R, old.G, old.B, 255})
			tinted.A = old.A
			p.cell.SetNRGBA(at.X, at.Y, tinted)
		}
	}
}

func (p *painter) move(a *arguments) {
	by, before := a.point(), p.copyOfCell()
	place := orientation(a, before.Rect.Size())
	clear(p.cell.Pix)
	for at := range points(before.Rect) {
		p.plot(place(at).Add(by), before.NRGBAAt(at.X, at.Y))
	}
}
