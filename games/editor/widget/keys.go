package widget

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holoplot/go-evdev"

	"upright/input"
	"upright/input/keymap"
)

// keyNames has the keys that are not called by what they type.
var keyNames = map[evdev.EvCode]string{
	evdev.KEY_ESC: "Esc", evdev.KEY_ENTER: "Enter", evdev.KEY_KPENTER: "Enter", evdev.KEY_TAB: "Tab", evdev.KEY_SPACE: "Space",
	evdev.KEY_BACKSPACE: "Backspace", evdev.KEY_DELETE: "Delete", evdev.KEY_HOME: "Home", evdev.KEY_END: "End",
	evdev.KEY_PAGEUP: "PageUp", evdev.KEY_PAGEDOWN: "PageDown", evdev.KEY_F1: "F1", evdev.KEY_F5: "F5", evdev.KEY_F8: "F8",
	evdev.KEY_UP: "Up", evdev.KEY_DOWN: "Down", evdev.KEY_LEFT: "Left", evdev.KEY_RIGHT: "Right",
}

var modifiers = []struct {
	name        string
	left, right evdev.EvCode
}{{"Ctrl", evdev.KEY_LEFTCTRL, evdev.KEY_RIGHTCTRL}, {"Alt", evdev.KEY_LEFTALT, evdev.KEY_RIGHTALT}, {"Shift", evdev.KEY_LEFTSHIFT, evdev.KEY_RIGHTSHIFT}}

func nameOf(code evdev.EvCode) string {
	if name := keyNames[code]; name != "" {
		return name
	}
	return strings.ToUpper(new(keymap.Typist).Key(code, true))
}

// Strokes gives the events of pressing a chord such as Ctrl+Shift+Z, and then those of letting go, as a keyboard sends them.
func Strokes(chord string) (down, up []input.Event, err error) {
	var codes []evdev.EvCode
	for _, m := range modifiers {
		if rest, held := strings.CutPrefix(chord, m.name+"+"); held {
			chord, codes = rest, append(codes, m.left)
		} else if chord == m.name {
			chord, codes = "", append(codes, m.left)
		}
	}
	for code := evdev.EvCode(1); chord != "" && code <= evdev.KEY_DELETE; code++ {
		if strings.EqualFold(nameOf(code), chord) {
			chord, codes = "", append(codes, code)
		}
	}
	if chord != "" || codes == nil {
		return nil, nil, fmt.Errorf("there is no key called %q; write it as in Ctrl+Alt+Shift+Z, Enter or PageUp", chord)
	}
	switches := keymap.Default()
	for _, code := range codes {
		down, up = append(down, input.Keystroke(uint16(code), true)), slices.Insert(up, 0, input.Keystroke(uint16(code), false))
		if s, mapped := switches[code]; mapped {
			down, up = append(down, input.Edge(s, true)), slices.Insert(up, 1, input.Edge(s, false))
		}
	}
	return down, up, nil
}

// A held key repeats after so many ticks, and then every so many.
const repeatAfter, repeatEvery = 24, 2

// repeating lists the keys that do.
var repeating = []string{"Up", "Down", "Left", "Right", "PageUp", "PageDown", "Backspace", ",", ".", "[", "]"}

type keyboard struct {
	held   map[evdev.EvCode]bool
	typist keymap.Typist
	// last is the key that may repeat, and since the tick at which it went down.
	last     evdev.EvCode
	lastText string
	since    int
}

func (k *keyboard) holds(modifier int) bool {
	return k.held[modifiers[modifier].left] || k.held[modifiers[modifier].right]
}

func (k *keyboard) chord(code evdev.EvCode) (chord string) {
	if nameOf(code) == "" {
		return ""
	}
	for i, m := range modifiers {
		if k.holds(i) {
			chord += m.name + "+"
		}
	}
	return chord + nameOf(code)
}

func (u *UI) hearKey(code evdev.EvCode, down bool) {
	k := &u.keyboard
	if k.held == nil {
		k.held = map[evdev.EvCode]bool{}
	}
	text := k.typist.Key(code, down)
	if k.held[code] = true; !down {
		delete(k.held, code)
	} else {
		u.Key, u.Typed = k.chord(code), strings.Trim(text, "\n\t\b")
		k.last, k.lastText, k.since = code, u.Typed, u.Tick
	}
	u.Ctrl, u.Shift = k.holds(0), k.holds(2)
}

// Repeat presses a held key again if that is due, and reports whether it was.
func (u *UI) Repeat() bool {
	k := &u.keyboard
	held := u.Tick - k.since
	if !k.held[k.last] || held < repeatAfter || held%repeatEvery != 0 || !slices.Contains(repeating, nameOf(k.last)) {
		return false
	}
	u.Key, u.Typed = k.chord(k.last), k.lastText
	return true
}
