package blobs

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/roundtable/roundtable/peer"
)

const (
	px = peer.Px

	voidColor   peer.Color = 0x070a14ff
	floorColor  peer.Color = 0x111a2eff
	gridColor   peer.Color = 0x1b2742ff
	wallColor   peer.Color = 0x4a66a8ff
	inkColor    peer.Color = 0x0b1020ff
	dangerColor peer.Color = 0xff4d5eff
	virusHue    peer.Angle = 20000

	gridStep = 50 * px
)

type shownCell struct {
	*Cell
	seat, slot int
}

func draw(s *State, c peer.Canvas) {
	c.FitWindow()
	for seat := range c.Players() {
		c.UseSeatColor(seat, peer.Hue(s.Players[seat].Hue))
	}
	v := peer.Remember[view](c)
	v.advance(s, c)

	c.Clear(voidColor)
	v.Aim(c)
	drawFloor(c)
	v.drawFood(s, c)

	v.cells = v.cells[:0]
	for seat := range s.Players {
		for slot := range maxCells {
			if cell := &s.Players[seat].Cells[slot]; cell.Mass > 0 {
				v.cells = append(v.cells, shownCell{cell, seat, slot})
			}
		}
	}
	slices.SortStableFunc(v.cells, func(a, b shownCell) int { return cmp.Compare(a.Mass, b.Mass) })
	for _, cell := range v.cells {
		v.drawCell(s, cell, c)
	}
	// Viruses lie on top: small cells hide under them, and large ones must see them coming.
	for _, virus := range s.viruses(c.Match) {
		drawVirus(virus.Pos, c)
	}
	drawEffects(s, c)
	v.playSounds(s, c)

	if c.Shared() {
		v.drawMarkers(s, c)
		c.HUD()
		v.drawStandings(s, c)
		return
	}
	drawHUD(s, v, c)
}

func drawFloor(c peer.Canvas) {
	bounds, visible := arenaOf(c.Match).bounds(), c.Visible()
	seen := peer.Rect{Min: bounds.Clamp(visible.Min), Max: bounds.Clamp(visible.Max)}
	c.Rect(seen, floorColor)
	for x := seen.Min.X - seen.Min.X%gridStep; x < seen.Max.X; x += gridStep {
		c.Line(peer.Vec{X: x, Y: seen.Min.Y}, peer.Vec{X: x, Y: seen.Max.Y}, 3*px/2, gridColor)
	}
	for y := seen.Min.Y - seen.Min.Y%gridStep; y < seen.Max.Y; y += gridStep {
		c.Line(peer.Vec{X: seen.Min.X, Y: y}, peer.Vec{X: seen.Max.X, Y: y}, 3*px/2, gridColor)
	}
	c.Outline(bounds.Inset(-6*px), 10*px, 6*px, wallColor)
}

func (v *view) drawFood(s *State, c peer.Canvas) {
	visible := c.Visible().Inset(-20 * px)
	for i, pellet := range s.pellets() {
		if !visible.Contains(pellet.pos()) {
			continue
		}
		// A pellet's place is random, so its colour can come from that and need not be sent.
		random := peer.Random(uint64(pellet.X)<<16 | uint64(pellet.Y))
		color := peer.Hue(peer.Angle(random.Int(64)<<10)).Mix(peer.White, 0.15)
		size := min((v.clock-v.pelletAt[i])*4, 1) * (1 + 0.1*math.Sin(3*v.clock+float64(i)))
		if c.Shared() { // far out, a pellet would vanish
			size *= max(0.2/v.Zoom, 1)
		}
		c.Circle(pellet.pos(), times(11*px, size), color.Alpha(0.16))
		c.Circle(pellet.pos(), times(6*px, size), color)
	}
	for seat := range s.Players {
		color := peer.Hue(s.Players[seat].Hue)
		for _, crumb := range &s.Players[seat].Crumbs {
			if crumb.Live {
				c.Circle(crumb.Pos, crumbRadius, color.Mix(inkColor, 0.3))
				c.Circle(crumb.Pos, crumbRadius-3*px, color)
			}
		}
	}
}

func (v *view) drawCell(s *State, cell shownCell, c peer.Canvas) {
	p, me := &s.Players[cell.seat], &s.Players[c.Seat()]
	r := v.radii[cell.seat][cell.slot]
	if !c.Visible().Inset(-2 * r).Contains(cell.Pos) {
		return
	}
	color, mine := peer.Hue(p.Hue), cell.seat == c.Seat() && !c.Shared()
	fierce := !mine && !c.Shared() && me.alive() && outweighs(cell.Mass, me.largest().Mass)
	rim := color.Mix(inkColor, 0.35)
	if mine {
		rim = color.Mix(peer.White, 0.75)
	}
	if fierce {
		c.Circle(cell.Pos, r+times(8*px, 1+0.25*math.Sin(8*v.clock)), dangerColor.Alpha(0.3))
	}
	v.drawJelly(cell, r, rim, c)
	v.drawJelly(cell, r-2*px-r/20, color, c)
	// A picture leaves a band of the player's colour, and leans where the cell is heading.
	faced := c.Face(cell.seat, cell.Pos.Add(p.Heading.Vec(r/12)), r*3/4)
	if !faced {
		c.Circle(cell.Pos.Add(peer.Vec{X: -r * 11 / 20, Y: -r * 9 / 20}), r/9, peer.White.Alpha(0.35))
		blinking := math.Mod(v.clock+1.3*float64(cell.seat), 4) < 0.12
		drawEyes(cell.Pos, r, p.Heading, fierce, blinking, c)
	}
	if !c.Shared() {
		v.drawWords(cell, r, cell.Cell == p.largest(), faced, c)
	}
}

// drawWords writes a cell's mass below its eyes. A player's name goes there too, or under a cell that is too small for it.
// Nothing is written across a picture.
func (v *view) drawWords(cell shownCell, r peer.Fixed, named, faced bool, c peer.Canvas) {
	least := v.WorldLength(smallText * px)
	font := peer.Font{Size: max(r*3/10, least*9/8), Outline: inkColor.Alpha(0.8), Align: peer.AlignCenter}
	top := cell.Pos.Y + r/10
	if faced {
		top = cell.Pos.Y + r
	}
	if named {
		if font.Size > r/2 {
			top = cell.Pos.Y + r
		}
		font.MaxWidth = max(r*17/10, 10*least)
		below := c.Visible()
		below.Min.Y, below.Max.Y = top, top+below.Size().Y
		c.Tag(c.ShortName(cell.seat, font), peer.Vec{X: cell.Pos.X, Y: top + font.Size/2}, font, below)
		top += font.Size * 6 / 5
	}
	if font.Size = max(font.Size*4/5, least); top+font.Size < cell.Pos.Y+r {
		c.Text(strconv.Itoa(int(cell.Mass)), peer.Vec{X: cell.Pos.X, Y: top + font.Size/2}, font)
	}
}

// drawJelly fills a circle that ripples, and stretches along a fast flight.
func (v *view) drawJelly(cell shownCell, r peer.Fixed, color peer.Color, c peer.Canvas) {
	var outline [64]peer.Vec
	corners := outline[:min(20+r.Int()/2, len(outline))]
	heading := math.Atan2(float64(cell.Vel.Y), float64(cell.Vel.X))
	stretch := min(float64(cell.Vel.Len())/float64(90*px), 0.25)
	phase := 4*v.clock + float64(cell.seat*maxCells+cell.slot)
	for i := range corners {
		angle := 2 * math.Pi * float64(i) / float64(len(corners))
		reach := 1 + 0.014*math.Sin(5*angle+phase) + stretch*math.Cos(2*(angle-heading))
		sin, cos := math.Sincos(angle)
		corners[i] = cell.Pos.Add(peer.Vec{X: times(r, reach*cos), Y: times(r, reach*sin)})
	}
	c.Polygon(corners, color)
}

func drawEyes(center peer.Vec, r peer.Fixed, heading peer.Angle, fierce, blinking bool, c peer.Canvas) {
	size := r / 5
	for _, side := range [...]peer.Fixed{-1, 1} {
		eye := center.Add(peer.Vec{X: side * r * 27 / 100, Y: -r * 3 / 10}).Add(heading.Vec(r / 12))
		if blinking {
			c.Line(eye.Sub(peer.Vec{X: size * 2 / 3}), eye.Add(peer.Vec{X: size * 2 / 3}), size/3, inkColor)
		} else {
			c.Circle(eye, size, peer.White)
			c.Circle(eye.Add(heading.Vec(size*2/5)), size*11/20, inkColor)
		}
		if fierce {
			c.Line(eye.Add(peer.Vec{X: -side * size, Y: -size / 2}), eye.Add(peer.Vec{X: side * size, Y: -size * 5 / 4}), size/2, inkColor)
		}
	}
}

func drawVirus(at peer.Vec, c peer.Canvas) {
	const spikes = 16
	r, color := radius(virusMass), peer.Hue(virusHue)
	if !c.Visible().Inset(-2 * r).Contains(at) {
		return
	}
	spin := peer.Angle(int64(c.Clock() * 1500))
	var star [2 * spikes]peer.Vec
	for i := range star {
		star[i] = at.Add((spin + peer.Angle(i*65536/len(star))).Vec(r + 5*px - peer.Fixed(i%2)*13*px))
	}
	c.Polygon(star[:], color)
	c.Circle(at, r-12*px, color.Mix(inkColor, 0.6))
	for i := range peer.Angle(5) {
		c.Circle(at.Add((i*(65536/5) - 2*spin).Vec(r*2/5)), 5*px, color.Mix(inkColor, 0.25))
	}
}
