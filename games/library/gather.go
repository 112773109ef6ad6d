package library

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"upright/appliance/storage"
	"upright/games/manifest"
	"upright/runtime/disc/prepare"
)

// stillHeight is the size of the frame that stands in for box art.
const stillHeight = 240

// copyList is the files to bring into a game's folder.
type copyList struct {
	// to maps each source to its copy.
	to   map[string]string
	size uint64
	// skip holds paths that a folder's copy leaves out.
	skip map[string]bool
	err  error
}

func (c *copyList) measure(from string) {
	info, err := os.Stat(from)
	switch {
	case err != nil:
		c.err = errors.Join(c.err, err)
	case !info.Mode().IsRegular():
		c.err = errors.Join(c.err, fmt.Errorf("%s is not a file", from))
	default:
		c.size += uint64(info.Size())
	}
}

// add gives where the file will be. Nothing is copied twice.
func (c *copyList) add(from, to string) string {
	if from != "" && c.to[from] == "" {
		c.measure(from)
		c.to[from] = to
	}
	return c.to[from]
}

func (c *copyList) addFolder(from, to string) string {
	root, err := os.OpenRoot(from)
	if err != nil {
		c.err = errors.Join(c.err, err)
		return to
	}
	defer root.Close()
	c.err = errors.Join(c.err, fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		full := filepath.Join(from, name)
		unwanted := name != "." && (c.skip[full] || litter(filepath.Base(name)))
		switch {
		case err != nil:
			return err
		case entry.IsDir() && unwanted:
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(to, name), 0o755) // scripts list folders that may be empty
		case unwanted || hasExtension(name, videoExtensions...):
			return nil
		}
		if _, err := root.Stat(name); err != nil {
			return fmt.Errorf("%s is a link that leads out of the game's folder", name)
		}
		c.add(full, filepath.Join(to, name))
		return nil
	}))
	return to
}

// gather brings all that a game needs into dir, and points its manifest there.
func gather(ctx context.Context, game *manifest.Game, dir, avoid string) error {
	list := copyList{to: map[string]string{}, skip: map[string]bool{avoid: true}}
	base := func(entry int) string { return filepath.Join(dir, "disc", strconv.Itoa(entry)) }
	for i, file := range game.Disc {
		if !list.skip[file.Video] {
			list.measure(file.Video)
		}
		oldIndex := strings.TrimSuffix(file.Video, filepath.Ext(file.Video)) + ".dat"
		list.skip[file.Video], list.skip[oldIndex] = true, true
		for language, sound := range file.Sounds {
			list.skip[sound] = true
			file.Sounds[language] = list.add(sound, base(i)+language+".ogg")
		}
	}
	title := &game.Singe
	if title.Rom != "" {
		title.Rom = list.add(title.Rom, filepath.Join(dir, "rom.zip"))
	} else {
		for name, folder := range title.Frameworks {
			title.Frameworks[name] = filepath.Join(dir, name)
			if inside, err := filepath.Rel(title.Folder, folder); err == nil && filepath.IsLocal(inside) {
				title.Frameworks[name] = filepath.Join(dir, "game", inside)
			} else {
				list.addFolder(folder, title.Frameworks[name])
			}
		}
		title.Folder = list.addFolder(title.Folder, filepath.Join(dir, "game"))
	}
	game.Cover = list.add(game.Cover, filepath.Join(dir, "cover"+filepath.Ext(game.Cover)))
	if err := errors.Join(list.err, storage.CheckRoom(dir, list.size), os.Mkdir(filepath.Dir(base(0)), 0o755)); err != nil {
		return err
	}

	for from, to := range list.to {
		if err := errors.Join(ctx.Err(), copyPath(from, to)); err != nil {
			return err
		}
	}
	err := prepareAll(ctx, game.Disc, func(ctx context.Context, entry int) (prepare.Result, error) {
		source := game.Disc[entry].Video
		result, err := prepare.Video(ctx, source, base(entry))
		if err == nil && result.Video == source {
			result.Video = base(entry) + strings.ToLower(filepath.Ext(source))
			err = copyPath(source, result.Video)
		}
		return result, err
	})
	if err == nil && game.Cover == "" {
		addStill(ctx, game, filepath.Join(dir, "still.jpg"))
	}
	return err
}

func copyPath(from, to string) error {
	return copyFile(to, func() (*os.File, error) { return os.Open(from) })
}

// addStill can fail without harm: the menu then draws a box with no picture.
func addStill(ctx context.Context, game *manifest.Game, path string) {
	frame := game.Disc.Highlight()
	file := game.Disc.FileAt(frame)
	if err := prepare.Still(ctx, *file, frame-file.Start, stillHeight, path); err != nil {
		slog.Warn("no picture for the box", "game", game.ID, "error", err)
		return
	}
	game.Still = path
}
