package web

import (
	"encoding/json"
	"io/fs"
	"net/http"
	"path"

	"github.com/skip2/go-qrcode"

	"github.com/roundtable/roundtable/peer/internal/asset"
	"github.com/roundtable/roundtable/peer/internal/engine"
	"github.com/roundtable/roundtable/signaling"
)

// PlayersPath is the page of serve --dev that has several players side by side.
const PlayersPath = "/dev"

func (s *Server) routes(page map[string]http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", s.servePage("home.html", "./"))
	room := s.servePage("room.html", "../")
	mux.Handle("GET /r/{room}", room)
	mux.Handle("GET /r/{room}/{$}", http.HandlerFunc(dropLastSlash))
	mux.HandleFunc("GET /r/{$}", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/r//" { // the mux takes the room "/" for the end of the path
			room.ServeHTTP(w, r)
			return
		}
		redirect(w, r, "../")
	})
	mux.Handle("GET /replay", s.servePage("replay/replay.html", "./"))
	mux.Handle("GET /favicon.ico", page["icon.svg"])
	for name, file := range page {
		mux.Handle("GET /client/"+name, file)
	}
	mux.HandleFunc("GET /game.wasm", s.fromBundle((*servedBundle).serveWasm))
	mux.HandleFunc("GET /wasm_exec.js", s.fromBundle((*servedBundle).serveLoader))
	mux.HandleFunc("GET /assets/{game}/{file...}", s.serveAsset)
	mux.Handle("/levels/", compressed(http.HandlerFunc(s.serveLevels)))
	mux.Handle(signaling.Path, s.signaling)
	mux.HandleFunc("GET /healthz", s.serveHealth)
	mux.HandleFunc("GET /qr.png", serveQR)
	mux.HandleFunc("GET /api/info", s.serveInfo)
	mux.HandleFunc("GET /api/rooms", s.signaling.ServeRooms)
	mux.HandleFunc("GET /api/room-name", serveRoomName)
	if s.config.Dev != nil {
		mux.Handle("GET "+PlayersPath, s.servePage("dev/players.html", "./"))
		mux.Handle("GET "+PlayersPath+"/news", s.config.Dev)
	}
	return withSecurityHeaders(s.config.Signaling.Origins, underPath(s.path(), mux))
}

func dropLastSlash(w http.ResponseWriter, r *http.Request) {
	redirect(w, r, "../"+path.Base(r.URL.EscapedPath()))
}

func (s *Server) serveLevels(w http.ResponseWriter, r *http.Request) { s.levels.Load().ServeHTTP(w, r) }

func (s *Server) serveHealth(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	if s.bundle.Load() == nil {
		http.Error(w, "compiling the game", http.StatusServiceUnavailable)
		return
	}
	_, _ = w.Write([]byte("ok\n"))
}

// maxQRText holds a link to a room of 64 four-byte characters, each escaped.
const maxQRText = 1024

func serveQR(w http.ResponseWriter, r *http.Request) {
	text := r.URL.Query().Get("text")
	if text == "" || len(text) > maxQRText {
		http.Error(w, "text must be a link of 1 to 1024 bytes", http.StatusBadRequest)
		return
	}
	const pixelsPerModule = 8
	picture, err := qrcode.Encode(text, qrcode.Medium, -pixelsPerModule)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	serveTagged(w, r, "qr.png", tagOf(picture), picture)
}

func named(name string) func(*engine.Game) bool {
	return func(game *engine.Game) bool { return game.Name == name }
}

func (s *Server) serveInfo(w http.ResponseWriter, r *http.Request) {
	info := Info(s.config.Games, s.config.Files, s.config.Version)
	info["origin"] = s.originToShare(r)
	serveJSON(w, info)
}

// Info is what pages are told of a program, wherever it is served.
func Info(all []*engine.Game, files fs.FS, version string) map[string]any {
	type gameInfo struct {
		Name       string `json:"name"`
		Title      string `json:"title"`
		About      string `json:"about"`
		Cover      bool   `json:"cover"`
		Levels     bool   `json:"levels"`
		MaxPlayers int    `json:"maxPlayers"`
	}
	var games []gameInfo
	for _, game := range all {
		_, hasCover := asset.Find(files, "assets/"+game.Name+"/cover", asset.Picture)
		games = append(games, gameInfo{game.Name, game.Title, game.About, hasCover, game.CheckLevel != nil, game.MaxPlayers})
	}
	return map[string]any{"games": games, "version": version}
}

func serveRoomName(w http.ResponseWriter, r *http.Request) {
	name := signaling.NewRoomName()
	if r.URL.Query().Has("unlisted") {
		name = signaling.NewUnlistedRoomName()
	}
	serveJSON(w, map[string]string{"name": name})
}

func serveJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(value)
}
