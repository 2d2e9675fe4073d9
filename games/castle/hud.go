package castle

import (
	"strconv"

	"github.com/roundtable/roundtable/peer"
)

const (
	barHeight = 30
	helpTime  = 12 * peer.Second // after the player's first move
)

// statusArea holds the player's portrait and bars. Pointing at it opens the hero picker.
var statusArea = peer.R(0, 0, 150, barHeight+6)

var helpFor = map[peer.Device][]struct{ control, action string }{
	peer.Keyboard: {{"A D", "run"}, {"W", "jump"}, {"S", "drop"}, {"C", "swing"}, {"H", "hero"}},
	peer.Touch:    {{"Stick", "run"}, {"Stick down", "drop"}, {"Portrait", "change hero"}},
	peer.Gamepad:  {{"Stick", "run"}, {"A", "jump"}, {"Down", "drop"}, {"B", "swing"}, {"X", "hero"}},
}

func drawHUD(s *State, c peer.Canvas, v *view) {
	me := &s.Players[c.Seat()]
	if age := c.Now() - me.HurtAt; age < shakeTime {
		c.Clear(blood.Alpha(0.16 * float64(shakeTime-age) / shakeTime))
	}
	if s.Round.Over {
		drawResults(s, c)
	} else {
		drawNews(s, c, v)
	}
	c.Rect(peer.R(0, 0, screenWidth, barHeight), ink.Alpha(0.92))
	c.Rect(peer.R(0, barHeight, screenWidth, 1), slate)
	drawStatus(me, c)
	drawClock(s, c)
	drawScores(s, c)
	if v.picking(s, c.Now()) {
		drawPicker(s, c, v)
	}
	if !s.Round.Over && (v.movedAt == 0 || c.Now()-v.movedAt < helpTime || me.Dead) {
		drawHelp(c)
	}
}

func drawHelp(c peer.Canvas) {
	const height, margin = 20, 30
	c.Rect(peer.R(0, screenHeight-height, screenWidth, height), ink.Alpha(0.8))
	help, size := helpFor[c.Using()], 11
	if c.Using() == peer.Touch {
		size = 14
	}
	for i, entry := range help {
		x := margin + (screenWidth-2*margin)*(2*i+1)/(2*len(help)) - 10
		c.Text(entry.control, peer.V(x-3, screenHeight-height/2), label(size, gold, peer.AlignRight))
		c.Text(entry.action, peer.V(x+3, screenHeight-height/2), label(size, parchment, peer.AlignLeft))
	}
}

func drawStatus(me *Player, c peer.Canvas) {
	c.Rect(peer.R(3, 3, 24, 24), slate)
	c.Sprite(portraitSheet, int(me.Hero), peer.V(15, 17), peer.Look{})
	c.Outline(peer.R(3, 3, 24, 24), 0, peer.Px, gold)

	c.Sprite(iconSheet, 0, peer.V(38, 9), peer.Look{})
	drawBar(c, peer.R(48, 5, 79, 8), int(me.Health), fullHealth, healthColor(me.Health))
	c.Text(strconv.Itoa(int(me.Health)), peer.V(131, 9), label(10, parchment, peer.AlignLeft))

	c.Sprite(iconSheet, 1, peer.V(38, 21), peer.Look{})
	if wait := int(me.SwordBackAt - c.Now()); me.Uses == 0 && wait > 0 && !me.Dead {
		drawBar(c, peer.R(48, 18, 79, 7), swordReturn-wait, swordReturn, faded.Alpha(0.6))
		c.Text(strconv.Itoa(seconds(wait))+" s", peer.V(131, 22), label(10, blood, peer.AlignLeft))
		return
	}
	for use := range swordUses {
		drawBar(c, peer.R(48+16*use, 18, 15, 7), min(max(int(me.Uses)-use, 0), 1), 1, steel)
	}
}

// seconds rounds ticks up to whole seconds.
func seconds(ticks int) int { return (max(ticks, 0) + peer.Second - 1) / peer.Second }

func drawClock(s *State, c peer.Canvas) {
	if s.Round.Over {
		return
	}
	left, color := seconds(int(s.Round.EndsAt-c.Now())), parchment
	if left <= 10 {
		color = blood
	}
	clock := strconv.Itoa(left/60) + ":" + strconv.Itoa(left%60/10) + strconv.Itoa(left%10)
	c.Text(clock, peer.V(188, 11), label(14, color, peer.AlignCenter))
	c.Text("first to "+strconv.Itoa(winningScore), peer.V(188, 23), label(8, faded, peer.AlignCenter))
}

func drawScores(s *State, c peer.Canvas) {
	const width = 82
	seats := ranking(s, c.Match)
	for place, seat := range seats {
		x, score := screenWidth-2-width*(len(seats)-place), int(s.Players[seat].Score)
		color := parchment
		if seat == c.Seat() {
			color = gold
		}
		c.Text(shorten(c.Name(seat), 9), peer.V(x+2, 12), fitted(label(12, color, peer.AlignLeft), width-34))
		c.Text(strconv.Itoa(score), peer.V(x+width-12, 12), label(13, color, peer.AlignRight))
		drawBar(c, peer.R(x+2, 22, width-14, 3), min(score, winningScore), winningScore, peer.SeatColor(seat))
	}
}

func shorten(name string, letters int) string {
	if runes := []rune(name); len(runes) > letters {
		return string(runes[:letters-1]) + "…"
	}
	return name
}

// drawNews tells of deaths and of a new round. A death is the one time that a soldier is named.
func drawNews(s *State, c peer.Canvas, v *view) {
	line := 0
	var headline string
	for e := range c.Events() {
		switch e.Kind {
		case eventRoundStart:
			if !v.picking(s, c.Now()) {
				headline = "Round " + strconv.Itoa(int(s.Round.Number)) + ": fight!"
			}
		case eventBreak:
			if e.Value == c.Seat() && headline == "" {
				headline = "Your sword broke"
			}
		case eventDeath:
			victim, killer := deathSeats(e.Value)
			switch {
			case victim == c.Seat() && killer == nobody:
				headline = "You have fallen"
			case victim == c.Seat():
				headline = "Slain by " + c.Name(killer)
			case killer == c.Seat():
				headline = "You slew " + c.Name(victim) + "  +" + strconv.Itoa(killPoints)
			default:
				news := c.Name(victim) + " fell"
				if killer != nobody {
					news = c.Name(killer) + " slew " + c.Name(victim)
				}
				c.Text(news, peer.V(screenWidth-8, barHeight+12+13*line), fitted(label(10, parchment, peer.AlignRight), 200))
				line++
			}
		}
	}
	if headline != "" {
		c.Text(headline, peer.V(screenWidth/2, barHeight+28), fitted(label(18, gold, peer.AlignCenter), 400))
	}
}

func drawPanel(c peer.Canvas, area peer.Rect) {
	c.Rect(area, peer.RGB(0x1b1530).Alpha(0.94))
	c.Outline(area, 0, 2*peer.Px, ink)
	c.Outline(area.Inset(peer.Px), 0, peer.Px, peer.RGB(0xc98a2b))
}

func drawResults(s *State, c peer.Canvas) {
	const left, top, width, rowHeight = 110, 42, 420, 21
	c.Clear(ink.Alpha(0.45))
	drawPanel(c, peer.R(left, top, width, 194))
	title := "The demons keep the castle"
	switch winner := int(s.Round.Winner); {
	case winner == c.Seat():
		title = "The castle is yours!"
	case c.Seated(winner):
		title = c.Name(winner) + " wins the castle"
	case winner != nobody:
		title = "The victor has left the castle"
	}
	c.Text(title, peer.V(screenWidth/2, top+22), fitted(label(22, gold, peer.AlignCenter), width-30))

	columns := func(y int, font peer.Font, texts ...string) {
		for i, text := range texts {
			c.Text(text, peer.V(left+228+52*i, y), font)
		}
	}
	columns(top+48, label(9, faded, peer.AlignCenter), "Knights", "Demons", "Deaths", "Score")
	for place, seat := range ranking(s, c.Match) {
		p, y, color := &s.Players[seat], top+66+rowHeight*place, parchment
		if seat == c.Seat() {
			c.Rect(peer.R(left+8, y-10, width-16, rowHeight-1), slate)
			color = gold
		}
		if seat == int(s.Round.Winner) {
			c.Sprite(iconSheet, iconCrown, peer.V(left+22, y+1), peer.Look{})
		}
		c.Sprite(portraitSheet, int(p.Hero), peer.V(left+44, y), peer.Look{})
		c.Text(c.Name(seat), peer.V(left+60, y), fitted(label(13, color, peer.AlignLeft), 140))
		columns(y, label(13, color, peer.AlignCenter),
			strconv.Itoa(int(p.Kills)), strconv.Itoa(int(p.Slain)), strconv.Itoa(int(p.Deaths)), strconv.Itoa(int(p.Score)))
	}
	next := "Next round in " + strconv.Itoa(seconds(int(s.Round.EndsAt-c.Now())))
	c.Text(next, peer.V(screenWidth/2, top+179), label(11, faded, peer.AlignCenter))
}
