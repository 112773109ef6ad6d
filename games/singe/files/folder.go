package files

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// Folder finds files whatever their letter case. It reads each directory once.
type Folder struct {
	fs   fs.FS
	dirs map[string]listing
}

type listing struct {
	names  []string
	folded map[string]string
}

// NewFolder wraps a file system that will not change.
func NewFolder(fsys fs.FS) *Folder { return &Folder{fsys, map[string]listing{}} }

func (f *Folder) listing(dir string) (listing, error) {
	if known, ok := f.dirs[dir]; ok {
		return known, nil
	}
	entries, err := fs.ReadDir(f.fs, dir)
	if err != nil {
		return listing{}, errMissing
	}
	l := listing{folded: map[string]string{}}
	for _, entry := range entries {
		name := entry.Name()
		l.names = append(l.names, name)
		l.folded[name] = name
		if lower := strings.ToLower(name); l.folded[lower] == "" {
			l.folded[lower] = name
		}
	}
	f.dirs[dir] = l
	return l, nil
}

// Find gives the true spelling of a clean, relative path. An exact match wins.
func (f *Folder) Find(name string) (string, error) {
	if name == "." {
		return name, nil
	}
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		l, err := f.listing(found)
		if err != nil {
			return "", err
		}
		spelling, ok := l.folded[part]
		if !ok {
			if spelling, ok = l.folded[strings.ToLower(part)]; !ok {
				return "", errMissing
			}
		}
		found = path.Join(found, spelling)
	}
	return found, nil
}

// Stat describes a file.
func (f *Folder) Stat(name string) (fs.FileInfo, error) {
	found, err := f.Find(name)
	if err != nil {
		return nil, err
	}
	info, err := fs.Stat(f.fs, found)
	if err != nil {
		return nil, ErrOutside // it is listed, so it is a link that leads nowhere within the folder
	}
	return info, nil
}

// Read gives a file's contents.
func (f *Folder) Read(name string) ([]byte, error) {
	info, err := f.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("is not a file")
	case info.Size() > MaxFile:
		return nil, fmt.Errorf("is past the limit of %d MiB for one file", MaxFile>>20)
	}
	found, _ := f.Find(name)
	return fs.ReadFile(f.fs, found)
}

// List gives the names in a directory. The caller may change the result.
func (f *Folder) List(name string) ([]string, error) {
	found, err := f.Find(name)
	if err != nil {
		return nil, err
	}
	l, err := f.listing(found)
	return append([]string(nil), l.names...), err
}
