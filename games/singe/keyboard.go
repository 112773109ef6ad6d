package singe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holoplot/go-evdev"

	"upright/games/lua"
	"upright/input"
)

// Scripts know keys by SDL's numbers. A scancode is the key's USB usage.
const (
	firstScancode  = 4
	firstModifier  = 224
	scancodeCount  = 512
	escapeScancode = 41
	deleteScancode = 76
)

// characters is what the keys from firstScancode on stand for.
const characters = "abcdefghijklmnopqrstuvwxyz1234567890\r\x1b\b\t -=[]\\#;'`,./"

// shifted is what the same keys type with Shift.
const shifted = "ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*()\n\x1b\b\t _+{}|#:\"~<>?"

var keysByScancode = []evdev.EvCode{
	firstScancode: evdev.KEY_A, evdev.KEY_B, evdev.KEY_C, evdev.KEY_D, evdev.KEY_E, evdev.KEY_F, evdev.KEY_G, evdev.KEY_H, evdev.KEY_I,
	evdev.KEY_J, evdev.KEY_K, evdev.KEY_L, evdev.KEY_M, evdev.KEY_N, evdev.KEY_O, evdev.KEY_P, evdev.KEY_Q, evdev.KEY_R,
	evdev.KEY_S, evdev.KEY_T, evdev.KEY_U, evdev.KEY_V, evdev.KEY_W, evdev.KEY_X, evdev.KEY_Y, evdev.KEY_Z,
	evdev.KEY_1, evdev.KEY_2, evdev.KEY_3, evdev.KEY_4, evdev.KEY_5, evdev.KEY_6, evdev.KEY_7, evdev.KEY_8, evdev.KEY_9, evdev.KEY_0,
	evdev.KEY_ENTER, evdev.KEY_ESC, evdev.KEY_BACKSPACE, evdev.KEY_TAB, evdev.KEY_SPACE, evdev.KEY_MINUS, evdev.KEY_EQUAL,
	evdev.KEY_LEFTBRACE, evdev.KEY_RIGHTBRACE, evdev.KEY_BACKSLASH, evdev.KEY_102ND, evdev.KEY_SEMICOLON, evdev.KEY_APOSTROPHE,
	evdev.KEY_GRAVE, evdev.KEY_COMMA, evdev.KEY_DOT, evdev.KEY_SLASH, evdev.KEY_CAPSLOCK,
	evdev.KEY_F1, evdev.KEY_F2, evdev.KEY_F3, evdev.KEY_F4, evdev.KEY_F5, evdev.KEY_F6,
	evdev.KEY_F7, evdev.KEY_F8, evdev.KEY_F9, evdev.KEY_F10, evdev.KEY_F11, evdev.KEY_F12,
	evdev.KEY_SYSRQ, evdev.KEY_SCROLLLOCK, evdev.KEY_PAUSE, evdev.KEY_INSERT, evdev.KEY_HOME, evdev.KEY_PAGEUP,
	evdev.KEY_DELETE, evdev.KEY_END, evdev.KEY_PAGEDOWN, evdev.KEY_RIGHT, evdev.KEY_LEFT, evdev.KEY_DOWN, evdev.KEY_UP,
	evdev.KEY_NUMLOCK, evdev.KEY_KPSLASH, evdev.KEY_KPASTERISK, evdev.KEY_KPMINUS, evdev.KEY_KPPLUS, evdev.KEY_KPENTER,
	evdev.KEY_KP1, evdev.KEY_KP2, evdev.KEY_KP3, evdev.KEY_KP4, evdev.KEY_KP5, evdev.KEY_KP6, evdev.KEY_KP7, evdev.KEY_KP8, evdev.KEY_KP9,
	evdev.KEY_KP0, evdev.KEY_KPDOT,
	firstModifier: evdev.KEY_LEFTCTRL, evdev.KEY_LEFTSHIFT, evdev.KEY_LEFTALT, evdev.KEY_LEFTMETA,
	evdev.KEY_RIGHTCTRL, evdev.KEY_RIGHTSHIFT, evdev.KEY_RIGHTALT, evdev.KEY_RIGHTMETA,
}

// modifierBits is SDL's mask for each key from firstModifier on.
var modifierBits = []int{0x40, 0x1, 0x100, 0x400, 0x80, 0x2, 0x200, 0x800}

// rawCode is the low byte of a key's SDL keycode, which is what raw mode sends.
func rawCode(scancode int) int {
	switch at := scancode - firstScancode; {
	case at < len(characters):
		return int(characters[at])
	case scancode == deleteScancode:
		return 127
	}
	return scancode
}

type keyboardState struct {
	// raw sends every key to the script, in place of the switches that some keys are.
	raw  bool
	down [scancodeCount]bool
	// lastDown and lastUp are scancodes.
	lastDown, lastUp int
	// echoing says that the event before was a key, so that a switch or text now only repeats it.
	echoing bool
}

// maxTyped is more than anyone types while a script is busy.
const maxTyped = 4096

// queue gives the events that the script should have for one that arrived.
func (k *keyboardState) queue(waiting []input.Event, e input.Event) []input.Event {
	isSwitch := e.Kind == input.Press || e.Kind == input.Release
	echo := k.echoing && (isSwitch || e.Kind == input.Type)
	k.echoing = e.Kind == input.Key || echo && isSwitch && e.Kind == input.Press && e.Switch.Control != input.Trigger
	switch {
	case k.raw && echo && e.Switch.Control != input.Trigger:
		return waiting
	case e.Kind != input.Type:
		return append(waiting, e)
	}
	for _, char := range e.Text {
		if at := max(strings.IndexRune(characters, char), strings.IndexRune(shifted, char)); k.raw && at >= 0 && len(waiting) < 2*maxTyped {
			code := uint16(keysByScancode[firstScancode+at])
			waiting = append(waiting, input.Keystroke(code, true), input.Keystroke(code, false))
		}
	}
	return waiting
}

func (g *Game) keystroke(e input.Event) error {
	k, scancode := &g.controls.keyboard, slices.Index(keysByScancode, evdev.EvCode(e.Code))
	if scancode < firstScancode {
		return nil
	}
	if k.down[scancode] = e.Down; e.Down {
		k.lastDown = scancode
	} else {
		k.lastUp = scancode
	}
	if !k.raw || scancode == escapeScancode {
		return nil
	}
	return g.key(rawCode(scancode), panel, e.Down)
}

func (g *Game) defineKeyboard() {
	k := &g.controls.keyboard
	g.setter("keyboardSetMode", "n", func(c *lua.Call) { k.raw = c.Arg(0).Int() == 1 })
	g.getter("keyboardGetMode", func() lua.Value {
		if k.raw {
			return lua.Num(1)
		}
		return lua.Num(0)
	})
	g.action("keyboardCatchQuit", func() {}) // the exit switch is the cabinet's, whatever a title asks
	g.strict("keyboardIsDown", "n", func(c *lua.Call) error {
		scancode := c.Arg(0).Int()
		if scancode < 0 || scancode >= scancodeCount {
			return fmt.Errorf("there is no scancode %d", scancode)
		}
		c.Return(lua.Bool(k.down[scancode]))
		return nil
	})
	for name, scancode := range map[string]*int{"keyboardGetLastDown": &k.lastDown, "keyboardGetLastUp": &k.lastUp} {
		g.getter(name, func() lua.Value {
			defer func() { k.lastDown, k.lastUp = 0, 0 }()
			return lua.Num(*scancode)
		})
	}
	g.getter("keyboardGetModifiers", func() lua.Value {
		mask := 0
		for i, bit := range modifierBits {
			if k.down[firstModifier+i] {
				mask |= bit
			}
		}
		return lua.Num(mask)
	})
}
