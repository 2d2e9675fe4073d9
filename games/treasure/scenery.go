package treasure

import "github.com/roundtable/roundtable/peer"

// fingerprint differs from map to map, and seeds its flowers and kinds of tree.
func (l *land) fingerprint() uint64 {
	sum := uint64(l.Camp.X)<<8 | uint64(l.Camp.Y)
	for c := range allCells() {
		sum = sum*31 + uint64(l.terrain(c))
	}
	return sum
}

// drawLand keeps a picture for each edition, so that the map can be shown at two sizes.
func drawLand(l *land, edition uint64, c peer.Canvas) {
	seed := l.fingerprint()
	c.Static(seed<<1|edition, mapArea, func() {
		random := peer.Random(seed)
		for at := range allCells() {
			frame := frameGrass + random.Int(plainGrasses)
			if random.Int(11) == 0 && l.terrain(at) == grass {
				frame = frameAdorned + random.Int(adornments)
			}
			c.Sprite(groundSheet, frame, at.middle(), peer.Look{})
			if l.wet(at) {
				drawWater(l, at, c)
			}
		}
		for at := range allCells() {
			switch l.terrain(at) {
			case bridge:
				drawBridge(l, at, c)
			case tree:
				c.Sprite(treeSheet, random.Int(treeKinds), at.middle().Add(peer.V(tileSize/2, tileSize/2)), peer.Look{})
			}
		}
	})
	c.Sprite(propSheet, propFlag+int(c.Now()/14%2), l.Camp.middle().Add(peer.V(3, -6)), peer.Look{})
}

func (l *land) wet(c cell) bool {
	t := l.terrain(c)
	return t == water || t == bridge || t == beyond // rivers run on past the edge
}

func drawWater(l *land, at cell, c peer.Canvas) {
	for _, corner := range [...]cell{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		frame := shoreNone
		if !l.wet(at.plus(cell{Y: corner.Y})) {
			frame |= shoreAbove
		}
		if !l.wet(at.plus(cell{X: corner.X})) {
			frame |= shoreBeside
		}
		if frame == shoreNone && !l.wet(at.plus(corner)) {
			frame = shoreDiagonal
		}
		middle := at.middle().Add(peer.V(int(corner.X), int(corner.Y)).Scale(tileSize, 4))
		c.Sprite(shoreSheet, frame, middle, peer.Look{FlipX: corner.X > 0, FlipY: corner.Y > 0})
	}
}

// drawBridge lays planks across the way over, and a rail on each side that is water.
func drawBridge(l *land, at cell, c peer.Canvas) {
	var deck peer.Look
	if l.terrain(east.from(at)) == water || l.terrain(west.from(at)) == water {
		deck.Turn = peer.Down
	}
	c.Sprite(groundSheet, frameDeck, at.middle(), deck)
	for _, w := range ways {
		if l.terrain(w.from(at)) == water {
			c.Sprite(groundSheet, frameRail, at.middle(), peer.Look{Turn: w.angle() - peer.Up})
		}
	}
}

func drawRipples(l *land, c peer.Canvas) {
	const period, lasts = 200, 70
	for at := range allCells() {
		if l.terrain(at) != water {
			continue
		}
		random := peer.Random(int(at.X)*rows + int(at.Y))
		if age := (int(c.Now()) + random.Int(period)) % period; age < lasts {
			middle := at.middle().Add(peer.V(random.Int(5)-4+age/20, random.Int(9)-4))
			c.Rect(middle.Around(peer.V(6, 1)), peer.White.Alpha(float64(min(age, lasts-age))/50))
		}
	}
}
