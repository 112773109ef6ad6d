package keymap_test

import (
	"testing"

	"github.com/holoplot/go-evdev"

	"upright/input/keymap"
)

func TestTheDefaultsAreMAMEs(t *testing.T) {
	keys := keymap.Default()
	for code, want := range map[evdev.EvCode]string{
		6: "coin1", 7: "coin2", 8: "coin1", 9: "coin2", 2: "p1.start", 3: "p2.start", 4: "p3.start", 5: "p4.start",
		10: "service", 60: "test", 20: "tilt", evdev.KEY_P: "pause", evdev.KEY_ESC: "exit",
		evdev.KEY_UP: "p1.up", evdev.KEY_RIGHT: "p1.right", evdev.KEY_LEFTCTRL: "p1.button1", evdev.KEY_LEFTSHIFT: "p1.button4", evdev.KEY_V: "p1.button8",
		evdev.KEY_R: "p2.up", evdev.KEY_F: "p2.down", evdev.KEY_D: "p2.left", evdev.KEY_G: "p2.right", evdev.KEY_A: "p2.button1", evdev.KEY_L: "p2.button8",
	} {
		if got := keys[code].String(); got != want {
			t.Errorf("key %d is %s, want %s", code, got, want)
		}
	}
}

func TestKeysTypeAsOnAUSKeyboard(t *testing.T) {
	var typist keymap.Typist
	text := ""
	// A negative code is a release.
	for _, code := range []int{
		evdev.KEY_LEFTSHIFT, evdev.KEY_H, -evdev.KEY_H, evdev.KEY_RIGHTSHIFT, -evdev.KEY_LEFTSHIFT, evdev.KEY_1, -evdev.KEY_RIGHTSHIFT,
		evdev.KEY_M, evdev.KEY_SLASH, evdev.KEY_SPACE, evdev.KEY_KPDOT, evdev.KEY_GRAVE, evdev.KEY_F2,
		evdev.KEY_CAPSLOCK, -evdev.KEY_CAPSLOCK, evdev.KEY_P, evdev.KEY_0,
		evdev.KEY_LEFTCTRL, evdev.KEY_C, -evdev.KEY_LEFTCTRL, evdev.KEY_BACKSPACE, evdev.KEY_ENTER,
	} {
		text += typist.Key(evdev.EvCode(max(code, -code)), code > 0)
	}
	if want := "H!m/ .`P0\b\n"; text != want {
		t.Errorf("typed %q, want %q", text, want)
	}
}
