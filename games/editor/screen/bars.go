package screen

import (
	"fmt"

	"upright/games/editor/widget"
	"upright/runtime/draw"
	"upright/runtime/ui"
	"upright/runtime/view"
)

func (s *Screen) drawTop(r widget.Rect) {
	u := s.UI
	u.FadeDown(r, ui.Dusk, widget.Panel)
	u.Fill(widget.Cut(&r, -1), widget.Edge)
	for i, c := range []draw.Color{ui.Pink, ui.Amber, ui.Cyan} {
		height := 11 + 6*float64(i)
		u.Fill(widget.Rect{X: 12 + 7*float64(i), Y: 31 - height, W: 4, H: height}, c)
	}
	r = r.Inset(7)
	widget.Side(&r, 34)
	title := widget.Heading(ui.White)
	title.Size = 25
	u.Label(widget.Side(&r, min(202, u.W*0.15)), title, s.At("title").Text())
	play := &widget.Bar{UI: u, Rest: widget.Side(&r, -248)}
	bar := &widget.Bar{UI: u, Rest: r}
	for _, p := range s.Places {
		if p.Path == s.Line.Place {
			s.Button(bar, map[bool]string{false: "Room: ", true: "Scene: "}[p.Scene]+p.Name, "Go to a room or scene", widget.Lit)
		}
	}
	bar.Next(8)
	for _, button := range [][2]string{{"Undo", "Undo"}, {"Redo", "Redo"}, {"Footage", "Add footage"}, {"Commands", "Commands"}, {"Games", "Open another game"}} {
		s.Button(bar, button[0], button[1], widget.Usual)
	}
	s.Button(play, "Export", "Export", widget.Usual)
	s.Button(play, "From the title", "Play from the title", widget.Usual)
	s.Button(play, "Play here", "Play from here", widget.Main)
}

func (s *Screen) drawFoot(r widget.Rect) {
	u := s.UI
	u.Fill(r, widget.Back)
	u.Fill(widget.Cut(&r, 1), widget.Edge)
	state, label, colour := widget.Side(&r, 170), "Saved. No problems", ui.Green
	if count := len(s.Problems); count > 0 {
		label, colour = fmt.Sprint("Saved. ", count, map[bool]string{false: " problems", true: " problem"}[count == 1]), ui.Red
	}
	u.Fill(view.Around(state.X+14, state.Y+state.H/2, 3), colour)
	if u.Label(widget.Pad(state, 8+16), widget.Small(ui.Mist), label); u.Clicked(state, "Problems") {
		s.listProblems()
	}
	where := widget.Small(ui.Mist)
	where.Align = ui.Right
	u.Label(widget.Pad(widget.Side(&r, -130), 10), where, s.canvas.Where())
	text, style := u.Hint, widget.Small(widget.Dim)
	switch {
	case s.Message != "" && s.Failed:
		text, style.Color = s.Message, alarm
	case s.Message != "":
		text, style.Color = s.Message, widget.Accent
	case text == "" && s.Problems != nil:
		text, style.Color = s.Problems[0].Error(), alarm
	case text == "":
		text = "Ctrl+K lists every command. Tab moves the keyboard between the list, the picture, the timeline and the form."
	}
	u.Label(r, style, text)
}
