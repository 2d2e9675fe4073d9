package host

import (
	"slices"

	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/core/mesh"
	"github.com/roundtable/roundtable/peer/internal/core/wire"
	"github.com/roundtable/roundtable/peer/internal/engine"
	"github.com/roundtable/roundtable/peer/internal/time"
)

// A player who has been back for this long has brought no views.
const bringWithin = 5 * time.Second

// ReceiveViews takes what a peer was shown by an earlier host. Each seat has one try.
func (h *Host) ReceiveViews(p *mesh.Peer, r *codec.Reader) {
	f, g, seat := &h.Newest, h.gathering, h.Newest.SeatOf(p.ID)
	if g != nil && g.Resigned && p.ID == g.Lost {
		g.Resigned = false
		if m, ok := h.decodeViews(r); ok && m.Whole {
			g.Whole = &m.Frames[len(m.Frames)-1]
		}
		return
	}
	if seat == engine.Nobody || h.places[seat].gaveViews || g == nil && f.Ledger.Copies[seat] != match.Awaited {
		return
	}
	h.places[seat].gaveViews = true
	m, ok := h.decodeViews(r)
	if !ok {
		return
	}
	last := &m.Frames[len(m.Frames)-1]
	// Commands that the other side of a split room applied will be applied here too, so that side's hand would be short.
	playedOn := last.Tick > h.start+wire.MostViews && min(last.Ledger.Spent[seat], last.Ledger.Applied[seat]) > h.appliedAtStart[seat]
	outdated := f.Ledger.Copies[seat] == match.Outdated && last.Tick < f.Tick-wire.MostViews
	switch {
	case playedOn || outdated || last.Room.Seats[seat].Arrival != f.Room.Seats[seat].Arrival:
	case g != nil:
		g.given[seat] = m.Frames
	default:
		h.returned[seat] = last
	}
}

// noteSpent records the command that seat has just had applied, if its secrets had another digest before.
func (h *Host) noteSpent(seat int, before uint64) {
	if f := &h.Newest; h.sifter.Digest(f, seat, h.Seat()) != before {
		f.Ledger.Spent[seat] = f.Ledger.Applied[seat]
	}
}

func (h *Host) decodeViews(r *codec.Reader) (m wire.Views, ok bool) {
	m, ok = wire.DecodeViews(r, h.Games)
	return m, ok && m.Frames[0].SameMatch(&h.Newest) && m.Frames[0].Room.Epoch.Origin == h.Newest.Room.Epoch.Origin
}

// agreedFrame returns the newest of this peer's frames for whose tick every survivor's secrets are known. Those
// of a later tick would not fit it: a card that has left a hand must be on the table. With none it returns the newest.
func (h *Host) agreedFrame(g *gathering) *match.Frame {
	for i := range slices.Backward(g.Views) {
		agreed := g.Views[i].SameMatch(&h.Newest)
		for seat, views := range g.given {
			if views != nil && agreed {
				_, agreed = h.sifter.At(g.Views[i].Tick, views, seat, h.Seat())
			}
		}
		if agreed {
			return &g.Views[i]
		}
	}
	return &h.Newest
}

// restoreSecrets fills in what the seats gave, and notes whose secrets are still to come.
func (h *Host) restoreSecrets(given *[engine.Seats][]match.Frame) {
	f := &h.Newest
	for seat, views := range given {
		s := &f.Room.Seats[seat]
		switch {
		case views != nil:
			view, _ := h.sifter.At(f.Tick, views, seat, h.Seat())
			h.sifter.Restore(f, view, seat, h.Seat())
			f.Ledger.Copies[seat] = match.Current
		case !s.Taken || s.ID == h.Self.ID:
			f.Ledger.Copies[seat] = match.Current
		case s.Kind == match.FillIn:
			f.Ledger.Copies[seat] = match.Outdated
		case f.Ledger.Copies[seat] == match.Current:
			f.Ledger.Copies[seat] = match.Awaited
		}
	}
}

// recover runs the game's Recover. again says that it has run before, and so has remade the host's own secrets.
func (h *Host) recover(again bool) {
	f := &h.Newest
	// An awaited seat may already have secrets that it shares with others. Whatever Recover adds is dealt in place of its own.
	for seat, held := range f.Ledger.Copies {
		if p := &h.places[seat]; engine.HideLinked && held == match.Awaited {
			p.secrets, p.watched = h.sifter.Digest(f, seat, h.Seat()), true
		} else {
			p.watched = false
		}
	}
	h.run("Recover", func(state codec.Value, c *engine.Context) {
		for seat, held := range f.Ledger.Copies {
			c.Lost[seat] = held == match.Awaited || held == match.Outdated && !again
		}
		c.HostSecretsLost = !again && f.Game.Hide != nil
		f.Game.Recover(state, c)
	}, engine.Nobody)
}

// tendSecrets restores the secrets that returning players have brought. It runs before a tick's other work.
func (h *Host) tendSecrets() {
	f := &h.Newest
	for seat, view := range h.returned {
		h.returned[seat] = nil
		if !engine.HideLinked || view == nil || f.Ledger.Copies[seat] != match.Awaited || !view.SameMatch(f) {
			continue
		}
		f.Ledger.Copies[seat] = match.Current
		if h.sifter.Restore(f, view, seat, h.Seat()) {
			h.recover(true)
		}
	}
}

// watchCopies notices when what an absent player holds goes out of date, so that they do not bring last round's hand.
func (h *Host) watchCopies() {
	f := &h.Newest
	if !engine.HideLinked || f.Game.Hide == nil {
		return
	}
	copies := &f.Ledger.Copies
	awaited, cleared := slices.Contains(copies[:], match.Awaited), false
	for seat := range copies {
		s, p := &f.Room.Seats[seat], &h.places[seat]
		// A player misses changes from the moment that they fall silent, which is before they count as away.
		absent := s.AwaySince != 0 || s.ID != 0 && s.ID != h.Self.ID && f.Tick-p.heardTick > mostGuessed
		if !s.Taken || !absent && copies[seat] == match.Outdated {
			copies[seat] = match.Current
		}
		if !s.Taken || !awaited && !absent {
			p.watched = false
			continue
		}
		if g := h.follower(s.ID); copies[seat] == match.Awaited && s.AwaySince == 0 && g != nil && h.Now()-g.startedAt > bringWithin {
			copies[seat] = match.Outdated
		}
		digest := h.sifter.Digest(f, seat, h.Seat())
		changed := p.watched && digest != p.secrets
		if changed && (absent || copies[seat] == match.Awaited) {
			copies[seat] = match.Outdated
		}
		cleared = cleared || changed && digest == 0
		p.secrets, p.watched = digest, true
	}
	// Blanking a blank cannot be seen. But a game that blanks another seat's secrets has most likely ended a round.
	for seat := range copies {
		if cleared && copies[seat] == match.Awaited {
			copies[seat] = match.Outdated
		}
	}
}

// Bequest returns the message that leaves the whole match to a guest, or nil if the game has no secrets to leave.
func (h *Host) Bequest(heir match.ID) []byte {
	f, g := h.Committed(), h.follower(heir)
	if !engine.HideLinked || f.Game.Hide == nil || g == nil || !h.Started() {
		return nil
	}
	base := g.baseline(f)
	if g.awaited != 0 {
		base = &match.Empty // it may not have arrived
	}
	return wire.EncodeBequest(&h.writer, g.session, f, base)
}

// LastShared returns a recent frame that another player has acknowledged, or an empty one.
// A host that was cut off brings its secrets from that, and not from what it played alone.
func (h *Host) LastShared() *match.Frame { return &h.lastShared }
