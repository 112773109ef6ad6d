package kiosk

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"upright/appliance/bus"
	"upright/games/described/project"
	"upright/games/editor/folder"
	"upright/games/editor/screen"
	"upright/games/editor/session"
	"upright/games/library"
	"upright/games/manifest"
	"upright/runtime/director"
	"upright/runtime/stage"
	"upright/service/sheet"
)

// openEditor gives one that reads the workspace itself, and writes it through the core.
func (k *kiosk) openEditor(s stage.Stage, e sheet.Editor) director.Editor {
	return screen.New(s, screen.Workspace{Dir: k.hello.Data.Workspace(), Workshop: session.Workshop{
		Write: k.write, Pack: k.pack, Builtin: func(name string) ([]byte, error) { return readInstalled(e.Builtin, name) },
	}})
}

// readInstalled reads a file of a game that has been installed, which keeps its one video apart.
func readInstalled(dir, name string) ([]byte, error) {
	id, file, _ := strings.Cut(name, "/")
	game, err := manifest.Read(filepath.Join(dir, id, manifest.Name))
	if err != nil {
		return nil, err
	}
	if path.Ext(file) == ".mkv" && len(game.Disc) > 0 {
		return os.ReadFile(game.Disc[0].Video)
	}
	return os.ReadFile(filepath.Join(game.Described.Folder, file))
}

func (k *kiosk) write(dir string, files []folder.File) error {
	const pieceSize = bus.MaxLine / 2 // base 64 adds a third
	game := strings.TrimPrefix(strings.TrimPrefix(dir, k.hello.Data.Workspace()), "/")
	for _, f := range files {
		k.link.Send(bus.Report{Work: &bus.Work{Name: f.Name, Gone: f.Gone}})
		for piece := range slices.Chunk(f.Data, pieceSize) {
			k.link.Send(bus.Report{Work: &bus.Work{Name: f.Name, Data: piece}})
		}
	}
	k.link.Send(bus.Report{Work: &bus.Work{Game: game, Last: true}})
	if failure, answered := <-k.link.Saved; !answered {
		return errors.New("the editor was closed")
	} else if failure != "" {
		return errors.New(failure)
	}
	return nil
}

func (k *kiosk) pack(ctx context.Context, dir string) (string, error) {
	work, err := os.MkdirTemp("", "upright-pack-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work) //nolint:errcheck // it is only a temporary folder
	pack := folder.File{Name: filepath.Base(dir) + library.PackExtension}
	if _, err = project.Pack(ctx, dir, filepath.Join(work, pack.Name)); err == nil {
		pack.Data, err = os.ReadFile(filepath.Join(work, pack.Name))
	}
	if err == nil {
		err = k.write(k.hello.Data.Workspace(), []folder.File{pack})
	}
	return pack.Name + ". The service menu's USB stick page copies it to a stick.", err
}
