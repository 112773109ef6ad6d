package director

import (
	"errors"
	"io/fs"
	"log/slog"
	"math"

	"upright/appliance/bus"
	"upright/bezel/art"
	"upright/bezel/panel"
	"upright/games/manifest"
	"upright/runtime/draw"
	"upright/runtime/ui"
	"upright/runtime/view"
)

// loadArt gives a game's own artwork, or else the cabinet's, or nil.
func (d *Director) loadArt(game bus.Game) *art.Art {
	if !d.stage.Settings.Bezel.Artwork {
		return nil
	}
	paths := []string{d.data.Bezel()}
	if m, err := manifest.Read(game.Manifest); err == nil && m.Bezel != "" {
		paths = []string{m.Bezel, d.data.Bezel()}
	}
	for _, path := range paths {
		loaded, err := art.Load(path)
		if err == nil {
			return loaded
		}
		if !errors.Is(err, fs.ErrNotExist) {
			slog.Warn("no bezel artwork", "file", path, "error", err)
		}
	}
	return nil
}

// places gives where any artwork goes, and where the scene is drawn, and so where its shots land.
func (d *Director) places() (frame, picture view.Rect) {
	if aspect := d.scene().Aspect(); aspect > 0 {
		return d.art.Place(d.screen.Bounds(), aspect)
	}
	return view.Rect{}, d.screen.Bounds()
}

// Draw makes the whole picture.
func (d *Director) Draw(list *draw.List) {
	list.Reset()
	frame, picture := d.places()
	if editor := d.editing(); editor != nil {
		editor.Draw(list)
	} else if d.game != nil || !d.solo {
		d.scene().Draw(list.Layer(d.screen.Within(picture)))
	}
	over := list.Layer(d.screen)
	if frame.W > 0 {
		over.Image(d.art.Image, frame, draw.White)
	}
	p := d.kit.Pen(over)
	if d.game != nil {
		perPixel := p.W / d.screen.W
		d.drawAroundGame(p, view.Rect{X: picture.X * perPixel, Y: picture.Y * perPixel, W: picture.W * perPixel, H: picture.H * perPixel})
	}
	if d.service.sheet == nil {
		d.drawSurround(p)
		d.drawNotice(p)
	}
	if d.surround.Border { // last, since a gun that cannot see all of it has no aim
		list.Layer(d.visible).Outline(d.visible.Bounds(), view.BorderWidth(d.visible, d.stage.Settings.Display), draw.White)
	}
}

func (d *Director) drawSurround(p ui.Pen) {
	s := d.surround
	if s.Attention && d.game == nil { // a dot by the credits tells an operator, and no player, to look
		p.Fill(view.Around(p.W-42, p.H-18, 3), ui.Amber)
	}
	if s.Banner != "" && d.game == nil {
		style := ui.Style{Font: ui.Bold, Size: 21, Color: ui.White, Align: ui.Centre}
		width := min(760, p.W-300) // beside the logo
		lines := p.Wrap(style, s.Banner, width-40, 6)
		r := view.Rect{X: p.W - 40 - width, Y: 24, W: width, H: 30 + 28*float64(len(lines))}
		p.Panel(r, ui.Amber)
		p.Lines(r.X+r.W/2, r.Y+29, 28, style, lines)
	}
	if s.Hint != "" {
		r := view.Rect{X: p.W/2 - 290, Y: p.H * 0.3, W: 580, H: 100}
		p.Panel(r, ui.Cyan)
		p.Text(p.W/2, r.Y+34, ui.Style{Font: ui.Headline, Size: 36, Color: ui.White, Align: ui.Centre, Spacing: 2}, s.Hint)
		p.Bar(view.Rect{X: r.X + 24, Y: r.Y + 64, W: r.W - 48, H: 16}, s.HintProgress, ui.Cyan)
	}
}

func (d *Director) drawAroundGame(p ui.Pen, picture view.Rect) {
	config := d.stage.Settings.Bezel
	if d.digitsShown && config.Screen.Holds(config.Port == "") {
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
	p.Fill(view.Rect{X: p.W - 10 - width, Y: y - 15, W: width, H: 30}, draw.Fade(ui.Night, 0.8))
	p.Text(p.W-20, y, style, text)
}
