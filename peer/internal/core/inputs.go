package core

import (
	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

const (
	inputSlots = 128
	// An input packet repeats at most this many inputs.
	mostRepeated = 24
	// lagUnit is the precision with which an input says what its player was looking at.
	lagUnit = wholeTick / 8
)

// input is one seat's controls for one tick.
type input struct {
	tick int32
	// lag is how far before tick the player's screen was, in lagUnit.
	lag   int32
	value codec.Value
}

// inputs holds one seat's inputs around the present tick.
type inputs struct {
	game  *engine.Game
	slots [inputSlots]input
}

// reset forgets all inputs and makes room for game's.
func (q *inputs) reset(game *engine.Game) {
	for i := range q.slots {
		q.slots[i].tick = 0
		if q.game != game {
			q.slots[i].value = game.Input.New()
		}
	}
	q.game = game
}

func (q *inputs) at(tick int32) *input {
	if in := &q.slots[uint32(tick)%inputSlots]; in.tick == tick {
		return in
	}
	return nil
}

// add returns the input for tick, with no keys down.
func (q *inputs) add(tick int32) *input {
	in := &q.slots[uint32(tick)%inputSlots]
	in.tick, in.lag = tick, 0
	clear(in.value)
	return in
}

// noInput returns the input that means no keys. It must not be changed.
func noInput(game *engine.Game) codec.Value { return zeros(game.Input.Size) }

// encode writes the count inputs that end at last, each against the one before.
func (q *inputs) encode(w *codec.Writer, last, count int32) {
	previous := input{value: noInput(q.game)}
	for tick := last - count + 1; tick <= last; tick++ {
		in := q.at(tick)
		q.game.Input.Encode(w, previous.value, in.value, codec.Span{})
		w.Int(int64(in.lag - previous.lag))
		previous = *in
	}
}

// decodeNext turns in into the input after it in a packet.
func (in *input) decodeNext(r *codec.Reader, game *engine.Game) {
	game.Input.Decode(r, in.value, codec.Span{})
	in.lag += int32(r.Int())
	in.tick++
}
