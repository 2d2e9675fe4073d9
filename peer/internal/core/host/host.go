// Package host is a peer's role while it has the authority. It seats players, applies
// their inputs and commands, runs the game's ticks, and sends each guest snapshots.
// It does not decide whether it should be the host: package election does.
package host

import (
	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/core/mesh"
	"github.com/roundtable/roundtable/peer/internal/core/replica"
	"github.com/roundtable/roundtable/peer/internal/core/secrets"
	"github.com/roundtable/roundtable/peer/internal/core/timing"
	"github.com/roundtable/roundtable/peer/internal/core/worlds"
	"github.com/roundtable/roundtable/peer/internal/engine"
	"github.com/roundtable/roundtable/peer/internal/time"
)

const (
	// A host makes up the ticks of a pause that its guests sat out. After a longer one it moves its clock.
	mostMadeUp = int32(timing.CleanTimeout / match.TickLength)
	// A host more than pausedTicks behind first gives the inputs that queued up meanwhile drainFor to come in.
	pausedTicks = 3
	drainFor    = 4 * time.Millisecond
)

// Config is what a new host needs.
type Config struct {
	Replica *replica.Replica
	Mesh    *mesh.Mesh
	Term    uint32
	// Acknowledged is called when a guest says that it has this host's frame of a tick.
	Acknowledged func(guest match.ID, tick int32)
}

// Host is a peer's state for one epoch. The match itself is the replica's newest frame.
type Host struct {
	*replica.Replica
	mesh         *mesh.Mesh
	acknowledged func(guest match.ID, tick int32)

	// start is the tick at which this epoch began.
	start int32
	term  uint32
	// tickZeroAt is when tick 0 was due.
	tickZeroAt time.Duration
	// resumeAt is when ticks go on after a pause, or 0.
	resumeAt time.Duration
	// shared says that a stored frame points to the room, so that it must be copied to change.
	shared bool

	followers []*follower
	places    [match.Places]placeState
	switching *gameSwitch
	world     *worlds.Tracker
	// adopting is a guest's world that the room changes to at the end of the tick.
	adopting *match.World

	// gathering is nil once play goes on. ownInputs are those that this peer played as a guest, while it makes up their ticks.
	gathering *gathering
	ownInputs *match.Inputs

	// These are for a game with Hide. returned has views that came after the gathering.
	returned   [engine.Seats]*match.Frame
	lastShared match.Frame
	// appliedAtStart is the ledger's Applied as this epoch began.
	appliedAtStart [match.Places]uint32
	sifter         secrets.Sifter

	effects    effects
	botEffects botEffects
	// Scratch space.
	view, past match.Frame
	input      codec.Value
	writer     codec.Writer
}

func begin(c Config) *Host {
	h := &Host{Replica: c.Replica, mesh: c.Mesh, acknowledged: c.Acknowledged, term: c.Term, world: c.Replica.Worlds.Track()}
	h.effects.h, h.botEffects.h, h.sifter.Runner = h, h, h.Runner
	h.takeUp(&h.Newest)
	return h
}

// takeUp makes f the frame at which this epoch begins, now.
func (h *Host) takeUp(f *match.Frame) {
	if f != &h.Newest {
		h.Newest.Set(f)
	}
	h.start, h.tickZeroAt, h.shared = f.Tick, h.Now()-match.TimeOf(f.Tick), true
	h.appliedAtStart = f.Ledger.Applied
	h.History.Clear()
	h.Newest.Ledger.Hidden = [engine.Seats]bool{}
	r := h.editRoom()
	r.Epoch.Term, r.Epoch.Host = h.term, h.Self.ID
}

// Open starts a new room.
func Open(c Config, game *engine.Game, level replica.Level) *Host {
	room := &match.Room{Epoch: match.Epoch{Origin: uint32(c.Replica.Random.Uint64())}}
	c.Replica.Newest = match.Frame{Tick: match.FirstTick, Room: room}
	h := begin(c)
	h.startMatch(game, level, nil)
	h.admitSelf()
	h.editRoom().HeadlessOwns = h.Self.Headless
	h.commit()
	return h
}

// Resume carries on a frame from before a reload. whole says that it was a host's, and so has the game's secrets.
func Resume(c Config, f *match.Frame, whole bool, level replica.Level) *Host {
	c.Replica.Newest = *f
	h := begin(c)
	// The map may have been edited. And after a crash, the stored world can be newer than the frame.
	newerWorld := h.Worlds.Ahead()
	restarts := newerWorld != nil || level.Hash != f.Room.LevelHash
	if restarts {
		h.watchWorld()
		h.startMatch(f.Game, level, newerWorld)
	} else if engine.HideLinked && !whole && f.Game.Hide != nil {
		h.restoreSecrets(new([engine.Seats][]match.Frame))
	}
	h.carryOn(!whole && !restarts)
	return h
}

// carryOn takes up a match in progress.
func (h *Host) carryOn(lacksSecrets bool) {
	h.input = h.Newest.Game.Input.New()
	h.watchWorld()
	h.admitSelf()
	if lacksSecrets {
		h.recover(false)
	}
	h.commit()
}

// editRoom returns the match's room, ready to be changed.
func (h *Host) editRoom() *match.Room {
	f := &h.Newest
	if h.shared {
		changed := *f.Room
		f.Room, h.shared = &changed, false
	}
	h.Runner.RoomEdited()
	return f.Room
}

// Advance runs the ticks that are due, and returns the latest time for the next call.
func (h *Host) Advance() (next time.Duration) {
	now, f := h.Now(), &h.Newest
	if h.gathering != nil && !h.gather() {
		return now + gatherStep
	}
	due := match.TicksIn(now - h.tickZeroAt)
	if h.resumeAt == 0 && due-f.Tick > pausedTicks {
		h.resumeAt = now + drainFor
	}
	if now < h.resumeAt {
		return h.resumeAt
	}
	h.resumeAt = 0
	if due-f.Tick > mostMadeUp {
		due = f.Tick + 1
		h.slip(due)
	}
	if due > f.Tick {
		for f.Tick < due {
			if h.step(); f.Tick < due && due-f.Tick < mostSentTogether {
				h.sendLateSnapshots()
			}
		}
		h.sendSnapshots(false)
	}
	return h.sendPieces(h.tickZeroAt + match.TimeOf(f.Tick+1))
}

// slip moves the clock so that a tick is due now. The inputs on their way are then useless.
func (h *Host) slip(due int32) {
	h.tickZeroAt = h.Now() - match.TimeOf(due)
	h.Newest.Ledger.Slips++
	for _, g := range h.followers {
		g.resetTiming(h.Newest.Game)
	}
}

// step runs one tick.
func (h *Host) step() {
	f := &h.Newest
	f.Tick++
	h.tendSecrets()
	h.applyCommands()
	h.tendSwitch()
	h.tendPlaces()
	h.tendQueue()
	h.tendFillIns()
	h.tendLobby()
	for seat := range engine.Seats {
		if f.Room.Seats[seat].Taken {
			input := h.inputOf(seat)
			h.effects.mover = uint8(seat + 1)
			h.Runner.Move(f, seat, input, &h.effects)
			h.effects.mover = 0
			copy(f.Inputs[seat], input)
		} else {
			clear(f.Inputs[seat])
		}
	}
	if f.Game.Physics != nil {
		h.effects.mover = match.ByPhysics
		h.Runner.Physics(f, &h.effects)
		h.effects.mover = 0
	}
	h.run("Rules", f.Game.Rules, engine.Nobody)
	h.noticeHiddenPlayers()
	h.watchCopies()
	h.world.NoticeChange()
	h.adoptWorld()
	h.commit()
}

func (h *Host) commit() {
	h.shared = true
	h.Newest.ForgetEvents(&h.History, &h.Newest)
	h.History.Store(&h.Newest)
	h.Note()
}

// Committed returns the frame of the last whole tick. The newest frame may have changed since.
func (h *Host) Committed() *match.Frame { return h.History.At(h.Newest.Tick) }

// OnScreen returns what a frame that began that long ago shows, or nil. The host's screen is one tick behind, so that it can blend.
func (h *Host) OnScreen(ago time.Duration) *match.Frame {
	at := min(match.MomentAt(h.Now()-ago-h.tickZeroAt)-match.WholeTick, match.MomentOf(h.Newest.Tick))
	view := h.Look(h.Committed(), at)
	if view != nil {
		h.Runner.Hide(view, h.Seat())
	}
	return view
}
