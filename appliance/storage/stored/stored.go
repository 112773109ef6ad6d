// Package stored keeps one value in a versioned JSON file, and never
// overwrites a file that it could not read.
package stored

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"upright/appliance/storage"
)

// File is where a T is kept.
type File[T any] struct {
	Path    string
	Version int

	unreadable bool
}

type envelope[T any] struct {
	Version int `json:"version"`
	Data    T   `json:"data"`
}

// Load reads the value. A missing file gives the zero value, and so does an
// unreadable one, along with the reason.
func (f *File[T]) Load() (T, error) {
	var zero T
	text, err := os.ReadFile(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return zero, nil
	}
	var e envelope[T]
	if err == nil {
		err = json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &e)
	}
	if err == nil && e.Version != f.Version {
		err = fmt.Errorf("it is version %d, and this program reads version %d", e.Version, f.Version)
	}
	if f.unreadable = err != nil; f.unreadable {
		return zero, fmt.Errorf("cannot use %s: %w", f.Path, err)
	}
	return e.Data, nil
}

// Save replaces the value. A file that Load could not read is kept beside it.
func (f *File[T]) Save(value T) error {
	text, err := json.MarshalIndent(envelope[T]{f.Version, value}, "", "  ")
	if err != nil {
		return err
	}
	if f.unreadable {
		if err := os.Rename(f.Path, f.Path+".unreadable"); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		f.unreadable = false
	}
	return storage.WriteFile(f.Path, append(text, '\n'))
}
