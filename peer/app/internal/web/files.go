package web

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"github.com/roundtable/roundtable/client"
	"github.com/roundtable/roundtable/peer/app/internal/bundle"
	"github.com/roundtable/roundtable/peer/app/internal/linker"
	"github.com/roundtable/roundtable/peer/internal/asset"
)

// contentTypes are stated here because Windows takes them from its registry, where they are often wrong.
var contentTypes = map[string]string{
	".html":  "text/html; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".css":   "text/css; charset=utf-8",
	".svg":   "image/svg+xml",
	".wasm":  "application/wasm",
	".png":   "image/png",
	".webp":  "image/webp",
	".jpg":   "image/jpeg",
	".jpeg":  "image/jpeg",
	".wav":   "audio/wav",
	".mp3":   "audio/mpeg",
	".ogg":   "audio/ogg",
	".woff2": "font/woff2",
	".woff":  "font/woff",
	".ttf":   "font/ttf",
	".otf":   "font/otf",
}

// compressed gzips a handler's text, levels and WAV files for clients that accept it. Such an answer needs a
// weak ETag, which may stand for both encodings. Pictures are compressed already.
var compressed, _ = gzhttp.NewWrapper( // these options are valid
	gzhttp.EnableZstd(false),
	gzhttp.ContentTypes([]string{"text/html", "text/javascript", "text/css", "image/svg+xml", "application/octet-stream", "audio/wav"}),
)

func tagOf(data []byte) string { return fmt.Sprintf(`"%.12x"`, sha256.Sum256(data)) }

// compressibleFile serves a file from memory, and gzips it for each request.
func compressibleFile(name string, data []byte) http.Handler {
	tag := "W/" + tagOf(data)
	return compressed(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { serveTagged(w, r, name, tag, data) }))
}

// gzippedFile serves a file that was gzipped beforehand, so that no request waits for that.
// The tags of both encodings hold the same hash, by which a page knows its bundle.
func gzippedFile(name string, gzipped []byte) http.Handler {
	plain := sync.OnceValue(func() (data []byte) {
		if reader, err := gzip.NewReader(bytes.NewReader(gzipped)); err == nil {
			data, _ = io.ReadAll(reader) // bundle.Gzip wrote it
		}
		return data
	})
	tag := tagOf(gzipped)
	size := binary.LittleEndian.Uint32(gzipped[len(gzipped)-4:]) // gzip ends with it
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Decoded-Length", fmt.Sprint(size)) // for a progress bar, as a page counts the bytes after gzip is undone
		w.Header().Set("Vary", "Accept-Encoding")
		if !strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") || r.Header.Get("Range") != "" {
			serveTagged(w, r, name, tag, plain())
			return
		}
		w.Header().Set("Content-Encoding", "gzip")
		w.Header().Set("Content-Length", fmt.Sprint(len(gzipped))) // ServeContent leaves it out of an encoded answer
		serveTagged(w, r, name, strings.TrimSuffix(tag, `"`)+`-gzip"`, gzipped)
	})
}

// serveTagged lets the browser keep a file. Unless the caller has set Cache-Control, the browser asks each time whether it has changed.
func serveTagged(w http.ResponseWriter, r *http.Request, name, tag string, data []byte) {
	if contentType := contentTypes[strings.ToLower(path.Ext(name))]; contentType != "" {
		w.Header().Set("Content-Type", contentType)
	}
	w.Header().Set("Cache-Control", cmp.Or(w.Header().Get("Cache-Control"), "no-cache"))
	w.Header().Set("ETag", tag)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}

// clientFiles has a handler for each file of the page. Each file is gzipped once, when it is first asked for.
var clientFiles = sync.OnceValues(func() (map[string]http.Handler, error) {
	files, err := linker.Link(linker.Read(client.Files))
	if err != nil {
		return nil, fmt.Errorf("in the kit's folder client: %w", err)
	}
	handlers := map[string]http.Handler{}
	for name, data := range files {
		file := sync.OnceValue(func() http.Handler { return gzippedFile(name, bundle.Gzip(data)) })
		handlers[name] = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { file().ServeHTTP(w, r) })
	}
	return handlers, nil
})

// serveAsset reads the file each time, so that an author's new art shows on a reload.
// With ?as=KIND, the name has no extension, and the answer is in whichever format the author chose.
func (s *Server) serveAsset(w http.ResponseWriter, r *http.Request) {
	name := "assets/" + r.PathValue("game") + "/" + r.PathValue("file")
	if kind := r.URL.Query().Get("as"); kind != "" {
		name, _ = asset.Find(s.config.Files, name, asset.Kind(kind)) // no name is no asset
	}
	if !bundle.IsAsset(name) || !slices.ContainsFunc(s.config.Games, named(r.PathValue("game"))) {
		http.NotFound(w, r)
		return
	}
	data, err := fs.ReadFile(s.config.Files, name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	if extension := strings.ToLower(path.Ext(name)); extension == ".js" || extension == ".wav" { // either may take megabytes
		compressibleFile(name, data).ServeHTTP(w, r)
		return
	}
	serveTagged(w, r, name, tagOf(data), data)
}
