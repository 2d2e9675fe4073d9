package bundle

import (
	"testing"
	"testing/fstest"
)

func TestOnlyWhatTheSourceHasNoSignOfIsOmitted(t *testing.T) {
	for _, c := range []struct{ source, goFlags, want string }{
		{"", "", "roundtable_nosaves,roundtable_nohide,roundtable_notime"},
		{"", "-tags=mine,too", "mine,too,roundtable_nosaves,roundtable_nohide,roundtable_notime"},
		{"type State struct { World int8 `json:\"w\" peer:\"saved\"` }", "", "roundtable_nohide,roundtable_notime"},
		{`type State struct { World int8 "peer:\"saved\"" }`, "", "roundtable_nohide,roundtable_notime"},
		{"import \"time\"\r\nconst Pause = time.Second", "", "roundtable_nosaves,roundtable_nohide"},
		{"func init() { game.Hide = hide }", "", "roundtable_nosaves,roundtable_notime"},
	} {
		files := module("")
		files["main.go"].Data = []byte("package main\n\nimport _ \"example.com/tiny/rules\"\n\nfunc main() {}\n")
		files["rules/rules.go"] = &fstest.MapFile{Data: []byte("package rules\n" + c.source)}
		got, err := toolchain{onDisk(t, files).Dir, []string{"GOFLAGS=" + c.goFlags}}.tagsFlag(t.Context())
		if err != nil || got != "-tags="+c.want {
			t.Errorf("%q with GOFLAGS=%s gives %q, %v; want %s", c.source, c.goFlags, got, err, c.want)
		}
	}
}
