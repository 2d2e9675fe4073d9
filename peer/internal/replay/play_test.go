package replay

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/draw"
	"github.com/roundtable/roundtable/peer/internal/driver/sim"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

func TestEveryTickComesBackInAnyOrder(t *testing.T) {
	const ticks = 3 * stretchTicks
	file, p := playerOf(t, recordToy(ticks, true), toy)
	if file.Ticks != ticks || len(file.stretches) < 3 || len(file.Matches) != 1 || !file.Complete {
		t.Fatalf("%d ticks in %d stretches and %d matches", file.Ticks, len(file.stretches), len(file.Matches))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range ticks + 200 {
		at := i
		if i > ticks {
			at = random.IntN(ticks + 1)
		}
		if got := lookAt[toyState](p, at); got != toyAt(at) {
			t.Fatalf("tick %d is %+v", at, got)
		}
	}
}

func TestBodiesAreBlendedBetweenFramesAndTheLastStateIsExact(t *testing.T) {
	const ticks = 200
	_, p := playerOf(t, recordToy(ticks, false), toy)
	for at := range ticks {
		if got, want := lookAt[toyState](p, at).Players[0].Pos, toyAt(at).Players[0].Pos; got != want {
			t.Fatalf("at tick %d the runner is at %v, want %v", at, got, want)
		}
	}
	if lookAt[toyState](p, ticks+50) != toyAt(ticks) {
		t.Error("the last state differs")
	}
}

func TestEachEventSoundsOnceAtItsTickAndASeekSoundsNone(t *testing.T) {
	const ticks = stretchTicks + 100
	_, p := playerOf(t, recordToy(ticks, false), toy)
	var list draw.List
	soundsAt := func(at match.Moment) []string {
		list.Reset()
		must(p.Draw(at, Recorded, &list))
		return list.Strings(draw.Sound)
	}
	for at := range int32(ticks + 1) {
		var want []string
		if at%37 == 36 {
			want = []string{strconv.Itoa(int(at))}
		}
		if got := append(soundsAt(match.MomentOf(at)), soundsAt(match.MomentOf(at))...); !slices.Equal(got, want) {
			t.Fatalf("tick %d sounds %q, want %q", at, got, want)
		}
	}
	for _, at := range []int32{36, 500, 73} {
		if got := soundsAt(match.MomentOf(at)); got != nil {
			t.Errorf("a seek to %d sounds %q", at, got)
		}
	}
	heard := 0
	for at := match.Moment(0); at < match.MomentOf(ticks+9); at += 9 * match.WholeTick {
		heard += len(soundsAt(at))
	}
	if heard != (ticks+1)/37 {
		t.Errorf("fast play sounded %d events of %d", heard, (ticks+1)/37)
	}
}

func TestABurstOfEventsPlaysAsFarAsALiveScreenShowsIt(t *testing.T) {
	bursts := map[int32]int32{5: match.EventSlots + 1, 6: 300, 7: 300, 200: match.MostEvents, 400: match.MostEvents + 50}
	recording := newTape()
	var live match.Frame
	toyFrames(410, func(f *match.Frame) {
		live.SetGame(toy)
		live.Tick, live.Room = f.Tick, f.Room
		for value := range bursts[f.Tick-match.FirstTick] {
			live.Emit(match.Event{Event: engine.Event{Value: value}})
		}
		recording.Record(&live, 0, nil)
	})
	counter := compile(peer.Game[toyState, struct{}]{Name: "toy", Draw: func(_ *toyState, c peer.Canvas) {
		for e := range c.Events() {
			if e.New {
				c.Text(strconv.Itoa(e.Value), peer.Vec{}, peer.Font{})
			}
		}
	}})
	data := recording.finish()
	for _, step := range []int32{1, 4} {
		_, p := playerOf(t, data, counter)
		for at := int32(0); at <= 410; at += step {
			var want []string
			for tick := at - step + 1; tick <= at; tick++ {
				for value := max(bursts[tick]-match.MostEvents, 0); value < bursts[tick]; value++ {
					want = append(want, strconv.Itoa(int(value)))
				}
			}
			var list draw.List
			must(p.Draw(match.MomentOf(at), Recorded, &list))
			if got := list.Strings(draw.Text); !slices.Equal(got, want) {
				t.Fatalf("in steps of %d, tick %d shows %d events, want %d", step, at, len(got), len(want))
			}
		}
	}
}

func TestEachViewShowsOnlyItsOwnSecrets(t *testing.T) {
	_, p := playerOf(t, recordToy(10, false), toy)
	for view, want := range map[int]string{Recorded: "Ben 42", 1: "Ben 42", 0: "Ann 0", Shared: "Ben 0", 4: "Ben 0"} {
		var list draw.List
		if must(p.Draw(0, view, &list)); !slices.Equal(list.Strings(draw.Text), []string{want}) {
			t.Errorf("view %d shows %q, want %q", view, list.Strings(draw.Text), want)
		}
	}
}

func TestAReplayPlaysInALaterVersionOfItsGame(t *testing.T) {
	type player struct {
		Lives uint8 // new
		Score int64 // wider
		peer.Body
		Dead int8 // of another kind
	}
	type state struct {
		Cells   [400]uint16
		Players peer.PerSeat[player]
		Small   int32
	}
	later := compile(peer.Game[state, struct{}]{Name: "toy", Version: 2, Settings: []peer.Setting{
		{Name: "new", Options: []string{"A", "B"}}, {Name: "pace", Options: []string{"Crawl", "Slow", "Fast"}},
	}})
	const at = 130
	_, p := playerOf(t, recordToy(at, false), later)
	old, want := toyAt(at), state{}
	for i, cell := range old.Cells {
		want.Cells[i] = uint16(cell)
	}
	for seat, p := range old.Players {
		want.Players[seat] = player{Score: int64(p.Score), Body: p.Body}
	}
	if want.Small = int32(old.Small); lookAt[state](p, at) != want {
		t.Errorf("got %+v", lookAt[state](p, at))
	}
	if settings := must(p.Look(match.MomentOf(at))).Room.Settings; settings != [engine.MaxSettings]uint8{0, 2} {
		t.Errorf("the settings are %v", settings)
	}
}

func TestAReplaySpansChangesOfHostLevelAndGame(t *testing.T) {
	recording := newTape()
	var lastStates [][]byte
	var last match.Frame
	net, peers := playRoom("castle", sim.Conditions{RoundTrip: 60 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05}, 3,
		func(f *match.Frame, seat int, level []byte) {
			if !f.SameMatch(&last) {
				lastStates = append(lastStates, nil)
			}
			last.Set(f)
			lastStates[len(lastStates)-1] = bytes.Clone(f.State)
			recording.Record(f, seat, level)
		})
	net.Run(2 * time.Second)
	must(peers[1].Chat("before the crash"))
	net.Run(time.Second)
	peers[0].Crash()
	net.Run(3 * time.Second)
	peers[1].SetSetting(0, 1)
	net.Run(time.Second)
	for _, next := range [][2]string{{"castle", "dungeon"}, {"blobs"}, {"builder"}, {"contagion"}, {"treasure"}} {
		peers[1].PlayGame(next[0], next[1])
		net.Run(2 * time.Second)
	}
	data := recording.finish()
	file, p := playerOf(t, data, stock...)

	var played []string
	for i, m := range file.Matches {
		played = append(played, m.Game+" "+m.Level)
		frame := must(p.Look(match.MomentOf(int32(file.End(i)))))
		if difference := frame.Game.State.Difference(frame.State, lastStates[i]); difference != "" {
			t.Errorf("%s ends with another state: %s", m.Game, difference)
		}
	}
	if got := strings.Join(played, ","); got != "castle hall,castle dungeon,blobs ,builder ,contagion ,treasure " {
		t.Errorf("the matches are %s", got)
	}
	if names := file.Players(0, file.Ticks); file.HostChanges != 1 || !slices.Equal(names[:3], []string{"Player 1", "Player 2", "Player 3"}) {
		t.Errorf("%d changes of host among %q", file.HostChanges, names)
	}
	if got := file.Settings(file.End(0)); !maps.Equal(got, map[string]string{"rivals": "Named heroes"}) {
		t.Errorf("the settings are %v", got)
	}
	said := slices.DeleteFunc(slices.Clone(file.Chat), func(l Line) bool { return l.Name == "" })
	if len(said) != 1 || !reflect.DeepEqual(said[0], Line{said[0].At, 1, "Player 2", "before the crash"}) {
		t.Errorf("the chat is %+v", said)
	}
	for _, member := range peers {
		id := uint64(member.ID)
		if bytes.Contains(data, binary.LittleEndian.AppendUint64(nil, id)) || bytes.Contains(data, binary.AppendUvarint(nil, id)) {
			t.Error("the file holds a peer's id")
		}
	}

	var list draw.List
	sheets := map[string]bool{}
	for at := range int32(file.Ticks) {
		list.Reset()
		if scene, err := p.Draw(match.MomentOf(at), int(at/20%4-1), &list); err != nil || len(list.Words()) == 0 {
			t.Fatalf("tick %d of %s: %v", at, scene.Game.Name, err)
		}
		for _, sheet := range list.Strings(draw.Sheet) {
			sheets[sheet] = true
		}
	}
	if !sheets[PicturePath+"0"] || !bytes.HasPrefix(file.Pictures[0].Data, []byte("the picture at assets/castle/")) {
		t.Errorf("the level was drawn with %v", sheets)
	}
}

func TestTimeGoesOnWhenTicksStepBackOrJump(t *testing.T) {
	recording := newTape()
	toyFrames(300, func(f *match.Frame) {
		if step := f.Tick - match.FirstTick; step > 200 {
			f.Tick += 100_000
		} else if step > 100 {
			f.Tick -= 20
		}
		recording.Record(f, 0, nil)
	})
	file, p := playerOf(t, recording.finish(), toy)
	if file.Ticks != 299+longestGap || len(file.Chat) != 1 {
		t.Errorf("%d ticks, with the chat %v", file.Ticks, file.Chat)
	}
	for at, step := range map[int]int{100: 100, 101: 101, 200: 200, 350: 200, 200 + longestGap: 201} {
		if lookAt[toyState](p, at) != toyAt(step) {
			t.Errorf("time %d does not show step %d", at, step)
		}
	}
}

func TestMemoryKeepsTenMinutes(t *testing.T) {
	if testing.Short() {
		t.Skip("it records over ten minutes")
	}
	const ticks = RememberedTicks + 5*stretchTicks + 7
	m := NewMemory()
	if m.File(RememberedTicks, nil) != nil {
		t.Error("an empty memory made a file")
	}
	toyFrames(ticks, func(f *match.Frame) {
		if m.Record(f, 0, nil); f.Tick%5000 == 0 {
			m.File(10, nil) // as a player does who watches again
		}
	})
	for _, wanted := range []int{600, RememberedTicks, 2 * RememberedTicks} {
		file, p := playerOf(t, m.File(wanted, nil), toy)
		if least := min(wanted, RememberedTicks); file.Ticks < least || file.Ticks > least+2*stretchTicks {
			t.Errorf("asked for %d ticks, and got %d", wanted, file.Ticks)
		}
		if lookAt[toyState](p, file.Ticks) != toyAt(ticks) || lookAt[toyState](p, 0) != toyAt(ticks-file.Ticks) {
			t.Errorf("the last %d ticks are not the match's", file.Ticks)
		}
	}
}

func TestMemoryIsBoundedWhateverTheGame(t *testing.T) {
	m := NewMemory()
	start := &stretchStart{level: &level{data: make([]byte, 1<<20)}}
	for range 100 {
		m.keep(Part{start: start})
		m.keep(Part{record: make([]byte, 1<<20)})
	}
	if kept := len(m.stretches); kept != 14 || m.size > mostRemembered {
		t.Errorf("it keeps %d stretches of 1 MB beside their level, and counts %d bytes", kept, m.size)
	}
}
