//go:build !js

package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

// The embed patterns go only so deep. This finds a new folder that they miss.
func TestTheEmbeddedSourceIsWhole(t *testing.T) {
	if testing.Short() {
		t.Skip("it lists the packages of four platforms")
	}
	const format = `{{if and .Module .Module.Main}}{{$dir := .Dir}}{{range .GoFiles}}{{$dir}}/{{.}}
{{end}}{{range .EmbedFiles}}{{$dir}}/{{.}}
{{end}}{{end}}`
	root, _ := os.Getwd()
	for _, system := range []string{"js/wasm", "linux/amd64", "windows/amd64", "darwin/arm64"} {
		list := exec.Command("go", "list", "-buildvcs=false", "-deps", "-f", format, ".", "./peer/peertest", "./peer/physics")
		list.Env = append(os.Environ(), "GOOS="+path.Dir(system), "GOARCH="+path.Base(system))
		listing, err := list.Output()
		if err != nil || len(listing) == 0 {
			t.Fatalf("go list for %s: %v", system, err)
		}
		for file := range strings.Lines(string(listing)) {
			if name, err := filepath.Rel(root, strings.TrimSpace(file)); err == nil && name != "source.go" {
				expectEmbedded(t, filepath.ToSlash(name))
			}
		}
	}
	games, _ := os.ReadDir("games")
	for _, game := range games {
		for _, folder := range []string{"assets/", "levels/"} {
			_ = fs.WalkDir(os.DirFS("."), folder+game.Name(), func(name string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() && !strings.Contains(name, "/src/") && !strings.Contains(name, "/.") {
					expectEmbedded(t, name)
				}
				return nil
			})
		}
	}
}

// A new game's module gets a copy of the embedded source, and has no use for a browser's driver.
func TestTheEndToEndHarnessIsNotEmbedded(t *testing.T) {
	const harness = "peer/app/internal/e2e/harness"
	if _, err := os.Stat(harness); err != nil {
		t.Fatal(err)
	}
	if _, err := fs.Stat(source, harness); err == nil {
		t.Errorf("source.go embeds %s", harness)
	}
}

func expectEmbedded(t *testing.T, name string) {
	t.Helper()
	if _, err := fs.Stat(source, name); err != nil {
		t.Errorf("source.go does not embed %s", name)
	}
}
