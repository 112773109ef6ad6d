package director

import (
	"time"

	"upright/appliance/bus"
	"upright/input"
	"upright/runtime/draw"
	"upright/runtime/view"
)

// Editor is the game editor, which takes the place of the service menu's sheet that asks for it.
type Editor interface {
	Resize(view.Place)
	// Hear takes aim in fractions of that place.
	Hear(input.Event)
	Tick()
	Draw(*draw.List)
	Inspect() (frame int, vars bus.Vars)
	// Left reports that the author wants to go back.
	Left() bool
	Close()
}

// editing gives the editor while it is asked for, and otherwise nil.
func (d *Director) editing() Editor {
	if s := d.service.sheet; s == nil || s.Editor == nil || d.OpenEditor == nil {
		d.closeEditor()
	} else if d.editor == nil {
		d.editor = d.OpenEditor(d.stage, *s.Editor)
	}
	if d.editor != nil {
		d.editor.Resize(d.screen)
	}
	return d.editor
}

func (d *Director) closeEditor() {
	if d.editor != nil {
		d.editor.Close()
		d.editor = nil
	}
}

func (d *Director) tickEditor(e Editor, events []input.Event) {
	if d.stage.Drive.LockStep { // where a tick waits for the editor's work
		d.stage.Busy(d.stage.Settings.Deadline(time.Minute))
	}
	for _, event := range events {
		e.Hear(event)
	}
	if e.Tick(); e.Left() {
		d.link.Send(bus.Report{EditorLeft: true})
	}
}
