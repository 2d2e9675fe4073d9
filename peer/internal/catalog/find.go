package catalog

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// maxFolderEntries ends the search of a levels folder that is really a home folder.
const maxFolderEntries = 20_000

// A mapFile is a file that may hold a map.
type mapFile struct {
	path  string // in its file tree
	shown string // the path for messages
	name  string // of its level
	game  string // the only game that it is for, or ""
	user  bool
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// isMap is true of files that can only be maps. mayBeMap adds those that Tiled saves maps as too.
func isMap(name string) bool    { return hasExtension(name, ".tmx", ".tmj") }
func mayBeMap(name string) bool { return isMap(name) || hasExtension(name, ".json", ".xml") }

// isHidden is true of version control's folders and of the "._" twins that macOS makes.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

// names hands out level names: a file's path without the extension, or with it if that is taken.
type names map[string]bool

func (taken names) claim(file string) string {
	name := strings.TrimSuffix(file, path.Ext(file))
	if taken[name] {
		name = file
	}
	for taken[name] {
		name += "+"
	}
	taken[name] = true
	return name
}

func builtInMaps(fsys fs.FS, game string) []mapFile {
	if fsys == nil {
		return nil
	}
	folder := path.Join("levels", game)
	items, _ := fs.ReadDir(fsys, folder) // a game need not bring any maps
	var files []mapFile
	taken := names{}
	for _, item := range items {
		if isMap(item.Name()) && !isHidden(item.Name()) && !item.IsDir() {
			file := mapFile{path: path.Join(folder, item.Name()), game: game}
			file.shown = file.path
			file.name = taken.claim(item.Name())
			files = append(files, file)
		}
	}
	return files
}

// userMaps returns the maps that it found even with an error.
func (c *Catalog) userMaps(fsys fs.FS) ([]mapFile, error) {
	paths, err := findMaps(fsys)
	taken := names{}
	for _, e := range c.builtIn {
		taken[e.name] = true
	}
	var files []mapFile
	for _, name := range paths {
		file := mapFile{path: name, shown: filepath.Join(c.userRoot.Name(), name), user: true}
		file.name = taken.claim(name)
		folder, _, _ := strings.Cut(name, "/")
		if _, isGame := c.checks[folder]; isGame {
			file.game = folder
		}
		files = append(files, file)
	}
	return files, err
}

// findMaps puts sure maps first, so that tiles.json does not take the name of tiles.tmx.
func findMaps(fsys fs.FS) ([]string, error) {
	var sure, possible []string
	var firstErr error
	seen := 0
	err := fs.WalkDir(fsys, ".", func(name string, item fs.DirEntry, err error) error {
		switch seen++; {
		case seen > maxFolderEntries:
			return fmt.Errorf("it has more than %d files", maxFolderEntries)
		case err != nil:
			firstErr = cmp.Or(firstErr, err)
		case name != "." && isHidden(item.Name()):
			if item.IsDir() {
				return fs.SkipDir
			}
		case item.IsDir():
		case isMap(name):
			sure = append(sure, name)
		case mayBeMap(name):
			possible = append(possible, name)
		}
		return nil
	})
	return append(sure, possible...), cmp.Or(err, firstErr)
}
