package screen

import (
	"math"

	"upright/runtime/draw"
	"upright/runtime/ui"
	"upright/runtime/view"
	"upright/service/sheet"
)

var black = draw.Color{A: 255}

func drawBackdrop(p ui.Pen, s *sheet.Sheet) {
	switch s.Backdrop {
	case sheet.White:
		p.Fill(p.Rect, ui.White)
	case sheet.Bars:
		drawBars(p)
	case sheet.Grid:
		p.Fill(p.Rect, black)
		drawGrid(p, ui.White)
		p.Ring(p.W/2, p.H/2, min(p.W, p.H)/4, ui.Green)
		p.Outline(p.Rect, 4, ui.Red)
	default:
		// A GunCon sees only what is bright.
		p.FadeDown(p.Rect, draw.Mix(ui.Slate, ui.Mist, 0.2), ui.Slate)
		drawGrid(p, draw.Fade(ui.White, 0.12))
		width := p.W * 0.62
		body := ui.Style{Font: ui.Regular, Size: 24, Color: ui.White, Align: ui.Centre, Shadow: true}
		p.Text(p.W/2, p.H*0.17, ui.Style{Font: ui.Headline, Size: 60, Color: ui.White, Align: ui.Centre, Spacing: 3, Shadow: true}, s.Title)
		p.Lines(p.W/2, p.H*0.17+52, 31, body, paragraphs(p, body, s.Text, width, 7))
	}
}

// drawGrid draws squares out from the middle.
func drawGrid(p ui.Pen, c draw.Color) {
	const pitch = 60
	for x := math.Mod(p.W/2, pitch); x < p.W; x += pitch {
		p.Fill(view.Rect{X: x - 1, W: 2, H: p.H}, c)
	}
	for y := math.Mod(p.H/2, pitch); y < p.H; y += pitch {
		p.Fill(view.Rect{Y: y - 1, W: p.W, H: 2}, c)
	}
}

// drawBars draws the eight full colours over a ramp of sixteen greys.
func drawBars(p ui.Pen) {
	for i, bits := range []uint8{7, 6, 3, 2, 5, 4, 1, 0} {
		p.Fill(p.Part(view.Rect{X: float64(i) / 8, W: 1.0 / 8, H: 0.75}), draw.Color{R: 255 * (bits >> 2), G: 255 * (bits >> 1 & 1), B: 255 * (bits & 1), A: 255})
	}
	for i := range uint8(16) {
		p.Fill(p.Part(view.Rect{X: float64(i) / 16, Y: 0.75, W: 1.0 / 16, H: 0.25}), draw.Color{R: 17 * i, G: 17 * i, B: 17 * i, A: 255})
	}
}

// drawMarks places each through the same transform as a shot.
func drawMarks(p ui.Pen, place view.Place, marks []sheet.Mark) {
	at := func(x, y float64) (float64, float64) {
		x, y = place.Locate(x, y)
		return x * p.W, y * p.H
	}
	for _, m := range marks {
		x, y := at(m.X, m.Y)
		c := ui.PlayerColors[max(1, m.Player)-1]
		switch m.Shape {
		case sheet.Bullseye:
			p.Light(view.Around(x, y, 90), draw.Fade(ui.White, 0.8))
			for radius := 42.0; radius > 5; radius -= 4 {
				p.Ring(x, y, radius, []draw.Color{ui.Red, ui.Red, ui.White, ui.White}[int(radius)/4%4])
			}
			p.Fill(view.Rect{X: x - 54, Y: y - 1, W: 108, H: 2}, ui.Night)
			p.Fill(view.Rect{X: x - 1, Y: y - 54, W: 2, H: 108}, ui.Night)
		case sheet.Crosshair:
			p.Crosshair(x, y, c)
		case sheet.RawAim:
			p.Outline(view.Around(x, y, 12), 3, c)
		case sheet.Button:
			farX, farY := at(m.X+m.W, m.Y+m.H)
			p.Button(view.Rect{X: min(x, farX), Y: min(y, farY), W: math.Abs(farX - x), H: math.Abs(farY - y)}, m.Label, ui.Amber, m.Label == "OK")
		}
	}
}
