package manifest

import (
	"os"
	"slices"
	"testing"
)

// The sample stands for exports that users have uploaded, so never change it.
func TestAManifestOfTheSecondReleaseOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/release2.json")
	if err != nil {
		t.Fatal(err)
	}
	m, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	if m.Server != "https://meet.example.org" || m.App != "castle" || m.Folder != "files-a2a45f382220" || !slices.Contains(m.Games, "quips") {
		t.Errorf("got %+v", m)
	}
	for name, want := range map[string]string{"": "levels/5b0375c663940e2f.bin", "dungeon": "levels/bcde5ce5ca695da9.bin"} {
		if got, _ := m.LevelPath("castle", name); got != want {
			t.Errorf("the level %q is at %q, want %q", name, got, want)
		}
	}
}
