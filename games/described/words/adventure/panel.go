package adventure

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"upright/games/described/engine"
	"upright/runtime/draw"
	"upright/runtime/view"
)

// layout places the panel's parts, from the foot of the picture up. It needs no font, so that pointing never depends on one.
type layout struct {
	width, foot, top float64
	// row is the height of a line, and bar that of each row of buttons.
	row, bar              float64
	verbs, items, choices int
}

func (p *parser) layout(c *engine.Context) layout {
	k, height := &p.story.kept, p.Panel.Or(c, engine.Mul(c.Height, 0.3))
	l := layout{width: c.Width, foot: c.Height, top: c.Height - height, row: c.Height / 26, verbs: len(p.Bar), items: len(k.Items), choices: len(k.Talk.Choices)}
	if height > 0 && l.verbs > 0 {
		l.bar = engine.Mul(l.row, 1.45)
	}
	return l
}

func (l layout) cell(i, of int, up float64) view.Rect {
	w := l.width / float64(of)
	return view.Rect{X: engine.Mul(float64(i), w), Y: l.foot - engine.Mul(up, l.bar), W: w, H: l.bar}
}

func (l layout) verb(i int) view.Rect { return l.cell(i, l.verbs, 2) }
func (l layout) item(i int) view.Rect { return l.cell(i, max(l.items, l.verbs), 1) }

func (l layout) choice(i int) view.Rect {
	h := min(engine.Mul(l.row, 1.3), l.foot/2/float64(max(1, l.choices)))
	return view.Rect{Y: l.foot - engine.Mul(float64(l.choices-i), h), W: l.width, H: h}
}

func cellAt(count int, cell func(int) view.Rect, x, y float64) int {
	for i := range count {
		if cell(i).Contains(x, y) {
			return i
		}
	}
	return -1
}

func (*parser) Depth() int { return engine.DepthHUD - 1 }

var (
	ink   = draw.Color{R: 232, G: 234, B: 246, A: 255}
	faint = draw.Color{R: 134, G: 140, B: 172, A: 255}
	tint  = draw.Color{R: 255, G: 255, B: 255, A: 22}
)

// painter draws the panel once.
type painter struct {
	*engine.Canvas
	layout
	accent, back draw.Color
	margin       float64
}

func (p *parser) Draw(cv *engine.Canvas) {
	c, s := &cv.Context, p.story
	if !c.Live && c.InView == nil {
		return
	}
	cv.Shift(-c.SwayX, -c.SwayY, 0, 1, 1)
	d, k, seat := painter{cv, p.layout(c), p.Color.Get(c), p.Back.Get(c), c.Width / 64}, &s.kept, c.SeatOf(c.Turn)
	cv.Fill(view.Rect{Y: d.top, W: d.width, H: d.foot - d.top}, d.back)
	bottom := d.foot - 2*d.bar
	if k.Talk.open() {
		bottom = d.choice(0).Y
		d.drawChoices(&k.Talk, cellAt(d.choices, d.choice, seat.X, seat.Y))
	} else if d.bar > 0 {
		p.drawBars(d)
	}
	if d.top < d.foot {
		if d.bar > 0 && !k.Talk.open() || k.Line != "" {
			bottom -= d.row * 1.2
			p.drawSentence(d, view.Rect{Y: bottom, W: d.width, H: d.row * 1.2})
		}
		d.drawTranscript(k, bottom)
	}
	if seat.Aimed && c.Inside(seat.X, seat.Y) {
		d.drawSight(seat.X, seat.Y)
	}
}

// narrow is how many units across look as long as one unit down.
func (d painter) narrow() float64 { return d.Width / d.Height / d.Aspect() }

func (d painter) drawSight(x, y float64) {
	for _, arm := range [...]view.Rect{engine.Centred(d.row*1.2*d.narrow(), d.row/9), engine.Centred(d.row/9*d.narrow(), d.row*1.2)} {
		arm.X, arm.Y = arm.X+x, arm.Y+y
		d.Fill(arm.Inset(-d.row/30), draw.Color{A: 255})
		d.Fill(arm, d.accent)
	}
}

func (d painter) style(colour draw.Color) engine.Style {
	return engine.Style{Font: engine.Bold, Size: d.row * 0.92, Color: colour}
}

// fit draws one line in a cell, smaller if it must be.
func (d painter) fit(r view.Rect, colour draw.Color, align float64, text string) {
	style := d.style(colour)
	style.Size, style.Align = style.Size*min(1, (r.W-2*d.margin)/max(1e-9, d.TextWidth(style, text))), align
	d.Text(r.X+d.margin+(r.W-2*d.margin)*align, r.Y+r.H/2, style, text)
}

func (d painter) button(r view.Rect, lit bool, align float64, text string) {
	face, colour := tint, ink
	if lit {
		face, colour = d.accent, d.back
		colour.A = 255
	}
	gap := d.row / 12
	d.Fill(view.Rect{X: r.X + gap*d.narrow(), Y: r.Y + gap, W: r.W - 2*gap*d.narrow(), H: r.H - 2*gap}, face)
	d.fit(r, colour, align, text)
}

func (d painter) drawChoices(t *conversation, aimed int) {
	if aimed < 0 {
		aimed = t.At
	}
	for i, text := range t.Choices {
		d.Fill(d.choice(i), d.back)
		d.button(d.choice(i), i == aimed, 0, strconv.Itoa(i+1)+"  "+text)
	}
}

func (p *parser) drawBars(d painter) {
	c, s := &d.Context, p.story
	k, focus := &s.kept, s.focus(c)
	for i, name := range p.Bar {
		lit := k.Verb == name.To.name || k.Menu == menu{pickingVerb, i}
		d.button(d.verb(i), lit, 0.5, strings.ToUpper(p.verb(name.To.name).label(c)))
	}
	for i, name := range k.Items {
		it, r := s.items[name], d.item(i)
		lit := k.Using == name || focus.naming == &it.naming
		if it.Icon.Image == nil {
			d.button(r, lit, 0.5, it.label(c))
			continue
		}
		d.button(r, lit, 0.5, "")
		d.Image(it.Icon.Image, engine.Whole, r.Inset(d.row/6).Fit(it.Icon.Width/it.Icon.Height), draw.White)
	}
	if focus.entity != nil && k.Menu.Stage == pickingThing && !s.inDepth() {
		r, _ := c.BoundsOf(focus.entity)
		r.X, r.Y = r.X-c.View.X, r.Y-c.View.Y
		d.Outline(r.Inset(-d.row/5), d.row/10, d.accent)
	}
}

func (p *parser) drawSentence(d painter, r view.Rect) {
	c, s := &d.Context, p.story
	text, colour := s.sentence(c, s.focus(c)), d.accent
	if s.kept.Line != "" {
		text = s.kept.Line + "_"
	} else if text == "" {
		colour = faint
	}
	d.Fill(r, d.back)
	d.fit(r, colour, 0, "> "+cmp.Or(text, p.Replies.Hint.Get(c)))
}

// drawTranscript fills the panel from the newest line up. An answer too long for it rises over the room.
func (d painter) drawTranscript(k *state, bottom float64) {
	width := d.width - 2*d.margin
	bottom -= d.row / 5
	for i, line := range slices.Backward(k.Log) {
		style, age := d.style(faint), len(k.Log)-1-i
		if age < k.Fresh {
			style.Color = ink
		}
		height := float64(d.Wrap(style, line, width, nil)) * d.row
		if bottom -= height; bottom < d.top && (age > 0 && (age >= k.Fresh || bottom < d.top-2*d.row)) {
			return
		}
		if bottom < d.top {
			d.Fill(view.Rect{Y: bottom - d.row/5, W: d.width, H: height + d.row/5}, d.back)
			d.Fill(view.Rect{Y: bottom + height, W: d.width, H: d.row / 5}, d.back)
		}
		d.Wrap(style, line, width, func(row int, text string) { d.Text(d.margin, bottom+(float64(row)+0.5)*d.row, style, text) })
	}
}
