package ui

import (
	"math"

	"upright/runtime/draw"
	"upright/runtime/view"
)

// Kit holds the lettering and soft shapes that screens share. It belongs to one goroutine.
type Kit struct {
	atlas atlas
	unit  float64

	glow, ring draw.Image
}

// NewKit gives a kit for a screen of 1280 by 720.
func NewKit() *Kit {
	return &Kit{
		unit: 1,
		glow: radial(64, func(r float64) float64 { return math.Pow(max(0, 1-r), 2.2) }),
		ring: radial(256, func(r float64) float64 { return min(1, (0.075-math.Abs(r-0.9))*48) }),
	}
}

// radial gives a white square whose opacity depends on the distance from its centre, 1 at its sides.
func radial(side int, opacity func(r float64) float64) draw.Image {
	return draw.Stencil(side, func(x, y float64) float64 { return opacity(math.Hypot(x, y)) })
}

// Fit sets the size of a unit from the screen in use.
func (k *Kit) Fit(screen view.Place) {
	if unit := screen.Unit(); unit != k.unit {
		k.unit, k.atlas = unit, atlas{added: k.atlas.added}
	}
}

// Units gives the size of a place in units.
func (k *Kit) Units(p view.Place) view.Rect { return view.Rect{W: p.W / k.unit, H: p.H / k.unit} }

// Pixels gives the pixels of a rectangle in units. Its sides are whole, so that they are sharp.
func (k *Kit) Pixels(r view.Rect) view.Rect {
	x, y := math.Round(r.X*k.unit), math.Round(r.Y*k.unit)
	return view.Rect{X: x, Y: y, W: max(1, math.Round((r.X+r.W)*k.unit)-x), H: max(1, math.Round((r.Y+r.H)*k.unit)-y)}
}

// Pen draws on one layer, in units. Its rectangle is the whole layer.
type Pen struct {
	view.Rect
	kit   *Kit
	layer *draw.Layer
}

// Pen starts drawing on a layer.
func (k *Kit) Pen(l *draw.Layer) Pen { return Pen{k.Units(l.Place), k, l} }

// Fill draws a rectangle.
func (p Pen) Fill(r view.Rect, c draw.Color) { p.layer.Fill(p.kit.Pixels(r), c) }

// FadeDown draws a rectangle that changes colour from top to bottom.
func (p Pen) FadeDown(r view.Rect, top, bottom draw.Color) {
	p.layer.Gradient(p.kit.Pixels(r), top, bottom)
}

// FadeAcross draws a rectangle that changes colour from left to right.
func (p Pen) FadeAcross(r view.Rect, left, right draw.Color) {
	p.layer.Shade(p.kit.Pixels(r), [4]draw.Color{left, right, right, left})
}

// Outline draws the border of r, inside it.
func (p Pen) Outline(r view.Rect, thickness float64, c draw.Color) {
	p.layer.Outline(p.kit.Pixels(r), max(1, math.Round(thickness*p.kit.unit)), c)
}

// Polygon draws a convex shape. A triangle repeats its last corner.
func (p Pen) Polygon(points [4]draw.Point, c draw.Color) {
	for i := range points {
		points[i].X *= p.kit.unit
		points[i].Y *= p.kit.unit
	}
	p.layer.Polygon(points, c)
}

// Cover fills r with the middle of an image of that aspect ratio.
func (p Pen) Cover(img draw.Image, aspect float64, r view.Rect, tint draw.Color) {
	source := view.Rect{W: aspect, H: 1}.Fit(r.W / r.H)
	source.X, source.W = source.X/aspect, source.W/aspect
	p.layer.Part(img, source, p.kit.Pixels(r), tint, tint)
}

// Glow lights the space around r, out to reach.
func (p Pen) Glow(r view.Rect, reach float64, c draw.Color) {
	inner, outer := p.kit.Pixels(r), p.kit.Pixels(r.Inset(-reach))
	xs := [4]float64{outer.X, inner.X, inner.X + inner.W, outer.X + outer.W}
	ys := [4]float64{outer.Y, inner.Y, inner.Y + inner.H, outer.Y + outer.H}
	cuts := [4]float64{0, 0.5, 0.5, 1}
	for row := range 3 {
		for column := range 3 {
			if row != 1 || column != 1 {
				source := view.Rect{X: cuts[column], Y: cuts[row], W: cuts[column+1] - cuts[column], H: cuts[row+1] - cuts[row]}
				p.layer.Part(p.kit.glow, source, view.Rect{X: xs[column], Y: ys[row], W: xs[column+1] - xs[column], H: ys[row+1] - ys[row]}, c, c)
			}
		}
	}
}

// Light draws a soft pool of light that fills r.
func (p Pen) Light(r view.Rect, c draw.Color) { p.layer.Image(p.kit.glow, p.kit.Pixels(r), c) }

// Ring draws a circle.
func (p Pen) Ring(x, y, radius float64, c draw.Color) {
	p.layer.Image(p.kit.ring, p.kit.Pixels(view.Around(x, y, radius/0.9)), c)
}

// Crosshair marks where a gun points.
func (p Pen) Crosshair(x, y float64, c draw.Color) {
	p.Light(view.Around(x, y, 44), draw.Fade(Night, 0.9))
	p.Ring(x, y, 17, c)
	for _, side := range []float64{-28, 10} {
		p.Fill(view.Rect{X: x + side, Y: y - 1, W: 18, H: 2}, White)
		p.Fill(view.Rect{X: x - 1, Y: y + side, W: 2, H: 18}, White)
	}
	p.Fill(view.Around(x, y, 2), c)
}

// Panel draws a dark box with a lit edge.
func (p Pen) Panel(r view.Rect, edge draw.Color) {
	p.Glow(r, 28, draw.Fade(edge, 0.55))
	p.FadeDown(r, Dusk, Night)
	p.Outline(r, 2, edge)
}

// Button draws a label that can be shot.
func (p Pen) Button(r view.Rect, label string, c draw.Color, lit bool) {
	ink := c
	if lit {
		p.Glow(r, 22, draw.Fade(c, 0.7))
		p.FadeDown(r, draw.Mix(c, White, 0.25), c)
		ink = Night
	} else {
		p.Fill(r, draw.Fade(Night, 0.75))
		p.Outline(r, 2, c)
	}
	style := Style{Font: Headline, Size: min(r.H*0.68, 60), Color: ink, Align: Centre, Spacing: 2}
	p.Text(r.X+r.W/2, r.Y+r.H/2, p.Shrunk(style, label, r.W-16), label)
}

// Bar draws a gauge that is some fraction full.
func (p Pen) Bar(r view.Rect, fraction float64, c draw.Color) {
	p.Fill(r, Night)
	p.Outline(r, 1.5, Slate)
	if inner := r.Inset(3); fraction > 0 {
		inner.W *= min(1, fraction)
		p.FadeDown(inner, draw.Mix(c, White, 0.3), c)
	}
}

// Emblem draws the cabinet's three bars, standing on a line.
func (p Pen) Emblem(x, floor float64) {
	for i, c := range []draw.Color{Pink, Amber, Cyan} {
		height := 16 + 9*float64(i)
		p.Fill(view.Rect{X: x + 11*float64(i), Y: floor - height, W: 7, H: height}, c)
	}
}
