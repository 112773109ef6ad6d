package form

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/image/colornames"

	"upright/games/described/engine"
	"upright/games/editor/desk"
	"upright/games/editor/widget"
	"upright/runtime/draw"
	"upright/runtime/ui"
)

// Draw shows the form, and takes its input.
func (f *Form) Draw(r widget.Rect) {
	u, focused := f.UI, f.Claim(r, desk.OnForm)
	if f.refresh(); focused {
		f.steer()
	}
	u.Fill(r, widget.Panel)
	foot := widget.Cut(&r, -78)
	f.beside = widget.Rect{X: r.X, Y: r.Y, W: r.W, H: 30}
	f.heading(widget.Cut(&r, 32), focused)
	rows := f.rows[1:]
	var clicked func()
	hit, under := 0, r
	f.list.Cursor--
	f.list.Rows(u, r, len(rows), widget.RowHeight, func(i int, at widget.Rect) {
		if i == f.list.Cursor {
			f.beside = at
		}
		if do := f.drawRow(&rows[i], at, i == f.list.Cursor, focused); do != nil {
			hit, under, clicked = i+1, at, do
		}
	})
	if f.list.Cursor++; clicked != nil {
		f.list.Cursor, f.cursor, f.beside = hit, f.rows[hit].path, under
		clicked()
	}
	f.help(foot)
}

func (f *Form) heading(r widget.Rect, focused bool) {
	u, top := f.UI, &f.rows[0]
	u.Fill(r, widget.Raised)
	if f.list.Cursor == 0 && focused {
		u.Row(r, true, true)
	}
	r = r.Inset(4)
	if top.holds() && top.Parent != nil && (top.Type != engine.TypeFields || top.Of != "") {
		if u.Button(widget.Side(&r, -50), "Add", "Adds something to this.", widget.Usual) {
			f.add(top.View)
		}
	}
	title := top.label
	if len(f.Selection) > 1 {
		title += fmt.Sprintf(", and %d more", len(f.Selection)-1)
	}
	u.Label(widget.Pad(r, 6), widget.Heading(ui.White), title)
}

// drawRow gives what a click on it should do, or nil.
func (f *Form) drawRow(r *row, at widget.Rect, chosen, focused bool) (do func()) {
	u, text := f.UI, widget.Pad(at, 4)
	u.Row(at, chosen && focused, true)
	if r.problem != nil {
		u.Fill(at, draw.Fade(ui.Red, 0.22))
	}
	widget.Side(&text, 12*float64(min(r.depth, 10)))
	if arrow := widget.Side(&text, 14); r.holds() && r.Len() > 0 {
		if u.Arrow(arrow.X+6, arrow.Y+arrow.H/2, !r.folded, widget.Dim); u.Clicked(arrow, "") {
			do = func() { f.fold(r) }
		}
	}
	if cross := widget.Side(&text, -18); r.Exists() && (u.Over(at) || chosen && focused) {
		if u.Text(cross.X+4, cross.Y+cross.H/2, widget.Plain(widget.Dim), "×"); u.Clicked(cross, "") {
			do = f.remove
		}
	}
	style := widget.Plain(ui.Mist)
	if r.Word {
		style = widget.Strong(ui.Amber)
	} else if !r.Exists() {
		style.Color = widget.Dim
	}
	value := widget.Side(&text, -min(text.W-70, at.W*0.55))
	if r.holds() {
		text.W += value.W - 60
	}
	u.Label(text, style, r.label)
	f.drawValue(r, value)
	if u.Over(at) {
		u.Hint = r.Help
	}
	if u.Clicked(at, r.label) {
		do = f.open
	}
	return do
}

func (f *Form) drawValue(r *row, at widget.Rect) {
	u := f.UI
	if r.holds() {
		add, note := widget.Small(draw.Fade(widget.Accent, 0.85)), widget.Small(widget.Dim)
		add.Align, note.Align = ui.Right, ui.Right
		if r.Type != engine.TypeFields || len(r.Fields) > r.Len() || r.Of != "" {
			widget.Side(&at, -u.Label(at, add, "+ add")-10)
		}
		u.Label(at, note, r.value)
		return
	}
	box := widget.Rect{X: at.X, Y: at.Y + 2, W: at.W, H: at.H - 4}
	u.Fill(box, draw.Fade(widget.Back, 0.7))
	box = widget.Pad(box, 5)
	if r.Choices != nil || slices.Contains([]engine.ValueType{engine.TypeFlag, engine.TypeName, engine.TypeFile, engine.TypeClip, engine.TypeVar, engine.TypeColour}, r.Type) {
		u.Arrow(widget.Side(&box, -12).X+7, box.Y+box.H/2, true, ui.Slate)
	}
	if swatch := Swatch(r.Text()); r.Type == engine.TypeColour && swatch.A > 0 {
		u.Fill(widget.Side(&box, 18).Inset(3), swatch)
	}
	if r.Exists() {
		u.Label(box, widget.Plain(ui.White), r.value)
	} else {
		u.Label(box, widget.Plain(draw.Mix(ui.Slate, widget.Dim, 0.5)), strings.Trim(r.Default, `"'`))
	}
}

// Swatch gives the colour that some text names, as a sample of it.
func Swatch(text string) draw.Color {
	if channels, err := hex.DecodeString(strings.TrimPrefix(text, "#")); err == nil && len(channels) >= 3 {
		return draw.Color{R: channels[0], G: channels[1], B: channels[2], A: 255}
	}
	return draw.Color(colornames.Map[strings.ToLower(text)])
}

func (f *Form) help(r widget.Rect) {
	u, chosen := f.UI, f.row()
	u.Fill(widget.Cut(&r, 1), widget.Edge)
	text, style := chosen.Help, widget.Small(ui.Mist)
	if p := chosen.problem; p != nil {
		text, style.Color = p.Message+"; "+p.Remedy, draw.Mix(ui.Red, ui.White, 0.5)
	} else if f.list.Cursor == 0 {
		text = cmp.Or(text, "Click a value to change it. A dim one is not given, and shows its default.")
	}
	u.Lines(r.X+10, r.Y+14, 16, style, u.Wrap(style, text, r.W-20, 4))
}
