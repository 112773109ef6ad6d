// Package folder writes a game's files. A kill or a power cut leaves all of a
// change or none of it, and no name or link leads out of the folder.
package folder

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"upright/appliance/storage"
)

// File is a file's new contents.
type File struct {
	Name string `json:"name"`
	Data []byte `json:"data,omitzero"`
	Gone bool   `json:"gone,omitzero"`
}

// Writer changes the files of the folder at a path.
type Writer func(dir string, files []File) error

// A change to several files is first written whole, as the journal.
const (
	journalName    = ".upright-journal"
	journalVersion = 1
	pendingName    = ".upright-pending"
)

type journal struct {
	Version int    `json:"version"`
	Files   []File `json:"files"`
}

// CheckName refuses a name that is hidden or is not within a folder.
func CheckName(name string) error {
	if !fs.ValidPath(name) || strings.HasPrefix(name, ".") || strings.Contains(name, "/.") || strings.ContainsAny(name, "\\\x00") {
		return fmt.Errorf("%q is not a name within the game's folder", name)
	}
	return nil
}

// Write is a Writer. It first finishes any change that was cut short, so call it with no files before reading.
func Write(dir string, files []File) error {
	if len(files) > 0 {
		if err := storage.MakeDir(dir); err != nil {
			return err
		}
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := errors.Join(check(root, files), resume(root)); err != nil {
		return err
	}
	if len(files) <= 1 {
		return putAll(root, files)
	}
	whole, err := json.Marshal(journal{journalVersion, files})
	if err == nil {
		err = put(root, File{Name: journalName, Data: whole})
	}
	if err != nil {
		return err
	}
	return resume(root)
}

// check finds what would stop a change half way.
func check(root *os.Root, files []File) error {
	for _, f := range files {
		if err := CheckName(f.Name); err != nil {
			return err
		}
		if info, err := root.Stat(f.Name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		} else if err == nil && (!info.Mode().IsRegular() || info.Mode().Perm()&0o200 == 0) {
			return fmt.Errorf("%s is read-only, or is not a file", f.Name)
		}
	}
	return nil
}

func resume(root *os.Root) error {
	data, err := root.ReadFile(journalName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var j journal
	if err != nil || json.Unmarshal(data, &j) != nil || j.Version != journalVersion || check(root, j.Files) != nil {
		return errors.Join(fmt.Errorf("the last change was cut short, and %s cannot finish it; remove that file to go on without", journalName), err)
	}
	return putAll(root, append(j.Files, File{Name: journalName, Gone: true}))
}

func putAll(root *os.Root, files []File) error {
	for _, f := range files {
		if err := put(root, f); err != nil {
			return fmt.Errorf("%s cannot be saved: %w", f.Name, err)
		}
	}
	return nil
}

func put(root *os.Root, f File) error {
	if f.Gone {
		if err := root.Remove(f.Name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	} else if err := replace(root, f); err != nil {
		return err
	}
	dir, err := root.Open(path.Dir(f.Name))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

func replace(root *os.Root, f File) error {
	mode := fs.FileMode(0o644)
	if info, err := root.Stat(f.Name); err == nil {
		mode = info.Mode().Perm()
	}
	if err := root.MkdirAll(path.Dir(f.Name), 0o755); err != nil {
		return err
	}
	_ = root.Remove(pendingName) // a kill may have left one
	pending, err := root.OpenFile(pendingName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = pending.Write(f.Data)
	if err = errors.Join(err, pending.Chmod(mode), pending.Sync(), pending.Close()); err != nil {
		return errors.Join(err, root.Remove(pendingName))
	}
	return root.Rename(pendingName, f.Name)
}
