package signaling

import (
	"strings"
	"testing"
)

func TestCanonicalRoom(t *testing.T) {
	for want, spellings := range map[string][]string{
		"brave otter":                {"Brave Otter", "  BRAVE OTTER\t", "\u00a0brave otter\r\n"},
		"城":                          {"\u3000城\u3000"},
		"οδοσ":                       {"ΟΔΟΣ", "οδος"},
		"istanbul":                   {"İstanbul", "ISTANBUL"},
		"טירה":                       {"\u200fטירה\u200e"},
		"ac/dc? #1":                  {"AC/DC? #1"},
		strings.Repeat("🏰", maxName): {strings.Repeat("🏰", maxName)},
	} {
		for _, name := range spellings {
			if got, err := CanonicalRoom(name); got != want || err != nil {
				t.Errorf("%q: got %q, %v; want %q", name, got, err, want)
			}
		}
	}
	for name, want := range map[string]string{
		"": "blank", " \u200f ": "blank", "..": `".."`, "a\nb": "control", "\x1b[2J": "control", "\xff": "UTF-8",
		strings.Repeat("a", maxName+1): "at most 64",
	} {
		if _, err := CanonicalRoom(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
	}
}

func TestGeneratedNamesAreCanonical(t *testing.T) {
	unlisted := map[string]bool{}
	for range 5000 {
		secret := NewUnlistedRoomName()
		unlisted[secret[len(secret)-16:]] = true
		for _, name := range []string{NewRoomName(), secret} {
			if got, err := CanonicalRoom(name); got != name {
				t.Fatalf("%q becomes %q, %v", name, got, err)
			}
		}
	}
	if len(unlisted) != 5000 {
		t.Errorf("only %d unlisted names differ", len(unlisted))
	}
}
