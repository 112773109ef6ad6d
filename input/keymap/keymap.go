// Package keymap is the default layout of a keyboard or keyboard encoder, by
// evdev key code. It follows MAME and the I-PAC.
package keymap

import (
	"github.com/holoplot/go-evdev"

	"upright/input"
)

// Default gives the switch that each key works.
func Default() map[evdev.EvCode]input.Switch {
	keys := map[evdev.EvCode]input.Switch{
		evdev.KEY_5: input.Coin1.Of(0),
		evdev.KEY_6: input.Coin2.Of(0),
		// A four-player door's third and fourth slots share the two chutes.
		evdev.KEY_7:   input.Coin1.Of(0),
		evdev.KEY_8:   input.Coin2.Of(0),
		evdev.KEY_9:   input.Service.Of(0),
		evdev.KEY_F2:  input.Test.Of(0),
		evdev.KEY_T:   input.Tilt.Of(0),
		evdev.KEY_P:   input.Pause.Of(0),
		evdev.KEY_ESC: input.Exit.Of(0),
		evdev.KEY_3:   input.Start.Of(3),
		evdev.KEY_4:   input.Start.Of(4),
	}
	// Each panel is up, down, left, right, start, then buttons 1 to 8.
	panels := [][]evdev.EvCode{{
		evdev.KEY_UP, evdev.KEY_DOWN, evdev.KEY_LEFT, evdev.KEY_RIGHT, evdev.KEY_1,
		evdev.KEY_LEFTCTRL, evdev.KEY_LEFTALT, evdev.KEY_SPACE, evdev.KEY_LEFTSHIFT,
		evdev.KEY_Z, evdev.KEY_X, evdev.KEY_C, evdev.KEY_V,
	}, {
		evdev.KEY_R, evdev.KEY_F, evdev.KEY_D, evdev.KEY_G, evdev.KEY_2,
		evdev.KEY_A, evdev.KEY_S, evdev.KEY_Q, evdev.KEY_W,
		evdev.KEY_I, evdev.KEY_K, evdev.KEY_J, evdev.KEY_L,
	}}
	for seat, panel := range panels {
		for i, code := range panel {
			keys[code] = (input.Up + input.Control(i)).Of(input.Player(seat + 1))
		}
	}
	return keys
}
