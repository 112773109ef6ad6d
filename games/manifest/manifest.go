// Package manifest describes a game that is ready to play: where its code,
// art and prepared disc lie. The installer writes it and the kiosk reads it.
package manifest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"upright/appliance/storage"
	"upright/runtime/disc"
)

// Name is the manifest's file name in an installed game's folder.
const Name = "upright.json"

// Format is the version of the manifest that this release writes.
const Format = 1

// Kind says what runs a game.
type Kind string

// The kinds.
const (
	// KindSinge is a Lua game for the Singe API.
	KindSinge Kind = "singe"
	// KindDescribed is a game written as data. It may have no disc.
	KindDescribed Kind = "described"
)

// Game is a manifest. On disk, paths within its folder are relative to it, so
// that the folder can move. In memory they are absolute.
type Game struct {
	Format int    `json:"format"`
	ID     string `json:"id"`
	Title  string `json:"title"`
	Kind   Kind   `json:"kind"`
	// Bezel is artwork to frame its picture.
	Bezel string `json:"bezel,omitempty"`
	// Cover is the game's own box art. Without any, Still is a frame of its disc.
	Cover     string    `json:"cover,omitempty"`
	Still     string    `json:"still,omitempty"`
	Disc      disc.Disc `json:"disc"`
	Singe     Singe     `json:"singe,omitzero"`
	Described Described `json:"described,omitzero"`
	// Options are the game's own settings, which the service menu offers.
	Options []Option `json:"options,omitempty"`
	// Controls is what it is played with, as far as the installer can tell.
	Controls Control `json:"controls,omitempty"`
	Edition  Edition `json:"edition,omitzero"`
}

// Control is a way to play.
type Control string

// The controls.
const (
	Joystick Control = "joystick"
	Gun      Control = "gun"
	Keyboard Control = "keyboard"
)

// Edition tells one copy of a game from another.
type Edition struct {
	Digest string `json:"digest"`
	// Modified is when its newest file was changed, in Unix seconds.
	Modified int64 `json:"modified"`
}

// Option is a setting that a game declares.
type Option struct {
	Key     string   `json:"key"`
	Label   string   `json:"label"`
	Choices []string `json:"choices"`
	Default string   `json:"default"`
}

// Described locates a described game's files.
type Described struct {
	// Folder holds its description. The Origin of each file of the disc is its name there.
	Folder string `json:"folder"`
	// Record, if set, is where to write a route of this run.
	Record string `json:"record,omitempty"`
}

// Singe locates a Singe title's files.
type Singe struct {
	// Script is the entry script, as the title would name it: singe/timegal/timegal.singe.
	Script string `json:"script"`
	// Rom is the zip that holds the title. If there is none, Folder does.
	Rom    string `json:"rom,omitempty"`
	Folder string `json:"folder,omitempty"`
	// Frameworks maps the name of each shared framework that it loads, in lower
	// case, to that one's folder. A rom holds its own, so there the folder is "".
	Frameworks map[string]string `json:"frameworks,omitempty"`
	// Commands is the title's .commands file of extra Hypseus options, if it has one.
	Commands string `json:"commands,omitempty"`
}

func (g *Game) mapPaths(change func(string) string) {
	set := func(paths ...*string) {
		for _, path := range paths {
			if *path != "" {
				*path = change(*path)
			}
		}
	}
	setAll := func(paths map[string]string) {
		for name, path := range paths {
			paths[name] = change(path)
		}
	}
	set(&g.Bezel, &g.Cover, &g.Still, &g.Singe.Rom, &g.Singe.Folder, &g.Singe.Commands, &g.Described.Folder, &g.Described.Record)
	setAll(g.Singe.Frameworks)
	for i := range g.Disc {
		set(&g.Disc[i].Video, &g.Disc[i].Index)
		setAll(g.Disc[i].Sounds)
	}
}

func (g *Game) resolve(dir string) {
	g.mapPaths(func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(dir, path)
	})
}

// Read loads the manifest at an absolute path.
func Read(path string) (*Game, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var g Game
	if err := json.Unmarshal(data, &g); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if g.Format != Format {
		return nil, fmt.Errorf("%s has format %d, and this version of Upright reads format %d", path, g.Format, Format)
	}
	if len(g.Disc) == 0 && g.Kind != KindDescribed {
		return nil, fmt.Errorf("%s names no video", path)
	}
	g.resolve(filepath.Dir(path))
	return &g, nil
}

// Write stores the manifest at an absolute path.
func (g *Game) Write(path string) error {
	dir := filepath.Dir(path)
	g.Format = Format
	g.mapPaths(func(path string) string {
		if relative, inside := storage.Within(dir, path); inside {
			return relative
		}
		return path
	})
	defer g.resolve(dir)
	data, err := json.MarshalIndent(g, "", "\t")
	if err != nil {
		return err
	}
	return storage.WriteFile(path, data)
}
