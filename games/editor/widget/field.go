package widget

import (
	"slices"
	"strings"
	"unicode"

	"upright/runtime/draw"
	"upright/runtime/ui"
)

// Field is one line of text, with a caret and a selection.
type Field struct {
	letters []rune
	// The selection lies between caret and anchor. first is the first letter in view.
	caret, anchor, first int
	dragging             bool
}

// mostLetters is far more than fits on a line.
const mostLetters = 1 << 16

// Set replaces the text, and selects it all.
func (f *Field) Set(text string) {
	*f = Field{letters: []rune(text)}
	f.caret = len(f.letters)
}

func (f *Field) String() string { return string(f.letters) }

func (f *Field) selection() (from, to int) { return min(f.caret, f.anchor), max(f.caret, f.anchor) }

func (f *Field) insert(text string) {
	from, to := f.selection()
	added := []rune(strings.Map(func(char rune) rune {
		if unicode.IsControl(char) {
			return -1
		}
		return char
	}, text))
	if len(f.letters)-(to-from)+len(added) <= mostLetters {
		f.letters, f.caret, f.anchor = slices.Replace(f.letters, from, to, added...), from+len(added), from+len(added)
	}
}

// step gives the place one letter or one word away.
func (f *Field) step(way int, word bool) int {
	inWord := func(at int) bool { return unicode.IsLetter(f.letters[at]) || unicode.IsDigit(f.letters[at]) }
	at, met := f.caret, false
	for next := at + min(way, 0); next >= 0 && next < len(f.letters) && (at == f.caret || word && (!met || inWord(next))); next += way {
		at, met = at+way, met || inWord(next)
	}
	return at
}

// Work takes the keys, and reports whether the text changed.
func (f *Field) Work(u *UI) bool {
	before := f.String()
	from, to := f.selection()
	key := strings.Replace(u.Key, "Shift+", "", 1)
	bare, word := strings.CutPrefix(key, "Ctrl+")
	way := map[string]int{"Left": -1, "Backspace": -1, "Right": 1, "Delete": 1, "Home": -mostLetters, "End": mostLetters}[bare]
	switch {
	case u.Covered:
		return false
	case bare == "Backspace" || bare == "Delete":
		if from == to {
			f.caret = f.step(way, word)
		}
		f.insert("")
	case way != 0:
		f.move(way, word, u.Shift)
	case key == "Ctrl+A":
		f.anchor, f.caret = 0, len(f.letters)
	case key == "Ctrl+C", key == "Ctrl+X":
		if u.clipboard = string(f.letters[from:to]); key == "Ctrl+X" {
			f.insert("")
		}
	case key == "Ctrl+V":
		f.insert(u.clipboard)
	case u.Typed != "":
		f.insert(u.Typed)
	default:
		return false
	}
	u.Key, u.Typed = "", ""
	return f.String() != before
}

func (f *Field) move(way int, word, selecting bool) {
	from, to := f.selection()
	switch {
	case way < -1 || way > 1:
		f.caret = min(max(way, 0), len(f.letters))
	case from < to && !selecting && way < 0:
		f.caret = from
	case from < to && !selecting:
		f.caret = to
	default:
		f.caret = f.step(way, word)
	}
	if !selecting {
		f.anchor = f.caret
	}
}

// Draw shows the field, and lets the mouse place the caret and select. It reports a click.
func (f *Field) Draw(u *UI, r Rect, placeholder string, focused bool) bool {
	style, inner := Plain(ui.White), Pad(r, 7)
	width := func(to int) float64 { return u.Width(style, string(f.letters[f.first:max(f.first, to)])) }
	for f.first = max(min(f.first, f.caret), f.caret-int(inner.W)); width(f.caret) > inner.W && f.first < f.caret; {
		f.first++
	}
	last := min(len(f.letters), f.first+int(inner.W/3))
	for last > f.first && width(last) > inner.W {
		last--
	}
	clicked := u.Clicked(r, placeholder)
	if f.dragging = clicked || f.dragging && u.Down; f.dragging {
		for f.caret = max(0, f.first-1); f.caret < min(len(f.letters), last+1) && (width(f.caret)+width(f.caret+1))/2 < u.X-inner.X; {
			f.caret++
		}
		if clicked && u.Double {
			f.anchor, f.caret, f.dragging = 0, len(f.letters), false
		} else if clicked && !u.Shift {
			f.anchor = f.caret
		}
	}
	u.Fill(r, Back)
	if u.Outline(r, 1, Edge); focused {
		from, to := f.selection()
		if u.Outline(r, 1, Accent); from < to {
			left := width(min(from, last))
			u.Fill(Rect{X: inner.X + left, Y: r.Y + 4, W: width(min(to, last)) - left, H: r.H - 8}, draw.Fade(Accent, 0.35))
		}
		if ui.Blink(u.Tick - u.since) {
			u.Fill(Rect{X: inner.X + width(min(f.caret, last)), Y: r.Y + 4, W: 1.5, H: r.H - 8}, ui.White)
		}
	}
	if u.Text(inner.X, r.Y+r.H/2, style, string(f.letters[f.first:last])); len(f.letters) == 0 {
		u.Label(Pad(inner, 3), Plain(ui.Slate), placeholder)
	}
	return clicked
}
