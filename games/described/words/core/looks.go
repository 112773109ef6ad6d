package core

import (
	"unicode/utf8"

	"upright/games/described/engine"
	"upright/runtime/draw"
	"upright/runtime/view"
)

type none struct {
	W engine.Number `help:"Its width."`
	H engine.Number `help:"Its height."`
	engine.Common
}

func (*none) Draw(*engine.Canvas)                  {}
func (n *none) Bounds(c *engine.Context) view.Rect { return engine.Centred(n.W.Get(c), n.H.Get(c)) }

type box struct {
	W       engine.Number `help:"Its width." default:"32"`
	H       engine.Number `help:"Its height." default:"32"`
	Color   engine.Colour `help:"Its colour." default:"white"`
	Lower   engine.Colour `help:"A second colour for its lower edge."`
	Outline engine.Colour `help:"The colour of a border."`
	Border  float64       `help:"How thick that is." default:"2"`
	engine.Common
}

func (b *box) Bounds(c *engine.Context) view.Rect { return engine.Centred(b.W.Get(c), b.H.Get(c)) }

func (b *box) Draw(cv *engine.Canvas) {
	c := &cv.Context
	r, top := b.Bounds(c), b.Color.Get(c)
	bottom := top
	if b.Lower.Given() {
		bottom = b.Lower.Get(c)
	}
	if cv.Gradient(r, top, bottom); b.Outline.Given() {
		cv.Outline(r, b.Border, b.Outline.Get(c))
	}
}

// Sheet is a picture that may be cut into cells.
type Sheet struct {
	File    engine.Vary[engine.Picture] `help:"The picture."`
	Columns int                         `help:"How many cells it has across." default:"1" range:"1 8192"`
	Rows    int                         `help:"How many cells it has down." default:"1" range:"1 8192"`
	W       engine.Number               `help:"The width to draw a cell at. The default is its own."`
	H       engine.Number               `help:"The height to draw a cell at. The default keeps its shape."`
	Tint    engine.Colour               `help:"Multiplies its colours." default:"white"`
}

// Cell gives the size at which one cell is drawn.
func (s *Sheet) Cell(c *engine.Context) (w, h float64) {
	picture := s.File.Get(c)
	w, h = max(1, picture.Width)/float64(s.Columns), max(1, picture.Height)/float64(s.Rows)
	switch {
	case s.W.Given():
		return s.W.Get(c), s.H.Or(c, s.W.Get(c)*h/w)
	case s.H.Given():
		return s.H.Get(c) * w / h, s.H.Get(c)
	}
	return w, h
}

// DrawCell draws a cell, counted from 0 along the rows, over r.
func (s *Sheet) DrawCell(cv *engine.Canvas, cell int, r view.Rect, opacity float64) {
	cell = min(max(0, cell), s.Columns*s.Rows-1)
	w, h := 1/float64(s.Columns), 1/float64(s.Rows)
	part := view.Rect{X: float64(cell%s.Columns) * w, Y: float64(cell/s.Columns) * h, W: w, H: h}
	cv.Image(s.File.Get(&cv.Context).Image, part, r, draw.Fade(s.Tint.Get(&cv.Context), opacity))
}

type sprite struct {
	Sheet
	Frame engine.Number `help:"The cell to show, from 0. The default is the entity's frame var."`
	Flip  engine.Flag   `help:"Mirrors it from left to right."`
	engine.Common

	ownFrame func(*engine.Entity) engine.Value
}

func (s *sprite) Setup(c *engine.Compiler) {
	if s.ownFrame = c.Peek("frame"); !s.File.Given() {
		c.Problem(c.Here(""), "sprite has no file", "add file: and the name of a picture")
	}
}

func (s *sprite) Bounds(c *engine.Context) view.Rect { return engine.Centred(s.Cell(c)) }

func (s *sprite) Draw(cv *engine.Canvas) {
	c := &cv.Context
	r := s.Bounds(c)
	if s.Flip.Get(c) {
		r.X, r.W = -r.X, -r.W
	}
	s.DrawCell(cv, engine.Int(s.Frame.Or(c, s.ownFrame(c.Self).Number)), r, 1)
}

type text struct {
	Text engine.Text `help:"What it says, until setText changes that."`
	engine.Lettering
	Width float64 `help:"Longer lines are broken at this width."`
	engine.Common

	own engine.Slot
}

func (t *text) Setup(c *engine.Compiler) { t.own = c.Own("text", engine.Initial{}) }

func (t *text) now(c *engine.Context) string {
	if own := c.Self.Vars[t.own]; own.IsText() {
		return own.Text
	}
	return t.Text.Get(c)
}

func (t *text) Bounds(c *engine.Context) view.Rect { return t.Box(c, utf8.RuneCountInString(t.now(c))) }

func (t *text) Draw(cv *engine.Canvas) {
	style := t.Style(&cv.Context)
	cv.Wrap(style, t.now(&cv.Context), t.Width, func(row int, line string) { cv.Text(0, float64(row)*style.Size*1.2, style, line) })
}

type shape struct {
	Kind   string        `help:"Which shape." default:"circle" choices:"circle ring glow crosshair polygon line"`
	R      engine.Number `help:"The radius of a round one." default:"16"`
	Points []float64     `help:"The corners of a convex polygon or a line, as x, y, x, y and so on."`
	Color  engine.Colour `help:"Its colour." default:"white"`
	Width  engine.Number `help:"How thick a ring or line is." default:"3"`
	Sweep  engine.Number `help:"How much of a ring is drawn, from 0 to 1." default:"1"`
	engine.Common

	paint func(*shape, *engine.Canvas, float64, draw.Color)
}

func (s *shape) Setup(c *engine.Compiler) {
	s.paint = map[string]func(*shape, *engine.Canvas, float64, draw.Color){
		"circle": func(_ *shape, cv *engine.Canvas, r float64, c draw.Color) { cv.Oval(view.Around(0, 0, r), c) },
		"glow":   func(_ *shape, cv *engine.Canvas, r float64, c draw.Color) { cv.Light(view.Around(0, 0, r), c) },
		"ring":   (*shape).drawRing, "polygon": (*shape).drawPolygon, "line": (*shape).drawLine,
		"crosshair": func(_ *shape, cv *engine.Canvas, r float64, c draw.Color) { cv.Crosshair(0, 0, r, c) },
	}[s.Kind]
	if least := map[string]int{"polygon": 6, "line": 4}[s.Kind]; len(s.Points) < least || len(s.Points)%2 != 0 {
		c.Problem(c.Here("points"), "a "+s.Kind+" needs more points", "give an x and a y for each corner")
	}
}

func (s *shape) Bounds(c *engine.Context) view.Rect {
	if len(s.Points) == 0 {
		side := engine.Mul(2, s.R.Get(c))
		return engine.Centred(side, side)
	}
	left, top, right, bottom := s.Points[0], s.Points[1], s.Points[0], s.Points[1]
	for i := 2; i < len(s.Points); i += 2 {
		left, right, top, bottom = min(left, s.Points[i]), max(right, s.Points[i]), min(top, s.Points[i+1]), max(bottom, s.Points[i+1])
	}
	return view.Rect{X: left, Y: top, W: right - left, H: bottom - top}
}

func (s *shape) Draw(cv *engine.Canvas) {
	s.paint(s, cv, s.R.Get(&cv.Context), s.Color.Get(&cv.Context))
}

func (s *shape) corner(i int) draw.Point { return draw.Point{X: s.Points[2*i], Y: s.Points[2*i+1]} }

func (s *shape) drawRing(cv *engine.Canvas, r float64, c draw.Color) {
	cv.Arc(0, 0, r, s.Width.Get(&cv.Context), 0, min(1, s.Sweep.Get(&cv.Context)), c)
}

func (s *shape) drawPolygon(cv *engine.Canvas, _ float64, c draw.Color) {
	for i := 2; i < len(s.Points)/2; i++ {
		cv.Polygon([4]draw.Point{s.corner(0), s.corner(i - 1), s.corner(i), s.corner(i)}, c)
	}
}

func (s *shape) drawLine(cv *engine.Canvas, _ float64, c draw.Color) {
	for i := 1; i < len(s.Points)/2; i++ {
		cv.Line(s.corner(i-1), s.corner(i), s.Width.Get(&cv.Context), c)
	}
}

type video struct {
	W    engine.Number `help:"Its width." default:"320"`
	H    engine.Number `help:"Its height." default:"180"`
	Part []float64     `help:"The left, top, width and height to show, in fractions of the picture." default:"[0, 0, 1, 1]" range:"0 1"`
	engine.Common
}

func (v *video) Setup(c *engine.Compiler) {
	c.NeedDisc(c.Here(""))
	c.Expect(c.Here("part"), len(v.Part) == 4, "a part of four numbers")
}

func (v *video) Bounds(c *engine.Context) view.Rect { return engine.Centred(v.W.Get(c), v.H.Get(c)) }

func (v *video) Draw(cv *engine.Canvas) {
	cv.Image(cv.Disc.Picture(), view.Rect{X: v.Part[0], Y: v.Part[1], W: v.Part[2], H: v.Part[3]}, v.Bounds(&cv.Context), draw.White)
}
