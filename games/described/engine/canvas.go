package engine

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"upright/runtime/draw"
	"upright/runtime/view"
)

// Style is how text looks. Align is the fraction of its width that lies left of its position.
type Style struct {
	Font         *Font
	Size, Align  float64
	Color, Lower draw.Color
	Spacing      float64
	Shadow       bool
}

// Letters draws text, in a layer's pixels, with the middle of its capitals at y.
type Letters interface {
	Text(l *draw.Layer, x, y float64, s Style, text string)
	Width(l *draw.Layer, s Style, text string) float64
}

// Canvas draws in the game's own measure, about the entity being drawn.
type Canvas struct {
	Context
	pose
	layer *draw.Layer
	// across and down are pixels to a unit.
	across, down float64
	sorted       []*Entity
}

type pose struct{ x, y, sin, cos, zoom, opacity float64 }

// Draw implements stage.Scene. Whatever looks draw at random is undone, so that drawing changes nothing.
func (w *World) Draw(l *draw.Layer) {
	cv := &w.canvas
	cv.World, cv.layer, cv.across, cv.down = w, l, l.W/w.Width, l.H/w.Height
	if w.drawing = true; w.InView != nil {
		w.recall()
		defer w.putAside()
	}
	w.Rehearse(func() {
		for _, d := range w.drawers {
			cv.Cause, cv.pose = Cause{}, pose{cos: 1, zoom: 1, opacity: 1}
			if d.Depth() < DepthHUD {
				cv.x, cv.y = w.SwayX, w.SwayY
			}
			d.Draw(cv)
		}
	})
	w.drawing = false
}

// Drawing is true while looks are being worked out, when nothing may be remembered.
func (w *World) Drawing() bool { return w.drawing }

// Entities draws those of the room, or those that every room has, by depth and then by age.
func (cv *Canvas) Entities(common bool) {
	cv.sorted = cv.sorted[:0]
	entities := cv.Seen()
	if common {
		entities = cv.entities
	}
	for _, e := range entities {
		if e.alive && !e.Hidden && e.Common == common && e.Type.Look != nil {
			cv.sorted = append(cv.sorted, e)
		}
	}
	slices.SortStableFunc(cv.sorted, func(a, b *Entity) int { return cmp.Compare(a.Z, b.Z) })
	outer := cv.pose
	for _, e := range cv.sorted {
		cv.Cause = Cause{Self: e, Player: e.Player}
		window := cv.Window(e)
		cv.Shift(e.X-window.X, e.Y-window.Y, e.Rotation, e.Scale, e.Opacity)
		cv.Looks(e.Type.Look, e.Ticks)
		cv.pose = outer
	}
	cv.Cause = Cause{}
}

// Looks draws looks about the origin. They blink from their age in ticks.
func (cv *Canvas) Looks(looks Looks, age int) {
	outer, c := cv.pose, &cv.Context
	for _, look := range looks {
		common := look.common()
		if !common.Shown(c, age) {
			continue
		}
		if window, lag := cv.Window(cv.Self), 1-common.Parallax.Or(c, 1); lag != 0 {
			cv.x, cv.y = cv.x+window.X*lag, cv.y+window.Y*lag
		}
		cv.Shift(common.X.Get(c), common.Y.Get(c), 0, common.Scale.Or(c, 1), common.Opacity.Or(c, 1))
		look.Draw(cv)
		cv.pose = outer
	}
}

// Shift moves, turns, scales and fades all that is drawn next.
func (cv *Canvas) Shift(x, y, degrees, zoom, opacity float64) {
	cv.x, cv.y = cv.place(x, y)
	if degrees != 0 {
		sin, cos := SinCos(degrees)
		cv.sin, cv.cos = cv.sin*cos+cv.cos*sin, cv.cos*cos-cv.sin*sin
	}
	cv.zoom, cv.opacity = cv.zoom*zoom, cv.opacity*min(max(opacity, 0), 1)
}

// Moved draws something shifted, and then shifts back.
func (cv *Canvas) Moved(x, y, degrees, zoom float64, paint func()) {
	outer := cv.pose
	cv.Shift(x, y, degrees, zoom, 1)
	paint()
	cv.pose = outer
}

func (cv *Canvas) place(x, y float64) (float64, float64) {
	return cv.x + (x*cv.cos-y*cv.sin)*cv.zoom, cv.y + (x*cv.sin+y*cv.cos)*cv.zoom
}

// Screen is the whole picture.
func (cv *Canvas) Screen() view.Rect { return view.Rect{W: cv.Width, H: cv.Height} }

// Visible is a rectangle about the origin that holds all of the picture.
func (cv *Canvas) Visible() view.Rect {
	if cv.zoom == 0 {
		return view.Rect{}
	}
	x, y := (cv.Width/2-cv.x)/cv.zoom, (cv.Height/2-cv.y)/cv.zoom
	sin, cos := math.Abs(cv.sin/cv.zoom), math.Abs(cv.cos/cv.zoom)
	r := Centred(cv.Width*cos+cv.Height*sin, cv.Width*sin+cv.Height*cos)
	r.X, r.Y = r.X+x*cv.cos+y*cv.sin, r.Y+y*cv.cos-x*cv.sin
	return r
}

func (cv *Canvas) quad(corners [4]draw.Point, top, bottom draw.Color, img draw.Image, part view.Rect) {
	if top, bottom = draw.Fade(top, cv.opacity), draw.Fade(bottom, cv.opacity); top.A == 0 && bottom.A == 0 {
		return
	}
	for i, corner := range corners {
		x, y := cv.place(corner.X, corner.Y)
		corners[i] = draw.Point{X: x * cv.across, Y: y * cv.down}
	}
	cv.layer.Quads = append(cv.layer.Quads, draw.Quad{Corners: corners, Colors: [4]draw.Color{top, top, bottom, bottom}, Image: img, Source: part})
}

// Fill draws a rectangle.
func (cv *Canvas) Fill(r view.Rect, c draw.Color) { cv.Gradient(r, c, c) }

// Gradient draws a rectangle that changes colour from top to bottom.
func (cv *Canvas) Gradient(r view.Rect, top, bottom draw.Color) {
	cv.quad(draw.Corners(r), top, bottom, nil, view.Rect{})
}

// Polygon draws a convex shape. A triangle repeats its last corner.
func (cv *Canvas) Polygon(corners [4]draw.Point, c draw.Color) {
	cv.quad(corners, c, c, nil, view.Rect{})
}

// Whole is all of an image.
var Whole = view.Rect{W: 1, H: 1}

// Image stretches part of an image, given in fractions of it, over r. Nil draws nothing.
func (cv *Canvas) Image(img draw.Image, part, r view.Rect, tint draw.Color) {
	if img != nil {
		cv.quad(draw.Corners(r), tint, tint, img, part)
	}
}

// Line draws from one point to another.
func (cv *Canvas) Line(a, b draw.Point, width float64, c draw.Color) {
	cv.Polygon(draw.Line(a, b, width), c)
}

// Outline draws the border of r, inside it.
func (cv *Canvas) Outline(r view.Rect, width float64, c draw.Color) {
	for _, strip := range draw.Border(r, width) {
		cv.Fill(strip, c)
	}
}

// Stencil is draw.Stencil, made when it is first drawn.
func Stencil(side int, opacity func(x, y float64) float64) func() draw.Image {
	return sync.OnceValue(func() draw.Image { return draw.Stencil(side, opacity) })
}

var (
	discStencil  = Stencil(128, func(x, y float64) float64 { return (0.99 - Length(x, y, 0)) * 48 })
	lightStencil = Stencil(64, func(x, y float64) float64 { return math.Pow(max(0, 1-Length(x, y, 0)), 2) })
	bandStencil  = Stencil(16, func(_, y float64) float64 { return (0.94 - math.Abs(y)) * 2.5 })
)

// Oval fills the ellipse within r.
func (cv *Canvas) Oval(r view.Rect, c draw.Color) { cv.Image(discStencil(), Whole, r, c) }

// Light draws a soft pool of light that fills r.
func (cv *Canvas) Light(r view.Rect, c draw.Color) { cv.Image(lightStencil(), Whole, r, c) }

// Arc draws part of a circle's edge, clockwise between two fractions of a turn from the top.
func (cv *Canvas) Arc(x, y, radius, width, from, to float64, c draw.Color) {
	steps := Int(math.Ceil(min(max(to-from, 0), 1) * 48))
	rim := func(step int, out float64) draw.Point {
		sin, cos := SinCos(360 * Mix(from, to, float64(step)/float64(steps)))
		return draw.Point{X: x + sin*(radius+out*width), Y: y - cos*(radius+out*width)}
	}
	for i := range steps {
		cv.quad([4]draw.Point{rim(i, 0.7), rim(i+1, 0.7), rim(i+1, -0.7), rim(i, -0.7)}, c, c, bandStencil(), view.Rect{X: 0.25, W: 0.5, H: 1})
	}
}

// Crosshair marks where a player points.
func (cv *Canvas) Crosshair(x, y, radius float64, c draw.Color) {
	cv.Arc(x, y, radius, radius*0.34, 0, 1, draw.Color{A: 170})
	cv.Arc(x, y, radius, radius*0.16, 0, 1, c)
	for _, side := range [...]float64{-1.6, 0.6} {
		cv.Fill(view.Rect{X: x + side*radius, Y: y - radius*0.06, W: radius, H: radius * 0.12}, draw.White)
		cv.Fill(view.Rect{X: x - radius*0.06, Y: y + side*radius, W: radius * 0.12, H: radius}, draw.White)
	}
}

func (cv *Canvas) inPixels(s Style) Style {
	k := math.Abs(cv.zoom) * cv.down
	s.Size, s.Spacing, s.Color, s.Lower = s.Size*k, s.Spacing*k, draw.Fade(s.Color, cv.opacity), draw.Fade(s.Lower, cv.opacity)
	return s
}

// Text draws one line, always upright, with the middle of its capitals at y.
func (cv *Canvas) Text(x, y float64, s Style, text string) {
	if s = cv.inPixels(s); text != "" && s.Color.A > 0 && s.Size >= 1 {
		x, y = cv.place(x, y)
		cv.Options.Letters.Text(cv.layer, x*cv.across, y*cv.down, s, text)
	}
}

// Plate draws one line on a dark plate, which keeps it legible over any picture.
func (cv *Canvas) Plate(x, y float64, s Style, text string) {
	if text != "" {
		width := cv.TextWidth(s, text)
		cv.Fill(view.Rect{X: x - width*s.Align - s.Size*0.35, Y: y - s.Size*0.58, W: width + s.Size*0.7, H: s.Size * 1.16}, draw.Color{A: 150})
		cv.Text(x, y, s, text)
	}
}

// TextWidth measures one line.
func (cv *Canvas) TextWidth(s Style, text string) float64 {
	if s = cv.inPixels(s); s.Size < 1 {
		return 0
	}
	return cv.Options.Letters.Width(cv.layer, s, text) / cv.across / math.Abs(cv.zoom)
}

// Wrap visits the lines of some text, broken at spaces to fit a width, and gives how many there are.
func (cv *Canvas) Wrap(s Style, text string, width float64, visit func(row int, line string)) (rows int) {
	for ; text != ""; rows++ {
		end := 0
		for i := 0; i <= len(text); i++ {
			if i < len(text) && text[i] != ' ' && text[i] != '\n' {
				continue
			}
			if end > 0 && width > 0 && cv.TextWidth(s, text[:i]) > width {
				break
			}
			if end = i; i < len(text) && text[i] == '\n' {
				break
			}
		}
		if visit != nil {
			visit(rows, text[:end])
		}
		text = text[min(end+1, len(text)):]
	}
	return rows
}

// Lettering is what looks that show text take.
type Lettering struct {
	Font    FontFile `help:"One of the cabinet's typefaces, or a font file." default:"bold"`
	Size    Number   `help:"The height of a line." default:"24"`
	Color   Colour   `help:"The letters' colour." default:"white"`
	Lower   Colour   `help:"A second colour for their lower edge."`
	Align   string   `help:"Which part of the text is at the entity's position." default:"left" choices:"left center right"`
	Spacing float64  `help:"Space added between letters."`
	Shadow  bool     `help:"Keeps it legible over a picture." default:"true"`
}

// Style gives the style that is in force.
func (l *Lettering) Style(c *Context) Style {
	s := Style{Font: l.Font.Font, Size: l.Size.Get(c), Color: l.Color.Get(c), Lower: l.Lower.Get(c), Spacing: l.Spacing, Shadow: l.Shadow}
	switch l.Align {
	case "center":
		s.Align = 0.5
	case "right":
		s.Align = 1
	}
	return s
}

// Box estimates the space that so many letters take. It needs no font, so that logic never depends on one.
func (l *Lettering) Box(c *Context, letters int) view.Rect {
	s := l.Style(c)
	width := Mul(float64(letters), Mul(s.Size, 0.55)+s.Spacing)
	return view.Rect{X: Mul(-width, s.Align), Y: Mul(s.Size, -0.5), W: width, H: s.Size}
}
