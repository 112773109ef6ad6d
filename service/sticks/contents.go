package sticks

import (
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"upright/appliance/storage"
	"upright/games/library"
	"upright/guns/sinden"
)

// Contents is what a stick holds.
type Contents struct {
	// Dir is where it is mounted.
	Dir   string
	Games []library.Candidate
	// Files lists the plain files at its top and one folder down, as full paths.
	Files []string
	// Sinden is the gun vendor's zip, if it is there.
	Sinden string
	// Room is the free space, in bytes, in each folder of games.
	Room map[string]uint64
}

// Ending gives the files whose names end so, in any letter case.
func (c *Contents) Ending(suffixes ...string) (found []string) {
	for _, file := range c.Files {
		for _, suffix := range suffixes {
			if strings.HasSuffix(strings.ToLower(file), suffix) {
				found = append(found, file)
				break
			}
		}
	}
	return found
}

// Fresh gives the games that are new or newer, and need no decision about their video.
func (c *Contents) Fresh() (fresh []library.Candidate) {
	for _, game := range c.Games {
		if (game.Status == library.New || game.Status == library.Newer) && game.Heavy == nil {
			fresh = append(fresh, game)
		}
	}
	return fresh
}

func (d *Desk) look(s *Stick) {
	ctx, cancel := context.WithCancel(d.life)
	s.cancelLook = cancel
	installer, dirs, shared := d.Installer(), d.GameDirs(), s.isDrive
	installer.Data, installer.Dir, installer.Others = d.Data, dirs[len(dirs)-1], dirs
	d.queue(s, func() func() {
		contents := &Contents{Room: room(dirs)}
		err := guarded(func() (err error) {
			if err = d.mount(s, shared); err == nil {
				s.survey, err = installer.Survey(ctx, s.dir)
			}
			return err
		})
		if err == nil {
			contents.Dir, contents.Games, contents.Files = s.dir, s.survey.Games, topFiles(s.dir)
			slices.SortStableFunc(contents.Games, func(a, b library.Candidate) int {
				return strings.Compare(strings.ToLower(a.Title), strings.ToLower(b.Title))
			})
			contents.Sinden, _ = sinden.Find(s.dir) // most sticks have none
		}
		return func() {
			if ctx.Err() != nil {
				return
			}
			if s.Failure = err; err == nil {
				s.Contents = contents
			}
			slog.Info("stick", "read", s.Name, "games", len(contents.Games), "error", err)
		}
	})
}

// guarded keeps a fault in reading a stranger's files from ending the core.
func guarded(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("it could not be read: %v", fault)
		}
	}()
	return work()
}

func room(dirs []string) map[string]uint64 {
	free := map[string]uint64{}
	for _, dir := range dirs {
		free[dir], _ = storage.Free(filepath.Dir(dir)) // an install asks again
	}
	return free
}

func topFiles(dir string) (files []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		switch hidden := storage.IsLitter(entry.Name()); {
		case entry.IsDir() && (hidden || strings.Contains(name, "/")):
			return fs.SkipDir
		case entry.Type().IsRegular() && !hidden:
			files = append(files, filepath.Join(dir, name))
		}
		return nil
	}) // the survey has reported what cannot be read
	return files
}
