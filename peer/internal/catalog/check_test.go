package catalog

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, map[string]string{
		"maps/a.tmx": tmx("tiles.png", "spawn"), "maps/tiles.png": sheet(1),
		"maps/up.tmx": tmx("../up.png"), "up.png": sheet(1),
		"maps/blind.tmx": tmx("gone.png"),
	})
	t.Chdir(filepath.Join(folder, "maps"))
	const (
		counts  = `{"width":2,"height":1,"tileLayers":1,"tiles":1,"objects":1`
		summary = "a.tmx: 2 x 1 cells of 8 x 8 px, 1 tile layer, 1 tile, 1 object.\n"
		refused = "a.tmx: race cannot use it: no flag; no goal"
	)
	for _, c := range []struct {
		file        string
		options     CheckOptions
		stdout, err string
	}{
		{"a.tmx", CheckOptions{}, summary, "<nil>"},
		{"a.tmx", CheckOptions{JSON: true}, counts + "}\n", "<nil>"},
		{"a.tmx", CheckOptions{Game: "duel", Check: needs("spawn")}, summary + "Ready to play in duel.\n", "<nil>"},
		{"a.tmx", CheckOptions{Game: "race", Check: needs("flag", "goal")}, summary, refused},
		{"a.tmx", CheckOptions{Game: "race", Check: needs("flag", "goal"), JSON: true},
			counts + `,"problems":["no flag","no goal"]}` + "\n", refused},
		{"up.tmx", CheckOptions{}, "up.tmx: 2 x 1 cells of 8 x 8 px, 1 tile layer, 1 tile, 0 objects.\n" +
			fmt.Sprintf("It uses 1 file outside its own folder, such as %q; ", filepath.FromSlash("../up.png")) +
			"a folder given to --levels must hold all that it uses.\n", "<nil>"},
		{"blind.tmx", CheckOptions{JSON: true}, "", `blind.tmx: tileset "t": image "gone.png": file does not exist`},
		{"typo.tmx", CheckOptions{}, "", "typo.tmx: file does not exist"},
		{".", CheckOptions{}, "", ".: it is not a regular file"},
	} {
		var stdout strings.Builder
		if err := Check(&stdout, c.file, c.options); stdout.String() != c.stdout || fmt.Sprint(err) != c.err {
			t.Errorf("%s:\n got %q, %v\nwant %q, %v", c.file, &stdout, err, c.stdout, c.err)
		}
	}
}

func TestLongRefusalIsCutShort(t *testing.T) {
	if got := refusal("duel", strings.Split("abcdefghijkl", "")); !strings.HasSuffix(got, "i; j; and 2 more") {
		t.Error(got)
	}
}
