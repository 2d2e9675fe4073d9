package web

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/roundtable/roundtable/levels"
	"github.com/roundtable/roundtable/peer/app/internal/bundle"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

func listen(t *testing.T, changes ...func(*Config)) *Server {
	file := &fstest.MapFile{Data: []byte("content")}
	config := Config{
		Addr:  "127.0.0.1:0",
		Games: []*engine.Game{{Name: "tag", Title: "Tag"}, {Name: "pong"}},
		Files: fstest.MapFS{
			"go.mod": file, "assets/tag/cover.png": file, "assets/tag/fx/héros 1.wav": file, "assets/other/a.png": file,
			"assets/tag/src/cover.pix": file, "assets/tag/.env": file, "assets/tag/embed.go": file,
			"assets/tag/sky.JPG": file, "assets/tag/sky.ogg": file, "assets/tag/sky.woff2": file, "assets/tag/sea.webp": file,
			"assets/tag/sea.ogg": file, "assets/tag/sea.mp3": file, "assets/tag/src/draft.png": file,
		},
	}
	for _, change := range changes {
		change(&config)
	}
	s, err := Listen(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func get(s *Server, target string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, target, nil)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response := httptest.NewRecorder()
	s.http.Handler.ServeHTTP(response, request)
	return response
}

func TestRoutes(t *testing.T) {
	s := listen(t)
	for target, want := range map[string]string{ // a content type, or a status
		"/":                                        "text/html",
		"/r/%E5%9F%8E%2F1?name=Ann":                "text/html",
		"/r/hall/?name=Ann":                        "Found",
		"/client/icon.svg":                         "image/svg+xml",
		"/client/embed.go":                         "Not Found",
		"/assets/tag/cover.png":                    "image/png",
		"/assets/tag/fx/h%C3%A9ros%201.wav":        "audio/wav",
		"/assets/tag/cover?as=picture":             "image/png",
		"/assets/tag/sky?as=picture":               "image/jpeg",
		"/assets/tag/sea?as=picture":               "image/webp",
		"/assets/tag/sky?as=sound":                 "audio/ogg",
		"/assets/tag/sea?as=sound":                 "audio/mpeg",
		"/assets/tag/sky?as=font":                  "font/woff2",
		"/assets/tag/fx%2Fh%C3%A9ros%201?as=sound": "audio/wav",
		"/assets/tag/sea?as=font":                  "Not Found",
		"/assets/tag/s?as=sound":                   "Not Found",
		"/assets/tag/src/draft?as=picture":         "Not Found",
		"/assets/tag/..%2Fother%2Fa?as=picture":    "Not Found",
		"/assets/tag/":                             "Not Found",
		"/assets/tag/fx":                           "Not Found",
		"/assets/tag/src/cover.pix":                "Not Found",
		"/assets/tag/.env":                         "Not Found",
		"/assets/tag/embed.go":                     "Not Found",
		"/assets/tag/..%2F..%2Fgo.mod":             "Not Found",
		"/assets/other/a.png":                      "Not Found",
		"/qr.png?text=http://a/r/b":                "image/png",
		"/qr.png":                                  "Bad Request",
		"/api/rooms":                               "application/json",
		"/api/room-name?unlisted":                  "application/json",
		"/healthz":                                 "Service Unavailable",
	} {
		response := get(s, target)
		got := response.Header().Get("Content-Type")
		if response.Code != http.StatusOK {
			got = http.StatusText(response.Code)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", target, got, want)
		}
		if !strings.Contains(response.Header().Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s has no content security policy", target)
		}
	}
}

func TestTheBundleIsCompressedAndCacheable(t *testing.T) {
	s := listen(t)
	early := make(chan *httptest.ResponseRecorder)
	go func() { early <- get(s, "/game.wasm") }()
	wasm := strings.Repeat("wasm", 1000)
	s.SetBundle(&bundle.Bundle{Wasm: bundle.Gzip([]byte(wasm))})
	if plain := <-early; plain.Body.String() != wasm || plain.Header().Get("Content-Type") != "application/wasm" {
		t.Errorf("a request without gzip got %d bytes and %v", plain.Body.Len(), plain.Header())
	}
	if code := get(s, "/healthz").Code; code != http.StatusOK {
		t.Errorf("/healthz answers %d with a bundle", code)
	}

	response, err := http.Get(s.Origins()[0].URL + "/game.wasm")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); !response.Uncompressed || string(body) != wasm {
		t.Errorf("a request with gzip got %d bytes and %v", len(body), response.Header)
	}
	if size := response.Header.Get("Decoded-Length"); size != "4000" {
		t.Errorf("a page is told to expect %q bytes", size)
	}
	// A page tells a new bundle by the hash in the tag, whichever encoding it got.
	hash := strings.Trim(get(s, "/game.wasm").Header().Get("ETag"), `"`)
	if tag := response.Header.Get("ETag"); tag != `"`+hash+`-gzip"` {
		t.Errorf("the two encodings have the tags %q and %s", hash, tag)
	}
	again := []string{"Accept-Encoding", "gzip", "If-None-Match", response.Header.Get("ETag")}
	if code := get(s, "/game.wasm", again...).Code; code != http.StatusNotModified {
		t.Errorf("an unchanged bundle answers %d", code)
	}
	s.SetBundle(&bundle.Bundle{Wasm: bundle.Gzip([]byte("newer"))})
	if code := get(s, "/game.wasm", again...).Code; code != http.StatusOK {
		t.Errorf("a changed bundle answers %d", code)
	}
}

func TestABrowserKeepsForGoodOnlyTheBundleThatAPageNames(t *testing.T) {
	s := listen(t)
	named := func() string {
		t.Helper()
		_, version, _ := strings.Cut(get(s, "/r/hall").Body.String(), `data-bundle="../game.wasm?v=`)
		version, _, _ = strings.Cut(version, `"`)
		meta := `<meta name="bundle-version" content="` + version + `">`
		for target, want := range map[string]string{"/": `game.wasm?v=` + version + `"`, "/r/hall": meta, "/replay": meta} {
			if page := get(s, target).Body.String(); version == "" || !strings.Contains(page, want) {
				t.Errorf("%s lacks %s", target, want)
			}
		}
		return version
	}
	s.SetBundle(&bundle.Bundle{Wasm: bundle.Gzip([]byte("older"))})
	older := named()
	s.SetBundle(&bundle.Bundle{Wasm: bundle.Gzip([]byte("newer"))})
	for query, want := range map[string]string{
		"?v=" + named(): "max-age=31536000, immutable, s-maxage=0",
		"?v=" + older:   "no-cache",
		"?v=":           "no-cache",
		"":              "no-cache",
	} {
		if answer := get(s, "/game.wasm"+query); answer.Body.String() != "newer" || answer.Header().Get("Cache-Control") != want {
			t.Errorf("%q gives %q with %v", query, answer.Body, answer.Header())
		}
	}
}

func TestPagesLevelsAndWAVFilesAreCompressedAndCacheable(t *testing.T) {
	objects := strings.Repeat(`<object type="coin" x="5" y="7"/>`, 1000)
	s, err := Listen(Config{
		Addr:  "127.0.0.1:0",
		Games: []*engine.Game{{Name: "tag", CheckLevel: func(*levels.Level) error { return nil }}},
		Files: fstest.MapFS{"assets/tag/hum.WAV": {Data: []byte(objects)}, "levels/tag/yard.tmx": {Data: []byte(
			`<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8"><objectgroup>` + objects + `</objectgroup></map>`)}},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	for _, target := range []string{"/r/hall", "/client/net/signaling.js", "/levels/tag/yard", "/assets/tag/hum?as=sound"} {
		plain, zipped := get(s, target), get(s, target, "Accept-Encoding", "gzip, br, zstd")
		reader, err := gzip.NewReader(zipped.Body)
		if err != nil || zipped.Header().Get("Content-Encoding") != "gzip" || zipped.Header().Get("Vary") != "Accept-Encoding" {
			t.Fatalf("%s: %v, with %v", target, err, zipped.Header())
		}
		if body, _ := io.ReadAll(reader); string(body) != plain.Body.String() {
			t.Errorf("%s differs between the two encodings", target)
		}
		if again := get(s, target, "Accept-Encoding", "gzip", "If-None-Match", zipped.Header().Get("ETag")); again.Code != http.StatusNotModified {
			t.Errorf("%s is unchanged, and answers %d", target, again.Code)
		}
		if part := get(s, target, "Accept-Encoding", "gzip", "Range", "bytes=10-1099"); part.Body.String() != plain.Body.String()[10:1100] {
			t.Errorf("%s answers a range with %d and %v", target, part.Code, part.Header())
		}
	}
}

func TestInfo(t *testing.T) {
	var info struct {
		Origin string
		Games  []struct {
			Name, Title string
			Cover       bool
		}
	}
	if err := json.NewDecoder(get(listen(t), "http://laptop.local:8034/api/info").Body).Decode(&info); err != nil {
		t.Fatal(err)
	}
	if info.Origin != "http://laptop.local:8034" || len(info.Games) != 2 || info.Games[0].Title != "Tag" || !info.Games[0].Cover || info.Games[1].Cover {
		t.Errorf("got %+v", info)
	}
}

func TestABusyUDPPortIsNamed(t *testing.T) {
	taken, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	if _, err := Listen(Config{Addr: taken.LocalAddr().String()}); err == nil || !strings.Contains(err.Error(), taken.LocalAddr().String()) {
		t.Errorf("got %v", err)
	}
}
