package match

import (
	"slices"

	"github.com/roundtable/roundtable/peer/internal/engine"
	"github.com/roundtable/roundtable/peer/internal/time"
)

const (
	// ChatLines is how many of the latest lines a room holds.
	ChatLines = 25
	// MostRemovals is how many removals a room remembers. A further one lifts the oldest.
	MostRemovals = 16
	// MostWatchers and MostTVs may be in a room beside its players.
	MostWatchers, MostTVs = 10, 2
	// Places are numbered from 0: first the seats, and then those of watchers and TVs.
	Places = engine.Seats + MostWatchers + MostTVs
	// Grace is how long the seat of a player who is away is kept.
	Grace = 60 * time.Second
)

// Room is the part of a frame that seldom changes. Frames share one Room until it
// does change, so an unchanged room costs a pointer comparison and one bit.
type Room struct {
	Epoch Epoch
	// Match names the match in progress. The high bytes are its first tick, so that the two sides of
	// a split room do not share a name. The low byte is a count, which is all that inputs carry.
	Match     uint32
	Game      [32]byte
	GameHash  uint64
	Level     [512]byte
	LevelHash uint64
	Settings  [engine.MaxSettings]uint8
	// Stage has lasted since the tick StageAt.
	Stage   engine.Stage
	StageAt int32

	Seats    [engine.Seats]Seat
	Watchers [Places - engine.Seats]Seat
	// Finishers are the seats as they were when the match ended.
	Finishers [engine.Seats]Seat
	// NoWatching says that the leader has turned watching off.
	NoWatching bool
	Arrivals   uint32
	Headless   ID
	// HeadlessOwns says that a headless peer opened the room. It is a flag and not
	// an id, because each restart gives that peer a new id.
	HeadlessOwns bool
	// Removals has the newest first.
	Removals [MostRemovals]Removal
	// ClearedFaces are the hashes of the last pictures that the leader cleared, the newest first.
	ClearedFaces [8]uint64
	// Bots is how many fill-in bots the leader asked for.
	Bots uint8

	Chat      [ChatLines]Line
	ChatCount uint32
}

// Epoch is one peer's time as host.
type Epoch struct {
	// Origin is drawn when the room opens. It tells apart two rooms of one name that were opened separately.
	Origin uint32
	// Term grows with each change of host.
	Term uint32
	Host ID
}

// Seat is a player's or a watcher's place in the room.
type Seat struct {
	Taken    bool
	ID       ID // 0 for a fill-in bot
	Instance uint32
	Browser  uint64
	Kind     Kind
	Name     NameText
	// Arrival is Room.Arrivals as it was when the player came.
	Arrival uint32
	// Queued is Room.Arrivals as it was when a watcher asked to play next, or 0.
	Queued uint32
	// Face is the hash of the player's picture, or 0.
	Face uint64
	// AwaySince is the tick at which the player dropped out, or 0.
	AwaySince int32
	// Path is how the host hears the player.
	Path Path
	// Ready says that the player has readied up in the lobby.
	Ready bool
	Team  uint8
}

// PlayerName returns the name, fit to be shown.
func (s *Seat) PlayerName() string { return TextOf(s.Name[:]) }

// IsBot reports whether a bot program or a fill-in bot holds the seat.
func (s *Seat) IsBot() bool { return s.Kind == Bot || s.Kind == FillIn }

// TeamIn returns the index of the player's team in a game, or engine.Nobody if that has no teams.
func (s *Seat) TeamIn(game *engine.Game) int { return min(int(s.Team), len(game.Teams)-1) }

// Removal keeps a browser out of the room until the leader lifts it.
type Removal struct {
	Browser uint64 // 0 in an unused entry
	Name    NameText
}

// Line is a line of chat.
type Line struct {
	// Speaker is the place plus one, or 0 for an announcement.
	Speaker uint8
	Name    NameText
	Text    LineText
}

// Cast returns the seats as the game sees them. Once a match has ended, its results keep their players whoever comes and goes.
func (r *Room) Cast() *[engine.Seats]Seat {
	if r.Stage == engine.Ended {
		return &r.Finishers
	}
	return &r.Seats
}

// InCast reports whether the player who is now in a seat is the one that the game sees there.
func (r *Room) InCast(seat int) bool {
	return r.Cast()[seat].Taken && r.Cast()[seat].Arrival == r.Seats[seat].Arrival
}

// Place returns the seat or the watcher's place with that number.
func (r *Room) Place(place int) *Seat {
	if place < engine.Seats {
		return &r.Seats[place]
	}
	return &r.Watchers[place-engine.Seats]
}

// Find returns the first place that is taken and wanted, or engine.Nobody.
func (r *Room) Find(wanted func(*Seat) bool) int {
	for place := range Places {
		if s := r.Place(place); s.Taken && wanted(s) {
			return place
		}
	}
	return engine.Nobody
}

// PlaceOf returns a peer's place, or engine.Nobody.
func (r *Room) PlaceOf(id ID) int {
	return r.Find(func(s *Seat) bool { return id != 0 && s.ID == id })
}

// SeatOf returns a peer's seat, or engine.Nobody.
func (r *Room) SeatOf(id ID) int {
	if place := r.PlaceOf(id); place < engine.Seats {
		return place
	}
	return engine.Nobody
}

// Holds reports whether a peer is in the match: in a place, or as the headless peer.
func (r *Room) Holds(id ID) bool { return r.Headless == id || r.PlaceOf(id) != engine.Nobody }

// Away reports whether a peer has a place, and has dropped out. A nil room holds no one.
func (r *Room) Away(id ID) bool {
	if r == nil {
		return false
	}
	place := r.PlaceOf(id)
	return place != engine.Nobody && r.Place(place).AwaySince != 0
}

// MayHost reports whether a peer is in the match as anything but a plain watcher.
func (r *Room) MayHost(id ID) bool {
	place := r.PlaceOf(id)
	return r.Headless == id || place != engine.Nobody && (place < engine.Seats || r.Place(place).Kind == TV)
}

// Leader returns the seat of the person who has been here longest and is not away, or engine.Nobody.
// A player with only a gamepad has no menu, and so leads only if no one else can.
func (r *Room) Leader() int {
	if leader := r.longestHere(Laptop, Phone); leader != engine.Nobody {
		return leader
	}
	return r.longestHere(Gamepad)
}

func (r *Room) longestHere(kinds ...Kind) int {
	first := engine.Nobody
	for i := range r.Seats {
		s := &r.Seats[i]
		if s.Taken && s.AwaySince == 0 && slices.Contains(kinds, s.Kind) && (first == engine.Nobody || s.Arrival < r.Seats[first].Arrival) {
			first = i
		}
	}
	return first
}

// HasCleared reports whether the leader has cleared the picture with that hash.
func (r *Room) HasCleared(face uint64) bool {
	return face != 0 && slices.Contains(r.ClearedFaces[:], face)
}

// Count returns how many seats are held by peers and by fill-in bots.
func (r *Room) Count() (peers, fillIns int) {
	for i := range r.Seats {
		if s := &r.Seats[i]; s.Taken && s.Kind == FillIn {
			fillIns++
		} else if s.Taken {
			peers++
		}
	}
	return peers, fillIns
}

// Say adds a line to the chat, from whoever is in a place.
func (r *Room) Say(place int, text string) {
	r.addLine(Line{Speaker: uint8(place + 1), Name: r.Place(place).Name}, text)
}

// Announce adds a line that has no speaker.
func (r *Room) Announce(text string) { r.addLine(Line{}, text) }

func (r *Room) addLine(line Line, text string) {
	SetText(line.Text[:], text)
	r.Chat[r.ChatCount%ChatLines] = line
	r.ChatCount++
}
