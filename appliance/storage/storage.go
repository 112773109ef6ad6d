// Package storage lays out the data directory and writes files so that a
// power cut leaves the old contents or the new, never half.
package storage

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"
)

// Data is the data directory: everything that a cabinet stores.
type Data string

// Books holds the books, settings and calibration. On a cabinet it is a
// partition of its own, so that nothing else can fill it.
func (d Data) Books() string { return filepath.Join(string(d), "books") }

// Games holds one folder for each installed game.
func (d Data) Games() string { return filepath.Join(string(d), "games") }

// Saves holds one folder for each game. It is all that the kiosk may write.
func (d Data) Saves() string { return filepath.Join(string(d), "saves") }

// Cache holds what can be made again.
func (d Data) Cache() string { return filepath.Join(string(d), "cache") }

// Bezel is the artwork for games that have none of their own.
func (d Data) Bezel() string { return filepath.Join(string(d), "bezel.png") }

// SettingsFile is the configuration file.
func (d Data) SettingsFile() string { return filepath.Join(d.Books(), "settings.yaml") }

// WriteFile replaces a file whole, making its folder if need be, and returns
// once the change would survive a power cut.
func WriteFile(path string, data []byte) error {
	dir := filepath.Dir(path)
	if err := MakeDir(dir); err != nil {
		return err
	}
	if err := renameio.WriteFile(path, data, 0o644, renameio.WithTempDir(dir)); err != nil {
		return err
	}
	return Sync(dir)
}

// MakeDir is os.MkdirAll, with each new folder's name flushed to disk.
func MakeDir(dir string) error {
	if info, err := os.Stat(dir); err == nil && info.IsDir() {
		return nil
	}
	parent := filepath.Dir(dir)
	if parent != dir {
		if err := MakeDir(parent); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return Sync(parent)
}

// Sync flushes a file's contents, or the names in a folder.
func Sync(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}

// SyncAll flushes everything on the file system that holds path, which is far
// quicker than flushing thousands of files one by one.
func SyncAll(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(unix.Syncfs(int(f.Fd())), f.Close())
}

// Workspace holds one folder for each game that is being made in the editor.
func (d Data) Workspace() string { return filepath.Join(string(d), "workspace") }
