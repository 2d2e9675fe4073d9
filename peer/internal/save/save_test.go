package save_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/save"
)

type bed struct {
	X   int8
	Wet bool
}

type garden struct {
	Beds [4]bed
	Seed uint64
}

func formatOne(t testing.TB) []byte {
	text, err := os.ReadFile("testdata/format1.json")
	if err != nil {
		t.Fatal(err)
	}
	return bytes.ReplaceAll(text, []byte("\r"), nil) // git may add them on Windows
}

// open reads a file, and returns its data and the text that saving it again would write.
func open[T any](text []byte) (data T, again []byte, err error) {
	var tree any
	if err := json.Unmarshal(text, &tree); err != nil {
		return data, nil, err
	}
	field, file := &codec.MustDescribe[T]().Node, save.File{Data: codec.Of(&data)}
	if file.Game, err = save.GameOf(tree); err != nil {
		return data, nil, err
	}
	file.Game = "garden" // the core writes only the names of its own games
	err = file.Read(tree, field)
	return data, file.Marshal(field), err
}

func TestAFileOfFormatOneOpensAndIsWrittenTheSame(t *testing.T) {
	got, again, err := open[garden](formatOne(t))
	if want := (garden{[4]bed{{-3, true}, {}, {X: 120}}, math.MaxUint64}); err != nil || got != want {
		t.Fatalf("got %v, %v, want %v", got, err, want)
	}
	if !bytes.Equal(again, formatOne(t)) {
		t.Errorf("written as %s", again)
	}
}

func TestASaveSurvivesFieldsBeingAddedMovedAndWidened(t *testing.T) {
	type laterBed struct {
		Weeds uint8
		Wet   bool
		X     int32
	}
	type later struct {
		Gnomes int16
		Seed   uint64
		Beds   [9]laterBed
	}
	got, _, err := open[later](formatOne(t))
	if want := (later{0, math.MaxUint64, [9]laterBed{{0, true, -3}, {}, {X: 120}}}); err != nil || got != want {
		t.Fatalf("got %v, %v, want %v", got, err, want)
	}
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	for _, c := range [][3]string{
		{`"format":1`, `"format":2`, "newer version"},
		{`"format":1,`, ``, "not a saved world"},
		{`"9c41d2e07b5a3f18"`, `7`, "world is not"},
		{`"revision":12`, `"revision":0`, "no revision"},
		{`"revision":12`, `"revision":4294967295`, "revision is too large"},
		{`"X":120`, `"X":128`, "data.Beds[2].X is not a whole number in range"},
		{`"X":120`, `"X":1.5`, "data.Beds[2].X is not a whole number"},
		{`"Wet":true`, `"Wet":1`, "data.Beds[0].Wet is not true or false"},
		{`"Wet":true`, `"Dry":true`, `field "Dry"`},
		{`"Beds":[`, `"Beds":[{},{},`, "has 5 entries, and the limit is 4"},
		{`"data"`, `"date"`, "data is not an object"},
	} {
		_, _, err := open[garden](bytes.Replace(formatOne(t), []byte(c[0]), []byte(c[1]), 1))
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s: got %v, want %q", c[1], err, c[2])
		}
	}
}

func TestALineageContinuesOnlyWhatItWasMadeFrom(t *testing.T) {
	grow := func(l save.Lineage, branch uint64, changes uint32) save.Lineage {
		if branch != 0 {
			l.Fork(branch << 40)
		}
		l.Revision += changes
		return l
	}
	untouched := save.Lineage{}
	root := grow(untouched, 1, 5)
	longer, left, right := grow(root, 0, 1), grow(root, 2, 1), grow(root, 3, 9)
	for name, c := range map[string]struct {
		later, earlier save.Lineage
		want           bool
	}{
		"itself":                     {root, root, true},
		"an untouched world":         {root, untouched, true},
		"its own past":               {longer, root, true},
		"its own future":             {root, longer, false},
		"where it forked":            {grow(left, 4, 1), root, true},
		"past where it forked":       {right, longer, false},
		"a sibling of fewer changes": {right, left, false},
		"another world":              {grow(untouched, 5, 99), root, false},
	} {
		if got := c.later.Continues(&c.earlier); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

// FuzzRead checks that no file panics the reader, and that what opens is saved without loss.
func FuzzRead(f *testing.F) {
	f.Add(formatOne(f))
	f.Fuzz(func(t *testing.T, text []byte) {
		first, again, err := open[garden](text)
		if err != nil {
			return
		}
		if second, third, err := open[garden](again); err != nil || first != second || !bytes.Equal(again, third) {
			t.Fatalf("%s was saved as %s, and then as %s: %v", text, again, third, err)
		}
	})
}
