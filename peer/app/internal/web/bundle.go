package web

import (
	"net/http"
	"strings"

	"github.com/roundtable/roundtable/peer/app/internal/bundle"
)

type servedBundle struct {
	wasm, loader http.Handler
	version      string // the hash in the wasm's ETag
}

// SetBundle gives the server the bundle to serve from now on.
func (s *Server) SetBundle(b *bundle.Bundle) {
	served := &servedBundle{gzippedFile("game.wasm", b.Wasm), compressibleFile("wasm_exec.js", b.Loader), strings.Trim(tagOf(b.Wasm), `"`)}
	if s.bundle.Swap(served) == nil {
		close(s.haveBundle)
	}
}

// bundleVersion is empty during the first compile.
func (s *Server) bundleVersion() string {
	if served := s.bundle.Load(); served != nil {
		return served.version
	}
	return ""
}

// fromBundle keeps a page that was opened during the first compile waiting.
func (s *Server) fromBundle(serve func(*servedBundle, http.ResponseWriter, *http.Request)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-s.haveBundle:
			serve(s.bundle.Load(), w, r)
		case <-r.Context().Done():
		}
	}
}

// serveWasm lets a browser keep a version for good, since Chrome cannot reuse the code that it compiled after a 304.
// A shared cache must still ask each time, as it may ignore the query.
func (b *servedBundle) serveWasm(w http.ResponseWriter, r *http.Request) {
	if r.URL.Query().Get("v") == b.version {
		w.Header().Set("Cache-Control", "max-age=31536000, immutable, s-maxage=0")
	}
	b.wasm.ServeHTTP(w, r)
}

func (b *servedBundle) serveLoader(w http.ResponseWriter, r *http.Request) { b.loader.ServeHTTP(w, r) }
