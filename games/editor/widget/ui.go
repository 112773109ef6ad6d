// Package widget is the editor's buttons, lists and fields. Each is drawn and
// worked in one call, and the whole screen is gone through once for each event.
package widget

import (
	"math"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/holoplot/go-evdev"

	"upright/input"
	"upright/runtime/draw"
	"upright/runtime/ui"
	"upright/runtime/view"
)

// Rect is in units.
type Rect = view.Rect

// The editor's colours, from the cabinet's.
var (
	Back   = ui.Night
	Panel  = draw.Mix(ui.Night, ui.Dusk, 0.55)
	Raised = draw.Mix(ui.Dusk, ui.Slate, 0.3)
	Edge   = draw.Mix(ui.Dusk, ui.Slate, 0.65)
	Ink    = draw.Mix(ui.Mist, ui.White, 0.7)
	Dim    = draw.Mix(ui.Slate, ui.Mist, 0.62)
	Accent = ui.Cyan
	Chosen = draw.Mix(ui.Dusk, ui.Cyan, 0.26)
)

// RowHeight is that of a row of a list or a form.
const RowHeight = 22

// Event is what has just happened. Whatever acts on a key clears it.
type Event struct {
	// Key is a chord such as Ctrl+Z, and Typed what it types.
	Key, Typed string
	// These are of the left button, and RightPressed of the right.
	Pressed, Double, RightPressed bool
	Wheel                         float64
}

// Spot is something with a label that can be clicked.
type Spot struct {
	Label string
	Rect
}

// UI is the pen, the mouse and the keyboard.
type UI struct {
	ui.Pen
	Event
	// X and Y are the pointer's place.
	X, Y                     float64
	Down, Right, Ctrl, Shift bool
	// Covered says that a pop-up is over what is being drawn, which then takes no input.
	Covered bool
	Tick    int
	// Hint is help for whatever the pointer is over.
	Hint  string
	Spots []Spot

	keyboard
	clipboard string
	lastPress struct {
		tick int
		x, y float64
	}
}

// Hear takes one event, and reports whether the screen should now be gone through.
func (u *UI) Hear(e input.Event) bool {
	const doubleTicks, doubleReach = 24, 5
	u.Event = Event{}
	switch mouse := e.Kind == input.Press || e.Kind == input.Release; {
	case e.Kind == input.Key:
		u.hearKey(evdev.EvCode(e.Code), e.Down)
		return u.Key != ""
	case e.Kind == input.Type && len(u.held) == 0: // or its key has typed it
		if u.Typed = e.Text; e.Text == "\n" {
			u.Key, u.Typed = "Enter", ""
		}
	case e.Kind == input.Aim:
		u.X, u.Y = e.X*u.W, e.Y*u.H
		return u.Down || u.Right
	case e.Kind == input.Wheel:
		u.Wheel = e.Value
	case mouse && e.Switch.Control == input.Trigger:
		u.Down, u.Pressed = e.Kind == input.Press, e.Kind == input.Press
		if last := &u.lastPress; u.Pressed {
			u.Double = last.tick > 0 && u.Tick-last.tick < doubleTicks && math.Hypot(u.X-last.x, u.Y-last.y) < doubleReach
			last.tick, last.x, last.y = max(1, u.Tick), u.X, u.Y
		}
	case mouse && e.Switch.Control == input.Reload:
		u.Right, u.RightPressed = e.Kind == input.Press, e.Kind == input.Press
	default:
		return false
	}
	return true
}

// Begin starts a pass over the screen.
func (u *UI) Begin(p ui.Pen) { u.Pen, u.Hint, u.Spots = p, "", u.Spots[:0] }

// Over reports whether the pointer is within r.
func (u *UI) Over(r Rect) bool { return !u.Covered && r.Contains(u.X, u.Y) }

// Clicked reports a press within r, which then has a label that a script can find it by.
func (u *UI) Clicked(r Rect, label string) bool {
	if !u.Covered && label != "" {
		u.Spots = append(u.Spots, Spot{label, r})
	}
	clicked := u.Pressed && u.Over(r)
	u.Pressed = u.Pressed && !clicked
	return clicked
}

// Takes reports whether a key is the one just pressed, and if so clears it.
func (u *UI) Takes(key string) bool {
	taken := !u.Covered && key != "" && u.Key == key
	if taken {
		u.Key, u.Typed = "", ""
	}
	return taken
}

// Plain gives the usual lettering in a colour.
func Plain(c draw.Color) ui.Style { return ui.Style{Size: 14, Color: c} }

// Strong is Plain, but bold.
func Strong(c draw.Color) ui.Style { return ui.Style{Font: ui.Bold, Size: 14, Color: c} }

// Small is for help and measures.
func Small(c draw.Color) ui.Style { return ui.Style{Size: 12, Color: c} }

// Heading is for the names of panels.
func Heading(c draw.Color) ui.Style {
	return ui.Style{Font: ui.Headline, Size: 19, Color: c, Spacing: 1}
}

// Label draws one line within r, cut short if it must be, and gives its width.
func (u *UI) Label(r Rect, s ui.Style, text string) float64 {
	most := 4 * int(max(0, r.W)/s.Size*4)
	cut := len(text) > most
	if text = text[:min(len(text), most)]; cut || u.Width(s, text) > r.W {
		fits := sort.Search(len(text)+1, func(n int) bool { return u.Width(s, text[:n]+"…") > r.W }) - 1
		for fits > 0 && fits < len(text) && !utf8.RuneStart(text[fits]) {
			fits--
		}
		if fits <= 0 {
			return 0
		}
		text = text[:fits] + "…"
	}
	return u.Text(r.X+r.W*float64(s.Align), r.Y+r.H/2, s, text)
}

// Look is how a button stands.
type Look int

// The looks.
const (
	Usual Look = iota
	Lit
	Off
	// Main is the button that most matters on its screen.
	Main
)

// LitIf gives Lit or Usual.
func LitIf(lit bool) Look {
	if lit {
		return Lit
	}
	return Usual
}

// Button reports a click. A script finds it by its label, up to any colon.
func (u *UI) Button(r Rect, label, hint string, look Look) bool {
	fill, style := Raised, Plain(Ink)
	switch look {
	case Lit:
		fill, style = Chosen, Plain(ui.White)
	case Off:
		fill, style = draw.Mix(Panel, Raised, 0.4), Plain(ui.Slate)
	case Main:
		fill, style = Accent, Strong(ui.Night)
	}
	if u.Over(r) {
		if u.Hint = hint; look != Off {
			fill = draw.Mix(fill, ui.White, 0.14)
		}
	}
	if u.Fill(r, fill); look == Lit {
		u.Fill(Rect{X: r.X, Y: r.Y + r.H - 2, W: r.W, H: 2}, Accent)
	}
	style.Align = ui.Centre
	u.Label(r.Inset(2), style, label)
	name, _, _ := strings.Cut(label, ":")
	return look != Off && u.Clicked(r, name)
}

// Bar lays things out from left to right.
type Bar struct {
	*UI
	Rest Rect
}

// Next takes some width, and gives its place.
func (b *Bar) Next(width float64) Rect {
	r := Rect{X: b.Rest.X, Y: b.Rest.Y, W: width, H: b.Rest.H}
	b.Rest.X, b.Rest.W = b.Rest.X+width+3, b.Rest.W-width-3
	return r
}

// Push adds a button as wide as its label, if there is room.
func (b *Bar) Push(label, hint string, look Look) bool {
	width := b.Width(Strong(Ink), label) + 14
	return width <= b.Rest.W && b.Button(b.Next(width), label, hint, look)
}

// Last is the place of a drop-down for the button that was just pushed.
func (b *Bar) Last() Rect { return Rect{X: b.X - 20, Y: b.Rest.Y, W: 40, H: b.Rest.H} }

// Line draws from one point to another.
func (u *UI) Line(a, b draw.Point, width float64, c draw.Color) {
	u.Polygon(draw.Line(a, b, width), c)
}

// Diamond marks a key.
func (u *UI) Diamond(x, y, reach float64, c draw.Color) {
	u.Polygon([4]draw.Point{{X: x, Y: y - reach}, {X: x + reach, Y: y}, {X: x, Y: y + reach}, {X: x - reach, Y: y}}, c)
}

// Arrow points down, or else to the right.
func (u *UI) Arrow(x, y float64, down bool, c draw.Color) {
	corners := [4]draw.Point{{X: x - 2, Y: y - 4}, {X: x + 3, Y: y}, {X: x - 2, Y: y + 4}, {X: x - 2, Y: y + 4}}
	if down {
		corners = [4]draw.Point{{X: x - 4, Y: y - 2}, {X: x + 4, Y: y - 2}, {X: x, Y: y + 3}, {X: x, Y: y + 3}}
	}
	u.Polygon(corners, c)
}

// Pointer draws the mouse's arrow.
func (u *UI) Pointer(x, y float64) {
	for _, layer := range [...]struct {
		x, y, size float64
		colour     draw.Color
	}{{x - 1, y - 2.2, 1.3, ui.Night}, {x, y, 1, ui.White}} {
		at := func(dx, dy float64) draw.Point {
			return draw.Point{X: layer.x + dx*layer.size, Y: layer.y + dy*layer.size}
		}
		u.Polygon([4]draw.Point{at(0, 0), at(11, 11), at(4.5, 11), at(0, 15.5)}, layer.colour)
	}
}

// Cut takes a strip from the top of r, or with a negative height from its bottom.
func Cut(r *Rect, height float64) Rect {
	strip := Rect{X: r.X, Y: r.Y, W: r.W, H: math.Abs(height)}
	if r.H -= strip.H; height < 0 {
		strip.Y = r.Y + r.H
	} else {
		r.Y += height
	}
	return strip
}

// Side is Cut from the left, or with a negative width from the right.
func Side(r *Rect, width float64) Rect {
	strip := Rect{X: r.X, Y: r.Y, W: math.Abs(width), H: r.H}
	if r.W -= strip.W; width < 0 {
		strip.X = r.X + r.W
	} else {
		r.X += width
	}
	return strip
}

// Pad moves the left and right sides inward.
func Pad(r Rect, by float64) Rect { return Rect{X: r.X + by, Y: r.Y, W: r.W - 2*by, H: r.H} }
