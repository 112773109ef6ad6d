package director

import (
	"math"

	"upright/appliance/settings"
	"upright/bezel/panel"
	"upright/runtime/draw"
	"upright/runtime/ui"
	"upright/runtime/view"
)

// Draw makes the whole picture.
func (d *Director) Draw(list *draw.List) {
	list.Reset()
	picture := d.picture()
	if d.game != nil || !d.solo {
		d.scene().Draw(list.Layer(d.screen.Within(picture)))
	}
	p := d.kit.Pen(list.Layer(d.screen))
	if d.game != nil {
		perPixel := p.W / d.screen.W
		d.drawAroundGame(p, view.Rect{X: picture.X * perPixel, Y: picture.Y * perPixel, W: picture.W * perPixel, H: picture.H * perPixel})
	}
	d.drawNotice(p)
}

func (d *Director) drawAroundGame(p ui.Pen, picture view.Rect) {
	config := d.stage.Settings.Bezel
	if d.digitsShown && (config.Screen == settings.Always || config.Screen == settings.Auto && config.Port == "") {
		panel.Draw(p, d.digits, picture)
	}
	if d.bank.FreePlay && d.prompt == "" {
		return
	}
	y := p.H - 24
	if d.digitsShown && p.W < 1100 { // the strip of digits reaches the corner
		y = 24
	}
	if c := ui.Mist; d.prompt != "" {
		if ui.Blink(d.ticks) {
			c = ui.White
		}
		tag(p, y+math.Copysign(34, p.H/2-y), d.prompt, c)
	}
	tag(p, y, d.bank.Label(), ui.Amber)
}

// tag draws a line of the cabinet's own, against the right edge.
func tag(p ui.Pen, y float64, text string, c draw.Color) {
	style := ui.Style{Font: ui.Headline, Size: 25, Color: c, Align: ui.Right, Spacing: 2}
	width := p.Width(style, text) + 20
	p.Fill(view.Rect{X: p.W - 10 - width, Y: y - 15, W: width, H: 30}, ui.Fade(ui.Night, 0.8))
	p.Text(p.W-20, y, style, text)
}
