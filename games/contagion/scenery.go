package contagion

import "github.com/roundtable/roundtable/peer"

const (
	paving peer.Color = 0x33445aff
	leaves peer.Color = 0x27704fff
	water  peer.Color = 0x2f7fc0ff
)

func drawPlace(c peer.Canvas) {
	c.Static(uint64(c.Setting("place")), field, func() {
		random := peer.Random(1)
		drawPaving(&random, c)
		for _, o := range obstacles(c.Match) {
			c.RoundRect(o.core.Inset(-o.reach).Add(peer.V(0, 7)), o.reach, ink.Alpha(0.4))
			if o.round() {
				drawPond(o, c)
			} else {
				drawHedge(o, &random, c)
			}
		}
	})
	const period = 150
	for _, o := range obstacles(c.Match) {
		for ripple := 0; ripple < 3 && o.round(); ripple++ {
			age := (int(c.Now()) + ripple*period/3) % period
			c.Ring(o.core.Min, (o.reach-12*peer.Px).Scale(age, period), 3*peer.Px, paper.Alpha(0.5*float64(period-age)/period))
		}
	}
}

func (o obstacle) round() bool { return o.core.Min == o.core.Max }

func drawPaving(random *peer.Random, c peer.Canvas) {
	const width, height = 70, 50
	c.Rect(field, paving.Mix(ink, 0.2))
	for row := range fieldHeight / height {
		for x := -row % 2 * width / 2; x < fieldWidth; x += width {
			c.RoundRect(peer.R(x, row*height, width, height).Inset(peer.Px), 5*peer.Px, paving.Mix(ink, float64(random.Int(10))/100))
		}
	}
	c.Glow(field.Center(), fieldWidth*peer.Px*6/10, 0x6088a028)
}

func drawPond(o obstacle, c peer.Canvas) {
	center := o.core.Min
	c.Circle(center, o.reach, peer.RGB(0x7d8a9c))
	for joint := range 14 {
		way := peer.Angle(joint << 16 / 14)
		c.Line(center, center.Add(way.Vec(o.reach-peer.Px)), 2*peer.Px, paving)
	}
	c.Circle(center, o.reach-11*peer.Px, water.Mix(ink, 0.35))
	c.Circle(center.Add(peer.V(0, 2)), o.reach-14*peer.Px, water)
	c.Circle(center, 7*peer.Px, shield)
}

func drawHedge(o obstacle, random *peer.Random, c peer.Canvas) {
	c.RoundRect(o.core.Inset(-o.reach), o.reach, leaves.Mix(ink, 0.35))
	length := o.core.Size().Len().Int()
	somewhere := func(spread int) peer.Vec {
		along := o.core.Min.Add(o.core.Size().Scale(random.Int(length+1), length))
		return along.Add(peer.Angle(random.Int(1 << 16)).Vec(peer.Fixed(spread) * peer.Px))
	}
	for range length / 2 {
		c.Circle(somewhere(12), peer.Fixed(6+random.Int(4))*peer.Px, leaves.Mix(ink, float64(random.Int(20))/100))
	}
	for range length / 4 {
		c.Circle(somewhere(random.Int(11)).Sub(peer.V(2, 3)), peer.Fixed(4+random.Int(4))*peer.Px, leaves.Mix(0x58b874ff, float64(20+random.Int(40))/100))
	}
	for range length / 14 {
		c.Circle(somewhere(random.Int(16)), 5*peer.Px/2, 0xffe9c4ff)
	}
}
