package core

import (
	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

const (
	// Prediction stops this many ticks past the newest frame, rather than run on alone.
	mostPredicted = 90
	// A correction is eased out by this many sixteenths a tick, unless it is over snapBeyond (200 px).
	easing     = 3
	snapBeyond = 200 << 8
)

// prediction is the newest frame with this guest's later inputs run on it.
type prediction struct {
	frame frame
	seat  int
	// stale says that a newer frame has come since.
	stale bool
	// bodies has an entry for each body that the seat owns.
	bodies  []predictedBody
	effects predictedEffects
}

type predictedBody struct {
	// previous is the body a tick before.
	previous codec.BodyFields
	// replaced is where an outdated prediction had it.
	replaced codec.BodyFields
	// error is what remains to be eased out.
	error [2]int32
}

// predictedEffects shows the events of a tick that is run for the first time.
type predictedEffects struct {
	engine.NoEffects
	n     *Node
	first bool
}

func (e *predictedEffects) Emit(emitted engine.Event) {
	if e.first {
		e.n.screen.show(emitted, e.n.now)
	}
}

func (p *prediction) offsets() []int { return p.frame.game.Shape.Seats[p.seat].Bodies }

// reconcile replays the inputs that the newest frame does not cover, on top of it.
func (g *guest) reconcile() {
	p, newest := &g.prediction, &g.n.newest
	if !p.stale {
		return
	}
	continues := p.frame.sameMatch(newest) && p.seat == g.n.seat()
	checkable := continues && p.frame.tick == g.inputTick && g.inputTick >= newest.tick
	if checkable {
		for i, offset := range p.offsets() {
			p.bodies[i].replaced = *bodyAt(p.frame.state, offset)
		}
	}
	p.frame.set(newest)
	p.stale, p.seat = false, g.n.seat()
	if !continues {
		p.bodies = make([]predictedBody, len(p.offsets()))
	}
	p.keepPrevious()
	for p.frame.tick < g.inputTick && g.step(false) {
	}
	if checkable && p.frame.tick == g.inputTick && p.absorbCorrection() {
		g.n.tally.corrections++
	}
}

// absorbCorrection turns any jump of an own body into an error to ease out, and reports whether there was one.
func (p *prediction) absorbCorrection() (corrected bool) {
	for i, offset := range p.offsets() {
		body, b := bodyAt(p.frame.state, offset), &p.bodies[i]
		if body.Placed != b.replaced.Placed {
			b.error = [2]int32{}
			continue
		}
		corrected = corrected || body.Pos != b.replaced.Pos
		for axis := range 2 {
			b.error[axis] += b.replaced.Pos[axis] - body.Pos[axis]
		}
		if max(b.error[0], -b.error[0], b.error[1], -b.error[1]) > snapBeyond {
			b.error = [2]int32{}
		}
	}
	return corrected
}

// predictNext runs the input that was just read.
func (g *guest) predictNext() {
	p := &g.prediction
	if p.frame.tick < g.inputTick {
		g.step(true)
	}
	for i := range p.bodies {
		for axis := range 2 {
			p.bodies[i].error[axis] = p.bodies[i].error[axis] * (16 - easing) / 16
		}
	}
}

// step predicts one more tick, and reports whether it could.
func (g *guest) step(first bool) bool {
	p := &g.prediction
	p.keepPrevious()
	if p.frame.tick-g.n.newest.tick >= mostPredicted {
		return false
	}
	p.frame.tick++
	value := noInput(p.frame.game)
	if in := g.inputs.at(p.frame.tick); in != nil {
		value = in.value
	}
	p.effects.first = first
	g.n.move(&p.frame, p.seat, value, &p.effects)
	return true
}

func (p *prediction) keepPrevious() {
	for i, offset := range p.offsets() {
		p.bodies[i].previous = *bodyAt(p.frame.state, offset)
	}
}

// overlay puts the predicted seat into a view of the past. For the screen it is
// placed between its last two ticks, with what remains of any correction.
func (g *guest) overlay(view *frame, smooth bool) {
	g.reconcile()
	p := &g.prediction
	owned := &view.game.Shape.Seats[p.seat]
	owned.Copy(view.state, p.frame.state)
	for _, offset := range owned.Times {
		if t := codec.As[int32](view.state[offset:]); *t != 0 {
			*t += view.tick - p.frame.tick
		}
	}
	if !smooth {
		return
	}
	part := min(max(momentAt(g.n.now+g.lead.offset+paceMargin)-momentOf(g.inputTick), 0), wholeTick)
	for i, offset := range owned.Bodies {
		body, b := bodyAt(view.state, offset), &p.bodies[i]
		if b.previous.Placed == body.Placed {
			blend(body, &b.previous, body, part, wholeTick)
		}
		for axis := range 2 {
			body.Pos[axis] += b.error[axis]
		}
	}
}
