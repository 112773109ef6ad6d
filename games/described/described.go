// Package described plays games that are written as data. It joins the engine
// to every family of words, and to the cabinet's files and lettering.
package described

import (
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"upright/appliance/storage"
	"upright/games/described/engine"
	"upright/games/described/replay"
	"upright/games/described/route"
	"upright/games/described/words"
	"upright/games/described/words/script"
	"upright/games/manifest"
	"upright/runtime/disc"
	"upright/runtime/stage"
)

//go:generate sh -c "go run upright games words --markdown > ../../docs/words.md && go run upright games words --schema > ../../docs/game.schema.json"

// Registry gives every word.
var Registry = sync.OnceValue(func() *engine.Registry {
	return engine.NewRegistry(append(words.Families(), script.Family())...)
})

// Compile checks the description in a folder, and gives its world. No link leads out of the folder.
func Compile(dir string, reel func(name string) (disc.File, error)) (*engine.World, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return engine.Compile(Registry(), engine.Folder{FS: root.FS(), Reel: reel})
}

// Open compiles a game whose disc has been prepared.
func Open(game *manifest.Game) (*engine.World, error) {
	if err := game.Disc.Check(); err != nil {
		return nil, err
	}
	return Compile(game.Described.Folder, func(name string) (disc.File, error) {
		if at := slices.IndexFunc(game.Disc, func(f disc.File) bool { return f.Origin == name }); at >= 0 {
			return game.Disc[at], nil
		}
		return disc.File{}, errors.New("was not on the disc when the game was installed")
	})
}

// Load starts a game. Unless it is solo, its first start has been paid for.
func Load(s stage.Stage, game *manifest.Game, saves string, solo bool) (stage.Scene, error) {
	const loadTime = 10 * time.Second
	s.Busy(s.Settings.Deadline(loadTime))
	w, err := Open(game)
	if err != nil {
		return nil, err
	}
	var scene stage.Scene = w
	if path := game.Described.Record; path != "" {
		var session *replay.Session
		session, err = replay.Record(w, s, NewLetters())
		scene = recording{session, path}
	} else {
		err = w.Start(s, engine.Options{Letters: NewLetters(), Saves: slots(saves), Paid: !solo, Solo: solo})
	}
	if err != nil {
		w.Leave()
		return nil, err
	}
	return scene, nil
}

// recording writes its route and trace as it is left.
type recording struct {
	*replay.Session
	path string
}

func (r recording) Leave() {
	err := errors.Join(storage.WriteFile(r.path, r.Route.Marshal()), storage.WriteFile(TraceOf(r.path), r.Result()))
	if r.Session.Leave(); err != nil {
		slog.Error("the route cannot be written", "error", err)
		return
	}
	slog.Info("recorded", "route", r.path)
}

// TraceOf gives the path of the trace that belongs to a route.
func TraceOf(path string) string {
	return strings.TrimSuffix(path, route.Extension) + route.TraceExtension
}

// Routes lists the routes in a game's folder.
func Routes(dir string) ([]string, error) {
	return fs.Glob(os.DirFS(dir), route.Folder+"/*"+route.Extension)
}

// slots is the folder of a game's saves.
type slots string

// maxSave bounds all of one game's slots together.
const maxSave = 64 << 20

func (s slots) path(slot int) string {
	return filepath.Join(string(s), "slot"+strconv.Itoa(slot)+".json")
}

func (s slots) Read(slot int) ([]byte, error) { return os.ReadFile(s.path(slot)) }

func (s slots) Write(slot int, data []byte) error {
	total := int64(len(data))
	others, _ := os.ReadDir(string(s)) // there may be no folder yet
	for _, other := range others {
		if info, err := other.Info(); err == nil && other.Name() != filepath.Base(s.path(slot)) {
			total += info.Size()
		}
	}
	if total > maxSave {
		return errors.New("its saves are past the limit of 64 MiB")
	}
	return storage.WriteFile(s.path(slot), data)
}
