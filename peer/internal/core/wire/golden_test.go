package wire_test

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/core/route"
	"github.com/roundtable/roundtable/peer/internal/core/wire"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

// field has a value of each kind that the codec treats differently.
type field struct {
	Players peer.PerSeat[peer.Body]
	Lit     bool
	Score   int16
	LitAt   peer.Time
	Few     [3]uint8
	Many    [40]int32 `peer:"saved"`
}

type keys struct {
	X    int8
	Jump bool
}

type place struct{ Cell, Tile uint8 }

func fieldGame(t testing.TB) *engine.Game {
	t.Helper()
	game, err := engine.Compile(peer.Game[field, keys]{
		Name:     "field",
		Move:     func(*field, int, keys, peer.Tick) {},
		Physics:  func(*field, peer.Tick) {},
		Teams:    []peer.Team{{Name: "Dark", Color: peer.Black}, {Name: "Light", Color: peer.White}},
		Settings: []peer.Setting{{Name: "size", Options: []string{"small", "large"}}},
		Commands: []peer.Handler[field]{peer.Command(func(*field, int, place, peer.Tick) error { return nil })},
	})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// stream is a match of a few ticks, with a gap, a change of the room and a new match.
func stream(game *engine.Game) (frames []*match.Frame) {
	f := match.Frame{Tick: match.FirstTick, Room: &match.Room{Epoch: match.Epoch{Origin: 7, Term: 2, Host: 11}, Match: 1, GameHash: game.Hash}}
	f.SetGame(game)
	match.SetText(f.Room.Game[:], game.Name)
	f.Room.Seats[1] = match.Seat{Taken: true, ID: 11, Instance: 5, Kind: match.Phone, Arrival: 1}
	match.SetText(f.Room.Seats[1].Name[:], "Zoë")
	s := codec.As[field](f.State)
	body := f.Body(game.Shape.Seats[1].Bodies[0])
	editRoom := func() *match.Room {
		changed := *f.Room
		f.Room = &changed
		return f.Room
	}
	for _, change := range []func(){
		func() { body.Pos, body.Vel, body.Placed = [2]int32{900, -300}, [2]int32{16, 0}, uint16(f.Tick) },
		func() { body.Pos[0] += 16; copy(f.Inputs[1], codec.Of(&keys{X: -1, Jump: true})) },
		func() {},
		func() { f.Tick += 4; body.Vel[1], body.Facing, body.Pos[0] = -40, 9000, 1000 },
		func() {
			s.Lit, s.Score, s.LitAt, s.Few[2], s.Many[3], s.Many[38] = true, -3, peer.Time(f.Tick-2), 200, 1<<20, -1
		},
		func() { editRoom().Say(1, "hi"); f.Ledger.Applied[1], f.Ledger.PingMs[1] = 1, 35 },
		func() {
			f.Ledger.Events[0], f.Ledger.EventCount = match.Event{Event: engine.Event{Kind: 2, X: 5, Y: -6, Value: 1}, Mover: 2}, 1
		},
		func() {
			for i := range int32(match.EventSlots + 2) {
				f.Emit(match.Event{Event: engine.Event{Kind: 1, X: 300 * i, Value: i % 3}})
			}
		},
		func() { editRoom().Match++; s.Score = 0 },
	} {
		f.Tick++
		change()
		frames = append(frames, new(match.Frame))
		frames[len(frames)-1].Set(&f)
	}
	return frames
}

var (
	header    = wire.Header{Session: 3, Term: 2, Stamp: 50000}
	heartbeat = wire.Heartbeat{
		Report: wire.Report{Host: 11, Hears: true, Epoch: match.Epoch{Origin: 7, Term: 2, Host: 11}, Opens: true, Stalled: true, ServerOnly: true},
		Tick:   match.FirstTick + 9, Predecessor: 12, Start: match.FirstTick, PartitionSize: 3, Deaf: true, Stamp: 123456, Echo: 654321, Build: 99,
	}
	join    = wire.Join{Header: header, Kind: match.Phone, Watch: true, Sent: 17, Browser: 1 << 60, Name: "Zoë", Unconfirmed: run}
	run     = wire.Run{Count: 3, Timeline: 4, Last: match.FirstTick + 6}
	command = wire.Command{Session: 3, Number: 18, Body: []byte{1, 2, 3}}
)

func someWorld(game *engine.Game) *match.World {
	w := &match.World{Game: game, Data: game.Saved.Field(game.State.New())}
	w.Lineage.Fork(1<<40 + 5)
	w.Lineage.Revision, w.Data[8] = 4, 9
	return w
}

func requests(game *engine.Game) []wire.Request {
	return []wire.Request{
		wire.GameCommand{Game: game, Match: 300, Value: codec.Of(&place{4, 200})},
		wire.Chat{Text: "héllo"},
		wire.PlayGame{Game: "field", Level: "hills"},
		wire.SetSetting{Game: game, Option: 1},
		wire.SetBots{Count: 3},
		wire.Remove{Arrival: 70},
		wire.OpenWorld{World: someWorld(game)},
		wire.RenameWorld{ID: 1 << 50, Name: "Fort"},
		wire.RemoveHeadless{},
		wire.LetBackIn{Browser: 1 << 60},
		wire.GiveUpSeat{},
		wire.Queue{Wanted: true},
		wire.Swap{Player: 3, Watcher: 90},
		wire.AllowWatching{Allowed: true},
		wire.SetFace{Hash: 1<<63 + 1},
		wire.ClearFace{Arrival: 4},
		wire.SetReady{Match: 300, Ready: true},
		wire.ChooseTeam{Team: 1},
		wire.Start{Match: 300},
	}
}

func someInputs(game *engine.Game) (wire.Inputs, *match.Inputs) {
	m, buffer := wire.Inputs{Header: header, Acked: match.FirstTick + 1, Run: run}, new(match.Inputs)
	buffer.Reset(game)
	for i, held := range []keys{{X: -1}, {X: -1}, {X: 1, Jump: true}} {
		in := buffer.Add(m.Last - 2 + int32(i))
		in.Lag = 40 + int32(i/2)
		copy(in.Value, codec.Of(&held))
	}
	return m, buffer
}

// samples has an example of everything that one peer sends another.
func samples(game *engine.Game) map[string][]byte {
	w := func() *codec.Writer { return new(codec.Writer) }
	frames := stream(game)
	inputs, buffer := someInputs(game)
	all := map[string][]byte{
		"heartbeat": wire.EncodeHeartbeat(w(), heartbeat),
		"goodbye":   wire.EncodeGoodbye(w(), wire.Goodbye{Instance: 0x01020304, KeepSeat: true, Enclosed: []byte{9, 8}}),
		"views":     wire.EncodeViews(w(), wire.Views{Frames: []match.Frame{*frames[2], *frames[4]}, Whole: true}),
		"bequest":   wire.EncodeBequest(w(), 3, frames[4], frames[3]),
		"notice":    wire.EncodeNotice(w(), "nö"),
		"join":      wire.EncodeJoin(w(), join, buffer),
		"inputs":    wire.EncodeInputs(w(), inputs, buffer),
		"no-inputs": wire.EncodeInputs(w(), wire.Inputs{Header: header, Acked: match.FirstTick}, buffer),
		"command":   wire.EncodeCommand(w(), command),
		"handover":  wire.EncodeHandover(w(), frames[5]),
		"piece":     wire.EncodePiece(w(), wire.Piece{Session: 3, Serial: 700, Index: 4, Needed: 3, Data: []byte{9, 8, 7}}),
		"receipt":   wire.EncodeReceipt(w(), wire.Receipt{Session: 3, Serial: 700, Arrived: 650}),
		"face":      wire.EncodeFace(w(), []byte{9, 8, 7}),
		"world":     wire.EncodeWorld(w(), someWorld(game)),
	}
	for i, cause := range wire.Causes {
		all[fmt.Sprint("refusal-", i)] = wire.EncodeRefusal(w(), wire.Refusal{Session: 3, Cause: cause})
	}
	for _, request := range requests(game) {
		all[fmt.Sprintf("request-%T", request)] = wire.EncodeRequest(request)
	}
	base := &match.Empty
	for i, f := range frames {
		all[fmt.Sprint("snapshot-", i)] = wire.EncodeSnapshot(w(), 3, wire.Timing{Known: i%2 == 1, Offset: 4000}, f, base)
		base = f
	}
	sent := 0
	r := route.New(time.Second, 513, func(_ route.Path, _ bool, packet []byte) {
		all[fmt.Sprint("route-", sent)] = slices.Clone(packet)
		sent++
	})
	r.LinkUp(time.Second)
	r.Advance(2*time.Second, 0)
	r.SendReliable(2*time.Second, []byte{7, 0, 1})
	return all
}

// A field that the samples leave at zero would be coded the same under any type, so the layouts are pinned too.
func layouts() string {
	return fmt.Sprintf("layout-frame %x\nlayout-heartbeat %x\n", wire.FrameFormat, codec.HashBytes([]byte(codec.MustDescribe[wire.Heartbeat]().Signature)))
}

func TestTheBytesChangeOnlyWithTheVersion(t *testing.T) {
	all, got := samples(fieldGame(t)), layouts()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		got += fmt.Sprintf("%s %x\n", name, all[name])
	}
	path := fmt.Sprintf("testdata/protocol%d.txt", wire.Version)
	want, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.WriteFile(path, []byte(got), 0o644); err == nil {
			t.Fatalf("wrote %s for the new version: commit it, and delete the old one", path)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	wanted, lines := strings.Fields(string(want)), strings.Fields(got)
	if !slices.Equal(lines, wanted) {
		t.Errorf("the bytes differ from %s, so raise wire.Version and update docs/protocol.md. They are now:\n%s", path, got)
	}
}

func TestTheSamplesHaveEveryKindOfMessageAndRequest(t *testing.T) {
	var kinds [wire.Kinds]bool
	asked := make([]bool, wire.RequestKinds)
	for name, message := range samples(fieldGame(t)) {
		if r := codec.NewReader(message); strings.HasPrefix(name, "request-") {
			asked[r.Uint()] = true
		} else if !strings.HasPrefix(name, "route-") || message[0] == 0 {
			kinds[message[0]] = true
		}
	}
	if slices.Contains(kinds[:], false) || slices.Contains(asked, false) {
		t.Errorf("kinds %v, requests %v", kinds, asked)
	}
}
