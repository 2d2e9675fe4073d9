//go:build !js

// Package examples tests that the manual's code is the code in this folder.
package examples

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// listing matches a whole Go file on a page, under its name.
var listing = regexp.MustCompile("(?s)`(\\w+\\.go)`:\n\n```go\n(.*?)```")

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestThePagesEndWithPongsSource(t *testing.T) {
	pages := read(t, "../tutorial.md") + read(t, "../testing.md")
	listings := listing.FindAllStringSubmatch(pages, -1)
	if blocks := strings.Count(pages, "```go"); blocks != len(listings) {
		t.Errorf("only %d of the %d Go blocks stand under a file's name, so the rest are not compiled", len(listings), blocks)
	}
	shown := map[string]string{}
	for _, l := range listings {
		shown[l[1]] = l[2]
	}
	sources, _ := filepath.Glob("pong/*.go")
	if len(sources) != len(shown) {
		t.Errorf("pong has %d files, and the pages show %d", len(sources), len(shown))
	}
	for name, code := range shown {
		if code != read(t, filepath.Join("pong", name)) {
			t.Errorf("the last listing of %s differs from pong/%[1]s", name)
		}
	}
}

func TestEachStepOfTheTutorialCompiles(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles every step")
	}
	dir := t.TempDir()
	for step := range strings.SplitSeq(read(t, "../tutorial.md"), "\n## ") {
		listings := listing.FindAllStringSubmatch(step, -1)
		if listings == nil {
			continue
		}
		for _, l := range listings {
			if err := os.WriteFile(filepath.Join(dir, l[1]), []byte(l[2]), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		files, _ := filepath.Glob(filepath.Join(dir, "*.go"))
		// Unlike go build, this does not link, which would take seconds a step.
		compile := exec.Command("go", append([]string{"list", "-buildvcs=false", "-export", "-test"}, files...)...)
		if output, err := compile.CombinedOutput(); err != nil {
			title, _, _ := strings.Cut(step, "\n")
			t.Errorf("step %s: %v\n%s", title, err, output)
		}
	}
}
