package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"

	"github.com/roundtable/roundtable/levels"
)

const (
	hall    = "maps/great_hall.tmx"
	endless = "maps/endless.tmj"
	stone   = "sets/stone.tsx"
	trap    = "sets/trap.tx"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// pattern returns an image in which no two pixels are alike, but for a magenta one at the corner.
func pattern(width, height int) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.Set(x, y, color.NRGBA{uint8(8 * x), uint8(8 * y), uint8(4 * width), 255})
		}
	}
	img.Set(0, 0, color.NRGBA{255, 0, 255, 255})
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		panic(err)
	}
	return file.Bytes()
}

// fixtures returns the files in testdata with the images that they refer to.
func fixtures() fstest.MapFS {
	files := fstest.MapFS{
		"art/stone.png": {Data: pattern(30, 20)},
		"art/tall.png":  {Data: pattern(8, 16)},
		"art/small.png": {Data: pattern(4, 4)},
		"art/keyed.png": {Data: pattern(6, 6)},
	}
	for _, name := range []string{hall, endless, stone, trap} {
		files[name] = &fstest.MapFile{Data: must(os.ReadFile("testdata/" + name))}
	}
	return files
}

func put(files fstest.MapFS, name, text string) fstest.MapFS {
	files[name] = &fstest.MapFile{Data: []byte(text)}
	return files
}

// edited returns the fixtures with the first old in one file replaced.
func edited(name, old, replacement string) fstest.MapFS {
	files := fixtures()
	text := string(files[name].Data)
	if !strings.Contains(text, old) {
		panic(name + " has no " + old)
	}
	return put(files, name, strings.Replace(text, old, replacement, 1))
}

// tmx returns the fixtures with the hall replaced by a map of the stone tileset and the given layers.
func tmx(width, height int, layers string) fstest.MapFS {
	return put(fixtures(), hall, fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%d" tilewidth="8" tileheight="8">
		<tileset firstgid="1" source="../sets/stone.tsx"/>%s</map>`, width, height, layers))
}

// tmj is tmx for JSON. The file keeps its name, as the content tells the format.
func tmj(width, height int, layers string) fstest.MapFS {
	return put(fixtures(), hall, fmt.Sprintf(`{"type":"map", "width":%d, "height":%d, "tilewidth":8, "tileheight":8,
		"tilesets":[{"firstgid":1, "source":"../sets/stone.tsx"}], "layers":[%s]}`, width, height, layers))
}

var compressions = []string{"", "zlib", "gzip", "zstd"}

// packed returns raw, repeated, compressed and in base64.
func packed(compression string, raw []byte, times int) string {
	var text strings.Builder
	encoder := base64.NewEncoder(base64.StdEncoding, &text)
	w := encoder
	switch compression {
	case "zlib":
		w = must(zlib.NewWriterLevel(encoder, zlib.BestSpeed))
	case "gzip":
		w = must(gzip.NewWriterLevel(encoder, gzip.BestSpeed))
	case "zstd":
		w = must(zstd.NewWriter(encoder, zstd.WithWindowSize(1<<16)))
	}
	for range times {
		must(w.Write(raw))
	}
	w.Close()
	encoder.Close()
	return text.String()
}

func base64Layer(compression, text string) string {
	return fmt.Sprintf("<layer name='L'><data encoding='base64' compression=%q>\n   %s\n  </data></layer>", compression, text)
}

func read(t *testing.T, files fstest.MapFS, name string) *Map {
	t.Helper()
	m, err := ReadMap(files, name)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func props(pairs ...string) (ps levels.Properties) {
	for i := 0; i < len(pairs); i += 2 {
		ps = append(ps, levels.Property{Name: pairs[i], Value: pairs[i+1]})
	}
	return ps
}
