package client

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"testing"
)

func matchesIn(t *testing.T, file, pattern string) (found []string) {
	data, err := Files.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(data, -1) {
		found = append(found, string(match[1]))
	}
	return found
}

func TestTheRoomPageNamesEveryModuleThatItImports(t *testing.T) {
	imported := map[string]bool{}
	var follow func(module string)
	follow = func(module string) {
		if imported[module] {
			return
		}
		imported[module] = true
		for _, target := range matchesIn(t, module, `(?m)^import [^"]*"([^"]+)"`) {
			follow(path.Join(path.Dir(module), target))
		}
	}
	follow("room/main.js")

	named := matchesIn(t, "room.html", `(?:"module" src|"modulepreload" href)="/client/([^"]+)"`)
	slices.Sort(named)
	if want := slices.Sorted(maps.Keys(imported)); !slices.Equal(named, want) {
		t.Errorf("room.html names\n%v\nbut imports\n%v", named, want)
	}
}
