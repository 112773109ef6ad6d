package screen

import (
	"context"

	"upright/games/editor/desk"
	"upright/games/editor/session"
	"upright/games/editor/widget"
)

func (s *Screen) addActions() {
	sound := func() bool { return s.Problems == nil }
	s.Actions = append(s.Actions,
		desk.Action{Name: "Commands", Key: "Ctrl+K", Help: "Lists every command, with its key.", Do: s.listCommands},
		desk.Action{Name: "Undo", Key: "Ctrl+Z", Help: "Takes back the last change.", When: func() bool { return s.Undo != "" }, Do: func() { s.Do("Undoing", session.Undo{}, nil) }},
		desk.Action{Name: "Redo", Key: "Ctrl+Y", Help: "Makes again what was undone.", When: func() bool { return s.Redo != "" }, Do: func() { s.Do("Redoing", session.Redo{}, nil) }},
		desk.Action{Name: "Save", Key: "Ctrl+S", Help: "There is no need: each change is saved as it is made.", Do: func() { s.Say("Each change is saved as it is made, in " + s.Dir) }},
		desk.Action{Name: "Play from here", Key: "F5", Help: "Plays this room or scene, from the playhead.", When: sound, Do: func() { s.play(Play{Frame: new(s.Deck.Frame)}, false, s.fail) }},
		desk.Action{Name: "Play from the title", Key: "Shift+F5", Help: "Plays the whole game, in free play.", When: sound, Do: func() { s.play(Play{Title: true}, false, s.fail) }},
		desk.Action{Name: "Export", Key: "Ctrl+E", Help: "Packs the game as one file, to install.", When: sound, Do: func() { s.Do("Packing", session.Export{}, nil) }},
		desk.Action{Name: "Problems", Key: "F8", Help: "Lists what is wrong, and goes to it.", Do: s.listProblems},
		desk.Action{Name: "Next part", Key: "Tab", Help: "Moves the keyboard on: list, picture, timeline, form.", Do: func() { s.Focus = (s.Focus + 1) % desk.Focuses }},
		desk.Action{Name: "Part before", Key: "Shift+Tab", Help: "Moves the keyboard back.", Do: func() { s.Focus = (s.Focus + desk.Focuses - 1) % desk.Focuses }},
		desk.Action{Name: "Open another game", Key: "Ctrl+O", Help: "Goes back to the chooser.", Do: func() {
			s.Later("Closing", func(context.Context) func() { return s.showChooser })
		}},
		desk.Action{Name: "Leave the editor", Key: "Ctrl+Q", Help: "Everything is saved.", Do: func() { s.left = true }},
	)
}

func (s *Screen) fail(err error) { s.Fail(err) }

func (s *Screen) listCommands() {
	popup := widget.Popup{Title: "Commands"}
	for _, a := range s.Actions {
		if a.Ready() && a.Name != "Commands" {
			popup.Options = append(popup.Options, widget.Option{Name: a.Name, Help: a.Help, Note: a.Key, Do: a.Do})
		}
	}
	s.Ask(popup)
}

func (s *Screen) listProblems() {
	popup := widget.Popup{Title: "Problems"}
	for _, p := range s.Problems {
		popup.Options = append(popup.Options, widget.Option{Name: p.Message, Help: p.Remedy, Note: p.String(), Do: func() {
			path, place := s.Root.Locate(p.Pos).Path(), s.Line.Place
			for _, other := range s.Places {
				if path.Within(other.Path) {
					place = other.Path
				}
			}
			s.Go(place, func() { s.panel.Reveal(path) })
		}})
	}
	if popup.Options == nil {
		s.Say("There are no problems.")
	} else {
		s.Ask(popup)
	}
}
