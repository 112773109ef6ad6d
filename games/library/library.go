// Package library finds games as users have them, installs them, and lists
// what is installed. An installed game is one folder with a manifest in it.
package library

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"upright/appliance/storage"
	"upright/games/manifest"
)

// Entry is an installed game.
type Entry struct {
	ID      string        `json:"id"`
	Title   string        `json:"title"`
	Builtin bool          `json:"builtin"`
	Kind    manifest.Kind `json:"kind"`
	// Manifest is the path of the file that describes the rest.
	Manifest string            `json:"-"`
	Options  []manifest.Option `json:"-"`
}

// List gives the built-in games and then the installed ones, each by title.
// An error names those that cannot be read, and the rest are still listed.
func List(builtinDir, installedDir string) ([]Entry, error) {
	builtin, builtinErr := listDir(builtinDir, true)
	installed, err := listDir(installedDir, false)
	return append(builtin, installed...), errors.Join(builtinErr, err)
}

func listDir(dir string, builtin bool) ([]Entry, error) {
	entries := []Entry{}
	folders, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return entries, nil
	}
	for _, folder := range folders {
		if !folder.IsDir() || !validID(folder.Name()) {
			continue
		}
		path := filepath.Join(dir, folder.Name(), manifest.Name)
		if game, readErr := manifest.Read(path); readErr != nil {
			err = errors.Join(err, readErr)
		} else {
			entries = append(entries, Entry{folder.Name(), game.Title, builtin, game.Kind, path, game.Options})
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Title), strings.ToLower(b.Title)), cmp.Compare(a.ID, b.ID))
	})
	return entries, err
}

// Remove uninstalls a game. Its saves and its lines in the books stay.
func Remove(dir, id string) error {
	if _, err := os.Stat(filepath.Join(dir, id, manifest.Name)); err != nil || !validID(id) {
		return fmt.Errorf("no installed game is called %q", id)
	}
	w, err := openWorkshop(dir)
	if err != nil {
		return err
	}
	// One rename takes the game away whole, however far the deleting gets.
	err = os.Rename(filepath.Join(dir, id), filepath.Join(w.scratch, id))
	return errors.Join(err, storage.Sync(dir), w.close())
}

// Titles gives each game's title by its id.
func Titles(games []Entry) map[string]string {
	titles := map[string]string{}
	for _, game := range games {
		titles[game.ID] = game.Title
	}
	return titles
}
