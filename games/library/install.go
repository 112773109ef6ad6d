package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"upright/appliance/storage"
	"upright/games/manifest"
)

// Outcome is what became of one game that an install found.
type Outcome struct {
	// Source is the script or zip that it was found as.
	Source    string
	ID, Title string
	// Refusal is why it was not installed.
	Refusal error
}

// Installer puts games in a folder of installed games.
type Installer struct {
	// Dir is that folder. Its parent is never searched or copied.
	Dir string
	// Reserved lists ids that belong to other games.
	Reserved []string
	// Report hears of each game as it is done.
	Report func(Outcome)
}

// workshop is the sole use of a folder of games, and scratch space within it.
type workshop struct {
	scratch string
	lock    io.Closer
}

func openWorkshop(dir string) (workshop, error) {
	const patience = 10 * time.Minute // another install may be copying a whole disc
	lock, err := storage.Lock(dir, patience)
	if err != nil {
		return workshop{}, err
	}
	w := workshop{filepath.Join(dir, ".work"), lock}
	// Whatever is there is from an install that was cut off.
	if err := errors.Join(os.RemoveAll(w.scratch), os.Mkdir(w.scratch, 0o755)); err != nil {
		return w, errors.Join(err, lock.Close())
	}
	return w, nil
}

func (w workshop) close() error { return errors.Join(os.RemoveAll(w.scratch), w.lock.Close()) }

// Install installs every game in a folder, zip or script, and reports each.
// A game is whole or absent, and a newer copy replaces the old in one step.
// The error is for the source as a whole.
func (in Installer) Install(ctx context.Context, src string) (err error) {
	if src, err = filepath.Abs(src); err != nil {
		return err
	}
	w, err := openWorkshop(in.Dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.close()) }()
	unpacked := 0
	f := newFinder(filepath.Dir(in.Dir), func(file string) (string, error) {
		unpacked++
		dir := filepath.Join(w.scratch, "zip"+strconv.Itoa(unpacked), stem(file))
		return dir, extract(file, dir)
	})
	sources, err := f.find(src)
	for _, s := range sources {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		outcome := Outcome{Source: cmp.Or(s.rom, s.script)}
		var game *manifest.Game
		if game, outcome.Refusal = f.describe(s); outcome.Refusal == nil {
			game.ID = in.idFor(game)
			outcome.ID, outcome.Title = game.ID, game.Title
			outcome.Refusal = in.install(ctx, game, filepath.Join(w.scratch, "game"))
			// Two editions in one source are two games, not an upgrade.
			in.Reserved = append(slices.Clip(in.Reserved), game.ID)
		}
		in.Report(outcome)
	}
	return err
}

// idFor keeps a game's own id unless another game has it. Some scripts share
// a name with a remake on a different framework, and must not replace it.
func (in Installer) idFor(game *manifest.Game) string {
	frameworks := func(g *manifest.Game) []string { return slices.Sorted(maps.Keys(g.Singe.Frameworks)) }
	for n, id := 2, game.ID; ; n, id = n+1, game.ID+"-"+strconv.Itoa(n) {
		old, err := manifest.Read(filepath.Join(in.Dir, id, manifest.Name))
		if !slices.Contains(in.Reserved, id) && (err != nil || slices.Equal(frameworks(old), frameworks(game))) {
			return id
		}
	}
}

func (in Installer) install(ctx context.Context, game *manifest.Game, staging string) error {
	defer os.RemoveAll(staging) //nolint:errcheck // the workshop removes it too
	if err := os.Mkdir(staging, 0o755); err != nil {
		return err
	}
	if err := gather(ctx, game, staging, filepath.Dir(in.Dir)); err != nil {
		return err
	}
	if err := game.Write(filepath.Join(staging, manifest.Name)); err != nil {
		return err
	}
	if err := storage.SyncAll(staging); err != nil {
		return err
	}
	home := filepath.Join(in.Dir, game.ID)
	err := unix.Renameat2(unix.AT_FDCWD, staging, unix.AT_FDCWD, home, unix.RENAME_EXCHANGE)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.Rename(staging, home)
	}
	if err != nil {
		return fmt.Errorf("putting the game in place: %w", err)
	}
	return storage.Sync(in.Dir)
}
