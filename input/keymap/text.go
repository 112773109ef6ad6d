package keymap

import (
	"unicode"

	"github.com/holoplot/go-evdev"
)

// rows are the runs of consecutive key codes on a US keyboard.
var rows = []struct {
	first          evdev.EvCode
	plain, shifted string
}{
	{evdev.KEY_1, "1234567890-=\b\t", "!@#$%^&*()_+\b\t"},
	{evdev.KEY_Q, "qwertyuiop[]\n", "QWERTYUIOP{}\n"},
	{evdev.KEY_A, "asdfghjkl;'`", "ASDFGHJKL:\"~"},
	{evdev.KEY_BACKSLASH, `\zxcvbnm,./`, "|ZXCVBNM<>?"},
	{evdev.KEY_SPACE, " ", " "},
	{evdev.KEY_KP7, "789-456+1230.", "789-456+1230."},
	{evdev.KEY_KPENTER, "\n", "\n"},
}

// Typist turns a US keyboard's keys into text. Enter is "\n" and Backspace
// is "\b". The zero value is ready.
type Typist struct {
	shifts, commands uint8 // one bit for each modifier that is held
	capsLock         bool
}

// Key takes a key going down or up and gives the text that it types, if any.
func (t *Typist) Key(code evdev.EvCode, down bool) string {
	switch code {
	case evdev.KEY_LEFTSHIFT:
		setBit(&t.shifts, 1, down)
	case evdev.KEY_RIGHTSHIFT:
		setBit(&t.shifts, 2, down)
	case evdev.KEY_LEFTCTRL:
		setBit(&t.commands, 1, down)
	case evdev.KEY_RIGHTCTRL:
		setBit(&t.commands, 2, down)
	case evdev.KEY_LEFTALT:
		setBit(&t.commands, 4, down)
	case evdev.KEY_CAPSLOCK:
		t.capsLock = t.capsLock != down
	}
	if !down || t.commands != 0 {
		return ""
	}
	for _, row := range rows {
		i := int(code) - int(row.first)
		if i < 0 || i >= len(row.plain) {
			continue
		}
		if (t.shifts != 0) != (t.capsLock && unicode.IsLetter(rune(row.plain[i]))) {
			return row.shifted[i : i+1]
		}
		return row.plain[i : i+1]
	}
	return ""
}

func setBit(bits *uint8, bit uint8, on bool) {
	*bits &^= bit
	if on {
		*bits |= bit
	}
}
