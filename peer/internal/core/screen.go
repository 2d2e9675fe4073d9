package core

import (
	"slices"
	"time"

	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/draw"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

const (
	eventsLast = 2 * time.Second
	mostShown  = 256
	// Events that pass while nothing has been drawn for this long are never shown, so a tab does not wake to a din.
	unwatchedAfter = 250 * time.Millisecond
	// Nor are those of a stretch longer than this that the screen skips, as after an outage.
	mostSkippedTicks = 30
)

// screen is what this peer's own player sees, and remembers between frames.
type screen struct {
	view, blended frame
	// match is the one that memory and the events belong to.
	match   matchID
	memory  engine.Memory
	effects ownEffects

	drawnAt    time.Duration
	drawnTick  int32
	eventCount uint32
	shown      []engine.Shown
	shownAt    []time.Duration

	notice      string
	noticeCount int
	// hostNotices is the count of the host's notices to this player that have been seen.
	hostNotices uint32
}

type matchID struct {
	game          *engine.Game
	origin, match uint32
}

// look returns the match as this player sees it, with the world at a moment. It
// is nil if the player is not in it yet.
func (n *Node) look(at moment, smooth bool) *frame {
	s, seat := &n.screen, n.seat()
	if n.host != nil {
		n.history.sample(&s.blended, at, n.history.at(n.newest.tick))
		n.setView(&s.view, &s.blended, seat)
	} else {
		n.history.sample(&s.view, at, &n.newest)
		if g := n.guest; g.playing() {
			g.overlay(&s.view, smooth)
		}
	}
	if s.view.seatOf(n.self) != seat {
		return nil
	}
	return &s.view
}

// onScreen returns what a frame drawn now would show, or nil.
func (n *Node) onScreen() *frame {
	switch {
	case !n.ready() || n.seat() == engine.Nobody:
		return nil
	case n.host != nil:
		return n.look(min(momentAt(n.now-n.host.epoch)-wholeTick, momentOf(n.newest.tick)), true)
	case n.guest.synced:
		return n.look(n.guest.moment(), true)
	}
	return n.look(momentOf(n.newest.tick), true)
}

// ownContext is the context of Read, Draw and this peer's own Bot.
func (n *Node) ownContext(view *frame, seat int) *engine.Context {
	s := &n.screen
	if match := (matchID{view.game, view.room.Reign.Origin, view.room.Match}); match != s.match {
		s.match, s.memory, s.effects.n = match, engine.Memory{}, n
		s.shown, s.shownAt, s.eventCount = s.shown[:0], s.shownAt[:0], view.ledger.EventCount
	}
	c := n.context(view, seat, &s.effects)
	c.Memory = s.memory
	return c
}

// pilot decides this peer's own input.
func (n *Node) pilot(view *frame, seat int, input codec.Value) {
	c := n.ownContext(view, seat)
	if device := n.config.Device; device != nil {
		n.guard("Read", view.tick, seat, func() { view.game.Read(view.state, input, c, device) })
		device.EndTick()
		return
	}
	pilot := n.config.Pilot
	if pilot == nil {
		pilot = view.game.Bot
	}
	n.guard("Bot", view.tick, seat, func() { pilot(view.state, input, c) })
}

// Draw has the game fill list. It reports false if there is nothing to draw yet. Call Advance first.
func (n *Node) Draw(now time.Duration, list *draw.List) bool {
	n.now = now
	view := n.onScreen()
	if view == nil {
		return false
	}
	s, seat := &n.screen, n.seat()
	c := n.ownContext(view, seat)
	n.collectEvents(view, seat)
	c.Events, list.Time = s.shown, now
	n.guard("Draw", view.tick, seat, func() { view.game.Draw(view.state, c, list) })
	for i := range s.shown {
		s.shown[i].New = false
	}
	return true
}

// collectEvents shows the events that the drawn frame has reached, and ages the others.
func (n *Node) collectEvents(view *frame, seat int) {
	s, l := &n.screen, &view.ledger
	if skipped := view.tick - s.drawnTick; max(skipped, -skipped) > mostSkippedTicks {
		s.eventCount = l.EventCount
	}
	// The count can step back, when a new host starts from a slightly older frame.
	for left := min(int32(l.EventCount-s.eventCount), eventSlots); left > 0; left-- {
		e := &l.Events[(l.EventCount-uint32(left))%eventSlots]
		if predicted := n.guest != nil && int(e.Mover) == seat+1; !predicted {
			s.show(e.Event, n.now)
		}
	}
	s.eventCount, s.drawnAt, s.drawnTick = l.EventCount, n.now, view.tick

	expired := 0
	for i, at := range s.shownAt {
		s.shown[i].Age = ticksIn(n.now - at)
		if n.now-at > eventsLast {
			expired = i + 1
		}
	}
	s.dropEvents(expired)
}

func (s *screen) show(e engine.Event, now time.Duration) {
	if s.drawnAt == 0 || now-s.drawnAt > unwatchedAfter {
		return
	}
	s.dropEvents(max(len(s.shown)+1-mostShown, 0))
	s.shown, s.shownAt = append(s.shown, engine.Shown{Event: e, New: true}), append(s.shownAt, now)
}

func (s *screen) dropEvents(count int) {
	s.shown, s.shownAt = slices.Delete(s.shown, 0, count), slices.Delete(s.shownAt, 0, count)
}

func (s *screen) notify(text string) {
	s.notice = text
	s.noticeCount++
}

// Point is a position in the game's pixels.
type Point struct{ X, Y float64 }

func pointOf(body *codec.BodyFields) Point {
	return Point{float64(body.Pos[0]) / 256, float64(body.Pos[1]) / 256}
}

// Ghosts appends where the newest authoritative frame has the seated players' bodies.
func (n *Node) Ghosts(points []Point) []Point {
	f := &n.newest
	if f.tick == 0 || n.host != nil && f.game.Hide != nil {
		return points
	}
	for seat := range engine.Seats {
		for _, offset := range f.game.Shape.Seats[seat].Bodies {
			if body := bodyAt(f.state, offset); *body != (codec.BodyFields{}) {
				points = append(points, pointOf(body))
			}
		}
	}
	return points
}
