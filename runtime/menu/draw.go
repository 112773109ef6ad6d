package menu

import (
	"fmt"
	"hash/crc32"
	"math"

	"upright/appliance/bus"
	"upright/runtime/draw"
	"upright/runtime/stage"
	"upright/runtime/ui"
	"upright/runtime/view"
)

var transparent = draw.Fade(ui.Night, 0)

// Draw implements stage.Scene.
func (m *Menu) Draw(layer *draw.Layer) {
	p := m.kit.Pen(layer)
	m.drawBackdrop(p)
	if m.showcasing() {
		m.drawAttract(p)
	} else {
		m.drawChooser(p, layoutFor(p.Rect))
	}
	drawLogo(p)
	m.drawFooter(p)
	for seat, at := range m.aims {
		if m.now < at.until && !m.attract {
			p.Crosshair(at.X*p.W, at.Y*p.H, ui.PlayerColors[seat])
		}
	}
}

// drawBackdrop shows the preview, which fades up from dark and back again.
func (m *Menu) drawBackdrop(p ui.Pen) {
	if m.preview == nil {
		p.Fill(p.Rect, ui.Night)
		return
	}
	const fadeTicks = 20
	age := m.now - m.chosen - previewDelay
	light := min(1, float64(min(age, previewLength-age))/fadeTicks)
	area, aspect := p.Rect, m.preview.File().Aspect
	if p.H > p.W { // filling a tall screen would crop most of the picture away
		p.Fill(p.Rect, ui.Night)
		area = view.Rect{Y: 96, W: p.W, H: p.W * 0.85}
		defer p.FadeDown(view.Rect{Y: area.Y + area.H - 140, W: p.W, H: 141}, transparent, ui.Night)
	}
	p.Cover(m.preview.Picture(), aspect, area, draw.Mix(ui.Night, ui.White, max(0, light)))
}

func drawLogo(p ui.Pen) {
	p.FadeDown(view.Rect{W: p.W, H: 120}, draw.Fade(ui.Night, 0.85), transparent)
	p.Emblem(margin, 65)
	p.Text(margin+42, 48, ui.Style{Font: ui.Headline, Size: 46, Color: ui.White, Spacing: 5, Shadow: true}, "UPRIGHT")
}

func (m *Menu) drawTitle(p ui.Pen, x, y, width float64, align ui.Align) {
	style := ui.Style{Font: ui.Headline, Size: 112, Color: ui.White, Lower: draw.Mix(ui.White, ui.Cyan, 0.55), Align: align, Spacing: 1, Shadow: true}
	title := m.current().Title
	style = p.Shrunk(style, title, width)
	p.Lines(x, y, 0, style, p.Wrap(style, title, width, 1))
}

func (m *Menu) invitation() (string, draw.Color) {
	if m.affordable() {
		return "PRESS START", ui.Amber
	}
	if price := m.current().Price.Start; price > 1 {
		return fmt.Sprintf("%d CREDITS TO PLAY", price), ui.Pink
	}
	return "INSERT COIN", ui.Pink
}

func (m *Menu) affordable() bool {
	bank, price := m.stage.Bank(), m.current().Price.Start
	return bank.Covers(1, price) || bank.Covers(2, price)
}

func (m *Menu) drawChooser(p ui.Pen, l layout) {
	top := l.start.Y - 170
	p.FadeDown(view.Rect{Y: top, W: p.W, H: l.floor - boxHeight - top}, transparent, draw.Fade(ui.Night, 0.78))
	p.FadeDown(view.Rect{Y: l.floor - boxHeight, W: p.W, H: p.H - l.floor + boxHeight}, draw.Fade(ui.Night, 0.78), ui.Night)
	if len(m.games) == 0 {
		p.Text(p.W/2, p.H/2, ui.Style{Font: ui.Headline, Size: 72, Color: ui.Mist, Align: ui.Centre, Spacing: 3}, "NO GAMES INSTALLED")
		return
	}
	count := fmt.Sprintf("GAME %d OF %d", m.selected+1, len(m.games))
	p.Text(margin+2, l.start.Y-134, ui.Style{Font: ui.Bold, Size: 19, Color: ui.Cyan, Spacing: 3, Shadow: true}, count)
	m.drawTitle(p, margin, l.start.Y-66, p.W-2*margin, ui.Left)

	label, c := m.invitation()
	button, lit := l.start, m.affordable() || ui.Blink(m.now)
	if since := float64(m.now - m.refused); since < stage.TickRate/2 {
		button.X += math.Sin(since*1.3) * (stage.TickRate/2 - since) / 3
		lit = true
	}
	p.Button(button, label, c, lit)

	p.FadeAcross(view.Rect{Y: l.floor + 12, W: l.centre, H: 2}, draw.Fade(ui.Pink, 0), ui.Pink)
	p.FadeAcross(view.Rect{X: l.centre, Y: l.floor + 12, W: l.centre, H: 2}, ui.Pink, draw.Fade(ui.Pink, 0))
	for index := range m.shelf() {
		m.drawBox(p, m.games[index], l.box(index, m.scroll), 1-min(1, math.Abs(float64(index)-m.scroll)))
	}
	if len(m.games) > 1 {
		drawArrows(p, l)
	}
}

func drawArrows(p ui.Pen, l layout) {
	tall := func(r view.Rect) view.Rect { return view.Rect{X: r.X, Y: r.Y - 2, W: r.W, H: r.H + 4} }
	p.FadeAcross(tall(l.arrows[0]), ui.Night, draw.Fade(ui.Night, 0.55))
	p.FadeAcross(tall(l.arrows[1]), draw.Fade(ui.Night, 0.55), ui.Night)
	for side, r := range l.arrows {
		x, y, reach := r.X+r.W/2, r.Y+r.H/2, 10*float64(2*side-1)
		tip := draw.Point{X: x + reach, Y: y}
		p.Polygon([4]draw.Point{{X: x - reach, Y: y - 20}, tip, tip, {X: x - reach, Y: y + 20}}, ui.Cyan)
	}
}

// drawBox lights a box by its focus, from 0 on the shelf to 1 when selected.
func (m *Menu) drawBox(p ui.Pen, game bus.Game, r view.Rect, focus float64) {
	if r.X > p.W || r.X+r.W < 0 {
		return
	}
	if focus > 0 {
		p.Glow(r, 34, draw.Fade(ui.Cyan, 0.75*focus))
	}
	if art := m.boxes.art(game); art != nil && art.isCover {
		p.Fill(r, ui.Night)
		p.Cover(art.image, art.aspect, r, ui.White)
	} else {
		drawPlainBox(p, game, art, r, focus > 0.5)
	}
	if focus < 1 {
		p.Fill(r, draw.Fade(ui.Night, 0.3*(1-focus)))
	}
	p.Outline(r, 1.5+1.5*focus, draw.Mix(ui.Slate, ui.White, focus))
}

// drawPlainBox makes a box from a still and the title, in a colour of the game's own.
func drawPlainBox(p ui.Pen, game bus.Game, still *art, r view.Rect, large bool) {
	colors := []draw.Color{ui.Pink, ui.Cyan, ui.Orange, ui.Green, ui.Amber, ui.Red}
	c := colors[crc32.ChecksumIEEE([]byte(game.ID))%uint32(len(colors))]
	p.FadeDown(r, draw.Mix(ui.Dusk, c, 0.45), ui.Night)
	if still != nil {
		p.Cover(still.image, still.aspect, r.Part(view.Rect{Y: 0.42, W: 1, H: 0.47}), ui.White)
	}
	p.Fill(r.Part(view.Rect{Y: 0.405, W: 1, H: 0.015}), c)

	// Lettering keeps to two sizes while the box grows between them.
	scale := 1.0
	if large {
		scale = selectedHeight / float64(boxHeight)
	}
	style := ui.Style{Font: ui.Headline, Size: 23 * scale, Color: ui.White, Align: ui.Centre, Shadow: true}
	lines, leading := p.Wrap(style, game.Title, (boxHeight*boxAspect-18)*scale, 3), 20*scale
	p.Lines(r.X+r.W/2, r.Y+r.H*0.21-leading*float64(len(lines)-1)/2, leading, style, lines)
	if still != nil { // only a disc gives one
		p.Text(r.X+r.W/2, r.Y+r.H*0.94, ui.Style{Font: ui.Bold, Size: 8 * scale, Color: c, Align: ui.Centre, Spacing: 2}, "LASERDISC")
	}
}

func (m *Menu) drawFooter(p ui.Pen) {
	y := p.H - footer/2
	p.Fill(view.Rect{Y: p.H - footer, W: p.W, H: footer}, draw.Fade(ui.Night, 0.9))
	p.Fill(view.Rect{Y: p.H - footer, W: p.W, H: 1}, ui.Slate)
	room := p.W - 2*margin - 24 - p.Text(p.W-margin, y, ui.Style{Font: ui.Headline, Size: 34, Color: ui.Amber, Align: ui.Right, Spacing: 3}, m.stage.Bank().Label())
	if message := m.stage.Settings.Attract.Message; m.showcasing() {
		style := p.Shrunk(ui.Style{Font: ui.Bold, Size: 24, Color: ui.White, Spacing: 1}, message, room)
		p.Lines(margin, y, 0, style, p.Wrap(style, message, room, 1))
		return
	}
	x := float64(margin)
	for _, hint := range [][2]string{{"STICK", "CHOOSE"}, {"START", "PLAY"}, {"GUN", "SHOOT A BOX"}} {
		if x+100 > room {
			break
		}
		x += p.Text(x, y, ui.Style{Font: ui.Bold, Size: 15, Color: ui.Cyan, Spacing: 1}, hint[0]) + 8
		x += p.Text(x, y, ui.Style{Font: ui.Regular, Size: 15, Color: ui.Mist, Spacing: 1}, hint[1]) + 26
	}
}
