package operator

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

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

// packItems offers to copy each of the editor's packs to a stick.
func (m *Menu) packItems(s *sticks.Stick) (items []page.Item) {
	_, packs := m.workspace()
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
