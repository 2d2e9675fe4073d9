package catalog

import (
	"fmt"
	"io/fs"

	"github.com/roundtable/roundtable/levels"
)

// Load reads one of a game's own levels from a program's tree, or its default if name is "". It is
// for tests: it runs no game's check, image paths stay paths in fsys, and a bad map is an error.
func Load(fsys fs.FS, game, name string) (*levels.Level, error) {
	var first *levels.Level
	for _, file := range builtInMaps(fsys, game) {
		if name != "" && file.name != name {
			continue
		}
		m, err := file.read(fsys)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.shown, err)
		}
		if first == nil || orderOf(m.Level) < orderOf(first) {
			first = m.Level
		}
	}
	switch {
	case first != nil:
		return first, nil
	case name == "":
		return nil, fmt.Errorf("levels/%s has no map: %w", game, fs.ErrNotExist)
	}
	return nil, fmt.Errorf("levels/%s has no map named %q: %w", game, name, fs.ErrNotExist)
}
