// Package disk keeps a room's saved worlds in a folder, a file a slot. A file is
// replaced whole or not at all, and never on the caller's goroutine.
package disk

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/roundtable/roundtable/peer/internal/save"
)

const (
	extension  = ".json"
	tempPrefix = ".writing-"
)

// Open makes the folder of a room, whose name must be canonical, inside dir.
// It fails if no file can be written there.
func Open(dir, room string) (*Store, error) {
	s := &Store{Dir: filepath.Join(dir, folderOf(room)), wake: make(chan struct{}, 1), done: make(chan struct{})}
	probe, err := s.createTemp()
	if err != nil {
		return nil, fmt.Errorf("worlds cannot be saved in %s: %w", dir, err)
	}
	_ = probe.Close() // it is empty, and goes with what a crash left behind
	entries, err := os.ReadDir(s.Dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), tempPrefix) {
			_ = os.Remove(filepath.Join(s.Dir, entry.Name()))
		}
	}
	return s, err
}

// folderOf names a room in lower-case ASCII, for any file system. The hash keeps
// apart the names that look alike here, and keeps "con" from being a device on Windows.
func folderOf(room string) string {
	words := strings.FieldsFunc(room, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	readable := strings.Join(words, "-")
	sum := sha256.Sum256([]byte(room))
	return strings.TrimPrefix(fmt.Sprintf("%.40s-%x", readable, sum[:8]), "-")
}

// Load hands each file to restore, the oldest first, with a nil tree if it is
// not JSON. It returns an error for each that was refused.
func (s *Store) Load(restore func(slot string, tree any) error) (refusals []error) {
	entries, err := os.ReadDir(s.Dir)
	if err != nil {
		return []error{err}
	}
	written := map[fs.DirEntry]time.Time{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			written[entry] = info.ModTime()
		}
	}
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return written[a].Compare(written[b]) })
	for _, entry := range entries {
		slot, ours := strings.CutSuffix(entry.Name(), extension)
		if !ours || strings.HasPrefix(slot, ".") || slot == "" {
			continue
		}
		tree, unreadable := parse(s.path(slot))
		if err := restore(slot, tree); unreadable != nil {
			refusals = append(refusals, fmt.Errorf("%s: %w", s.path(slot), unreadable))
		} else if err != nil {
			refusals = append(refusals, fmt.Errorf("%s: %w", s.path(slot), err))
		}
	}
	return refusals
}

func parse(path string) (tree any, err error) {
	if info, err := os.Stat(path); err == nil && (info.Size() > save.MaxFile || !info.Mode().IsRegular()) {
		return nil, errors.New("it is not a file of at most 8 MB")
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &tree); err != nil {
		return nil, fmt.Errorf("it is not JSON in UTF-8: %w", err)
	}
	return tree, nil
}

func (s *Store) path(slot string) string { return filepath.Join(s.Dir, slot+extension) }

func (s *Store) createTemp() (*os.File, error) {
	if err := os.MkdirAll(s.Dir, 0o750); err != nil {
		return nil, err
	}
	return os.CreateTemp(s.Dir, tempPrefix)
}

// write puts a whole file in place, and makes that last through a power cut
// before it removes the file that this one supersedes.
func (s *Store) write(w write) error {
	temp, err := s.createTemp()
	if err != nil {
		return err
	}
	_, err = temp.Write(w.file)
	if err = errors.Join(err, temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), s.path(w.slot))
	}
	if err != nil {
		_ = os.Remove(temp.Name())
		return err
	}
	if dir, err := os.Open(s.Dir); err == nil {
		_ = dir.Sync() // Windows cannot, and need not
		_ = dir.Close()
	}
	if w.replaces != "" {
		_ = os.Remove(s.path(w.replaces)) // one that stays is only an older copy
	}
	return nil
}
