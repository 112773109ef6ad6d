package core

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/games/editor/folder"
)

// editor is what the core holds for a kiosk that shows the editor.
type editor struct {
	// files is the change that is still arriving, and size its bytes so far.
	files []folder.File
	size  int
	// turn lets one change be written at a time, however the kiosk behaves.
	turn chan struct{}
}

// followEditor replaces a kiosk that has shown the editor, since that plays games, before it shows the service menu again.
func (c *core) followEditor() {
	editing := c.menu.Editing()
	c.wantsText.Store(editing || c.menu.AtKeypad())
	switch k := c.kiosk; {
	case k == nil:
	case editing && k.editor == nil:
		k.editor, k.ranGame = &editor{turn: make(chan struct{}, 1)}, true
	case !editing && k.editor != nil:
		c.machine.Board.Playing("")
		c.restartKiosk()
	}
}

// saveWork takes one piece of a change to the workspace. After the last, it writes them all off the core's goroutine.
func (c *core) saveWork(piece bus.Work) {
	k := c.kiosk
	answer := func(err error) {
		saved := bus.Order{Saved: new("")}
		if err != nil {
			*saved.Saved = err.Error()
		}
		k.orders.Add(saved)
	}
	e := k.editor
	if e == nil {
		answer(errors.New("the editor is not open"))
		return
	}
	e.add(piece)
	if !piece.Last {
		return
	}
	files, size := e.files, e.size
	e.files, e.size = nil, 0
	switch {
	case size > bus.MaxWork:
		answer(fmt.Errorf("a change on a cabinet must be within the limit of %d MiB", bus.MaxWork>>20))
	case piece.Game != "" && (folder.CheckName(piece.Game) != nil || strings.Contains(piece.Game, "/")):
		answer(fmt.Errorf("%q is not a game of the workspace", piece.Game))
	case len(e.turn) > 0:
		answer(errors.New("the last change is still being saved"))
	default:
		e.turn <- struct{}{}
		go func() {
			err := storage.CheckRoom(string(c.Data), uint64(size))
			if err == nil {
				err = folder.Write(filepath.Join(c.Data.Workspace(), piece.Game), files)
			}
			<-e.turn
			answer(err)
		}()
	}
}

func (e *editor) add(piece bus.Work) {
	const perFile = 4096 // so that empty files count too
	if e.size += len(piece.Data) + len(piece.Name) + perFile; e.size > bus.MaxWork || piece.Name == "" {
		return
	}
	if len(e.files) == 0 || e.files[len(e.files)-1].Name != piece.Name {
		e.files = append(e.files, folder.File{Name: piece.Name, Gone: piece.Gone})
	}
	last := &e.files[len(e.files)-1]
	last.Data = append(last.Data, piece.Data...)
}
