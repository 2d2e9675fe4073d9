package catalog

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/roundtable/roundtable/levels"
	"github.com/roundtable/roundtable/levels/tiled"
)

// defaultOrder puts a map without an "order" property after those that have a usual one.
const defaultOrder = 1000

// An entry is one version of a map, ready to serve. A bad map has an entry with no games.
type entry struct {
	mapFile
	sources sources
	games   []string

	title            string
	order            int
	version          string // the FNV-1a 64 of compact, in hexadecimal
	compact, gzipped []byte
	images           map[string][]byte // by URL path
}

func orderOf(l *levels.Level) int { return l.Properties.Int("order", defaultOrder) }

// read returns the map with its level named as the catalog knows it.
func (file mapFile) read(fsys fs.FS) (*tiled.Map, error) {
	m, err := tiled.ReadMap(fsys, file.path)
	if err != nil {
		return nil, errors.Unwrap(err) // callers name the file as its user would
	}
	m.Level.Name = file.name
	return m, nil
}

func (c *Catalog) compile(fsys fs.FS, file mapFile) *entry {
	e := &entry{mapFile: file, sources: sources{}}
	m, err := file.read(recorder{fsys, e.sources})
	if errors.Is(err, tiled.ErrNotMap) && !isMap(file.path) {
		return e
	}
	var games, refusals []string
	if err == nil {
		if games, refusals = c.judge(m.Level, file.game); games == nil {
			err = errors.New(strings.Join(refusals, "; "))
		} else {
			err = e.pack(m)
		}
	}
	if err != nil {
		c.log.Warn("map left out", "file", file.shown, "cause", err)
		return e
	}
	e.games = games
	if file.user {
		details := []any{"file", file.shown, "games", strings.Join(games, ",")}
		if refusals != nil {
			details = append(details, "but", strings.Join(refusals, "; "))
		}
		c.log.Info("map offered", details...)
	}
	return e
}

// judge returns the games that accept a level, and why the others do not.
func (c *Catalog) judge(l *levels.Level, only string) (games, refusals []string) {
	for _, game := range c.games() {
		if only != "" && game != only {
			continue
		}
		if problems := problemsOf(l, c.checks[game]); problems != nil {
			refusals = append(refusals, refusal(game, problems))
		} else {
			games = append(games, game)
		}
	}
	if games == nil && refusals == nil {
		refusals = []string{"no game here uses levels"}
	}
	return games, refusals
}

// problemsOf runs a game's check, which may never have met a map like this one.
func problemsOf(l *levels.Level, check func(*levels.Level) error) (problems []string) {
	defer func() {
		if cause := recover(); cause != nil {
			problems = []string{fmt.Sprintf("the game's check panicked: %v", cause)}
		}
	}()
	if check == nil {
		return nil
	}
	if err := check(l); err != nil {
		return strings.Split(err.Error(), "\n") // as errors.Join puts them
	}
	return nil
}

// refusal puts a game's problems with a level on one line.
func refusal(game string, problems []string) string {
	const most = 10
	line := game + " cannot use it: " + strings.Join(problems[:min(len(problems), most)], "; ")
	if len(problems) > most {
		line += fmt.Sprintf("; and %d more", len(problems)-most)
	}
	return line
}

// pack makes the served form. Images are named by content, so a level's bytes change with them and
// browsers may keep them for good.
func (e *entry) pack(m *tiled.Map) (err error) {
	images, urls := map[string][]byte{}, map[string]string{}
	for name, data := range m.Images {
		sum := sha256.Sum256(data)
		urls[name] = fmt.Sprintf("%s%x.%s", prefix, sum[:12], path.Base(http.DetectContentType(data)))
		images[urls[name]] = data
	}
	for i := range m.Level.Tiles {
		m.Level.Tiles[i].Image = urls[m.Level.Tiles[i].Image]
	}
	if e.compact, err = m.Level.MarshalBinary(); err != nil {
		return err
	}
	var gzipped bytes.Buffer
	zipper, hash := gzip.NewWriter(&gzipped), fnv.New64a()
	if _, err := zipper.Write(e.compact); err != nil {
		return err
	}
	if err := zipper.Close(); err != nil {
		return err
	}
	hash.Write(e.compact)
	e.title, e.order, e.images = m.Level.Title, orderOf(m.Level), images
	e.gzipped, e.version = gzipped.Bytes(), strconv.FormatUint(hash.Sum64(), 16)
	return nil
}
