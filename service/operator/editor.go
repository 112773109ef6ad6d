package operator

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/games/described/engine"
	"upright/games/editor/folder"
	"upright/games/library"
	"upright/input"
	"upright/service/page"
	"upright/service/sheet"
	"upright/service/sticks"
)

// Editing reports whether the kiosk is showing the editor, and so must have the controls.
func (m *Menu) Editing() bool { return m.editing }

// CloseEditor goes back to the page that it was opened from.
func (m *Menu) CloseEditor() {
	if m.editing {
		m.changes++
		m.Pop()
	}
}

func (m *Menu) openEditor() {
	m.editing = true
	m.Push(page.Fixed(page.Page{
		Title: "Editor", Extras: sheet.Extras{Editor: &sheet.Editor{Builtin: m.Builtin}}, Leave: func() { m.editing = false },
		Input: func(e input.Event) {
			if e.Pressed(input.Test) {
				m.CloseEditor()
			}
		},
	}))
}

// workspace lists the editor's games, and the packs that it has made of them.
func (m *Menu) workspace() (games, packs []string) {
	entries, _ := os.ReadDir(m.Data.Workspace()) // there may be none yet
	for _, entry := range entries {
		if name, packed := strings.CutSuffix(entry.Name(), library.PackExtension); packed && entry.Type().IsRegular() {
			packs = append(packs, name)
		} else if entry.IsDir() {
			games = append(games, entry.Name())
		}
	}
	return games, packs
}

func (m *Menu) editorPage() page.Page {
	p := page.Page{Title: "Make a game", Text: "Plug in a keyboard and a mouse. Games that you make stay in this cabinet's workspace.", Items: []page.Item{
		{Label: "Open the editor", Do: always(m.openEditor), Help: "TEST, or Ctrl+Q, comes back here. Export packs a game, and the USB stick page then copies the pack."},
	}}
	games, _ := m.workspace()
	for _, name := range games {
		dir := filepath.Join(m.Data.Workspace(), name)
		p.Items = append(p.Items, m.confirmed("Remove "+name, "It goes from the workspace, with its pack. An installed copy stays.", "It is removed.", func() error {
			return errors.Join(os.RemoveAll(dir), os.RemoveAll(dir+library.PackExtension))
		}))
	}
	return p
}

// mediaEndings are those of the files that a game can use as they are.
var mediaEndings = slices.Concat(engine.PictureEndings, engine.SoundEndings, engine.FontEndings, []string{".glb", ".mkv", ".mp4"})

// copyMedia leaves any file of the same name as it is.
func copyMedia(files []string, dir string) error {
	for _, file := range files {
		name := "media/" + filepath.Base(file)
		info, err := os.Stat(file)
		if _, missing := os.Lstat(filepath.Join(dir, name)); err != nil {
			return err
		} else if missing == nil {
			continue
		}
		if info.Size() > bus.MaxWork {
			return fmt.Errorf("%s is past the limit of %d MiB", filepath.Base(file), bus.MaxWork>>20)
		}
		data, err := os.ReadFile(file)
		if err = errors.Join(err, storage.CheckRoom(dir, uint64(len(data)))); err == nil {
			err = folder.Write(dir, []folder.File{{Name: name, Data: data}})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// editorItems offers to copy each of the editor's packs to a stick, and the stick's media to each of its games.
func (m *Menu) editorItems(s *sticks.Stick) (items []page.Item) {
	games, packs := m.workspace()
	media := s.Contents.Ending(mediaEndings...)
	for _, name := range games {
		const help = "The stick's pictures, sounds, fonts, models and videos go to that game's media folder, for the editor."
		if len(media) > 0 {
			items = append(items, page.Item{Label: "Copy media to " + name, Value: count(len(media), "file"), Help: help, Do: always(func() {
				m.inBackground(s, "Copying", func() error { return copyMedia(media, filepath.Join(m.Data.Workspace(), name)) }, func() { m.Say("They are copied. " + removal(s)) })
			})})
		}
	}
	for _, name := range packs {
		path := filepath.Join(m.Data.Workspace(), name+library.PackExtension)
		items = append(items, m.export(s, "Export the game "+name, "As the editor last packed it. Any cabinet can install it from the stick.", name, library.PackExtension,
			func() func(io.Writer) error {
				return func(w io.Writer) error {
					pack, err := os.Open(path)
					if err != nil {
						return err
					}
					defer pack.Close()
					_, err = io.Copy(w, pack)
					return err
				}
			}))
	}
	return items
}
