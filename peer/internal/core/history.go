package core

import (
	"time"

	"github.com/roundtable/roundtable/peer/internal/codec"
)

const (
	// historyTicks covers a second's round trip to an acknowledged baseline, and so also the longest rewind.
	historyTicks = 64
	// A body is carried on by its velocity for this many ticks when snapshots run out.
	mostExtrapolated = 6
)

// moment is a time in 256ths of a tick.
type moment int64

const wholeTick moment = 256

func momentOf(tick int32) moment { return moment(tick) * wholeTick }

func momentAt(t time.Duration) moment {
	return moment(t/TickLength)*wholeTick + moment(t%TickLength)*wholeTick/moment(TickLength)
}

func (m moment) floor() int32 { return int32(m >> 8) }
func (m moment) ceil() int32  { return (m + wholeTick - 1).floor() }

// history is the recent authoritative frames, with gaps on a guest.
type history struct{ frames [historyTicks]frame }

func (h *history) store(f *frame) { h.frames[uint32(f.tick)%historyTicks].set(f) }

func (h *history) at(tick int32) *frame {
	if f := &h.frames[uint32(tick)%historyTicks]; f.tick == tick && tick != 0 {
		return f
	}
	return nil
}

func (h *history) clear() {
	for i := range h.frames {
		h.frames[i].tick = 0
	}
}

// around returns the frames of newest's match on each side of a moment. Either may be nil, but not both.
func (h *history) around(at moment, newest *frame) (before, after *frame) {
	if at >= momentOf(newest.tick) {
		return newest, nil
	}
	after = newest
	for tick := newest.tick - 1; tick > newest.tick-historyTicks; tick-- {
		f := h.at(tick)
		if f == nil || !f.sameMatch(newest) {
			continue
		}
		if tick <= at.floor() {
			return f, after
		}
		after = f
	}
	return nil, after
}

// sample makes dst the match as it was at a moment. Bodies are blended. All
// else is as at the next whole tick, which becomes dst's, so that no time in the
// state lies in its future.
func (h *history) sample(dst *frame, at moment, newest *frame) {
	at = min(at, momentOf(newest.tick+mostExtrapolated))
	before, after := h.around(at, newest)
	if before == nil {
		dst.set(after)
		return
	}
	if after != nil && after.tick == at.ceil() {
		dst.set(after)
	} else {
		dst.set(before)
	}
	dst.tick = at.ceil()
	elapsed := at - momentOf(before.tick)
	for _, offset := range dst.game.Shape.Bodies {
		body, from := bodyAt(dst.state, offset), bodyAt(before.state, offset)
		if after == nil {
			for axis := range 2 {
				body.Pos[axis] += mix(0, from.Vel[axis], elapsed, wholeTick)
			}
		} else if to := bodyAt(after.state, offset); from.Placed == to.Placed {
			blend(body, from, to, elapsed, momentOf(after.tick-before.tick))
		}
	}
}

func bodyAt(state codec.Value, offset int) *codec.BodyFields {
	return codec.As[codec.BodyFields](state[offset:])
}

// blend puts body part of the way between from and to. It may be either of them.
func blend(body, from, to *codec.BodyFields, part, whole moment) {
	for axis := range 2 {
		body.Pos[axis] = mix(from.Pos[axis], to.Pos[axis], part, whole)
		body.Vel[axis] = mix(from.Vel[axis], to.Vel[axis], part, whole)
	}
	// A quarter turn or more is a sprite facing another way, not a rotation.
	const quarterTurn = 1 << 14
	if turn := int32(int16(to.Facing - from.Facing)); -quarterTurn < turn && turn < quarterTurn {
		body.Facing = from.Facing + uint16(mix(0, turn, part, whole))
	}
}

func mix(from, to int32, part, whole moment) int32 {
	return from + int32((int64(to)-int64(from))*int64(part)/int64(whole))
}
