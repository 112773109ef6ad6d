package keymap_test

import (
	"testing"

	"github.com/holoplot/go-evdev"

	"upright/input"
	"upright/input/keymap"
)

func TestOnlyAPersonsKeysAreText(t *testing.T) {
	var w keymap.Writer
	for i, step := range []struct {
		code         evdev.EvCode
		wanted, text bool
	}{
		{evdev.KEY_5, true, false}, // as yet it may be a coin
		{evdev.KEY_ENTER, true, false},
		{evdev.KEY_5, true, true},
		{evdev.KEY_DOWN, true, false},
		{evdev.KEY_5, false, false},
		{evdev.KEY_9, true, true},
		{evdev.KEY_F2, true, false},
		{evdev.KEY_9, true, false}, // the service switch again
		{evdev.KEY_0, true, true},
	} {
		w.Wrote(input.Keystroke(uint16(step.code), true), step.wanted)
		// A key that opens a keypad does not also type in it.
		pressed, typed := w.Wrote(input.Edge(keymap.Default()[step.code], true), true), w.Wrote(input.Event{Kind: input.Type}, true)
		w.Wrote(input.Keystroke(uint16(step.code), false), true)
		if shot := w.Wrote(input.Edge(input.Trigger.Of(1), true), true); pressed != step.text || typed != step.text || shot {
			t.Errorf("step %d: the press is %v, the text %v and a later shot %v; want %v", i, pressed, typed, shot, step.text)
		}
	}
}
