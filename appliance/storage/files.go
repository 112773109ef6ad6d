package storage

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Create writes a file from a stream, making its folder if need be. It flushes nothing.
func Create(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

// WriteTree writes files, by relative name, into a folder. It flushes nothing.
func WriteTree(dir string, files map[string][]byte) error {
	for name, data := range files {
		file := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, data, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// Within gives a path relative to a folder, if it is that folder or lies under it.
func Within(folder, path string) (relative string, inside bool) {
	relative, err := filepath.Rel(folder, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// IsLitter knows what desktops leave on sticks and in zips.
func IsLitter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{
		"__macosx", "$recycle.bin", "recycler", "system volume information", "lost+found", "thumbs.db", "desktop.ini",
	}, strings.ToLower(name))
}
