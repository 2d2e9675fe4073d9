package bundle

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
)

func module(word string) fstest.MapFS {
	return fstest.MapFS{
		"go.mod":  {Data: []byte("module example.com/tiny\n\ngo 1.26\n")},
		"main.go": {Data: fmt.Appendf(nil, "package main\n\nfunc main() { println(%q) }\n", word)},
	}
}

func onDisk(t *testing.T, files fstest.MapFS) *Program {
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	program, err := InFolder(dir)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// fetch gets a bundle, checks that word is in it, and says whether it was compiled.
func fetch(t *testing.T, program *Program, cache Cache, word string) (compiled bool) {
	t.Helper()
	bundle, err := program.Bundle(t.Context(), cache, slog.New(slog.DiscardHandler), func() { compiled = true })
	if err != nil {
		t.Error(err)
		return compiled
	}
	var wasm []byte
	if reader, err := gzip.NewReader(bytes.NewReader(bundle.Wasm)); err == nil {
		wasm, _ = io.ReadAll(reader)
	}
	if !bytes.HasPrefix(wasm, []byte("\x00asm")) || !bytes.Contains(wasm, []byte(word)) || !bytes.Contains(bundle.Loader, []byte("globalThis.Go")) {
		t.Errorf("the bundle is not a program that prints %q", word)
	}
	return compiled
}

func TestStartsShareOneCache(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles several bundles")
	}
	cache, program := Cache(t.TempDir()), &Program{Files: module("aardvark")}
	var starts sync.WaitGroup
	for range 3 {
		starts.Go(func() { fetch(t, program, cache, "aardvark") })
	}
	starts.Wait()
	kept, _ := filepath.Glob(filepath.Join(string(cache), "*"))
	if len(kept) != 1 {
		t.Fatalf("the cache holds %v, want one bundle", kept)
	}

	t.Run("a kept bundle needs no Go", func(t *testing.T) {
		t.Setenv("PATH", "")
		fetch(t, program, cache, "aardvark")
		other := &Program{Files: module("bandicoot")}
		if _, err := other.Bundle(t.Context(), cache, nil, func() { t.Error("said that it compiles") }); !errors.Is(err, ErrNoToolchain) {
			t.Errorf("other source gave %v, want ErrNoToolchain", err)
		}
	})
	t.Run("a damaged one is made again", func(t *testing.T) {
		data, _ := os.ReadFile(kept[0])
		data[len(data)/2]++
		if err := os.WriteFile(kept[0], data, 0o600); err != nil {
			t.Fatal(err)
		}
		if !fetch(t, program, cache, "aardvark") {
			t.Error("it was served from the cache")
		}
	})
	t.Run("a cache that cannot be written is done without", func(t *testing.T) {
		fetch(t, program, Cache(kept[0]), "aardvark")
	})
}

func TestAnEditOnDiskIsCompiled(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles two bundles")
	}
	cache, program := Cache(t.TempDir()), onDisk(t, module("aardvark"))
	if !fetch(t, program, cache, "aardvark") || fetch(t, program, cache, "aardvark") {
		t.Error("want the first start to compile, and the second not to")
	}
	if err := os.WriteFile(filepath.Join(program.Dir, "main.go"), module("antelope")["main.go"].Data, 0o600); err != nil {
		t.Fatal(err)
	}
	fetch(t, program, cache, "antelope")
}

func TestACompileErrorNamesItsPlace(t *testing.T) {
	files := module("")
	files["main.go"].Data = []byte("package main\n\nfunc main() { missing() }\n")
	_, err := onDisk(t, files).Compile(t.Context())
	if err == nil || !strings.Contains(err.Error(), "main.go:3:15: undefined: missing") || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %q", err)
	}
}

func TestBuildRefusesAFolderWithNoGame(t *testing.T) {
	_, err := onDisk(t, module("")).Bake(t.Context(), Target{}, "")
	if err == nil || !strings.Contains(err.Error(), "no main package that calls app.Main") {
		t.Errorf("got %v", err)
	}
}

func TestTheCacheStaysSmall(t *testing.T) {
	cache := Cache(t.TempDir())
	stranger := filepath.Join(string(cache), "notes.txt")
	if err := os.WriteFile(stranger, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for i := range keptBundles + 5 {
		if err := cache.store(fmt.Sprint(i), &Bundle{}); err != nil {
			t.Fatal(err)
		}
	}
	entries, _ := os.ReadDir(string(cache))
	if _, err := os.Stat(stranger); err != nil || len(entries) != keptBundles+1 {
		t.Errorf("%d files are left, want %d bundles and the other file (%v)", len(entries), keptBundles, err)
	}
}
