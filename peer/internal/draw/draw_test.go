package draw

import (
	"encoding/binary"
	"slices"
	"testing"
)

func report(words ...int32) *[ReportSize]byte {
	var bytes [ReportSize]byte
	for i, word := range words {
		binary.LittleEndian.PutUint32(bytes[4*i:], uint32(word))
	}
	return &bytes
}

func TestTapSurvivesReportsUntilATick(t *testing.T) {
	var d Device
	var l List
	Feed(report(int32(Pad), 10, -20, int32(Right), int32(Right|Button(1))), &d, &l)
	Feed(report(int32(Pad), 10, -20, int32(Right), 0), &d, &l)
	if want := Right | Button(1); d.Held() != want || d.Pressed() != want {
		t.Errorf("held %b and pressed %b, want %b", d.Held(), d.Pressed(), want)
	}
	d.EndTick()
	if d.Held() != Right || d.Pressed() != 0 {
		t.Errorf("a tick later, held %b and pressed %b", d.Held(), d.Pressed())
	}
	if d.StickX != 10 || d.StickY != -20 || l.Method != Pad {
		t.Errorf("stick %d,%d and method %d", d.StickX, d.StickY, l.Method)
	}
}

func TestEachClickGetsATickAtItsOwnPlace(t *testing.T) {
	var d Device
	var l List
	Feed(report(0, 0, 0, 0, 0, 0, 0, 5, 1, 1, 1, 1, 2, 2, 1, 0, 3, 3, 1, 1, 4, 4, 1, 0, 5, 5, 1, 0), &d, &l)
	for i, down := range []bool{true, false, true, false, false} {
		want := Pointer{int32(i + 1), int32(i + 1), true, down}
		if got, changed := d.Pointer(); got != want || changed != (i < 4) {
			t.Errorf("tick %d: %+v changed %v, want %+v", i, got, changed, want)
		}
		d.EndTick()
	}
	if l.Pointer.X != 5 {
		t.Errorf("hover is at %d, want the latest place", l.Pointer.X)
	}
}

func TestABacklogOfClicksIsBoundedAndStillAlternates(t *testing.T) {
	var d Device
	for i := range 1001 {
		d.Point(Pointer{Down: i%2 == 0})
	}
	ticks := 0
	for p, changed := d.Pointer(); changed; p, changed = d.Pointer() {
		if p.Down != (ticks%2 == 0) {
			t.Fatalf("tick %d has Down %v", ticks, p.Down)
		}
		ticks++
		d.EndTick()
	}
	if ticks > maxClicks || ticks%2 == 0 {
		t.Errorf("%d changes were read", ticks)
	}
}

func TestStaticIsPaintedOnlyWhenTheScreenLacksIt(t *testing.T) {
	var l List
	painted := func(key uint64) (called bool) {
		l.Reset()
		l.Static(Key{Value: key}, func() { called = true })
		return called
	}
	if !painted(1) || painted(1) || !painted(2) || painted(1) {
		t.Fatal("want one painting for each key")
	}
	Feed(report(0, 0, 0, 0, 0, 1), new(Device), &l)
	if !painted(1) {
		t.Error("not painted after the screen lost it")
	}
	for range recordLife + 1 {
		painted(2)
	}
	if !painted(1) || painted(2) {
		t.Error("only the unused record should expire")
	}
}

func TestARecordNamesItsOwnSheet(t *testing.T) {
	var l List
	l.UseSheet("a")
	l.UseSheet("a")
	l.Static(Key{}, func() { l.UseSheet("a") })
	l.UseSheet("a")
	var ops []Op
	for _, instruction := range l.Instructions() {
		ops = append(ops, instruction.Op)
	}
	if want := []Op{Sheet, Record, Sheet, Replay, Sheet}; !slices.Equal(ops, want) {
		t.Errorf("got %v, want %v", ops, want)
	}
	if length := l.Instructions()[1].Args[1]; length != 2 {
		t.Errorf("the record keeps %d words, want 2", length)
	}
}

func TestTextOfAnyScript(t *testing.T) {
	var l List
	l.AddText(Music, "Zoë 李 🐉\xff", 0)
	l.AddText(Music, "", 0)
	if got, want := l.Strings(Music), []string{"Zoë 李 🐉\ufffd", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
