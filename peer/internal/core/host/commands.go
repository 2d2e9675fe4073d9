package host

import (
	"errors"

	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/core/mesh"
	"github.com/roundtable/roundtable/peer/internal/core/replica"
	"github.com/roundtable/roundtable/peer/internal/core/route"
	"github.com/roundtable/roundtable/peer/internal/core/wire"
	"github.com/roundtable/roundtable/peer/internal/engine"
	"github.com/roundtable/roundtable/peer/internal/time"
)

// A player may say chatBurst lines at once, and then one every chatEvery.
const (
	chatBurst = 30
	chatEvery = 500 * time.Millisecond
)

// ReceiveCommand queues a guest's command for a later tick.
func (h *Host) ReceiveCommand(p *mesh.Peer, r *codec.Reader) {
	g := h.follower(p.ID)
	m, ok := wire.DecodeCommand(r)
	// Only a guest that ignores its window meets these bounds.
	if !ok || g == nil || m.Session != g.session || len(g.commands) >= 2*replica.CommandWindow || g.commandBytes > 2*route.MaxMessage {
		return
	}
	g.commands, g.commandBytes = append(g.commands, m), g.commandBytes+len(m.Body)
}

// applyCommands applies at most one command a place, so that no one's flood delays another's.
func (h *Host) applyCommands() {
	f := &h.Newest
	for place := range match.Places {
		if !f.Room.Place(place).Taken {
			continue
		}
		id := f.Room.Place(place).ID
		if body := h.nextCommand(place, id); body != nil {
			if err := h.apply(place, body); err != nil {
				h.notify(id, err)
			}
		}
	}
}

// nextCommand takes the place's next command that this match has not applied, and counts it as applied.
func (h *Host) nextCommand(place int, id match.ID) []byte {
	applied := &h.Newest.Ledger.Applied[place]
	if id == h.Self.ID {
		if c := h.Outbox.After(*applied); c != nil {
			*applied = c.Number
			return c.Body
		}
	}
	for g := h.follower(id); g != nil && len(g.commands) > 0; {
		c := g.commands[0]
		g.commands, g.commandBytes = g.commands[1:], g.commandBytes-len(c.Body)
		if c.Number > *applied {
			*applied = c.Number
			return c.Body
		}
	}
	if s := &h.places[place]; len(s.botCommands) > 0 {
		body := s.botCommands[0]
		s.botCommands = s.botCommands[1:]
		return body
	}
	return nil
}

// notify shows a refusal to one player, at no more than the rate of chat.
func (h *Host) notify(id match.ID, refusal error) {
	place, text := h.Newest.PlaceOf(id), match.Notice(refusal.Error())
	// The bot that stands in for an absent player has its commands refused too.
	if place == engine.Nobody || h.Newest.Room.Place(place).AwaySince != 0 || !h.places[place].notices.Take(h.Now(), chatEvery, chatBurst) {
		return
	}
	if g := h.follower(id); g != nil {
		h.mesh.SendReliably(g.peer, wire.EncodeNotice(&h.writer, text))
	} else if id == h.Self.ID {
		h.Notices.Add(text)
	}
}

func (h *Host) apply(place int, body []byte) error {
	if len(body) == 0 {
		return nil // an order that its sender has withdrawn
	}
	if wire.LeaderOnly(body) && place != h.Newest.Room.Leader() {
		return errors.New("only the room's leader can do that")
	}
	switch request := wire.DecodeRequest(body, h.Newest.Game).(type) {
	case wire.GameCommand:
		return h.applyGameCommand(place, request)
	case wire.Chat:
		return h.applyChat(place, request.Text)
	case wire.PlayGame:
		return h.applyPlayGame(place, request)
	case wire.SetSetting:
		h.applySetting(request)
	case wire.SetBots:
		h.editRoom().Bots = uint8(request.Count)
	case wire.OpenWorld:
		return h.applyOpenWorld(request.World)
	case wire.RenameWorld:
		h.applyRename(request)
	case wire.Remove:
		return h.applyRemove(place, request.Arrival)
	case wire.RemoveHeadless:
		return h.applyRemoveHeadless()
	case wire.LetBackIn:
		h.applyLetBackIn(request.Browser)
	case wire.GiveUpSeat:
		return h.applyGiveUpSeat(place)
	case wire.Queue:
		h.applyQueue(place, request.Wanted)
	case wire.Swap:
		return h.applySwap(request)
	case wire.AllowWatching:
		h.applyAllowWatching(request.Allowed)
	case wire.SetReady:
		h.applySetReady(place, request)
	case wire.ChooseTeam:
		h.applyChooseTeam(place, request.Team)
	case wire.Start:
		h.applyStart(request)
	case wire.SetFace:
		h.applySetFace(place, request.Hash)
	case wire.ClearFace:
		h.applyClearFace(request.Arrival)
	}
	return nil
}

func (h *Host) applyGameCommand(place int, command wire.GameCommand) error {
	if r := h.Newest.Room; command.Match != r.Match || r.Stage != engine.Playing || place >= engine.Seats {
		return nil
	}
	if engine.HideLinked && h.Newest.Game.Hide != nil {
		defer h.noteSpent(place, h.sifter.Digest(&h.Newest, place, h.Seat()))
	}
	handler := command.Game.Commands[command.Index]
	h.effects.commander, h.effects.replies = place+1, h.effects.replies[:0]
	refusal := h.attempt("command "+handler.Layout.Type.Name(), place, func(state codec.Value, c *engine.Context) error {
		return handler.Apply(state, command.Value, c)
	})
	if h.effects.commander = 0; refusal != nil {
		for _, reply := range h.effects.replies { // a refusal may come with a sound
			h.effects.Emit(reply)
		}
	}
	return refusal
}

func (h *Host) applyChat(place int, text string) error {
	text, err := match.CleanChat(text)
	if err != nil {
		return err
	}
	if !h.places[place].chatter.Take(h.Now(), chatEvery, chatBurst) {
		return errors.New("you are chatting too fast, so this was not sent: " + text)
	}
	h.editRoom().Say(place, text)
	return nil
}
