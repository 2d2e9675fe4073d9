package terminal

import "testing"

func TestLineLeavesTheTerminalNothingToObey(t *testing.T) {
	for text, want := range map[string]string{
		"Zoë 李 👩‍🚀":               "Zoë 李 👩‍🚀",
		"a\x1b[2Jb\rc\u009bd":     `a\x1b[2Jb\rc\u009bd`,
		"first\nsecond\n":         "first; second",
		"turned\u202eback\u2028.": `turned\u202eback\u2028.`,
		"bad \x9b byte":           "bad \ufffd byte",
	} {
		if got := Line(text); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
}
