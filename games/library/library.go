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

// List gives the built-in disc games, the other built-in games and then the installed ones, each by title.
// Of two with one id, the earlier folder's counts. An error names those that
// cannot be read, and the rest are still listed.
func List(builtinDir string, installedDirs ...string) ([]Entry, error) {
	l := listing{entries: []Entry{}, taken: map[string]bool{}, rank: map[string]int{}}
	l.add(builtinDir, true)
	for _, dir := range installedDirs {
		l.add(dir, false)
		l.add(filepath.Join(dir, asideFolder), false)
	}
	slices.SortFunc(l.entries, func(a, b Entry) int {
		return cmp.Or(l.rank[a.ID]-l.rank[b.ID], cmp.Compare(strings.ToLower(a.Title), strings.ToLower(b.Title)), cmp.Compare(a.ID, b.ID))
	})
	return l.entries, l.err
}

type listing struct {
	entries []Entry
	taken   map[string]bool
	// rank puts games in groups, from the lowest.
	rank map[string]int
	err  error
}

func (l *listing) add(dir string, builtin bool) {
	folders, err := os.ReadDir(dir)
	if !errors.Is(err, fs.ErrNotExist) {
		l.err = errors.Join(l.err, err)
	}
	for _, folder := range folders {
		id := folder.Name()
		if !folder.IsDir() || !validID(id) || l.taken[id] {
			continue
		}
		path := filepath.Join(dir, id, manifest.Name)
		if game, err := manifest.Read(path); err != nil {
			l.err = errors.Join(l.err, err)
		} else {
			l.entries, l.taken[id] = append(l.entries, Entry{id, game.Title, builtin, game.Kind, path, game.Options}), true
			if builtin {
				l.rank[id] = -1 - min(1, len(game.Disc))
			}
		}
	}
}

// Has reports whether a folder of games holds one.
func Has(dir, id string) bool {
	return validID(id) && (exists(filepath.Join(dir, id, manifest.Name)) || exists(filepath.Join(dir, asideFolder, id, manifest.Name)))
}

// Remove uninstalls a game. Its saves and its lines in the books stay.
func Remove(dir, id string) error {
	if !Has(dir, id) {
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
