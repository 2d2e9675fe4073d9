package castle

import (
	"slices"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/ui"
)

const (
	screenWidth  = 640
	screenHeight = 360
	flashTime    = 5
)

func draw(s *State, c peer.Canvas) {
	ground, v := terrainOf(c.Level()), peer.Remember[view](c)
	v.fit(s, peer.Rect{Max: ground.size()}, c)
	tiles := v.View // the map's own tiles may have any size
	tiles.Center, tiles.Zoom = v.Center.Scale(ground.TileHeight, tileSize), v.Zoom*tileSize/float64(ground.TileHeight)

	c.Clear(ink)
	v.Aim(c)
	c.Rect(peer.Rect{Min: peer.Vec{Y: c.Visible().Min.Y}, Max: ground.size()}, peer.Color(ground.Background))
	tiles.Aim(c)
	c.Map(ground.Level, "spawn", "demon", "life", "sword", "bonus", "foreground")
	v.Aim(c)
	drawTorches(c, ground)
	drawLight(s, c, ground, v)

	drawItems(s, c)
	for i := range s.Demons {
		drawDemon(&s.Demons[i], c)
	}
	for _, seat := range slices.Backward(ui.YouFirst(c)) {
		drawPlayer(s, seat, c)
	}
	tiles.Aim(c)
	c.MapOnly(ground.Level, "foreground")
	c.HUD()
	if !s.Round.Over {
		drawNews(s, c, v) // before the names, which make way for it
	}
	v.Aim(c)
	drawNames(s, c, v)
	for e := range c.Events() {
		drawEvent(e, c, v)
	}
	playSounds(s, c)

	c.HUD()
	if c.Shared() {
		drawSharedHUD(s, c, v)
	} else {
		drawHUD(s, c, v)
	}
}

// drawLight darkens the map but for its fires, and the space around each fighter.
func drawLight(s *State, c peer.Canvas, ground terrain, v *view) {
	const torchRadius = 100 * peer.Px
	torches, lava := v.fires.within(ground, c.Visible().Inset(-torchRadius))
	flicker := func(at peer.Vec) peer.Fixed {
		own := c.Now() + peer.Time(at.X.Int()*7+at.Y.Int()*3)
		return own.Wave(23, 3*peer.Px/2) + own.Wave(61, 3*peer.Px)
	}
	// Only the glows flicker, since a light that stays the same costs nothing to draw again.
	for _, at := range torches {
		c.Light(at, torchRadius, 1)
	}
	for _, at := range lava {
		c.Light(at, 60*peer.Px, 1)
	}
	for seat := range c.Players() {
		if seat == c.Seat() || c.Shared() {
			c.Light(s.Players[seat].Pos, 70*peer.Px, 0.8)
		}
	}
	c.Darkness(peer.RGB(0x07041a).Alpha(float64(ground.Properties.Int("darkness", 0)) / 100))
	for _, at := range torches {
		c.Glow(at.Sub(peer.V(0, 3)), 66*peer.Px+flicker(at), 0xff841444)
	}
	for _, at := range lava {
		c.Glow(at, 50*peer.Px+flicker(at), 0xff4a1038)
	}
}

func drawItems(s *State, c peer.Canvas) {
	for it := range pickups(s, c.Match) {
		at := it.pos.Add(peer.Vec{Y: (c.Now()+peer.Time(it.pos.X.Int())).Wave(90, 2*peer.Px) - 3*peer.Px})
		c.Glow(at, 18*peer.Px, [...]peer.Color{blood, steel, gold}[it.kind].Alpha(0.35))
		c.Sprite(iconSheet, it.kind, at, peer.Look{})
	}
}

func drawDemon(d *demon, c peer.Canvas) {
	if !d.alive() {
		return
	}
	look, age := peer.Look{FlipX: direction(d.Body) < 0}, c.Now()-d.Since
	if d.Mood == reeling && age < flashTime {
		look.Tint = peer.White
	} else if d.Mood == crouching {
		look.Tint = gold.Alpha(0.5 * float64(age/4%2))
		c.Text("!", d.Pos.Sub(peer.V(0, 22)), theme.Font(12, gold, peer.AlignCenter))
	}
	c.Sprite(demonSheet, d.frame(c.Now()), spriteCenter(d.Pos.Add(peer.Vec{Y: bodySize.Y / 2}), 1), look)
	if d.Health < demonHealth {
		theme.Meter(c, d.Pos.Sub(peer.V(0, 14)).Around(peer.V(14, 2)), int(d.Health), demonHealth, blood)
	}
}

func drawPlayer(s *State, seat int, c peer.Canvas) {
	p, now := &s.Players[seat], c.Now()
	look := peer.Look{FlipX: direction(p.Body) < 0}
	switch {
	case now-p.HurtAt < flashTime:
		look.Tint = peer.White
	case p.Dead:
		look.Fade = max(0, float64(now-p.DiedAt-respawnTime+30)/30)
	case now < p.ProtectedUntil:
		shield := peer.Color(0x8fd0ffff)
		radius := 19*peer.Px + now.Wave(40, peer.Px)
		c.Circle(p.Pos.Sub(peer.V(0, 2)), radius, shield.Alpha(0.14))
		c.Ring(p.Pos.Sub(peer.V(0, 2)), radius, peer.Px, shield.Alpha(0.6))
	}
	won := s.Round.Over && int(s.Round.Winner) == seat
	armed := p.armed(now) && !p.Dead
	drawFigure(c, lookOf(s, seat, c.Viewer), p.pose(now, won), armed, p.feet(), look)
	if p.Dead {
		return
	}
	if frame := int(now-p.SwungAt-strikeStart+1) / 3; armed && now-p.SwungAt >= strikeStart-1 && frame < effectFrames {
		at := p.Pos.Add(peer.Vec{X: direction(p.Body) * 3 * peer.Px})
		c.Sprite(effectSheet, effectTrail*effectFrames+frame, at, peer.Look{FlipX: look.FlipX})
	}

	above := p.Pos.Sub(peer.V(0, 20))
	if p.Health < fullHealth {
		theme.Meter(c, above.Around(peer.V(18, 2)), int(p.Health), fullHealth, healthColor(p.Health))
	}
	above.Y -= 5 * peer.Px
	switch {
	case won:
		c.Sprite(iconSheet, iconCrown, above, peer.Look{})
	case ui.IsYou(c, seat):
		c.Sprite(iconSheet, iconArrow, above.Add(peer.Vec{Y: now.Wave(50, peer.Px) - peer.Px}), peer.Look{})
	}
}

func drawNames(s *State, c peer.Canvas, v *view) {
	size := v.onMap(peer.Font{Size: 9 * peer.Px}, c).Size
	for seat := range c.Players() {
		if p := &s.Players[seat]; !ui.IsYou(c, seat) && !p.Dead && !s.Round.Over && !disguised(s, seat, c.Viewer) {
			c.NameTag(seat, p.Pos.Sub(peer.Vec{Y: 23*peer.Px + size*2/3}), size)
		}
	}
}

func healthColor(health int8) peer.Color {
	switch {
	case health <= swordDamage:
		return blood
	case health <= 2*swordDamage:
		return gold
	}
	return leaf
}
