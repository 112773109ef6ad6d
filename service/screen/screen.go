// Package screen draws the service menu's sheets.
package screen

import (
	"fmt"
	"math"
	"strings"

	"upright/input"
	"upright/runtime/draw"
	"upright/runtime/ui"
	"upright/runtime/view"
	"upright/service/sheet"
)

var tones = map[sheet.Tone]draw.Color{sheet.Plain: ui.Cyan, sheet.Good: ui.Green, sheet.Warning: ui.Amber, sheet.Bad: ui.Pink}

// Draw fills a layer with a sheet.
func Draw(kit *ui.Kit, layer *draw.Layer, s *sheet.Sheet) {
	p := kit.Pen(layer)
	if s.Backdrop != "" {
		drawBackdrop(p, s)
		drawMarks(p, layer.Place, s.Marks)
		return
	}
	l := sheet.LayoutFor(p.Rect)
	p.FadeDown(p.Rect, draw.Mix(ui.Night, ui.Dusk, 0.7), ui.Night)
	drawHeader(p, l, s)
	drawPanel(p, l.Panel, s)
	switch {
	case s.Closed != nil:
		drawSwitches(p, l.List, s.Closed)
	case s.KeysAcross > 0:
		drawKeys(p, l, s)
	case s.Notice != "":
		style := ui.Style{Font: ui.Headline, Size: 84, Color: ui.White, Align: ui.Centre, Spacing: 3}
		lines := paragraphs(p, style, s.Notice, l.List.W, 5)
		p.Lines(l.List.X+l.List.W/2, l.List.Y+l.List.H/2-45*float64(len(lines)-1), 90, style, lines)
	default:
		drawRows(p, l, s)
	}
	drawFooter(p, l, s)
	if s.Framed {
		p.Outline(p.Rect, 3, ui.Amber)
	}
}

// DrawVideo puts a wide picture where a sheet's rows would be.
func DrawVideo(kit *ui.Kit, layer *draw.Layer, video draw.Image) {
	p := kit.Pen(layer)
	r := sheet.LayoutFor(p.Rect).List
	width := min(r.W, r.H*16/9)
	r = view.Rect{X: r.X + (r.W-width)/2, Y: r.Y + (r.H-width*9/16)/2, W: width, H: width * 9 / 16}
	p.Cover(video, 16.0/9, r, ui.White)
	p.Outline(r, 2, ui.Cyan)
}

// line draws text that ends with an ellipsis if it is too wide, and gives its width.
func line(p ui.Pen, x, y, width float64, style ui.Style, text string) float64 {
	if p.Width(style, text) > width {
		text = strings.Join(p.Wrap(style, text, width, 1), "")
	}
	return p.Text(x, y, style, text)
}

// paragraphs wraps text, keeping its own line breaks.
func paragraphs(p ui.Pen, style ui.Style, text string, width float64, most int) (lines []string) {
	for paragraph := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		switch {
		case len(lines) >= most:
		case strings.TrimSpace(paragraph) == "":
			lines = append(lines, "")
		default:
			lines = append(lines, p.Wrap(style, paragraph, width, most-len(lines))...)
		}
	}
	return lines
}

func drawHeader(p ui.Pen, l sheet.Layout, s *sheet.Sheet) {
	p.Fill(l.Header, draw.Fade(ui.Night, 0.6))
	p.FadeAcross(view.Rect{Y: l.Header.H - 5, W: p.W, H: 3}, ui.Pink, ui.Cyan)
	p.Emblem(sheet.Margin, 84)
	small := ui.Style{Font: ui.Bold, Size: 17, Color: ui.Mist, Spacing: 2}
	corner := small
	corner.Align, corner.Color = ui.Right, ui.Amber
	room := p.W - 2*sheet.Margin
	taken := line(p, p.W-sheet.Margin, 27, room/3, corner, strings.ToUpper(s.Corner))
	line(p, sheet.Margin, 27, room-taken-24, small, strings.ToUpper(s.Trail))
	title := ui.Style{Font: ui.Headline, Size: 52, Color: ui.White, Lower: draw.Mix(ui.White, ui.Cyan, 0.5), Spacing: 2}
	line(p, sheet.Margin+44, 66, room-44, p.Shrunk(title, s.Title, room-44), s.Title)
}

// drawPanel gives its room first to a message, then to the help, then to the page's own text.
func drawPanel(p ui.Pen, r view.Rect, s *sheet.Sheet) {
	const padding, leading, gap = 22, 27, 26
	p.Fill(r, draw.Fade(ui.Night, 0.65))
	p.Outline(r, 1.5, ui.Slate)
	inner := r.Inset(padding)
	if s.Progress != nil {
		bar := view.Rect{X: inner.X, Y: inner.Y + inner.H - 22, W: inner.W, H: 22}
		p.Bar(bar, *s.Progress, ui.Green)
		inner.H -= 36
	}
	parts := []struct {
		text  string
		style ui.Style
		lines []string
	}{
		{text: s.Text, style: ui.Style{Font: ui.Regular, Size: 21, Color: ui.White}},
		{text: s.Help, style: ui.Style{Font: ui.Regular, Size: 21, Color: draw.Mix(ui.Mist, ui.Cyan, 0.45)}},
		{text: s.Message, style: ui.Style{Font: ui.Bold, Size: 21, Color: tones[s.Tone]}},
	}
	room := inner.H
	for i := len(parts) - 1; i >= 0; i-- {
		if part := &parts[i]; part.text != "" && room >= leading {
			part.lines = paragraphs(p, part.style, part.text, inner.W, int(room/leading))
			room -= leading*float64(len(part.lines)) + gap
		}
	}
	y := inner.Y + leading/2
	for _, part := range parts {
		if part.lines == nil {
			continue
		}
		if y > inner.Y+leading {
			p.Fill(view.Rect{X: inner.X, Y: y - (leading+gap)/2, W: inner.W, H: 1}, ui.Slate)
		}
		y = p.Lines(inner.X, y, leading, part.style, part.lines) + gap
	}
}

func triangle(p ui.Pen, x, y, reach float64, c draw.Color) {
	tip, half := draw.Point{X: x + reach, Y: y}, math.Abs(reach)*1.4
	p.Polygon([4]draw.Point{{X: x - reach, Y: y - half}, tip, tip, {X: x - reach, Y: y + half}}, c)
}

// columnShare is the part of a row that each of two columns takes.
const columnShare = 0.27

func drawRows(p ui.Pen, l sheet.Layout, s *sheet.Sheet) {
	for i, heading := range s.Headings {
		x := l.List.X + l.List.W*(1-columnShare*float64(1-i)) - 44
		p.Text(x, l.Place(s, 0).Y-20, ui.Style{Font: ui.Bold, Size: 17, Color: ui.Mist, Align: ui.Right, Spacing: 2}, strings.ToUpper(heading))
	}
	for i, row := range s.Rows {
		drawRow(p, l.Place(s, sheet.Target(i)), row, s.Selected == sheet.Target(i), s.Headings[0] != "")
	}
}

func drawRow(p ui.Pen, r view.Rect, row sheet.Row, selected, columns bool) {
	accent, body := tones[row.Tone], view.Rect{X: r.X, Y: r.Y + 2, W: r.W, H: r.H - 4}
	label := ui.Style{Font: ui.Bold, Size: 23, Color: ui.White}
	if r.H > 1.4*sheet.RowHeight && !columns {
		label.Size = 27
	}
	value := ui.Style{Font: ui.Bold, Size: label.Size, Color: accent, Align: ui.Right}
	if row.Kind == sheet.Fact {
		label.Font, label.Color = ui.Regular, draw.Mix(ui.Mist, ui.White, 0.5)
	}
	if row.Tone != sheet.Plain && row.Value == "" {
		label.Color = accent
	}
	switch {
	case selected && row.Kind != sheet.Fact:
		p.Glow(body, 16, draw.Fade(accent, 0.5))
		p.FadeDown(body, draw.Mix(accent, ui.White, 0.25), accent)
		label.Color, value.Color, accent = ui.Night, ui.Night, ui.Night
	case selected:
		p.Fill(body, draw.Fade(ui.Slate, 0.7))
		p.Outline(body, 2, accent)
	default:
		p.Fill(body, draw.Fade(ui.Slate, 0.26))
	}
	y, right := r.Y+r.H/2, r.X+r.W-44
	switch {
	case row.Kind == sheet.Dial:
		for _, step := range []int{-1, 1} {
			arrow := sheet.Arrow(r, step)
			triangle(p, arrow.X+arrow.W/2, y, 7*float64(step), accent)
		}
		value.Align = ui.Centre
		const between = sheet.DialWidth - 90
		line(p, r.X+r.W-sheet.DialWidth/2, y, between, p.Shrunk(value, row.Value, between), row.Value)
		right = r.X + r.W - sheet.DialWidth + 16
	case columns:
		width := r.W*columnShare - 14
		line(p, right, y, width, p.Shrunk(value, row.Second, width), row.Second)
		right -= r.W * columnShare
		right -= line(p, right, y, width, p.Shrunk(value, row.Value, width), row.Value)
	default:
		right -= line(p, right, y, max(r.W*0.45, r.W-90-p.Width(label, row.Label)), value, row.Value)
	}
	if row.Kind == sheet.Link {
		triangle(p, r.X+r.W-22, y, 5, accent)
	}
	room := right - r.X - 30
	if p.Width(label, row.Label) > room {
		label.Size = 21
	}
	line(p, r.X+18, y, room, label, row.Label)
}

func drawKeys(p ui.Pen, l sheet.Layout, s *sheet.Sheet) {
	box := l.Entry()
	p.Fill(box, ui.Night)
	p.Outline(box, 2, ui.Amber)
	style, text := ui.Style{Font: ui.Bold, Size: 36, Color: ui.White, Spacing: 2}, []rune(s.Entry)
	for p.Width(style, string(text)) > box.W-60 { // the end is where the typing is
		text = text[1:]
	}
	end := box.X + 20 + p.Text(box.X+20, box.Y+box.H/2, style, string(text))
	p.Fill(view.Rect{X: end + 5, Y: box.Y + 16, W: 4, H: box.H - 32}, ui.Amber)
	for i, key := range s.Rows {
		r := l.Place(s, sheet.Target(i)).Inset(4)
		style := ui.Style{Font: ui.Bold, Size: min(40, r.H*0.42), Color: ui.White, Align: ui.Centre}
		if key.Tone != sheet.Plain {
			style.Color = tones[key.Tone]
		}
		if accent := tones[key.Tone]; s.Selected == sheet.Target(i) {
			p.Glow(r, 16, draw.Fade(accent, 0.6))
			p.FadeDown(r, draw.Mix(accent, ui.White, 0.25), accent)
			style.Color = ui.Night
		} else {
			p.Fill(r, draw.Fade(ui.Slate, 0.4))
		}
		p.Text(r.X+r.W/2, r.Y+r.H/2, p.Shrunk(style, key.Label, r.W-6), key.Label)
	}
}

// drawSwitches has a column for the cabinet and one for each seat.
func drawSwitches(p ui.Pen, r view.Rect, closed []input.Switch) {
	const rows = float64(input.Reload-input.Up) + 2
	width, height := r.W/(input.Players+1), r.H/rows
	var next [input.Players + 1]float64
	for _, s := range input.Switches() {
		c, heading := ui.Orange, "CABINET"
		if s.Player != 0 {
			c, heading = ui.PlayerColors[s.Player-1], fmt.Sprint("PLAYER ", s.Player)
		}
		x := r.X + width*float64(s.Player)
		if next[s.Player] == 0 {
			p.Text(x+width/2, r.Y+height/2, ui.Style{Font: ui.Headline, Size: 26, Color: c, Align: ui.Centre, Spacing: 2}, heading)
		}
		next[s.Player]++
		cell, ink := view.Rect{X: x, Y: r.Y + height*next[s.Player], W: width, H: height}.Inset(2), ui.Mist
		p.Fill(cell, draw.Fade(ui.Slate, 0.3))
		for _, lit := range closed {
			if lit == s {
				p.Glow(cell, 14, draw.Fade(c, 0.7))
				p.Fill(cell, c)
				ink = ui.Night
			}
		}
		p.Text(x+width/2, cell.Y+cell.H/2, ui.Style{Font: ui.Bold, Size: 18, Color: ink, Align: ui.Centre}, s.Control.String())
	}
}

func drawFooter(p ui.Pen, l sheet.Layout, s *sheet.Sheet) {
	p.Fill(l.Footer, draw.Fade(ui.Night, 0.9))
	p.Fill(view.Rect{Y: l.Footer.Y, W: p.W, H: 1}, ui.Slate)
	labels := [...]string{s.BackLabel, "Previous", "More"}
	for i, t := range []sheet.Target{sheet.Back, sheet.Previous, sheet.More} {
		if r := l.Place(s, t); r.W > 0 {
			p.Button(r, labels[i], []draw.Color{ui.Pink, ui.Cyan, ui.Cyan}[i], s.Selected == t)
		}
	}
	y := l.Footer.Y + l.Footer.H/2
	if s.Count > 1 {
		p.Text(l.Place(s, sheet.More).X-45, y, ui.Style{Font: ui.Bold, Size: 20, Color: ui.Mist, Align: ui.Centre}, fmt.Sprintf("%d/%d", s.Number, s.Count))
	}
	if (p.W > p.H || s.Count == 1) && s.BackLabel != "" {
		x := p.W - sheet.Margin
		for _, hint := range [][2]string{{"TEST", "CHOOSE"}, {"SERVICE", "MOVE"}} {
			x -= p.Text(x, y, ui.Style{Font: ui.Regular, Size: 17, Color: ui.Mist, Spacing: 1, Align: ui.Right}, hint[1]) + 8
			x -= p.Text(x, y, ui.Style{Font: ui.Bold, Size: 17, Color: ui.Cyan, Spacing: 1, Align: ui.Right}, hint[0]) + 24
		}
	}
}
