// Package panel draws the score bezel on screen: beside the picture where
// there is room, and otherwise over its bottom edge.
package panel

import (
	"strings"

	"upright/bezel"
	"upright/runtime/draw"
	"upright/runtime/ui"
	"upright/runtime/view"
)

// The sizes of the two layouts, in units.
const (
	towerWidth, towerHeight = 148, 336
	stripWidth, stripHeight = 570, 58
)

// Draw shows the digits on a screen that has a game's picture in that rectangle.
func Draw(p ui.Pen, digits bezel.Digits, picture view.Rect) {
	right, below := picture.X+picture.W, picture.Y+picture.H
	if p.W-right >= towerWidth+8 {
		tower(p, &digits, view.Rect{X: (right + p.W - towerWidth) / 2, Y: (p.H - towerHeight) / 2, W: towerWidth, H: towerHeight})
		return
	}
	strip(p, &digits, view.Rect{X: (p.W - stripWidth) / 2, Y: min(below+12, p.H-stripHeight-6), W: stripWidth, H: stripHeight})
}

func frame(p ui.Pen, r view.Rect) {
	p.FadeDown(r, draw.Fade(draw.Mix(ui.Night, ui.Dusk, 0.6), 0.92), draw.Fade(ui.Night, 0.92))
	p.Outline(r, 1.5, ui.Slate)
}

var playerLabels = [...]string{"PLAYER 1", "PLAYER 2"}

func tower(p ui.Pen, d *bezel.Digits, r view.Rect) {
	frame(p, r)
	x := r.X + r.W/2
	for i, label := range playerLabels {
		y := r.Y + 22 + 128*float64(i)
		readout(p, x, y, label, ui.PlayerColors[i], d.At(bezel.Score(i+1)), ui.Red)
		readout(p, x, y+56, "LIVES", ui.Mist, d.At(bezel.Lives(i+1)), ui.Green)
		p.Fill(view.Rect{X: r.X + 12, Y: y + 108, W: r.W - 24, H: 1}, ui.Slate)
	}
	readout(p, x, r.Y+278, "CREDITS", ui.Mist, d.At(bezel.Credits), ui.Amber)
}

func strip(p ui.Pen, d *bezel.Digits, r view.Rect) {
	frame(p, r)
	x, y := r.X+r.W/2, r.Y+12
	for i, side := range []float64{-1, 1} {
		readout(p, x+side*206, y, playerLabels[i], ui.PlayerColors[i], d.At(bezel.Score(i+1)), ui.Red)
		readout(p, x+side*96, y, "LIVES", ui.Mist, d.At(bezel.Lives(i+1)), ui.Green)
	}
	readout(p, x, y, "CREDITS", ui.Mist, d.At(bezel.Credits), ui.Amber)
}

// readout draws a label and, under it, lit segments over unlit ones.
func readout(p ui.Pen, x, y float64, label string, labelColor draw.Color, symbols []byte, lit draw.Color) {
	const size, pitch = 25, 21
	p.Text(x, y, ui.Style{Font: ui.Bold, Size: 11, Color: labelColor, Align: ui.Centre, Spacing: 1.5}, label)
	left := x - pitch*float64(len(symbols))/2
	for i, symbol := range symbols {
		at := left + pitch*float64(i)
		p.Text(at, y+24, ui.Style{Font: ui.Segments, Size: size, Color: draw.Fade(lit, 0.11)}, "8")
		p.Text(at, y+24, ui.Style{Font: ui.Segments, Size: size, Color: draw.Mix(lit, ui.White, 0.2), Lower: lit}, strings.ToUpper(string(symbol)))
	}
}
