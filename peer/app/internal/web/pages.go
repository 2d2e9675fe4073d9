package web

import (
	"bytes"
	"cmp"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/roundtable/roundtable/client"
	"github.com/roundtable/roundtable/peer/internal/engine"
	"github.com/roundtable/roundtable/signaling"
)

// A Page is one of the client's HTML files, as one program shows it at one address.
type Page struct {
	File string // home.html, room.html or replay/replay.html
	// Root leads from the page to the folder that holds client/: "./" or "../".
	Root  string
	Games []*engine.Game
	Files fs.FS         // holds assets/
	Head  template.HTML // ends the page's head
	// RootURL is Root as a whole URL, if that is known. Most chat apps need one to show a link's picture.
	RootURL string
	// Home and Bundle lead to the home page and the wasm, if those are not where a server has them.
	Home, Bundle string
	// BundleVersion names a server's wasm, once that is compiled.
	BundleVersion string

	room signaling.Listing // the room that the link's preview may name
}

// firstRequest is the one script inside a page. A browser hashes it with Unix line ends.
var firstRequest = func() string {
	source, _ := fs.ReadFile(client.Files, "room/first-request.js") // embedded
	return strings.ReplaceAll(string(source), "\r", "")
}()

var templates = sync.OnceValue(func() *template.Template {
	all := template.New("")
	for _, name := range []string{"common/look.html", "home.html", "room.html", "replay/replay.html", "dev/players.html"} {
		html, _ := fs.ReadFile(client.Files, name) // embedded
		template.Must(all.New(name).Parse(string(html)))
	}
	return all
})

// Render returns the page's HTML.
func (p Page) Render() []byte {
	var html bytes.Buffer
	shown := lookOf(p.Games, p.Files)
	data := struct {
		Page
		Look         look
		Preview      preview
		Playing      string
		BundleURL    string
		FirstRequest template.JS
	}{p, shown, p.preview(shown), p.room.Game, p.bundleURL(), template.JS(firstRequest)}
	if err := templates().ExecuteTemplate(&html, p.File, data); err != nil {
		panic(err) // the templates are embedded, and the tests render each
	}
	return html.Bytes()
}

// bundleURL is what bundle.js would ask for.
func (p Page) bundleURL() string {
	if p.BundleVersion != "" {
		return p.Root + "game.wasm?v=" + p.BundleVersion
	}
	return cmp.Or(p.Bundle, p.Root+"game.wasm")
}

func (s *Server) servePage(file, root string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page := Page{File: file, Root: root, Games: s.config.Games, Files: s.config.Files, RootURL: s.originOfLink(r) + "/", BundleVersion: s.bundleVersion()}
		if name := r.PathValue("room"); name != "" {
			page.room = s.publicRoom(r, name)
		}
		if s.config.Dev != nil && file != "replay/replay.html" {
			page.Head = template.HTML(`<meta name="dev">
<link rel="stylesheet" href="` + root + `client/dev/reload.css">
<script type="module" src="` + root + `client/dev/reload.js?version=` + url.QueryEscape(s.config.Dev.Version()) + `"></script>
`)
		}
		compressibleFile(file, page.Render()).ServeHTTP(w, r)
	})
}
