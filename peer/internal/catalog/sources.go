package catalog

import "io/fs"

// sources are the files that reading a map looked for, each as it was then, missing ones too.
type sources map[string]stamp

type stamp struct {
	size, modified int64
	mode           fs.FileMode
}

func stampOf(fsys fs.FS, name string) stamp {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return stamp{size: -1}
	}
	return stamp{info.Size(), info.ModTime().UnixNano(), info.Mode()}
}

func (s sources) changed(fsys fs.FS) bool {
	for name, then := range s {
		if stampOf(fsys, name) != then {
			return true
		}
	}
	return false
}

// A recorder notes each file before it is read, so a save during the reading shows as a change.
type recorder struct {
	fsys    fs.FS
	sources sources
}

func (r recorder) note(name string) {
	if _, noted := r.sources[name]; !noted {
		r.sources[name] = stampOf(r.fsys, name)
	}
}

func (r recorder) Open(name string) (fs.File, error) {
	r.note(name)
	return r.fsys.Open(name)
}

func (r recorder) Stat(name string) (fs.FileInfo, error) {
	r.note(name)
	return fs.Stat(r.fsys, name)
}
