// Package files is the file system that a Singe script sees: its own folder
// and its frameworks, read-only, under a layer that takes its writes.
//
// Scripts say singe/<game>/x wherever the game really lies, in any letter
// case and with either slash.
package files

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"upright/games/manifest"
)

// MaxFile is the largest file that a script may read.
const MaxFile = 256 << 20

// ErrOutside is the answer to a path that leaves the game.
var ErrOutside = errors.New("a game may only open files in its own folder and its framework")

var errMissing = errors.New("No such file or directory") //nolint:staticcheck // the C library's words, which scripts may look for

// own is the mount of the game's own folder.
const own = "game"

// Tree is one game's view of its files.
type Tree struct {
	mounts  map[string]*Folder
	saves   saves
	closers []io.Closer
}

// Open mounts a title. What it writes goes under saveDir, which a caller
// that only reads what the title shipped leaves empty.
func Open(title manifest.Singe, saveDir string) (*Tree, error) {
	t := &Tree{mounts: map[string]*Folder{}}
	var err error
	if saveDir != "" {
		err = t.saves.open(saveDir)
	}
	if title.Rom != "" {
		err = errors.Join(err, t.mountRom(title))
	} else {
		err = errors.Join(err, t.mountDir(own, title.Folder))
		for name, dir := range title.Frameworks {
			err = errors.Join(err, t.mountDir(name, dir))
		}
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// A root follows no link out of its folder.
func (t *Tree) mountDir(name, dir string) error {
	root, err := os.OpenRoot(dir)
	if err == nil {
		t.closers = append(t.closers, root)
		t.mounts[name] = NewFolder(root.FS())
	}
	return err
}

// mountRom mounts the script's folder, and each folder beside it.
func (t *Tree) mountRom(title manifest.Singe) error {
	rom, err := zip.OpenReader(title.Rom)
	if err != nil {
		return fmt.Errorf("%s: %w", title.Rom, err)
	}
	t.closers = append(t.closers, rom)
	home := path.Dir(title.Script)
	dirs := map[string]string{own: home}
	siblings, err := fs.ReadDir(rom, path.Dir(home))
	for _, sibling := range siblings {
		if dir := path.Join(path.Dir(home), sibling.Name()); sibling.IsDir() && dir != home && home != "." {
			dirs[strings.ToLower(sibling.Name())] = dir
		}
	}
	for name, dir := range dirs {
		sub, subErr := fs.Sub(rom, dir)
		t.mounts[name], err = NewFolder(sub), errors.Join(err, subErr)
	}
	return err
}

// Close releases the game's files.
func (t *Tree) Close() {
	for _, c := range t.closers {
		_ = c.Close() // nothing was written through them
	}
}

// locate gives the mount that a script's path means, and the path within it, in lower case.
func (t *Tree) locate(name string) (mount, rest string, err error) {
	name = path.Clean(strings.ToLower(strings.ToValidUTF8(strings.ReplaceAll(name, `\`, "/"), "_")))
	if name == "singe" || !fs.ValidPath(name) || strings.ContainsAny(name, ":\x00") {
		return "", "", ErrOutside
	}
	name, ok := strings.CutPrefix(name, "singe/")
	if !ok {
		return own, name, nil
	}
	mount, rest, _ = strings.Cut(name, "/")
	if t.mounts[mount] == nil {
		if strings.HasPrefix(mount, "framework") {
			return "", "", errors.New("the framework's folder is not beside the game's")
		}
		mount = own // folders get renamed, and scripts do not
	}
	return mount, path.Clean(rest), nil
}

// Read gives a file's contents: what the game last wrote there, or else what it shipped.
func (t *Tree) Read(name string) ([]byte, error) {
	mount, rest, err := t.locate(name)
	if err != nil {
		return nil, err
	}
	if key := path.Join(mount, rest); t.saves.has(key) {
		return t.saves.read(key)
	}
	return t.mounts[mount].Read(rest)
}

// Saved reports whether Read would give something that the game wrote.
func (t *Tree) Saved(name string) bool {
	mount, rest, err := t.locate(name)
	return err == nil && t.saves.has(path.Join(mount, rest))
}

// CheckWrite says why a file of that size could not be written.
func (t *Tree) CheckWrite(name string, size int) error {
	_, err := t.saveKey(name, size)
	return err
}

func (t *Tree) saveKey(name string, size int) (string, error) {
	mount, rest, err := t.locate(name)
	if err != nil {
		return "", err
	}
	if info, err := t.mounts[mount].Stat(rest); err == nil && info.IsDir() {
		return "", errors.New("is a folder")
	}
	key := path.Join(mount, rest)
	return key, t.saves.room(key, size)
}

// Write replaces a file whole, in the save folder, and returns once it is on disk.
func (t *Tree) Write(name string, data []byte) error {
	key, err := t.saveKey(name, len(data))
	if err != nil {
		return err
	}
	return t.saves.write(key, data)
}

// IsDir tells a folder from a file.
func (t *Tree) IsDir(name string) (bool, error) {
	mount, rest, err := t.locate(name)
	if err != nil || t.saves.has(path.Join(mount, rest)) {
		return false, err
	}
	info, err := t.mounts[mount].Stat(rest)
	return err == nil && info.IsDir(), err
}

// List gives the names in a folder, sorted.
func (t *Tree) List(name string) ([]string, error) {
	mount, rest, err := t.locate(name)
	if err != nil {
		return nil, err
	}
	names, err := t.mounts[mount].List(rest)
	if err != nil {
		return nil, err
	}
	for _, saved := range t.saves.within(path.Join(mount, rest)) {
		if _, err := t.mounts[mount].Find(path.Join(rest, saved)); err != nil {
			names = append(names, saved)
		}
	}
	slices.Sort(names)
	return names, nil
}
