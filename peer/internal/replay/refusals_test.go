package replay

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/roundtable/roundtable/peer/internal/core/match"
	"github.com/roundtable/roundtable/peer/internal/draw"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

func TestAFileCutAnywherePlaysUpToTheCut(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays the file again for each byte")
	}
	recording := newTape()
	var sizes []int
	toyFrames(400, func(f *match.Frame) {
		recording.Record(f, 0, nil)
		sizes = append(sizes, recording.file.Len())
	})
	data := recording.finish()
	for size := sizes[1]; size < len(data); size++ {
		for _, zeros := range []int{0, 4096} {
			file, p := playerOf(t, append(data[:size:size], make([]byte, zeros)...), toy)
			recorded, _ := slices.BinarySearch(sizes, size+1)
			if file.Ticks < recorded-engine.TickRate-2*usualInterval || lookAt[toyState](p, file.Ticks) != toyAt(file.Ticks) {
				t.Fatalf("cut at byte %d and tick %d, it plays %d ticks", size, recorded, file.Ticks)
			}
			if file.Complete && zeros == 0 {
				t.Fatalf("cut at byte %d, it says that it is complete", size)
			}
		}
	}
}

func TestEveryFlippedBitIsRefused(t *testing.T) {
	data := recordToy(130, false)
	// The last record's check is all zeros, so damage to its head looks like a cut.
	for i := range 8 * (len(data) - headSize - checkSize) {
		damaged := bytes.Clone(data)
		damaged[i/8] ^= 1 << (i % 8)
		if _, err := Open(damaged); err == nil {
			t.Fatalf("bit %d of byte %d went unnoticed", i%8, i/8)
		}
	}
}

// fileOf makes a file of records that each start with their kind.
func fileOf(records ...[]byte) []byte {
	data := append([]byte(magic), Format)
	for _, r := range records {
		if len(r) > 0 {
			data = appendRecord(data, r[0], r[1:])
		}
	}
	return data
}

func recordsOf(data []byte) (records [][]byte) {
	for data = data[len(magic)+1:]; len(data) > 0; {
		kind, content, rest, err := cutRecord(data)
		records, data = must(append(records, append([]byte{kind}, content...)), err), rest
	}
	return records
}

func gameWith(layout ...int) []byte { return appendNumbers([]byte("G\x01x\x00"), layout...) }

func TestRefusalsNameTheirCause(t *testing.T) {
	whole := recordToy(10, false)
	for name, test := range map[string]struct {
		data []byte
		want string
	}{
		"empty":        {nil, "it is empty"},
		"another file": {[]byte(`{"format":1}`), "not a Roundtable replay"},
		"newer":        {[]byte(magic + "\x02"), "newer version"},
		"too large":    {make([]byte, MaxFile+1), "larger than 128 MB"},
		"no frame":     {whole[:40], "ends before its first frame"},
		"joined":       {append(bytes.Clone(whole), whole...), "damaged at byte"},
		"no stretch":   {fileOf([]byte("F\x01\x00")), "out of place"},
		"no game":      {fileOf(appendNumbers([]byte("S"), 0, firstTick, 0, 0, 0, 0)), "out of range"},
		"bad level":    {fileOf([]byte("LRTL1")), "level is truncated"},
		"deep":         {fileOf(gameWith(append(slices.Repeat([]int{arrayKind, 1}, 100_000), boolKind)...)), "too deeply nested"},
		"huge state":   {fileOf(gameWith(arrayKind, 1<<18, arrayKind, 1<<18, signedKind, 8)), "too large"},
		"empty values": {fileOf(gameWith(arrayKind, 1<<18, arrayKind, 1<<18, structKind, 0)), "too large"},
		"many games":   {fileOf(slices.Repeat([][]byte{gameWith(boolKind)}, mostGames+1)...), "too large"},
		"many records": {fileOf(slices.Repeat([][]byte{{'z'}}, mostRecords+1)...), "more than 500000 records"},
	} {
		if _, err := Open(test.data); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
	}
	if _, err := NewPlayer(must(Open(whole)), stock); err == nil || !strings.Contains(err.Error(), `"toy", a game that this program does not have`) {
		t.Errorf("for an unknown game, got %v", err)
	}
}

func TestARecordOfALaterReleaseIsPassedOver(t *testing.T) {
	records := slices.Insert(recordsOf(recordToy(10, false)), 3, []byte("Xnews"))
	if _, p := playerOf(t, fileOf(records...), toy); lookAt[toyState](p, 10) != toyAt(10) {
		t.Error("the last state differs")
	}
}

// Each of these frames flips 200,000 bools, and takes a few bytes.
func TestASmallFileCannotDemandEndlessWork(t *testing.T) {
	const frames, bools = 60, 200_000
	description := gameWith(arrayKind, bools, boolKind)
	var m model
	m.restart(readGame(&fields{rest: description[1:]}).layout, firstTick)
	m.startWriting()
	for i := range int32(frames) {
		m.codeTicks(min(i, 1))
		m.codeFrame(min(i, 1), bytes.Repeat([]byte{byte(1 - i%2)}, bools), nil, nil)
	}
	file := must(Open(fileOf(description, appendNumbers([]byte("S"), 0, firstTick, 0, 0, 0, 0), []byte("R\x00\x00\x00\x00\x00\x00"),
		m.appendTo(appendNumbers([]byte("F"), frames, frames-1)))))
	if _, err := file.State(2); err != nil {
		t.Error("the first frames:", err)
	}
	if _, err := file.State(file.Ticks); !errors.Is(err, errFrames) {
		t.Errorf("the last frame gave %v", err)
	}
}

type fullDisk struct {
	bytes.Buffer
	free int
}

func (d *fullDisk) Write(data []byte) (int, error) {
	written, _ := d.Buffer.Write(data[:min(len(data), d.free-d.Len())])
	if written < len(data) {
		d.free *= 2 // someone makes room
		return written, errors.New("no space left")
	}
	return written, nil
}

func TestAWriterStopsAtItsFirstFailure(t *testing.T) {
	disk := &fullDisk{free: 1500}
	w := NewWriter(disk, nil)
	recorder := NewRecorder(func(p Part) { _ = w.Write(p) })
	toyFrames(2000, func(f *match.Frame) { recorder.Record(f, 0, nil) })
	if err := w.Close(); err == nil || disk.Len() != 1500 {
		t.Fatalf("it wrote %d bytes, and says %v", disk.Len(), err)
	}
	if file, p := playerOf(t, disk.Bytes(), toy); file.Ticks < 300 || lookAt[toyState](p, file.Ticks) != toyAt(file.Ticks) {
		t.Errorf("it plays %d ticks", file.Ticks)
	}
}

// FuzzOpen changes one record and mends its checks, since a changed file would seldom get past those.
func FuzzOpen(f *testing.F) {
	var samples [][][]byte
	for i, name := range []string{"testdata/toy.replay", "testdata/castle.replay"} {
		samples = append(samples, recordsOf(must(os.ReadFile(name))))
		for index, record := range samples[i][:7] {
			f.Add(uint8(i), uint8(index), record[:min(len(record), 1500)])
		}
	}
	games := append(match.Games{toy}, stock...)
	f.Fuzz(func(t *testing.T, sample, index uint8, record []byte) {
		_, _ = Open(append([]byte(magic+"\x01"), record...))
		records := slices.Clone(samples[int(sample)%len(samples)])
		records[int(index)%len(records)] = record
		file, err := Open(fileOf(records...))
		if err != nil {
			return
		}
		for i, m := range file.Matches {
			file.Players(m.At, file.End(i))
			file.Settings(file.End(i))
		}
		_, _ = file.State(file.Ticks)
		p, err := NewPlayer(file, games)
		if err != nil {
			return
		}
		for _, at := range []int{0, 1, 2, 70, file.Ticks, file.Ticks / 2} {
			frame, err := p.Look(match.MomentOf(int32(at)) + 100)
			if err == nil && len(frame.State) != frame.Game.State.Size {
				t.Fatalf("a state of %d bytes", len(frame.State))
			}
			// A stock game may take any time to draw nonsense, which is why the page draws in a worker.
			if err == nil && frame.Game == toy {
				_, _ = p.Draw(match.MomentOf(int32(at)), at%7-2, &draw.List{})
			}
		}
	})
}
