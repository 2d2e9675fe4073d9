package scaffold

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/roundtable/roundtable/peer/app/internal/version"
)

func kitOf(kitVersion string, files map[string]string) Kit {
	source := fstest.MapFS{}
	for name, text := range files {
		source[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return Kit{source, kitVersion}
}

var (
	oldKit = kitOf("v1.9.0", map[string]string{
		"go.mod":       "module " + version.Module + "\ngo 1.26.0\nrequire example.org/a v1.2.0\n",
		"go.sum":       "example.org/a v1.2.0 h1:old\n",
		"peer/game.go": "old\ngame\n", "peer/gone/gone.go": "gone\n",
	})
	newKit = kitOf("v1.10.0", map[string]string{
		"go.mod":       "module " + version.Module + "\ngo 1.27.0\nrequire example.org/a v1.10.0\nrequire example.org/b v1.0.0\n",
		"go.sum":       "example.org/a v1.10.0 h1:new\nexample.org/b v1.0.0 h1:b\n",
		"peer/game.go": "new\ngame\n", "peer/more.go": "more\n",
	})
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func gameWith(t *testing.T, kit Kit) string {
	dir := filepath.Join(t.TempDir(), "pong")
	must(t, Write(dir, kit, GoView, "tag"))
	return dir
}

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	must(t, writeAll(dir, map[string][]byte{name: []byte(text)}))
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	}))
	return files
}

func expectContents(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	if got := contents(t, dir); !maps.Equal(got, want) {
		t.Errorf("the folder holds\n%q\nwant\n%q", got, want)
	}
}

func upgrade(t *testing.T, dir string, kit Kit) Result {
	t.Helper()
	result, err := Upgrade(dir, kit, false)
	must(t, err)
	return result
}

// refusal returns the error of an upgrade, which must change nothing.
func refusal(t *testing.T, dir string, kit Kit) error {
	t.Helper()
	before := contents(t, dir)
	_, err := Upgrade(dir, kit, false)
	if err == nil {
		t.Fatal("the upgrade went ahead")
	}
	expectContents(t, dir, before)
	return err
}

func TestAnUpgradedGameIsLikeANewOne(t *testing.T) {
	dir, want := gameWith(t, oldKit), contents(t, gameWith(t, newKit))
	put(t, dir, "main.go", "my work")
	want["main.go"], want["go.sum"] = "my work", "example.org/a v1.2.0 h1:old\n"+want["go.sum"]
	for _, result := range []Result{{"v1.9.0", true}, {"v1.10.0", false}} {
		if got := upgrade(t, dir, newKit); got != result {
			t.Errorf("got %+v, want %+v", got, result)
		}
		expectContents(t, dir, want)
	}
}

func TestEditsAreNamedAndCanBeMovedAside(t *testing.T) {
	dir := gameWith(t, oldKit)
	put(t, dir, "kit/peer/game.go", "my\ngame\n")
	put(t, dir, "kit/client/my font.css", "")
	must(t, os.RemoveAll(filepath.Join(dir, "kit/peer/gone")))
	want := []Edit{{added, "kit/client/my font.css"}, {changed, "kit/peer/game.go"}, {removed, "kit/peer/gone/gone.go"}}
	if edited, _ := errors.AsType[*EditedError](refusal(t, dir, newKit)); edited == nil || !slices.Equal(edited.Edits, want) {
		t.Errorf("got %#v, want %v", edited, want)
	}
	if _, err := Upgrade(dir, newKit, true); err == nil {
		t.Error("allowing a downgrade discarded the edits")
	}

	must(t, os.RemoveAll(filepath.Join(dir, kitDir)))
	upgrade(t, dir, newKit)
	expectContents(t, filepath.Join(dir, kitDir), contents(t, filepath.Join(gameWith(t, newKit), kitDir)))
}

func TestAnEditDuringTheUpgradeStopsIt(t *testing.T) {
	dir := gameWith(t, oldKit)
	files, err := newKit.files()
	must(t, err)
	r := replacement{dir, files}
	must(t, r.steps()[0]())
	put(t, dir, "kit/peer/game.go", "saved just now")
	if err := r.steps()[1](); !errors.As(err, new(*EditedError)) {
		t.Errorf("got %v", err)
	}
}

func TestLineEndsAndStraysAreNoEdits(t *testing.T) {
	dir := gameWith(t, oldKit)
	for name, text := range contents(t, dir) {
		put(t, dir, name, strings.ReplaceAll(text, "\n", "\r\n"))
	}
	strays := []string{".DS_Store", "peer/Thumbs.db", "peer/.game.go.swp", "peer/gone/gone.go~", ".idea/workspace.xml"}
	for _, name := range strays {
		put(t, dir, "kit/"+name, "stray")
	}
	upgrade(t, dir, newKit)
	got := contents(t, dir)
	for _, name := range strays {
		if got["kit/"+name] != "stray" {
			t.Errorf("%s is lost", name)
		}
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		if text := got[name]; !strings.Contains(text, "example.org/b") || strings.Count(text, "\n") != strings.Count(text, "\r\n") {
			t.Errorf("%s is %q", name, text)
		}
	}
}

func TestAnUpgradeMayStopAfterAnyStep(t *testing.T) {
	start := func() string {
		dir := gameWith(t, oldKit)
		put(t, dir, "kit/peer/game.go~", "an idea")
		return dir
	}
	finished := start()
	upgrade(t, finished, newKit)
	files, err := newKit.files()
	must(t, err)

	for last := range (replacement{}).steps() {
		t.Run(fmt.Sprint(last), func(t *testing.T) {
			r := replacement{start(), files}
			for _, step := range r.steps()[:last+1] {
				must(t, step())
			}
			if _, err := inspect(r.kit()); err != nil {
				t.Errorf("the kit is not whole: %v", err)
			}
			if last == 0 { // as if it had stopped in the middle of a file
				put(t, r.incoming(), "peer/half.go", "ha")
			}
			upgrade(t, r.dir, newKit)
			expectContents(t, r.dir, contents(t, finished))
		})
	}
}

func TestOnlyANewerKitGoesInUnasked(t *testing.T) {
	const earlier, later = "v0.0.0-20261226104228-aa48d653cfe1", "v0.0.0-20261229165902-049f1f300000"
	for _, c := range []struct{ have, offered, refusal string }{
		{earlier, later, ""},
		{later, "v0.1.0", ""},
		{later, earlier + "+dirty", "which is newer"},
		{"v1.10.0", "v1.9.0", "which is newer"},
		{later, later + "+dirty", "no telling"},
		{"devel-0a", later, "no telling"},
		{later, "devel-0a", "no telling"},
	} {
		dir, offered := gameWith(t, Kit{oldKit.Source, c.have}), Kit{newKit.Source, c.offered}
		if c.refusal != "" {
			if err := refusal(t, dir, offered); !errors.Is(err, ErrNotNewer) || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("%+v: got %v", c, err)
			}
			if upgrade(t, dir, Kit{oldKit.Source, c.offered}).Replaced {
				t.Errorf("%+v: the same code was replaced", c)
			}
		}
		if result, err := Upgrade(dir, offered, c.refusal != ""); err != nil || !result.Replaced {
			t.Errorf("%+v: got %+v, %v", c, result, err)
		}
	}
}

func TestTheAuthorsOwnRequirementsStay(t *testing.T) {
	const mine = "// My game.\nmodule my.example/pong\n\ngo 1.28\n\nrequire (\n\texample.org/a v1.11.0 // for its fix\n\texample.org/mine v0.1.0\n)\n"
	kitGoMod, _ := fs.ReadFile(newKit.Source, "go.mod")
	got, err := mergeGoMod([]byte(mine), kitGoMod)
	if want := mine + "\nrequire example.org/b v1.0.0 // indirect\n"; err != nil || string(got) != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
	}
}

func TestWhatCannotBeUpgradedSaysWhy(t *testing.T) {
	const replace = "module pong\nreplace " + version.Module + " => "
	for _, c := range []struct{ file, text, cause string }{
		{"go.mod", "", "there is no"},
		{"go.mod", "module pong\n<<<<<<< HEAD\n", "go.mod:2"},
		{"go.mod", "module pong\n", "does not take the kit from ./kit"},
		{"go.mod", "module " + version.Module, "the kit's own"},
		{"go.mod", replace + "git.example/kit.git v1.0.0\n", "from git.example/kit.git@v1.0.0"},
		{"go.mod", replace + "../kit\n", "from ../kit"},
		{"go.sum", "<<<<<<< HEAD\n", "<<<<<<< HEAD"},
		{"kit/STAMP", "Roundtable v1.0.0\n<<<<<<< HEAD\n", "line 2"},
		{"kit/STAMP", "", "has been edited"},
	} {
		dir := gameWith(t, oldKit)
		put(t, dir, c.file, c.text)
		if c.text == "" {
			must(t, os.Remove(filepath.Join(dir, c.file)))
		}
		if err := refusal(t, dir, newKit); !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestOneUpgradeRunsAtATime(t *testing.T) {
	dir := gameWith(t, oldKit)
	unlock, err := lock(dir)
	must(t, err)
	defer unlock()
	if _, err := Upgrade(dir, newKit, false); err == nil || !strings.Contains(err.Error(), "another upgrade") {
		t.Errorf("got %v", err)
	}
}

// The sample stands for games that users have made, so never change it.
func TestAStampOfTheSecondReleaseIsReadAndWrittenTheSame(t *testing.T) {
	sample, err := os.ReadFile("testdata/release2.stamp")
	must(t, err)
	s, err := parseStamp(string(sample))
	must(t, err)
	if s.version != "devel-5c5fe4d2f0cc" || len(s.digests) != 694 || s.digests["LICENSE"] != "de4e434d68430446" {
		t.Errorf("got version %q with %d files", s.version, len(s.digests))
	}
	if string(s.format()) != strings.ReplaceAll(string(sample), "\r", "") { // git may add them on Windows
		t.Error("it is written in another way")
	}
}
