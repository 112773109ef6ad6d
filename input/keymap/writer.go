package keymap

import (
	"github.com/holoplot/go-evdev"

	"upright/input"
)

var panelKeys = Default()

// Writer tells a person who types on a keyboard from a panel whose encoder sends the same keys.
// It follows one device. The zero value is ready.
type Writer struct {
	// person is set by a key that no panel has, such as Enter. The test switch clears it, so that
	// an encoder with a spare key is still worked with two buttons.
	person bool
	// writing means that the latest keystroke was text.
	writing bool
}

// Wrote takes each of the device's events, and whether text is wanted now.
// It reports whether the event is text, or the press of a switch that only shares its key with text.
func (w *Writer) Wrote(e input.Event, wanted bool) bool {
	switch {
	case e.Kind == input.Key:
		code := evdev.EvCode(e.Code)
		_, onPanel := panelKeys[code]
		text := new(Typist).Key(code, e.Down)
		w.person = w.person || !onPanel
		w.writing = wanted && w.person && text != "" && text != "\n"
		return false
	case e.Pressed(input.Test) && !w.writing:
		w.person = false
	}
	return w.writing && (e.Kind == input.Press || e.Kind == input.Type)
}
