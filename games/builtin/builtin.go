// Package builtin holds the games that come with Upright.
package builtin

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"upright/appliance/storage"
	"upright/games/library"
	"upright/games/manifest"
)

//go:embed media
var media embed.FS

// Install puts the built-in games in dir, as any other game is installed,
// unless this version's are there already.
func Install(ctx context.Context, dir string) error {
	stampFile := filepath.Join(dir, ".stamp")
	stamp, err := fingerprint()
	if old, _ := os.ReadFile(stampFile); err != nil || string(old) == stamp {
		return err
	}
	source, err := os.MkdirTemp("", "upright-builtin-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(source) //nolint:errcheck // it is only a temporary copy
	if err := os.CopyFS(source, media); err != nil {
		return err
	}
	var refusals error
	installer := library.Installer{Dir: dir, Report: func(o library.Outcome) { refusals = errors.Join(refusals, o.Refusal) }}
	err = installer.Install(ctx, source)
	if err = errors.Join(err, refusals); err != nil {
		return fmt.Errorf("unpacking the built-in games: %w", err)
	}
	return storage.WriteFile(stampFile, []byte(stamp))
}

func fingerprint() (string, error) {
	sum := crc32.NewIEEE()
	err := fs.WalkDir(media, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := media.Open(name)
		if err == nil {
			_, err = io.Copy(sum, io.MultiReader(strings.NewReader(name), file))
		}
		return err
	})
	return fmt.Sprintln(manifest.Format, sum.Sum32()), err
}

// IDs lists the built-in games. Each one's folder has its id for a name.
func IDs() (ids []string) {
	folders, _ := media.ReadDir("media") // it is built in
	for _, folder := range folders {
		ids = append(ids, folder.Name())
	}
	return ids
}

// File gives one file of a built-in game, named as id/file.
func File(name string) ([]byte, error) { return media.ReadFile("media/" + name) }
