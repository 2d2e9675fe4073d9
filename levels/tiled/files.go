package tiled

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
)

var errTruncated = errors.New("the file is truncated: it ends unexpectedly")

// resolve returns the path of a file that a file in folder refers to.
func resolve(folder, reference string) (string, error) {
	reference = strings.ReplaceAll(reference, `\`, "/")
	if hasDrive := strings.Index(reference, ":/") == 1; hasDrive || path.IsAbs(reference) {
		return "", errors.New("the path is absolute; put the file beside the map and choose it again in Tiled")
	}
	name := path.Join(folder, reference)
	if name == ".." || strings.HasPrefix(name, "../") {
		return "", errors.New("it is outside the levels folder; copy it in and choose it again in Tiled")
	}
	return name, nil
}

// open opens a regular file. It looks first, because opening a named pipe would block.
func (r *reader) open(name string) (fs.File, int64, error) {
	info, err := fs.Stat(r.fsys, name)
	if err != nil {
		return nil, 0, withoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return nil, 0, errors.New("it is not a regular file")
	}
	file, err := r.fsys.Open(name)
	return file, info.Size(), withoutPath(err)
}

// withoutPath leaves the cause alone, as messages name a file the way that the map does.
func withoutPath(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fs.ErrNotExist
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func (r *reader) readFile(name string) ([]byte, error) {
	file, size, err := r.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if err := r.budget.bytes.spend(int(min(size, maxFileBytes+1))); err != nil {
		return nil, err
	}
	data := make([]byte, size)
	_, err = io.ReadFull(file, data)
	return data, withoutPath(err)
}

// parseFile returns the root element of a map, tileset or template, in either format.
func (r *reader) parseFile(name string) (*element, error) {
	if err := r.budget.files.spend(1); err != nil {
		return nil, err
	}
	data, err := r.readFile(name)
	if err != nil {
		return nil, err
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	switch start := bytes.TrimSpace(data); {
	case len(start) == 0:
		return nil, errors.New("the file is empty")
	case start[0] == '<':
		return parseXML(data, &r.budget)
	case start[0] == '{' || start[0] == '[':
		return parseJSON(data, &r.budget)
	}
	return nil, errors.New("the file is neither XML nor JSON in UTF-8, as Tiled saves them")
}

// parseAs is parseFile for a file that must hold a given kind of thing.
func (r *reader) parseAs(kind, name string) (*element, error) {
	root, err := r.parseFile(name)
	if err == nil && root.name != kind {
		err = fmt.Errorf("the file is not a Tiled %s", kind)
	}
	return root, err
}
